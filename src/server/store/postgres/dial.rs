//! From an address to a connection: each host, each of its IP addresses, with TLS and without.

use std::error::Error as _;
use std::future::poll_fn;
use std::io;
use std::sync::Arc;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use tokio::net::lookup_host;
use tokio::sync::Notify;
use tokio::time::timeout;
use tokio_postgres::config::SslMode;
use tokio_postgres::{AsyncMessage, Client, Config, Error};
use tokio_postgres_rustls::MakeRustlsConnect;
use tokio_util::task::AbortOnDropHandle;

use super::address::{Address, Host, Route};
use super::tls::Tls;
use super::{TIMEOUT, describe, in_time};
use crate::server::store::StoreError;

/// A client, and the task that holds its socket. Dropping them closes it, whatever it is waiting for.
pub type Link = (Client, AbortOnDropHandle<Result<(), Error>>);

pub struct Dialer {
    address: Address,
    tls: MakeRustlsConnect,
    /// Is told of each notification on any connection.
    pub notifications: Arc<Notify>,
}

impl Dialer {
    pub fn new(address: &Address) -> Result<Self, StoreError> {
        let over_tcp = address.hosts.iter().any(|host| !matches!(host.route, Route::Socket));
        let uses_tls = over_tcp && address.ssl_modes != [SslMode::Disable];
        // Files that will not be used need not be there.
        let tls = if uses_tls { address.tls.connector() } else { Tls::UNCHECKED.connector() };
        Ok(Self {
            address: address.clone(),
            tls: tls.map_err(StoreError::Unavailable)?,
            notifications: Arc::default(),
        })
    }

    /// Connects to a server that takes writes.
    pub async fn dial(&self) -> Result<Link, StoreError> {
        let attempts = self.address.hosts.iter().map(|host| self.dial_host(host)).collect();
        in_time(first_to_succeed(attempts)).await?.map_err(StoreError::Unavailable)
    }

    async fn dial_host(&self, Host { route, config }: &Host) -> Result<Link, String> {
        let ips = match route {
            // As in libpq, a socket has no TLS, whatever `sslmode` says.
            Route::Socket => return self.negotiate(config.clone(), &[SslMode::Disable]).await,
            Route::Ip(ip) => vec![*ip],
            Route::Name(name) => {
                let found = lookup_host((name.as_str(), 0)).await;
                let found = found.map_err(|error| format!("cannot find the host: {error}"))?;
                found.map(|address| address.ip()).collect()
            }
        };
        let attempt = |ip| {
            let mut config = config.clone();
            config.hostaddr(ip);
            self.negotiate(config, self.address.ssl_modes)
        };
        first_to_succeed(ips.into_iter().map(attempt).collect()).await
    }

    async fn negotiate(&self, mut config: Config, modes: &[SslMode]) -> Result<Link, String> {
        let mut causes = Vec::new();
        for &mode in modes {
            match self.connect(config.ssl_mode(mode)).await {
                Ok(link) => return Ok(link),
                Err(error) => {
                    causes.push(describe(&error));
                    if !depends_on_encryption(&error) {
                        break;
                    }
                }
            }
        }
        Err(joined(causes))
    }

    async fn connect(&self, config: &Config) -> Result<Link, Error> {
        let (client, mut connection) = config.connect(self.tls.clone()).await?;
        let notifications = Arc::clone(&self.notifications);
        let converse = async move {
            while let Some(message) = poll_fn(|context| connection.poll_message(context)).await {
                if matches!(message?, AsyncMessage::Notification(_)) {
                    notifications.notify_one();
                }
            }
            Ok(())
        };
        Ok((client, AbortOnDropHandle::new(tokio::spawn(converse))))
    }
}

/// Whether it may go better with TLS turned on or off. A bad certificate is no reason to turn it off.
fn depends_on_encryption(error: &Error) -> bool {
    const NOT_AUTHORIZED: &str = "28";
    let tls = error.source().and_then(|cause| cause.downcast_ref::<io::Error>()?.get_ref());
    match tls.and_then(|cause| cause.downcast_ref()) {
        Some(rustls::Error::InvalidCertificate(_)) => false,
        Some(_) => true,
        None => error.code().is_some_and(|state| state.code().starts_with(NOT_AUTHORIZED)),
    }
}

/// Starts each attempt once the one before has failed or had its share of the time, so that a silent
/// server does not hide the rest, and a slow one is not given up on.
async fn first_to_succeed(
    attempts: Vec<impl Future<Output = Result<Link, String>>>,
) -> Result<Link, String> {
    let share = TIMEOUT / (attempts.len() as u32 + 1);
    let (mut waiting, mut running) = (attempts.into_iter(), FuturesUnordered::new());
    let mut causes = Vec::new();
    // The caller limits the time.
    loop {
        running.extend(waiting.next());
        match timeout(share, running.next()).await {
            Ok(Some(Ok(link))) => return Ok(link),
            Ok(Some(Err(cause))) => causes.push(cause),
            Ok(None) => return Err(joined(causes)),
            Err(_still_waiting) => {}
        }
    }
}

fn joined(mut causes: Vec<String>) -> String {
    causes.dedup();
    causes.join("; ")
}
