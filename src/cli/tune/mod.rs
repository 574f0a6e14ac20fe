//! `match3 tune`

mod edit;

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde::Serialize;

use super::Failure;
use super::bots::{self, Conditions, Cores, Who};
use super::input::{self, LevelFile};
use super::output::{Printer, Replacement, escaped};
use super::table::{self, or_dash, percent};
use crate::lab::run::Findings;
use crate::lab::tuning::{Progress, Tuned, Tuning};
use crate::wire::json;

#[derive(clap::Args)]
pub struct Arguments {
    /// A level as POST /games takes it, or a folder of them; - is standard input
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    /// Such as 0.4. Several, as in 0.9,0.6,0.3, are a curve from the first level to the last
    #[arg(long, required = true, value_name = "RATE", value_delimiter = ',', value_parser = rate)]
    win_rate: Vec<f64>,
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
    /// How many threads to use [default: one a core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print one line of JSON for each level: what simulate says of the tuned level, and "tuned"
    #[arg(long)]
    json: bool,
}

fn rate(text: &str) -> Result<f64, &'static str> {
    let rate = text.trim().parse().ok().filter(|&rate| Tuning::takes(rate));
    rate.ok_or("must be above 0 and below 1, such as 0.4 for 40%")
}

#[derive(Serialize)]
struct Report {
    level: String,
    #[serde(flatten)]
    findings: Findings,
    tuned: Tuned,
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
    let begin = |(index, file): (usize, &LevelFile)| {
        let run = arguments.conditions.run(&file.level, skill, games);
        let tuning = Tuning::new(run, on_curve(points, index, files.len()));
        tuning.map_err(|error| input::about(&file.path, error))
    };
    let tunings = files.iter().enumerate().map(begin).collect::<Result<Vec<_>, _>>()?;
    let targets = arguments.out.as_deref().map(|folder| targets(folder, &files)).transpose()?;

    let cores = Cores::new(arguments.threads)?;
    let mut tunings = tunings.into_iter();
    let reports = cores.each(&files, |file| {
        let mut tuning = tunings.next().expect("each file has one");
        let (tuned, findings) = loop {
            let counts = cores.play(tuning.run());
            match tuning.learn(counts) {
                Progress::Wants(next) => tuning = *next,
                Progress::Done(result) => break *result,
            }
        };
        let text = edited(&file.text, &tuned);
        Report { level: input::name(&file.path), findings, tuned, text }
    });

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

/// The points are spread evenly over the levels, and joined by straight lines.
fn on_curve(points: &[f64], index: usize, levels: usize) -> f64 {
    let (along, steps) = (index * (points.len() - 1), (levels - 1).max(1));
    let (from, part) = (points[along / steps], (along % steps) as f64 / steps as f64);
    from + part * (points[along.div_ceil(steps)] - from)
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

fn edited(text: &str, tuned: &Tuned) -> String {
    let text = edit::with_field(text.trim_end(), "stars", &stars(tuned)) + "\n";
    match tuned.move_limit {
        Some(limit) => edit::with_field(&text, "move_limit", &limit.to_string()),
        None => text,
    }
}

fn print(arguments: &Arguments, reports: &[Report]) -> io::Result<()> {
    let out = &mut Printer(io::stdout().lock());
    if arguments.json {
        return reports.iter().try_for_each(|report| writeln!(out, "{}", json::write(report)));
    }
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
            out.0.write_all(escaped(&report.text, &['\n', '\r', '\t']).as_bytes())
        }
        (_, None) => {
            table::write(out, &heading, rows)?;
            eprintln!("note: no file was changed; add --out FOLDER to write the levels");
            Ok(())
        }
        _ => table::write(out, &heading, rows),
    }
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
