//! Errors as RFC 9457 problem documents.

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

use crate::engine::Refusal;
use crate::server::admission::{Busy, Resource};
use crate::server::error::GameError;
use crate::server::metrics::METRICS;
pub use crate::wire::Code;
use crate::wire::position::Position;
use crate::wire::{Error, json};

pub const CONTENT_TYPE: &str = "application/problem+json";

impl Code {
    pub fn status(self) -> StatusCode {
        use Code::*;
        match self {
            MalformedJson => StatusCode::BAD_REQUEST,
            Unauthorized => StatusCode::UNAUTHORIZED,
            Forbidden => StatusCode::FORBIDDEN,
            GameNotFound | LevelNotFound | PassNotFound | NotFound => StatusCode::NOT_FOUND,
            MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
            RequestTimeout => StatusCode::REQUEST_TIMEOUT,
            StaleTurn | GameOver | OutOfMoves | NotOffline | NotStarted | WrongNumber
            | PassClosed => StatusCode::CONFLICT,
            LevelChanged => StatusCode::PRECONDITION_FAILED,
            TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            InvalidRequest | InvalidBoard | WeakSeed | BoardHasMatches | NoLegalSwap
            | UnknownRules | IdempotencyMismatch | OffBoard | NotAdjacent | Hole | Immovable
            | NoMatch | NoBooster | NoPowerUp | NoEffect | FalseClaim | OverAllowance => {
                StatusCode::UNPROCESSABLE_ENTITY
            }
            RateLimited | TooSoon => StatusCode::TOO_MANY_REQUESTS,
            GameDamaged | Internal => StatusCode::INTERNAL_SERVER_ERROR,
            Overloaded | StorageUnavailable | OutcomeUnknown => StatusCode::SERVICE_UNAVAILABLE,
        }
    }

    /// Whether the same request is worth sending again, after `Retry-After`.
    pub fn is_retryable(self) -> bool {
        matches!(self.status(), StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE)
    }
}

pub struct Problem {
    code: Code,
    /// Boxed, since every handler's result has room for it.
    document: Box<Document>,
}

/// An error (RFC 9457). The request changed nothing, unless `code` is `outcome_unknown`.
#[serde_with::skip_serializing_none]
#[derive(Default, Serialize, ToSchema)]
#[schema(as = Problem)]
pub struct Document {
    /// Always `about:blank`; use `code`.
    r#type: &'static str,
    /// The name of the HTTP status.
    title: &'static str,
    status: u16,
    /// Stable, for programs. Each operation lists its codes, and the lists may grow. Besides those, a wrong
    /// route is `not_found`, a wrong method `method_not_allowed`, and a bug in the server `internal`.
    code: &'static str,
    /// For people: what to change.
    detail: String,
    /// The field at fault, such as `goals[0].count`.
    field: Option<String>,
    /// Why a level or a field is refused, such as `hole`, `circle` or `out_of_range`. Stable, for programs. The list may grow.
    reason: Option<&'static str>,
    /// The cells at fault, where there are any.
    cells: Option<Vec<Position>>,
    /// With `stale_turn`: the game's turn.
    turn: Option<u32>,
    /// With `wrong_number`: the number that the pass waits for.
    next: Option<u32>,
    /// With a `cursor` that a restore has lost: the one to go on from.
    next_cursor: Option<String>,
    /// In a batch of moves: the one at fault, from 0.
    #[schema(value_type = Option<u32>)]
    index: Option<usize>,
    /// With `too_soon`: the wait, which `Retry-After` can only give in whole seconds.
    retry_after_ms: Option<u64>,
}

impl Problem {
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        let document = Document {
            r#type: "about:blank",
            title: code.status().canonical_reason().unwrap_or_default(),
            status: code.status().as_u16(),
            code: code.name(),
            detail: detail.into(),
            ..Document::default()
        };
        Self { code, document: Box::new(document) }
    }

    fn with(mut self, add: impl FnOnce(&mut Document)) -> Self {
        add(&mut self.document);
        self
    }

    pub fn at_move(self, index: usize) -> Self {
        self.with(|it| it.index = Some(index))
    }

    /// Adds what to do next to a refusal that sending the same game again would not mend.
    pub fn with_way_on(mut self) -> Self {
        use Code::*;
        let says_so = matches!(self.code, WrongNumber | PassClosed | PassNotFound | RequestTimeout);
        if self.code.status().is_client_error() && !self.code.is_retryable() && !says_so {
            self.document.detail += match self.document.index {
                _ if self.code == TooLarge => {
                    ". Send the first of its moves here, and the rest to /games/{id}/moves"
                }
                Some(_) => ". To go on, send this game with only the moves before it",
                None => {
                    ". If that cannot be mended, send this game's number alone, which gives it up"
                }
            };
        }
        self
    }

    pub fn in_field(self, field: &str) -> Self {
        self.with(|it| it.field = Some(field.into()))
    }
}

