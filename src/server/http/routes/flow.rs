//! The way that tiles travel in a level, for an editor or a client to draw.

use axum::extract::{Request, State};

use super::replays::admit_check;
use crate::server::admission::Resource;
use crate::server::http::Shared;
use crate::server::http::context::RequestContext;
use crate::server::http::extract::read_small_body;
use crate::server::http::reply::{self, Reply};
use crate::wire::json;
use crate::wire::level::{FlowJson, LevelJson};

/// Find how tiles travel in a level
///
/// Nothing is stored.
#[utoipa::path(
    post, path = "/flow", tag = "levels", request_body = LevelJson,
    responses((status = 200, description = "The flow.", body = FlowJson)),
)]
pub async fn flow(State(app): Shared, context: RequestContext, request: Request) -> Reply {
    let body = read_small_body(&app, request).await?;
    let level: LevelJson = json::parse_loosely(&json::as_typed(&body))?;
    let permit = admit_check(context.share.charge(Resource::Checks)).await?;
    Ok(reply::long_json(&permit, permit.run(move || level.flow()).await?).await)
}
