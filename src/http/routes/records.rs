//! What an anti-cheat service reads: records, the feed of ended games, and games by reference.

use axum::extract::State;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::games::{Disclosure, GameView, Page, Written};
use crate::http::Shared;
use crate::http::access::Caller;
use crate::http::cursor::Cursor;
use crate::http::extract::{GameId, Query, page_limit};
use crate::http::gate::Visit;
use crate::http::reply::{self, Reply};
use crate::share::Resource;
use crate::wire::json::check_optional_label;
use crate::wire::record::RecordJson;

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct RecordQuery {
    /// Shows the seed of a game that has not ended. It is logged, and ignored without an API key.
    reveal_seed: Option<bool>,
}

/// Read a game's record
///
/// It has `seed` once the game has ended. A token never sees a seed that the caller chose.
#[utoipa::path(
    get, path = "/games/{id}/record", tag = "verify", params(RecordQuery),
    responses((status = 200, description = "The record.", body = RecordJson)),
)]
pub async fn get_record(
    State(app): Shared,
    GameId(id): GameId,
    visit: Visit,
    Query(query): Query<RecordQuery>,
) -> Reply {
    let disclosure = match visit.caller {
        Caller::Backend if query.reveal_seed == Some(true) => Disclosure::Always,
        Caller::Backend | Caller::Auditor | Caller::Anyone => Disclosure::Ended,
        Caller::Player(_) | Caller::Stranger => Disclosure::EndedServerSeed,
    };
    let ticket = visit.admit(Resource::History).await?;
    let record = app.games.record(&ticket, id, visit.caller.viewer(), disclosure).await?;
    if disclosure == Disclosure::Always {
        tracing::warn!(request_id = visit.request_id.to_str().ok(), game = %id, "reveal_seed was used");
    }
    Ok(reply::long_json(&ticket, record).await)
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct FeedQuery {
    /// The `next_cursor` of the page before. Leave it out to start at the first game.
    cursor: Option<String>,
    /// The default is 100. A page of very long games has fewer.
    #[param(value_type = Option<i32>, minimum = 1, maximum = 1000)]
    limit: Option<i64>,
}

#[derive(Serialize, ToSchema)]
struct RecordPage {
    #[schema(value_type = Vec<RecordJson>)]
    records: Vec<Written>,
    /// Always present. Keep it, and ask again later for the games that end meanwhile.
    next_cursor: String,
    has_more: bool,
}

/// Follow the feed of ended games
///
/// Records come in the order in which their games ended. Following the cursor misses none.
/// After a restore, a cursor from later than the backup is refused.
#[utoipa::path(
    get, path = "/records", tag = "verify", params(FeedQuery),
    responses((status = 200, description = "A page of records.", body = RecordPage)),
)]
pub async fn list_records(
    State(app): Shared,
    visit: Visit,
    Query(query): Query<FeedQuery>,
) -> Reply {
    let (place, limit) = (Cursor::Feed.read(query.cursor.as_deref())?, page_limit(query.limit)?);
    let ticket = visit.admit(Resource::History).await?;
    let Page { items: records, next, has_more } = app.games.feed(&ticket, place, limit).await?;
    let page = RecordPage { records, next_cursor: Cursor::Feed.write(next), has_more };
    Ok(reply::long_json(&ticket, page).await)
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct GamesQuery {
    /// Only the games that were created with this `reference`.
    #[param(max_length = 128)]
    reference: Option<String>,
    /// The `next_cursor` of the page before. Leave it out to start at the newest game.
    cursor: Option<String>,
    /// The default is 100. A page of very long games has fewer.
    #[param(value_type = Option<i32>, minimum = 1, maximum = 1000)]
    limit: Option<i64>,
}

#[derive(Serialize, ToSchema)]
struct GamePage {
    #[schema(value_type = Vec<GameView>)]
    games: Vec<Written>,
    next_cursor: String,
    has_more: bool,
}

/// List games, newest first
#[utoipa::path(
    get, path = "/games", tag = "verify", params(GamesQuery),
    responses((status = 200, description = "A page of games.", body = GamePage)),
)]
pub async fn list_games(
    State(app): Shared,
    visit: Visit,
    Query(query): Query<GamesQuery>,
) -> Reply {
    check_optional_label("reference", query.reference.as_deref())?;
    let (place, limit) = (Cursor::Games.read(query.cursor.as_deref())?, page_limit(query.limit)?);
    let ticket = visit.admit(Resource::History).await?;
    let Page { items: games, next, has_more } =
        app.games.list(&ticket, query.reference, place, limit).await?;
    let page = GamePage { games, next_cursor: Cursor::Games.write(next), has_more };
    Ok(reply::long_json(&ticket, page).await)
}
