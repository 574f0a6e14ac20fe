//! What a `postgres://` URL means to libpq. tokio-postgres knows only some of its options.

mod files;
mod options;

use std::path::{Path, PathBuf};
use std::str::FromStr;

use tokio_postgres::Config;
use tokio_postgres::config::{SslMode, TargetSessionAttrs};

use self::options::{Options, label};
use super::describe;
use super::tls::{Checks, Tls};

const MAX_HOSTS: usize = 32;
/// The options that the driver reads as libpq does.
const FOR_THE_DRIVER: [&str; 11] = [
    "application_name",
    "channel_binding",
    "connect_timeout",
    "dbname",
    "keepalives",
    "keepalives_idle",
    "keepalives_interval",
    "keepalives_retries",
    "options",
    "sslnegotiation",
    "tcp_user_timeout",
];
/// Options that a node cannot enforce, each with its harmless values. Any other value is refused.
const UNSUPPORTED: [(&str, &[&str]); 7] = [
    ("gssencmode", &["disable", "prefer"]),
    ("require_auth", &[]),
    ("requirepeer", &[]),
    ("sslcertmode", &["allow"]),
    ("sslcrl", &[]),
    ("sslcrldir", &[]),
    ("target_session_attrs", &["any", "primary", "read-write", "prefer-standby"]),
];

#[derive(Clone)]
pub struct Address {
    /// One configuration for each host, in the order in which they are tried.
    pub(super) hosts: Vec<Config>,
    pub(super) tls: Tls,
}

impl FromStr for Address {
    type Err = String;

    /// Reads what follows `postgres://`.
    fn from_str(url: &str) -> Result<Self, String> {
        let options = Options::read(url)?;
        for (name, harmless) in UNSUPPORTED {
            if options.get(name).is_some_and(|value| !harmless.contains(&&*value)) {
                return Err(match harmless {
                    [] => format!("{} is not supported", label(name)),
                    _ => format!("{} must be one of: {}", label(name), harmless.join(", ")),
                });
            }
        }
        let (ssl_mode, tls) = encryption(&options)?;
        let hosts = hosts(&options, ssl_mode)?;
        // An address that never uses TLS does not need the files that it names.
        let uses_tls = hosts.iter().any(|host| host.get_ssl_mode() != SslMode::Disable);
        Ok(Self { hosts, tls: if uses_tls { tls } else { Tls::UNCHECKED } })
    }
}

fn encryption(options: &Options) -> Result<(SslMode, Tls), String> {
    use SslMode::{Disable, Prefer, Require};
    let file = |name, usual| options.get(name).map(PathBuf::from).or_else(|| files::in_home(usual));
    let roots = file("sslrootcert", ".postgresql/root.crt");
    let system_roots = roots.as_deref() == Some(Path::new("system"));
    let required = options.get("requiressl").is_some_and(|value| value == "1");
    let mode = options.get("sslmode").unwrap_or(if required { "require" } else { "prefer" }.into());
    // As in libpq, a file of roots turns on the check of the issuer, and `system` turns on both checks.
    let issuer_if = |has_roots| if has_roots { Checks::Issuer } else { Checks::None };
    let if_named = issuer_if(options.get("sslrootcert").is_some());
    let (ssl_mode, checks) = match &*mode {
        "disable" => (Disable, Checks::None),
        "verify-full" => (Require, Checks::IssuerAndName),
        "allow" | "prefer" | "require" | "verify-ca" if system_roots => {
            (Require, Checks::IssuerAndName)
        }
        "allow" | "prefer" => (Prefer, if_named),
        "require" => (Require, issuer_if(roots.is_some())),
        "verify-ca" => (Require, Checks::Issuer),
        _ => {
            let modes = "disable, allow, prefer, require, verify-ca or verify-full";
            return Err(format!("{} must be {modes}", label("sslmode")));
        }
    };
    let version = |name, default| match options.get(name).map(|text| text.to_lowercase()).as_deref()
    {
        None => Ok(default),
        Some("tlsv1" | "tlsv1.1") => Ok(1),
        Some("tlsv1.2") => Ok(2),
        Some("tlsv1.3") => Ok(3),
        Some(_) => Err(format!("{} must be TLSv1.2 or TLSv1.3", label(name))),
    };
    let tls = Tls {
        checks,
        roots: roots.filter(|_| !system_roots),
        certificate: file("sslcert", ".postgresql/postgresql.crt"),
        key: file("sslkey", ".postgresql/postgresql.key"),
        sends_name: options.get("sslsni").is_none_or(|value| value != "0"),
        minor_versions: version("ssl_min_protocol_version", 2)?
            ..=version("ssl_max_protocol_version", 3)?,
    };
    Ok((ssl_mode, tls))
}

