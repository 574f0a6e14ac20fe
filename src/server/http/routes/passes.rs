//! Passes, with which a device starts new games with no signal.

use axum::extract::{Request, State};
use axum::http::Uri;
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::creating::CreateHeaders;
use super::fields::{NoFields, read_tags, read_time};
use crate::server::admission::Resource;
use crate::server::catalogue::check_level_name;
use crate::server::error::GameError;
use crate::server::games::{Answer, NewPass, balance};
use crate::server::http::Shared;
use crate::server::http::access::Caller;
use crate::server::http::context::RequestContext;
use crate::server::http::credentials::Token;
use crate::server::http::extract::{Json, read_small_body};
use crate::server::http::problem::{Code, Problem};
use crate::server::http::reply::{self, Reply};
use crate::server::store::{Pass, Tags, Time};
use crate::wire::goods::Goods;
use crate::wire::json::{self, check_label, given, strict_object, within};
use crate::wire::seed::Seed;

pub const MAX_GAMES: u16 = 1000;

strict_object! {
    pub struct PassRequest {
        /// The player. Each game of the pass gets this `reference`.
        #[schema(min_length = 1, max_length = 128)]
        reference: String,
        /// How many games it can start.
        #[schema(value_type = i32, minimum = 1, maximum = 1000)]
        games: i64,
        /// What the device may grant itself, across all those games. Take it out of the player's wallet.
        allowance: Option<Goods>,
        /// Only the levels whose names start with this. By default, all.
        #[schema(max_length = 64)]
        levels: Option<String>,
        /// Each game of the pass gets these.
        tags: Option<std::collections::BTreeMap<String, String>>,
        /// After this it takes no more games. The default is 30 days from now.
        #[schema(format = DateTime)]
        expires_at: Option<String>,
    }
}

#[serde_with::skip_serializing_none]
#[derive(Serialize, ToSchema)]
#[schema(as = Pass)]
struct PassView {
    #[schema(value_type = String, format = "uuid")]
    id: Uuid,
    reference: String,
    games: u32,
    /// The number of the game that it waits for.
    next: u32,
    /// What its games have been granted out of the allowance.
    spent: Goods,
    /// The rest of the allowance. It is final once the pass is `closed`.
    left: Goods,
    closed: bool,
    /// As given at creation.
    levels: Option<String>,
    /// As given at creation.
    #[schema(value_type = Option<std::collections::BTreeMap<String, String>>)]
    tags: Option<Tags>,
    #[schema(value_type = String, format = DateTime)]
    created_at: Time,
    #[schema(value_type = String, format = DateTime)]
    expires_at: Time,
    /// Only when it is created. Hand it to the device.
    token: Option<String>,
    /// With `token`. Game n has the seed HMAC-SHA-256 of n's digits under this text, in lower-case hex.
    #[schema(value_type = Option<String>)]
    secret: Option<Seed>,
}

impl PassView {
    fn of(pass: &Pass) -> Result<Self, GameError> {
        let (spent, left) = balance(pass)?;
        Ok(Self {
            id: pass.id,
            reference: pass.reference.clone(),
            games: pass.games,
            next: pass.state.next,
            spent,
            left,
            closed: pass.closed,
            levels: given(Some(pass.levels.clone())),
            tags: Some(pass.tags.clone()).filter(|tags| !tags.is_empty()),
            created_at: pass.created_at,
            expires_at: pass.expires_at,
            token: None,
            secret: None,
        })
    }
}

/// Create a pass
///
/// With its `token` and `secret`, a device deals and plays new games with no signal, and sends each to `POST /games`
/// later. Whoever holds a pass holds its seeds, so prizes belong in online games.
#[utoipa::path(
    post, path = "/passes", tag = "passes",
    params(CreateHeaders),
    request_body = PassRequest,
    responses((
        status = 201, description = "The pass.", body = PassView,
        headers(
            ("Location" = String, description = "The pass's path."),
            ("Idempotent-Replayed" = String, description = "`true` if this is the answer to an earlier request."),
        ),
    )),
)]
pub async fn create_pass(
    State(app): Shared,
    context: RequestContext,
    headers: CreateHeaders,
    request: Request,
) -> Reply {
    let body = read_small_body(&app, request).await?;
    let request: PassRequest = json::parse(&body)?;
    check_label("reference", &request.reference, 1)?;
    let (levels, allowance) = (given(request.levels), given(request.allowance));
    levels.iter().try_for_each(|start| check_level_name("levels", start))?;
    let checked = allowance.clone().map(|goods| goods.grant("allowance")).transpose();
    checked.map_err(|error| error.in_field("allowance"))?;
    let new = NewPass {
        reference: request.reference,
        games: within("games", request.games, 1..=MAX_GAMES)?,
        allowance: allowance.unwrap_or_default(),
        levels: levels.unwrap_or_default(),
        tags: read_tags(request.tags)?,
        expires_at: read_time("expires_at", request.expires_at)?,
        idempotency: headers.idempotency(&body)?,
    };

    let _permit = context.admit(Resource::Play).await?;
    let Answer { view: pass, repeated } = app.games.create_pass(new).await?;
    let token = Some(app.settings.credentials.sign(Token::Pass, pass.id));
    let view = PassView { token, secret: Some(pass.secret.clone()), ..PassView::of(&pass)? };
    Ok(headers.created(&format!("/passes/{}", pass.id), reply::json(&view), repeated))
}

/// The `{id}` of a route under `/passes`, if the caller may know of that pass.
fn pass_id(uri: &Uri, caller: Caller) -> Result<Uuid, Problem> {
    let id = uri.path().split('/').nth(2).and_then(|id| Uuid::try_parse(id).ok());
    match (id, caller) {
        (None, _) => Err(Problem::new(Code::PassNotFound, "this is not the id of a pass")),
        (Some(id), Caller::Pass(own)) if id != own => {
            Err(Problem::new(Code::Forbidden, "this token is of another pass"))
        }
        (Some(id), _) => Ok(id),
    }
}

/// Read a pass
#[utoipa::path(get, path = "/passes/{id}", tag = "passes", responses((status = 200, description = "The pass.", body = PassView)))]
pub async fn get_pass(State(app): Shared, context: RequestContext, uri: Uri) -> Reply {
    let id = pass_id(&uri, context.caller)?;
    let _permit = context.admit(Resource::Play).await?;
    Ok(reply::json(&PassView::of(&app.games.pass(id).await?)?))
}

/// Close a pass
///
/// It takes no more games and no more grants, so put what is `left` back in the player's wallet. It is harmless to repeat.
#[utoipa::path(post, path = "/passes/{id}/close", tag = "passes", responses((status = 200, description = "The pass, closed.", body = PassView)))]
pub async fn close_pass(
    State(app): Shared,
    context: RequestContext,
    uri: Uri,
    _: Json<NoFields>,
) -> Reply {
    let id = pass_id(&uri, context.caller)?;
    let _permit = context.admit(Resource::Play).await?;
    Ok(reply::json(&PassView::of(&app.games.close_pass(id).await?)?))
}
