//! How real players fare on a level of the catalogue. A game counts for whatever it stands at, so each
//! change takes away what it counted for and adds what it counts for now.

use std::collections::HashMap;

use serde::Serialize;
use utoipa::ToSchema;

use crate::engine::Status;
use crate::server::admission::Permit;
use crate::server::games::live::Live;
use crate::server::games::{GameError, Games, Result};
use crate::server::store::{Count, CounterDelta, Time};
use crate::wire::hash::Hash;
use crate::wire::level::Level;

// These names are stored.
const WON_UNAIDED: &str = "won_unaided";
const MOVES_LEFT: &str = "moves_left";
const SCORE: &str = "score";
const STARS: &str = "stars";
const GOAL_MISSED: &str = "goal_missed";

/// Down to two digits, which bounds the buckets whatever the number of games.
fn rounded(value: u64) -> i64 {
    let unit = 10_u64.pow(value.max(10).ilog10() - 1);
    (value / unit * unit) as i64
}

/// The buckets that a level's statistics show even at 0.
pub(crate) fn zeros(level: &Level) -> Vec<(&'static str, i64)> {
    let options = &level.compiled().options;
    let stars = (0..=options.stars.len() as i64).map(|stars| (STARS, stars));
    stars.chain((0..options.goals.len() as i64).map(|goal| (GOAL_MISSED, goal))).collect()
}

impl Live {
    /// Whether it has had a grant or used a booster.
    pub fn is_aided(&self) -> bool {
        self.game.turn() != self.game.state.moves()
    }

    fn counts_for(&self) -> Vec<(&'static str, i64)> {
        let (state, level) = (&self.game.state, self.game.level.compiled());
        let mut buckets = vec![(state.status.name(), 0)];
        if state.status == Status::Playing {
            return buckets;
        }
        buckets.extend([(SCORE, rounded(state.score())), (STARS, state.stars(level) as i64)]);
        let missed = (0..).zip(state.goals(level)).filter(|(_, (_, remaining))| *remaining > 0);
        buckets.extend(missed.map(|(goal, _)| (GOAL_MISSED, goal)));
        if state.status == Status::Won {
            buckets.extend(state.moves_left.map(|moves| (MOVES_LEFT, rounded(moves.into()))));
            buckets.extend((!self.is_aided()).then_some((WON_UNAIDED, 0)));
        }
        buckets
    }

    /// What its becoming `next` adds to the statistics.
    pub(crate) fn tallies_towards(&self, next: &Self) -> Vec<(CounterDelta, i64)> {
        let plays_on = [self, next].iter().all(|live| live.game.status() == Status::Playing);
        let Some(named) = self.named.as_ref().filter(|_| !plays_on) else { return Vec::new() };
        let tallies = |live: &Self, games| {
            let version_key = named.version_key;
            live.counts_for().into_iter().map(move |(counter, bucket)| {
                (CounterDelta { version_key, counter, bucket }, games)
            })
        };
        tallies(self, -1).chain(tallies(next, 1)).collect()
    }
}

#[derive(Serialize, ToSchema)]
pub struct LevelStats {
    name: String,
    /// Newest first.
    versions: Vec<VersionStats>,
}

/// The games of one version. Scores, stars and goals are of all but those that are `playing`.
#[serde_with::skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct VersionStats {
    #[schema(value_type = String)]
    level_hash: Hash,
    #[schema(value_type = String, format = DateTime)]
    pushed_at: Time,
    /// The games created: the sum of the five statuses.
    started: i64,
    playing: i64,
    out_of_moves: i64,
    won: i64,
    /// Won with no grant and no booster.
    won_unaided: i64,
    lost: i64,
    finished: i64,
    /// `won` / (`won` + `lost` + `out_of_moves`), once there is any of them.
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

impl Games {
    pub async fn statistics(&self, permit: &Permit, name: String) -> Result<LevelStats> {
        permit.share().check_room_for_long_answer()?;
        let versions = self.store.versions(&name).await?;
        if versions.is_empty() {
            return Err(GameError::LevelNotFound);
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
                let judged = won + lost + out_of_moves;
                VersionStats {
                    level_hash: version.level_hash,
                    pushed_at: version.pushed_at,
                    started: playing + judged + finished,
                    playing,
                    out_of_moves,
                    won,
                    won_unaided: games(WON_UNAIDED).sum(),
                    lost,
                    finished,
                    win_rate: (judged > 0).then(|| won as f64 / judged as f64),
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
