//! Finding the `move_limit` and `stars` that give a win rate.
//!
//! No bot knows its limit, so one run shows what every limit up to its own would give. A small run
//! finds the neighbourhood, and a full one the limit and the winners' scores.

pub mod calibrate;
pub mod ladder;

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::bots::Skill;
use super::run::{Counts, Findings, Run};
use super::totals::{Totals, chart_limit};
use crate::wire::Error;
use crate::wire::goal::MAX_SCORE;
use crate::wire::level::Level;

/// How far from the rate asked for still counts as reaching it. Another seed then gives a rate within 5 points.
const TOLERANCE: f64 = 0.035;
/// No higher limit is tried, unless it is the level's own.
const MOST_MOVES: u32 = 300;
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
    /// The run to play next.
    run: Run,
    /// How many full runs have been started. It is 0 while scouting.
    full_runs: u32,
}

pub enum Progress {
    Wants(Box<Tuning>),
    Done(Box<(Tuned, Findings)>),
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

    /// The default number of games. With fewer than 1,000, another seed could move the rate by more than the tolerance leaves.
    pub fn usual_games(skill: Skill) -> u32 {
        (skill.usual_games() / 2).max(1000)
    }

    /// `asked` must pass [`Self::takes`].
    pub fn new(full: Run, asked: f64) -> Result<Self, Error> {
        let options = &full.level.compiled().options;
        let mut tuning = Self { run: full.clone(), full: full.clone(), asked, full_runs: 1 };
        if !options.goals.is_empty() {
            tuning.scout(options.move_limit.unwrap_or(USUAL_MOVES));
        } else if options.move_limit.is_none() && options.time_limit.is_none() {
            let detail = "a level with no goals is tuned by its stars, and for that it needs an end; give it goals or a move_limit";
            return Err(Error::request("goals", detail));
        }
        Ok(tuning)
    }

    /// What to play next.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// Takes the results of [`Self::run`], and either finishes or asks for another run.
    pub fn learn(mut self, mut counts: Counts) -> Progress {
        let (totals, own) = (&counts.totals, &self.full.level.compiled().options);
        if let Some(limit) = self.limit().filter(|_| !own.goals.is_empty()) {
            let nearest = self.nearest(totals).or(own.move_limit).unwrap_or(limit);
            let falls_short = rate_at(totals, u32::MAX) < self.asked;
            if self.full_runs == 0 && falls_short && chart_limit(limit) < MOST_MOVES {
                self.scout((2 * chart_limit(limit)).min(2 * MOST_MOVES / 3));
                return Progress::Wants(self.into());
            }
            if self.full_runs == 0 || (nearest != limit && self.full_runs < MOST_FULL_RUNS) {
                self.run = Run { level: self.with(Some(nearest), &own.stars), ..self.full.clone() };
                self.full_runs += 1;
                return Progress::Wants(self.into());
            }
        }
        let tuned = self.result(totals);
        // Stars change no game, so these are the tuned level's games too.
        self.run.level = self.with(tuned.move_limit, &tuned.stars);
        counts.totals.count_stars_again(self.run.level.compiled());
        Progress::Done((tuned, self.run.findings(&counts)).into())
    }

    fn limit(&self) -> Option<u32> {
        self.run.level.compiled().options.move_limit
    }

    fn scout(&mut self, limit: u32) {
        let (level, games) = (self.with(Some(limit), &[]), self.full.games.div_ceil(SCOUTING));
        (self.run, self.full_runs) =
            (Run { level, games, explains: false, ..self.full.clone() }, 0);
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

    fn result(&self, totals: &Totals) -> Tuned {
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
        let out_of_reach = is_missed.then(|| self.why_missed(totals, win_rate));
        Tuned { asked: self.asked, move_limit: self.limit(), stars, win_rate, out_of_reach }
    }

    fn why_missed(&self, totals: &Totals, win_rate: f64) -> String {
        let percent = |rate: f64| format!("{:.0}%", 100.0 * rate);
        let level = &self.run.level;
        let Some(limit) = self.limit().filter(|_| !level.compiled().options.goals.is_empty())
        else {
            return format!(
                "too many games end on the same score; the nearest is {}",
                percent(win_rate)
            );
        };
        let low = if win_rate < self.asked { limit } else { limit - 1 };
        let (below, above) = (rate_at(totals, low), rate_at(totals, low + 1));
        if low == 0 {
            format!("even one move wins {}; make the goals harder", percent(above))
        } else if above > self.asked {
            let (below, above, high) = (percent(below), percent(above), low + 1);
            format!(
                "a limit of {low} gives {below} and one of {high} gives {above}; change a goal's count, or a piece"
            )
        } else {
            let cause = if self.run.simulation().most_turns(level) <= MOST_MOVES {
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
