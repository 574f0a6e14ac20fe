//! What every sweep over stored games shares.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use uuid::Uuid;

use crate::server::admission::{Client, Permit, Resource, Topic};
use crate::server::error::{GameError, Result};
use crate::server::games::Games;
use crate::server::store::Listed;

/// The games that share one commit. They are few, so that players keep most of the writer.
pub const GAMES_A_COMMIT: u32 = 64;
/// After this many batches a sweep stops, and leaves the rest to the next.
pub const MAX_BATCHES: usize = 10_000;
const MAX_REST: Duration = Duration::from_secs(1);

pub async fn admit(games: &Games) -> Result<Permit> {
    Ok(games.shares.of(Client::Sweeper, Topic::Upkeep).admit(Resource::Play).await?)
}

/// Changes all of these games at once, and returns those that are damaged. A game that is gone is passed over.
pub async fn each<T, Changing: Future<Output = Result<T>>>(
    games: &Games,
    listed: &[Listed],
    change: impl Fn(Permit, Uuid) -> Changing,
) -> Result<Vec<Uuid>> {
    let change = &change;
    let changes = Vec::from_iter(
        listed
            .iter()
            .map(|&Listed { id, .. }| async move { change(admit(games).await?, id).await }),
    );
    let mut damaged = Vec::new();
    for (game, outcome) in listed.iter().zip(join_all(changes).await) {
        match outcome {
            Ok(_) | Err(GameError::NotFound) => {}
            Err(GameError::Damaged(_)) => damaged.push(game.id),
            Err(error) => return Err(error),
        }
    }
    Ok(damaged)
}

/// Keeps work that can wait to a quarter of the time, so that most swaps never meet it.
pub async fn rest_after(began: Instant) {
    tokio::time::sleep((3 * began.elapsed()).min(MAX_REST)).await;
}

pub fn report(sweep: &str, result: Result<()>) {
    if let Err(error) = result {
        tracing::warn!(sweep, ?error, "a sweep stopped early, and will go on later");
    }
}
