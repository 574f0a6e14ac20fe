//! One of our bots, with a list of its moves and a limit on its work.

use super::bot::Bot;
use super::skill::{Skill, SkilledBot};
use crate::game::view::View;
use crate::wire::moves::Move;

pub struct Player {
    bot: SkilledBot,
    pub moves: Vec<Move>,
    /// The work that was done for the bot, and the most that it may cost in all. Both are in cells stepped.
    paid: u64,
    allowed: u64,
}

impl Player {
    pub fn new(skill: Skill, seed: &str, allowed: u64) -> Self {
        Self { bot: SkilledBot::new(skill.get(), seed), moves: Vec::new(), paid: 0, allowed }
    }

    /// Charges the player for work that was done outside its bot.
    pub fn pay(&mut self, work: u64) {
        self.paid += work;
    }

    pub fn work(&self) -> u64 {
        self.paid + self.bot.work()
    }

    /// Whether the player is within its limit, with `work` more that has not been charged yet.
    pub fn can_afford(&self, work: u64) -> bool {
        self.work() + work <= self.allowed
    }
}

impl Bot for &mut Player {
    fn choose(&mut self, game: View<'_>) -> Option<Move> {
        if !self.can_afford(game.state.work()) {
            // Charging it now lets the caller see that the game was given up for its cost.
            self.pay(game.state.work());
            return None;
        }
        self.bot.choose(game).inspect(|played| self.moves.push(played.clone()))
    }
}
