//! The one way in which a game is read or changed: hold its slot, decide on a copy, commit, publish.

use std::sync::Arc;

use uuid::Uuid;

use super::cache::{Held, Slot};
use super::live::Live;
use super::{GameError, Games, Result};
use crate::metrics::METRICS;
use crate::store::{Advance, Change, Commit, Ending, StoredMove};

/// How often a change is decided anew because another node got in first.
const MAX_ATTEMPTS: usize = 16;
/// The moves of other nodes that are played on an async thread, on a small board.
const MAX_MOVES_INLINE: usize = 8;

/// Something that a request wants done to a game.
pub(super) trait Command: Sync {
    type Answer: Send;

    /// May be asked again with a newer `live`, and must not change anything itself.
    fn decide(
        &self,
        games: &Games,
        id: Uuid,
        live: &Live,
    ) -> impl Future<Output = Result<Decision<Self::Answer>>> + Send;
}

pub(super) struct Decision<T> {
    pub answer: T,
    pub update: Option<Update>,
}

pub(super) struct Update {
    pub next: Live,
    pub played: Option<StoredMove>,
    pub grant_id: Option<String>,
}

impl Games {
    /// A copy of the game as it is stored now.
    pub(super) async fn current(&self, id: Uuid) -> Result<Live> {
        let slot = self.slot(id).await?;
        let mut held = self.cache.hold(&slot).await?;
        if held.get().is_none() || self.store.is_shared() {
            Box::pin(self.refresh(id, &mut held)).await?;
        }
        held.get().cloned().ok_or(GameError::NotFound)
    }

    pub(super) async fn transact<C: Command>(&self, id: Uuid, command: &C) -> Result<C::Answer> {
        let slot = self.slot(id).await?;
        let mut held = self.cache.hold(&slot).await?;
        let mut known_current = !self.store.is_shared();
        for _ in 0..MAX_ATTEMPTS {
            if held.get().is_none() {
                Box::pin(self.refresh(id, &mut held)).await?;
                known_current = true;
            }
            let live = held.get().ok_or(GameError::NotFound)?;
            let (answer, Update { next, played, grant_id }) =
                match command.decide(self, id, live).await {
                    Ok(Decision { answer, update: Some(update) }) => (answer, update),
                    // No commit will show whether this was decided on a stale copy, so ask.
                    unwritten => {
                        if known_current || !Box::pin(self.refresh(id, &mut held)).await? {
                            return unwritten.map(|decision| decision.answer);
                        }
                        known_current = true;
                        continue;
                    }
                };
            let at = next.changed_at;
            let ending = next.game.state.end_reason.map(|reason| Ending { at, reason });
            let (key, from, to, turn) =
                (live.key, live.version(id), next.version(id), next.game.turn());
            match self
                .store
                .commit(Change::Advance(Advance {
                    key,
                    from,
                    to,
                    turn,
                    at,
                    played,
                    grant_id,
                    ending,
                }))
                .await
            {
                Ok(Commit::Done(_)) => {
                    held.set(Some(next));
                    return Ok(answer);
                }
                Ok(Commit::Conflict) => {
                    Box::pin(self.refresh(id, &mut held)).await?;
                    known_current = true;
                }
                Err(error) => {
                    let error = GameError::from(error);
                    if matches!(error, GameError::OutcomeUnknown) {
                        held.set(None);
                    }
                    return Err(error);
                }
            }
        }
        Err(GameError::Overloaded)
    }

    async fn slot(&self, id: Uuid) -> Result<Arc<Slot>> {
        if let Some(slot) = self.cache.slot(id).await {
            return Ok(slot);
        }
        // Made-up ids must not push real games out of the cache.
        Box::pin(self.store.key(id)).await?.ok_or(GameError::NotFound)?;
        Ok(self.cache.slot_or_new(id).await)
    }

    /// Makes the slot agree with storage, and returns whether it did not before.
    async fn refresh(&self, id: Uuid, held: &mut Held<'_>) -> Result<bool> {
        let Some(head) = self.store.head(id).await? else {
            held.set(None);
            return Err(GameError::NotFound);
        };
        if let Some(behind) = held.get() {
            if behind.version(id) == head.version {
                return Ok(false);
            }
            let (behind, moves) =
                (behind.clone(), self.store.moves(head.key, behind.game.turn()..head.turn).await?);
            // This fails if the database has been rewound, and then the game is loaded afresh.
            let caught_up = if moves.len() <= MAX_MOVES_INLINE && !behind.is_big() {
                behind.catch_up(&moves, head)
            } else {
                self.load_lane.run(move || behind.catch_up(&moves, head)).await
            };
            held.set(caught_up.ok());
        }
        if held.get().is_none() {
            let live =
                self.replay(&self.load_lane, head, head.turn, |stored| stored.present()).await?;
            METRICS.loads.inc();
            held.set(Some(live));
        }
        Ok(true)
    }
}
