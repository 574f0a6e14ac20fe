//! Many games of one level by one of our bots. The caller decides where each is played, and adds them up.

use std::ops::Range;

use serde::Serialize;
use utoipa::ToSchema;

use super::bots::{GreedyBot, Player, RandomBot, Skill};
use super::simulation::Simulation;
use super::summary::Summary;
use super::totals::Totals;
use super::trouble::{Trouble, TroubleCounts};
use crate::wire::level::Level;

/// Many games of one level by one bot.
#[derive(Clone)]
pub struct Run {
    /// The level to play.
    pub level: Level,
    /// How well the bot plays.
    pub skill: Skill,
    /// How many games to play.
    pub games: u32,
    /// The text that every game's seed is derived from.
    pub seed: String,
    /// How long a move takes, for a level with a `time_limit`.
    pub seconds_per_move: f64,
    /// Whether to find out where the level goes wrong, too.
    pub explains: bool,
}

#[derive(Default)]
pub struct Counts {
    pub totals: Totals,
    trouble: TroubleCounts,
}

impl Counts {
    pub fn merge(self, other: Self) -> Self {
        Self { totals: self.totals.merge(other.totals), trouble: self.trouble.merge(other.trouble) }
    }
}

/// What a bot's games showed.
#[serde_with::skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct Findings {
    /// Of the level that was played.
    pub level_hash: String,
    /// `random`, `greedy`, `planner`, or the like of `skill 0.3`.
    pub bot: String,
    /// From 0 to 1.
    pub skill: f64,
    /// As it was given.
    pub seed: String,
    #[serde(flatten)]
    pub summary: Summary,
    /// If it was asked for.
    pub trouble: Option<Trouble>,
}

impl Run {
    /// The same games, as the library plays them.
    pub fn simulation(&self) -> Simulation<'_> {
        Simulation::new(self.games, &self.seed).seconds_per_move(self.seconds_per_move)
    }

    /// Plays the games with these numbers.
    pub fn play(&self, numbers: Range<u32>) -> Counts {
        let (level, simulation) = (&self.level, &self.simulation());
        // `RandomBot` and `GreedyBot` play the same games as a `SkilledBot` of their skill, but faster.
        let totals = match (self.skill, self.explains) {
            (Skill::RANDOM, false) => simulation.play(level, numbers, RandomBot::new),
            (Skill::GREEDY, false) => simulation.play(level, numbers, GreedyBot::new),
            _ => {
                let games = numbers.filter_map(|number| self.play_within(number, u64::MAX));
                return games.map(|(counts, _)| counts).fold(Counts::default(), Counts::merge);
            }
        };
        Counts { totals, ..Counts::default() }
    }

    /// Plays one game, and returns its cost in cells stepped too. Gives `None` if it costs over `allowed`.
    pub fn play_within(&self, number: u32, allowed: u64) -> Option<(Counts, u64)> {
        let (level, simulation) = (&self.level, &self.simulation());
        let (first, most_turns) = (simulation.deal(level, number), simulation.most_turns(level));
        let mut player = Player::new(self.skill, &simulation.seed_of_bot(number), allowed);
        let mut counts = Counts::default();
        let again = self.explains.then(|| first.clone());
        let last = counts.totals.play(level, first, most_turns, &mut player);
        player.pay(last.work());
        if let Some(first) = again {
            counts.trouble = TroubleCounts::of_game(level, first, most_turns, &mut player);
        }
        (player.work() <= allowed).then(|| (counts, player.work()))
    }

    /// Turns the counts of the games that were played into figures.
    pub fn findings(&self, Counts { totals, trouble }: &Counts) -> Findings {
        Findings {
            level_hash: self.level.hash(),
            bot: self.skill.to_string(),
            skill: self.skill.get(),
            seed: self.seed.clone(),
            summary: Summary::of(totals, &self.level, self.simulation().moves_in_time(&self.level)),
            trouble: self.explains.then(|| Trouble::of(trouble, totals, self.level.compiled())),
        }
    }
}
