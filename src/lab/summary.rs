//! From counts to the figures that a designer reads.

use serde::Serialize;

use super::totals::{Totals, chart_limit};
use crate::wire::goal::GoalJson;
use crate::wire::level::Level;

/// For 95% confidence.
const Z: f64 = 1.959_964;
const MAX_CHART_POINTS: u32 = 200;

/// What a bot's games came to. It serializes as `match3 simulate --json` prints it, and `simulate` has an example.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
#[non_exhaustive]
pub struct Summary {
    /// How many were played.
    pub games: u64,
    /// Played within the level's limit.
    pub turns: u64,
    /// Played past the limit, for the chart alone.
    pub extra_turns: u64,
    /// Of the turns within the limit.
    pub steps: u64,
    /// The level's.
    pub move_limit: Option<u32>,
    /// How many moves fit in the level's `time_limit`, if it has one.
    pub moves_in_time: Option<u32>,
    /// A level with no goals has none.
    pub wins: u64,
    /// From 0 to 1.
    pub win_rate: f64,
    /// The low end of its 95% interval.
    pub win_rate_low: f64,
    /// The high end.
    pub win_rate_high: f64,
    /// At the end of a game.
    pub score: Scores,
    /// The share of games that earned each number of stars, from none up.
    pub stars: Vec<f64>,
    /// How often the board ran out of moves.
    pub shuffles_per_game: f64,
    /// The share of games that this ended.
    pub no_moves_rate: f64,
    /// The share of games that a countdown ended, if the level has one.
    pub countdown_rate: Option<f64>,
    /// In the level's order.
    pub goals: Vec<GoalResult>,
    /// The index of the goal that was missed most.
    pub hardest_goal: Option<usize>,
    /// Up to one and a half times the level's limit.
    pub win_rate_by_move_limit: Vec<ChartPoint>,
}

/// The games' scores. Each `p` is the lowest that so many games in a hundred did not beat.
#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it")]
pub struct Scores {
    pub mean: f64,
    pub p10: u64,
    pub p25: u64,
    pub p50: u64,
    pub p75: u64,
    pub p90: u64,
    pub p99: u64,
}

/// How one goal fared.
#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
#[non_exhaustive]
pub struct GoalResult {
    #[serde(flatten)]
    pub(crate) goal: GoalJson,
    /// The share of games that did not meet it.
    pub miss_rate: f64,
}

/// What another limit would give.
#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
#[non_exhaustive]
pub struct ChartPoint {
    /// In moves.
    pub move_limit: u32,
    /// The share of games that were won by then.
    pub win_rate: f64,
}

impl Summary {
    pub(crate) fn of(totals: &Totals, level: &Level, moves_in_time: Option<u32>) -> Self {
        let options = &level.compiled().options;
        let share = |count: u64| count as f64 / totals.games as f64;
        let share_in = |map: &std::collections::BTreeMap<u64, u64>, value| {
            share(map.get(&value).copied().unwrap_or(0))
        };
        let (win_rate_low, win_rate_high) = wilson_interval(totals.wins, totals.games);

        let goals: Vec<_> = (0..)
            .zip(&options.goals)
            .map(|(index, &goal)| GoalResult {
                goal: GoalJson::of(goal, &options.kinds),
                miss_rate: share_in(&totals.goals_missed, index),
            })
            .collect();
        let missed = totals.goals_missed.iter().rev().filter(|(_, games)| **games > 0);
        let longest = totals.moves_to_win.last_key_value().map_or(0, |(&moves, _)| moves as u32);
        let last_point =
            if goals.is_empty() { 0 } else { options.move_limit.map_or(longest, chart_limit) };
        let point =
            |move_limit| ChartPoint { move_limit, win_rate: share(totals.wins_within(move_limit)) };
        let stride = last_point.div_ceil(MAX_CHART_POINTS).max(1);
        let charted =
            |limit: &u32| limit.is_multiple_of(stride) || Some(*limit) == options.move_limit;

        Self {
            games: totals.games,
            turns: totals.turns,
            extra_turns: totals.extra_turns,
            steps: totals.steps,
            move_limit: options.move_limit,
            moves_in_time,
            wins: totals.wins,
            win_rate: share(totals.wins),
            win_rate_low,
            win_rate_high,
            score: Scores::of(totals),
            stars: (0..=options.stars.len() as u64)
                .map(|stars| share_in(&totals.stars, stars))
                .collect(),
            shuffles_per_game: share(totals.shuffles),
            no_moves_rate: share(totals.dead_ends),
            countdown_rate: options
                .kinds
                .iter()
                .any(|kind| kind.countdown > 0)
                .then(|| share(totals.countdowns)),
            goals,
            hardest_goal: missed.max_by_key(|(_, games)| **games).map(|(&index, _)| index as usize),
            win_rate_by_move_limit: (1..=last_point).filter(charted).map(point).collect(),
        }
    }
}

impl Scores {
    fn of(Totals { scores, games, .. }: &Totals) -> Self {
        // The lowest score that this share of the games did not beat.
        let percentile = |percent: u64| {
            let mut seen = 0;
            let reached = scores.iter().find(|(_, count)| {
                seen += **count;
                seen * 100 >= percent * games
            });
            reached.map_or(0, |(&score, _)| score)
        };
        let sum: f64 = scores.iter().map(|(&score, &count)| score as f64 * count as f64).sum();
        let [p10, p25, p50, p75, p90, p99] = [10, 25, 50, 75, 90, 99].map(percentile);
        Self { mean: sum / *games as f64, p10, p25, p50, p75, p90, p99 }
    }
}

/// Unlike the usual plus or minus, Wilson's interval holds up near 0 and 1.
fn wilson_interval(wins: u64, games: u64) -> (f64, f64) {
    let (n, rate) = (games as f64, wins as f64 / games as f64);
    let centre = rate + Z * Z / (2.0 * n);
    let spread = Z * (rate * (1.0 - rate) / n + Z * Z / (4.0 * n * n)).sqrt();
    let scale = 1.0 + Z * Z / n;
    (((centre - spread) / scale).clamp(0.0, rate), ((centre + spread) / scale).clamp(rate, 1.0))
}

#[test]
fn the_interval_solves_the_equation_that_defines_it() {
    for (wins, games) in [(0, 10), (3, 10), (500, 1000), (1000, 1000)] {
        let (low, high) = wilson_interval(wins, games);
        assert!(low < high);
        for bound in [low, high] {
            let gap = wins as f64 / games as f64 - bound;
            assert!((gap * gap - Z * Z * bound * (1.0 - bound) / games as f64).abs() < 1e-12);
        }
    }
}
