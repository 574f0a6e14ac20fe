//! What a backend or an anti-cheat service reads: records, the feed of ended games, and lists of games.

use axum::extract::State;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::engine::Status;
use crate::server::admission::Resource;
use crate::server::games::{
    Disclosure, FeedOf, GameResult, GameView, Page, Subject, Written, check_level_name,
};
use crate::server::http::access::Caller;
use crate::server::http::cursor::Cursor;
use crate::server::http::extract::{GameId, Query, page_limit};
use crate::server::http::gate::RequestContext;
use crate::server::http::reply::{self, Reply};
use crate::server::http::{Shared, wait};
use crate::server::store::{Filter, Time};
use crate::wire::Error;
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
    context: RequestContext,
    Query(query): Query<RecordQuery>,
) -> Reply {
    let disclosure = match context.caller {
        Caller::Backend if query.reveal_seed == Some(true) => Disclosure::Always,
        Caller::Backend | Caller::Auditor | Caller::Anyone => Disclosure::Ended,
        Caller::Player(_) | Caller::Stranger => Disclosure::EndedServerSeed,
    };
    let permit = context.admit(Resource::History).await?;
    let record = app.games.record(&permit, id, context.caller.viewer(), disclosure).await?;
    if disclosure == Disclosure::Always {
        tracing::warn!(request_id = context.request_id.to_str().ok(), game = %id, "reveal_seed was used");
    }
    Ok(reply::long_json(&permit, record).await)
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
    context: RequestContext,
    Query(query): Query<FeedQuery>,
) -> Reply {
    let (place, limit) = (Cursor::Feed.read(query.cursor.as_deref())?, page_limit(query.limit)?);
    let permit = context.admit(Resource::History).await?;
    let Page { items: records, next, has_more, .. } =
        app.games.feed(&permit, FeedOf::Records, place, limit).await?;
    let page = RecordPage { records, next_cursor: Cursor::Feed.write(next), has_more };
    Ok(reply::long_json(&permit, page).await)
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ResultsQuery {
    /// The `next_cursor` of the page before, here or in `/records`. Leave it out to start at the first game.
    cursor: Option<String>,
    /// The default is 100. A page of very long games has fewer.
    #[param(value_type = Option<i32>, minimum = 1, maximum = 1000)]
    limit: Option<i64>,
    /// If there is no result yet, how many seconds to wait for one. The default is 0.
    #[param(value_type = Option<i32>, minimum = 0, maximum = 60)]
    wait: Option<i64>,
}

#[derive(Serialize, ToSchema)]
struct ResultPage {
    #[schema(value_type = Vec<GameResult>)]
    results: Vec<Written>,
    /// Always present. Keep it, and ask again.
    next_cursor: String,
    has_more: bool,
}

/// Follow the results of ended games
///
/// This is the feed of `/records`, in a few hundred bytes a game. With `wait`, it answers as soon as a game ends.
#[utoipa::path(
    get, path = "/results", tag = "verify", params(ResultsQuery),
    responses((status = 200, description = "A page of results.", body = ResultPage)),
)]
pub async fn list_results(
    State(app): Shared,
    context: RequestContext,
    Query(query): Query<ResultsQuery>,
) -> Reply {
    let (place, limit) = (Cursor::Feed.read(query.cursor.as_deref())?, page_limit(query.limit)?);
    let games = &app.games;
    let read = |permit| async move {
        let Page { items: results, next, has_more, .. } =
            games.feed(&permit, FeedOf::Results, place, limit).await?;
        let seen = (results.is_empty() && !has_more).then_some(next.position);
        Ok((ResultPage { results, next_cursor: Cursor::Feed.write(next), has_more }, seen))
    };
    wait::for_news(&app, &context, Subject::Feed, query.wait, read).await
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct GamesQuery {
    /// Only the games that were created with this `reference`.
    #[param(max_length = 128)]
    reference: Option<String>,
    /// Only those of this name in the catalogue, in any version.
    #[param(max_length = 64)]
    level: Option<String>,
    /// Only those that are `playing`, `out_of_moves`, `finished`, `won` or `lost`.
    status: Option<String>,
    /// Only those created at or after this time, such as `2026-01-15T12:00:00Z`. A date alone is its start in UTC.
    since: Option<String>,
    /// Only those created before this time.
    until: Option<String>,
    /// The `next_cursor` of the page before. Leave it out to start at the newest game.
    cursor: Option<String>,
    /// The default is 100. A page of very long games has fewer.
    #[param(value_type = Option<i32>, minimum = 1, maximum = 1000)]
    limit: Option<i64>,
}

#[serde_with::skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct GamePage {
    #[schema(value_type = Vec<GameView>)]
    games: Vec<Written>,
    next_cursor: String,
    has_more: bool,
    /// Only `true`, during an upgrade: `status`, `since` and `until` may miss games that the earlier release stored.
    partial: Option<bool>,
}

impl GamesQuery {
    fn into_filter(self) -> Result<Filter, Error> {
        let Self { reference, level, status, since, until, .. } = self;
        check_optional_label("reference", reference.as_deref())?;
        level.iter().try_for_each(|name| check_level_name("level", name))?;
        let known =
            || Error::request("status", format!("must be one of {}", Status::NAMES.join(", ")));
        let status = status.map(|name| Status::named(&name).ok_or_else(known)).transpose()?;
        let time = |field, text: Option<String>| {
            let detail =
                "must be a date or a time since 1970, such as 2026-01-15 or 2026-01-15T12:00:00Z";
            text.map(|text| Time::parse(&text).ok_or_else(|| Error::request(field, detail)))
                .transpose()
        };
        Ok(Filter {
            reference,
            level,
            status,
            since: time("since", since)?,
            until: time("until", until)?,
        })
    }
}

/// List games, newest first
#[utoipa::path(
    get, path = "/games", tag = "verify", params(GamesQuery),
    responses((status = 200, description = "A page of games.", body = GamePage)),
)]
pub async fn list_games(
    State(app): Shared,
    context: RequestContext,
    Query(query): Query<GamesQuery>,
) -> Reply {
    let (place, limit) = (Cursor::Games.read(query.cursor.as_deref())?, page_limit(query.limit)?);
    let filter = query.into_filter()?;
    let permit = context.admit(Resource::History).await?;
    let Page { items: games, next, has_more, is_partial } =
        app.games.list(&permit, filter, place, limit).await?;
    let page = GamePage {
        games,
        next_cursor: Cursor::Games.write(next),
        has_more,
        partial: is_partial.then_some(true),
    };
    Ok(reply::long_json(&permit, page).await)
}
