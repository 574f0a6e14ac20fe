//! A position with its future cut off. It is all that the planner is given.

use crate::engine::{State, Stream};
use crate::game::view::View;
use crate::wire::level::Level;

/// A copy of a game on a made-up stream. Its fields are private, so the real stream cannot get in.
pub struct Guess<'a> {
    level: &'a Level,
    state: State,
}

impl<'a> Guess<'a> {
    /// Drops the move limit too. A bot then plays the same game under any limit, so one run shows what
    /// each limit would give.
    pub fn at(game: View<'a>, made_up: Stream) -> Self {
        let mut state = game.state.guess(game.level.compiled(), made_up);
        state.moves_left = None;
        Self { level: game.level, state }
    }

    pub fn view(&self) -> View<'_> {
        View { level: self.level, state: &self.state }
    }
}
