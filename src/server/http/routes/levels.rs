//! The catalogue of levels, and how players fare on them.

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::games::NoFields;
use crate::server::admission::Resource;
use crate::server::games::{CatalogueEntry, LevelStats, check_level_name};
use crate::server::http::Shared;
use crate::server::http::extract::{Json, LevelName, Query, page_limit, read_small_body};
use crate::server::http::gate::RequestContext;
use crate::server::http::problem::{Code, Problem};
use crate::server::http::reply::{self, Reply};
use crate::wire::hash::Hash;
use crate::wire::level::LevelJson;
use crate::wire::{Error, json};

/// Store a level
///
/// It becomes the name's newest version, unless it is that already. Games in play keep theirs. An earlier
/// version that is stored again becomes the newest, and keeps its statistics.
#[utoipa::path(
    put, path = "/levels/{name}", tag = "levels", request_body = LevelJson,
    responses((status = 200, description = "The version.", body = CatalogueEntry)),
)]
pub async fn put_level(
    State(app): Shared,
    context: RequestContext,
    LevelName(name): LevelName,
    request: Request,
) -> Reply {
    let body = read_small_body(&app, request).await?;
    // Elsewhere that is `{}`. Here a file that was not found would replace a live level.
    if body.trim_ascii().is_empty() {
        return Err(Problem::new(
            Code::MalformedJson,
            "the body is empty; the simplest level is {}",
        ));
    }
    let level = json::parse_loosely(&json::as_typed(&body))?;
    let permit = context.admit(Resource::Play).await?;
    Ok(reply::json(&app.games.push_level(&permit, name, level).await?))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct LevelsQuery {
    /// The `next_cursor` of the page before. Leave it out to start at the first name.
    cursor: Option<String>,
    /// The default is 100.
    #[param(value_type = Option<i32>, minimum = 1, maximum = 1000)]
    limit: Option<i64>,
}

#[derive(Serialize, ToSchema)]
struct LevelPage {
    levels: Vec<CatalogueEntry>,
    next_cursor: String,
    has_more: bool,
}

/// List the catalogue
///
/// Each name comes with its newest version, in the order of their bytes.
#[utoipa::path(
    get, path = "/levels", tag = "levels", params(LevelsQuery),
    responses((status = 200, description = "A page of names.", body = LevelPage)),
)]
pub async fn list_levels(
    State(app): Shared,
    context: RequestContext,
    Query(query): Query<LevelsQuery>,
) -> Reply {
    query.cursor.iter().try_for_each(|name| check_level_name("cursor", name))?;
    let (after, limit) = (query.cursor.unwrap_or_default(), page_limit(query.limit)?);
    let permit = context.admit(Resource::History).await?;
    let (levels, has_more) = app.games.level_names(&after, limit).await?;
    let next_cursor = levels.last().map_or(after, |last| last.name.clone());
    Ok(reply::long_json(&permit, LevelPage { levels, next_cursor, has_more }).await)
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct LevelQuery {
    /// The version to read. The default is the newest.
    level_hash: Option<String>,
}

/// Read a level and its versions
#[utoipa::path(
    get, path = "/levels/{name}", tag = "levels", params(LevelQuery),
    responses((status = 200, description = "The level.", body = CatalogueEntry)),
)]
pub async fn get_level(
    State(app): Shared,
    context: RequestContext,
    LevelName(name): LevelName,
    Query(query): Query<LevelQuery>,
) -> Reply {
    let read = |hex: String| {
        Hash::from_hex(&hex).ok_or_else(|| Error::request("level_hash", "must be 64 hex digits"))
    };
    let level_hash = query.level_hash.map(read).transpose()?;
    let permit = context.admit(Resource::History).await?;
    Ok(reply::long_json(&permit, app.games.level(&permit, name, level_hash).await?).await)
}

/// Delete a level
///
/// Its versions and their statistics go. Its games stay, and can be played on.
#[utoipa::path(delete, path = "/levels/{name}", tag = "levels", responses((status = 204, description = "The name is gone.")))]
pub async fn delete_level(
    State(app): Shared,
    context: RequestContext,
    LevelName(name): LevelName,
    _: Json<NoFields>,
) -> Reply {
    let _permit = context.admit(Resource::Play).await?;
    app.games.withdraw_level(name).await?;
    Ok(StatusCode::NO_CONTENT.into_response())
}

/// Read how players fare on a level
///
/// The counts are exact, and change with each game. They stay when games are deleted, except that a game which is
/// deleted while it is `playing` is taken out.
#[utoipa::path(
    get, path = "/levels/{name}/stats", tag = "levels",
    responses((status = 200, description = "The statistics of each version.", body = LevelStats)),
)]
pub async fn get_level_stats(
    State(app): Shared,
    context: RequestContext,
    LevelName(name): LevelName,
) -> Reply {
    let permit = context.admit(Resource::History).await?;
    Ok(reply::long_json(&permit, app.games.statistics(&permit, name).await?).await)
}
