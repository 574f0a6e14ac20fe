//! The HTTP API: its listener, middleware and routes. Only this module uses axum, so the rest of
//! the server knows nothing of HTTP.

mod access;
mod assets;
mod connection;
mod context;
mod credentials;
mod encoding;
mod extract;
mod listener;
mod middleware;
mod openapi;
mod problem;
mod proxy;
mod query;
mod reply;
mod route_table;
mod routes;
mod slots;
mod wait;

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::{HeaderName, HeaderValue};
use axum::middleware::from_fn_with_state;
use axum::response::IntoResponse;
use ipnet::IpNet;
use tokio_util::sync::CancellationToken;
use tower_http::catch_panic::CatchPanicLayer;

pub use access::Caller;
pub use assets::Web;
pub use connection::Service;
pub use credentials::{Credentials, Keys, Token};
pub use listener::listen;
pub use slots::SPARE_SLOTS;

use self::middleware::rate_limit::RateLimit;
use self::middleware::{cors, gate};
use self::problem::{Code, Problem};
use self::route_table::RouteTable;
use crate::server::games::Games;
use crate::server::metrics::METRICS;
use crate::verify::verdict::Judgement;

const IDEMPOTENCY_KEY: HeaderName = HeaderName::from_static("idempotency-key");
const IDEMPOTENT_REPLAYED: HeaderName = HeaderName::from_static("idempotent-replayed");
const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

/// The operator's settings that bear on how requests are answered.
pub struct Settings {
    pub credentials: Credentials,
    /// `MATCH3_OPEN`. Without it, a server with no keys refuses requests that come from another
    /// site's page or through a proxy.
    pub serves_anyone: bool,
    /// The requests a second allowed to each token or address. 0 is no limit.
    pub rate_limit: u32,
    pub trusted_proxies: Vec<IpNet>,
    /// The origins whose pages may call the API from a browser, or `*` for all.
    pub cors_origins: Vec<HeaderValue>,
    pub client_timeout: Duration,
    /// Whether `/metrics` is served here, and not on a listener of its own.
    pub serves_metrics: bool,
    /// Whether the server has no keys and listens on loopback alone, as on a developer's machine.
    /// Only then may a swap, tap or boost leave out `expected_turn`.
    pub is_local: bool,
}

/// The state that all handlers and middleware share.
pub struct App {
    games: Arc<Games>,
    settings: Settings,
    table: RouteTable,
    rate_limit: RateLimit,
    stopping: CancellationToken,
}

type Shared = axum::extract::State<Arc<App>>;

/// The API's routes, behind the gate that checks each request's credentials and limits.
pub fn router(games: Arc<Games>, settings: Settings, stopping: CancellationToken) -> Router {
    let (router, table) = routes::all().into_parts();
    let origins = settings.cors_origins.clone();
    let rate_limit = RateLimit::start(settings.rate_limit);
    let app = Arc::new(App { games, settings, table, rate_limit, stopping });
    METRICS.start_at_zero(
        Code::ALL.iter().map(|code| code.name()),
        Judgement::ALL.iter().map(|result| result.name()),
    );

    let on_panic = |_| {
        Problem::new(Code::Internal, "the server failed; its log has the cause").into_response()
    };
    let layers = tower::ServiceBuilder::new()
        .layer(from_fn_with_state(Arc::clone(&app), gate::pass))
        .layer(CatchPanicLayer::custom(on_panic));
    cors::allow(router.layer(layers).with_state(app), &origins)
}

/// Refuses the requests of connections beyond the server's limit. It has CORS too, or a browser
/// would hide the refusal's `Retry-After` from the page.
pub fn refusing_router(cors_origins: &[HeaderValue]) -> Router {
    cors::allow(Router::new().fallback(gate::turn_away), cors_origins)
}

/// Serves `/metrics` alone, with no key, on the separate listener of `MATCH3_METRICS_LISTEN`.
pub fn metrics_router() -> Router {
    Router::new()
        .route("/metrics", axum::routing::get(async || routes::service::metrics_text()))
        .fallback(async || Problem::new(Code::NotFound, "this listener serves only GET /metrics"))
        .method_not_allowed_fallback(async || Problem::new(Code::MethodNotAllowed, "use GET"))
}
