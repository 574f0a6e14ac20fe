//! The level lab's output for people.

use std::io::{Result, Write};

use super::Run;
use crate::lab::summary::{GoalResult, Summary};
use crate::wire::goal::GoalKind;

const BAR_WIDTH: f64 = 40.0;
const MAX_CHART_ROWS: usize = 16;

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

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

pub fn report(
    out: &mut impl Write,
    Run { level, bot, seed, summary, seconds, .. }: &Run<'_>,
) -> Result<()> {
    let Summary { games, turns, score, .. } = summary;
    writeln!(
        out,
        "{level}: {games} games, {turns} turns, {bot} bot, seed {seed}, {seconds:.2} s\n"
    )?;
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
    chart(out, summary)
}

fn chart(out: &mut impl Write, summary: &Summary) -> Result<()> {
    let points = &summary.win_rate_by_move_limit;
    if points.is_empty() {
        return Ok(());
    }
    writeln!(out, "\nMoves  Win rate")?;
    let stride = points.len().div_ceil(MAX_CHART_ROWS);
    let own = points.iter().position(|point| Some(point.move_limit) == summary.move_limit);
    // The rows are spaced evenly, with the level's own limit among them.
    let first = own.unwrap_or(points.len() - 1) % stride;
    for (index, point) in points.iter().enumerate().skip(first).step_by(stride) {
        let bar = "█".repeat((point.win_rate * BAR_WIDTH).round() as usize);
        let mark = if own == Some(index) { " ← move_limit" } else { "" };
        writeln!(
            out,
            "{}",
            format!("{:>5}  {:>6} {bar}{mark}", point.move_limit, percent(point.win_rate))
                .trim_end()
        )?;
    }
    Ok(())
}

pub fn table(out: &mut impl Write, runs: &[Run<'_>]) -> Result<()> {
    let heading = [
        "Level",
        "Moves",
        "Win rate",
        "95% confidence",
        "Median score",
        "Stars",
        "Shuffles",
        "Fails most",
    ];
    let rows: Vec<_> =
        [heading.map(String::from)].into_iter().chain(runs.iter().map(table_row)).collect();
    let widths: [usize; 8] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)
    });
    for [level, figures @ .., hardest] in &rows {
        let figures: String = figures
            .iter()
            .zip(&widths[1..])
            .map(|(figure, width)| format!("  {figure:>width$}"))
            .collect();
        writeln!(out, "{level:<width$}{figures}  {hardest}", width = widths[0])?;
    }
    Ok(())
}

fn table_row(Run { level, summary, .. }: &Run<'_>) -> [String; 8] {
    let or_dash = |text: Option<String>| text.unwrap_or_else(|| "-".into());
    let has_goals = !summary.goals.is_empty();
    let mean_stars: f64 =
        summary.stars.iter().enumerate().map(|(stars, share)| stars as f64 * share).sum();
    [
        level.clone(),
        or_dash(summary.move_limit.map(|moves| moves.to_string())),
        or_dash(has_goals.then(|| percent(summary.win_rate))),
        or_dash(has_goals.then(|| interval(summary))),
        summary.score.p50.to_string(),
        or_dash((summary.stars.len() > 1).then(|| format!("{mean_stars:.2}"))),
        format!("{:.3}", summary.shuffles_per_game),
        or_dash(summary.hardest_goal.map(|index| goal_name(&summary.goals[index]))),
    ]
}
