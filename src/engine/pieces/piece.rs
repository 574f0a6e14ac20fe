//! One piece on a board, and the number of its kind.

use crate::engine::grid::{Pos, Size};

/// A row of a level's table of kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct KindId(pub u8);

impl KindId {
    pub const JELLY: Self = Self(0);
    pub const LOCK: Self = Self(1);
    pub const CRATE: Self = Self(2);

    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Its place among the level's own kinds, unless it is built in.
    pub fn declared(self) -> Option<usize> {
        self.index().checked_sub(Self::CRATE.index() + 1)
    }

    /// For zipping with a table.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..u8::MAX).map(Self)
    }
}

/// One piece on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub kind: KindId,
    /// Its top left cell.
    pub corner: Pos,
    pub size: Size,
    pub layers: u8,
    pub countdown: Option<u16>,
}

impl Piece {
    pub const MAX_LAYERS: u8 = 9;

    pub fn single(kind: KindId, corner: Pos, layers: u8) -> Self {
        Self { kind, corner, size: Size::ONE, layers, countdown: None }
    }

    /// In reading order.
    pub fn cells(&self) -> impl Iterator<Item = Pos> + use<> {
        let corner = self.corner;
        self.size.positions().map(move |within| corner.offset((within.row, within.col)))
    }
}
