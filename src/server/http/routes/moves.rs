//! The routes that take a turn, and the list of turns taken.

use axum::extract::State;
use serde::Deserialize;
use utoipa::IntoParams;
use uuid::Uuid;

use crate::engine::{Action, Booster, Special, Swap};
use crate::server::admission::Resource;
use crate::server::games::{Answer, Play, Subject, TurnView};
use crate::server::http::context::RequestContext;
use crate::server::http::extract::{self, GameId, Json, Query, page_limit, turn_number};
use crate::server::http::reply::{self, Reply};
use crate::server::http::{App, Shared, wait};
use crate::server::reports::history::{self, TurnPage};
use crate::wire::Error;
use crate::wire::boosters::Boosters;
use crate::wire::goods::Goods;
use crate::wire::hash::Hash;
use crate::wire::json::{check_label, given, strict_object};
use crate::wire::moves::read_boost;
use crate::wire::position::Position;

/// Google Play's purchase tokens run to hundreds of characters, and have no stated limit.
const MAX_ORDER_ID_CHARS: usize = 4096;

strict_object! {
    pub struct SwapRequest {
        from: Position,
        to: Position,
        /// The game's `turn`. It makes a retry safe, and is required unless the server has no keys and is on loopback.
        #[schema(value_type = Option<i32>, minimum = 0)]
        expected_turn: Option<i64>,
    }
}

/// Swap two tiles
///
/// Answers with every step of the cascade. If turn `expected_turn` was already played with this same
/// move, the first answer comes again and nothing is played.
#[utoipa::path(
    post, path = "/games/{id}/swap", tag = "games", request_body = SwapRequest,
    responses((
        status = 200, description = "The turn.", body = TurnView,
        headers(("Idempotent-Replayed" = String, description = "`true` if this is the answer to an earlier request.")),
    )),
)]
pub async fn swap(
    State(app): Shared,
    context: RequestContext,
    GameId(id): GameId,
    Json(request): Json<SwapRequest>,
) -> Reply {
    let action = Action::Swap(Swap { from: request.from.into(), to: request.to.into() });
    play(&app, &context, id, action, request.expected_turn).await
}

strict_object! {
    pub struct TapRequest {
        at: Position,
        /// The game's `turn`. It makes a retry safe, and is required unless the server has no keys and is on loopback.
        #[schema(value_type = Option<i32>, minimum = 0)]
        expected_turn: Option<i64>,
    }
}

/// Fire a power-up
///
/// In a level with `power_ups`. It costs a move, as a swap does.
#[utoipa::path(
    post, path = "/games/{id}/tap", tag = "games", request_body = TapRequest,
    responses((
        status = 200, description = "The turn.", body = TurnView,
        headers(("Idempotent-Replayed" = String, description = "`true` if this is the answer to an earlier request.")),
    )),
)]
pub async fn tap(
    State(app): Shared,
    context: RequestContext,
    GameId(id): GameId,
    Json(request): Json<TapRequest>,
) -> Reply {
    play(&app, &context, id, Action::Tap(request.at.into()), request.expected_turn).await
}

strict_object! {
    pub struct BoostRequest {
        /// `hammer` or `shuffle`; under rules 2, also `row`, `column` or `free_swap`.
        #[schema(value_type = String)]
        booster: Booster,
        /// The cell that a hammer hits, or that a row or a column starts from.
        at: Option<Position>,
        /// Of a `free_swap`.
        from: Option<Position>,
        /// Of a `free_swap`.
        to: Option<Position>,
        /// The game's `turn`. It makes a retry safe, and is required unless the server has no keys and is on loopback.
        #[schema(value_type = Option<i32>, minimum = 0)]
        expected_turn: Option<i64>,
    }
}

/// Use a booster
///
/// It comes from the game's own stock, and takes a turn but costs no move.
#[utoipa::path(
    post, path = "/games/{id}/boost", tag = "games", request_body = BoostRequest,
    responses((
        status = 200, description = "The turn.", body = TurnView,
        headers(("Idempotent-Replayed" = String, description = "`true` if this is the answer to an earlier request.")),
    )),
)]
pub async fn boost(
    State(app): Shared,
    context: RequestContext,
    GameId(id): GameId,
    Json(request): Json<BoostRequest>,
) -> Reply {
    let BoostRequest { booster, at, from, to, expected_turn } = request;
    play(&app, &context, id, read_boost(booster, at, from, to)?, expected_turn).await
}

