//! More levels like one.

use super::replays::admit_check;
use crate::lab::generate::request::{Variations, VariationsRequest};
use crate::server::admission::{Resource, Topic};
use crate::server::http::context::RequestContext;
use crate::server::http::extract::Json;
use crate::server::http::reply::{self, Reply};

/// Make more levels like one
///
/// Each has the level's pieces, goals and size, drawn anew and tuned to a win rate. Nothing is stored. A request has
/// the budget of work of a simulation; it yields to other checks between games, and stops if its caller leaves.
#[utoipa::path(
    post, path = "/variations", tag = "levels", request_body = VariationsRequest,
    responses((status = 200, description = "The new levels.", body = Variations)),
)]
pub async fn make_variations(
    context: RequestContext,
    Json(request): Json<VariationsRequest>,
) -> Reply {
    let permit =
        admit_check(context.share.about(Topic::Simulations).charge(Resource::Checks)).await?;
    let mut job = permit.run(move || request.begin()).await?;
    let answer = permit.run_in_slices(move || job.advance()).await;
    Ok(reply::long_json(&permit, answer).await)
}
