//! The trace that every request leaves: its id, its metrics and its line in the log.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use axum::extract::Request;
use axum::http::{HeaderValue, header};
use axum::response::Response;
use uuid::Uuid;

use crate::server::http::REQUEST_ID;
use crate::server::http::access::game_in_path;
use crate::server::http::problem::Code;
use crate::server::http::wait::Waited;
use crate::server::metrics::{LoggedId, METRICS, Route};

const MAX_REQUEST_ID_BYTES: usize = 64;
const SLOW: Duration = Duration::from_millis(250);
/// Of the requests that succeed in good time, one in this many is logged.
const SAMPLE: u64 = 1000;

pub struct RequestLog {
    began: Instant,
    pub request_id: HeaderValue,
    pub game: Option<Uuid>,
}

impl RequestLog {
    pub fn of(request: &Request) -> Self {
        let game = game_in_path(request.uri());
        Self { began: Instant::now(), request_id: request_id(request), game }
    }

    /// Counts the answer. Logs it if it is an error, is slow or falls in the sample, and always at `debug`.
    pub fn answer(self, response: &mut Response, route: Route, is_probe: bool) {
        static ROUTINE: AtomicU64 = AtomicU64::new(0);
        let (status, took) = (response.status().as_u16(), self.began.elapsed());
        METRICS.answered(route, status, took);
        let message = if status >= 400 {
            Some("refused")
        } else if took >= SLOW && response.extensions().get::<Waited>().is_none() {
            Some("slow")
        } else if is_probe {
            None
        } else if tracing::enabled!(tracing::Level::DEBUG) {
            Some("answered")
        } else {
            ROUTINE.fetch_add(1, Ordering::Relaxed).is_multiple_of(SAMPLE).then_some("sampled")
        };
        if let Some(message) = message {
            // The line has the route's template and a parsed id, since a client may put a secret in the URL.
            tracing::info!(
                request_id = self.request_id.to_str().ok(),
                method = route.method,
                route = route.route,
                game = self.game.map(LoggedId).map(display),
                status,
                code = response.extensions().get::<Code>().map(|code| code.name()),
                micros = took.as_micros() as u64,
                "{message}"
            );
        }
        let headers = response.headers_mut();
        headers.insert(REQUEST_ID, self.request_id);
        headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    }
}

/// The request's own id if that is fit for a log, or else a new one.
fn request_id(request: &Request) -> HeaderValue {
    static NEXT: LazyLock<AtomicU64> =
        LazyLock::new(|| AtomicU64::new(Uuid::new_v4().as_u64_pair().1));
    let fit = |id: &&HeaderValue| {
        let plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.:=".contains(byte);
        (1..=MAX_REQUEST_ID_BYTES).contains(&id.len()) && id.as_bytes().iter().all(plain)
    };
    request.headers().get(REQUEST_ID).filter(fit).cloned().unwrap_or_else(|| {
        let number = NEXT.fetch_add(1, Ordering::Relaxed).to_be_bytes();
        HeaderValue::from_str(const_hex::Buffer::<8>::new().format(&number))
            .expect("hex is a valid header")
    })
}
