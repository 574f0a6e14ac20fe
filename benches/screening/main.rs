//! `cargo bench --bench screening`: how often each kind of player is flagged. It is seeded, and takes no times.
//! Words after `--` choose the rows whose names have one.

mod players;
mod table;

use std::process::ExitCode;

use players::LEVELS;
use table::Target;

/// As in the server. Each try copies a game.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let rows = table::rows();
    println!("| Player | Games | {} | Target | |", LEVELS.map(|(name, _)| name).join(" | "));
    println!("|---|---|---|---|---|---|---|");
    let mut all_met = true;
    let words = Vec::from_iter(std::env::args().skip(1).filter(|word| word != "--bench"));
    let is_wanted = |name: &str| words.is_empty() || words.iter().any(|word| name.contains(word));
    for row in rows.iter().filter(|row| is_wanted(row.name)) {
        let results = [0, 1, 2].map(|level| row.run(level, row.games));
        let cells = results.each_ref().map(|flagged| match (flagged, row.target) {
            (None, _) => String::new(),
            (Some(flagged), Target::Honest) => {
                format!("{:.2}%; {:.2}%", flagged.games, flagged.players)
            }
            (Some(flagged), Target::Games(_)) => format!("{:.1}%", flagged.games),
            (Some(flagged), Target::Players(_)) => {
                format!("{:.0}%; {:.0}%", flagged.games, flagged.players)
            }
        });
        let target = match row.target {
            Target::Honest => "at most 0.1%".into(),
            Target::Games(least) => format!("at least {least}%"),
            Target::Players(least) => format!("at least {least}% of players"),
        };
        let met = results.iter().flatten().all(|flagged| row.target.is_met_by(flagged));
        let (games, verdict) =
            (row.games as usize * row.players.len(), if met { "met" } else { "**missed**" });
        println!("| {} | {games} | {} | {target} | {verdict} |", row.name, cells.join(" | "));
        all_met &= met;
    }
    if all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
