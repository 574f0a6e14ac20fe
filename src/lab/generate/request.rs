//! Variations of one level, as a server makes them: within a budget of work.

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::Generator;
use super::style::{Example, USUAL_MOVES};
use crate::lab::job::{Who, checked_rate};
use crate::lab::run::Run;
use crate::lab::runner::{Job, Metered};
use crate::lab::tuning::{MOST_MOVES, Tuning};
use crate::wire::Error;
use crate::wire::json::{optional_within, strict_object};
use crate::wire::level::{LevelJson, LevelText};

const USUAL_COUNT: u32 = 4;
const MOST_COUNT: u32 = 12;
const USUAL_RATE: f64 = 0.6;
/// By default, a variation's limit is within so many moves of the level's.
const LEEWAY: u32 = 5;

strict_object! {
    /// A level, and how many more like it to make.
    pub struct VariationsRequest {
        /// It must have goals.
        #[schema(value_type = LevelJson)]
        level: LevelText,
        /// 4 unless it is given.
        #[schema(value_type = Option<i32>, minimum = 1, maximum = 12)]
        count: Option<i64>,
        /// Above 0 and below 1. By default the level's `meta.win_rate`, or else 0.6.
        #[schema(minimum = 0, maximum = 1)]
        win_rate: Option<f64>,
        /// The least `move_limit`. By default 5 under the level's, or else 20.
        #[schema(value_type = Option<i32>, minimum = 1, maximum = 300)]
        min_moves: Option<i64>,
        /// The most. By default 5 over the level's, or else 30.
        #[schema(value_type = Option<i32>, minimum = 1, maximum = 300)]
        max_moves: Option<i64>,
        /// Whose win rate it is: `random`, `greedy` or `planner`. With neither this nor `skill`, it is `greedy`.
        bot: Option<String>,
        /// In place of `bot`: 0 is `random`, 0.5 is `greedy` and 1 is `planner`.
        #[schema(minimum = 0, maximum = 1)]
        skill: Option<f64>,
        /// The same seed gives the same levels, so send another for more. It is `0` unless it is given.
        #[schema(max_length = 128)]
        seed: Option<String>,
        /// For a level with a `time_limit`. It is 2 unless it is given.
        #[schema(minimum = 0.001, maximum = 86_400)]
        seconds_per_move: Option<f64>,
    }
}

/// New levels with the pieces, goals and size of one.
#[derive(Serialize, ToSchema)]
pub struct Variations {
    /// Fewer than `count`, if no more passed every check or the budget ran out.
    levels: Vec<Variation>,
    /// Whether the budget of work ran out.
    over_budget: bool,
}

/// A new, tuned level.
#[derive(Serialize, ToSchema)]
struct Variation {
    /// It has its `move_limit`, `stars` and `meta.win_rate`.
    #[schema(value_type = LevelJson)]
    level: Value,
    /// As it was measured.
    win_rate: f64,
    /// The planner's win rate, less that of random play.
    skill_gap: f64,
}

impl VariationsRequest {
    /// Checks the request, and draws nothing yet.
    pub fn begin(self) -> Result<Job<'static, Variations>, Error> {
        let count = optional_within("count", self.count, 1..=MOST_COUNT)?.unwrap_or(USUAL_COUNT);
        let least = optional_within("min_moves", self.min_moves, 1..=MOST_MOVES)?;
        let most = optional_within("max_moves", self.max_moves, least.unwrap_or(1)..=MOST_MOVES)?;
        let who = Who {
            bot: self.bot,
            skill: self.skill,
            seed: self.seed,
            seconds_per_move: self.seconds_per_move,
        };
        let run = who.run_on(&self.level)?;
        let example = Example::new("another level".into(), &run.level);
        if !example.has_goals() {
            return Err(Error::request(
                "level.goals",
                "a level needs goals to have variations; add one",
            ));
        }
        let asked = match checked_rate(self.win_rate)? {
            Some(asked) => asked,
            None => Tuning::target_of(&run.level)
                .map_err(|error| error.in_field("level"))?
                .unwrap_or(USUAL_RATE),
        };
        let own = run.level.compiled().options.move_limit.map(|own| own.min(MOST_MOVES - LEEWAY));
        let usual = own.map_or(USUAL_MOVES, |own| own.saturating_sub(LEEWAY).max(1)..=own + LEEWAY);
        let least = least.unwrap_or((*usual.start()).min(most.unwrap_or(MOST_MOVES)));
        let moves = least..=most.unwrap_or(least.max(*usual.end()));
        let full = Run { games: Generator::usual_games(run.skill), ..run };
        let (mut generator, mut runner) =
            (Generator::new(vec![example], None, moves, full), Metered::FOR_A_REQUEST);
        Ok(Job::new(async move {
            let mut levels = Vec::new();
            // A level whose runs were cut short has not been checked.
            while levels.len() < count as usize
                && let Ok(Some(made)) = generator.next(0.5, asked, &mut runner).await
                && !runner.has_run_out
            {
                let (win_rate, skill_gap) = (made.done.tuned.win_rate, made.skill_gap);
                levels.push(Variation { level: made.json, win_rate, skill_gap });
            }
            Variations { levels, over_budget: runner.has_run_out }
        }))
    }
}
