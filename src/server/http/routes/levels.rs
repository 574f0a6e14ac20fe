//! The catalogue of levels, and how players fare on them.

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderName, StatusCode, header};
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::fields::{NoFields, read_level_hash};
use crate::server::admission::Resource;
use crate::server::catalogue::statistics::LevelStats;
use crate::server::catalogue::{
    CatalogueEntry, Condition, Selection, check_level_name, keep_comments,
};
use crate::server::games::check_playable_offline;
use crate::server::http::Shared;
use crate::server::http::access::Caller;
use crate::server::http::context::RequestContext;
use crate::server::http::extract::{Json, LevelName, Query, page_limit, read_small_body};
use crate::server::http::problem::{Code, Problem};
use crate::server::http::reply::{self, Reply};
use crate::server::page::Written;
use crate::wire::json;
use crate::wire::level::{LevelJson, Notes};

/// Store a level
///
/// It becomes the name's newest version, unless it is that already. Games in play keep theirs. An earlier
/// version that is stored again becomes the newest, and keeps its statistics. Comments in the body are added to `meta.notes`.
#[utoipa::path(
    put, path = "/levels/{name}", tag = "levels", request_body = LevelJson,
    params(
        ("If-Match" = Option<String>, Header, description = "The `ETag` that you read. If someone has changed the level since, it is not stored."),
        ("If-None-Match" = Option<String>, Header, description = "`*` stores the level only if its name is new."),
    ),
    responses((
        status = 200, description = "The version.", body = CatalogueEntry,
        headers(("ETag" = String, description = "For the next `If-Match`.")),
    )),
)]
pub async fn put_level(
    State(app): Shared,
    context: RequestContext,
    LevelName(name): LevelName,
    request: Request,
) -> Reply {
    let condition = condition(request.headers());
    let body = read_small_body(&app, request).await?;
    // Elsewhere an empty body is `{}`. Here a file that was not found would replace a live level.
    if body.trim_ascii().is_empty() {
        return Err(Problem::new(
            Code::MalformedJson,
            "the body is empty; the simplest level is {}",
        ));
    }
    let mut level: LevelJson = json::parse_loosely(&json::as_typed(&body))?;
    let mut notes = Notes { schema: None, meta: level.meta };
    keep_comments(&mut notes, &String::from_utf8_lossy(&body))?;
    level.meta = notes.meta;
    let permit = context.admit(Resource::Play).await?;
    let (entry, etag) = app.games.catalogue.push(&permit, name, level, &condition).await?;
    Ok(([(header::ETAG, etag)], reply::json(&entry)).into_response())
}

fn condition(headers: &HeaderMap) -> Condition {
    let read = |name: HeaderName| {
        headers.get(name).map(|tags| String::from_utf8_lossy(tags.as_bytes()).into_owned())
    };
    Condition { if_match: read(header::IF_MATCH), if_none_match: read(header::IF_NONE_MATCH) }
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
    /// Gives each `level` too. A page of very large levels then has fewer.
    full: Option<bool>,
}

#[derive(Serialize, ToSchema)]
struct LevelPage {
    #[schema(value_type = Vec<CatalogueEntry>)]
    levels: Vec<Written>,
    next_cursor: String,
    has_more: bool,
}

/// List the catalogue
///
/// Each name comes with its newest version, in the order of their bytes. A pass's token gets the names that its pass
/// is for, and with `full` only those that can be played offline, without their `meta.notes`.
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
    let mut selection = Selection {
        prefix: String::new(),
        after: query.cursor.unwrap_or_default(),
        limit: page_limit(query.limit)?,
        full: (query.full == Some(true)).then_some(|_| true),
        is_for_players: matches!(context.caller, Caller::Pass(_)),
    };
    let permit = context.admit(Resource::History).await?;
    if let Caller::Pass(pass) = context.caller {
        selection.prefix = app.games.pass(pass).await?.levels;
        selection.full = selection.full.and(Some(|level| check_playable_offline(level).is_ok()));
    }
    let (levels, next_cursor, has_more) = app.games.catalogue.list(&permit, selection).await?;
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
    responses((
        status = 200, description = "The level.", body = CatalogueEntry,
        headers(("ETag" = String, description = "Names the newest version. Send it as `If-Match` when you store a change.")),
    )),
)]
pub async fn get_level(
    State(app): Shared,
    context: RequestContext,
    LevelName(name): LevelName,
    Query(query): Query<LevelQuery>,
) -> Reply {
    let level_hash = read_level_hash(query.level_hash)?;
    let permit = context.admit(Resource::History).await?;
    let (entry, etag) = app.games.catalogue.read(&permit, name, level_hash).await?;
    Ok(([(header::ETAG, etag)], reply::long_json(&permit, entry).await).into_response())
}

/// Delete a level
///
/// Its versions and their statistics go. Its games stay, and can be played on.
#[utoipa::path(
    delete, path = "/levels/{name}", tag = "levels",
    params(("If-Match" = Option<String>, Header, description = "The `ETag` that you read. If someone has changed the level since, it stays.")),
    responses((status = 204, description = "The name is gone.")),
)]
pub async fn delete_level(
    State(app): Shared,
    context: RequestContext,
    LevelName(name): LevelName,
    headers: HeaderMap,
    _: Json<NoFields>,
) -> Reply {
    let _permit = context.admit(Resource::Play).await?;
    app.games.catalogue.withdraw(&name, &condition(&headers)).await?;
    Ok(StatusCode::NO_CONTENT.into_response())
}

/// Read how players fare on a level
///
/// The counts are exact, and change with each game. They stay when games are deleted, except that a game which is
/// deleted while it is `playing` leaves that count and `started`.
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
    Ok(reply::long_json(&permit, app.games.catalogue.statistics(&permit, name).await?).await)
}
