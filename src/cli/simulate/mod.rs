//! `match3 simulate`: the level lab.

mod print;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use rayon::prelude::*;
use serde::Serialize;

use self::play::Totals;
use self::summary::Summary;
use super::{Failure, input, progress_bar, thread_pool};
use crate::engine::bots::Strategy;
use crate::wire::level::{Level, NewGame};
use crate::wire::{check_rules, json};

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
    /// random plays any legal swap; greedy, the one that does most for the goals at once
    #[arg(long, default_value = "greedy", value_parser = PossibleValuesParser::new(["random", "greedy"]).try_map(|name| Strategy::named(&name).ok_or("unknown bot")))]
    bot: Strategy,
    /// Any text. The same seed gives the same result, on any number of threads
    #[arg(long, default_value = "0")]
    seed: String,
    /// How many threads to use [default: one a core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print one line of JSON for each level
    #[arg(long)]
    json: bool,
}

/// One level's results, with how they were had.
#[derive(Serialize)]
struct Run<'a> {
    level: String,
    level_hash: String,
    bot: &'static str,
    seed: &'a str,
    #[serde(flatten)]
    summary: Summary,
    seconds: f64,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let Arguments { levels: paths, games, bot, seed, .. } = arguments;
    let levels = paths.iter().map(|path| read_level(path)).collect::<Result<Vec<_>, _>>()?;
    let pool = thread_pool(arguments.threads)?;
    let progress = progress_bar(
        Some(u64::from(*games) * levels.len() as u64),
        "{wide_bar} {human_pos}/{human_len} games, {eta} left",
    )?;

    let simulate = |(path, level): (&PathBuf, &Level)| {
        let began = Instant::now();
        let play_chunk = |mut totals: Totals, chunk: u32| {
            let numbers = chunk * CHUNK..(chunk * CHUNK + CHUNK).min(*games);
            progress.inc(numbers.len() as u64);
            numbers.for_each(|number| totals.play(level.rules(), *bot, seed, number));
            totals
        };
        let chunks = (0..games.div_ceil(CHUNK)).into_par_iter();
        let totals = pool.install(|| {
            chunks.fold(Totals::default, play_chunk).reduce(Totals::default, Totals::merge)
        });
        let summary = Summary::of(&totals, level.rules());
        Run {
            level: input::name(path),
            level_hash: level.hash(),
            bot: bot.name(),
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

fn read_level(path: &Path) -> Result<Level, Failure> {
    let text = input::read_small(path)?;
    // A server reads an empty body as the default level, but an empty file is a mistake.
    if text.trim().is_empty() {
        return Err(input::about(path, "the file is empty; the simplest level is {}"));
    }
    let mut new: NewGame =
        json::parse(text.as_bytes()).map_err(|error| input::about(path, error))?;
    if new.seed.is_some() {
        eprintln!(
            "note: {}: its seed is not used, since each game gets one of its own from --seed",
            input::name(path)
        );
    }
    check_rules(new.rules)
        .and_then(|()| Level::accept(new.take_level()))
        .map_err(|error| input::about(path, error))
}
