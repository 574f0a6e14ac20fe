//! Packing the moves of ended games, in the order of the feed. Each game is replayed and checked first.
//!
//! One node packs at a time, in rounds. It works as hard as it must to outpace the games that end.

use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::future::try_join_all;
use tokio::sync::Notify;
use uuid::Uuid;

use super::sweep::{GAMES_A_COMMIT, report, rest_after};
use crate::server::admission::lane::{Lane, cores};
use crate::server::catalogue::Compiled;
use crate::server::error::{GameError, Result};
use crate::server::games::{Games, Live};
use crate::server::metrics::{LoggedId, METRICS};
use crate::server::store::{Change, Commit, Listed, Pack, StoredMove, Time, Unpacked, pack};

/// The pause when no game waits, and after an error.
const LONG_PAUSE: Duration = Duration::from_secs(1);
/// The least time between the starts of two rounds, if the first left no game due or another node was packing.
const SHORT_PAUSE: Duration = Duration::from_millis(100);
/// A round has up to this many groups of [`GAMES_A_COMMIT`], which are packed side by side.
const MAX_GROUPS: i64 = 16;
/// A group's commit stops growing here, so that long games do not hold up the writer.
const MOVES_A_COMMIT: u32 = 2048;

struct Packer<'a> {
    games: &'a Games,
    rows_left: &'a Notify,
    /// Packing has its own threads. As one caller among many in the games' lane, it could never keep up.
    lane: Lane<()>,
    /// The position of the latest game to have ended, as of the last round.
    end_of_feed: Option<i64>,
}

pub async fn run(games: &Games, pack_after: Option<Duration>, rows_left: &Notify) {
    let mut packer = Packer { games, rows_left, lane: Lane::new(cores()), end_of_feed: None };
    while let Some(age) = pack_after {
        let pause = packer.round(age).await;
        tokio::time::sleep(pause.as_ref().map_or(LONG_PAUSE, |&pause| pause)).await;
        report("packing", pause.map(drop));
    }
}

impl Packer<'_> {
    /// Returns how long to pause before the next round.
    async fn round(&mut self, age: Duration) -> Result<Duration> {
        let (store, began) = (&self.games.store, Instant::now());
        let (backlog, due) = (store.packing_backlog().await?, store.now().before(age));
        let ms_due = |ended: Time| due.0.saturating_sub(ended.0);
        let late_ms = backlog.map_or(0, |(oldest, _)| ms_due(oldest));
        let rows_late_ms = store.leftovers_since().await?.map_or(0, ms_due);
        METRICS.packing_backlog_seconds.set(late_ms.max(rows_late_ms).max(0) / 1000);
        let Some((_, end)) = backlog else { return Ok(LONG_PAUSE) };
        let ended_since = end - self.end_of_feed.replace(end).unwrap_or(end);
        if late_ms < 0 {
            return Ok(Duration::from_millis(late_ms.unsigned_abs()).clamp(SHORT_PAUSE, LONG_PAUSE));
        }
        // A round takes twice as many games as have ended since the last one.
        let groups = ended_since / i64::from(GAMES_A_COMMIT / 2);
        let limit = groups.clamp(1, MAX_GROUPS) as u32 * GAMES_A_COMMIT;
        if store.pack_alone(self.pack_next(limit, due)).await?.transpose()? != Some(limit as usize)
        {
            return Ok(SHORT_PAUSE.saturating_sub(began.elapsed()));
        }
        if groups < 1 {
            rest_after(began).await;
        }
        Ok(Duration::ZERO)
    }

    /// Packs up to `limit` of the games that had ended by `due`, and returns how many it has dealt with.
    async fn pack_next(&self, limit: u32, due: Time) -> Result<usize> {
        let store = &self.games.store;
        let (mut ended, _) = store.ended_after(store.packed_up_to().await?, limit).await?;
        ended.truncate(ended.iter().take_while(|game| game.time <= due).count());
        let groups = ended.chunks(GAMES_A_COMMIT as usize);
        try_join_all(groups.map(|group| self.pack_group(group))).await?;
        if let Some(last) = ended.last() {
            store.set_packed_up_to(last.position).await?;
        }
        Ok(ended.len())
    }

    async fn pack_group(&self, group: &[Listed]) -> Result<()> {
        let positions = group[0].position..=group[group.len() - 1].position;
        let (mut some, mut moves) = (Vec::new(), 0);
        for (id, game) in self.games.store.unpacked(positions).await? {
            match game {
                Ok(game) => {
                    moves += game.head.turn;
                    some.push(game);
                }
                Err(error) => self.pass_over(id, error.into()).await?,
            }
            if moves >= MOVES_A_COMMIT {
                self.pack_together(std::mem::take(&mut some)).await?;
                moves = 0;
            }
        }
        self.pack_together(some).await
    }

    async fn pack_together(&self, unpacked: Vec<Unpacked>) -> Result<()> {
        let store = &self.games.store;
        let keys = Vec::from_iter(unpacked.iter().map(|game| game.head.key));
        let (mut moves, are_scattered) = store.unpacked_moves(&keys).await?;
        let levels = Arc::clone(&self.games.catalogue.compiled);
        let check = move |game: Unpacked| {
            let head = game.head;
            let own = (1..=head.turn).map_while(|turn| moves.remove(&(head.key, turn)));
            (head, checked(&game, &Vec::from_iter(own), &levels))
        };
        let replayed = self.lane.run((), || Vec::from_iter(unpacked.into_iter().map(check))).await;
        let mut commits = Vec::new();
        for (head, outcome) in replayed {
            let (version, leaves_rows) = (head.version, are_scattered && head.turn > 0);
            match outcome {
                Ok(bytes) => commits.push(async move {
                    let pack = Change::Pack(head.key, Pack { version, bytes, leaves_rows });
                    // A game counts as packed once its rows have gone.
                    let is_done = store.commit(pack).await? != Commit::Conflict && !leaves_rows;
                    Ok::<_, GameError>(METRICS.packed_games.inc_by(is_done.into()))
                }),
                Err(error) => self.pass_over(head.id, error).await?,
            }
        }
        let committed = try_join_all(commits).await;
        if are_scattered {
            self.rows_left.notify_one();
        }
        committed.map(drop)
    }

    /// A damaged game stays as it is, for whoever may mend it. One that was deleted between the reads is no damage.
    async fn pass_over(&self, id: Uuid, error: GameError) -> Result<()> {
        let GameError::Damaged(cause) = error else { return Err(error) };
        if self.games.store.key(id).await?.is_some() {
            tracing::error!(game = %LoggedId(id), cause, "a stored game is damaged");
        }
        Ok(())
    }
}

/// A game's moves as they are packed, if they replay to its stored end.
fn checked(game: &Unpacked, moves: &[StoredMove], levels: &Compiled) -> Result<Vec<u8>> {
    let Unpacked { head, row } = game;
    METRICS.replayed_turns.inc_by(moves.len() as u64);
    Live::deal(head.key, row, levels)?.catch_up(moves, *head)?;
    Ok(pack(moves))
}
