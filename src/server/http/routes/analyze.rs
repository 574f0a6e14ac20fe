//! The matches and legal swaps of any board.

use super::replays::admit_check;
use crate::lab::analyze::{Analysis, BoardQuestion};
use crate::server::admission::Resource;
use crate::server::http::context::RequestContext;
use crate::server::http::extract::Json;
use crate::server::http::reply::{self, Reply};

/// Find a board's matches and legal swaps
///
/// Nothing is stored.
#[utoipa::path(
    post, path = "/analyze", tag = "games", request_body = BoardQuestion,
    responses((status = 200, description = "The matches and the swaps.", body = Analysis)),
)]
pub async fn analyze(context: RequestContext, Json(question): Json<BoardQuestion>) -> Reply {
    let permit = admit_check(context.share.charge(Resource::Checks)).await?;
    let next = permit.run(move || question.answer_in_parts()).await?;
    Ok(reply::long_json(&permit, permit.run_in_slices(next).await).await)
}
