//! A `postgres://` URL, with the TLS options that libpq has and our driver lacks.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use percent_encoding::percent_decode_str;
use tokio_postgres::Config;
use tokio_postgres::config::SslMode;

use super::describe;
use super::tls::Checks;

#[derive(Clone)]
pub struct Address {
    pub(super) config: Config,
    pub(super) checks: Checks,
    /// A PEM file of trusted certificates, in place of the system's.
    pub(super) root_certificates: Option<PathBuf>,
}

impl FromStr for Address {
    type Err = String;

    fn from_str(url: &str) -> Result<Self, String> {
        let (base, query) = url.split_once('?').unwrap_or((url, ""));
        let (mut mode, mut roots, mut others) = (None, None, Vec::new());
        for option in query.split('&').filter(|option| !option.is_empty()) {
            match option.split_once('=') {
                Some(("sslmode", value)) => mode = Some(value),
                Some(("sslrootcert", path)) => {
                    roots = Some(percent_decode_str(path).decode_utf8_lossy())
                }
                _ => others.push(option),
            }
        }
        // As in libpq: naming roots turns a check on, and `system` asks for the strictest.
        let system_roots = roots.as_deref() == Some("system");
        let unless_asked = if roots.is_some() { Checks::Issuer } else { Checks::None };
        let (ssl_mode, checks) = match mode {
            Some("disable") => (SslMode::Disable, Checks::None),
            Some("verify-full") => (SslMode::Require, Checks::IssuerAndName),
            None | Some("prefer" | "require" | "verify-ca") if system_roots => {
                (SslMode::Require, Checks::IssuerAndName)
            }
            None | Some("prefer") => (SslMode::Prefer, unless_asked),
            Some("require") => (SslMode::Require, unless_asked),
            Some("verify-ca") => (SslMode::Require, Checks::Issuer),
            Some(_) => {
                return Err(
                    "sslmode must be disable, prefer, require, verify-ca or verify-full".into()
                );
            }
        };

        let mut config = Config::from_str(&format!("{base}?{}", others.join("&")))
            .map_err(|error| describe(&error))?;
        config.ssl_mode(ssl_mode).keepalives_idle(Duration::from_secs(30));
        if config.get_application_name().is_none() {
            config.application_name("match3");
        }
        let root_certificates = roots.filter(|_| !system_roots).map(|path| PathBuf::from(&*path));
        Ok(Self { config, checks, root_certificates })
    }
}
