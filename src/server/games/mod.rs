//! Live games: load, play, commit, answer.

pub mod batch;
pub mod cache;
pub mod checkpoints;
pub mod clock;
pub mod commands;
pub mod create;
pub mod erase;
pub mod live;
pub mod notifier;
pub mod replay;
pub mod transact;

pub use super::catalogue::{self, compiled, statistics};
pub use super::reports::{history, lists, record as report};
pub use super::upkeep as sweep;

use std::sync::Arc;

use serde::Serialize;
use serde_json::value::RawValue;
use tokio::sync::{Mutex, Semaphore};
use tokio_util::task::TaskTracker;
use uuid::Uuid;

pub use batch::Batch;
pub use catalogue::{CatalogueEntry, check_level_name};
pub use clock::Viewer;
pub use commands::Play;
pub use create::{Creation, LevelChoice};
pub use erase::Erased;
pub use history::TurnPage;
pub use lists::{FeedOf, ListPosition, PAGE_WORK, Page};
pub use live::{GameView, TurnView};
pub use notifier::Subject;
pub use report::{Disclosure, GameResult};
pub use statistics::LevelStats;
pub use sweep::Lifetimes;

use self::cache::Cache;
use self::checkpoints::Checkpoints;
use self::commands::{Finish, Played};
use self::compiled::Compiled;
use self::notifier::Notifier;
use crate::engine::Refusal;
use crate::server::admission::lane::joined;
use crate::server::admission::{Busy, Permit, Shares};
use crate::server::store::{Store, StoreError};
use crate::wire::Error;
use crate::wire::hints::Hints;

/// A page of turns, records or games stops once it is this long. It always has one item, however long.
/// Half of what the replay routes take, which leaves room for a reader to write a page out again.
pub const PAGE_BYTES: usize = 4 << 20;
/// Of each kind. Only these hold their moves in memory; the rest wait without them.
const MAX_OPEN_REPLAYS: usize = 32;
/// Checkpoints get this part of the cache's size, on top of it.
const CHECKPOINTS_PART: usize = 8;

/// An item of a page, written already, so that its length is known.
pub type Written = Box<RawValue>;

pub fn written(item: &impl Serialize) -> Written {
    serde_json::value::to_raw_value(item).expect("our types have only string keys")
}

#[derive(Debug)]
pub enum GameError {
    NotFound,
    LevelNotFound,
    Invalid(Error),
    Refused(Refusal),
    /// Of the move with this index.
    InBatch(usize, Box<GameError>),
    StaleTurn {
        turn: u32,
    },
    NotStarted,
    TooSoon {
        wait_ms: u64,
    },
    Mismatch(Reused),
    Overloaded(Busy),
    StorageUnavailable,
    OutcomeUnknown,
    /// A newer node has stored rules, a field or a move that this release does not know.
    FromNewerRelease,
    /// What is stored does not replay. The text says where, and holds no secret.
    Damaged(String),
}

/// What has been used for another request.
#[derive(Debug)]
pub enum Reused {
    IdempotencyKey,
    Order,
    Grant,
}

impl GameError {
    pub fn at_move(self, index: usize) -> Self {
        Self::InBatch(index, Box::new(self))
    }
}

