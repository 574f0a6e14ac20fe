//! `match3 lint`

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use serde::Serialize;

use super::output::Printer;
use super::{FAILED, Failure, input};
use crate::lab::lint::{Advice, lint};
use crate::wire::json;

#[derive(clap::Args)]
pub struct Arguments {
    /// A level as POST /games takes it, or a folder of them; - is standard input
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    /// Print one line of JSON for each level that is accepted
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    level: String,
    level_hash: String,
    rules: u32,
    advice: Vec<Advice>,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let (mut out, mut worst) = (Printer(io::stdout().lock()), 0);
    for path in &input::level_paths(&arguments.levels)? {
        let level = match input::read_level(path) {
            Ok(level) => level,
            Err(refusal) => {
                eprintln!("error: {refusal}");
                worst = FAILED;
                continue;
            }
        };
        let (name, advice) = (input::name(path), lint(&level));
        worst = worst.max(u8::from(!advice.is_empty()));
        if arguments.json {
            let report =
                Report { level: name, level_hash: level.hash(), rules: level.rules(), advice };
            writeln!(out, "{}", json::write(&report))?;
        } else if advice.is_empty() {
            writeln!(out, "{name}: no advice")?;
        } else {
            advice.iter().try_for_each(|advice| writeln!(out, "{name}: {advice}"))?;
        }
    }
    Ok(ExitCode::from(worst))
}
