//! Reading requests. Every failure is a problem document.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use http_body_util::BodyExt;
use serde::de::DeserializeOwned;
use uuid::Uuid;

use super::App;
use super::access::game_in_path;
use super::context::RequestContext;
use super::problem::{Code, Problem};
use crate::server::admission::{Charge, Resource};
use crate::server::catalogue::check_level_name;
use crate::server::error::GameError;
use crate::wire::Error;
use crate::wire::json::{self, shortened, within};

const MAX_BODY_BYTES: usize = 64 << 10;
const DEFAULT_PAGE: i64 = 100;
const MAX_PAGE: u32 = 1000;

/// A body read as JSON, whatever its `Content-Type` says.
pub struct Json<T>(pub T);

impl<T: DeserializeOwned> FromRequest<Arc<App>> for Json<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, Problem> {
        let body = read_small_body(app, request).await?;
        Ok(Self(json::parse(&body)?))
    }
}

/// Reads the body of any route but the replays.
pub async fn read_small_body(app: &App, request: Request) -> Result<Vec<u8>, Problem> {
    let context =
        request.extensions().get::<RequestContext>().expect("a route with a body has a share");
    let mut charge = context.share.charge(Resource::Bodies);
    read_body(request.into_body(), MAX_BODY_BYTES, app.settings.client_timeout, &mut charge).await
}

/// Reads a body. Only bytes that have arrived are charged, so that uploads which stall keep nobody out.
pub async fn read_body(
    mut body: Body,
    max_bytes: usize,
    time_limit: Duration,
    charge: &mut Charge,
) -> Result<Vec<u8>, Problem> {
    let too_large = || {
        Problem::new(
            Code::TooLarge,
            format!("the body is over this route's limit of {max_bytes} bytes"),
        )
    };
    let broken =
        |_| Problem::new(Code::MalformedJson, "the body broke off before its end; send it again");
    if body.size_hint().lower() > max_bytes as u64 {
        return Err(too_large());
    }
    let read = async {
        let mut whole = Vec::new();
        while let Some(frame) = body.frame().await {
            let piece = frame.map_err(broken)?.into_data().unwrap_or_default();
            if whole.len() + piece.len() > max_bytes {
                return Err(too_large());
            }
            charge.widen(whole.len() + piece.len())?;
            whole.extend_from_slice(&piece);
        }
        Ok(whole)
    };
    tokio::time::timeout(time_limit, read).await.unwrap_or_else(|_| {
        let detail = format!("the body did not arrive within {time_limit:?}; send it again");
        Err(Problem::new(Code::RequestTimeout, detail))
    })
}

/// The query. The gate has refused any parameter that the route does not declare.
pub struct Query<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Query<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let query = &parts.extensions.get::<RequestContext>().expect("the gate has set it").query;
        let pairs = form_urlencoded::parse(query.as_bytes());
        serde_path_to_error::deserialize(serde_urlencoded::Deserializer::new(pairs))
            .map(Self)
            .map_err(|error| {
                let (path, cause) =
                    (shortened(&error.path().to_string()), shortened(&error.inner().to_string()));
                let field = if path == "." { "query" } else { &path };
                Error::request(field, cause).into()
            })
    }
}

/// The `{id}` of a route under `/games`, with or without its dashes.
pub struct GameId(pub Uuid);

impl<S: Sync> FromRequestParts<S> for GameId {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        game_in_path(&parts.uri).map(Self).ok_or_else(|| GameError::NotFound.into())
    }
}

/// The `{name}` of a route under `/levels`.
pub struct LevelName(pub String);

impl<S: Sync> FromRequestParts<S> for LevelName {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let name = parts.uri.path().split('/').nth(2).unwrap_or_default();
        check_level_name("name", name)?;
        Ok(Self(name.into()))
    }
}

pub fn page_limit(limit: Option<i64>) -> Result<u32, Error> {
    within("limit", limit.unwrap_or(DEFAULT_PAGE), 1..=MAX_PAGE)
}

pub fn turn_number(field: &str, turn: i64) -> Result<u32, Error> {
    within(field, turn, 0..=i32::MAX as u32)
}

pub fn expected_turn(turn: Option<i64>) -> Result<Option<u32>, Error> {
    turn.map(|turn| turn_number("expected_turn", turn)).transpose()
}
