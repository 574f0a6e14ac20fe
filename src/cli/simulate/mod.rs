//! `match3 simulate`: the level lab.

mod print;
mod report;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use self::report::{Report, Skills};
use super::bots::{self, Conditions, Who};
use super::output::{Printer, Replacement};
use super::{Failure, Threads, input, page};
use crate::lab::lint::lint;
use crate::lab::run::Run;
use crate::lab::summary::Summary;
use crate::lab::tuning::ladder::{Ladder, Rung};
use crate::wire::json;

#[derive(clap::Args)]
pub struct Arguments {
    /// A level as POST /games takes it, or a folder of them; - is standard input. Several give one table
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    /// How many games to play on each level [default: 10000, or 1000 above skill 0.5]
    #[arg(long, value_parser = bots::games())]
    games: Option<u32>,
    #[command(flatten)]
    who: Who,
    #[command(flatten)]
    conditions: Conditions,
    /// Also show where the level goes wrong, and its win rate across the skills
    #[arg(long)]
    explain: bool,
    /// Also write a report with charts, which needs no other file. It implies --explain
    #[arg(long, value_name = "FILE", value_parser = page::file)]
    html: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    /// Print one line of JSON for each level
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let levels = input::read_levels(&arguments.levels)?;
    let page = arguments.html.as_deref().map(Replacement::of).transpose()?;
    let (cores, skill) =
        (arguments.conditions.cores(arguments.threads, arguments.games)?, arguments.who.skill());
    let games = arguments.games.unwrap_or(skill.usual_games());
    let explains = arguments.explain || page.is_some();
    let reports = cores.each(&levels, |file| {
        let began = Instant::now();
        let run = Run { explains, ..arguments.conditions.run(&file.level, skill, games) };
        let findings = run.findings(&cores.play(&run).map_err(|_| bots::over_budget(&file.path))?);
        let skills = (explains && !findings.summary.goals.is_empty()).then(|| {
            let Summary { games: played, win_rate, .. } = findings.summary;
            let own = Rung { skill: skill.get(), games: played, win_rate };
            let ladder =
                cores.climb(&Run { games: games.min(Ladder::USUAL_GAMES), ..run }, Some(own));
            ladder.map(|ladder| Skills { skill_gap: ladder.gap(), win_rate_by_skill: ladder })
        });
        let skills = skills.transpose().map_err(|_| bots::over_budget(&file.path))?;
        let advice = explains.then(|| lint(&file.level));
        let (level, seconds) = (input::name(&file.path), began.elapsed().as_secs_f64());
        Ok(Report { level, findings, skills, advice, seconds })
    })?;

    if let Some(page) = page {
        let styles = ["report/report.css", "shared/charts.css"];
        page.write(&page::write(
            "Level report",
            "report/report.js",
            &styles,
            &json::write(&reports),
        ))?;
    }
    let out = &mut Printer(io::stdout().lock());
    match &reports[..] {
        _ if arguments.json => {
            reports.iter().try_for_each(|report| writeln!(out, "{}", json::write(report)))?
        }
        [report] => print::report(out, report)?,
        _ => print::table(out, &reports)?,
    }
    Ok(ExitCode::SUCCESS)
}
