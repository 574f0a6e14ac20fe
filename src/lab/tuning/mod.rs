//! Finding the `move_limit` and `stars` that give a win rate.
//!
//! No bot knows its limit, so one run shows what every limit up to its own would give. A small run
//! finds the neighbourhood, and a full one the limit and the winners' scores.

pub mod calibrate;
pub mod ladder;
pub mod levers;
pub mod reshape;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Serialize;
use utoipa::ToSchema;

use super::bots::Skill;
use super::run::{Findings, Run};
use super::runner::{OverBudget, Runner};
use super::totals::{Totals, chart_limit};
use crate::wire::Error;
use crate::wire::goal::MAX_SCORE;
use crate::wire::level::Level;

/// How far from the rate asked for still counts as reaching it. Another seed then gives a rate within 5 points.
pub const TOLERANCE: f64 = 0.035;
/// No higher limit is tried, unless it is the level's own.
pub const MOST_MOVES: u32 = 300;
const USUAL_MOVES: u32 = 25;
const USUAL_STARS: usize = 3;
/// A scouting run has one in so many of the games.
const SCOUTING: u32 = 16;
const MOST_FULL_RUNS: u32 = 4;

/// A search for the move limit and stars that give a win rate.
pub struct Tuning {
    /// A run of full size, on the level as it was given.
    full: Run,
    asked: f64,
    /// The limits that may be chosen, if not any.
    moves: Option<RangeInclusive<u32>>,
}

/// A tuned level, and its games.
pub struct Done {
    pub level: Level,
    pub tuned: Tuned,
    pub findings: Findings,
    /// The limit that would give the rate exactly. It lies between two whole numbers.
    moves_needed: f64,
}

/// What gives the win rate that was asked for, or comes nearest.
#[serde_with::skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct Tuned {
    /// The rate that was asked for.
    pub asked: f64,
    /// Absent for a level that has only a `time_limit`, and no goals.
    pub move_limit: Option<u32>,
    /// As many as the level had, or three. Nearly every win earns the first, and evenly fewer earn each next one.
    pub stars: Vec<u64>,
    /// What they give. In a level with no goals, a win is a first star.
    pub win_rate: f64,
    /// Why no limit comes within 3.5 points of `asked`, if none does.
    pub out_of_reach: Option<String>,
}

impl Tuning {
    /// Whether a level can be tuned to this win rate at all.
    pub fn takes(rate: f64) -> bool {
        rate > 0.0 && rate < 1.0
    }

    /// A level's own target, which is its `meta.win_rate`.
    pub fn target_of(level: &Level) -> Result<Option<f64>, Error> {
        let own = &level.to_value()["meta"]["win_rate"];
        let rate = own.as_f64().filter(|&rate| Self::takes(rate));
        if rate.is_none() && !own.is_null() {
            let detail = "must be a number above 0 and below 1, such as 0.4 for 40%";
            return Err(Error::request("meta.win_rate", detail));
        }
        Ok(rate)
    }

    /// The default number of games. With fewer than 1,000, another seed could move the rate by more than the tolerance leaves.
    pub fn usual_games(skill: Skill) -> u32 {
        (skill.usual_games() / 2).max(1000)
    }

    /// `asked` must pass [`Self::takes`].
    pub fn new(full: Run, asked: f64) -> Result<Self, Error> {
        let options = &full.level.compiled().options;
        if options.goals.is_empty() && options.move_limit.is_none() && options.time_limit.is_none()
        {
            let detail = "a level with no goals is tuned by its stars, and for that it needs an end; give it goals or a move_limit";
            return Err(Error::request("goals", detail));
        }
        Ok(Self { full, asked, moves: None })
    }

