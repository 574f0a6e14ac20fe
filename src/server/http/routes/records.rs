//! What a backend or an anti-cheat service reads: records, the feed of ended games, lists of games, and orders.

use axum::extract::State;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::fields::read_time;
use super::moves::check_order_id;
use crate::engine::Status;
use crate::server::admission::Resource;
use crate::server::catalogue::check_level_name;
use crate::server::games::{GameView, Subject};
use crate::server::http::access::Caller;
use crate::server::http::context::RequestContext;
use crate::server::http::extract::{GameId, Query, page_limit};
use crate::server::http::reply::{self, Reply};
use crate::server::http::{App, Shared, wait};
use crate::server::page::Written;
use crate::server::reports::cursor::Cursor;
use crate::server::reports::lists::{self, Form, Page};
use crate::server::reports::orders::{self, OrderView};
use crate::server::reports::record::{self, Disclosure};
use crate::server::reports::result::GameResult;
use crate::server::store::Filter;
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
/// It has `seed` once the game has ended. A token never sees a seed that the caller chose, and a server with no keys
/// does not show one while a live game shares it.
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
        Caller::Backend | Caller::Auditor | Caller::Designer => Disclosure::Ended,
        Caller::Anyone => Disclosure::EndedUnshared,
        Caller::Player(_) | Caller::Watcher(_) | Caller::Pass(_) | Caller::Stranger => {
            Disclosure::EndedServerSeed
        }
    };
    let permit = context.admit(Resource::History).await?;
    let record = record::read(&app.games, &permit, id, context.caller.viewer(), disclosure).await?;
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
    /// Always present. In the feed, keep it, and ask again later for the games that end meanwhile.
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
    let Page { items: records, next, has_more } =
        lists::feed(&app.games, &permit, Form::Record, place, limit).await?;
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
        let Page { items: results, next, has_more } =
            lists::feed(games, &permit, Form::Result, place, limit).await?;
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
    /// The `next_cursor` of the page before. Leave it out for the first page.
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

impl GamesQuery {
    fn into_filter(self) -> Result<Filter, Error> {
        let Self { reference, level, status, since, until, .. } = self;
        check_optional_label("reference", reference.as_deref())?;
        level.iter().try_for_each(|name| check_level_name("level", name))?;
        let known =
            || Error::request("status", format!("must be one of {}", Status::NAMES.join(", ")));
        let status = status.map(|name| Status::named(&name).ok_or_else(known)).transpose()?;
        Ok(Filter {
            reference,
            level,
            status,
            since: read_time("since", since)?,
            until: read_time("until", until)?,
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
    let Page { items: games, next, has_more } =
        lists::search(&app.games, &permit, filter, place, limit).await?;
    let page = GamePage { games, next_cursor: Cursor::Games.write(next), has_more };
    Ok(reply::long_json(&permit, page).await)
}

/// List the records of all games, ended or not
///
/// They come in the order in which the games were dealt. `match3 export records` reads these pages. As anywhere,
/// a game that has not ended has no `seed`, unless it is offline.
#[utoipa::path(
    get, path = "/export/records", tag = "verify", params(GamesQuery),
    responses((status = 200, description = "A page of records.", body = RecordPage)),
)]
pub async fn export_records(
    State(app): Shared,
    context: RequestContext,
    Query(query): Query<GamesQuery>,
) -> Reply {
    let page = |records, next_cursor, has_more| RecordPage { records, next_cursor, has_more };
    export(&app, &context, query, Form::Record, page).await
}

/// List the results of all games, ended or not
///
/// They come in the order in which the games were dealt. `match3 export results` reads these pages.
#[utoipa::path(
    get, path = "/export/results", tag = "verify", params(GamesQuery),
    responses((status = 200, description = "A page of results.", body = ResultPage)),
)]
pub async fn export_results(
    State(app): Shared,
    context: RequestContext,
    Query(query): Query<GamesQuery>,
) -> Reply {
    let page = |results, next_cursor, has_more| ResultPage { results, next_cursor, has_more };
    export(&app, &context, query, Form::Result, page).await
}

async fn export<T: Serialize + Send + 'static>(
    app: &App,
    context: &RequestContext,
    query: GamesQuery,
    form: Form,
    page: fn(Vec<Written>, String, bool) -> T,
) -> Reply {
    let (place, limit) = (Cursor::Export.read(query.cursor.as_deref())?, page_limit(query.limit)?);
    let filter = query.into_filter()?;
    let permit = context.admit(Resource::History).await?;
    let Page { items, next, has_more } =
        lists::export(&app.games, &permit, form, filter, place, limit).await?;
    Ok(reply::long_json(&permit, page(items, Cursor::Export.write(next), has_more)).await)
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct OrderQuery {
    /// As it was given to a grant.
    #[param(required = true, min_length = 1, max_length = 4096)]
    order_id: Option<String>,
}

/// Look an order up
///
/// For a refund or a ticket: whether it has paid, in which game, and with what.
#[utoipa::path(
    get, path = "/orders", tag = "verify", params(OrderQuery),
    responses((status = 200, description = "What is known of the order.", body = OrderView)),
)]
pub async fn get_order(
    State(app): Shared,
    context: RequestContext,
    Query(query): Query<OrderQuery>,
) -> Reply {
    let order_id = query.order_id.ok_or_else(|| Error::request("order_id", "is required"))?;
    check_order_id(&order_id)?;
    let _permit = context.admit(Resource::History).await?;
    Ok(reply::json(&orders::look_up(&app.games.store, &order_id).await?))
}
