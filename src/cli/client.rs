//! The client of a match3 server, for the commands that call one.

use std::cell::Cell;
use std::net::IpAddr;
use std::time::Duration;
use std::{io, thread};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use ureq::http::{Method, Request, Response, Uri};
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::{Agent, Proxy};

use super::Failure;

const TIMEOUT: Duration = Duration::from_secs(30);
const MAX_TRIES: u64 = 5;
const MAX_ANSWER_BYTES: u64 = 256 << 20;

#[derive(clap::Args)]
pub struct Server {
    /// The server's address, with any path prefix. With no scheme it means HTTPS, except on loopback
    #[arg(long, env = "MATCH3_URL", default_value = "http://127.0.0.1:8080", value_name = "URL")]
    server: String,
    /// An API key, if the server has keys
    #[arg(long, env = "MATCH3_KEY", hide_env_values = true)]
    key: Option<String>,
}

pub struct Client {
    /// The server's address, with a scheme and with no slash at its end.
    pub url: String,
    key: Option<String>,
    agent: Agent,
    /// A server that has answered and then refuses a connection is restarting. Before that, the address is wrong.
    has_answered: Cell<bool>,
}

#[derive(Deserialize)]
struct Page {
    #[serde(alias = "levels", alias = "results", alias = "records")]
    items: Vec<Box<RawValue>>,
    next_cursor: String,
    has_more: bool,
}

/// A problem document. [`Refusal::is`] finds it in a failure.
#[derive(Debug, Deserialize, thiserror::Error)]
#[error("{detail} ({code})")]
pub struct Refusal {
    code: String,
    detail: String,
}

impl Refusal {
    pub fn is(failure: &Failure, code: &str) -> bool {
        failure.downcast_ref::<Self>().is_some_and(|refusal| refusal.code == code)
    }
}

/// The server's URL, and whether its host is this machine.
fn url_of(address: &str) -> Option<(String, bool)> {
    let address = address.trim().trim_end_matches('/');
    let (scheme, rest) = address.split_once("://").unwrap_or(("", address));
    let uri: Uri = format!("https://{rest}").parse().ok()?;
    let host = uri.host().filter(|_| !rest.contains(['@', '?', '#']))?.trim_matches(['[', ']']);
    let is_loopback = host.eq_ignore_ascii_case("localhost")
        || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
    match (scheme.to_ascii_lowercase().as_str(), is_loopback) {
        ("http", _) | ("", true) => Some((format!("http://{rest}"), is_loopback)),
        ("https" | "", _) => Some((format!("https://{rest}"), is_loopback)),
        _ => None,
    }
}

