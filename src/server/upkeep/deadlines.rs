//! Ending the games whose time is up, or whose `expires_at` has passed.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use uuid::Uuid;

use super::sweep::{MAX_BATCHES, each, report};
use crate::server::error::Result;
use crate::server::games::Games;
use crate::server::store::Time;

const PAUSE: Duration = Duration::from_millis(500);
/// Deadlines cannot wait, so they take more of the writer than other sweeps do.
const GAMES_A_COMMIT: u32 = 256;
/// How long a damaged game is left alone, so that it does not fill the log.
const RETRY_AFTER: Duration = Duration::from_mins(1);

pub async fn run(games: &Arc<Games>) {
    let (mut damaged, mut since) = (HashSet::new(), Instant::now());
    loop {
        report("deadlines", end_overdue(games, &mut damaged).await);
        if since.elapsed() > RETRY_AFTER {
            (damaged, since) = (HashSet::new(), Instant::now());
        }
        tokio::time::sleep(PAUSE).await;
    }
}

async fn end_overdue(games: &Arc<Games>, damaged: &mut HashSet<Uuid>) -> Result<()> {
    let (store, mut place) = (&games.store, (Time(0), 0));
    store.check_the_time().await?;
    for _ in 0..MAX_BATCHES {
        let mut due = store.overdue(store.now(), place, GAMES_A_COMMIT).await?;
        let Some(last) = due.last() else { break };
        place = (last.time, last.position);
        due.retain(|game| !damaged.contains(&game.id));
        let end = |permit, id| async move { games.end_if_overdue(&permit, id).await };
        damaged.extend(each(games, &due, end).await?);
    }
    Ok(())
}
