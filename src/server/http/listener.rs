//! Accepting connections, with the limits that `axum::serve` lacks.

use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::connection::{Connection, Service};
use super::slots::{SPARE_SLOTS, Slots};
use crate::server::metrics::METRICS;

const PAUSE_AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(50);

/// Serves until `stopping`, then returns once the requests in progress are answered.
pub async fn listen(
    socket: TcpListener,
    service: Service,
    max_connections: usize,
    stopping: CancellationToken,
) {
    let (service, slots) = (Arc::new(service), Slots::new(max_connections));
    let files = Arc::new(Semaphore::new(max_connections + SPARE_SLOTS));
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
        let Some(slot) = slots.take(service.client_timeout) else { continue };
        // This waits only for a displaced connection to close.
        let file = Arc::clone(&files).acquire_owned().await;
        let (displaced, stopping) = (slot.displaced.clone(), stopping.child_token());
        let connection = Connection::new(Arc::clone(&service), peer.ip(), slot);
        METRICS.connections.inc();
        connections.spawn(async move {
            displaced.run_until_cancelled(connection.serve(stream, stopping)).await;
            METRICS.connections.dec();
            drop(file);
        });
    }
    drop(socket);
    connections.close();
    connections.wait().await;
}
