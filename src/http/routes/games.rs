//! A game's life: create, read, finish, delete.

use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::IntoResponse;
use serde::Serialize;
use utoipa::ToSchema;

use crate::engine::Swap;
use crate::games::{Answer, Creation, GameView};
use crate::http::extract::{GameId, Json, read_small_body, turn_number};
use crate::http::problem::{Code, Problem};
use crate::http::reply::{self, Reply};
use crate::http::{IDEMPOTENCY_KEY, Shared};
use crate::store::Idempotency;
use crate::wire::Error;
use crate::wire::board::Position;
use crate::wire::check_rules;
use crate::wire::hash::Hash;
use crate::wire::json::{self, check_optional_label, strict_object};
use crate::wire::level::NewGame;
use crate::wire::seed::Seed;

/// The first board confirms a guess at the seed, so a short one can be found by trying.
const MIN_STRONG_SEED_CHARS: usize = 32;
const IDEMPOTENCY_KEY_BYTES: std::ops::RangeInclusive<usize> = 16..=255;

/// Create a game
///
/// Deals a board with no match and at least one legal swap.
#[utoipa::path(
    post, path = "/games", tag = "games",
    params((
        "Idempotency-Key" = Option<String>, Header, min_length = 16, max_length = 255,
        description = "Random text. With the same key and body, a retry gets the first answer and creates nothing.",
    )),
    request_body = NewGame,
    responses((
        status = 201, description = "The game, at turn 0.", body = GameView,
        headers(
            ("Location" = String, description = "The game's path."),
            ("Idempotent-Replayed" = String, description = "`true` if this is the answer to an earlier request."),
        ),
    )),
)]
pub async fn create_game(State(app): Shared, request: Request) -> Reply {
    let (parts, body) = request.into_parts();
    let body = read_small_body(&app, body).await?;
    let mut new: NewGame = json::parse(&body)?;
    let credentials = &app.settings.credentials;
    check_rules(new.rules)?;
    check_optional_label("reference", new.reference.as_deref())?;
    if let Some(Seed(seed)) = &new.seed {
        Seed::check(seed)?;
        if !credentials.is_open() && seed.chars().count() < MIN_STRONG_SEED_CHARS {
            let detail = format!(
                "seed: a player could guess one of under {MIN_STRONG_SEED_CHARS} characters; derive it with an HMAC, or leave it out"
            );
            return Err(Problem::new(Code::WeakSeed, detail).in_field("seed"));
        }
    }
    let idempotency = idempotency(&parts.headers, &body)?;

    let creation =
        Creation { level: new.take_level(), seed: new.seed, reference: new.reference, idempotency };
    let Answer { mut view, repeated } = app.games.create(creation).await?;
    view.token = (!credentials.is_open()).then(|| credentials.token(view.id));
    let location = [(header::LOCATION, format!("/games/{}", view.id))];
    Ok(reply::marked_if_repeated(
        (StatusCode::CREATED, location, reply::json(&view)).into_response(),
        repeated,
    ))
}

fn idempotency(headers: &HeaderMap, body: &[u8]) -> Result<Option<Idempotency>, Error> {
    let Some(key) = headers.get(IDEMPOTENCY_KEY) else { return Ok(None) };
    if !IDEMPOTENCY_KEY_BYTES.contains(&key.len()) {
        let (least, most) = IDEMPOTENCY_KEY_BYTES.into_inner();
        return Err(Error::request(
            "Idempotency-Key",
            format!("must have {least} to {most} characters; a random UUID will do"),
        ));
    }
    // Bodies compare as JSON values, so a retry may space or order its fields in another way.
    let mut request: serde_json::Value = json::parse(body)?;
    request.sort_all_objects();
    Ok(Some(Idempotency { key: Hash::of(key), request: Hash::of(json::write(&request)) }))
}

/// Read a game
#[utoipa::path(get, path = "/games/{id}", tag = "games", responses((status = 200, description = "The game.", body = GameView)))]
pub async fn get_game(State(app): Shared, GameId(id): GameId) -> Reply {
    Ok(reply::json(&app.games.get(id).await?))
}

/// A legal swap.
#[derive(Serialize, ToSchema)]
pub struct Hint {
    pub from: Position,
    pub to: Position,
}

impl From<Swap> for Hint {
    fn from(Swap { from, to }: Swap) -> Self {
        Self { from: from.into(), to: to.into() }
    }
}

#[derive(Serialize, ToSchema)]
struct Hints {
    swaps: Vec<Hint>,
}

/// List the legal swaps
///
/// Each comes once, and those that clear most at once come first. The order never looks at refills.
/// The list is empty unless the game is `playing`.
#[utoipa::path(get, path = "/games/{id}/hints", tag = "games", responses((status = 200, description = "The swaps.", body = Hints)))]
pub async fn get_hints(State(app): Shared, GameId(id): GameId) -> Reply {
    Ok(reply::json(&Hints {
        swaps: app.games.hints(id).await?.into_iter().map(Hint::from).collect(),
    }))
}

strict_object! {
    pub struct FinishRequest {
        /// If given, it must be the game's `turn`.
        #[schema(value_type = Option<i32>, minimum = 0)]
        expected_turn: Option<i64>,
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
    GameId(id): GameId,
    Json(request): Json<FinishRequest>,
) -> Reply {
    let expected_turn = turn_number("expected_turn", request.expected_turn)?;
    Ok(reply::json(&app.games.finish(id, expected_turn).await?))
}

strict_object! {
    /// A delete that ignored `expected_turn` would look conditional, and not be.
    pub struct NoFields {}
}

/// Delete a game
///
/// Erases the game and its moves from memory and storage.
#[utoipa::path(delete, path = "/games/{id}", tag = "games", responses((status = 204, description = "The game is gone.")))]
pub async fn delete_game(State(app): Shared, GameId(id): GameId, _: Json<NoFields>) -> Reply {
    app.games.delete(id).await?;
    Ok(StatusCode::NO_CONTENT.into_response())
}

#[derive(Serialize, ToSchema)]
struct Token {
    /// Opaque. It lets its holder read and play this one game.
    token: String,
}

/// Get a game's token again
#[utoipa::path(post, path = "/games/{id}/token", tag = "games", responses((status = 200, description = "The token.", body = Token)))]
pub async fn issue_token(State(app): Shared, GameId(id): GameId, _: Json<NoFields>) -> Reply {
    app.games.get(id).await?;
    Ok(reply::json(&Token { token: app.settings.credentials.token(id) }))
}
