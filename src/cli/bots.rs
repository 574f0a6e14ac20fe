//! What the lab's commands share: who plays, and games on every core.

use std::ops::RangeInclusive;
use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::ProgressBar;
use rayon::ThreadPool;
use rayon::prelude::*;

use super::{Failure, Threads, input, progress_bar};
use crate::lab::Simulation;
use crate::lab::bots::Skill;
use crate::lab::run::{Counts, Run};
use crate::lab::runner::{Job, OverBudget, Runner};
use crate::lab::tuning::ladder::{Ladder, Rung};
use crate::lab::tuning::{MOST_MOVES, Tuning};
use crate::wire::level::Level;

/// Quick games that one thread plays between updates of the progress bar.
const CHUNK: u32 = 64;
/// The games that show what a game costs.
const PILOT_GAMES: u32 = 4;
/// About what one core does in a second, in cells stepped.
const WORK_A_SECOND: u64 = 1 << 28;
const USUAL_BUDGET: u32 = 120;

#[derive(clap::Args)]
pub struct Who {
    /// random plays any legal move; greedy, the one that does most for the goals at once; planner tries its best moves on made-up streams
    #[arg(long, default_value = "greedy", value_parser = bot())]
    bot: Skill,
    /// In place of --bot: 0 is random, 0.25 a casual player, 0.5 greedy and 1 the planner
    #[arg(long, value_name = "0..1", value_parser = skill, conflicts_with = "bot", allow_negative_numbers = true)]
    skill: Option<Skill>,
}

fn bot() -> impl TypedValueParser<Value = Skill> {
    PossibleValuesParser::new(Skill::BOTS.map(|(name, _)| name))
        .map(|name| Skill::of_bot(&name).expect("clap lets only these names through"))
}

fn skill(text: &str) -> Result<Skill, &'static str> {
    text.parse().ok().and_then(Skill::new).ok_or("must be a number from 0 to 1, such as 0.3")
}

impl Who {
    pub fn skill(&self) -> Skill {
        self.skill.unwrap_or(self.bot)
    }
}

pub fn games() -> impl TypedValueParser<Value = u32> {
    clap::value_parser!(u32).range(1..=1_000_000_000)
}

pub fn rate(text: &str) -> Result<f64, &'static str> {
    let rate = text.trim().parse().ok().filter(|&rate| Tuning::takes(rate));
    rate.ok_or("must be above 0 and below 1, such as 0.4 for 40%")
}

/// The points are spread evenly over the levels, and joined by straight lines.
pub fn on_curve(points: &[f64], index: usize, levels: usize) -> f64 {
    let (along, steps) = (index * (points.len() - 1), (levels - 1).max(1));
    let (from, part) = (points[along / steps], (along % steps) as f64 / steps as f64);
    let rate = from + part * (points[along.div_ceil(steps)] - from);
    // It is written into the level, for people to read.
    if part == 0.0 { rate } else { ((rate * 1e3).round() / 1e3).clamp(0.001, 0.999) }
}

pub fn moves(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (least, most) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
    let number =
        |text: &str| text.trim().parse().ok().filter(|moves| (1..=MOST_MOVES).contains(moves));
    let range =
        number(least).zip(number(most.trim_start_matches('='))).map(|(least, most)| least..=most);
    range
        .filter(|range| !range.is_empty())
        .ok_or("must be the least and the most, from 1 to 300, such as 20..30")
}

#[derive(clap::Args)]
pub struct Conditions {
    /// Any text. The same seed gives the same result, on any number of threads
    #[arg(long, default_value = "0")]
    pub seed: String,
    /// How long a move takes. A level with a time_limit is played for the moves that fit, and no faster than its pace_ms
    #[arg(long, default_value_t = Simulation::USUAL_SECONDS_PER_MOVE, value_name = "S", value_parser = seconds)]
    seconds_per_move: f64,
    /// The most work for one bot on one level, in about seconds of one core. Fewer games are played if it runs out [default: 120, or none with --games]
    #[arg(long, value_name = "S", value_parser = clap::value_parser!(u32).range(1..))]
    budget: Option<u32>,
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds =
        text.parse().ok().filter(|seconds| Simulation::SECONDS_PER_MOVE.contains(seconds));
    seconds.ok_or("must be a number of seconds from 0.001 to 86400, such as 1.5")
}