impl From<Busy> for GameError {
    fn from(busy: Busy) -> Self {
        Self::Overloaded(busy)
    }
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

pub type Result<T> = std::result::Result<T, GameError>;

/// An answer, and whether it repeats the one that an earlier request got.
pub struct Answer<T> {
    pub view: T,
    pub repeated: bool,
}

pub struct Games {
    pub store: Store,
    pub cache: Cache,
    pub levels: Arc<Compiled>,
    pub checkpoints: Arc<Checkpoints>,
    pub notifier: Notifier,
    /// Every request comes with a permit from here, which bounds every queue below.
    pub shares: Arc<Shares>,
    /// The changes in progress, which shutdown waits for.
    changes: TaskTracker,
    /// The replays that a player's next move waits on: loads and retries.
    pub loads: Semaphore,
    /// The replays that read the past, apart so that they never hold up play.
    pub readings: Semaphore,
    /// Anyone may ask whether storage answers, so they share one connection.
    storage_check: Mutex<()>,
}

impl Games {
    pub fn new(store: Store, cache_bytes: usize, max_requests: usize) -> Self {
        Self {
            store,
            cache: Cache::new(cache_bytes),
            checkpoints: Arc::new(Checkpoints::new(cache_bytes / CHECKPOINTS_PART)),
            levels: Arc::default(),
            notifier: Notifier::default(),
            shares: Shares::new(max_requests),
            changes: TaskTracker::new(),
            loads: Semaphore::new(MAX_OPEN_REPLAYS),
            readings: Semaphore::new(MAX_OPEN_REPLAYS),
            storage_check: Mutex::new(()),
        }
    }

    pub async fn get(
        self: &Arc<Self>,
        permit: &Permit,
        id: Uuid,
        viewer: Viewer,
    ) -> Result<GameView> {
        let live = self.current(permit, id).await?;
        live.check_started(viewer)?;
        Ok(live.whole_view(id).seen_at(self.store.now()))
    }

    pub async fn hints(self: &Arc<Self>, permit: &Permit, id: Uuid) -> Result<Hints> {
        let live = self.current(permit, id).await?;
        live.check_started(Viewer::Player)?;
        let (is_big, game) = (live.is_big(), live.game);
        if !is_big {
            return Ok(Hints::of(game.level.compiled(), game.hints(), game.taps()));
        }
        let mut ranking = game.state.ranking();
        let next = move || {
            let level = game.level.compiled();
            Some(Hints::of(level, ranking.advance(game.state.context(level))?, game.taps()))
        };
        Ok(permit.run_in_slices(next).await)
    }

    pub async fn play(
        self: &Arc<Self>,
        permit: &Permit,
        id: Uuid,
        play: Play,
    ) -> Result<Answer<TurnView>> {
        match self.change(permit, id, play).await? {
            Played::Now(view) => Ok(Answer { view: *view, repeated: false }),
            // It changes nothing, and so stops if the client hangs up.
            Played::Before { from_turn } => Box::pin(self.repeat_turn(permit, id, from_turn)).await,
        }
    }

    /// The first answer to a grant, if the game has had it.
    pub async fn earlier_grant(
        &self,
        permit: &Permit,
        id: Uuid,
        grant_id: &str,
    ) -> Result<Option<Answer<TurnView>>> {
        let key = self.store.key(id).await?.ok_or(GameError::NotFound)?;
        match self.store.turn_of_grant(key, grant_id).await? {
            Some(turn) => self.repeat_turn(permit, id, turn.saturating_sub(1)).await.map(Some),
            None => Ok(None),
        }
    }

    pub async fn finish(
        self: &Arc<Self>,
        permit: &Permit,
        id: Uuid,
        by: Viewer,
        expected_turn: Option<u32>,
    ) -> Result<GameView> {
        self.change(permit, id, Finish::Requested { by, expected_turn }).await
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

    /// A client that hangs up drops its handler at any `await`. In a task of its own, a change
    /// goes on to the end, and so the cache never misses a commit.
    pub async fn uncancelled<T, F>(
        self: &Arc<Self>,
        permit: &Permit,
        change: impl FnOnce(Arc<Self>, Permit) -> F,
    ) -> Result<T>
    where
        T: Send + 'static,
        F: Future<Output = Result<T>> + Send + 'static,
    {
        // Boxed, or its kilobytes would be copied into each future that wraps it.
        let change = Box::pin(change(Arc::clone(self), permit.clone()));
        let permit = permit.clone();
        joined(self.changes.spawn(async move { (change.await, drop(permit)).0 })).await
    }
}
