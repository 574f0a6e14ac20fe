//! Keeps a server that has no keys to its own machine.
//!
//! Listening on loopback is not enough. The user's browser sends requests there for any site that
//! it shows, and a proxy passes on those of the whole internet.

use std::net::IpAddr;

use axum::extract::Request;
use axum::http::{HeaderValue, Uri, Version, header};

use crate::server::http::problem::{Code, Problem};

/// `origins` are those of `MATCH3_CORS_ORIGINS`, which the user has let in.
pub fn check(request: &Request, origins: &[HeaderValue]) -> Result<(), Problem> {
    let headers = request.headers();
    let is_listed = |origin| origins.iter().any(|listed| listed == "*" || listed == origin);
    let cause = if !headers.get_all(header::HOST).iter().all(names_loopback) {
        "its Host is not localhost or a loopback address"
    } else if headers.get(header::ORIGIN).is_some_and(|it| !names_loopback(it) && !is_listed(it)) {
        "its Origin is another site, which MATCH3_CORS_ORIGINS does not list"
    } else if is_forwarded(request) {
        "it came through a proxy"
    } else {
        return Ok(());
    };
    let detail = format!(
        "this server has no keys, and so refuses this request: {cause}; set MATCH3_API_KEYS, or MATCH3_OPEN=true to serve anyone"
    );
    Err(Problem::new(Code::Forbidden, detail))
}

/// Whether a `Host` or an `Origin` has a name that no other site's DNS can stand behind.
fn names_loopback(value: &HeaderValue) -> bool {
    let uri = Uri::try_from(value.as_bytes()).unwrap_or_default();
    let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
    let last_label = host.trim_end_matches('.').rsplit('.').next().unwrap_or_default();
    last_label.eq_ignore_ascii_case("localhost")
        || host.parse::<IpAddr>().is_ok_and(|address| address.to_canonical().is_loopback())
}

fn is_forwarded(request: &Request) -> bool {
    let headers = request.headers();
    let is_a_proxys = |name: &str| {
        name.starts_with("x-forwarded-") || ["forwarded", "via", "x-real-ip"].contains(&name)
    };
    // A bare `proxy_pass` in nginx adds no header and rewrites `Host`. Its one mark is to ask for a close
    // in HTTP/1.0, where that is the default.
    let is_bare_nginx = request.version() == Version::HTTP_10
        && headers.get(header::CONNECTION).is_some_and(|value| value == "close");
    is_bare_nginx || headers.keys().any(|name| is_a_proxys(name.as_str()))
}
