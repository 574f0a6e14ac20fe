//! `match3 generate`

use std::io;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;

use serde::Serialize;
use serde_json::json;

use super::bots::{self, Conditions, Who};
use super::input::{self, LevelFile};
use super::output::{Printer, Replacement};
use super::table::{self, or_dash, percent};
use super::tune::edit::laid_out;
use super::{Failure, Threads, page};
use crate::engine::{State, on_board};
use crate::lab::generate::style::{Example, Recipe, USUAL_MOVES};
use crate::lab::generate::{Generated, Generator};
use crate::lab::run::Findings;
use crate::lab::runner::Job;
use crate::lab::tuning::Tuned;
use crate::wire::json;

#[derive(clap::Args)]
pub struct Arguments {
    /// Your own levels, or a folder of them. One level gives variations of it
    #[arg(long, required = true, num_args = 1.., value_name = "LEVEL")]
    like: Vec<PathBuf>,
    /// The folder to write the levels into, as 001.json and so on. No file is written over
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// How many levels to make
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    count: u16,
    /// Such as 0.4. Several are a curve from the first level to the last
    #[arg(long, default_value = "0.9,0.4", value_name = "RATE", value_delimiter = ',', value_parser = bots::rate)]
    win_rate: Vec<f64>,
    /// The range of the levels' limits [default: 20..30]
    #[arg(long, value_name = "RANGE", value_parser = bots::moves)]
    moves: Option<RangeInclusive<u32>>,
    /// Use only these of the examples' pieces, such as jelly,crate,drops
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pieces: Option<Vec<String>>,
    /// Also write a page that shows every new board, and their curve
    #[arg(long, value_name = "FILE", value_parser = page::file)]
    html: Option<PathBuf>,
    /// How many games each level is measured by [default: 2500, or 1500 above skill 0.5]
    #[arg(long, value_parser = bots::games())]
    games: Option<u32>,
    #[command(flatten)]
    who: Who,
    #[command(flatten)]
    conditions: Conditions,
    #[command(flatten)]
    threads: Threads,
    /// Print one line of JSON for each level: what tune says of it, "like" and "skill_gap"
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    level: &'a str,
    like: &'a str,
    #[serde(flatten)]
    findings: &'a Findings,
    tuned: &'a Tuned,
    skill_gap: f64,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let files = input::read_levels(&arguments.like)?;
    let example = |file: &LevelFile| Example::new(input::level_name(&file.path), &file.level);
    let examples = Vec::from_iter(files.iter().map(example));
    if !examples.iter().any(Example::has_goals) {
        return Err("--like has no level with goals, so there is no style to learn".into());
    }
    let allowed = arguments.pieces.as_deref().map(|names| allowed(names, &examples)).transpose()?;
    let (count, skill) = (usize::from(arguments.count), arguments.who.skill());
    let digits = count.to_string().len().max(3);
    let paths = Vec::from_iter(
        (1..=count).map(|number| arguments.out.join(format!("{number:0digits$}.json"))),
    );
    if let Some(taken) = paths.iter().find(|path| path.exists()) {
        return Err(input::about(taken, "is there already; give --out another folder"));
    }
    std::fs::create_dir_all(&arguments.out).map_err(|cause| input::about(&arguments.out, cause))?;
    Replacement::of(&paths[0])?;
    let page = arguments.html.as_deref().map(Replacement::of).transpose()?;

    let cores = arguments.conditions.cores(arguments.threads, arguments.games)?;
    let games = arguments.games.unwrap_or(Generator::usual_games(skill));
    let full = arguments.conditions.run(&files[0].level, skill, games);
    let moves = arguments.moves.clone().unwrap_or(USUAL_MOVES);
    let mut generator = Generator::new(examples, allowed.as_ref(), moves, full);
    let made = cores.each(&Vec::from_iter(paths.iter().enumerate()), |&(index, path)| {
        let (along, asked) = (
            (index as f64 + 0.5) / count as f64,
            bots::on_curve(&arguments.win_rate, index, count),
        );
        let next = Job::new(generator.next(along, asked, &mut &cores)).finish();
        let Some(generated) = next.map_err(|_| bots::over_budget(path))? else { return Ok(None) };
        // Each is written at once, so that a run that is stopped keeps what it has made.
        Replacement::of(path)?.write(&(laid_out(&generated.json, "") + "\n"))?;
        Ok(Some((input::name(path), generated)))
    })?;

