//! The level lab's output for people.

use std::fmt::Display;
use std::io::{Result, Write};

use super::report::{Report, Skills};
use crate::cli::output::Printer;
use crate::cli::table::{self, or_dash, percent};
use crate::lab::run::Findings;
use crate::lab::summary::{GoalResult, Summary};
use crate::lab::trouble::{CellTrouble, Trouble};
use crate::wire::goal::GoalKind;

const BAR_WIDTH: f64 = 40.0;
const MAX_CHART_ROWS: usize = 16;

fn goal_name(GoalResult { goal, .. }: &GoalResult) -> String {
    let counted = [&goal.color, &goal.name, &goal.special].into_iter().find_map(Option::as_deref);
    match (counted.unwrap_or(goal.kind.name()), goal.count) {
        (_, Some(count)) if goal.kind == GoalKind::Score => format!("score {count}"),
        (counted, Some(count)) => format!("{count} x {counted}"),
        (counted, None) => counted.into(),
    }
}

fn interval(summary: &Summary) -> String {
    format!("{} to {}", percent(summary.win_rate_low), percent(summary.win_rate_high))
}

pub fn report(out: &mut Printer<impl Write>, report: &Report) -> Result<()> {
    let Report { level, findings: Findings { bot, seed, summary, trouble, .. }, seconds, .. } =
        report;
    let Summary { games, turns, score, .. } = summary;
    writeln!(out, "{level}: {games} games, {turns} turns, {bot} bot, seed {seed}, {seconds:.2} s")?;
    writeln!(out)?;
    if let Some(moves) = summary.moves_in_time {
        writeln!(out, "Clock      {moves} moves fit in the time_limit; see --seconds-per-move")?;
    }
    if summary.goals.is_empty() {
        writeln!(out, "Win rate   none: the level has no goals")?;
    } else {
        writeln!(
            out,
            "Win rate   {} (95% confidence: {})",
            percent(summary.win_rate),
            interval(summary)
        )?;
    }
    writeln!(
        out,
        "Score      p10 {}, p25 {}, median {}, p75 {}, p90 {}, p99 {}",
        score.p10, score.p25, score.p50, score.p75, score.p90, score.p99
    )?;
    if summary.stars.len() > 1 {
        let shares: Vec<_> = summary
            .stars
            .iter()
            .enumerate()
            .map(|(stars, &share)| format!("{stars}: {}", percent(share)))
            .collect();
        writeln!(out, "Stars      {}", shares.join(", "))?;
    }
    writeln!(
        out,
        "Shuffles   {:.3} a game; {} of games end with no move possible",
        summary.shuffles_per_game,
        percent(summary.no_moves_rate)
    )?;
    if let Some(rate) = summary.countdown_rate {
        writeln!(out, "Countdown  ends {} of games", percent(rate))?;
    }
    for (index, goal) in summary.goals.iter().enumerate() {
        let mark = if summary.goals.len() > 1 && summary.hardest_goal == Some(index) {
            " (fails most)"
        } else {
            ""
        };
        writeln!(
            out,
            "Goal       {}: missed in {}{mark}",
            goal_name(goal),
            percent(goal.miss_rate)
        )?;
    }
    for advice in report.advice.iter().flatten() {
        writeln!(out, "Advice     {advice}")?;
    }
    chart(out, summary)?;
    report.skills.iter().try_for_each(|skills| by_skill(out, skills))?;
    trouble.iter().try_for_each(|trouble| where_it_goes_wrong(out, trouble))
}

fn heading(out: &mut Printer<impl Write>, title: &str) -> Result<()> {
    writeln!(out)?;
    writeln!(out, "{title}")
}

fn bar(label: impl Display, rate: f64) -> String {
    let bar = "█".repeat((rate * BAR_WIDTH).round() as usize);
    format!("{label:>5}  {:>6} {bar}", percent(rate))
}

fn points(share: f64) -> String {
    format!("{:.0}", 100.0 * share)
}

fn by_skill(
    out: &mut Printer<impl Write>,
    Skills { skill_gap, win_rate_by_skill }: &Skills,
) -> Result<()> {
    heading(out, "Skill  Win rate")?;
    for rung in &win_rate_by_skill.0 {
        writeln!(out, "{}", bar(format!("{:.2}", rung.skill), rung.win_rate).trim_end())?;
    }
    writeln!(out, "From random play to the planner, skill is worth {} points.", points(*skill_gap))
}