impl Conditions {
    /// Whoever asks for a number of games gets them all, unless they give a budget too.
    pub fn cores(&self, threads: Threads, games: Option<u32>) -> Result<Cores, Failure> {
        let seconds = self.budget.or(games.is_none().then_some(USUAL_BUDGET));
        let template = "{prefix}{msg} {wide_bar} {human_pos}/{human_len} games, {eta} left";
        Ok(Cores {
            pool: threads.pool()?,
            progress: progress_bar(Some(0), template)?,
            budget: seconds.map_or(u64::MAX, |seconds| u64::from(seconds) * WORK_A_SECOND),
        })
    }

    pub fn run(&self, level: &Level, skill: Skill, games: u32) -> Run {
        let (level, seed, seconds_per_move) =
            (level.clone(), self.seed.clone(), self.seconds_per_move);
        Run { level, skill, games, seed, seconds_per_move, explains: false }
    }
}

pub struct Cores {
    pool: ThreadPool,
    progress: ProgressBar,
    /// For each run, in cells stepped. It is work and not time, so that a result is the same on any machine.
    budget: u64,
}

impl Cores {
    /// Does a job for each level in turn, and shows how many there are to go.
    pub fn each<T, U>(
        &self,
        levels: &[T],
        mut job: impl FnMut(&T) -> Result<U, Failure>,
    ) -> Result<Vec<U>, Failure> {
        let done = levels.iter().zip(1..).map(|(level, number)| {
            self.progress.set_prefix(format!("level {number} of {}, ", levels.len()));
            job(level)
        });
        let done = done.collect();
        self.progress.finish_and_clear();
        done
    }

    /// Plays a run's games, or as many as fit in the budget.
    pub fn play(&self, run: &Run) -> Result<Counts, OverBudget> {
        self.progress.set_message(run.skill.to_string());
        self.progress.set_length(run.games.into());
        self.progress.reset();
        let (mut pilots, mut played, mut spent) = (Counts::default(), 0, 0);
        while played < PILOT_GAMES.min(run.games)
            && let Some((game, work)) = run.play_within(played, self.budget - spent)
        {
            (pilots, played, spent) = (pilots.merge(game), played + 1, spent + work);
            self.progress.inc(1);
        }
        if played == 0 {
            return Err(OverBudget);
        }
        let fit =
            if played < PILOT_GAMES { 0 } else { self.budget / (spent / u64::from(played)).max(1) };
        let games = fit.clamp(played.into(), run.games.into()) as u32;
        if games < run.games {
            let note = || {
                eprintln!(
                    "note: {games} of {} games fit in the budget; raise --budget for more",
                    run.games
                )
            };
            self.progress.suspend(note);
            self.progress.set_length(games.into());
        }

        let size = if run.skill.plans() { 1 } else { CHUNK };
        let play = |counts: Counts, chunk: u32| {
            let first = played + chunk * size;
            let numbers = first..(first + size).min(games);
            self.progress.inc(numbers.len() as u64);
            counts.merge(run.play(numbers))
        };
        let chunks = (0..(games - played).div_ceil(size)).into_par_iter();
        let rest = || chunks.fold(Counts::default, play).reduce(Counts::default, Counts::merge);
        Ok(pilots.merge(self.pool.install(rest)))
    }

    pub fn climb(&self, run: &Run, known: Option<Rung>) -> Result<Ladder, OverBudget> {
        Ladder::climb(run, known, |rung| Ok(self.play(rung)?.totals))
    }
}

impl Runner for &Cores {
    fn play<'a>(&'a mut self, run: &'a Run) -> Job<'a, Result<Counts, OverBudget>> {
        Job::new(async { Cores::play(self, run) })
    }
}

/// Why a level could not be played.
pub fn over_budget(level: &Path) -> Failure {
    input::about(
        level,
        "one game is more work than the budget; raise --budget, or try a weaker bot or fewer moves",
    )
}

#[test]
fn a_curve_passes_through_its_points() {
    let curve = |points: &[f64], levels| {
        Vec::from_iter((0..levels).map(|index| on_curve(points, index, levels)))
    };
    assert_eq!(curve(&[0.4], 1), [0.4]);
    assert_eq!(curve(&[0.4], 2), [0.4, 0.4]);
    assert_eq!(curve(&[0.9, 0.2, 0.7], 3), [0.9, 0.2, 0.7]);
    assert_eq!(curve(&[0.75, 0.25, 0.5], 5), [0.75, 0.5, 0.25, 0.375, 0.5]);
}
