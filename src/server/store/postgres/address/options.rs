//! libpq's connection options: from the URL, or else its service, or else the `PG*` variables.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;

use super::files;

/// Every option that libpq has, and its variable if it has one.
const KNOWN: &[(&str, &str)] = &[
    ("application_name", "PGAPPNAME"),
    ("channel_binding", "PGCHANNELBINDING"),
    ("client_encoding", ""),
    ("connect_timeout", "PGCONNECT_TIMEOUT"),
    ("dbname", "PGDATABASE"),
    ("fallback_application_name", ""),
    ("gssdelegation", ""),
    ("gssencmode", "PGGSSENCMODE"),
    ("gsslib", ""),
    ("host", "PGHOST"),
    ("hostaddr", "PGHOSTADDR"),
    ("keepalives", ""),
    ("keepalives_count", ""),
    ("keepalives_idle", ""),
    ("keepalives_interval", ""),
    // The driver's name for `keepalives_count`.
    ("keepalives_retries", ""),
    ("krbsrvname", ""),
    ("load_balance_hosts", ""),
    ("options", "PGOPTIONS"),
    ("passfile", "PGPASSFILE"),
    ("password", "PGPASSWORD"),
    ("port", "PGPORT"),
    ("require_auth", "PGREQUIREAUTH"),
    ("requirepeer", "PGREQUIREPEER"),
    ("requiressl", "PGREQUIRESSL"),
    ("service", "PGSERVICE"),
    ("ssl", ""),
    ("ssl_max_protocol_version", "PGSSLMAXPROTOCOLVERSION"),
    ("ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION"),
    ("sslcert", "PGSSLCERT"),
    ("sslcertmode", "PGSSLCERTMODE"),
    ("sslcompression", ""),
    ("sslcrl", "PGSSLCRL"),
    ("sslcrldir", "PGSSLCRLDIR"),
    ("sslkey", "PGSSLKEY"),
    ("sslmode", "PGSSLMODE"),
    ("sslnegotiation", "PGSSLNEGOTIATION"),
    ("sslpassword", ""),
    ("sslrootcert", "PGSSLROOTCERT"),
    ("sslsni", "PGSSLSNI"),
    ("target_session_attrs", "PGTARGETSESSIONATTRS"),
    ("tcp_user_timeout", ""),
    ("user", "PGUSER"),
];

const ESCAPE: &str = "write any @ in a password as %40";

/// Options by name. Values are bytes, since a password need not be UTF-8.
pub struct Options(BTreeMap<&'static str, Vec<u8>>);

impl Options {
    /// `url` is what follows `postgres://`.
    pub fn read(url: &str) -> Result<Self, String> {
        let mut options = Self(BTreeMap::new());
        options.read_url(url)?;
        if let Some(service) = options.get("service").or(std::env::var("PGSERVICE").ok()) {
            for (name, value) in files::service(&service)? {
                let name = known(&name).ok_or("the service has an unknown option")?;
                options.0.entry(name).or_insert(value.into());
            }
        }
        for (name, variable) in KNOWN.iter().filter(|(_, variable)| !variable.is_empty()) {
            if let Some(value) = std::env::var_os(variable) {
                options.0.entry(name).or_insert(value.into_encoded_bytes());
            }
        }
        Ok(options)
    }

    /// An option's value. An empty one counts as absent, as in libpq.
    pub fn bytes(&self, name: &str) -> Option<&[u8]> {
        self.0.get(name).map(Vec::as_slice).filter(|value| !value.is_empty())
    }

    pub fn get(&self, name: &str) -> Option<String> {
        self.bytes(name).map(|value| String::from_utf8_lossy(value).into())
    }

    /// An option's value, split at its commas.
    pub fn list(&self, name: &str) -> Vec<String> {
        self.get(name).iter().flat_map(|list| list.split(',')).map(String::from).collect()
    }

    /// `[USER[:PASSWORD]@][HOST[:PORT],...][/DATABASE][?NAME=VALUE&...]`
    fn read_url(&mut self, url: &str) -> Result<(), String> {
        // A password may hold `/` and `?` as they are, and an option may hold `@`.
        let reaches_options = |text: &str| {
            let first = text.split_once('?').and_then(|(_, query)| query.split_once('='));
            first.is_some_and(|(name, _)| known(name).is_some())
        };
        let (credentials, rest) =
            url.split_once('@').filter(|(before, _)| !reaches_options(before)).unwrap_or(("", url));
        let (user, password) = credentials.split_once(':').unwrap_or((credentials, ""));
        let (place, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (servers, database) = place.split_once('/').unwrap_or((place, ""));
        if servers.contains('@') {
            return Err(ESCAPE.into());
        }
        let (hosts, ports): (Vec<_>, Vec<_>) = servers.split(',').map(host_and_port).unzip();
        let (hosts, ports) = (hosts.join(","), ports.join(","));

        let parts =
            [("user", user), ("password", password), ("host", &hosts), ("dbname", database)];
        let mut given = Vec::from_iter(parts.into_iter().filter(|(_, value)| !value.is_empty()));
        given.extend((!servers.is_empty()).then_some(("port", &*ports)));
        for option in query.split('&').filter(|option| !option.is_empty()) {
            let (name, value) = option.split_once('=').ok_or("each option must be NAME=VALUE")?;
            given.push(match known(&percent_decode_str(name).decode_utf8_lossy()) {
                Some("ssl") if value == "true" => ("sslmode", "require"),
                Some("ssl") => return Err("ssl can only be true; use sslmode".into()),
                Some(name) => (name, value),
                // The error leaves out the unknown name, which may be part of a password.
                None if rest.contains('@') || query.contains("password=") => {
                    return Err(format!("an option is unknown; {ESCAPE}, and any & as %26"));
                }
                None => return Err(format!("unknown option `{name}`")),
            });
        }
        // A repeated `host` adds to the list. libpq keeps only the last, which loses the fallbacks.
        let lists_hosts = given.iter().filter(|(name, _)| *name == "host").count() > 1;
        for (name, value) in given {
            let value = percent_decode_str(value);
            match self.0.get_mut(name) {
                Some(list) if lists_hosts && ["host", "hostaddr", "port"].contains(&name) => {
                    list.extend([b','].into_iter().chain(value));
                }
                _ => _ = self.0.insert(name, value.collect()),
            }
        }
        self.0.retain(|&name, value| name != "port" || !value.is_empty());
        Ok(())
    }
}

fn known(name: &str) -> Option<&'static str> {
    KNOWN.iter().map(|&(known, _)| known).find(|&known| known == name)
}

fn host_and_port(server: &str) -> (&str, &str) {
    match server.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        Some((ipv6, port)) => (ipv6, port.trim_start_matches(':')),
        None => server.split_once(':').unwrap_or((server, "")),
    }
}

/// An option's name for an error, with its variable, since the value may have come from either.
pub fn label(name: &str) -> String {
    match KNOWN.iter().find(|&&(known, variable)| known == name && !variable.is_empty()) {
        Some((_, variable)) => format!("{name} ({variable})"),
        None => name.into(),
    }
}