    /// Scouts for the limit, and then plays it in full.
    pub async fn finish(&self, runner: &mut dyn Runner) -> Result<Done, OverBudget> {
        let own = &self.full.level.compiled().options;
        if own.goals.is_empty() {
            return self.finish_from(own.move_limit, runner).await;
        }
        let mut limit = own.move_limit.unwrap_or(USUAL_MOVES);
        loop {
            let (level, games) = (self.with(Some(limit), &[]), self.full.games.div_ceil(SCOUTING));
            let totals = runner
                .play(&Run { level, games, explains: false, ..self.full.clone() })
                .await?
                .totals;
            if rate_at(&totals, u32::MAX) >= self.asked || chart_limit(limit) >= MOST_MOVES {
                let nearest = self.nearest(&totals).or(own.move_limit).unwrap_or(limit);
                return self.finish_from(Some(nearest), runner).await;
            }
            limit = (2 * chart_limit(limit)).min(2 * MOST_MOVES / 3);
        }
    }

    /// Plays runs of full size, from this limit on, until one is at the limit that it shows to be nearest.
    async fn finish_from(
        &self,
        mut limit: Option<u32>,
        runner: &mut dyn Runner,
    ) -> Result<Done, OverBudget> {
        let (own, mut runs) = (&self.full.level.compiled().options, 0);
        loop {
            let mut run = Run { level: self.with(limit, &own.stars), ..self.full.clone() };
            let mut counts = runner.play(&run).await?;
            let nearest = self.nearest(&counts.totals).or(own.move_limit).or(limit);
            let nearest = nearest.map(|moves| {
                self.moves.as_ref().map_or(moves, |it| moves.clamp(*it.start(), *it.end()))
            });
            runs += 1;
            if nearest != limit && runs < MOST_FULL_RUNS {
                limit = nearest;
                continue;
            }
            let tuned = self.result(&run, &counts.totals);
            // Stars change no game, so these are the tuned level's games too.
            run.level = self.with(limit, &tuned.stars);
            counts.totals.count_stars_again(run.level.compiled());
            let moves_needed = moves_needed(&counts.totals, limit.unwrap_or(0), self.asked);
            return Ok(Done {
                findings: run.findings(&counts),
                level: run.level,
                tuned,
                moves_needed,
            });
        }
    }

    fn with(&self, move_limit: Option<u32>, stars: &[u64]) -> Level {
        self.full.level.with_limit_and_stars(move_limit, stars)
    }

    /// The limit whose win rate is nearest to `asked`. Only limits at which a game was won are
    /// considered, so that tuning never makes a level that nobody wins.
    fn nearest(&self, totals: &Totals) -> Option<u32> {
        let most = self.full.level.compiled().options.move_limit.unwrap_or(0).max(MOST_MOVES);
        let miss = |limit: &u32| (rate_at(totals, *limit) - self.asked).abs();
        let limits = totals.moves_to_win.keys().map(|&moves| moves as u32);
        limits.filter(|&limit| limit <= most).min_by(|a, b| miss(a).total_cmp(&miss(b)))
    }

    fn result(&self, run: &Run, totals: &Totals) -> Tuned {
        let own = &self.full.level.compiled().options;
        let count = if own.stars.is_empty() { USUAL_STARS } else { own.stars.len() };
        let (stars, win_rate) = if own.goals.is_empty() {
            let share_from = |least: u64| {
                totals.scores.range(least..).map(|(_, games)| *games).sum::<u64>() as f64
                    / totals.games as f64
            };
            let miss = |least: &u64| (share_from(*least) - self.asked).abs();
            let least = totals.scores.keys().copied().min_by(|a, b| miss(a).total_cmp(&miss(b)));
            let least = least.unwrap_or(0);
            (
                stars_for(&totals.scores.clone().split_off(&least), count, Some(least)),
                share_from(least),
            )
        } else if totals.wins == 0 {
            (own.stars.to_vec(), 0.0)
        } else {
            (
                stars_for(&totals.winning_scores, count, None),
                totals.wins as f64 / totals.games as f64,
            )
        };
        let is_missed = (win_rate - self.asked).abs() > TOLERANCE || win_rate == 0.0;
        let out_of_reach = is_missed.then(|| self.why_missed(run, totals, win_rate));
        let move_limit = run.level.compiled().options.move_limit;
        Tuned { asked: self.asked, move_limit, stars, win_rate, out_of_reach }
    }

