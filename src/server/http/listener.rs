//! Accepting connections, with the limits that `axum::serve` lacks.

use std::io;
use std::net::IpAddr;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use axum::response::Response;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::{AsyncWriteExt, copy, sink};
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};
use tokio_io_timeout::TimeoutWriter;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tower::Service;

use super::connection::Connection;
use super::gate::Peer;
use super::routes::is_probe;
use super::slots::Room;
use crate::server::metrics::METRICS;

const MAX_HEADER_BYTES: usize = 32 << 10;
/// Connections past the cap, which wait in the lobby until they have sent a request.
pub const MAX_TURNED_AWAY: usize = 128;
/// How long a closing connection may go on sending.
const BRIEFLY: Duration = Duration::from_secs(2);
const PAUSE_AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(50);

pub struct Listener {
    pub socket: TcpListener,
    pub router: Router,
    /// Answers the requests for which no place can be made.
    pub refusing: Router,
    pub max_connections: usize,
    /// For a request's headers, for an idle connection, and for a client that does not read.
    pub client_timeout: Duration,
}

/// What all of a listener's connections share.
struct House {
    router: Router,
    refusing: Router,
    client_timeout: Duration,
    served: Room,
    lobby: Room,
}

impl Listener {
    /// Serves until `stopping`, then returns once the requests in progress are answered.
    pub async fn serve(self, stopping: CancellationToken) {
        let Self { socket, router, refusing, max_connections, client_timeout } = self;
        let (served, lobby) = (Room::new(max_connections), Room::new(MAX_TURNED_AWAY));
        let house = Arc::new(House { router, refusing, client_timeout, served, lobby });
        let files = Arc::new(Semaphore::new(max_connections + MAX_TURNED_AWAY));
        let connections = TaskTracker::new();
        while let Some(accepted) = stopping.run_until_cancelled(socket.accept()).await {
            let (connection, peer) = match accepted {
                Ok((stream, peer)) => (Connection::new(stream), peer.ip()),
                Err(error) => {
                    tracing::warn!(%error, "a connection could not be accepted");
                    sleep(PAUSE_AFTER_FAILED_ACCEPT).await;
                    continue;
                }
            };
            let is_served = house.served.enter(&connection);
            if !is_served && !house.lobby.push_in(&connection) {
                continue;
            }
            // This waits only for a displaced connection to close.
            let file = Arc::clone(&files).acquire_owned().await;
            let guest =
                Guest { house: Arc::clone(&house), connection, peer, is_served: is_served.into() };
            let stopping = stopping.child_token();
            METRICS.connections.inc();
            connections.spawn(async move {
                guest.connection.displaced.run_until_cancelled(guest.converse(stopping)).await;
                drop((guest, file));
            });
        }
        drop(socket);
        connections.close();
        connections.wait().await;
    }
}

struct Guest {
    house: Arc<House>,
    connection: Arc<Connection>,
    peer: IpAddr,
    /// Otherwise it is in the lobby.
    is_served: AtomicBool,
}

impl Guest {
    async fn converse(&self, stopping: CancellationToken) {
        let client_timeout = self.house.client_timeout;
        let mut timed = TimeoutWriter::new(&*self.connection);
        timed.set_timeout(Some(client_timeout));
        let timed = pin!(timed);
        // The timer for headers also runs between requests, and so closes idle connections.
        let mut http = pin!(
            http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(client_timeout)
                .max_header_size(MAX_HEADER_BYTES)
                .half_close(true)
                .serve_connection(TokioIo::new(timed), service_fn(|request| self.answer(request)))
        );
        let ended = tokio::select! {
            biased;
            ended = http.as_mut() => ended,
            () = stopping.cancelled() => {
                http.as_mut().graceful_shutdown();
                http.await
            }
        };
        if ended.is_ok() {
            stopping.run_until_cancelled(timeout(BRIEFLY, linger(&self.connection))).await;
        }
    }

    async fn answer(&self, request: hyper::Request<Incoming>) -> io::Result<Response> {
        let Self { house, connection, .. } = self;
        let mut request = request.map(|body| connection.begin(Body::new(body)));
        request.extensions_mut().insert(Peer(self.peer, Arc::clone(connection)));
        let mut is_served = self.is_served.load(Ordering::Relaxed);
        // A probe needs no place: a node that is merely full must not be taken for a dead one.
        let is_welcome = is_served || is_probe(request.uri().path()) || {
            is_served = house.served.push_in(connection);
            if is_served {
                house.lobby.leave(connection);
                self.is_served.store(true, Ordering::Relaxed);
            }
            is_served
        };
        let mut router = if is_welcome { &house.router } else { &house.refusing }.clone();
        let Ok(mut response) = tokio::select! {
            biased;
            response = router.call(request) => response,
            error = connection.abandoned() => return Err(error),
        };
        connection.end(&mut response, !is_served);
        Ok(response)
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        self.house.served.leave(&self.connection);
        self.house.lobby.leave(&self.connection);
        METRICS.connections.dec();
    }
}

/// Closing a socket with a body unread resets it, and the client can lose the refusal that it was sent.
async fn linger(mut connection: &Connection) {
    // Either fails only if the client has gone, which is what this waits for.
    let _ = connection.shutdown().await;
    let _ = copy(&mut connection, &mut sink()).await;
}
