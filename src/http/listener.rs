//! Accepting connections, with the limits that `axum::serve` lacks.

use std::net::IpAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncWriteExt, copy, sink};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};
use tokio_io_timeout::TimeoutWriter;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tower::Service;

use super::gate::Peer;
use crate::metrics::METRICS;

const MAX_HEADER_BYTES: usize = 32 << 10;
/// Connections past the cap that are being told so. Any more are just closed.
pub const MAX_TURNED_AWAY: usize = 128;
/// How long one of those has to send its request, and how long a closing connection may go on sending.
const BRIEFLY: Duration = Duration::from_secs(2);
const PAUSE_AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(50);

pub struct Listener {
    pub socket: TcpListener,
    pub router: Router,
    /// Answers the connections past the cap.
    pub refusing: Router,
    pub max_connections: usize,
    /// For a request's headers, for an idle connection, and for a client that does not read.
    pub client_timeout: Duration,
}

impl Listener {
    /// Serves until `stopping`, then returns once the requests in progress are answered.
    pub async fn serve(self, stopping: CancellationToken) {
        let Self { socket, router, refusing, max_connections, client_timeout } = self;
        let (served, turned_away) =
            (Arc::new(Semaphore::new(max_connections)), Arc::new(Semaphore::new(MAX_TURNED_AWAY)));
        let connections = TaskTracker::new();
        while let Some(accepted) = stopping.run_until_cancelled(socket.accept()).await {
            let (stream, peer) = match accepted {
                Ok(accepted) => accepted,
                Err(error) => {
                    tracing::warn!(%error, "a connection could not be accepted");
                    sleep(PAUSE_AFTER_FAILED_ACCEPT).await;
                    continue;
                }
            };
            if let Ok(place) = Arc::clone(&served).try_acquire_owned() {
                let (router, stopping) = (router.clone(), stopping.child_token());
                connections.spawn(async move {
                    METRICS.connections.inc();
                    converse(stream, peer.ip(), router, client_timeout, stopping).await;
                    METRICS.connections.dec();
                    drop(place);
                });
            } else if let Ok(place) = Arc::clone(&turned_away).try_acquire_owned() {
                let refusal = timeout(BRIEFLY, turn_away(stream, refusing.clone()));
                tokio::spawn(async move { (refusal.await, place) });
            }
        }
        drop(socket);
        connections.close();
        connections.wait().await;
    }
}

async fn converse(
    mut stream: TcpStream,
    peer: IpAddr,
    router: Router,
    client_timeout: Duration,
    stopping: CancellationToken,
) {
    // Without it the answers are only slower.
    let _ = stream.set_nodelay(true);
    let service = service_fn(move |mut request: hyper::Request<_>| {
        request.extensions_mut().insert(Peer(peer));
        router.clone().call(request)
    });
    let ended = {
        let mut timed = TimeoutWriter::new(&mut stream);
        timed.set_timeout(Some(client_timeout));
        let timed = pin!(timed);
        // The timer for headers also runs between requests, and so closes idle connections.
        let mut connection = pin!(
            http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(client_timeout)
                .max_header_size(MAX_HEADER_BYTES)
                .serve_connection(TokioIo::new(timed), service)
        );
        tokio::select! {
            biased;
            ended = connection.as_mut() => ended,
            () = stopping.cancelled() => {
                connection.as_mut().graceful_shutdown();
                connection.await
            }
        }
    };
    if ended.is_ok() {
        stopping.run_until_cancelled(timeout(BRIEFLY, linger(&mut stream))).await;
    }
}

async fn turn_away(mut stream: TcpStream, refusing: Router) {
    let refuse = TowerToHyperService::new(refusing);
    let mut builder = http1::Builder::new();
    builder.keep_alive(false).max_header_size(MAX_HEADER_BYTES);
    if builder.serve_connection(TokioIo::new(&mut stream), refuse).await.is_ok() {
        linger(&mut stream).await;
    }
}

/// Closing a socket with a body unread resets it, and the client can lose the refusal that it was sent.
async fn linger(stream: &mut TcpStream) {
    // Either fails only if the client has gone, which is what this waits for.
    let _ = stream.shutdown().await;
    let _ = copy(stream, &mut sink()).await;
}
