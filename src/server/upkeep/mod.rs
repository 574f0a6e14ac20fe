//! Ending games that are idle or out of time, and deleting old ones. Every node may do it: the changes are conditional.

mod packing;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use uuid::Uuid;

use crate::server::admission::{Client, Permit, Resource, Topic};
use crate::server::games::commands::Finish;
use crate::server::games::{GameError, Games, Result};
use crate::server::store::Time;

/// Games that share one commit. It is small, so that players keep most of the writer.
pub(crate) const GAMES_A_COMMIT: u32 = 64;
/// After this many batches a sweep stops, and leaves the rest to the next.
pub(crate) const MAX_BATCHES: usize = 10_000;

const MAX_REST: Duration = Duration::from_secs(1);
/// Between looks for games whose time is up.
const TICK: Duration = Duration::from_millis(500);
/// Those cannot wait, so they take more of the writer.
const DEADLINES_A_COMMIT: u32 = 256;
/// How long a game that cannot be ended is left alone, so that it does not fill the log.
const RETRY_AFTER: Duration = Duration::from_mins(1);

#[derive(Clone, Copy)]
pub struct Lifetimes {
    pub expire_after: Option<Duration>,
    pub pack_after: Option<Duration>,
    pub retain_for: Option<Duration>,
}

impl Games {
    /// Runs until it is dropped.
    pub async fn sweep(self: Arc<Self>, lifetimes: Lifetimes) {
        tokio::join!(
            self.keep_time(),
            self.keep_lifetimes(lifetimes),
            self.keep_tidy(lifetimes.pack_after),
            self.follow_other_nodes()
        );
    }

    async fn keep_time(self: &Arc<Self>) {
        let (mut passed_over, mut since) = (HashSet::new(), Instant::now());
        loop {
            report("deadlines", self.end_overdue(&mut passed_over).await);
            if since.elapsed() > RETRY_AFTER {
                (passed_over, since) = (HashSet::new(), Instant::now());
            }
            tokio::time::sleep(TICK).await;
        }
    }

    async fn end_overdue(self: &Arc<Self>, passed_over: &mut HashSet<Uuid>) -> Result<()> {
        self.store.check_the_time().await?;
        let mut place = (Time(0), 0);
        for _ in 0..MAX_BATCHES {
            let due = self.store.overdue(self.store.now(), place, DEADLINES_A_COMMIT).await?;
            let Some(&(ends_at, last)) = due.last() else { break };
            place = (ends_at, last.position);
            let end = |id| async move {
                (id, async { self.end_if_overdue(&self.admit_sweep().await?, id).await }.await)
            };
            let ids =
                due.iter().map(|(_, listed)| listed.id).filter(|id| !passed_over.contains(id));
            for (id, ended) in join_all(Vec::from_iter(ids).into_iter().map(end)).await {
                match ended {
                    Ok(_) | Err(GameError::NotFound) => {}
                    Err(GameError::Damaged(_) | GameError::FromNewerRelease) => {
                        _ = passed_over.insert(id)
                    }
                    Err(error) => return Err(error),
                }
            }
        }
        Ok(())
    }

    async fn keep_lifetimes(
        self: &Arc<Self>,
        Lifetimes { expire_after, retain_for, .. }: Lifetimes,
    ) {
        let Some(shortest) = expire_after.into_iter().chain(retain_for).min() else { return };
        let pause = (shortest / 10).clamp(Duration::from_millis(200), Duration::from_secs(60));
        loop {
            if let Some(idle) = expire_after {
                report("expiry", self.expire(self.store.now().before(idle)).await);
            }
            if let Some(kept) = retain_for {
                report("retention", self.delete_ended(self.store.now().before(kept)).await);
            }
            tokio::time::sleep(pause).await;
        }
    }

    async fn expire(self: &Arc<Self>, idle_since: Time) -> Result<()> {
        let mut position = 0;
        for _ in 0..MAX_BATCHES {
            let began = Instant::now();
            let idle = self.store.idle_since(idle_since, position, GAMES_A_COMMIT).await?;
            let Some(last) = idle.last() else { break };
            position = last.position;
            let expire = |id| async move {
                self.change(&self.admit_sweep().await?, id, Finish::Expired { idle_since }).await
            };
            first_failure(join_all(idle.iter().map(|listed| expire(listed.id))).await)?;
            rest_after(began).await;
        }
        Ok(())
    }

    async fn delete_ended(self: &Arc<Self>, before: Time) -> Result<()> {
        for _ in 0..MAX_BATCHES {
            let began = Instant::now();
            let old = self.store.ended_before(before, GAMES_A_COMMIT).await?;
            if old.is_empty() {
                break;
            }
            let delete = |id| async move { self.delete(&self.admit_sweep().await?, id).await };
            first_failure(join_all(old.iter().map(|listed| delete(listed.id))).await)?;
            rest_after(began).await;
        }
        Ok(())
    }

    pub(crate) async fn admit_sweep(&self) -> Result<Permit> {
        Ok(self.shares.of(Client::Sweeper, Topic::Upkeep).admit(Resource::Play).await?)
    }
}

/// Work that can wait takes a quarter of the time, so that most swaps never meet it.
pub(crate) async fn rest_after(began: Instant) {
    tokio::time::sleep((3 * began.elapsed()).min(MAX_REST)).await;
}

/// A game that is gone or damaged is no reason to stop.
fn first_failure<T>(results: Vec<Result<T>>) -> Result<()> {
    let mut errors = results.into_iter().filter_map(Result::err);
    errors
        .find(|error| !matches!(error, GameError::NotFound | GameError::Damaged(_)))
        .map_or(Ok(()), Err)
}

pub(crate) fn report(sweep: &str, result: Result<()>) {
    if let Err(error) = result {
        tracing::warn!(sweep, ?error, "a sweep stopped early, and will go on later");
    }
}
