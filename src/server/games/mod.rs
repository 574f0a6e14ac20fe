//! Live games: load, play, commit, answer.

mod allowance;
mod cache;
mod checkpoints;
mod commands;
mod live;
mod notifier;
mod replay;
mod transact;
mod trial;
mod uncancelled;
mod view;

use std::sync::Arc;

use tokio::sync::{Mutex, Semaphore};
use tokio_util::task::TaskTracker;
use uuid::Uuid;

pub use allowance::balance;
pub use commands::{Batch, Creation, Erased, Finish, LevelChoice, NewPass, PassGame, Play};
pub use live::{Live, Viewer, check_playable_offline, numbered};
pub use notifier::Subject;
pub use replay::{Purpose, Replayed, Span, Stored};
pub use trial::is_trial;
pub use view::{Answer, GameView, TurnView};

use self::cache::Cache;
use self::checkpoints::Checkpoints;
use self::notifier::Notifier;
use super::admission::{Permit, Shares};
use super::catalogue::Catalogue;
use super::error::Result;
use super::store::Store;
use crate::wire::hints::Hints;

/// The replays of each [`Purpose`] that hold their moves in memory. The rest wait without them.
const MAX_OPEN_REPLAYS: usize = 32;
/// Checkpoints get this part of the cache's size, on top of it.
const CHECKPOINTS_PART: usize = 8;

pub struct Games {
    pub store: Arc<Store>,
    pub catalogue: Catalogue,
    pub notifier: Notifier,
    /// Every request comes with a permit from here, which bounds every queue below.
    pub shares: Arc<Shares>,
    cache: Cache,
    checkpoints: Arc<Checkpoints>,
    /// The changes in progress, which shutdown waits for.
    changes: TaskTracker,
    /// The places for open replays, by [`Purpose`].
    open_replays: [Semaphore; 2],
    /// Anyone may ask whether storage answers, so they all share one connection.
    storage_check: Mutex<()>,
}

impl Games {
    pub fn new(store: Store, cache_bytes: usize, max_requests: usize) -> Self {
        let store = Arc::new(store);
        Self {
            catalogue: Catalogue::new(Arc::clone(&store)),
            store,
            notifier: Notifier::default(),
            shares: Shares::new(max_requests),
            cache: Cache::new(cache_bytes),
            checkpoints: Arc::new(Checkpoints::new(cache_bytes / CHECKPOINTS_PART)),
            changes: TaskTracker::new(),
            open_replays: [(); 2].map(|()| Semaphore::new(MAX_OPEN_REPLAYS)),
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
        let (is_slow, game) = (live.game.has_slow_turns(), live.game);
        if !is_slow {
            return Ok(Hints::of(game.level.compiled(), game.hints(), game.taps()));
        }
        let mut ranking = game.state.ranking();
        let next = move || {
            let level = game.level.compiled();
            Some(Hints::of(level, ranking.advance(game.state.context(level))?, game.taps()))
        };
        Ok(permit.run_in_slices(next).await)
    }

    /// Checks that storage answers. It needs no permit: if busy nodes left the service, the rest would only be busier.
    pub async fn check_storage(&self) -> Result<()> {
        let _alone = self.storage_check.lock().await;
        Ok(self.store.token_secret().await.map(drop)?)
    }

    /// Waits for the changes in progress.
    pub async fn drain(&self) {
        self.changes.close();
        self.changes.wait().await;
    }
}