impl From<Busy> for Problem {
    fn from(busy: Busy) -> Self {
        let detail = match busy {
            Busy::Node => "the server has too much to do; send the request again shortly",
            Busy::Caller(Resource::Unsent) => {
                "your earlier answers are still unread; read them or close their connections, and send the request again"
            }
            Busy::Caller(Resource::Waits) => {
                "you have too many requests waiting for news; send this one again later, or without wait"
            }
            Busy::Caller(_) => {
                "you have too many requests in progress; send this one again once they are answered"
            }
        };
        Self::new(Code::Overloaded, detail)
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let cells: Vec<_> = error.cells().iter().map(|&cell| cell.into()).collect();
        let (reason, cells) = (error.reason(), (!cells.is_empty()).then_some(cells));
        Self::new(error.code, error.to_string())
            .with(|it| (it.field, it.reason, it.cells) = (error.field.clone(), reason, cells))
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        let problem = Self::new(refusal.into(), refusal.to_string());
        if refusal == Refusal::NoMoveLimit { problem.in_field("moves") } else { problem }
    }
}

impl From<GameError> for Problem {
    fn from(error: GameError) -> Self {
        match error {
            GameError::Invalid(error) => error.into(),
            GameError::InBatch(index, error) => Self::from(*error).at_move(index),
            GameError::Refused(refusal) => refusal.into(),
            GameError::NotFound => {
                Self::new(Code::GameNotFound, "no game has this id; it may have been deleted")
            }
            GameError::StaleTurn { turn } => Self::new(
                    Code::StaleTurn,
                    format!(
                        "the game is at turn {turn}; fetch the turns that you missed, then decide again"
                    ),
                ).with(|it| it.turn = Some(turn)),
            GameError::LostCursor(cursor) => Self::new(
                Code::InvalidRequest,
                "cursor: may have passed games whose ends were lost when this database was restored from a backup; go on from next_cursor",
            )
            .in_field("cursor")
            .with(|it| it.next_cursor = Some(cursor)),
            GameError::NotStarted => Self::new(
                Code::NotStarted,
                "this game is timed, and its board is hidden until its clock runs; send POST /games/{id}/start",
            ),
            GameError::TooSoon { wait_ms } => Self::new(
                    Code::TooSoon,
                    "the level's pace_ms has not passed since the last move; send this one again after retry_after_ms",
                ).with(|it| it.retry_after_ms = Some(wait_ms)),
            GameError::WrongNumber { next } => Self::new(
                    Code::WrongNumber,
                    format!(
                        "this game was not stored: the pass waits for game {next}, and each number before that has a game, perhaps another device's. Send game {next} next, or its number alone if it was played and is lost"
                    ),
                ).with(|it| it.next = Some(next)),
            GameError::Overloaded(busy) => busy.into(),
            GameError::StorageUnavailable => Self::new(
                Code::StorageUnavailable,
                "the database is not available, and nothing was changed; send the request again shortly",
            ),
            GameError::OutcomeUnknown => Self::new(
                Code::OutcomeUnknown,
                "the database's answer was lost; send the same request again, with the same expected_turn, grant_id or Idempotency-Key, to learn which way it went",
            ),
            GameError::Damaged(cause) => Self::new(
                Code::GameDamaged,
                format!(
                    "this game is damaged in storage: {cause}; restore it from a backup, or delete it"
                ),
            ),
        }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let Self { code, document } = self;
        METRICS.refused(code.name());
        let body = json::write(&document) + "\n";
        let mut response =
            (code.status(), [(header::CONTENT_TYPE, CONTENT_TYPE)], body).into_response();
        if code.is_retryable() {
            let seconds = document.retry_after_ms.map_or(1, |wait| wait.div_ceil(1000));
            response.headers_mut().insert(header::RETRY_AFTER, seconds.into());
        }
        if code == Code::Unauthorized {
            response
                .headers_mut()
                .insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        // For the request's log line.
        response.extensions_mut().insert(code);
        response
    }
}
