//! How a game can stand, and why it can end.

use super::named;

named! {
    /// How a game stands.
    #[non_exhaustive]
    pub enum Status {
        /// It takes moves.
        Playing = "playing",
        /// It waits for a grant of moves, or to be finished.
        OutOfMoves = "out_of_moves",
        /// It has ended, and had no goals.
        Finished = "finished",
        /// It has ended with every goal met.
        Won = "won",
        /// It has ended with a goal unmet, or a countdown has run out.
        Lost = "lost",
    }
}

impl Status {
    /// Whether the game has ended for good.
    pub fn is_over(self) -> bool {
        !matches!(self, Self::Playing | Self::OutOfMoves)
    }
}

named! {
    /// Why a game ended.
    ///
    /// ```
    /// use match3::{EndReason, Game, Level};
    ///
    /// let mut game = Game::new(&Level::from_json("{}")?, "seed")?;
    /// game.finish();
    /// assert_eq!(game.view().end_reason(), Some(EndReason::Player));
    /// # Ok::<(), match3::Error>(())
    /// ```
    #[non_exhaustive]
    pub enum EndReason {
        /// It was won.
        GoalsMet = "goals_met",
        /// No shuffle made the board playable.
        NoMoves = "no_moves",
        /// It reached a limit that bounds the cost of a replay.
        TurnLimit = "turn_limit",
        /// It had all its moves.
        MoveLimit = "move_limit",
        /// It was finished by request.
        Player = "player",
        /// A server ended it for being idle, or at its `expires_at`.
        Expired = "expired",
        /// A piece's countdown ran out.
        Countdown = "countdown",
        /// A server ended it when its time was up.
        TimeLimit = "time_limit",
        /// A server cancelled it, so that it counts nowhere.
        Void = "void",
    }
}
