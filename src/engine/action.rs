//! What a turn can be, and why one can be refused.

use super::{Pos, Size, Swap, named};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Swap(Swap),
    Hammer(Pos),
    Shuffle,
    Grant(Box<Grant>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grant {
    pub id: String,
    pub moves: u32,
    pub boosters: Stock,
}

named! {
    pub enum Booster {
        Hammer = "hammer",
        Shuffle = "shuffle",
    }
}

/// A count of each booster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stock {
    pub hammer: u32,
    pub shuffle: u32,
}

impl Stock {
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub fn add(&mut self, more: Self) {
        self.hammer += more.hammer;
        self.shuffle += more.shuffle;
    }

    pub fn of(&mut self, booster: Booster) -> &mut u32 {
        match booster {
            Booster::Hammer => &mut self.hammer,
            Booster::Shuffle => &mut self.shuffle,
        }
    }
}

/// Why the rules do not allow a move. The game is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The game has ended.
    #[error("the game has ended; create a new one")]
    GameOver,
    /// The game waits for a grant of moves.
    #[error("the game has no moves left; grant it more, or finish it")]
    OutOfMoves,
    /// A position is outside the grid.
    #[error("{at} is off the board, which has rows 0 to {} and cols 0 to {}", rows - 1, cols - 1)]
    #[non_exhaustive]
    OffBoard {
        /// The position.
        at: Pos,
        /// The board's height.
        rows: u8,
        /// The board's width.
        cols: u8,
    },
    /// The cells are not side by side.
    #[error("the two cells must be side by side in a row or a column")]
    NotAdjacent,
    /// This cell is a hole.
    #[error("{0} is a hole; choose a cell that holds a tile")]
    Hole(Pos),
    /// This cell holds a crate or a locked tile.
    #[error("{0} holds a crate or a locked tile, which cannot be swapped")]
    Immovable(Pos),
    /// The swap would match nothing.
    #[error("this swap makes no match; the game's hints list the swaps that do")]
    NoMatch,
    /// The game has none of this booster.
    #[error("the game has none of this booster left; grant it one first")]
    NoBooster,
    /// Moves were granted to a game that does not count them.
    #[error("moves: the game has no move_limit, so it cannot be granted moves")]
    NoMoveLimit,
}

impl Refusal {
    /// The stable code that the HTTP API uses for this refusal, such as `no_match`.
    pub fn code(&self) -> &'static str {
        match self {
            Self::GameOver => "game_over",
            Self::OutOfMoves => "out_of_moves",
            Self::OffBoard { .. } => "off_board",
            Self::NotAdjacent => "not_adjacent",
            Self::Hole(_) => "hole",
            Self::Immovable(_) => "immovable",
            Self::NoMatch => "no_match",
            Self::NoBooster => "no_booster",
            Self::NoMoveLimit => "invalid_request",
        }
    }

    pub(crate) fn unless_on_board(at: Pos, size: Size) -> Result<(), Self> {
        if size.contains(at) {
            return Ok(());
        }
        Err(Self::OffBoard { at, rows: size.rows, cols: size.cols })
    }
}
