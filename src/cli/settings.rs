//! The server's settings. Each is a flag and a variable.

use std::ffi::OsStr;
use std::fmt::Display;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use axum::http::{HeaderValue, Uri};
use bytesize::ByteSize;
use clap::builder::{BoolishValueParser, TypedValueParser};
use clap::{Arg, ArgAction, Command};
use ipnet::IpNet;
use tracing::level_filters::LevelFilter;

use super::{Failure, logging};
use crate::server::http::{Caller, Keys};
use crate::server::store::{Location, Store, StoreError, Writer};

const DEFAULT_PORT: u16 = 8080;
const SECOND: Duration = Duration::from_secs(1);
const HOUR: Duration = Duration::from_hours(1);
const CENTURY: Duration = Duration::from_hours(100 * 365 * 24);

#[derive(clap::Args)]
pub struct Listen {
    /// Where to listen. An address with no port takes it from PORT, or else uses 8080
    #[arg(long, env = "MATCH3_LISTEN", default_value = "127.0.0.1:8080", value_name = "ADDRESS")]
    listen: String,
}

#[derive(clap::Args)]
pub struct Database {
    /// sqlite://PATH, or postgres://USER:PASSWORD@HOST/DATABASE for several nodes
    #[arg(long, env = "DATABASE_URL", default_value = "sqlite://match3.db", value_name = "URL", hide_env_values = true, value_parser = Named(str::parse::<Location>))]
    database_url: Location,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Server settings")]
pub struct Settings {
    #[command(flatten)]
    pub listen: Listen,
    #[command(flatten)]
    pub database: Database,
    /// Keys for your backend, separated by commas. With none, whoever has a game's id may do anything to it
    #[arg(long, env = "MATCH3_API_KEYS", value_name = "KEYS", hide_env_values = true, value_parser = Named(str::parse::<Keys>))]
    api_keys: Option<Keys>,
    /// Keys that read and verify, and change nothing
    #[arg(long, env = "MATCH3_AUDIT_KEYS", value_name = "KEYS", hide_env_values = true, value_parser = Named(str::parse::<Keys>))]
    audit_keys: Option<Keys>,
    /// Keys that edit, measure and try levels, and reach no player's game
    #[arg(long, env = "MATCH3_DESIGNER_KEYS", value_name = "KEYS", hide_env_values = true, value_parser = Named(str::parse::<Keys>))]
    designer_keys: Option<Keys>,
    /// Let a server with no keys serve anyone: beyond loopback, behind a proxy, and for other sites' pages
    #[arg(long, env = "MATCH3_OPEN", default_value = "false", default_missing_value = "true", num_args = 0..=1, value_name = "BOOL", action = ArgAction::Set, value_parser = Named(boolean))]
    pub open: bool,
    /// End an online game that has been idle this long, or never
    #[arg(long, env = "MATCH3_EXPIRE_AFTER", default_value = "24h", value_name = "TIME", value_parser = Named(lifetime))]
    pub expire_after: std::option::Option<Duration>,
    /// End an offline game that has been idle this long, or never
    #[arg(long, env = "MATCH3_EXPIRE_OFFLINE_AFTER", default_value = "30d", value_name = "TIME", value_parser = Named(lifetime))]
    pub expire_offline_after: std::option::Option<Duration>,
    /// Pack a game's moves small this long after it has ended, or never
    #[arg(long, env = "MATCH3_PACK_AFTER", default_value = "10s", value_name = "TIME", value_parser = Named(lifetime))]
    pub pack_after: std::option::Option<Duration>,
    /// Delete a game this long after it has ended, such as 90d
    #[arg(long, env = "MATCH3_RETAIN_FOR", default_value = "forever", value_name = "TIME", value_parser = Named(lifetime))]
    pub retain_for: std::option::Option<Duration>,
    /// Requests a second for each token, or each address with no valid credential. Keys are exempt; 0 is off
    #[arg(long, env = "MATCH3_RATE_LIMIT", default_value = "200", value_name = "N", value_parser = Named(|text: &str| count(text, 0..=1_000_000)))]
    pub rate_limit: u32,
    /// Proxies whose X-Forwarded-For is believed: addresses or networks, separated by commas
    #[arg(long, env = "MATCH3_TRUSTED_PROXIES", value_name = "NETWORKS", value_parser = Named(|text: &str| list(text, network)))]
    pub trusted_proxies: Option<std::vec::Vec<IpNet>>,
    /// Origins whose pages may call this server, such as https://game.example, separated by commas; or *
    #[arg(long, env = "MATCH3_CORS_ORIGINS", value_name = "ORIGINS", value_parser = Named(|text: &str| list(text, origin)))]
    pub cors_origins: Option<std::vec::Vec<HeaderValue>>,
    /// The memory for live games. Idle ones past it are dropped, and load again on demand
    #[arg(long, env = "MATCH3_CACHE_SIZE", default_value = "256MiB", value_name = "BYTES", value_parser = Named(bytes))]
    pub cache_size: usize,
    /// Client connections at once. Past it, the answer is 503
    #[arg(long, env = "MATCH3_MAX_CONNECTIONS", default_value = "10000", value_name = "N", value_parser = Named(|text: &str| count(text, 1..=1_000_000)))]
    pub max_connections: u32,
    /// Requests for games in progress or waiting at once. Past it, the answer is 503
    #[arg(long, env = "MATCH3_MAX_QUEUE", default_value = "4096", value_name = "N", value_parser = Named(|text: &str| count(text, 1..=1_000_000)))]
    pub max_queue: u32,
    /// Database connections for reading. One more is used for writing, and on PostgreSQL one for packing
    #[arg(long, env = "MATCH3_DATABASE_CONNECTIONS", default_value = "8", value_name = "N", value_parser = Named(|text: &str| count(text, 1..=256)))]
    pub database_connections: u32,
    /// How long a client may take over its headers or its body, or leave an answer unread
    #[arg(long, env = "MATCH3_CLIENT_TIMEOUT", default_value = "20s", value_name = "TIME", value_parser = Named(|text: &str| duration(text, SECOND / 10..=HOUR)))]
    pub client_timeout: Duration,
    /// How long a connection stays open between requests. Keep it above your load balancer's
    #[arg(long, env = "MATCH3_IDLE_TIMEOUT", default_value = "620s", value_name = "TIME", value_parser = Named(|text: &str| duration(text, SECOND / 10..=24 * HOUR)))]
    pub idle_timeout: Duration,
    /// How long requests in progress get after SIGTERM
    #[arg(long, env = "MATCH3_SHUTDOWN_TIMEOUT", default_value = "8s", value_name = "TIME", value_parser = Named(|text: &str| duration(text, Duration::ZERO..=HOUR)))]
    pub shutdown_timeout: Duration,
    /// Serve /metrics on this address and port alone, where it needs no key
    #[arg(long, env = "MATCH3_METRICS_LISTEN", value_name = "ADDRESS", value_parser = Named(resolve))]
    pub metrics_listen: Option<SocketAddr>,
    /// off, error, warn, info or debug. At info, refused and slow requests have a line, and 1 in 1,000 others; at debug, all
    #[arg(long, env = "MATCH3_LOG", default_value = "info", value_name = "LEVEL", value_parser = Named(|text: &str| text.parse::<LevelFilter>()))]
    pub log: LevelFilter,
    /// auto (text on a terminal, and otherwise JSON), text or json
    #[arg(long, env = "MATCH3_LOG_FORMAT", default_value = "auto", value_name = "FORMAT", value_parser = Named(|text: &str| <logging::Format as clap::ValueEnum>::from_str(text, true).map_err(|_| "must be auto, text or json")))]
    pub log_format: logging::Format,
}

impl Listen {
    pub fn address(&self) -> Result<SocketAddr, Failure> {
        let Ok(ip) = self.listen.trim_matches(['[', ']']).parse::<IpAddr>() else {
            return Ok(resolve(&self.listen)
                .map_err(|cause| format!("MATCH3_LISTEN (--listen): {cause}"))?);
        };
        let port = std::env::var("PORT").map_or(Ok(DEFAULT_PORT), |port| port.trim().parse());
        Ok(SocketAddr::new(ip, port.map_err(|_| "PORT: must be a number from 0 to 65535")?))
    }
}

impl Database {
    pub async fn open(&self, connections: usize) -> Result<(Store, Writer), Failure> {
        Store::open(&self.database_url, connections).await.map_err(in_database)
    }

