//! The route by which a game that was played with no signal catches up.

use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;

use crate::server::admission::Resource;
use crate::server::error::GameError;
use crate::server::games::{Answer, Batch, GameView};
use crate::server::http::Shared;
use crate::server::http::access::{Caller, Rule};
use crate::server::http::context::RequestContext;
use crate::server::http::extract::{GameId, Json, turn_number};
use crate::server::http::reply::{self, Reply};
use crate::wire::Error;
use crate::wire::json::{at_most, strict_object};
use crate::wire::moves::{Move, RecordedMove};

const MAX_MOVES: usize = 1000;

strict_object! {
    pub struct MovesRequest {
        /// The `turn` that the first move was played from.
        #[schema(value_type = i32, minimum = 0)]
        expected_turn: i64,
        /// As in a record. Each `score` and `digest` that is present is checked.
        #[schema(max_items = 1000)]
        moves: Option<Vec<RecordedMove>>,
        /// End the game after them.
        finish: Option<bool>,
    }
}

#[derive(Serialize, ToSchema)]
struct MovesAnswer {
    game: GameView,
}

/// Send the moves of an offline game
///
/// All are committed, or none; a refusal has the move's `index`. Sending again is safe, and so is a longer batch
/// that begins with moves that have landed. They are played after any grant of moves or boosters that has come
/// meanwhile. A grant among them needs an API key, or a pass's token, whose allowance then pays for it.
#[utoipa::path(
    post, path = "/games/{id}/moves", tag = "games", request_body = MovesRequest,
    responses((
        status = 200, description = "The game after them.", body = MovesAnswer,
        headers(("Idempotent-Replayed" = String, description = "`true` if all of it had landed before.")),
    )),
)]
pub async fn send_moves(
    State(app): Shared,
    context: RequestContext,
    GameId(id): GameId,
    Json(request): Json<MovesRequest>,
) -> Reply {
    let expected_turn = turn_number("expected_turn", request.expected_turn)?;
    let mut batch = read_batch(expected_turn, request.moves, request.finish)?;
    if let Caller::Pass(pass) = context.caller {
        batch.paid_by = Some(pass);
    } else if let Some((index, _)) =
        batch.moves_from(0).find(|(_, played)| played.grant_id().is_some())
    {
        Rule::Manage.admit(context.caller, Some(id)).map_err(|problem| problem.at_move(index))?;
    }
    let permit = context.admit(Resource::Play).await?;
    let Answer { view: game, repeated } = app.games.play_batch(&permit, id, batch).await?;
    Ok(reply::marked_if_repeated(reply::long_json(&permit, MovesAnswer { game }).await, repeated))
}

pub fn read_batch(
    expected_turn: u32,
    moves: Option<Vec<RecordedMove>>,
    finish: Option<bool>,
) -> Result<Batch, GameError> {
    let read = |(index, recorded): (usize, &RecordedMove)| {
        let located = |error: Error| {
            GameError::from(error.in_field(&format!("moves[{index}]"))).at_move(index)
        };
        Ok((Move(recorded.action().map_err(located)?), recorded.claims()))
    };
    let moves = at_most("moves", moves, MAX_MOVES)?;
    let moves = moves.iter().enumerate().map(read).collect::<Result<_, GameError>>()?;
    Ok(Batch { expected_turn, moves, finish: finish.unwrap_or(false), paid_by: None })
}
