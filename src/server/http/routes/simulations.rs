//! The level lab.

use super::replays::admit_check;
use crate::lab::job::{Answer, SimulationRequest};
use crate::server::admission::{Resource, Topic};
use crate::server::http::context::RequestContext;
use crate::server::http::extract::Json;
use crate::server::http::reply::{self, Reply};

/// See how hard a level is, or tune it
///
/// A bot plays the level many times. Nothing is stored. A request has a budget of work, of about half a minute on one
/// core; it yields to other checks between games, and stops if its caller leaves.
#[utoipa::path(
    post, path = "/simulations", tag = "levels", request_body = SimulationRequest,
    responses((status = 200, description = "What the bot's games showed.", body = Answer)),
)]
pub async fn simulate(context: RequestContext, Json(request): Json<SimulationRequest>) -> Reply {
    let permit =
        admit_check(context.share.about(Topic::Simulations).charge(Resource::Checks)).await?;
    let mut job = permit.run(move || request.begin()).await?;
    let answer = permit.run_in_slices(move || job.advance()).await?;
    Ok(reply::long_json(&permit, answer).await)
}
