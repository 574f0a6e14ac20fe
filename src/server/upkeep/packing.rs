//! Packing the moves of ended games, in the order of the feed. Each game is replayed and checked first.

use std::time::{Duration, Instant};

use futures_util::future::try_join_all;
use futures_util::{StreamExt, stream};

use super::sweep::{GAMES_A_COMMIT, MAX_BATCHES, admit, report, rest_after};
use crate::server::error::{GameError, Result};
use crate::server::games::{Games, Replayed};
use crate::server::metrics::METRICS;
use crate::server::store::{Change, Commit, Listed, pack};

const PAUSE: Duration = Duration::from_secs(1);
/// A commit stops growing here, so that long games do not hold up the writer.
const MOVES_A_COMMIT: u32 = 2048;
const READ_AHEAD: usize = 2;

pub async fn run(games: &Games, pack_after: Option<Duration>) {
    while let Some(age) = pack_after {
        report("packing", pack_all(games, age).await);
        tokio::time::sleep(PAUSE).await;
    }
}

async fn pack_all(games: &Games, age: Duration) -> Result<()> {
    let store = &games.store;
    for _ in 0..MAX_BATCHES {
        let (began, before) = (Instant::now(), store.now().before(age));
        let ended = store.ended_after(store.packed_up_to().await?, GAMES_A_COMMIT).await?;
        let old = ended.into_iter().take_while(|game| game.time <= before).collect();
        let Some(position) = pack_some(games, old).await? else { break };
        store.set_packed_up_to(position).await?;
        rest_after(began).await;
    }
    Ok(())
}

/// Returns the position of the last game that it has dealt with.
async fn pack_some(games: &Games, listed: Vec<Listed>) -> Result<Option<i64>> {
    let permit = &admit(games).await?;
    let packed = |Replayed { stored, .. }: Replayed<'_>| {
        let head = stored.head;
        // A restore may have made the game live again since it was listed.
        head.ending.ok_or(GameError::NotFound)?;
        Ok((Change::Pack(head.key, head.version, pack(&stored.moves)), head.turn))
    };
    let read = |game: Listed| async move {
        (game, async { games.read_whole(permit, games.head(game.id).await?, packed).await }.await)
    };
    let mut replayed = stream::iter(listed).map(read).buffered(READ_AHEAD);
    let (mut changes, mut moves, mut last) = (Vec::new(), 0, None);
    while moves < MOVES_A_COMMIT
        && let Some((game, outcome)) = replayed.next().await
    {
        match outcome {
            Ok((change, turns)) => {
                changes.push(change);
                moves += turns;
            }
            // A damaged game stays as it is, for whoever may mend it.
            Err(GameError::NotFound | GameError::Damaged(_)) => {}
            Err(error) => return Err(error),
        }
        last = Some(game.position);
    }
    drop(replayed);
    let results =
        try_join_all(changes.into_iter().map(|change| games.store.commit(change))).await?;
    let done = results.into_iter().filter(|&result| result != Commit::Conflict);
    METRICS.packed_games.inc_by(done.count() as u64);
    Ok(last)
}
