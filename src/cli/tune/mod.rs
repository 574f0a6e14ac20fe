//! `match3 tune`

pub mod edit;

use std::collections::HashSet;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde::Serialize;
use serde_json::json;

use super::bots::{self, Conditions, Who};
use super::input::{self, LevelFile};
use super::output::{Printer, Replacement, escaped};
use super::table::{self, or_dash, percent};
use super::{Failure, Threads};
use crate::lab::run::{Findings, Run};
use crate::lab::runner::{Job, OverBudget, Runner};
use crate::lab::tuning::levers::{Original, Variant};
use crate::lab::tuning::reshape::Reshaping;
use crate::lab::tuning::{Done, TOLERANCE, Tuned, Tuning};
use crate::wire::json;

#[derive(clap::Args)]
pub struct Arguments {
    /// A level as POST /games takes it, or a folder of them; - is standard input
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    /// Such as 0.4. Several, as in 0.9,0.6,0.3, are a curve from the first level to the last, for those with no meta.win_rate [default: each level's meta.win_rate]
    #[arg(long, value_name = "RATE", value_delimiter = ',', value_parser = bots::rate)]
    win_rate: Vec<f64>,
    /// Put every level on the curve, whatever its meta.win_rate
    #[arg(long, requires = "win_rate")]
    replace: bool,
    /// Such as 20..30. Keep the limit in this range, and change goals' counts, layers and colours to reach the rate
    #[arg(long, value_name = "RANGE", value_parser = bots::moves)]
    moves: Option<RangeInclusive<u32>>,
    /// Write each tuned level into this folder, under its own name and subfolder
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// How many games the tuned level is measured by [default: 5000, or 1000 above skill 0.5]
    #[arg(long, value_parser = bots::games())]
    games: Option<u32>,
    #[command(flatten)]
    who: Who,
    #[command(flatten)]
    conditions: Conditions,
    #[command(flatten)]
    threads: Threads,
    /// Print one line of JSON for each level: what simulate says of the tuned level, and "tuned"
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    level: String,
    #[serde(flatten)]
    findings: Findings,
    tuned: Tuned,
    /// What was changed besides the limit and the stars.
    changes: Vec<String>,
    #[serde(skip)]
    text: String,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let files = input::read_levels(&arguments.levels)?;
    let (points, skill) = (&arguments.win_rate, arguments.who.skill());
    if points.len() > files.len() {
        let (rates, levels) = (points.len(), files.len());
        return Err(format!("--win-rate has more rates ({rates}) than there are levels ({levels}); write a rate with a point, as in 0.4").into());
    }
    let games = arguments.games.unwrap_or(Tuning::usual_games(skill));
    let is_a_curve = points.len() > 1 && !arguments.replace;
    let begin = |index: usize| {
        let file = &files[index];
        let own =
            if points.is_empty() || is_a_curve { Tuning::target_of(&file.level) } else { Ok(None) };
        let own = own.map_err(|error| input::about(&file.path, error))?;
        let given = || (!points.is_empty()).then(|| bots::on_curve(points, index, files.len()));
        let missing =
            || input::about(&file.path, "has no meta.win_rate; add one, or give --win-rate");
        let asked = own.or_else(given).ok_or_else(missing)?;
        let run = arguments.conditions.run(&file.level, skill, games);
        Tuning::new(run.clone(), asked).map_err(|error| input::about(&file.path, error))?;
        Ok((file, run, asked, own.is_some()))
    };
    let jobs = (0..files.len()).map(begin).collect::<Result<Vec<_>, Failure>>()?;
    let targets = arguments.out.as_deref().map(|folder| targets(folder, &files)).transpose()?;
    if let kept @ 1.. = jobs.iter().filter(|&&(.., is_own)| is_own && is_a_curve).count() {
        eprintln!(
            "note: levels that keep their meta.win_rate: {kept}; add --replace to put them on the curve"
        );
    }

    let cores = arguments.conditions.cores(arguments.threads, arguments.games)?;
    let reports = cores.each(&jobs, |(file, run, asked, _)| {
        let moves = arguments.moves.clone();
        let done = Job::new(tune(file, run.clone(), *asked, moves, &mut &cores)).finish();
        let (variant, Done { tuned, findings, .. }) =
            done.map_err(|_| bots::over_budget(&file.path))?;
        let text = edited(&file.text, variant.as_ref(), &tuned);
        let changes = variant.map_or(Vec::new(), |variant| variant.changes);
        Ok(Report { level: input::name(&file.path), findings, tuned, changes, text })
    })?;

