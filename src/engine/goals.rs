//! What a level asks for, and how a game can stand.

use super::{Bitboard, Board, Color, Layer, named};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Score(u64),
    Color(Color, u32),
    Jelly,
    Crates,
    Drops,
}

/// What a game has achieved that its board does not show.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub score: u64,
    /// Tiles destroyed, for the colours that a goal counts.
    pub destroyed: [u32; Color::COUNT as usize],
}

impl Goal {
    #[inline]
    pub fn remaining<B: Bitboard>(self, board: &Board<B>, tally: &Tally) -> u64 {
        match self {
            Self::Score(count) => count.saturating_sub(tally.score),
            Self::Color(color, count) => {
                count.saturating_sub(tally.destroyed[usize::from(color.index())]).into()
            }
            Self::Jelly => board.covered_by(Layer::Jelly).count().into(),
            Self::Crates => board.covered_by(Layer::Crate).count().into(),
            Self::Drops => board.drops().count().into(),
        }
    }
}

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
        /// It has ended with a goal unmet.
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
    pub enum EndReason {
        GoalsMet = "goals_met",
        NoMoves = "no_moves",
        TurnLimit = "turn_limit",
        MoveLimit = "move_limit",
        Player = "player",
        Expired = "expired",
    }
}