    /// `otherwise` says what to do for PostgreSQL.
    pub fn sqlite_file(&self, otherwise: &str) -> Result<&Path, Failure> {
        match &self.database_url {
            Location::Sqlite(file) => Ok(file),
            Location::Postgres(_) => Err(format!("this command is for SQLite; {otherwise}").into()),
        }
    }
}

pub fn in_database(error: StoreError) -> Failure {
    format!("DATABASE_URL: {error}").into()
}

impl Settings {
    /// The lists of keys that are set. Refuses settings that are each fine, and together leave the server more open than was meant.
    pub fn checked_keys(&self, address: SocketAddr) -> Result<Vec<(Caller, Keys)>, Failure> {
        let lists = [
            ("MATCH3_API_KEYS", Caller::Backend, &self.api_keys),
            ("MATCH3_AUDIT_KEYS", Caller::Auditor, &self.audit_keys),
            ("MATCH3_DESIGNER_KEYS", Caller::Designer, &self.designer_keys),
        ];
        let lists = Vec::from_iter(
            lists
                .into_iter()
                .filter_map(|(name, caller, keys)| Some((name, caller, keys.clone()?))),
        );
        for (index, (name, _, keys)) in lists.iter().enumerate() {
            if self.api_keys.is_none() {
                return Err(format!(
                    "{name} is set without MATCH3_API_KEYS, which leaves the server open; set both"
                )
                .into());
            }
            if let Some((other, ..)) =
                lists[..index].iter().find(|(.., others)| others.overlaps(keys))
            {
                return Err(
                    format!("a key is in both {other} and {name}; give each list its own").into()
                );
            }
        }
        if lists.is_empty() && !self.open && !address.ip().to_canonical().is_loopback() {
            return Err("with no keys, anyone who can reach this address could create games; set MATCH3_API_KEYS, or MATCH3_OPEN=true if that is what you want".into());
        }
        Ok(lists.into_iter().map(|(_, caller, keys)| (caller, keys)).collect())
    }
}

/// A parser whose errors name the variable as well as the flag. Unlike clap's own, they never quote
/// the value, which may be a key or hold a password.
#[derive(Clone)]
struct Named<F>(F);

impl<T, E, F> TypedValueParser for Named<F>
where
    T: Clone + Send + Sync + 'static,
    E: Display,
    F: Fn(&str) -> Result<T, E> + Clone + Send + Sync + 'static,
{
    type Value = T;

    fn parse_ref(&self, _: &Command, arg: Option<&Arg>, value: &OsStr) -> Result<T, clap::Error> {
        self.0(value.to_string_lossy().trim()).map_err(|cause| {
            let variable = arg.and_then(Arg::get_env).unwrap_or_default().display();
            let flag = arg.and_then(Arg::get_long).unwrap_or_default();
            clap::Error::raw(
                clap::error::ErrorKind::ValueValidation,
                format!("{variable} (--{flag}): {cause}\n"),
            )
        })
    }
}

fn boolean(text: &str) -> Result<bool, &'static str> {
    BoolishValueParser::new()
        .parse_ref(&Command::new(""), None, text.as_ref())
        .map_err(|_| "must be true or false")
}