    for (target, report) in targets.into_iter().flatten().zip(&reports) {
        target.write(&report.text)?;
    }
    print(arguments, &reports)?;
    let missed =
        reports.iter().filter_map(|one| Some((&one.level, one.tuned.out_of_reach.as_ref()?)));
    let missed =
        missed.inspect(|(level, why)| eprintln!("{level}: the rate is out of reach: {why}"));
    Ok(ExitCode::from(u8::from(missed.count() > 0)))
}

/// Gives the variant too, if more than the limit and the stars may change.
async fn tune(
    file: &LevelFile,
    mut full: Run,
    asked: f64,
    moves: Option<RangeInclusive<u32>>,
    runner: &mut dyn Runner,
) -> Result<(Option<Variant>, Done), OverBudget> {
    let options = &file.level.compiled().options;
    if let Some(moves) = moves.clone().filter(|_| !options.goals.is_empty()) {
        let json =
            serde_json::from_slice(&json::as_typed(file.text.as_bytes())).unwrap_or_default();
        let original = Original::new(file.level.clone(), json, None);
        let reshaping = Reshaping {
            original,
            full,
            asked,
            moves,
            aim: None,
            tolerance: TOLERANCE,
            most_tunings: 5,
        };
        let (variant, done) = reshaping.search(runner).await?;
        let done = match done {
            Some(done) => done,
            None => reshaping.tune_near(&variant, f64::MAX, runner).await?,
        };
        return Ok((Some(variant), done));
    }
    if let Some((moves, own)) = moves.zip(options.move_limit) {
        let limit = own.clamp(*moves.start(), *moves.end());
        full.level = full.level.with_limit_and_stars(Some(limit), &options.stars);
    }
    let tuning = Tuning::new(full, asked).expect("every level was checked before any was tuned");
    Ok((None, tuning.finish(runner).await?))
}

fn targets(folder: &Path, files: &[LevelFile]) -> Result<Vec<Replacement>, Failure> {
    let mut taken = HashSet::new();
    let target = |LevelFile { path, relative, .. }: &LevelFile| {
        if input::is_standard_input(path) {
            return Err("standard input has no name to be written under; leave out --out".into());
        } else if !taken.insert(relative.clone()) {
            return Err(input::about(
                path,
                "another level has this name, and --out would keep only one",
            ));
        }
        let target = folder.join(relative);
        let parent = target.parent().unwrap_or(folder);
        std::fs::create_dir_all(parent).map_err(|cause| input::about(parent, cause))?;
        Replacement::of(&target)
    };
    files.iter().map(target).collect()
}

fn stars(tuned: &Tuned) -> String {
    format!("{:?}", tuned.stars)
}

fn edited(text: &str, variant: Option<&Variant>, tuned: &Tuned) -> String {
    let mut edits = variant.map_or(Vec::new(), |variant| variant.edits.clone());
    edits.extend([
        ("/stars".into(), json!(tuned.stars)),
        ("/meta/win_rate".into(), json!(tuned.asked)),
    ]);
    edits.extend(tuned.move_limit.map(|limit| ("/move_limit".into(), json!(limit))));
    let set =
        |text: String, (pointer, value): &(String, _)| edit::with_value(&text, pointer, value);
    edits.iter().fold(text.trim_end().into(), set) + "\n"
}

fn print(arguments: &Arguments, reports: &[Report]) -> io::Result<()> {
    let out = &mut Printer(io::stdout().lock());
    if arguments.json {
        return reports.iter().try_for_each(|report| writeln!(out, "{}", json::write(report)));
    }
    let changed = reports.iter().filter(|report| !report.changes.is_empty());
    let changes = changed.map(|report| format!("{}: {}", report.level, report.changes.join("; ")));
    let row = |Report { level, tuned, .. }: &Report| {
        let Tuned { asked, win_rate, move_limit, .. } = *tuned;
        vec![level.clone(), percent(asked), percent(win_rate), or_dash(move_limit), stars(tuned)]
    };
    let (heading, rows) =
        (["Level", "Asked", "Win rate", "Moves", "Stars"], reports.iter().map(row));
    match (reports, &arguments.out) {
        ([report], None) => {
            // The level alone goes to standard output, so that it can be piped.
            let _ = table::write(&mut Printer(io::stderr()), &heading, rows);
            changes.for_each(|line| eprintln!("{line}"));
            out.0.write_all(escaped(&report.text, &['\n', '\r', '\t']).as_bytes())
        }
        (_, folder) => {
            table::write(out, &heading, rows)?;
            changes.into_iter().try_for_each(|line| writeln!(out, "{line}"))?;
            if folder.is_none() {
                eprintln!("note: no file was changed; add --out FOLDER to write the levels");
            }
            Ok(())
        }
    }
}