    fn why_missed(&self, run: &Run, totals: &Totals, win_rate: f64) -> String {
        let percent = |rate: f64| format!("{:.0}%", 100.0 * rate);
        let options = &run.level.compiled().options;
        let Some(limit) = options.move_limit.filter(|_| !options.goals.is_empty()) else {
            return format!(
                "too many games end on the same score; the nearest is {}",
                percent(win_rate)
            );
        };
        let low = if win_rate < self.asked { limit } else { limit - 1 };
        let (below, above) = (rate_at(totals, low), rate_at(totals, low + 1));
        let is_at_an_end =
            |moves: &&RangeInclusive<u32>| !moves.contains(&low) || !moves.contains(&(low + 1));
        if let Some(moves) = self.moves.as_ref().filter(is_at_an_end) {
            let (least, most, nearest) = (moves.start(), moves.end(), percent(win_rate));
            format!(
                "no counts, layers or colours give it in {least} to {most} moves; the nearest is {nearest}"
            )
        } else if low == 0 {
            format!("even one move wins {}; make the goals harder", percent(above))
        } else if above > self.asked {
            let (below, above, high) = (percent(below), percent(above), low + 1);
            format!(
                "a limit of {low} gives {below} and one of {high} gives {above}; change a goal's count, or a piece"
            )
        } else {
            let cause = if run.simulation().most_turns(&run.level) <= MOST_MOVES {
                "give it a longer time_limit, or easier goals"
            } else if totals.countdowns > totals.dead_ends {
                "countdowns end its games first"
            } else if totals.dead_ends > 0 {
                "its games end with no move possible"
            } else {
                "make the goals easier, and see what lint says"
            };
            format!("no limit up to {MOST_MOVES} gives more than {}; {cause}", percent(win_rate))
        }
    }
}

fn rate_at(totals: &Totals, limit: u32) -> f64 {
    totals.wins_within(limit) as f64 / totals.games as f64
}

/// The limit that would give the rate, from games under `limit`. Beyond what they were played on to, it is a guess.
fn moves_needed(totals: &Totals, limit: u32, asked: f64) -> f64 {
    let last = chart_limit(limit);
    match (1..=last).find(|&moves| rate_at(totals, moves) >= asked) {
        Some(moves) => {
            let (below, above) = (rate_at(totals, moves - 1), rate_at(totals, moves));
            f64::from(moves) - (above - asked) / (above - below)
        }
        None => f64::from(last) * (2.0 - rate_at(totals, last) / asked),
    }
}

/// Chooses round scores for the stars. Nearly all winners reach the first, unless `first` fixes it, and
/// evenly fewer reach each next one.
fn stars_for(winners: &BTreeMap<u64, u64>, count: usize, first: Option<u64>) -> Vec<u64> {
    let all: u64 = winners.values().sum();
    let score_above = |games: u64| {
        let mut seen = 0;
        let reached = winners.iter().find(|(_, count)| {
            seen += **count;
            seen > games
        });
        reached.map_or(0, |(&score, _)| score)
    };
    let rounded = |score: u64| score - score % 10_u64.pow(score.max(100).ilog10() - 2);
    let mut stars: Vec<u64> = Vec::new();
    for star in 0..count as u64 {
        let score = rounded(score_above((all * star / count as u64).max(all / 100)));
        stars.push(match stars.last() {
            Some(last) => score.max(last + 1),
            None => first.unwrap_or(score),
        });
    }
    stars.retain(|&score| score <= MAX_SCORE);
    stars
}

#[test]
fn stars_are_round_and_always_ascend() {
    let spread = BTreeMap::from_iter((0..300).map(|game| (12_345 + 100 * game, 1)));
    assert_eq!(stars_for(&spread, 3, None), [12_600, 22_300, 32_300]);
    assert_eq!(stars_for(&spread, 2, Some(12_345)), [12_345, 27_300]);
    assert_eq!(stars_for(&BTreeMap::from([(60, 10)]), 3, None), [60, 61, 62]);
}
