//! One client's connection: whether it is worth its place, and whether anyone is still there.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};

use axum::body::{Body, HttpBody};
use axum::http::{HeaderValue, header};
use axum::response::Response;
use futures_util::FutureExt;
use http_body_util::BodyExt;
use tokio::io::{AsyncRead, AsyncWrite, Interest, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use crate::server::admission::lane::lock;

/// How often a request in progress looks for its client.
const LOOK_EVERY: Duration = Duration::from_millis(50);
/// The same while it waits for news, as thousands may.
const LOOK_WHILE_WAITING: Duration = Duration::from_secs(5);
/// After an answer, the time to read it and ask again before the connection can lose its place.
const GRACE: Duration = Duration::from_secs(1);
/// Every answer begins with this, whatever its version and status.
const FIRST_BYTE: &[u8] = b"H";

pub struct Connection {
    wire: Mutex<Wire>,
    /// From when it may be closed to make room. Never while we work for its client.
    gives_way_at: Mutex<Option<Instant>>,
    body_unread: AtomicBool,
    awaits_news: AtomicBool,
    pub displaced: CancellationToken,
}

struct Wire {
    stream: TcpStream,
    mid_answer: bool,
    /// [`FIRST_BYTE`] of the next answer has gone already.
    sent_ahead: bool,
}

impl Connection {
    pub fn new(stream: TcpStream) -> Arc<Self> {
        // Without it the answers are only slower.
        let _ = stream.set_nodelay(true);
        // Or the kernel would take megabytes for a client that does not read, and no share would count them.
        #[cfg(target_os = "linux")]
        let _ = socket2::SockRef::from(&stream)
            .set_tcp_notsent_lowat(super::reply::MAX_UNCOUNTED_BYTES as u32);
        Arc::new(Self {
            wire: Mutex::new(Wire { stream, mid_answer: false, sent_ahead: false }),
            gives_way_at: Mutex::new(Some(Instant::now())),
            body_unread: AtomicBool::new(false),
            awaits_news: AtomicBool::new(false),
            displaced: CancellationToken::new(),
        })
    }

    pub fn gives_way_at(&self) -> Option<Instant> {
        *lock(&self.gives_way_at)
    }

    /// A request has come. The connection is at work once its body has come too.
    pub fn begin(self: &Arc<Self>, body: Body) -> Body {
        let awaited = !body.is_end_stream();
        self.body_unread.store(awaited, Relaxed);
        *lock(&self.gives_way_at) = awaited.then(|| Instant::now() + GRACE);
        if !awaited {
            return body;
        }
        let connection = Arc::clone(self);
        Body::new(body.with_trailers(async move {
            connection.body_unread.store(false, Relaxed);
            *lock(&connection.gives_way_at) = None;
            None
        }))
    }

    /// While its request only waits for news, it has no more claim to its place than an idle one.
    pub async fn idle_during<T>(&self, wait: impl Future<Output = T>) -> T {
        let set = |waits: bool| {
            self.awaits_news.store(waits, Relaxed);
            *lock(&self.gives_way_at) = waits.then(|| Instant::now() + GRACE);
        };
        set(true);
        let news = wait.await;
        set(false);
        news
    }

    /// The request has its answer. If it is the `last`, the connection has no claim to stay.
    pub fn end(&self, response: &mut Response, last: bool) {
        // The rest of the body is in the way of any next request. A client that is not told would send one.
        if last || self.body_unread.load(Relaxed) {
            response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
        }
        *lock(&self.gives_way_at) =
            Some(Instant::now() + if last { Duration::ZERO } else { GRACE });
    }

    /// Returns once nobody is left to read the answer that is being prepared.
    ///
    /// A client that has hung up and one that has only finished sending look alike, until they are
    /// sent something: the first then resets the connection. So the answer's first byte goes early.
    pub async fn abandoned(&self) -> io::Error {
        loop {
            sleep(if self.awaits_news.load(Relaxed) { LOOK_WHILE_WAITING } else { LOOK_EVERY })
                .await;
            if let Err(error) = lock(&self.wire).look_for_client() {
                return error;
            }
        }
    }
}

impl Wire {
    fn look_for_client(&mut self) -> io::Result<()> {
        let ready = self.stream.ready(Interest::READABLE).now_or_never().transpose()?;
        if !ready.is_some_and(|ready| ready.is_read_closed()) {
            return Ok(());
        }
        if !self.sent_ahead && !self.mid_answer {
            match self.stream.try_write(FIRST_BYTE) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                written => self.sent_ahead = written? > 0,
            }
        }
        self.stream.take_error()?.map_or(Ok(()), Err)
    }
}

impl AsyncRead for &Connection {
    fn poll_read(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut lock(&self.wire).stream).poll_read(context, buffer)
    }
}

impl AsyncWrite for &Connection {
    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        pieces: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let mut wire = lock(&self.wire);
        wire.mid_answer = true;
        if std::mem::take(&mut wire.sent_ahead) {
            return Poll::Ready(Ok(FIRST_BYTE.len()));
        }
        Pin::new(&mut wire.stream).poll_write_vectored(context, pieces)
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        let mut wire = lock(&self.wire);
        ready!(Pin::new(&mut wire.stream).poll_flush(context))?;
        wire.mid_answer = false;
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut lock(&self.wire).stream).poll_shutdown(context)
    }
}
