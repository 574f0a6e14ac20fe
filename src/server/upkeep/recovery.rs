//! Making a restored database safe to serve. Its players and readers have seen a future that it lacks.

use std::sync::Arc;

use super::sweep::{admit, each};
use crate::server::error::Result;
use crate::server::games::{Finish, Games};
use crate::server::store::{Store, StoreError};

const GAMES_A_COMMIT: u32 = 256;

#[derive(Default)]
pub struct Recovered {
    /// Why the old database's orders and erasures have not all carried over.
    pub not_carried: Option<StoreError>,
    pub erased_games: u64,
    pub void_games: usize,
}

/// `old` is the database that the restored one replaces. Each step is harmless to repeat.
pub async fn recover(
    games: &Arc<Games>,
    old: Option<&Store>,
    nothing_lost: bool,
) -> Result<Recovered> {
    let mut done = Recovered::default();
    if let Some(old) = old {
        done.not_carried = games.store.carry_over(old).await.err();
        done.erased_games = erase_again(games).await?;
    }
    if !nothing_lost {
        games.store.skip_lost_positions().await?;
        games.store.renew_offline_games().await?;
        done.void_games = void_live_games(games).await?;
    }
    Ok(done)
}

/// Only hashes of erased references are kept, so this goes through every reference that there is.
async fn erase_again(games: &Arc<Games>) -> Result<u64> {
    let (permit, mut after, mut erased) = (admit(games).await?, String::new(), 0);
    loop {
        let mut references = games.store.references_after(&after).await?;
        for reference in &references {
            let Some(at) = games.store.erased_at(reference).await? else { continue };
            erased += u64::from(games.erase(&permit, reference, at, u32::MAX).await?.deleted);
        }
        let Some(last) = references.pop() else { return Ok(erased) };
        after = last;
    }
}

/// Their players have seen the refills that come next, or the seed itself.
async fn void_live_games(games: &Arc<Games>) -> Result<usize> {
    let (mut key, mut voided) = (0, 0);
    loop {
        let live = games.store.live_with_hidden_seed(key, GAMES_A_COMMIT).await?;
        let Some(last) = live.last() else { return Ok(voided) };
        key = last.position;
        let void = |permit, id| async move { games.finish(&permit, id, Finish::Rewound).await };
        voided += live.len() - each(games, &live, void).await?.len();
    }
}
