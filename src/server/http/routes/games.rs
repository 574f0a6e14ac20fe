//! A game's life, once it is created: start, read, finish, delete.

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::fields::NoFields;
use crate::server::admission::Resource;
use crate::server::games::{Erased, Finish, GameView};
use crate::server::http::Shared;
use crate::server::http::access::Rule;
use crate::server::http::context::RequestContext;
use crate::server::http::credentials::Token;
use crate::server::http::extract::{GameId, Json, Query, expected_turn};
use crate::server::http::reply::{self, Reply};
use crate::server::store::Time;
use crate::wire::Error;
use crate::wire::hints::Hints;
use crate::wire::json::{check_optional_label, given, strict_object};

const MAX_GAMES_AN_ERASURE: u32 = 10_000;

/// Start a game's clock
///
/// A game with a `time_limit` shows its board only from here on. It is harmless to repeat, and on any other game.
#[utoipa::path(post, path = "/games/{id}/start", tag = "games", responses((status = 200, description = "The game.", body = GameView)))]
pub async fn start_game(
    State(app): Shared,
    context: RequestContext,
    GameId(id): GameId,
    _: Json<NoFields>,
) -> Reply {
    let permit = context.admit(Resource::Play).await?;
    Ok(reply::long_json(&permit, app.games.start(&permit, id).await?).await)
}

/// Read a game
#[utoipa::path(get, path = "/games/{id}", tag = "games", responses((status = 200, description = "The game.", body = GameView)))]
pub async fn get_game(State(app): Shared, context: RequestContext, GameId(id): GameId) -> Reply {
    let permit = context.admit(Resource::Play).await?;
    Ok(reply::long_json(&permit, app.games.get(&permit, id, context.caller.viewer()).await?).await)
}

/// List the legal swaps and taps
///
/// Each comes once, best first: a win, then what avoids a loss, serves the goals, makes specials and clears most. The order never looks at refills.
/// The list is empty unless the game is `playing`.
#[utoipa::path(get, path = "/games/{id}/hints", tag = "games", responses((status = 200, description = "The swaps.", body = Hints)))]
pub async fn get_hints(State(app): Shared, context: RequestContext, GameId(id): GameId) -> Reply {
    let permit = context.admit(Resource::Play).await?;
    Ok(reply::long_json(&permit, app.games.hints(&permit, id).await?).await)
}

strict_object! {
    pub struct FinishRequest {
        /// If given, it must be the game's `turn`.
        #[schema(value_type = Option<i32>, minimum = 0)]
        expected_turn: Option<i64>,
        /// Cancels a game that has not ended, so that it counts nowhere. It needs an API key.
        void: Option<bool>,
    }
}

/// End a game
///
/// This is not a turn, and is harmless to repeat. The game's record then shows its seed.
#[utoipa::path(
    post, path = "/games/{id}/finish", tag = "games", request_body = Option<FinishRequest>,
    responses((status = 200, description = "The game, ended.", body = GameView)),
)]
pub async fn finish_game(
    State(app): Shared,
    context: RequestContext,
    GameId(id): GameId,
    Json(request): Json<FinishRequest>,
) -> Reply {
    let expected_turn = expected_turn(request.expected_turn)?;
    let void = request.void.unwrap_or(false);
    if void {
        Rule::Manage.admit(context.caller, Some(id))?;
    }
    let how = Finish::Requested { by: context.caller.viewer(), expected_turn, void };
    let permit = context.admit(Resource::Play).await?;
    Ok(reply::long_json(&permit, app.games.finish(&permit, id, how).await?).await)
}

/// Delete a game
///
/// Erases the game and its moves from memory and storage.
#[utoipa::path(delete, path = "/games/{id}", tag = "games", responses((status = 204, description = "The game is gone.")))]
pub async fn delete_game(
    State(app): Shared,
    context: RequestContext,
    GameId(id): GameId,
    _: Json<NoFields>,
) -> Reply {
    app.games.delete(&context.admit(Resource::Play).await?, id).await?;
    Ok(StatusCode::NO_CONTENT.into_response())
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct EraseQuery {
    /// As the games were created with.
    #[param(required = true, min_length = 1, max_length = 128)]
    reference: Option<String>,
}

/// Erase a player
///
/// Deletes every game with this `reference`, live or ended, and every pass. It is harmless to repeat, and after an error some may be gone.
#[utoipa::path(
    delete, path = "/games", tag = "games", params(EraseQuery),
    responses((status = 200, description = "How many are gone.", body = Erased)),
)]
pub async fn erase_games(
    State(app): Shared,
    context: RequestContext,
    Query(query): Query<EraseQuery>,
    _: Json<NoFields>,
) -> Reply {
    let detail = "is required; this route deletes one player's games, and never everyone's";
    let reference = given(query.reference).ok_or_else(|| Error::request("reference", detail))?;
    check_optional_label("reference", Some(&reference))?;
    let permit = context.admit(Resource::Play).await?;
    Ok(reply::json(
        &app.games.erase(&permit, &reference, Time(i64::MAX), MAX_GAMES_AN_ERASURE).await?,
    ))
}

strict_object! {
    pub struct TokenRequest {
        /// Asks for a token that only reads, for a spectator.
        watch: Option<bool>,
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = Token)]
struct TokenView {
    /// Opaque. It is good for this one game.
    token: String,
}

/// Get a game's token again, or one that only watches
#[utoipa::path(post, path = "/games/{id}/token", tag = "games", request_body = Option<TokenRequest>, responses((status = 200, description = "The token.", body = TokenView)))]
pub async fn issue_token(
    State(app): Shared,
    context: RequestContext,
    GameId(id): GameId,
    Json(request): Json<TokenRequest>,
) -> Reply {
    let kind = if request.watch == Some(true) { Token::Watcher } else { Token::Player };
    app.games.get(&context.admit(Resource::Play).await?, id, context.caller.viewer()).await?;
    Ok(reply::json(&TokenView { token: app.settings.credentials.sign(kind, id) }))
}
