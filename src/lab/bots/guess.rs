//! A position with its future cut off. It is all that the planner is given.

use crate::engine::{State, Stream};
use crate::game::view::View;
use crate::wire::level::Level;

/// Its fields are private, and its only maker leaves the game's stream behind.
pub struct Guess<'a> {
    level: &'a Level,
    state: State,
}

impl<'a> Guess<'a> {
    /// It has no move limit either. A bot then plays the same game under any limit, so one run shows what each would give.
    pub fn at(game: View<'a>, made_up: Stream) -> Self {
        let mut state = game.state.guess(game.level.compiled(), made_up);
        state.moves_left = None;
        Self { level: game.level, state }
    }

    pub fn view(&self) -> View<'_> {
        View { level: self.level, state: &self.state }
    }
}