/// Prints a percentage for each cell of the board, unless all are 0.
fn map(
    out: &mut Printer<impl Write>,
    title: &str,
    cells: &[CellTrouble],
    share: fn(&CellTrouble) -> f64,
) -> Result<()> {
    if cells.iter().all(|cell| share(cell) == 0.0) {
        return Ok(());
    }
    let mut lines = vec![String::new(); cells.last().map_or(0, |cell| usize::from(cell.row) + 1)];
    for cell in cells {
        let (line, figure) = (&mut lines[usize::from(cell.row)], points(share(cell)));
        let width = 4 * (usize::from(cell.col) + 1) - line.len();
        *line += &format!("{:>width$}", if figure == "0" { "." } else { &figure });
    }
    heading(out, title)?;
    lines.iter().try_for_each(|line| writeln!(out, "{line}"))
}

fn where_it_goes_wrong(out: &mut Printer<impl Write>, trouble: &Trouble) -> Result<()> {
    map(out, "Remains at a loss, in % of losses", &trouble.cells, |cell| cell.remains_at_loss)?;
    map(out, "Never touched, in % of games", &trouble.cells, |cell| cell.never_touched)?;
    if !trouble.near_misses.is_empty() {
        heading(out, "Moves  Losses that so many more would have won")?;
        for miss in &trouble.near_misses {
            writeln!(out, "{}", bar(format!("+{}", miss.moves), miss.share).trim_end())?;
        }
    }
    if trouble.aids.is_empty() {
        return Ok(());
    }
    writeln!(out)?;
    let rows = trouble.aids.iter().map(|aid| {
        vec![aid.aid.into(), percent(aid.win_rate), format!("{:+.1} points", 100.0 * aid.adds)]
    });
    table::write(out, &["With one", "Win rate", "Adds"], rows)
}

fn chart(out: &mut Printer<impl Write>, summary: &Summary) -> Result<()> {
    let points = &summary.win_rate_by_move_limit;
    if points.is_empty() {
        return Ok(());
    }
    heading(out, "Moves  Win rate")?;
    let stride = points.len().div_ceil(MAX_CHART_ROWS);
    let own = points.iter().position(|point| Some(point.move_limit) == summary.move_limit);
    // The rows are spaced evenly, with the level's own limit among them.
    let first = own.unwrap_or(points.len() - 1) % stride;
    for (index, point) in points.iter().enumerate().skip(first).step_by(stride) {
        let mark = if own == Some(index) { " ← move_limit" } else { "" };
        writeln!(out, "{}", (bar(point.move_limit, point.win_rate) + mark).trim_end())?;
    }
    Ok(())
}

pub fn table(out: &mut Printer<impl Write>, reports: &[Report]) -> Result<()> {
    let has_gaps = reports.iter().any(|report| report.skills.is_some());
    let mut heading =
        vec!["Level", "Moves", "Win rate", "95% confidence", "Median score", "Stars", "Shuffles"];
    heading.extend(has_gaps.then_some("Skill gap").into_iter().chain(["Fails most"]));
    let row = |Report { level, findings: Findings { summary, .. }, skills, .. }: &Report| {
        let has_goals = !summary.goals.is_empty();
        let mean_stars: f64 =
            summary.stars.iter().enumerate().map(|(stars, share)| stars as f64 * share).sum();
        let mut row = vec![
            level.clone(),
            or_dash(summary.move_limit),
            or_dash(has_goals.then(|| percent(summary.win_rate))),
            or_dash(has_goals.then(|| interval(summary))),
            summary.score.p50.to_string(),
            or_dash((summary.stars.len() > 1).then(|| format!("{mean_stars:.2}"))),
            format!("{:.3}", summary.shuffles_per_game),
        ];
        row.extend(
            has_gaps.then(|| or_dash(skills.as_ref().map(|skills| points(skills.skill_gap)))),
        );
        row.push(or_dash(summary.hardest_goal.map(|index| goal_name(&summary.goals[index]))));
        row
    };
    table::write(out, &heading, reports.iter().map(row))
}
