//! What every request goes through: the rate limit and the access rule.

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::body::{Body, HttpBody};
use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use http_body_util::BodyExt;

use super::access::{Caller, Rule};
use super::problem::{Code, Problem};
use super::rate_limit::{Client, client_address};
use super::request_log::RequestLog;
use super::route_table::Entry;
use super::{App, Shared};
use crate::metrics::Route;
use crate::wire::Error;

const NO_ROUTE: Route = Route { method: "other", route: "other" };

/// The other end of a request's connection.
#[derive(Clone, Copy)]
pub struct Peer(pub IpAddr);

/// What a handler may know of who is asking.
#[derive(Clone)]
pub struct Visit {
    pub caller: Caller,
    pub request_id: HeaderValue,
}

pub async fn pass(State(app): Shared, mut request: Request, next: Next) -> Response {
    let log = RequestLog::of(&request);
    let body_unread = watch_body(request.body_mut());
    let path = request.extensions().get::<MatchedPath>().cloned();
    let path = path.as_ref().map(MatchedPath::as_str);
    let entry =
        path.and_then(|path| app.table.at(path).find(|entry| entry.serves(request.method())));
    let is_probe = entry.is_some_and(|entry| entry.rule == Rule::Probe);

    let caller = app
        .settings
        .credentials
        .identify(request.headers().get(header::AUTHORIZATION).map(HeaderValue::as_bytes));
    let within_rate = if is_probe { Ok(()) } else { check_rate(&app, caller, &request) };
    let mut response = match (within_rate, entry) {
        (Err(problem), _) => problem.into_response(),
        (_, None) => without_a_rule(&app, path),
        (_, Some(entry)) => {
            match entry.rule.admit(caller, log.game).and_then(|()| check_query(entry, &request)) {
                Err(problem) => problem.into_response(),
                Ok(()) => {
                    request
                        .extensions_mut()
                        .insert(Visit { caller, request_id: log.request_id.clone() });
                    next.run(request).await
                }
            }
        }
    };

    let route = entry.map_or(NO_ROUTE, |&Entry { method, path, .. }| Route { method, route: path });
    let quiet = is_probe && response.status().is_success();
    log.answer(&mut response, route, quiet);
    // The rest of the body is in the way of any next request. A client that is not told would send one.
    if body_unread.is_some_and(|unread| unread.load(Ordering::Relaxed)) {
        response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
    }
    response
}

/// For a connection past the cap.
pub async fn turn_away(request: Request) -> Response {
    let mut response = Problem::overloaded().into_response();
    RequestLog::of(&request).answer(&mut response, NO_ROUTE, false);
    response
}

/// If there is a body: a flag that stays set until it has been read to its end.
fn watch_body(body: &mut Body) -> Option<Arc<AtomicBool>> {
    let unread = (!body.is_end_stream()).then(|| Arc::new(AtomicBool::new(true)))?;
    let flag = Arc::clone(&unread);
    *body = Body::new(std::mem::take(body).with_trailers(async move {
        flag.store(false, Ordering::Relaxed);
        None
    }));
    Some(unread)
}

/// A swap that ignored `?expected_turn=3` would look safe to retry, and not be.
fn check_query(entry: &Entry, request: &Request) -> Result<(), Problem> {
    if entry.refuses_query && request.uri().query().is_some_and(|query| !query.is_empty()) {
        return Err(Error::request(
            "query",
            "this route takes no parameters in its URL; put them in the body",
        )
        .into());
    }
    Ok(())
}

fn check_rate(app: &App, caller: Caller, request: &Request) -> Result<(), Problem> {
    let client = match (caller, request.extensions().get::<Peer>()) {
        (Caller::Player(game), _) => Client::Token(game),
        (Caller::Anyone | Caller::Stranger, Some(&Peer(peer))) => {
            Client::at(client_address(peer, request.headers(), &app.settings.trusted_proxies))
        }
        _ => return Ok(()),
    };
    app.rate_limit.check(client)
}

/// A request that no rule covers never reaches a handler.
fn without_a_rule(app: &App, path: Option<&str>) -> Response {
    let Some(path) = path else {
        return Problem::new(Code::NotFound, "there is no such route; /docs lists them")
            .into_response();
    };
    let methods: Vec<_> = app
        .table
        .at(path)
        .map(|entry| if entry.method == "GET" { "GET, HEAD" } else { entry.method })
        .collect();
    let methods = methods.join(", ");
    if methods.is_empty() {
        return Problem::new(Code::Forbidden, "this route has no access rule, and so is closed")
            .into_response();
    }
    let problem = Problem::new(Code::MethodNotAllowed, format!("this route takes {methods}"));
    ([(header::ALLOW, methods)], problem).into_response()
}
