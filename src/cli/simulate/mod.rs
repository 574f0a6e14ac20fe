//! `match3 simulate`: the level lab.

mod print;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use clap::ValueEnum;
use rayon::prelude::*;
use serde::Serialize;

use super::{Failure, input, progress_bar, thread_pool};
use crate::lab::bots::RandomBot;
use crate::lab::summary::Summary;
use crate::lab::totals::Totals;
use crate::lab::{GreedyBot, Simulation};
use crate::wire::json;
use crate::wire::level::Level;

/// Games that one thread plays between updates of the progress bar.
const CHUNK: u32 = 64;

#[derive(clap::Args)]
pub struct Arguments {
    /// A level as POST /games takes it; - is standard input. Several give one table
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    /// How many games to play on each level
    #[arg(long, default_value = "10000", value_parser = clap::value_parser!(u32).range(1..=1_000_000_000))]
    games: u32,
    /// random plays any legal move; greedy, the one that does most for the goals at once
    #[arg(long, default_value = "greedy")]
    bot: Strategy,
    /// Any text. The same seed gives the same result, on any number of threads
    #[arg(long, default_value = "0")]
    seed: String,
    /// How long a move takes. A level with a time_limit is played for the moves that fit, and no faster than its pace_ms
    #[arg(long, default_value_t = Simulation::USUAL_SECONDS_PER_MOVE, value_name = "S", value_parser = seconds)]
    seconds_per_move: f64,
    /// How many threads to use [default: one a core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print one line of JSON for each level
    #[arg(long)]
    json: bool,
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.ok_or("must be a number of seconds from 0.001 to 86400, such as 1.5")
}

#[derive(Clone, Copy, ValueEnum)]
enum Strategy {
    Random,
    Greedy,
}

/// One level's results, with how they were had.
#[derive(Serialize)]
struct Run<'a> {
    level: String,
    level_hash: String,
    bot: String,
    seed: &'a str,
    #[serde(flatten)]
    summary: Summary,
    seconds: f64,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let Arguments { levels: paths, games, bot, seed, .. } = arguments;
    let levels = paths.iter().map(|path| input::read_level(path)).collect::<Result<Vec<_>, _>>()?;
    let pool = thread_pool(arguments.threads)?;
    let progress = progress_bar(
        Some(u64::from(*games) * levels.len() as u64),
        "{wide_bar} {human_pos}/{human_len} games, {eta} left",
    )?;

    let simulation = &Simulation::new(*games, seed).seconds_per_move(arguments.seconds_per_move);
    let simulate = |(path, level): (&PathBuf, &Level)| {
        let began = Instant::now();
        let play_chunk = |totals: Totals, chunk: u32| {
            let numbers = chunk * CHUNK..(chunk * CHUNK + CHUNK).min(*games);
            progress.inc(numbers.len() as u64);
            totals.merge(match bot {
                Strategy::Random => Totals::of(level, numbers, simulation, RandomBot::new),
                Strategy::Greedy => Totals::of(level, numbers, simulation, GreedyBot::new),
            })
        };
        let chunks = (0..games.div_ceil(CHUNK)).into_par_iter();
        let totals = pool.install(|| {
            chunks.fold(Totals::default, play_chunk).reduce(Totals::default, Totals::merge)
        });
        let summary = Summary::of(&totals, level, simulation);
        Run {
            level: input::name(path),
            level_hash: level.hash(),
            bot: bot.to_possible_value().expect("no bot is hidden").get_name().into(),
            seed,
            summary,
            seconds: began.elapsed().as_secs_f64(),
        }
    };
    let runs: Vec<_> = paths.iter().zip(&levels).map(simulate).collect();
    progress.finish_and_clear();

    let out = &mut io::stdout().lock();
    match &runs[..] {
        _ if arguments.json => {
            runs.iter().try_for_each(|run| writeln!(out, "{}", json::write(run)))?
        }
        [run] => print::report(out, run)?,
        _ => print::table(out, &runs)?,
    }
    Ok(ExitCode::SUCCESS)
}
