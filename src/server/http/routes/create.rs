//! Creating a game.

use axum::extract::{Request, State};
use serde_json::Value;
use uuid::Uuid;

use super::creating::CreateHeaders;
use super::fields::{read_level_hash, read_tags, read_time};
use super::offline::read_batch;
use super::passes::MAX_GAMES;
use super::trial::as_trial;
use crate::server::admission::Resource;
use crate::server::catalogue::check_level_name;
use crate::server::error::GameError;
use crate::server::games::{Answer, Creation, GameView, LevelChoice, PassGame};
use crate::server::http::Shared;
use crate::server::http::access::Caller;
use crate::server::http::context::RequestContext;
use crate::server::http::credentials::Token;
use crate::server::http::extract::read_small_body;
use crate::server::http::problem::Problem;
use crate::server::http::reply::{self, Reply};
use crate::wire::json::{self, Blank, check_optional_label, given, within};
use crate::wire::level::{LevelJson, NewGame, check_rules};
use crate::wire::seed::Seed;
use crate::wire::{Code, Error};

/// The first board confirms a guess at the seed, so a short one can be found by trying.
const MIN_STRONG_SEED_CHARS: usize = 32;
const EXTRA_GRANT_ID: &str = "extra";

/// Create a game
///
/// Deals a board with no match and at least one legal swap.
///
/// With a pass's token, send only `number`, `level`, `level_hash`, `moves` and `finish`. Sending a game again is safe, and so
/// is a longer one. A `number` alone gives that game up.
///
/// A designer's key creates a trial, which takes no `reference` and no grant. It counts in no statistics, and is in no list, feed or export.
#[utoipa::path(
    post, path = "/games", tag = "games",
    params(CreateHeaders),
    request_body = NewGame,
    responses((
        status = 201, description = "The game.", body = GameView,
        headers(
            ("Location" = String, description = "The game's path."),
            ("Idempotent-Replayed" = String, description = "`true` if this is the answer to an earlier request."),
        ),
    )),
)]
pub async fn create_game(
    State(app): Shared,
    context: RequestContext,
    headers: CreateHeaders,
    request: Request,
) -> Reply {
    let body = read_small_body(&app, request).await.map_err(|problem| match context.caller {
        Caller::Pass(_) => problem.with_way_on(),
        _ => problem,
    })?;
    let body = json::as_typed(&body);
    let new = json::parse_loosely::<NewGame>(&body);
    let (permit, view, repeated);
    if let Caller::Pass(pass) = context.caller {
        let way_on = |error| Problem::from(error).with_way_on();
        let sent = new
            .map_err(GameError::from)
            .and_then(|new| read_pass_game(pass, new))
            .map_err(way_on)?;
        permit = context.admit(Resource::Play).await?;
        Answer { view, repeated } =
            app.games.create_in_pass(&permit, sent).await.map_err(way_on)?;
    } else {
        let (mut new, credentials) = (new?, &app.settings.credentials);
        let level = choose_level(&mut new)?;
        let mut creation = read_creation(new, credentials.is_open())?;
        creation.idempotency = headers.idempotency(&body)?;
        if context.caller == Caller::Designer {
            creation = as_trial(creation)?;
        }
        permit = context.admit(Resource::Play).await?;
        let mut created = app.games.create(&permit, level, creation).await?;
        created.view.token =
            (!credentials.is_open()).then(|| credentials.sign(Token::Player, created.view.id));
        Answer { view, repeated } = created;
    }
    let path = format!("/games/{}", view.id);
    Ok(headers.created(&path, reply::long_json(&permit, view).await, repeated))
}

