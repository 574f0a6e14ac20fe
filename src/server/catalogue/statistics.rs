//! How real players fare on a level of the catalogue.

use std::collections::HashMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::{Catalogue, not_found};
use crate::engine::Status;
use crate::server::admission::Permit;
use crate::server::error::Result;
use crate::server::store::{Count, Time};
use crate::wire::hash::Hash;
use crate::wire::level::Level;

// Each version of a level has these counters, and one for each status. A counter counts games by
// bucket: a score, a number of moves or stars, a goal's index, or else 0. The names are stored in
// the database, so they must not change.
pub const PLAYED: &str = "played";
pub const UNPLAYED: &str = "unplayed";
pub const WON_UNAIDED: &str = "won_unaided";
pub const MOVES_LEFT: &str = "moves_left";
pub const SCORE: &str = "score";
pub const STARS: &str = "stars";
pub const GOAL_MISSED: &str = "goal_missed";

/// The bucket of a score or a number of moves: the value rounded down to two significant digits,
/// so that a counter has few buckets however many games are played.
pub fn rounded(value: u64) -> i64 {
    let unit = 10_u64.pow(value.max(10).ilog10() - 1);
    (value / unit * unit) as i64
}

/// The buckets to store at 0 when a level is pushed. `stars` and `goals_missed` are lists read by
/// position, so they need an entry even where no game has been counted.
pub fn zeros(level: &Level) -> Vec<(&'static str, i64)> {
    let options = &level.compiled().options;
    let stars = (0..=options.stars.len() as i64).map(|stars| (STARS, stars));
    stars.chain((0..options.goals.len() as i64).map(|goal| (GOAL_MISSED, goal))).collect()
}

#[derive(Serialize, ToSchema)]
pub struct LevelStats {
    name: String,
    /// Newest first.
    versions: Vec<VersionStats>,
}

/// The games of one version. A `void` game counts nowhere. Scores, stars and goals are of all but those that are
/// `playing` or `unplayed`.
#[serde_with::skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct VersionStats {
    #[schema(value_type = String)]
    level_hash: Hash,
    #[schema(value_type = String, format = DateTime)]
    pushed_at: Time,
    /// The games created: the sum of the five statuses and `unplayed`.
    started: i64,
    playing: i64,
    out_of_moves: i64,
    won: i64,
    /// Won with no grant and no booster.
    won_unaided: i64,
    lost: i64,
    finished: i64,
    /// Ended with no swap, tap or boost.
    unplayed: i64,
    /// The games with a swap, tap or boost, ended or not.
    played: i64,
    /// `won` / `played`, once a game has been played on a level with goals.
    win_rate: Option<f64>,
    /// At a win.
    moves_left: Vec<Bucket>,
    scores: Vec<Bucket>,
    /// How many games earned 0, 1, 2… stars.
    stars: Vec<i64>,
    /// How many games missed each goal, in the level's order.
    goals_missed: Vec<i64>,
}

/// The games with one value, which is rounded down to two digits: 12,345 counts as 12,000.
#[derive(Serialize, ToSchema)]
struct Bucket {
    value: i64,
    games: i64,
}

impl Catalogue {
    /// The statistics of each version of a level, from its stored counters. No game is read.
    pub async fn statistics(&self, permit: &Permit, name: String) -> Result<LevelStats> {
        let versions = self.store.versions(&name).await?;
        if versions.is_empty() {
            return Err(not_found());
        }
        let counts = self.store.counts(&name).await?;
        let gather = move || {
            let mut by_counter = HashMap::<_, Vec<_>>::new();
            for Count { version_key, counter, bucket, games } in &counts {
                by_counter
                    .entry((*version_key, counter.as_str()))
                    .or_default()
                    .push((*bucket, *games));
            }
            let versions = versions.iter().map(|version| {
                let of =
                    |counter| by_counter.get(&(version.version_key, counter)).into_iter().flatten();
                let games = |counter| of(counter).map(|&(_, games)| games);
                let buckets = |counter| {
                    of(counter)
                        .filter(|(_, games)| *games > 0)
                        .map(|&(value, games)| Bucket { value, games })
                        .collect()
                };
                let [playing, out_of_moves, won, lost, finished] = [
                    Status::Playing,
                    Status::OutOfMoves,
                    Status::Won,
                    Status::Lost,
                    Status::Finished,
                ]
                .map(|status| games(status.name()).sum::<i64>());
                let [played, unplayed] = [PLAYED, UNPLAYED].map(|name| games(name).sum::<i64>());
                let has_goals = of(GOAL_MISSED).next().is_some();
                VersionStats {
                    level_hash: version.level_hash,
                    pushed_at: version.pushed_at,
                    started: playing + out_of_moves + won + lost + finished + unplayed,
                    playing,
                    out_of_moves,
                    won,
                    won_unaided: games(WON_UNAIDED).sum(),
                    lost,
                    finished,
                    unplayed,
                    played,
                    win_rate: (has_goals && played > 0).then(|| won as f64 / played as f64),
                    moves_left: buckets(MOVES_LEFT),
                    scores: buckets(SCORE),
                    stars: games(STARS).collect(),
                    goals_missed: games(GOAL_MISSED).collect(),
                }
            });
            LevelStats { name, versions: versions.collect() }
        };
        Ok(permit.run(gather).await)
    }
}
