//! What is learnt of a level or a board without serving it. The command line and the service both call this.

#[cfg(feature = "server")]
pub mod analyze;
pub mod bots;
mod greedy;
pub mod lint;
mod means;
mod reach;
pub mod summary;
pub mod totals;

pub use greedy::GreedyBot;

use self::bots::Bot;
use self::summary::Summary;
use self::totals::Totals;
use crate::wire::level::Level;

/// Has a bot play a level many times, on this thread, with no continue. It plays at least one game.
///
/// `new_bot` makes the bot for each game, from a seed for its own dice. With the same `seed`, our bots give
/// what `match3 simulate` gives.
///
/// ```
/// use match3::{GreedyBot, Level, RandomBot, simulate};
///
/// let level = Level::from_json(r#"{"move_limit": 10, "goals": [{"kind": "color", "color": "R", "count": 20}]}"#)?;
/// let greedy = simulate(&level, 200, "0", GreedyBot::new);
/// assert!(greedy.win_rate_low > simulate(&level, 200, "0", RandomBot::new).win_rate_high);
/// # Ok::<(), match3::Error>(())
/// ```
pub fn simulate<B: Bot>(
    level: &Level,
    games: u32,
    seed: &str,
    new_bot: impl FnMut(&str) -> B,
) -> Summary {
    Summary::of(&Totals::of(level, 0..games.max(1), seed, new_bot), level)
}