impl Client {
    #[allow(deprecated, reason = "the provider that replaces ring adds minutes to every build")]
    pub fn new(Server { server, key }: &Server) -> Result<Self, Failure> {
        let (url, is_loopback) = url_of(server).ok_or(
            "MATCH3_URL (--server) must be like https://HOST:PORT/PREFIX, with no password",
        )?;
        let system = rustls_native_certs::load_native_certs().certs;
        let roots = system.iter().map(|root| Certificate::from_der(root).to_owned());
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::from(roots))
            .unversioned_rustls_crypto_provider(rustls::crypto::ring::default_provider().into());
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .proxy(Proxy::try_from_env().filter(|_| !is_loopback))
            // A redirect would drop the key or the body.
            .max_redirects(0)
            .http_status_as_error(false)
            .timeout_global(Some(TIMEOUT));
        Ok(Self {
            url,
            key: key.clone(),
            agent: config.build().into(),
            has_answered: Cell::new(false),
        })
    }

    pub fn get<T: DeserializeOwned>(&self, path: &str) -> Result<Response<T>, Failure> {
        self.send(Method::GET, path, None, "")
    }

    /// Calls `each` with the items of each page of a list, in turn.
    pub fn pages(
        &self,
        path: &str,
        filters: &[(&str, &str)],
        mut each: impl FnMut(Vec<Box<RawValue>>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let mut cursor = None;
        loop {
            let mut query = form_urlencoded::Serializer::new(String::new());
            query.append_pair("limit", "1000").extend_pairs(filters);
            query.extend_pairs(cursor.iter().map(|cursor| ("cursor", cursor)));
            let page: Page = self.get(&format!("{path}?{}", query.finish()))?.into_body();
            if page.has_more && cursor.as_ref() == Some(&page.next_cursor) {
                return Err("the same page came twice; a proxy may be dropping the query".into());
            }
            each(page.items)?;
            if !page.has_more {
                return Ok(());
            }
            cursor = Some(page.next_cursor);
        }
    }

    /// Sends a request, which must be safe to repeat: it is sent again if the server is busy or its answer is lost.
    pub fn send<T: DeserializeOwned>(
        &self,
        method: Method,
        path: &str,
        header: Option<(&str, &str)>,
        json: &str,
    ) -> Result<Response<T>, Failure> {
        let bearer = self.key.as_ref().map(|key| format!("Bearer {}", key.trim()));
        let key = bearer.as_deref().map(|bearer| ("Authorization", bearer));
        let mut request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        for (name, value) in
            [Some(("Content-Type", "application/json")), key, header].iter().flatten()
        {
            request = request.header(*name, *value);
        }
        let request =
            request.body(json).map_err(|_| "MATCH3_KEY (--key) is not one line of text")?;
        let answer = self.persist(&request);
        let (head, body) = answer
            .map_err(|error| format!("MATCH3_URL (--server) {}: {error}", self.url))?
            .into_parts();
        let foreign =
            |_| format!("MATCH3_URL (--server) answered {}, and not as match3 does", head.status);
        if head.status.is_success() {
            let body = serde_json::from_slice(&body).map_err(foreign)?;
            return Ok(Response::from_parts(head, body));
        }
        match serde_json::from_slice::<Refusal>(&body).map_err(foreign)? {
            refusal if refusal.code != "unauthorized" => Err(refusal.into()),
            _ => Err("the server needs an API key that it knows; set MATCH3_KEY".into()),
        }
    }

    fn persist(&self, request: &Request<&str>) -> Result<Response<Vec<u8>>, ureq::Error> {
        use io::ErrorKind::{ConnectionRefused, ConnectionReset, UnexpectedEof};
        let once = || {
            let (head, body) = self.agent.run(request.clone())?.into_parts();
            self.has_answered.set(true);
            let body = body.into_with_config().limit(MAX_ANSWER_BYTES).read_to_vec()?;
            Ok(Response::from_parts(head, body))
        };
        for tries in 1..MAX_TRIES {
            let retry_after = match once() {
                Ok(busy) if matches!(busy.status().as_u16(), 429 | 502..=504) => busy
                    .headers()
                    .get("Retry-After")
                    .and_then(|wait| wait.to_str().ok()?.parse().ok()),
                Err(ureq::Error::Timeout(_)) => None,
                Err(ureq::Error::Io(lost))
                    if matches!(
                        (lost.kind(), self.has_answered.get()),
                        (ConnectionReset | UnexpectedEof, _) | (ConnectionRefused, true)
                    ) =>
                {
                    None
                }
                settled => return settled,
            };
            thread::sleep(Duration::from_secs(retry_after.unwrap_or(tries)).min(TIMEOUT));
        }
        once()
    }
}

#[test]
fn an_address_with_no_scheme_means_https_except_on_loopback() {
    let url = |address| url_of(address).map(|(url, _)| url);
    for remote in ["games.example", "games.example:80/m3", "192.0.2.1", "localhost.example"] {
        assert_eq!(url(remote), Some(format!("https://{remote}")));
    }
    for local in ["localhost", "LocalHost:1/m3", "127.0.0.2:1", "[::1]:1"] {
        assert_eq!(url(local), Some(format!("http://{local}")));
    }
    assert_eq!(url(" HTTP://games.example/\r\n").unwrap(), "http://games.example");
    assert_eq!(["", "ftp://a", "localhost:1@games.example", "a b"].map(url), [const { None }; 4]);
}