fn hosts(options: &Options, ssl_mode: SslMode) -> Result<Vec<Config>, String> {
    let [names, ips, ports] = ["host", "hostaddr", "port"].map(|name| options.list(name));
    let count = names.len().max(ips.len()).max(1);
    if count > MAX_HOSTS {
        return Err(format!("there may be at most {MAX_HOSTS} hosts"));
    }
    if [names.len(), ips.len()].iter().any(|length| ![0, count].contains(length))
        || ![0, 1, count].contains(&ports.len())
    {
        return Err("the lists of host, hostaddr and port must be of one length".into());
    }
    let common = common_config(options)?;
    let passwords =
        options.get("passfile").map(PathBuf::from).or_else(|| files::in_home(".pgpass"));
    let host = |index: usize| {
        let [name, ip, port] =
            [names.get(index), ips.get(index), ports.get(index).or(ports.first())]
                .map(|item| item.map(String::as_str).filter(|item| !item.is_empty()));
        let port = port.unwrap_or("5432").parse::<u16>();
        let port = port.map_err(|_| format!("{} must be a number up to 65535", label("port")))?;
        let name = name.or(ip).unwrap_or(usual_socket_folder());
        let user = common.get_user().unwrap_or_default();
        let listed_as = if name == usual_socket_folder() { "localhost" } else { name };
        let entry = [listed_as, &port.to_string(), common.get_dbname().unwrap_or(user), user];
        let from_file = || files::password(passwords.as_deref()?, entry).map(String::into_bytes);
        // As in libpq, a Unix socket has no TLS, whatever `sslmode` says.
        let is_socket = ip.is_none() && name.starts_with('/');
        let mut config = common.clone();
        config.host(name).port(port).ssl_mode(if is_socket { SslMode::Disable } else { ssl_mode });
        if let Some(ip) = ip {
            let ip = ip.parse().map_err(|_| format!("{} must be an IP address", label("hostaddr")));
            config.hostaddr(ip?);
        }
        if let Some(password) = options.bytes("password").map(Vec::from).or_else(from_file) {
            config.password(password);
        }
        Ok(config)
    };
    (0..count).map(host).collect()
}

/// The settings that all hosts share, read by tokio-postgres.
fn common_config(options: &Options) -> Result<Config, String> {
    let defaults = [
        ("application_name", options.get("fallback_application_name").or(Some("match3".into()))),
        ("keepalives_idle", Some("30".into())),
        ("keepalives_retries", options.get("keepalives_count")),
        ("user", options.get("user").or_else(|| whoami::username().ok())),
    ];
    let given = FOR_THE_DRIVER.map(|name| (name, options.get(name)));
    let quoted = |(name, value): (&str, Option<String>)| {
        Some(format!("{name}='{}' ", value?.replace('\\', r"\\").replace('\'', r"\'")))
    };
    let text: String = defaults.into_iter().chain(given).filter_map(quoted).collect();
    let mut config = Config::from_str(&text).map_err(|error| describe(&error))?;
    // A standby lags, so even a read from one could deny a change that has been acknowledged.
    config.target_session_attrs(TargetSessionAttrs::ReadWrite);
    Ok(config)
}

/// The folder of the default Unix socket. Linux distributions move it from PostgreSQL's `/tmp`.
fn usual_socket_folder() -> &'static str {
    let folders = ["/var/run/postgresql", "/tmp"];
    folders.into_iter().find(|folder| Path::new(folder).is_dir()).unwrap_or("localhost")
}