fn count(text: &str, range: RangeInclusive<u32>) -> Result<u32, String> {
    let count = text.parse().ok().filter(|count| range.contains(count));
    count.ok_or_else(|| format!("must be a whole number from {} to {}", range.start(), range.end()))
}

fn duration(text: &str, range: RangeInclusive<Duration>) -> Result<Duration, String> {
    humantime::parse_duration(text).ok().filter(|time| range.contains(time)).ok_or_else(|| {
        let most = if *range.end() == CENTURY {
            "100 years".into()
        } else {
            humantime::format_duration(*range.end()).to_string()
        };
        format!(
            "must be a time with its unit, such as 30s, 12h or 7d, from {} to {most}",
            humantime::format_duration(*range.start())
        )
    })
}

fn lifetime(text: &str) -> Result<Option<Duration>, String> {
    match text {
        "never" | "forever" => Ok(None),
        _ => duration(text, SECOND..=CENTURY).map(Some),
    }
}

fn bytes(text: &str) -> Result<usize, &'static str> {
    let bytes = text.parse::<ByteSize>().ok().and_then(|size| usize::try_from(size.as_u64()).ok());
    bytes.filter(|&bytes| bytes >= 1024).ok_or("must be a size of at least 1KiB, such as 256MiB")
}

fn list<T>(text: &str, read: fn(&str) -> Result<T, String>) -> Result<Vec<T>, String> {
    text.split(',').map(str::trim).filter(|item| !item.is_empty()).map(read).collect()
}

fn network(text: &str) -> Result<IpNet, String> {
    let network = text.parse().ok().or_else(|| text.parse::<IpAddr>().ok().map(IpNet::from));
    network.ok_or_else(|| format!("{text:?} is not an address, or a network such as 10.0.0.0/8"))
}

/// Browsers send an origin in lower case with no path or default port, and it is compared exactly.
fn origin(text: &str) -> Result<HeaderValue, String> {
    let origin = text.trim_end_matches('/').to_ascii_lowercase();
    let without_default =
        |scheme, port| origin.strip_suffix(port).filter(|_| origin.starts_with(scheme));
    let origin =
        without_default("https:", ":443").or(without_default("http:", ":80")).unwrap_or(&origin);
    let is_bare = |uri: Uri| {
        uri.scheme()
            .zip(uri.authority())
            .is_some_and(|(scheme, host)| format!("{scheme}://{host}") == origin)
    };
    let valid = origin == "*" || (!origin.contains('*') && origin.parse().is_ok_and(is_bare));
    let value = valid.then(|| HeaderValue::from_str(origin).ok()).flatten();
    value.ok_or_else(|| format!("{text:?} is not an origin; write it like https://game.example, with no path or wildcard"))
}

fn resolve(text: &str) -> Result<SocketAddr, String> {
    let address = text.to_socket_addrs().ok().and_then(|mut addresses| addresses.next());
    address.ok_or_else(|| format!("{text:?} is not an address and port, such as 127.0.0.1:8080"))
}
