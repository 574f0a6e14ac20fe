//! One of our bots, with a note of its moves and a limit on its work.

use super::bot::Bot;
use super::skill::{Skill, SkilledBot};
use crate::game::view::View;
use crate::wire::moves::Move;

pub struct Player {
    bot: SkilledBot,
    pub moves: Vec<Move>,
    /// These are in cells stepped.
    paid: u64,
    allowed: u64,
}

impl Player {
    pub fn new(skill: Skill, seed: &str, allowed: u64) -> Self {
        Self { bot: SkilledBot::new(skill.get(), seed), moves: Vec::new(), paid: 0, allowed }
    }

    /// For work that was done for it.
    pub fn pay(&mut self, work: u64) {
        self.paid += work;
    }

    pub fn work(&self) -> u64 {
        self.paid + self.bot.work()
    }

    /// Whether it may go on, having done this much that is not yet paid for.
    pub fn can_afford(&self, work: u64) -> bool {
        self.work() + work <= self.allowed
    }
}

impl Bot for &mut Player {
    fn choose(&mut self, game: View<'_>) -> Option<Move> {
        if !self.can_afford(game.state.work()) {
            // So that a game that was given up is always over its limit.
            self.pay(game.state.work());
            return None;
        }
        self.bot.choose(game).inspect(|played| self.moves.push(played.clone()))
    }
}
