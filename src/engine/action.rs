//! What a turn can be, and why one can be refused.

use std::ops::{Index, IndexMut};

use super::grid::{Pos, Size, Swap};
use super::named;
use super::pieces::Special;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Swap(Swap),
    Tap(Pos),
    Boost(Boost),
    Grant(Box<Grant>),
}

/// A booster, and where it is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Boost {
    Hammer(Pos),
    Shuffle,
    Row(Pos),
    Column(Pos),
    FreeSwap(Swap),
}

impl Boost {
    pub fn booster(self) -> Booster {
        match self {
            Self::Hammer(_) => Booster::Hammer,
            Self::Shuffle => Booster::Shuffle,
            Self::Row(_) => Booster::Row,
            Self::Column(_) => Booster::Column,
            Self::FreeSwap(_) => Booster::FreeSwap,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grant {
    pub id: String,
    pub moves: u32,
    pub boosters: Stock,
    pub specials: Vec<Special>,
    /// What it adds to each piece's countdown.
    pub countdown: u32,
    pub continues: u32,
}

named! {
    /// Something from a game's own stock, which takes a turn and costs no move.
    ///
    /// ```
    /// use match3::{Booster, Game, Level};
    ///
    /// let game = Game::new(&Level::from_json(r#"{"boosters": {"hammer": 2}}"#)?, "seed")?;
    /// assert_eq!(game.view().boosters(Booster::Hammer), 2);
    /// # Ok::<(), match3::Error>(())
    /// ```
    #[non_exhaustive]
    pub enum Booster {
        /// Hits one cell.
        Hammer = "hammer",
        /// Shuffles the board.
        Shuffle = "shuffle",
        /// Hits a row.
        Row = "row",
        /// Hits a column.
        Column = "column",
        /// Swaps two cells, with no need of a match.
        FreeSwap = "free_swap",
    }
}

impl Booster {
    /// The first two boosters, and those that came with `Switch::MoreBoosters`.
    pub(crate) const BY_RULES: (&[Self], &[Self]) = Self::ALL.split_at(2);
}

/// A count of each booster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stock([u32; Booster::ALL.len()]);

impl Stock {
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// Whether it has a booster that came with [`Switch::MoreBoosters`](super::Switch).
    pub fn has_later_boosters(self) -> bool {
        Booster::BY_RULES.1.iter().any(|&booster| self[booster] > 0)
    }

    pub fn add(&mut self, more: Self) {
        self.0.iter_mut().zip(more.0).for_each(|(count, more)| *count += more);
    }
}

impl Index<Booster> for Stock {
    type Output = u32;

    fn index(&self, booster: Booster) -> &u32 {
        &self.0[booster as usize]
    }
}

impl IndexMut<Booster> for Stock {
    fn index_mut(&mut self, booster: Booster) -> &mut u32 {
        &mut self.0[booster as usize]
    }
}

/// Why the rules do not allow a move. The game is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The game has ended.
    #[error("the game has ended; create a new one")]
    GameOver,
    /// The game waits for a grant.
    #[error(
        "the game cannot go on without what its waiting_for names; grant it that, or finish it"
    )]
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
    /// This cell holds a crate, a locked tile or another piece that keeps it from moving.
    #[error("{0} holds a crate, a locked tile or another piece that cannot be swapped")]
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
    /// A wall is between the two cells.
    #[error("a wall is between these cells, and nothing is swapped across it")]
    Walled,
    /// This cell, which was tapped, holds no power-up.
    #[error("{0} holds no power-up; the game's hints list the cells that can be tapped")]
    NoPowerUp(Pos),
    /// The booster or the grant would change nothing, and so is not spent.
    #[error("this would change nothing on the board, so nothing was spent")]
    NoEffect,
    /// A game was granted something that only later rules have.
    #[error(
        "the game's rules are too early for this grant: specials and the boosters row, column and free_swap need rules 2, and countdown and continues need rules 3"
    )]
    NeedsLaterRules,
}

impl Refusal {
    pub(crate) fn unless_on_board(at: Pos, size: Size) -> Result<(), Self> {
        if size.contains(at) {
            return Ok(());
        }
        Err(Self::OffBoard { at, rows: size.rows, cols: size.cols })
    }
}
