//! Playing a level many times with any bot, on one thread.

use std::ops::{Range, RangeInclusive};
use std::time::Duration;

use super::bots::Bot;
use super::summary::Summary;
use super::totals::Totals;
use crate::engine::State;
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
    Simulation::new(games, seed).run(level, new_bot)
}

/// [`simulate`] with settings.
///
/// ```
/// use match3::{Level, RandomBot, Simulation};
///
/// let level = Level::from_json(r#"{"time_limit": 60, "pace_ms": 1500}"#)?;
/// let turns = |seconds| Simulation::new(1, "0").seconds_per_move(seconds).run(&level, RandomBot::new).turns;
/// assert_eq!((turns(3.0), turns(0.1)), (20, 40));
/// # Ok::<(), match3::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Simulation<'a> {
    games: u32,
    seed: &'a str,
    a_move: Duration,
}

impl<'a> Simulation<'a> {
    pub(crate) const USUAL_SECONDS_PER_MOVE: f64 = 2.0;
    pub(crate) const SECONDS_PER_MOVE: RangeInclusive<f64> = 0.001..=86_400.0;

    /// A simulation of at least one game, in which a move takes two seconds.
    pub fn new(games: u32, seed: &'a str) -> Self {
        let a_move = Duration::from_secs_f64(Self::USUAL_SECONDS_PER_MOVE);
        Self { games: games.max(1), seed, a_move }
    }

    /// A level with a `time_limit` is played for the moves that fit. A move takes at least the
    /// level's `pace_ms`, and at least a millisecond.
    pub fn seconds_per_move(self, seconds: f64) -> Self {
        Self { a_move: Duration::from_millis((seconds * 1e3).round() as u64), ..self }
    }

    /// Plays its games, on this thread.
    pub fn run<B: Bot>(&self, level: &Level, new_bot: impl FnMut(&str) -> B) -> Summary {
        Summary::of(&self.play(level, 0..self.games, new_bot), level, self.moves_in_time(level))
    }

    /// Plays the games with these numbers.
    pub(super) fn play<B: Bot>(
        &self,
        level: &Level,
        numbers: Range<u32>,
        mut new_bot: impl FnMut(&str) -> B,
    ) -> Totals {
        let (mut totals, most_turns) = (Totals::default(), self.most_turns(level));
        for number in numbers {
            let bot = new_bot(&self.seed_of_bot(number));
            totals.play(level, self.deal(level, number), most_turns, bot);
        }
        totals
    }

    pub(super) fn deal(&self, level: &Level, number: u32) -> State {
        State::deal(level.compiled(), &format!("{}/game/{number}", self.seed))
    }

    pub(super) fn seed_of_bot(&self, number: u32) -> String {
        format!("{}/bot/{number}", self.seed)
    }

    pub(super) fn most_turns(&self, level: &Level) -> u32 {
        self.moves_in_time(level).unwrap_or(u32::MAX)
    }

    /// How many moves fit in the level's `time_limit`, if it has one.
    pub(super) fn moves_in_time(&self, level: &Level) -> Option<u32> {
        let options = &level.compiled().options;
        let a_move = self.a_move.as_millis().max(options.pace_ms.unwrap_or(1).into());
        options.time_limit.map(|seconds| (u128::from(seconds) * 1000 / a_move) as u32)
    }
}
