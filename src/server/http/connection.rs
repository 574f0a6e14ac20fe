//! HTTP on one client's connection.

use std::convert::Infallible;
use std::net::IpAddr;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, HttpBody};
use axum::http::{HeaderValue, header};
use axum::response::Response;
use http_body_util::BodyExt;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::{AsyncWriteExt, copy, sink};
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};
use tokio_io_timeout::TimeoutWriter;
use tokio_util::sync::CancellationToken;
use tower::Service as _;

use super::context::Peer;
use super::routes::is_probe;
use super::slots::Slot;

const MAX_HEADER_BYTES: usize = 32 << 10;
/// An idle connection keeps its buffer, which an upload would otherwise grow to 400 KiB.
const MAX_BUFFER_BYTES: usize = 2 * MAX_HEADER_BYTES;
/// How long a client may go on sending after its last answer.
const LINGER: Duration = Duration::from_secs(2);

/// What a listener's connections are served with.
pub struct Service {
    pub router: Router,
    /// Answers the requests for which no slot can be freed.
    pub refusing: Router,
    /// For the first request's headers, and for a client that does not read.
    pub client_timeout: Duration,
    /// From an answer until the next request's headers have come.
    pub idle_timeout: Duration,
}

pub struct Connection {
    service: Arc<Service>,
    peer: IpAddr,
    slot: Arc<Slot>,
    has_asked: AtomicBool,
    body_is_unread: Arc<AtomicBool>,
}

impl Connection {
    pub fn new(service: Arc<Service>, peer: IpAddr, slot: Arc<Slot>) -> Self {
        Self { service, peer, slot, has_asked: false.into(), body_is_unread: Arc::default() }
    }

    /// Serves requests until the client leaves or stalls. A request whose client has left is dropped.
    pub async fn serve(self, mut stream: TcpStream, stopping: CancellationToken) {
        // If this fails, answers are only slower.
        let _ = stream.set_nodelay(true);
        // The kernel would otherwise hold megabytes for a client that does not read, charged to nobody.
        #[cfg(target_os = "linux")]
        let _ = socket2::SockRef::from(&stream)
            .set_tcp_notsent_lowat(crate::server::admission::MAX_UNCOUNTED_BYTES as u32);

        let silence = async {
            sleep(self.service.client_timeout).await;
            if self.has_asked.load(Relaxed) {
                std::future::pending().await
            }
        };
        let ended = tokio::select! {
            biased;
            ended = self.converse(&mut stream, &stopping) => ended,
            () = silence => return,
        };
        // Closing a socket with a body unread resets it, and the client could lose the refusal that it was sent.
        if ended.is_ok() && stream.shutdown().await.is_ok() {
            stopping.run_until_cancelled(timeout(LINGER, copy(&mut stream, &mut sink()))).await;
        }
    }

    async fn converse(
        &self,
        stream: &mut TcpStream,
        stopping: &CancellationToken,
    ) -> hyper::Result<()> {
        let mut timed = TimeoutWriter::new(stream);
        timed.set_timeout(Some(self.service.client_timeout));
        let timed = pin!(timed);
        // Hyper's timer for headers also runs between requests, and so closes idle connections.
        let mut http = pin!(
            http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(self.service.idle_timeout)
                .max_header_size(MAX_HEADER_BYTES)
                .max_buf_size(MAX_BUFFER_BYTES)
                .serve_connection(TokioIo::new(timed), service_fn(|request| self.answer(request)))
        );
        tokio::select! {
            biased;
            ended = http.as_mut() => ended,
            () = stopping.cancelled() => {
                http.as_mut().graceful_shutdown();
                http.await
            }
        }
    }

    async fn answer(&self, request: hyper::Request<Incoming>) -> Result<Response, Infallible> {
        let Self { service, slot, .. } = self;
        self.has_asked.store(true, Relaxed);
        // A probe needs no regular slot: a node that is merely full must not be taken for a dead one.
        let is_served = slot.is_regular() || is_probe(request.uri().path()) || slot.make_regular();
        let mut request = request.map(|body| self.idle_until_read(body));
        request.extensions_mut().insert(Peer { address: self.peer, slot: Arc::clone(slot) });
        let mut router = if is_served { &service.router } else { &service.refusing }.clone();
        let mut response = router.call(request).await?;
        // The rest of a body would be in the way of the next request, so the client must not send one.
        if !slot.is_regular() || self.body_is_unread.load(Relaxed) {
            response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
        }
        slot.set_idle();
        Ok(response)
    }

    /// A client that stalls in its body has no more claim to its slot than an idle one.
    fn idle_until_read(&self, body: Incoming) -> Body {
        self.body_is_unread.store(!body.is_end_stream(), Relaxed);
        if body.is_end_stream() {
            self.slot.set_busy();
            return Body::new(body);
        }
        self.slot.set_idle();
        let (slot, is_unread) = (Arc::clone(&self.slot), Arc::clone(&self.body_is_unread));
        Body::new(body.with_trailers(async move {
            is_unread.store(false, Relaxed);
            slot.set_busy();
            None
        }))
    }
}
