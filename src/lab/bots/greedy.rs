//! The bot that plays the move whose first step does most for the goals.

use super::bot::{Bot, move_of};
use super::study::lesson_of;
use crate::engine::Stream;
use crate::game::view::View;
use crate::wire::moves::Move;

/// Plays the move whose first step does most for the unmet goals. It learns what helps from some trial games, when it
/// first meets a [`Level`](crate::Level). That level and its clones keep what was learnt.
/// [`simulate`](crate::simulate) has an example.
#[derive(Clone)]
pub struct GreedyBot {
    dice: Stream,
    /// What its choices have cost, in cells stepped.
    pub(super) work: u64,
}

impl GreedyBot {
    /// `seed` is for the bot's own dice, which settle ties.
    pub fn new(seed: &str) -> Self {
        Self { dice: Stream::new(seed), work: 0 }
    }
}

impl Bot for GreedyBot {
    fn choose(&mut self, game: View<'_>) -> Option<Move> {
        let (best, work) =
            lesson_of(game.level).best(game.level.compiled(), game.state, &mut self.dice);
        self.work += work;
        move_of(best?, &mut self.dice)
    }
}
