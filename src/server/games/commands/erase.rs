//! Deleting a game, or all of a player's.

use std::sync::Arc;

use futures_util::future::join_all;
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::server::admission::Permit;
use crate::server::error::{GameError, Result};
use crate::server::games::Games;
use crate::server::games::notifier::Subject;
use crate::server::store::{Change, Commit, Time};

/// The deletes that share one commit. They are few, so that players keep most of the writer.
const GAMES_A_COMMIT: u32 = 64;

#[derive(Serialize, ToSchema)]
pub struct Erased {
    /// How many games this request deleted.
    pub deleted: u32,
    /// If true, send the request again. One deletes up to 10,000 games.
    has_more: bool,
}

impl Games {
    /// Deletes a game without replaying it, so a damaged game can be deleted too.
    pub async fn delete(self: &Arc<Self>, permit: &Permit, id: Uuid) -> Result<()> {
        self.uncancelled(permit, move |games, _| async move {
            let key = games.store.key(id).await?.ok_or(GameError::NotFound)?;
            let slot = games.cache.slot_or_new(id).await;
            let mut held = games.cache.hold(&slot).await?;
            held.set(None);
            games.checkpoints.forget(id);
            let deleted = games.store.commit(Change::Delete(key)).await?;
            games.notifier.tell(Subject::Game(id), None);
            if deleted == Commit::Conflict { Err(GameError::NotFound) } else { Ok(()) }
        })
        .await
    }

    /// Deletes a player's passes, and up to `most` of their games, of those that were created by `at`.
    pub async fn erase(
        self: &Arc<Self>,
        permit: &Permit,
        reference: &str,
        at: Time,
        most: u32,
    ) -> Result<Erased> {
        // Passes go first, so that none can add a game meanwhile.
        self.store.begin_erasure(reference, at).await?;
        let (mut deleted, mut left) = (0, most);
        loop {
            let games = self.store.games_of(reference, at, left.clamp(1, GAMES_A_COMMIT)).await?;
            if games.is_empty() || left == 0 {
                self.store.end_erasure().await?;
                return Ok(Erased { deleted, has_more: !games.is_empty() });
            }
            left -= games.len() as u32;
            for result in join_all(games.iter().map(|game| self.delete(permit, game.id))).await {
                match result {
                    Ok(()) => deleted += 1,
                    Err(GameError::NotFound) => {}
                    Err(error) => return Err(error),
                }
            }
        }
    }
}
