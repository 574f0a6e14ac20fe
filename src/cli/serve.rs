//! `match3 serve`

use std::io::{self, Write};
use std::net::SocketAddr;
use std::pin::pin;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use tokio::net::{TcpListener, TcpSocket};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use super::settings::{Settings, in_database};
use super::{Failure, logging};
use crate::server::admission::Resource;
use crate::server::games::Games;
use crate::server::http::{self, Caller, Credentials, Keys, SPARE_SLOTS, Service};
use crate::server::metrics::LOGS_WHOLE_IDS;
use crate::server::upkeep::{self, Lifetimes};

const BACKLOG: u32 = 4096;
const MAX_METRICS_CONNECTIONS: usize = 16;
/// For the listeners, the logs and the metrics' connections.
const OTHER_FILES: u64 = 64;

pub fn run(settings: Settings) -> Result<ExitCode, Failure> {
    let address = settings.listen.address()?;
    let keys = settings.checked_keys(address)?;
    LOGS_WHOLE_IDS.store(!keys.is_empty(), Ordering::Relaxed);
    let _flushes_the_log = logging::start(settings.log, settings.log_format);
    let runtime = tokio::runtime::Runtime::new()?;
    let result = runtime.block_on(serve(settings, address, keys));
    // Whatever is still running has missed the deadline, and has not been acknowledged.
    runtime.shutdown_background();
    result.map(|()| ExitCode::SUCCESS)
}

async fn serve(
    settings: Settings,
    address: SocketAddr,
    keys: Vec<(Caller, Keys)>,
) -> Result<(), Failure> {
    let mut stop_requested = pin!(stop_signal()?);
    let socket = bind(address, "MATCH3_LISTEN")?;
    let metrics_socket = settings
        .metrics_listen
        .map(|address| bind(address, "MATCH3_METRICS_LISTEN"))
        .transpose()?;
    let max_connections = connections_that_fit(&settings);

    let (store, mut writer) = tokio::select! {
        opened = settings.database.open(settings.database_connections as usize) => opened?,
        // A migration is one transaction, so it can be left at any point.
        () = &mut stop_requested => {
            tracing::info!("stopped before the database was open");
            return Ok(());
        }
    };
    let token_secret = store.token_secret().await.map_err(in_database)?;
    let games = Arc::new(Games::new(store, settings.cache_size, settings.max_queue as usize));
    let lifetimes = Lifetimes {
        expire_after: settings.expire_after,
        expire_offline_after: settings.expire_offline_after,
        pack_after: settings.pack_after,
        retain_for: settings.retain_for,
    };
    let sweeper = tokio::spawn(upkeep::run(Arc::clone(&games), lifetimes));

    games.shares.set_limit(Resource::Waits, max_connections);
    let stopping = CancellationToken::new();
    let Settings { client_timeout, idle_timeout, .. } = settings;
    let listen = |socket, router, refusing, max_connections| {
        let service = Service { router, refusing, client_timeout, idle_timeout };
        tokio::spawn(http::listen(socket, service, max_connections, stopping.clone()))
    };
    let service = http::Settings {
        is_local: keys.is_empty() && address.ip().to_canonical().is_loopback(),
        serves_anyone: settings.open,
        credentials: Credentials::new(keys, &token_secret),
        rate_limit: settings.rate_limit,
        trusted_proxies: settings.trusted_proxies.unwrap_or_default(),
        cors_origins: settings.cors_origins.unwrap_or_default(),
        client_timeout,
        serves_metrics: metrics_socket.is_none(),
    };
    let (address, open) = (socket.local_addr()?, service.credentials.is_open());
    tracing::info!(%address, open, version = env!("CARGO_PKG_VERSION"), "started");
    announce(format_args!("match3 listening on http://{address}"));
    if let Some(socket) = metrics_socket {
        announce(format_args!("metrics on http://{}/metrics", socket.local_addr()?));
        listen(socket, http::metrics_router(), http::refusing_router(&[]), MAX_METRICS_CONNECTIONS);
    }
    let refusing = http::refusing_router(&service.cors_origins);
    let router = http::router(Arc::clone(&games), service, stopping.clone());
    let listener = listen(socket, router, refusing, max_connections);

    tokio::select! {
        () = stop_requested => tracing::info!("stopping"),
        // With no writer every change would be refused for ever. A supervisor can start a new process.
        ended = &mut writer => return Err(format!("the storage writer stopped: {ended:?}").into()),
    }
    stopping.cancel();
    sweeper.abort();
    let drained = timeout(settings.shutdown_timeout, async {
        let _ = tokio::join!(listener, sweeper);
        games.drain().await;
        drop(games);
        writer.await
    });
    match drained.await {
        Ok(_) => tracing::info!("stopped"),
        Err(_) => tracing::warn!("stopped at the deadline, with requests unanswered"),
    }
    Ok(())
}

fn announce(line: std::fmt::Arguments<'_>) {
    // A supervisor may have closed standard output, which is no reason not to serve.
    let _ = writeln!(io::stdout(), "{line}");
}

fn bind(address: SocketAddr, setting: &str) -> Result<TcpListener, Failure> {
    let listen = || {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // On Windows this option would let two servers share the port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        socket.listen(BACKLOG)
    };
    listen().map_err(|error| format!("{setting}: cannot listen on {address}: {error}").into())
}

/// Raises the limit on open files, and keeps enough of them back for the database.
fn connections_that_fit(settings: &Settings) -> usize {
    let wanted = u64::from(settings.max_connections);
    // A SQLite reader has the database and its log open.
    let reserved = OTHER_FILES + SPARE_SLOTS as u64 + 2 * u64::from(settings.database_connections);
    let files = rlimit::increase_nofile_limit(wanted + reserved).unwrap_or(u64::MAX);
    let fit = files.saturating_sub(reserved).clamp(1, wanted);
    if fit < wanted {
        tracing::warn!(
            files,
            max_connections = fit,
            "the limit on open files allows fewer connections than MATCH3_MAX_CONNECTIONS"
        );
    }
    fit as usize
}

/// Listens from this call on, so that a signal during start-up is not lost.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
