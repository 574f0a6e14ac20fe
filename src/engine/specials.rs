//! Which special a match makes, and where.

use super::planes::Planes;
use super::{Bitboard, Matches, Pos, Special, Swap, named};

named! {
    /// A special, with `row` and `column` taken as one.
    pub enum SpecialFamily {
        Line = "line",
        Bomb = "bomb",
        Rainbow = "rainbow",
        Seeker = "seeker",
    }
}

impl Special {
    pub(super) const fn sort(self) -> SpecialFamily {
        match self {
            Self::Row | Self::Column => SpecialFamily::Line,
            Self::Bomb => SpecialFamily::Bomb,
            Self::Seeker => SpecialFamily::Seeker,
            Self::Rainbow => SpecialFamily::Rainbow,
        }
    }
}

/// The sorts of special that a level's matches can make.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Allowed(u8);

impl Allowed {
    pub fn has(self, sort: SpecialFamily) -> bool {
        self.0 >> sort as u8 & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl FromIterator<SpecialFamily> for Allowed {
    fn from_iter<I: IntoIterator<Item = SpecialFamily>>(sorts: I) -> Self {
        Self(sorts.into_iter().fold(0, |bits, sort| bits | 1 << sort as u8))
    }
}

impl<B: Bitboard> Matches<B> {
    /// The code of each special that these matches make, on its cell.
    #[inline]
    pub(super) fn specials_made(
        &self,
        allowed: Allowed,
        swap: Option<Swap>,
        locked: B,
    ) -> Planes<B, 3> {
        let (rows, columns, crossings) = (self.row_triples, self.column_triples, self.crossings());
        let patterns = [
            (Special::Rainbow, (rows & rows.at(0, 2)) | (columns & columns.at(2, 0))),
            (Special::Bomb, crossings),
            (Special::Column, rows & rows.at(0, 1)),
            (Special::Row, columns & columns.at(1, 0)),
            (Special::Seeker, self.squares),
        ]
        .map(|(special, cells)| {
            (special, if allowed.has(special.sort()) { cells } else { B::EMPTY })
        });

        let mut made = Planes::ZERO;
        let in_a_pattern = patterns.iter().fold(B::EMPTY, |all, &(_, cells)| all | cells);
        for matched in self.merged_through(in_a_pattern) {
            let special = patterns.iter().find(|(_, cells)| cells.meets(matched));
            let swapped = swap.and_then(|swap| {
                [swap.to, swap.from].into_iter().find(|&pos| matched.contains(pos))
            });
            let unlocked = matched - locked;
            let place =
                swapped.or_else(|| middle(unlocked & crossings)).or_else(|| middle(unlocked));
            if let (Some((special, _)), Some(pos)) = (special, place) {
                made.put(pos, special.code());
            }
        }
        made
    }
}

/// Member `count / 2` in reading order.
fn middle<B: Bitboard>(mut cells: B) -> Option<Pos> {
    for _ in 0..cells.count() / 2 {
        cells.flip_if(cells.first()?, true);
    }
    cells.first()
}
