//! What the lab's commands share: who plays, and games on every core.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::ProgressBar;
use rayon::ThreadPool;
use rayon::prelude::*;

use super::{Failure, progress_bar, thread_pool};
use crate::lab::Simulation;
use crate::lab::bots::Skill;
use crate::lab::run::{Counts, Run};
use crate::lab::tuning::ladder::{Ladder, Rung};
use crate::wire::level::Level;

/// Quick games that one thread plays between updates of the progress bar.
const CHUNK: u32 = 64;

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

#[derive(clap::Args)]
pub struct Conditions {
    /// Any text. The same seed gives the same result, on any number of threads
    #[arg(long, default_value = "0")]
    seed: String,
    /// How long a move takes. A level with a time_limit is played for the moves that fit, and no faster than its pace_ms
    #[arg(long, default_value_t = Simulation::USUAL_SECONDS_PER_MOVE, value_name = "S", value_parser = seconds)]
    seconds_per_move: f64,
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds =
        text.parse().ok().filter(|seconds| Simulation::SECONDS_PER_MOVE.contains(seconds));
    seconds.ok_or("must be a number of seconds from 0.001 to 86400, such as 1.5")
}

impl Conditions {
    pub fn run(&self, level: &Level, skill: Skill, games: u32) -> Run {
        let (level, seed, seconds_per_move) =
            (level.clone(), self.seed.clone(), self.seconds_per_move);
        Run { level, skill, games, seed, seconds_per_move, explains: false }
    }
}

pub struct Cores {
    pool: ThreadPool,
    progress: ProgressBar,
}

impl Cores {
    pub fn new(threads: Option<u16>) -> Result<Self, Failure> {
        let template = "{prefix}{msg} {wide_bar} {human_pos}/{human_len} games, {eta} left";
        Ok(Self { pool: thread_pool(threads)?, progress: progress_bar(Some(0), template)? })
    }

    /// Does a job for each level in turn, and shows how many there are to go.
    pub fn each<T, U>(&self, levels: &[T], mut job: impl FnMut(&T) -> U) -> Vec<U> {
        let done = levels.iter().zip(1..).map(|(level, number)| {
            self.progress.set_prefix(format!("level {number} of {}, ", levels.len()));
            job(level)
        });
        let done = done.collect();
        self.progress.finish_and_clear();
        done
    }

    pub fn play(&self, run: &Run) -> Counts {
        self.progress.set_message(run.skill.to_string());
        self.progress.set_length(run.games.into());
        self.progress.reset();
        let size = if run.skill.plans() { 1 } else { CHUNK };
        let play = |counts: Counts, chunk: u32| {
            let numbers = chunk * size..(chunk * size + size).min(run.games);
            self.progress.inc(numbers.len() as u64);
            counts.merge(run.play(numbers))
        };
        let chunks = (0..run.games.div_ceil(size)).into_par_iter();
        self.pool
            .install(|| chunks.fold(Counts::default, play).reduce(Counts::default, Counts::merge))
    }

    pub fn climb(&self, run: &Run, known: Option<Rung>) -> Ladder {
        Ladder::climb(run, known, |rung| self.play(rung).totals)
    }
}
