//! One family of bots, from random play to the planner.

use std::fmt;

use super::bot::{Bot, RandomBot};
use super::casual::Casual;
use super::greedy::GreedyBot;
use super::guess::Guess;
use super::planner::Planner;
use crate::engine::Stream;
use crate::game::view::View;
use crate::wire::moves::Move;

/// How well a bot plays, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skill(f64);

impl Skill {
    pub const RANDOM: Self = Self(0.0);
    const CASUAL: Self = Self(0.25);
    pub const GREEDY: Self = Self(0.5);
    pub const PLANNER: Self = Self(1.0);
    pub const BOTS: [(&str, Self); 3] =
        [("random", Self::RANDOM), ("greedy", Self::GREEDY), ("planner", Self::PLANNER)];
    /// The skills at which a level is measured, evenly spaced.
    pub const LADDER: [Self; 5] =
        [Self::RANDOM, Self::CASUAL, Self::GREEDY, Self(0.75), Self::PLANNER];

    pub fn new(skill: f64) -> Option<Self> {
        // Adding 0 turns -0 into 0.
        (0.0..=1.0).contains(&skill).then_some(Self(skill + 0.0))
    }

    pub fn of_bot(name: &str) -> Option<Self> {
        Self::BOTS.iter().find(|(own, _)| *own == name).map(|&(_, skill)| skill)
    }

    pub fn get(self) -> f64 {
        self.0
    }

    /// Whether a bot of this skill ever plans, which takes about a hundred times as long as a greedy move.
    pub fn plans(self) -> bool {
        self.0 > Self::GREEDY.0
    }

    /// The default number of games in a run.
    pub fn usual_games(self) -> u32 {
        if self.plans() { 1000 } else { 10_000 }
    }

    /// Where this skill lies on a scale from `low`, at 0, to `high`, at 1.
    fn between(self, low: Self, high: Self) -> f64 {
        (self.0 - low.0) / (high.0 - low.0)
    }
}

/// A bot's name, or else `skill 0.3`.
impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::BOTS.iter().find(|(_, skill)| skill == self) {
            Some((name, _)) => f.write_str(name),
            None => write!(f, "skill {}", self.0),
        }
    }
}

/// A player of any skill from 0 to 1. It plays as [`RandomBot`] does at 0, by a casual player's habits at 0.25 and as
/// [`GreedyBot`] does at 0.5. At 1 it plans each move on made-up streams. Between two of these, dice pick one for each move.
///
/// ```
/// use match3::{Level, SkilledBot, simulate};
///
/// let level = Level::from_json(r#"{"move_limit": 8, "goals": [{"kind": "color", "color": "R", "count": 20}]}"#)?;
/// let wins = |skill| simulate(&level, 40, "0", |seed| SkilledBot::new(skill, seed)).wins;
/// assert!(wins(0.1) < wins(1.0));
/// # Ok::<(), match3::Error>(())
/// ```
#[derive(Clone)]
pub struct SkilledBot {
    skill: Skill,
    dice: Stream,
    random: RandomBot,
    casual: Casual,
    greedy: GreedyBot,
    planner: Planner,
}

impl SkilledBot {
    /// A skill above 1 counts as 1, and any other outside the range as 0. `seed` is for the bot's own dice.
    pub fn new(skill: f64, seed: &str) -> Self {
        let beyond = if skill > 1.0 { Skill::PLANNER } else { Skill::RANDOM };
        Self {
            skill: Skill::new(skill).unwrap_or(beyond),
            // The suffix ensures that a bot that is given its game's seed does not make up the true stream.
            dice: Stream::new(&format!("{seed}/skill")),
            random: RandomBot::new(seed),
            casual: Casual::default(),
            greedy: GreedyBot::new(seed),
            planner: Planner::new(seed),
        }
    }

    /// What its choices have cost, in cells stepped.
    pub(super) fn work(&self) -> u64 {
        self.casual.work + self.greedy.work + self.planner.work()
    }

    fn happens(&mut self, chance: f64) -> bool {
        const SIDES: u32 = 1 << 16;
        chance >= 1.0
            || (chance > 0.0 && f64::from(self.dice.draw(SIDES)) < chance * f64::from(SIDES))
    }
}

impl Bot for SkilledBot {
    fn choose(&mut self, game: View<'_>) -> Option<Move> {
        if self.happens(self.skill.between(Skill::GREEDY, Skill::PLANNER)) {
            self.planner.choose(&Guess::at(game, self.dice.branch()), &mut self.dice)
        } else if self.happens(self.skill.between(Skill::CASUAL, Skill::GREEDY)) {
            self.greedy.choose(game)
        } else if self.happens(self.skill.between(Skill::RANDOM, Skill::CASUAL)) {
            self.casual.choose(game, &mut self.dice)
        } else {
            self.random.choose(game)
        }
    }
}
