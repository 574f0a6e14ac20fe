//! Live games: load, play, commit, answer.

mod cache;
mod commands;
mod create;
mod history;
mod lists;
mod live;
mod sweep;
mod transact;

use std::sync::Arc;

use tokio::sync::{Mutex, OwnedSemaphorePermit, Semaphore, SemaphorePermit};
use tokio_util::task::TaskTracker;
use uuid::Uuid;

pub use create::Creation;
pub use history::Disclosure;
pub use lists::{PAGE_WORK, Page, Place};
pub use live::{GameView, TurnView};
pub use sweep::Lifetimes;

use self::cache::Cache;
use self::commands::{Finish, Play, Played};
use crate::engine::{Action, Refusal, Swap};
use crate::lane::{Lane, cores, joined};
use crate::store::{Change, Commit, Store, StoreError};
use crate::wire::Error;

/// A page of turns, records or games stops once it is this long. It always has one item, however long.
/// Half of what the replay routes take, which leaves room for a reader to write a page out again.
const PAGE_BYTES: usize = 4 << 20;

#[derive(Debug)]
pub enum GameError {
    NotFound,
    Invalid(Error),
    Refused(Refusal),
    StaleTurn {
        turn: u32,
    },
    IdempotencyMismatch,
    Overloaded,
    StorageUnavailable,
    OutcomeUnknown,
    /// A newer node has stored rules, a field or a move that this release does not know.
    FromNewerRelease,
    /// What is stored does not replay. The text says where, and holds no secret.
    Damaged(String),
}

impl From<StoreError> for GameError {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Unavailable(cause) => {
                tracing::warn!(cause, "storage is unavailable");
                Self::StorageUnavailable
            }
            StoreError::Unknown(_) => Self::OutcomeUnknown,
            StoreError::FromNewerRelease => Self::FromNewerRelease,
            StoreError::Unreadable(cause) => Self::Damaged(cause),
        }
    }
}

type Result<T> = std::result::Result<T, GameError>;

/// An answer, and whether it repeats the one that an earlier request got.
pub struct Answer<T> {
    pub view: T,
    pub repeated: bool,
}

pub struct Games {
    store: Store,
    cache: Cache,
    /// One permit for each request in progress, which bounds every queue below.
    admission: Arc<Semaphore>,
    /// The changes in progress, which shutdown waits for.
    changes: TaskTracker,
    /// For deals, and for turns and hints on big boards.
    play_lane: Lane,
    /// For the replays that a player's next move waits on: loads and retries.
    load_lane: Lane,
    /// Reading the past has its own lane and its own queue, so that it never holds up play.
    history_lane: Lane,
    history_admission: Semaphore,
    /// Anyone may ask whether storage answers, so they share one connection.
    storage_check: Mutex<()>,
}

impl Games {
    pub fn new(store: Store, cache_bytes: usize, max_requests: usize) -> Self {
        Self {
            store,
            cache: Cache::new(cache_bytes),
            admission: Arc::new(Semaphore::new(max_requests)),
            changes: TaskTracker::new(),
            play_lane: Lane::new(2 * cores()),
            load_lane: Lane::new(4 * cores()),
            history_lane: Lane::new(cores().max(2)),
            history_admission: Semaphore::new(max_requests),
            storage_check: Mutex::new(()),
        }
    }

    pub async fn get(&self, id: Uuid) -> Result<GameView> {
        let _admitted = self.admit()?;
        Ok(self.current(id).await?.view(id))
    }

    pub async fn hints(&self, id: Uuid) -> Result<Vec<Swap>> {
        let _admitted = self.admit()?;
        let live = self.current(id).await?;
        Ok(if live.is_big() {
            self.play_lane.run(move || live.game.hints()).await
        } else {
            live.game.hints()
        })
    }

    pub async fn play(
        self: &Arc<Self>,
        id: Uuid,
        action: Action,
        expected_turn: Option<u32>,
    ) -> Result<Answer<TurnView>> {
        self.uncancelled(move |games| async move {
            let play = Play { action, expected_turn };
            match games.transact(id, &play).await? {
                Played::Now(view) => Ok(Answer { view: *view, repeated: false }),
                Played::Before { from_turn } => Box::pin(games.repeat_turn(id, from_turn)).await,
            }
        })
        .await
    }

    /// The first answer to a grant, if the game has had it.
    pub async fn earlier_grant(
        &self,
        id: Uuid,
        grant_id: &str,
    ) -> Result<Option<Answer<TurnView>>> {
        let _admitted = self.admit()?;
        let key = self.store.key(id).await?.ok_or(GameError::NotFound)?;
        match self.store.turn_of_grant(key, grant_id).await? {
            Some(turn) => self.repeat_turn(id, turn.saturating_sub(1)).await.map(Some),
            None => Ok(None),
        }
    }

    pub async fn finish(
        self: &Arc<Self>,
        id: Uuid,
        expected_turn: Option<u32>,
    ) -> Result<GameView> {
        self.uncancelled(move |games| async move {
            games.transact(id, &Finish::Player { expected_turn }).await
        })
        .await
    }

    /// Needs no replay, so a damaged game can be deleted too.
    pub async fn delete(self: &Arc<Self>, id: Uuid) -> Result<()> {
        self.uncancelled(move |games| async move {
            let key = games.store.key(id).await?.ok_or(GameError::NotFound)?;
            let slot = games.cache.slot_or_new(id).await;
            let mut held = games.cache.hold(&slot).await?;
            held.set(None);
            match games.store.commit(Change::Delete(key)).await? {
                Commit::Done(_) => Ok(()),
                Commit::Conflict => Err(GameError::NotFound),
            }
        })
        .await
    }

    /// Takes no place in the queue: if busy nodes left the service, the rest would only be busier.
    pub async fn check_storage(&self) -> Result<()> {
        let _alone = self.storage_check.lock().await;
        Ok(self.store.token_secret().await.map(drop)?)
    }

    /// Waits for the changes in progress.
    pub async fn drain(&self) {
        self.changes.close();
        self.changes.wait().await;
    }

    fn admit(&self) -> Result<OwnedSemaphorePermit> {
        Arc::clone(&self.admission).try_acquire_owned().map_err(|_| GameError::Overloaded)
    }

    fn admit_to_history(&self) -> Result<SemaphorePermit<'_>> {
        self.history_admission.try_acquire().map_err(|_| GameError::Overloaded)
    }

    /// A client that hangs up drops its handler at any `await`. In a task of its own, a change
    /// goes on to the end, and so the cache never misses a commit.
    async fn uncancelled<T, F>(self: &Arc<Self>, change: impl FnOnce(Arc<Self>) -> F) -> Result<T>
    where
        T: Send + 'static,
        F: Future<Output = Result<T>> + Send + 'static,
    {
        // Boxed, or its kilobytes would be copied into each future that wraps it.
        let (admitted, change) = (self.admit()?, Box::pin(change(Arc::clone(self))));
        joined(self.changes.spawn(async move { (change.await, drop(admitted)).0 })).await
    }
}
