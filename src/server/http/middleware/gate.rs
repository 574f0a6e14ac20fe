//! What every request goes through: the rate limit, the access rule, and finding its caller's share.

use std::net::IpAddr;
use std::sync::Arc;

use axum::Extension;
use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use uuid::Uuid;

use super::request_log::RequestLog;
use crate::server::admission::{Busy, Client, Permit, Resource, Share, Topic};
use crate::server::http::access::{Caller, Rule};
use crate::server::http::connection::Connection;
use crate::server::http::problem::{Code, Problem};
use crate::server::http::proxy::client_address;
use crate::server::http::route_table::Entry;
use crate::server::http::{App, Shared};
use crate::server::metrics::Route;
use crate::wire::Error;

const NO_ROUTE: Route = Route { method: "other", route: "other" };

/// The other end of a request's connection.
#[derive(Clone)]
pub struct Peer(pub IpAddr, pub Arc<Connection>);

/// What a handler may know of who is asking.
#[derive(Clone)]
pub struct RequestContext {
    pub caller: Caller,
    pub request_id: HeaderValue,
    pub peer: IpAddr,
    pub connection: Arc<Connection>,
    pub share: Arc<Share>,
}

impl RequestContext {
    /// Call it once the body has been read, so that one which stalls holds up no retry.
    pub async fn admit(&self, queue: Resource) -> Result<Permit, Problem> {
        Ok(self.share.admit(queue).await?)
    }
}

pub async fn pass(
    State(app): Shared,
    Extension(Peer(peer, connection)): Extension<Peer>,
    mut request: Request,
    next: Next,
) -> Response {
    let log = RequestLog::of(&request);
    let path = request.extensions().get::<MatchedPath>().cloned();
    let path = path.as_ref().map(MatchedPath::as_str);
    let entry =
        path.and_then(|path| app.table.at(path).find(|entry| entry.serves(request.method())));
    let is_probe = entry.is_some_and(|entry| entry.rule == Rule::Probe);

    let caller = app
        .settings
        .credentials
        .identify(request.headers().get(header::AUTHORIZATION).map(HeaderValue::as_bytes));
    let client = match caller {
        Caller::Player(game) => Client::Token(game),
        Caller::Backend => Client::Backend,
        Caller::Auditor => Client::Auditor,
        Caller::Anyone | Caller::Stranger => {
            Client::at(client_address(peer, request.headers(), &app.settings.trusted_proxies))
        }
    };
    let within_rate = if is_probe { Ok(()) } else { app.rate_limit.check(client) };
    let mut response = match (within_rate, entry) {
        (Err(problem), _) => problem.into_response(),
        (_, None) => without_a_rule(&app, path),
        (_, Some(entry)) => {
            match entry.rule.admit(caller, log.game).and_then(|()| check_query(entry, &request)) {
                Err(problem) => problem.into_response(),
                Ok(()) => {
                    if let Some(topic) = topic(entry.rule, log.game) {
                        let (request_id, share) =
                            (log.request_id.clone(), app.games.shares.of(client, topic));
                        request.extensions_mut().insert(RequestContext {
                            caller,
                            request_id,
                            peer,
                            connection,
                            share,
                        });
                    }
                    next.run(request).await
                }
            }
        }
    };

    let route = entry.map_or(NO_ROUTE, |&Entry { method, path, .. }| Route { method, route: path });
    let quiet = is_probe && response.status().is_success();
    log.answer(&mut response, route, quiet);
    response
}

/// For a request on a connection past the cap.
pub async fn turn_away(request: Request) -> Response {
    let mut response = Problem::from(Busy::Node).into_response();
    RequestLog::of(&request).answer(&mut response, NO_ROUTE, false);
    response
}

/// None for what is served from memory, at no cost to share.
fn topic(rule: Rule, game: Option<Uuid>) -> Option<Topic> {
    match rule {
        Rule::Probe | Rule::Public => None,
        Rule::List | Rule::Browse => Some(Topic::Lists),
        Rule::Check => Some(Topic::Checks),
        Rule::Read | Rule::Play | Rule::Manage | Rule::Administer => {
            Some(game.map_or(Topic::Upkeep, Topic::Game))
        }
    }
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
