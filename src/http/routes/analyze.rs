//! The matches and legal swaps of any board.

use super::replays::in_lane;
use crate::http::extract::Json;
use crate::http::gate::Visit;
use crate::http::reply::Reply;
use crate::lab::analyze::{Analysis, BoardQuestion};
use crate::share::Resource;

/// Find a board's matches and legal swaps
///
/// Nothing is stored.
#[utoipa::path(
    post, path = "/analyze", tag = "games", request_body = BoardQuestion,
    responses((status = 200, description = "The matches and the swaps.", body = Analysis)),
)]
pub async fn analyze(visit: Visit, Json(question): Json<BoardQuestion>) -> Reply {
    in_lane(visit.share.charge(Resource::Checks), move || question.answer()).await
}
