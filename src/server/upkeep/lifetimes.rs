//! Ending games that are left idle, and deleting old ones.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::sweep::{GAMES_A_COMMIT, MAX_BATCHES, each, report, rest_after};
use crate::server::error::Result;
use crate::server::games::{Finish, Games};
use crate::server::store::Time;

/// Each is nothing for "never".
#[derive(Clone, Copy)]
pub struct Lifetimes {
    pub expire_after: Option<Duration>,
    pub expire_offline_after: Option<Duration>,
    pub pack_after: Option<Duration>,
    pub retain_for: Option<Duration>,
}

pub async fn run(games: &Arc<Games>, lifetimes: Lifetimes) {
    let Lifetimes { expire_after, expire_offline_after, retain_for, .. } = lifetimes;
    let all = [expire_after, expire_offline_after, retain_for];
    let Some(shortest) = all.into_iter().flatten().min() else { return };
    let pause = (shortest / 10).clamp(Duration::from_millis(200), Duration::from_secs(60));
    let ago = |span| games.store.now().before(span);
    loop {
        for (offline, idle) in [(false, expire_after), (true, expire_offline_after)] {
            if let Some(idle) = idle {
                report("expiry", expire(games, offline, ago(idle)).await);
            }
        }
        if let Some(kept) = retain_for {
            report("retention", delete_ended(games, ago(kept)).await);
        }
        tokio::time::sleep(pause).await;
    }
}

async fn expire(games: &Arc<Games>, offline: bool, idle_since: Time) -> Result<()> {
    let mut place = (Time(i64::MIN), 0);
    for _ in 0..MAX_BATCHES {
        let began = Instant::now();
        let idle = games.store.idle(offline, idle_since, place, GAMES_A_COMMIT).await?;
        let Some(last) = idle.last() else { break };
        place = (last.time, last.position);
        let expire = |permit, id| async move {
            games.finish(&permit, id, Finish::Expired { idle_since }).await
        };
        each(games, &idle, expire).await?;
        rest_after(began).await;
    }
    Ok(())
}

/// Deletes the games that ended, and the passes that expired, before this time.
async fn delete_ended(games: &Arc<Games>, before: Time) -> Result<()> {
    for _ in 0..MAX_BATCHES {
        let began = Instant::now();
        let old = games.store.ended_before(before, GAMES_A_COMMIT).await?;
        each(games, &old, |permit, id| async move { games.delete(&permit, id).await }).await?;
        if old.is_empty() && !games.store.delete_passes(before, GAMES_A_COMMIT).await? {
            break;
        }
        rest_after(began).await;
    }
    Ok(())
}
