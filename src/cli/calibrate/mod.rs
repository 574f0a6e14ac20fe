//! `match3 calibrate`

mod history;
mod outcome;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use serde::Serialize;

use self::history::{History, Played};
use super::bots::{self, Conditions};
use super::output::Printer;
use super::records::Files;
use super::table::{self, percent};
use super::{Failure, input};
use crate::lab::bots::Skill;
use crate::lab::tuning::calibrate::{Calibration, Estimate};
use crate::lab::tuning::ladder::Ladder;
use crate::wire::json;
use crate::wire::level::Level;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    files: Files,
    /// Levels, or folders of them, on which to predict these players' win rate
    #[arg(long, value_name = "LEVEL", num_args = 1..)]
    predict: Vec<PathBuf>,
    /// How many games each skill plays on each level. One that plans plays a fifth of them
    #[arg(long, default_value_t = Ladder::USUAL_GAMES, value_parser = bots::games())]
    games: u32,
    #[command(flatten)]
    conditions: Conditions,
    /// Print only a line of JSON for each meta.reference, with that player's skill
    #[arg(long, conflicts_with = "predict")]
    by_player: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    players: u64,
    games: u64,
    typical_skill: f64,
    skills: Spread,
    levels: Vec<Fit>,
    predictions: Vec<Prediction>,
}

#[derive(Serialize)]
struct Spread {
    p10: f64,
    p50: f64,
    p90: f64,
}

#[serde_with::skip_serializing_none]
#[derive(Serialize)]
struct Fit {
    level_hash: String,
    level_name: Option<String>,
    games: u64,
    win_rate: f64,
    fitted_win_rate: f64,
}

#[derive(Serialize)]
struct Prediction {
    level: String,
    level_hash: String,
    win_rate: f64,
}

#[derive(Serialize)]
struct Player<'a> {
    reference: &'a str,
    games: u64,
    wins: u64,
    #[serde(flatten)]
    estimate: Estimate,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let new = input::read_levels(&arguments.predict)?;
    if let Some(file) = new.iter().find(|file| file.level.compiled().options.goals.is_empty()) {
        return Err(input::about(&file.path, "the level has no goals, and so no win rate"));
    }
    let history = History::read(&arguments.files)?;
    account_for(&history);
    if history.levels.is_empty() {
        return Err("there is no valid record of a game with goals that was played unaided".into());
    }

    let cores = arguments.conditions.cores(arguments.files.threads, None)?;
    let played = history.levels.iter().map(|played| &played.level);
    let levels: Vec<&Level> = played.chain(new.iter().map(|file| &file.level)).collect();
    let mut ladders = cores.each(&levels, |level| {
        let run = arguments.conditions.run(level, Skill::GREEDY, arguments.games);
        cores
            .climb(&run, None)
            .map_err(|_| bots::over_budget(format!("level {}", level.hash()).as_ref()))
    })?;
    let new_ladders = ladders.split_off(history.levels.len());
    let calibration = Calibration::fit(&ladders, history.everyone());

    let mut out = Printer(io::BufWriter::new(io::stdout().lock()));
    if arguments.by_player {
        for (reference, results) in &history.players {
            let (games, wins) =
                results.iter().fold((0, 0), |sum, one| (sum.0 + one.games, sum.1 + one.wins));
            let player = Player { reference, games, wins, estimate: calibration.player(results) };
            writeln!(out, "{}", json::write(&player))?;
        }
    } else {
        let predict = |(file, ladder): (&input::LevelFile, &Ladder)| Prediction {
            level: input::name(&file.path),
            level_hash: file.level.hash(),
            win_rate: calibration.predict(ladder),
        };
        let [p10, p50, p90] = [0.1, 0.5, 0.9].map(|share| calibration.percentile(share));
        let report = Report {
            players: history.everyone().map(|(_, count)| count).sum(),
            games: history.levels.iter().map(|played| played.games).sum(),
            typical_skill: calibration.typical_skill(&ladders),
            skills: Spread { p10, p50, p90 },
            levels: fits(&history, &calibration),
            predictions: new.iter().zip(&new_ladders).map(predict).collect(),
        };
        if arguments.json {
            writeln!(out, "{}", json::write(&report))?;
        } else {
            print(&mut out, &report)?;
        }
    }
    out.0.flush()?;
    Ok(history.verdicts.exit_code(false, false))
}

fn account_for(history: &History) {
    eprintln!("{}", history.verdicts.summary());
    for (why, games) in &history.left_out {
        eprintln!("note: games that were left out {}: {games}", why.reason());
    }
}

fn fits(history: &History, calibration: &Calibration) -> Vec<Fit> {
    let mut expected = vec![0.0; history.levels.len()];
    for (results, count) in history.everyone() {
        for (one, wins) in results.iter().zip(calibration.expected_wins(results)) {
            expected[one.level] += count as f64 * wins;
        }
    }
    let fit = |(Played { level, name, games, wins }, expected): (&Played, f64)| Fit {
        level_hash: level.hash(),
        level_name: name.clone(),
        games: *games,
        win_rate: *wins as f64 / *games as f64,
        fitted_win_rate: expected / *games as f64,
    };
    history.levels.iter().zip(expected).map(fit).collect()
}

fn print(out: &mut Printer<impl Write>, report: &Report) -> io::Result<()> {
    let Report { players, games, typical_skill, skills: Spread { p10, p50, p90 }, .. } = report;
    writeln!(out, "Players    {players}, with {games} games")?;
    writeln!(out, "Skills     p10 {p10:.2}, median {p50:.2}, p90 {p90:.2}")?;
    writeln!(out, "Typical    --skill {typical_skill} wins as often as they do")?;
    writeln!(out)?;
    let row = |fit: &Fit| {
        let name = fit.level_name.clone().unwrap_or_default();
        let hash = fit.level_hash[..12].into();
        vec![hash, fit.games.to_string(), percent(fit.win_rate), percent(fit.fitted_win_rate), name]
    };
    table::write(
        out,
        &["Level played", "Games", "Won", "Fitted", "Name"],
        report.levels.iter().map(row),
    )?;
    if !report.predictions.is_empty() {
        writeln!(out)?;
        let row = |new: &Prediction| vec![new.level.clone(), percent(new.win_rate)];
        table::write(
            out,
            &["New level", "Predicted win rate"],
            report.predictions.iter().map(row),
        )?;
    }
    Ok(())
}
