//! The service: the only place that knows axum.

mod access;
mod assets;
mod connection;
mod credentials;
mod encoding;
mod extract;
mod listener;
mod middleware;
mod openapi;
mod problem;
mod proxy;
mod reply;
mod route_table;
mod routes;
mod slots;
mod wait;

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::{HeaderName, HeaderValue, header};
use axum::middleware::from_fn_with_state;
use axum::response::IntoResponse;
use ipnet::IpNet;
use tokio_util::sync::CancellationToken;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::compression::predicate::SizeAbove;
use tower_http::compression::{CompressionLayer, CompressionLevel};
use tower_http::cors::{AllowMethods, AllowOrigin, CorsLayer};

pub use access::Caller;
pub use credentials::{Credentials, Keys};
pub use listener::{Listener, MAX_TURNED_AWAY};

use self::middleware::gate;
use self::middleware::rate_limit::RateLimit;
use self::problem::{Code, Problem};
use self::route_table::RouteTable;
use crate::server::games::Games;
use crate::server::metrics::METRICS;
use crate::verify::verdict::Judgement;

const IDEMPOTENCY_KEY: HeaderName = HeaderName::from_static("idempotency-key");
const IDEMPOTENT_REPLAYED: HeaderName = HeaderName::from_static("idempotent-replayed");
const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
/// A smaller answer fits one packet anyway.
const MIN_COMPRESSED_BYTES: u16 = 1024;

pub struct Settings {
    pub credentials: Credentials,
    /// Requests a second; 0 is off.
    pub rate_limit: u32,
    pub trusted_proxies: Vec<IpNet>,
    /// `*`, or exact origins.
    pub cors_origins: Vec<HeaderValue>,
    pub client_timeout: Duration,
    /// Whether `/metrics` is served here, and not on a listener of its own.
    pub serves_metrics: bool,
    /// Whether the server has no keys and listens on loopback alone, as on a developer's machine.
    pub is_local: bool,
}

pub struct App {
    games: Arc<Games>,
    settings: Settings,
    table: RouteTable,
    rate_limit: RateLimit,
    stopping: CancellationToken,
}

type Shared = axum::extract::State<Arc<App>>;

pub fn router(games: Arc<Games>, settings: Settings, stopping: CancellationToken) -> Router {
    let (router, table) = routes::all().into_parts();
    let origins = settings.cors_origins.clone();
    let rate_limit = RateLimit::start(settings.rate_limit);
    let app = Arc::new(App { games, settings, table, rate_limit, stopping });
    METRICS.start_at_zero(
        Code::ALL.iter().map(|code| code.name()),
        Judgement::ALL.iter().map(|result| result.name()),
    );

    let compression = CompressionLayer::new()
        .quality(CompressionLevel::Fastest)
        .compress_when(SizeAbove::new(MIN_COMPRESSED_BYTES.into()));
    let on_panic = |_| {
        Problem::new(Code::Internal, "the server failed; its log has the cause").into_response()
    };
    let layers = tower::ServiceBuilder::new()
        .map_request(encoding::choose)
        .layer(compression)
        .layer(from_fn_with_state(Arc::clone(&app), gate::pass))
        .layer(CatchPanicLayer::custom(on_panic));
    with_cors(router.layer(layers).with_state(app), &origins)
}

/// For connections past the cap. Without CORS, a browser would not see its `Retry-After`.
pub fn refusing_router(cors_origins: &[HeaderValue]) -> Router {
    with_cors(Router::new().fallback(gate::turn_away), cors_origins)
}

/// For `MATCH3_METRICS_LISTEN`.
pub fn metrics_router() -> Router {
    Router::new()
        .route("/metrics", axum::routing::get(async || routes::service::metrics_text()))
        .fallback(async || Problem::new(Code::NotFound, "this listener serves only GET /metrics"))
        .method_not_allowed_fallback(async || Problem::new(Code::MethodNotAllowed, "use GET"))
}

fn with_cors(router: Router, origins: &[HeaderValue]) -> Router {
    if origins.is_empty() {
        return router;
    }
    let any = origins.iter().any(|origin| origin == "*");
    let cors = CorsLayer::new()
        .allow_origin(if any { AllowOrigin::any() } else { AllowOrigin::list(origins.to_vec()) })
        // The route table refuses a method that a route lacks, with an answer that a page can read.
        .allow_methods(AllowMethods::mirror_request())
        .allow_headers([header::AUTHORIZATION, header::CONTENT_TYPE, IDEMPOTENCY_KEY, REQUEST_ID])
        .expose_headers([header::LOCATION, header::RETRY_AFTER, IDEMPOTENT_REPLAYED, REQUEST_ID])
        .max_age(Duration::from_hours(2));
    router.layer(cors)
}
