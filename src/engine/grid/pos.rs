//! Where things are.

use std::fmt;

/// A cell's position, counted from 0 with row 0 on top. Positions sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    /// The row, from the top.
    pub row: i32,
    /// The column, from the left.
    pub col: i32,
}

impl Pos {
    /// The position at `row` and `col`. Whether it is on a board is checked when it is played.
    pub const fn new(row: i32, col: i32) -> Self {
        Self { row, col }
    }

    /// A number below 2^16 that sorts a board's cells in reading order.
    pub(crate) const fn rank(self) -> u64 {
        (self.row as u64) << 8 | self.col as u64
    }

    /// A number below 2^16 that sorts cells in refill order: by column, each from the bottom up.
    pub(crate) const fn refill_rank(self) -> u64 {
        Self::new(self.col, 255 - self.row).rank()
    }

    /// The size of the rectangle from this corner to the opposite one.
    pub(crate) fn size_up_to(self, last: Self) -> Size {
        Size { rows: (last.row - self.row + 1) as u8, cols: (last.col - self.col + 1) as u8 }
    }

    pub(crate) const fn offset(self, (down, right): (i32, i32)) -> Self {
        Self::new(self.row + down, self.col + right)
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, col {}", self.row, self.col)
    }
}

/// An exchange of two tiles. A special that it makes, or a combination, centres on `to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Swap {
    /// The tile that the player drags.
    pub from: Pos,
    /// Where it is dragged to.
    pub to: Pos,
}

impl Swap {
    /// A number below 2^32 that sorts a board's swaps by `from`, and then by `to`.
    pub(crate) const fn rank(self) -> u64 {
        self.from.rank() << 16 | self.to.rank()
    }

    /// Whether the two cells share a side.
    #[inline]
    pub(crate) fn is_adjacent(self) -> bool {
        self.from.row.abs_diff(self.to.row).saturating_add(self.from.col.abs_diff(self.to.col)) == 1
    }
}

/// The side that a tie between left and right is read from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lean {
    Left,
    Right,
}

impl Lean {
    pub fn flipped(self, times: u32) -> Self {
        if (self as u32 + times).is_multiple_of(2) { Self::Left } else { Self::Right }
    }

    /// As [`Pos::rank`], in leaning order.
    pub fn rank(self, pos: Pos) -> u64 {
        Pos::new(pos.row, if self == Self::Left { pos.col } else { 255 - pos.col }).rank()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub rows: u8,
    pub cols: u8,
}

impl Size {
    pub const MAX_SIDE: u8 = 32;
    pub const ONE: Self = Self { rows: 1, cols: 1 };

    pub fn contains(self, pos: Pos) -> bool {
        (0..self.rows.into()).contains(&pos.row) && (0..self.cols.into()).contains(&pos.col)
    }

    pub fn area(self) -> usize {
        usize::from(self.rows) * usize::from(self.cols)
    }

    /// The place of a position in reading order.
    #[inline]
    pub fn index(self, pos: Pos) -> usize {
        pos.row as usize * usize::from(self.cols) + pos.col as usize
    }

    /// Every position, in reading order.
    pub fn positions(self) -> impl Iterator<Item = Pos> {
        (0..self.rows.into())
            .flat_map(move |row| (0..self.cols.into()).map(move |col| Pos::new(row, col)))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} x {}", self.rows, self.cols)
    }
}
