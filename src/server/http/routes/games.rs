//! A game's life: create, start, read, finish, delete.

use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};

use crate::server::admission::Resource;
use crate::server::games::{Answer, Creation, Erased, GameView, LevelChoice, check_level_name};
use crate::server::http::extract::{GameId, Json, Query, expected_turn, read_small_body};
use crate::server::http::gate::RequestContext;
use crate::server::http::problem::{Code, Problem};
use crate::server::http::proxy::path_prefix;
use crate::server::http::reply::{self, Reply};
use crate::server::http::{IDEMPOTENCY_KEY, Shared};
use crate::server::store::Idempotency;
use crate::wire::Error;
use crate::wire::hash::Hash;
use crate::wire::hints::Hints;
use crate::wire::json::{self, check_optional_label, given, strict_object};
use crate::wire::level::{NewGame, check_rules};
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
pub async fn create_game(State(app): Shared, context: RequestContext, request: Request) -> Reply {
    let (headers, trusted) = (request.headers(), &app.settings.trusted_proxies);
    let key = headers.get(IDEMPOTENCY_KEY).cloned();
    let prefix = path_prefix(context.peer, headers, trusted).unwrap_or_default().to_owned();
    let body = read_small_body(&app, request).await?;
    let body = json::as_typed(&body);
    let mut new: NewGame = json::parse_loosely(&body)?;
    new.seed = given(new.seed);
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
    let idempotency = key.map(|key| idempotency(&key, &body)).transpose()?;

    let (level, offline) = (choose_level(&mut new)?, new.offline.unwrap_or(false));
    let creation = Creation { seed: new.seed, reference: new.reference, offline, idempotency };
    let permit = context.admit(Resource::Play).await?;
    let Answer { mut view, repeated } = app.games.create(&permit, level, creation).await?;
    view.token = (!credentials.is_open()).then(|| credentials.token(view.id));
    let location = [(header::LOCATION, format!("{prefix}/games/{}", view.id))];
    Ok(reply::marked_if_repeated(
        (StatusCode::CREATED, location, reply::long_json(&permit, view).await).into_response(),
        repeated,
    ))
}

fn choose_level(new: &mut NewGame) -> Result<LevelChoice, Error> {
    let level = new.take_level();
    let Some(name) = given(new.level.take()) else { return Ok(LevelChoice::Sent(Box::new(level))) };
    check_level_name("level", &name)?;
    let fields = serde_json::json!(level);
    match fields.as_object().into_iter().flatten().find(|(_, value)| !is_blank(value)) {
        Some((field, _)) => {
            Err(Error::request(field, "give either a level's name or its fields, not both"))
        }
        None => Ok(LevelChoice::Named(name)),
    }
}

/// As a game engine writes a field that was never set.
fn is_blank(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.is_empty(),
        Value::Object(fields) => fields.values().all(is_blank),
        plain => plain == 0 || plain == "" || plain == false,
    }
}

fn idempotency(key: &HeaderValue, body: &[u8]) -> Result<Idempotency, Error> {
    if !IDEMPOTENCY_KEY_BYTES.contains(&key.len()) {
        let (least, most) = IDEMPOTENCY_KEY_BYTES.into_inner();
        return Err(Error::request(
            "Idempotency-Key",
            format!("must have {least} to {most} characters; a random UUID will do"),
        ));
    }
    // Bodies compare as JSON values, so a retry may space or order its fields in another way.
    let mut request: Value = json::parse(body)?;
    request.sort_all_objects();
    drop_zero_fractions(&mut request);
    Ok(Idempotency { key: Hash::of(key), request: Hash::of(json::write(&request)) })
}

/// Writes `5.0` as `5`. The parser has bounded the depth.
fn drop_zero_fractions(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_zero_fractions),
        Value::Object(fields) => fields.values_mut().for_each(drop_zero_fractions),
        Value::Number(number) if number.is_f64() => {
            if let Some(whole) = number.as_f64().filter(|&float| float as i64 as f64 == float) {
                *number = (whole as i64).into();
            }
        }
        _ => {}
    }
}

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
/// Each comes once, and those that clear most at once come first. The order never looks at refills.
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
    let permit = context.admit(Resource::Play).await?;
    Ok(reply::long_json(
        &permit,
        app.games.finish(&permit, id, context.caller.viewer(), expected_turn).await?,
    )
    .await)
}

strict_object! {
    /// A delete that ignored `expected_turn` would look conditional, and not be.
    pub struct NoFields {}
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
/// Deletes every game with this `reference`, live or ended. It is harmless to repeat, and after an error some may be gone.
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
    Ok(reply::json(&app.games.erase(&context.admit(Resource::Play).await?, reference).await?))
}

#[derive(Serialize, ToSchema)]
struct Token {
    /// Opaque. It lets its holder read and play this one game.
    token: String,
}

/// Get a game's token again
#[utoipa::path(post, path = "/games/{id}/token", tag = "games", responses((status = 200, description = "The token.", body = Token)))]
pub async fn issue_token(
    State(app): Shared,
    context: RequestContext,
    GameId(id): GameId,
    _: Json<NoFields>,
) -> Reply {
    app.games.get(&context.admit(Resource::Play).await?, id, context.caller.viewer()).await?;
    Ok(reply::json(&Token { token: app.settings.credentials.token(id) }))
}

#[test]
fn a_body_hashes_as_its_sorted_text_with_plain_whole_numbers() {
    let key = HeaderValue::from_static("0123456789abcdef");
    let hash = |body: &str| idempotency(&key, body.as_bytes()).unwrap().request;
    let stored = r#"{"colors":5,"stars":[10,200]}"#;
    assert_eq!(hash(stored), Hash::of(stored));
    assert_eq!(hash(r#"{"stars": [10.0, 2e2], "colors": 5.0}"#), Hash::of(stored));
}
