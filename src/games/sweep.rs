//! Ending idle games, and deleting old ones. Every node may do it: the changes are conditional.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;

use super::commands::Finish;
use super::{GameError, Games, Result};
use crate::share::{Client, Resource, Ticket, Topic};
use crate::store::Time;

/// Games that share one commit. It is small, so that players keep most of the writer.
const GAMES_A_COMMIT: u32 = 64;
/// After this many batches a sweep stops, and leaves the rest to the next.
const MAX_BATCHES: usize = 10_000;

#[derive(Clone, Copy)]
pub struct Lifetimes {
    pub expire_after: Option<Duration>,
    pub retain_for: Option<Duration>,
}

impl Games {
    /// Runs until it is dropped, or returns at once if there is nothing to do.
    pub async fn sweep(self: Arc<Self>, Lifetimes { expire_after, retain_for }: Lifetimes) {
        let Some(shortest) = expire_after.into_iter().chain(retain_for).min() else { return };
        let pause = (shortest / 10).clamp(Duration::from_millis(200), Duration::from_secs(60));
        loop {
            if let Some(idle) = expire_after {
                report("expiry", self.expire(Time::now().before(idle)).await);
            }
            if let Some(kept) = retain_for {
                report("retention", self.delete_ended(Time::now().before(kept)).await);
            }
            tokio::time::sleep(pause).await;
        }
    }

    async fn expire(self: &Arc<Self>, idle_since: Time) -> Result<()> {
        let mut position = 0;
        for _ in 0..MAX_BATCHES {
            let idle = self.store.idle_since(idle_since, position, GAMES_A_COMMIT).await?;
            let Some(last) = idle.last() else { break };
            position = last.position;
            let expire = |id| async move {
                self.uncancelled(&self.admit_sweep().await?, move |games, ticket| async move {
                    games.transact(&ticket, id, &Finish::Expired { idle_since }).await
                })
                .await
            };
            first_failure(join_all(idle.iter().map(|listed| expire(listed.id))).await)?;
        }
        Ok(())
    }

    async fn delete_ended(self: &Arc<Self>, before: Time) -> Result<()> {
        for _ in 0..MAX_BATCHES {
            let old = self.store.ended_before(before, GAMES_A_COMMIT).await?;
            if old.is_empty() {
                break;
            }
            let delete = |id| async move { self.delete(&self.admit_sweep().await?, id).await };
            first_failure(join_all(old.iter().map(|listed| delete(listed.id))).await)?;
        }
        Ok(())
    }

    async fn admit_sweep(&self) -> Result<Ticket> {
        Ok(self.shares.of(Client::Sweeper, Topic::Upkeep).admit(Resource::Play).await?)
    }
}

/// A game that is gone or damaged is no reason to stop.
fn first_failure<T>(results: Vec<Result<T>>) -> Result<()> {
    let mut errors = results.into_iter().filter_map(Result::err);
    errors
        .find(|error| !matches!(error, GameError::NotFound | GameError::Damaged(_)))
        .map_or(Ok(()), Err)
}

fn report(sweep: &str, result: Result<()>) {
    if let Err(error) = result {
        tracing::warn!(sweep, ?error, "a sweep stopped early, and will go on later");
    }
}
