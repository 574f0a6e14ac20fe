//! Decides whether a request reaches its handler, and finds its caller's share.

use axum::Extension;
use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use uuid::Uuid;

use super::delivery::Delivery;
use super::local;
use super::request_log::RequestLog;
use crate::server::admission::{Busy, Client, Topic};
use crate::server::http::access::{Caller, Rule};
use crate::server::http::context::{Peer, RequestContext};
use crate::server::http::encoding::accepts_gzip;
use crate::server::http::problem::{Code, Problem};
use crate::server::http::proxy::client_address;
use crate::server::http::reply::Reply;
use crate::server::http::route_table::Entry;
use crate::server::http::{App, Shared};
use crate::server::metrics::Route;

const NO_ROUTE: Route = Route { method: "other", route: "other" };

pub async fn pass(
    State(app): Shared,
    Extension(peer): Extension<Peer>,
    request: Request,
    next: Next,
) -> Response {
    let log = RequestLog::of(&request);
    let entry = entries(&app, &request).find(|entry| entry.serves(request.method()));
    let mut response = serve(&app, entry, peer, &log, request, next).await.into_response();
    let route = entry.map_or(NO_ROUTE, |&Entry { method, path, .. }| Route { method, route: path });
    log.answer(&mut response, route, entry.is_some_and(|entry| entry.rule.is_probe()));
    response
}

/// Answers a request on a connection for which no slot could be freed.
pub async fn turn_away(request: Request) -> Response {
    let mut response = Problem::from(Busy::Node).into_response();
    RequestLog::of(&request).answer(&mut response, NO_ROUTE, false);
    response
}

async fn serve(
    app: &App,
    entry: Option<&Entry>,
    Peer { address: peer, slot }: Peer,
    log: &RequestLog,
    mut request: Request,
    next: Next,
) -> Reply {
    let (settings, headers) = (&app.settings, request.headers());
    let authorization = headers.get(header::AUTHORIZATION).map(HeaderValue::as_bytes);
    let caller = settings.credentials.identify(authorization);
    if caller == Caller::Anyone && !settings.serves_anyone {
        local::check(&request, &settings.cors_origins)?;
    }
    let client = match caller {
        Caller::Player(id) | Caller::Pass(id) => Client::Token(id),
        Caller::Watcher(game) => Client::Watcher(game),
        Caller::Backend => Client::Backend,
        Caller::Designer => Client::Designer,
        Caller::Auditor => Client::Auditor,
        Caller::Anyone | Caller::Stranger => {
            Client::at(client_address(peer, headers, &settings.trusted_proxies))
        }
    };
    if !entry.is_some_and(|entry| entry.rule.is_probe()) {
        app.rate_limit.check(client)?;
    }
    let Some(Entry { rule, parameters, .. }) = entry else {
        return Ok(without_a_rule(app, &request));
    };
    rule.admit(caller, log.game)?;
    let query = parameters.as_ref().zip(request.uri().query());
    let query = query.map(|(known, query)| known.clean(query)).transpose()?.unwrap_or_default();

    // All that a pass does takes turns in one share, the size of one game's.
    let of_a_pass = if let Caller::Pass(pass) = caller { Some(Topic::Game(pass)) } else { None };
    let share = topic(*rule, log.game)
        .map(|topic| of_a_pass.unwrap_or(topic))
        .map(|topic| app.games.shares.of(client, topic));
    let accepts_gzip = accepts_gzip(headers);
    let delivery = Delivery {
        share: share.clone(),
        reports_a_change: !request.method().is_safe() && *rule != Rule::Check,
        accepts_gzip,
    };
    if let Some(share) = share {
        let request_id = log.request_id.clone();
        let context = RequestContext { caller, request_id, peer, slot, share, accepts_gzip, query };
        request.extensions_mut().insert(context);
    }
    Ok(delivery.prepare(next.run(request).await).await?)
}

/// The route table's entries for the request's path, whatever their methods.
fn entries<'a>(app: &'a App, request: &Request) -> impl Iterator<Item = &'a Entry> {
    let path = request.extensions().get::<MatchedPath>().map(MatchedPath::as_str);
    app.table.entries.iter().filter(move |entry| Some(entry.path) == path)
}

/// None for what is served from memory, and so needs no share.
fn topic(rule: Rule, game: Option<Uuid>) -> Option<Topic> {
    match rule {
        Rule::Probe | Rule::Metrics | Rule::Public => None,
        Rule::List | Rule::Browse | Rule::ListLevels => Some(Topic::Lists),
        Rule::Check => Some(Topic::Checks),
        Rule::Read
        | Rule::Play
        | Rule::Create
        | Rule::ReadPass
        | Rule::Publish
        | Rule::Manage
        | Rule::Administer => Some(game.map_or(Topic::Upkeep, Topic::Game)),
    }
}

/// Refuses a request that no rule covers, so that it never reaches a handler.
fn without_a_rule(app: &App, request: &Request) -> Response {
    let named = |entry: &Entry| if entry.method == "GET" { "GET, HEAD" } else { entry.method };
    let methods = Vec::from_iter(entries(app, request).map(named)).join(", ");
    if methods.is_empty() {
        let detail = "there is no such route; /docs lists them";
        return Problem::new(Code::NotFound, detail).into_response();
    }
    let problem = Problem::new(Code::MethodNotAllowed, format!("this route takes {methods}"));
    ([(header::ALLOW, methods)], problem).into_response()
}
