//! What the platform and its tools ask for.

use std::sync::OnceLock;

use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

use crate::server::http::Shared;
use crate::server::http::assets::Asset;
use crate::server::http::problem::{Code, Problem};
use crate::server::http::reply::{self, Reply};
use crate::server::metrics::METRICS;
use crate::wire::level::Level;

#[derive(Serialize, ToSchema)]
struct Health {
    /// `ok`.
    status: &'static str,
}

/// Check that the process answers
///
/// For a liveness probe. It does not touch the database.
#[utoipa::path(get, path = "/healthz", tag = "service", responses((status = 200, description = "It does.", body = Health)))]
pub async fn health() -> Response {
    reply::json(&Health { status: "ok" })
}

/// Check that this node can serve games
///
/// For a readiness probe. It fails while the database does not answer, and during shutdown.
#[utoipa::path(get, path = "/readyz", tag = "service", responses((status = 200, description = "It can.", body = Health)))]
pub async fn readiness(State(app): Shared) -> Reply {
    if app.stopping.is_cancelled() {
        return Err(Problem::new(Code::Overloaded, "this node is shutting down; use another"));
    }
    app.games.check_storage().await?;
    Ok(health().await)
}

/// Read the metrics
///
/// With `MATCH3_METRICS_LISTEN` set, they are served there and not here.
#[utoipa::path(
    get, path = "/metrics", tag = "service",
    responses((status = 200, description = "The metrics, for Prometheus.", body = String, content_type = "text/plain")),
)]
pub async fn metrics(State(app): Shared) -> Reply {
    if !app.settings.serves_metrics {
        return Err(Problem::new(
            Code::NotFound,
            "the metrics are on the listener that MATCH3_METRICS_LISTEN names",
        ));
    }
    Ok(metrics_text())
}

pub fn metrics_text() -> Response {
    ([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], METRICS.text())
        .into_response()
}

/// Read a level's JSON Schema
///
/// Name it in a level's `$schema`, and a text editor completes and checks the level.
#[utoipa::path(
    get, path = "/level.schema.json", tag = "service",
    responses((status = 200, description = "The schema.", body = Object)),
)]
pub async fn level_schema(headers: HeaderMap) -> Response {
    static SCHEMA: OnceLock<Asset> = OnceLock::new();
    let json = || Level::json_schema().into_bytes().into();
    SCHEMA.get_or_init(|| Asset::new("application/json", json())).answer(&headers)
}

/// Read this document
#[utoipa::path(
    get, path = "/openapi.yaml", tag = "service",
    responses((status = 200, description = "The OpenAPI document.", body = String, content_type = "text/yaml")),
)]
pub async fn openapi(State(app): Shared, headers: HeaderMap) -> Response {
    static YAML: OnceLock<Asset> = OnceLock::new();
    let yaml = || crate::server::http::openapi::yaml(&app.table).into_bytes().into();
    // Python's client generator cannot read `application/yaml`, and browsers will not show it.
    YAML.get_or_init(|| Asset::new("text/yaml; charset=utf-8", yaml())).answer(&headers)
}
