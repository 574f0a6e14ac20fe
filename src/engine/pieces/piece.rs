//! One piece on a board, and the number of its kind.

use super::tile::Palette;
use crate::engine::grid::{Bitboard, Pos, Size};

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

    /// Every id in order, for zipping with a table.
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
    pub layers: u16,
    pub countdown: Option<u16>,
    /// The colours that it has a layer left for, if its kind has `colors`.
    pub colors: Palette,
    /// How often it has been hurt, if its kind counts hits.
    pub times_hit: u32,
}

impl Piece {
    pub const MAX_LAYERS: u16 = 999;
    /// What a grid of digits can hold.
    pub const MAX_LAYERS_IN_A_GRID: u16 = 9;
    /// Grants add to a countdown up to this.
    pub const MAX_COUNTDOWN: u16 = 9999;

    pub fn single(kind: KindId, corner: Pos, layers: u16) -> Self {
        Self { kind, corner, size: Size::ONE, layers, countdown: None, colors: 0, times_hit: 0 }
    }

    /// Its cells, as a set.
    #[inline]
    pub fn area<B: Bitboard>(&self) -> B {
        B::rectangle(self.corner, self.size)
    }

    /// Its cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Pos> + use<> {
        let corner = self.corner;
        self.size.positions().map(move |within| corner.offset((within.row, within.col)))
    }
}
