//! From an address to a connection: each host, each of its IP addresses, with TLS and without.

use std::error::Error as _;
use std::future::poll_fn;
use std::io;
use std::sync::{Arc, Once};

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use tokio::net::lookup_host;
use tokio::sync::Notify;
use tokio::time::timeout;
use tokio_postgres::config::{Host, SslMode};
use tokio_postgres::error::SqlState;
use tokio_postgres::{AsyncMessage, Client, Config, Error};
use tokio_postgres_rustls::MakeRustlsConnect;
use tokio_util::task::AbortOnDropHandle;

use super::address::Address;
use super::{TIMEOUT, describe, in_time};
use crate::server::store::StoreError;

/// A client, and the task that holds its socket. Dropping the pair closes the socket, even in mid-query.
pub type Link = (Client, AbortOnDropHandle<Result<(), Error>>);

pub struct Dialer {
    hosts: Vec<Config>,
    tls: MakeRustlsConnect,
    /// Wakes at each `NOTIFY` on any connection.
    pub notifications: Arc<Notify>,
}

impl Dialer {
    pub fn new(address: &Address) -> Result<Self, StoreError> {
        let tls = address.tls.connector().map_err(StoreError::Unavailable)?;
        Ok(Self { hosts: address.hosts.clone(), tls, notifications: Arc::default() })
    }

    /// Connects to a server that takes writes.
    pub async fn dial(&self) -> Result<Link, StoreError> {
        let attempts = self.hosts.iter().map(|host| self.dial_host(host)).collect();
        in_time(first_to_succeed(attempts)).await?.map_err(StoreError::Unavailable)
    }

    async fn dial_host(&self, config: &Config) -> Result<Link, String> {
        let ([Host::Tcp(name)], []) = (config.get_hosts(), config.get_hostaddrs()) else {
            return self.negotiate(config.clone()).await;
        };
        // tokio-postgres would try the addresses in turn, and never get past a silent one.
        let found = lookup_host((name.as_str(), 0)).await;
        let found = found.map_err(|error| format!("cannot find the host: {error}"))?;
        let attempts = found.map(|at| self.negotiate(config.clone().hostaddr(at.ip()).clone()));
        first_to_succeed(attempts.collect()).await
    }

    /// Carries out `prefer` here, because tokio-postgres would go without TLS in silence.
    async fn negotiate(&self, mut config: Config) -> Result<Link, String> {
        static WARNING: Once = Once::new();
        if config.get_ssl_mode() != SslMode::Prefer {
            return self.connect(&config).await.map_err(|error| explain(&error));
        }
        let cause = match self.connect(config.ssl_mode(SslMode::Require)).await {
            Err(error) if turns_down_tls(&error) => describe(&error),
            other => return other.map_err(|error| explain(&error)),
        };
        let plain = self.connect(config.ssl_mode(SslMode::Disable)).await;
        let link = plain.map_err(|error| format!("{}; with TLS: {cause}", describe(&error)))?;
        WARNING.call_once(|| {
            tracing::warn!(
                cause,
                "PostgreSQL is reached without TLS; set sslmode=require to forbid that, or sslmode=disable to accept it"
            );
        });
        Ok(link)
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

fn tls_error(error: &Error) -> Option<&rustls::Error> {
    error.source()?.downcast_ref::<io::Error>()?.get_ref()?.downcast_ref()
}

/// Whether the server has no TLS for this node. A bad certificate or a wrong password does not
/// count: trying again would send the password in plain text.
fn turns_down_tls(error: &Error) -> bool {
    match tls_error(error) {
        Some(cause) => !matches!(cause, rustls::Error::InvalidCertificate(_)),
        None => {
            error.code() == Some(&SqlState::INVALID_AUTHORIZATION_SPECIFICATION)
                || describe(error).ends_with("server does not support TLS")
        }
    }
}

/// Describes a failure to connect, with the remedy if the server's certificate was refused.
fn explain(error: &Error) -> String {
    let remedy = match tls_error(error) {
        Some(rustls::Error::InvalidCertificate(_)) => {
            "; sslrootcert must hold the certificate's authority, or the certificate itself if it is self-signed, is X.509 v1 or has no subjectAltName"
        }
        _ => "",
    };
    describe(error) + remedy
}

/// Starts each attempt once the one before has failed or had its share of the time, so that a silent
/// server does not hide the rest, and a slow one is not given up on.
async fn first_to_succeed(
    attempts: Vec<impl Future<Output = Result<Link, String>>>,
) -> Result<Link, String> {
    let share = TIMEOUT / (attempts.len() as u32 + 1);
    let (mut waiting, mut running) = (attempts.into_iter(), FuturesUnordered::new());
    let mut causes = Vec::new();
    // `dial` limits the time of this loop.
    loop {
        running.extend(waiting.next());
        match timeout(share, running.next()).await {
            Ok(Some(Ok(link))) => return Ok(link),
            Ok(Some(Err(cause))) if causes.contains(&cause) => {}
            Ok(Some(Err(cause))) => causes.push(cause),
            Ok(None) => return Err(causes.join("; ")),
            Err(_still_waiting) => {}
        }
    }
}