    for (path, _) in paths.iter().zip(&made).filter(|(_, made)| made.is_none()) {
        eprintln!(
            "{}: no draft was both on target and decided by skill; try a wider --moves, a lower rate or more examples",
            input::name(path)
        );
    }
    let made = Vec::from_iter(made.into_iter().flatten());
    if let Some(page) = page {
        page.write(&sheet(&made))?;
    }
    print(&made, arguments.json)?;
    Ok(ExitCode::from(u8::from(made.len() < count)))
}

fn allowed(names: &[String], examples: &[Example]) -> Result<Recipe, Failure> {
    let known =
        Recipe::from_iter(examples.iter().flat_map(|it| &it.ingredients).map(|it| it.name.clone()));
    // A level's fields say `crates` and `locks`.
    let find = |name: &String| {
        let (name, all) = (name.trim(), Vec::from_iter(known.iter().cloned()).join(", "));
        let found = known.get(name).or_else(|| known.get(name.strip_suffix('s')?)).cloned();
        found.ok_or_else(|| format!("--pieces: no example has {name:?}; they have: {all}"))
    };
    let allowed = names.iter().map(find).collect::<Result<Recipe, _>>()?;
    for name in &allowed {
        let own = |example: &Example| {
            example.ingredients.iter().find(|it| it.name == *name).map(|it| example.recipe_of(it))
        };
        let recipes = Vec::from_iter(examples.iter().filter_map(own));
        if !recipes.iter().any(|recipe| recipe.is_subset(&allowed)) {
            let missing = Vec::from_iter(recipes[0].difference(&allowed).cloned()).join(", ");
            return Err(format!("--pieces: {name} also needs {missing}").into());
        }
    }
    Ok(allowed)
}

/// The page of the new levels, each with one of its first boards.
fn sheet(made: &[(String, Generated)]) -> String {
    let card = |(name, Generated { done, json, like, skill_gap }): &(String, Generated)| {
        let board = on_board!(&State::deal(done.level.compiled(), "0").board, board => done.level.show(board));
        let win_rate = done.tuned.win_rate;
        json!({"name": name, "like": like, "level": json, "board": board, "win_rate": win_rate, "skill_gap": skill_gap})
    };
    let styles = ["report/report.css", "shared/charts.css", "shared/game.css", "report/sheet.css"];
    page::write(
        "New levels",
        "report/sheet.js",
        &styles,
        &json::write(&Vec::from_iter(made.iter().map(card))),
    )
}

fn print(made: &[(String, Generated)], as_json: bool) -> io::Result<()> {
    let out = &mut Printer(io::stdout().lock());
    let mut reports = made.iter().map(|(level, Generated { like, done, skill_gap, .. })| Report {
        level,
        like,
        findings: &done.findings,
        tuned: &done.tuned,
        skill_gap: *skill_gap,
    });
    if as_json {
        return reports.try_for_each(|report| writeln!(out, "{}", json::write(&report)));
    }
    let row = |Report { level, like, tuned, skill_gap, .. }| {
        let figures = [percent(tuned.asked), percent(tuned.win_rate), or_dash(tuned.move_limit)];
        [&[level.into()][..], &figures, &[format!("{:.0}", 100.0 * skill_gap), like.into()]]
            .concat()
    };
    table::write(
        out,
        &["Level", "Asked", "Win rate", "Moves", "Skill gap", "Like"],
        reports.map(row),
    )
}
