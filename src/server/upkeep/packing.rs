//! Packing ended games, and listing those that an earlier release stored. Every node may do it: a game is
//! replayed and checked first, and the change is conditional.

use std::time::{Duration, Instant};

use futures_util::future::try_join_all;
use futures_util::{StreamExt, stream};

use crate::server::games::replay::Replayed;
use crate::server::games::sweep::{GAMES_A_COMMIT, MAX_BATCHES, report, rest_after};
use crate::server::games::{GameError, Games, Result};
use crate::server::metrics::METRICS;
use crate::server::store::{Change, Commit, Compact, Listed, Packed, Watermark, Watermarks, pack};

const PAUSE: Duration = Duration::from_secs(1);
/// A commit stops growing here, so that long games do not hold up the writer.
const MOVES_A_COMMIT: u32 = 2048;
const READ_AHEAD: usize = 2;

impl Games {
    /// Runs until it is dropped.
    pub(crate) async fn keep_tidy(&self, pack_after: Option<Duration>) {
        loop {
            report("tidying", self.tidy_all(pack_after).await);
            tokio::time::sleep(PAUSE).await;
        }
    }

    async fn tidy_all(&self, pack_after: Option<Duration>) -> Result<()> {
        for _ in 0..MAX_BATCHES {
            let began = Instant::now();
            let Watermarks { upgrading, unlisted, packed } = self.store.watermarks().await?;
            METRICS.upgrading.set(upgrading.into());
            let (mark, from, to) = if unlisted > 0 {
                let games = self.store.created_before(unlisted + 1, GAMES_A_COMMIT, None).await?;
                (
                    Watermark::Unlisted,
                    unlisted,
                    self.tidy(games, false).await?.map_or(0, |key| key - 1),
                )
            } else if let Some(age) = pack_after.filter(|_| !upgrading) {
                let (ended, before) = (
                    self.store.ended_after(packed, GAMES_A_COMMIT).await?,
                    self.store.now().before(age),
                );
                let old = ended.into_iter().map_while(|(at, game)| (at <= before).then_some(game));
                let Some(position) = self.tidy(old.collect(), true).await? else { break };
                (Watermark::Packed, packed, position)
            } else {
                break;
            };
            self.store.commit(Change::Watermark { mark, from, to }).await?;
            rest_after(began).await;
        }
        Ok(())
    }

    /// Returns the position of the last game that it has dealt with.
    async fn tidy(&self, games: Vec<Listed>, packs: bool) -> Result<Option<i64>> {
        let permit = &self.admit_sweep().await?;
        let tidied = move |Replayed { stored, live, .. }: Replayed<'_>| {
            let packed = (packs && live.is_over())
                .then(|| Packed { moves: pack(&stored.moves), level: stored.origin.level.clone() });
            Ok((
                Compact {
                    key: live.key,
                    version: stored.head.version,
                    listing: live.listing(),
                    packed,
                },
                stored.head.turn,
            ))
        };
        let read = |game: Listed| async move {
            (game, async { self.read_whole(permit, self.head(game.id).await?, tidied).await }.await)
        };
        let mut games = stream::iter(games).map(read).buffered(READ_AHEAD);
        let (mut changes, mut moves, mut last) = (Vec::new(), 0, None);
        while moves < MOVES_A_COMMIT
            && let Some((game, replayed)) = games.next().await
        {
            match replayed {
                Ok((tidy, turns)) => {
                    changes.push(Change::Compact(tidy));
                    moves += turns;
                }
                // A damaged game stays as it is, for whoever may mend it.
                Err(GameError::NotFound | GameError::Damaged(_)) => {}
                Err(error) => return Err(error),
            }
            last = Some(game.position);
        }
        drop(games);
        let results =
            try_join_all(changes.into_iter().map(|change| self.store.commit(change))).await?;
        let done = results.into_iter().filter(|&result| packs && result != Commit::Conflict);
        METRICS.packed_games.inc_by(done.count() as u64);
        Ok(last)
    }
}
