//! Which swaps are legal, found for the whole board at once.

use super::{Bitboard, Board, Pos, Refusal, Swap};

/// Swaps, each under the first of its two cells in reading order.
#[derive(Clone, Copy)]
pub struct Swaps<B> {
    rightward: B,
    downward: B,
}

const RIGHT: (i32, i32) = (0, 1);
const DOWN: (i32, i32) = (1, 0);

impl<B: Bitboard> Swaps<B> {
    pub const NONE: Self = Self { rightward: B::EMPTY, downward: B::EMPTY };

    #[inline]
    pub fn is_empty(&self) -> bool {
        (self.rightward | self.downward).is_empty()
    }

    #[inline]
    fn contains(&self, Swap { from, to }: Swap) -> bool {
        let first = Pos::new(from.row.min(to.row), from.col.min(to.col));
        if from.row == to.row { &self.rightward } else { &self.downward }.contains(first)
    }

    pub fn for_each(&self, mut visit: impl FnMut(Swap)) {
        for (cells, direction) in [(self.rightward, RIGHT), (self.downward, DOWN)] {
            cells.for_each(|from| visit(Swap { from, to: from.offset(direction) }));
        }
    }

    /// The swap whose number `choose` picks, given how many there are.
    #[cfg(feature = "server")]
    #[inline]
    pub fn pick(&self, choose: impl FnOnce(u32) -> u32) -> Option<Swap> {
        if self.is_empty() {
            return None;
        }
        let rightward = self.rightward.count();
        let index = choose(rightward + self.downward.count());
        let (cells, index, direction) = match index.checked_sub(rightward) {
            None => (&self.rightward, index, RIGHT),
            Some(index) => (&self.downward, index, DOWN),
        };
        cells.nth(index).map(|from| Swap { from, to: from.offset(direction) })
    }
}

impl<B: Bitboard> Board<B> {
    /// Brings `swaps` up to date on a board that has no match.
    #[inline]
    pub(super) fn find_swaps(&mut self) {
        let (mut rightward, mut downward) = self.swaps_that_match();
        if let Some(pieces) = &self.pieces {
            let (specials, rainbows) = (pieces.specials(), pieces.rainbows());
            let combinations = |down, right| {
                (specials & specials.at(down, right))
                    | (rainbows & self.colored.at(down, right))
                    | (self.colored & rainbows.at(down, right))
            };
            rightward = rightward | combinations(0, 1);
            downward = downward | combinations(1, 0);
        }
        let movable = self.movable();
        self.swaps = Swaps {
            rightward: rightward & movable & movable.at(0, 1),
            downward: downward & movable & movable.at(1, 0),
        };
    }

    /// The same on any board: two tiles of one colour may swap if one is in a match already.
    #[cfg(feature = "server")]
    pub(super) fn find_swaps_among_matches(&mut self) {
        self.find_swaps();
        let (matched, movable) = (self.matches().cells(), self.movable());
        let idle = |down, right| {
            let free = self.alike(down, right) & movable & movable.at(down, right);
            free & (matched | matched.at(down, right))
        };
        self.swaps = Swaps {
            rightward: self.swaps.rightward | idle(0, 1),
            downward: self.swaps.downward | idle(1, 0),
        };
    }

    /// Rightward and downward swaps after which one of the two tiles is in a match.
    #[inline]
    fn swaps_that_match(&self) -> (B, B) {
        // Being alike is mutual, so one comparison serves an offset and its opposite.
        macro_rules! alike {
            ($down:expr, $right:expr) => {{
                let forward = self.alike($down, $right);
                (forward, forward.at(-$down, -$right))
            }};
        }
        // Named by compass: `nne` holds the tiles alike with the one two up and one right.
        let ((ee, ww), (eee, www)) = (alike!(0, 2), alike!(0, 3));
        let ((ss, nn), (sss, nnn)) = (alike!(2, 0), alike!(3, 0));
        let ((se, nw), (sw, ne)) = (alike!(1, 1), alike!(1, -1));
        let ((sse, nnw), (ssw, nne)) = (alike!(2, 1), alike!(2, -1));
        let ((see, nww), (sww, nee)) = (alike!(1, 2), alike!(1, -2));

        let mut east = (ee & eee) | (ne & (nne | se)) | (se & sse);
        let mut west = (ww & www) | (nw & (nnw | sw)) | (sw & ssw);
        let mut south = (ss & sss) | (se & (see | sw)) | (sw & sww);
        let mut north = (nn & nnn) | (ne & (nee | nw)) | (nw & nww);
        if self.squares_match {
            east = east | (ee & ((ne & nee) | (se & see)));
            west = west | (ww & ((nw & nww) | (sw & sww)));
            south = south | (ss & ((se & sse) | (sw & ssw)));
            north = north | (nn & ((ne & nne) | (nw & nnw)));
        }
        (east | west.at(0, 1), south | north.at(1, 0))
    }

    /// Whether the board has no match and a legal swap. If so, `swaps` is up to date.
    pub(super) fn check_playable(&mut self) -> bool {
        self.matches().is_empty() && {
            self.find_swaps();
            !self.swaps.is_empty()
        }
    }

    #[inline]
    pub(super) fn check_swap(&self, swap: Swap) -> Result<(), Refusal> {
        let Swap { from, to } = swap;
        Refusal::unless_on_board(from, self.size)?;
        Refusal::unless_on_board(to, self.size)?;
        if from.row.abs_diff(to.row) + from.col.abs_diff(to.col) != 1 {
            return Err(Refusal::NotAdjacent);
        }
        if self.swaps.contains(swap) {
            return Ok(());
        }
        let outside = |cells: B| [from, to].into_iter().find(|&pos| !cells.contains(pos));
        let hole = outside(self.cells).map(Refusal::Hole);
        Err(hole.or(outside(self.movable()).map(Refusal::Immovable)).unwrap_or(Refusal::NoMatch))
    }
}