strict_object! {
    pub struct GrantRequest {
        /// Your own name for it, which its record shows. It is required, unless `order_id` is to serve as both.
        #[schema(min_length = 1, max_length = 128)]
        grant_id: Option<String>,
        /// The id of a purchase, which pays once across all games. As a `grant_id`, one of over 128 characters is shown as its SHA-256.
        #[schema(min_length = 1, max_length = 4096)]
        order_id: Option<String>,
        #[schema(value_type = Option<i32>, minimum = 0, maximum = 1000)]
        moves: Option<i64>,
        /// Up to 1,000 of each.
        boosters: Option<Boosters>,
        /// Specials such as `bomb`, each put on a random plain tile. An offline game takes none here.
        #[schema(value_type = Option<Vec<String>>, max_items = 32)]
        specials: Option<Vec<Special>>,
        /// Added to the countdown of each piece that has one.
        #[schema(value_type = Option<i32>, minimum = 0, maximum = 1000)]
        countdown: Option<i64>,
        /// How many more times the game may wait for help.
        #[schema(value_type = Option<i32>, minimum = 0, maximum = 1000)]
        continues: Option<i64>,
    }
}

/// Grant moves, boosters or specials
///
/// A `grant_id` pays once in a game, and an `order_id` once for good. A repeat gets the first answer. With other
/// amounts, or for an order in another game, it is `idempotency_mismatch`.
#[utoipa::path(
    post, path = "/games/{id}/grants", tag = "games", request_body = GrantRequest,
    responses((
        status = 200, description = "The turn.", body = TurnView,
        headers(("Idempotent-Replayed" = String, description = "`true` if this is the answer to an earlier request.")),
    )),
)]
pub async fn grant(
    State(app): Shared,
    context: RequestContext,
    GameId(id): GameId,
    Json(request): Json<GrantRequest>,
) -> Reply {
    let order_id = given(request.order_id);
    order_id.as_deref().map(check_order_id).transpose()?;
    let short = |order_id: &String| match check_label("order_id", order_id, 1) {
        Ok(()) => order_id.clone(),
        Err(_) => Hash::of(order_id).to_string(),
    };
    let grant_id = given(request.grant_id)
        .or_else(|| order_id.as_ref().map(short))
        .ok_or_else(|| Error::request("grant_id", "is required, unless there is an order_id"))?;
    let GrantRequest { moves, boosters, specials, countdown, continues, .. } = request;
    let action = Goods { moves, boosters, specials, countdown, continues }.grant(&grant_id)?;
    take_turn(
        &app,
        &context,
        id,
        Play { action, expected_turn: None, order_id, accepts_gzip: context.accepts_gzip },
    )
    .await
}

pub fn check_order_id(order_id: &str) -> Result<(), Error> {
    if order_id.chars().count() <= MAX_ORDER_ID_CHARS && !order_id.contains(char::is_control) {
        return Ok(());
    }
    let detail = format!(
        "may have {MAX_ORDER_ID_CHARS} characters, and must not contain control characters"
    );
    Err(Error::request("order_id", detail))
}

async fn play(
    app: &App,
    context: &RequestContext,
    id: Uuid,
    action: Action,
    expected_turn: Option<i64>,
) -> Reply {
    let expected_turn = extract::expected_turn(expected_turn)?;
    if expected_turn.is_none() && !app.settings.is_local {
        let detail = "is required, or a request that is sent twice could be played twice; send the game's turn";
        return Err(Error::request("expected_turn", detail).into());
    }
    take_turn(
        app,
        context,
        id,
        Play { action, expected_turn, order_id: None, accepts_gzip: context.accepts_gzip },
    )
    .await
}

async fn take_turn(app: &App, context: &RequestContext, id: Uuid, play: Play) -> Reply {
    let permit = context.admit(Resource::Play).await?;
    let Answer { view, repeated } = app.games.play(&permit, id, play).await?;
    Ok(reply::marked_if_repeated(reply::encoded(view), repeated))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct TurnsQuery {
    /// The last `turn` that you have seen. The default is 0.
    #[param(value_type = Option<i32>, minimum = 0)]
    after: Option<i64>,
    /// The default is 100. A page of very long turns has fewer.
    #[param(value_type = Option<i32>, minimum = 1, maximum = 1000)]
    limit: Option<i64>,
    /// If there is no such turn yet, how many seconds to wait for one, or for the end. The default is 0.
    #[param(value_type = Option<i32>, minimum = 0, maximum = 60)]
    wait: Option<i64>,
}

/// List the turns that a client missed
///
/// Each is as it was first answered. With `wait`, this follows a game that is being played elsewhere.
#[utoipa::path(
    get, path = "/games/{id}/turns", tag = "games", params(TurnsQuery),
    responses((status = 200, description = "The turns, in order.", body = TurnPage)),
)]
pub async fn list_turns(
    State(app): Shared,
    context: RequestContext,
    GameId(id): GameId,
    Query(query): Query<TurnsQuery>,
) -> Reply {
    let (after, limit) =
        (turn_number("after", query.after.unwrap_or(0))?, page_limit(query.limit)?);
    let games = &app.games;
    let read = |permit| async move {
        let page = history::turns(games, &permit, id, after, limit).await?;
        let seen = page.awaits();
        Ok((page, seen))
    };
    wait::for_news(&app, &context, Subject::Game(id), query.wait, read).await
}
