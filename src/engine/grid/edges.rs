//! Sets of pairs of cells that share a side: legal swaps, and walls.

use std::hint::select_unpredictable;

use super::{Bitboard, Pos, Swap};

/// A set of pairs of cells. Each pair is kept under the first of its two cells in reading order.
#[derive(Clone, Copy)]
pub struct Edges<B> {
    pub rightward: B,
    pub downward: B,
}

const RIGHT: (i32, i32) = (0, 1);
const DOWN: (i32, i32) = (1, 0);

impl<B: Bitboard> Edges<B> {
    pub const NONE: Self = Self { rightward: B::EMPTY, downward: B::EMPTY };

    #[inline]
    pub fn is_empty(&self) -> bool {
        (self.rightward | self.downward).is_empty()
    }

    #[inline]
    pub fn contains(&self, Swap { from, to }: Swap) -> bool {
        let first = Pos::new(from.row.min(to.row), from.col.min(to.col));
        select_unpredictable(from.row == to.row, &self.rightward, &self.downward).contains(first)
    }

    pub fn insert(&mut self, Swap { from, to }: Swap) {
        if from.row == to.row { &mut self.rightward } else { &mut self.downward }
            .set(from.min(to), true);
    }

    pub fn for_each(&self, mut visit: impl FnMut(Swap)) {
        for (cells, direction) in [(self.rightward, RIGHT), (self.downward, DOWN)] {
            cells.for_each(|from| visit(Swap { from, to: from.offset(direction) }));
        }
    }

    #[inline]
    pub fn count(&self) -> u32 {
        self.rightward.count() + self.downward.count()
    }

    /// Member number `index` in the order of [`Edges::for_each`].
    #[inline]
    pub fn nth(&self, index: u32) -> Option<Swap> {
        let across = self.rightward.count();
        let (cells, index, direction) = select_unpredictable(
            index < across,
            (&self.rightward, index, RIGHT),
            (&self.downward, index.wrapping_sub(across), DOWN),
        );
        cells.nth(index).map(|from| Swap { from, to: from.offset(direction) })
    }

    /// The cells that share a side with one of `cells`, other than by one of these edges.
    pub fn reached_from(&self, cells: B) -> B {
        let across = (cells - self.rightward).at(0, -1) | (cells.at(0, 1) - self.rightward);
        across | (cells - self.downward).at(-1, 0) | (cells.at(1, 0) - self.downward)
    }
}