fn read_pass_game(pass: Uuid, mut new: NewGame) -> Result<PassGame, GameError> {
    let own = [
        ("seed", new.seed.is_blank()),
        ("deal", new.deal.is_blank()),
        ("reference", new.reference.is_blank()),
        ("tags", new.tags.as_ref().is_none_or(|tags| tags.is_empty())),
        ("extra", new.extra.is_blank()),
        ("expires_at", new.expires_at.is_blank()),
    ];
    let chosen = own.iter().find(|(_, blank)| !blank).map(|(field, _)| field.to_string());
    if let Some(field) = chosen.or(first_field(&new.take_level())) {
        let detail = "is not for a pass's token to choose; leave it out";
        return Err(Error::new(Code::Forbidden, detail).in_field(&field).into());
    }
    let number =
        new.number.ok_or_else(|| Error::request("number", "is required with a pass's token"))?;
    let mut batch = read_batch(0, new.moves, new.finish)?;
    batch.paid_by = Some(pass);
    let level = match given(new.level) {
        Some(name) => check_level_name("level", &name).map(|()| Some(name))?,
        None if batch.moves.is_empty() => None,
        None => return Err(Error::request("level", "is required with moves").into()),
    };
    batch.finish |= level.is_none();
    let level = level.zip(Some(read_level_hash(new.level_hash)?));
    Ok(PassGame { pass, number: within("number", number, 1..=MAX_GAMES + 1)?, level, batch })
}

fn read_creation(new: NewGame, is_open: bool) -> Result<Creation, GameError> {
    check_optional_label("reference", new.reference.as_deref())?;
    let seed = given(new.seed);
    if let Some(Seed(seed)) = &seed {
        Seed::check(seed)?;
        if !is_open && seed.chars().count() < MIN_STRONG_SEED_CHARS {
            let detail = format!(
                "a player could guess one of under {MIN_STRONG_SEED_CHARS} characters; derive it with an HMAC, or leave it out"
            );
            return Err(Error::new(Code::WeakSeed, detail).in_field("seed").into());
        }
    }
    let deal = given(new.deal);
    Seed::check_deal(deal.as_ref().map(|deal| &*deal.0))?;
    if given(new.number).is_some() {
        return Err(Error::request("number", "is only for a pass's token; leave it out").into());
    }
    let extra = given(new.extra).map(|goods| goods.grant(EXTRA_GRANT_ID)).transpose();
    let batch = read_batch(0, new.moves, new.finish)?;
    Ok(Creation {
        seed,
        deal,
        reference: new.reference,
        offline: new.offline.unwrap_or(false),
        tags: read_tags(new.tags)?,
        expires_at: read_time("expires_at", new.expires_at)?,
        extra: extra.map_err(|error| error.in_field("extra"))?,
        batch: (batch.finish || !batch.moves.is_empty()).then_some(batch),
        idempotency: None,
        is_trial: false,
    })
}

fn choose_level(new: &mut NewGame) -> Result<LevelChoice, Error> {
    check_rules(new.rules)?;
    let (level, level_hash) = (new.take_level(), read_level_hash(new.level_hash.take())?);
    match new.level.take() {
        // Beside a level's fields, an empty name is one that a game engine has left unset.
        Some(name) if !name.is_empty() || first_field(&level).is_none() => {
            check_level_name("level", &name)?;
            let both = |field: String| {
                Error::request(&field, "give either a level's name or its fields, not both")
            };
            first_field(&level).map(both).map_or(Ok(LevelChoice::Named(name, level_hash)), Err)
        }
        _ if level_hash.is_some() => {
            Err(Error::request("level_hash", "needs level, the name that it is a version of"))
        }
        _ => Ok(LevelChoice::Sent(Box::new(level))),
    }
}

/// The first field of a level that is set.
fn first_field(level: &LevelJson) -> Option<String> {
    let fields = serde_json::json!(level);
    let mut fields = fields.as_object().into_iter().flatten();
    fields.find(|(_, value)| !is_blank(value)).map(|(field, _)| field.clone())
}

/// Whether a value is what a game engine writes for a field that was never set.
fn is_blank(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.is_empty(),
        Value::Object(fields) => fields.values().all(is_blank),
        plain => plain == 0 || plain == "" || plain == false,
    }
}
