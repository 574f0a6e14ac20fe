//! `cargo bench --bench screening`: how often each kind of player is flagged. It is seeded, and takes no times.
//! Words after `--` choose the rows whose names have one. A number plays at most so many games for each
//! player and level. That sample is too small to judge by, so the targets are then left out.

mod players;
mod table;

use std::process::ExitCode;

use players::{CASTLE, LEVELS};
use table::{Flagged, Row, Target};

/// The server's allocator. Screening allocates much, since each try copies a game.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let arguments = std::env::args().skip(1).filter(|word| word != "--bench");
    let (numbers, words): (Vec<_>, Vec<_>) =
        arguments.partition(|word| word.parse::<u32>().is_ok());
    let most_games = numbers.last().and_then(|number| number.parse::<u32>().ok());
    let mut all_met = true;
    let mut print = |rows: &[Row],
                     levels: &[(&str, &str)],
                     heading: &str,
                     cell: fn(&Flagged) -> String| {
        println!(
            "\n| Player | Games | {heading} |{}",
            if most_games.is_none() { " Target |" } else { "" }
        );
        println!(
            "{}|",
            "|---".repeat(heading.split('|').count() + 2 + usize::from(most_games.is_none()))
        );
        for row in rows
            .iter()
            .filter(|row| words.is_empty() || words.iter().any(|word| row.name.contains(word)))
        {
            // Thorough rows are slow, so they get a fifth of the games. Each player has ten.
            let sample = |most: u32| {
                (most / if row.thorough { 5 } else { 1 }).clamp(1, row.games).next_multiple_of(10)
            };
            let games = most_games.map_or(row.games, sample);
            let results = Vec::from_iter(levels.iter().map(|&level| row.run(level, games)));
            let cells = Vec::from_iter(
                results.iter().map(|flagged| flagged.as_ref().map(cell).unwrap_or_default()),
            );
            print!(
                "| {} | {} | {} |",
                row.name,
                games as usize * row.players.len(),
                cells.join(" | ")
            );
            if most_games.is_none() {
                let met = results.iter().flatten().all(|flagged| row.target.is_met_by(flagged));
                print!(" {}{} |", describe(row.target), if met { "" } else { ": **missed**" });
                all_met &= met;
            }
            println!();
        }
    };
    print(&table::rows(), &LEVELS, &LEVELS.map(|(name, _)| name).join(" | "), |flagged| {
        format!("{}; {}", percent(flagged.games), percent(flagged.players))
    });
    print(
        &table::short_game_rows(),
        &[CASTLE],
        "Won | Games flagged | Players flagged",
        |flagged| [flagged.won, flagged.games, flagged.players].map(percent).join(" | "),
    );
    if all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// With up to two decimals.
fn percent(rate: f64) -> String {
    format!("{}%", (rate * 100.0).round() / 100.0)
}

fn describe(target: Target) -> String {
    match target {
        Target::Honest => "at most 0.1%".into(),
        Target::Games(least) => format!("at least {least}% of games"),
        Target::Players(least) => format!("at least {least}% of players"),
        Target::None => "none".into(),
    }
}
