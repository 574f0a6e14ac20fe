//! Deleting a game, or all of a player's.

use std::sync::Arc;

use futures_util::future::join_all;
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::notifier::Subject;
use super::sweep::GAMES_A_COMMIT;
use super::{GameError, Games, Result};
use crate::server::admission::Permit;
use crate::server::store::{Change, Commit};

const MAX_GAMES_A_REQUEST: u32 = 10_000;

#[derive(Serialize, ToSchema)]
pub struct Erased {
    /// How many games this request deleted.
    deleted: u32,
    /// If true, send the request again. One deletes up to 10,000 games.
    has_more: bool,
}

impl Games {
    /// Needs no replay, so a damaged game can be deleted too.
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

    pub async fn erase(self: &Arc<Self>, permit: &Permit, reference: String) -> Result<Erased> {
        let (mut deleted, mut left) = (0, MAX_GAMES_A_REQUEST);
        loop {
            let most = left.clamp(1, GAMES_A_COMMIT);
            let games = self.store.created_before(i64::MAX, most, Some(reference.clone())).await?;
            if games.is_empty() || left == 0 {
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
