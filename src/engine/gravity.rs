//! Tiles falling, and new ones arriving.

use super::{Bitboard, Board, Color, Pos};

impl<B: Bitboard> Board<B> {
    /// Lets tiles fall into the `empty` cells, and returns the cells that are empty afterwards.
    #[inline]
    pub(super) fn apply_gravity(&mut self, mut empty: B) -> B {
        let movable = self.movable();
        let closed = B::ALL - movable;
        // Each round moves every tile that has room below it down by one cell.
        for _ in 0..self.size.rows {
            let falling = (movable - empty) & empty.above();
            if falling.is_empty() {
                break;
            }
            let fall =
                |plane: &mut B| *plane = (*plane - falling) | (*plane & falling).fall_past(closed);
            self.colors.0.iter_mut().for_each(fall);
            fall(&mut self.colored);
            if let Some(pieces) = &mut self.pieces {
                pieces.marks.0.iter_mut().for_each(fall);
            }
            empty = (empty | falling) - falling.fall_past(closed);
        }
        empty
    }

    #[inline]
    pub(super) fn refill(&mut self, empty: B, mut next_color: impl FnMut() -> Color) {
        let mut colors = self.colors;
        empty.for_each(|pos| colors.put(pos, next_color().index()));
        (self.colors, self.colored) = (colors, self.colored | empty);
    }
}

/// Visits the start and end of each fall that gravity makes, in the order that a client plays them.
pub fn falls<B: Bitboard>(movable: B, cleared: B, mut visit: impl FnMut(Pos, Pos)) {
    let mut last_col = None;
    cleared.for_each(|lowest| {
        if last_col.replace(lowest.col) == Some(lowest.col) {
            return;
        }
        let upward = (0..=lowest.row).rev().map(|row| Pos::new(row, lowest.col));
        let places = upward.filter(|&pos| movable.contains(pos));
        let survivors = places.clone().filter(|&pos| !cleared.contains(pos));
        survivors.zip(places).for_each(|(from, to)| visit(from, to));
    });
}
