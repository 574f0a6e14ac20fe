//! The trace that every request leaves: its id, its metrics and its line in the log.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use axum::extract::Request;
use axum::http::{HeaderValue, header};
use axum::response::Response;
use uuid::Uuid;

use crate::server::http::REQUEST_ID;
use crate::server::http::extract::GameId;
use crate::server::http::problem::Code;
use crate::server::metrics::{METRICS, Route};

const MAX_REQUEST_ID_BYTES: usize = 64;

pub struct RequestLog {
    began: Instant,
    pub request_id: HeaderValue,
    pub game: Option<Uuid>,
}

impl RequestLog {
    pub fn of(request: &Request) -> Self {
        let game = GameId::in_path(request.uri());
        Self { began: Instant::now(), request_id: request_id(request), game }
    }

    /// A `quiet` answer is counted, and not logged.
    pub fn answer(self, response: &mut Response, route: Route, quiet: bool) {
        let (status, took) = (response.status().as_u16(), self.began.elapsed());
        METRICS.answered(route, status, took);
        if !quiet {
            // The route's template and a parsed id, never the URL: a client may put anything in that.
            tracing::info!(
                request_id = self.request_id.to_str().ok(),
                method = route.method,
                route = route.route,
                game = self.game.map(display),
                status,
                code = response.extensions().get::<Code>().map(|code| code.name()),
                micros = took.as_micros() as u64,
                "answered"
            );
        }
        let headers = response.headers_mut();
        headers.insert(REQUEST_ID, self.request_id);
        headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    }
}

/// The proxy's or the client's own if it is fit for a log, or else a new one.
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
