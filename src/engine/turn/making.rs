//! Which special a match makes, and where.

use crate::engine::board::Matches;
use crate::engine::grid::{Bitboard, Lean, Planes, Pos, Swap};
use crate::engine::pieces::{Allowed, Special};

impl<B: Bitboard> Matches<B> {
    /// The code of each special that these matches make, on its cell.
    #[inline]
    pub(super) fn specials_made(
        &self,
        allowed: Allowed,
        swap: Option<Swap>,
        covered: B,
        lean: Lean,
    ) -> Planes<B, 3> {
        // Most steps have one run of three, and no more.
        let starts = self.row_triples | self.column_triples;
        if ((starts - starts.any_one()) | (self.row_triples & self.column_triples) | self.squares)
            .is_empty()
        {
            return Planes::ZERO;
        }
        let (rows, columns, crossings) = (self.row_triples, self.column_triples, self.crossings());
        let patterns = [
            (Special::Rainbow, (rows & rows.at(0, 2)) | (columns & columns.at(2, 0))),
            (Special::Bomb, crossings),
            // A seal can take the middle triple out of a run of five.
            (Special::Column, rows & (rows.at(0, 1) | rows.at(0, 2))),
            (Special::Row, columns & (columns.at(1, 0) | columns.at(2, 0))),
            (Special::Seeker, self.squares),
        ]
        .map(|(special, cells)| {
            (special, if allowed.has(special.family()) { cells } else { B::EMPTY })
        });

        let mut made = Planes::ZERO;
        let in_a_pattern = patterns.iter().fold(B::EMPTY, |all, &(_, cells)| all | cells);
        for matched in self.merged_through(in_a_pattern) {
            let special = patterns.iter().find(|(_, cells)| cells.meets(matched));
            let bare = matched - covered;
            let swapped = swap
                .and_then(|swap| [swap.to, swap.from].into_iter().find(|&pos| bare.contains(pos)));
            let place =
                swapped.or_else(|| middle(bare & crossings, lean)).or_else(|| middle(bare, lean));
            if let (Some((special, _)), Some(pos)) = (special, place) {
                made.put(pos, special.code());
            }
        }
        made
    }
}

/// Member `count / 2` in leaning order.
fn middle<B: Bitboard>(mut cells: B, lean: Lean) -> Option<Pos> {
    for _ in 0..cells.count() / 2 {
        cells.flip_if(cells.first_leaning(lean)?, true);
    }
    cells.first_leaning(lean)
}
