//! Which moves are legal, found for the whole board at once.

use super::Board;
use crate::engine::action::Refusal;
use crate::engine::grid::{Bitboard, Edges, Pos, Swap};

/// The cells that make a match with the cell at (0, 0): runs first, then squares.
const PARTNERS: [&[(i32, i32)]; 10] = [
    &[(0, -2), (0, -1)],
    &[(0, -1), (0, 1)],
    &[(0, 1), (0, 2)],
    &[(-2, 0), (-1, 0)],
    &[(-1, 0), (1, 0)],
    &[(1, 0), (2, 0)],
    &[(-1, -1), (-1, 0), (0, -1)],
    &[(-1, 0), (-1, 1), (0, 1)],
    &[(0, -1), (1, -1), (1, 0)],
    &[(0, 1), (1, 0), (1, 1)],
];
const RUN_PARTNERS: usize = 6;

pub fn match_partners(squares_match: bool) -> &'static [&'static [(i32, i32)]] {
    if squares_match { &PARTNERS } else { &PARTNERS[..RUN_PARTNERS] }
}

impl<B: Bitboard> Board<B> {
    /// Brings `swaps` up to date on a board that has no match.
    #[inline]
    pub fn find_swaps(&mut self) {
        let sealed =
            self.among_pieces(|p| if p.sealed_runs_count { p.masks.sealed } else { B::EMPTY });
        self.find_swaps_given(!sealed.is_empty());
    }

    /// Where `runs_may_stand`, two tiles of one colour may swap if one is in a run already.
    #[inline]
    pub fn find_swaps_given(&mut self, runs_may_stand: bool) {
        let (mut rightward, mut downward) = self.swaps_that_match();
        if let Some(pieces) = &self.pieces
            && !pieces.sealed_runs_count
            && !(pieces.masks.sealed - pieces.masks.held).is_empty()
        {
            (rightward, downward) = self.swaps_that_match_despite(pieces.masks.sealed);
        }
        if runs_may_stand {
            let idle = self.swaps_within_runs();
            (rightward, downward) = (rightward | idle.rightward, downward | idle.downward);
        }
        let mut free = self.cells;
        if let Some(pieces) = &self.pieces {
            let armed = pieces.specials() - pieces.masks.covers;
            if !armed.is_empty() {
                let (rainbows, colored) =
                    (pieces.rainbows() & armed, self.colored - pieces.masks.covers);
                let power_ups = if pieces.power_ups { armed } else { B::EMPTY };
                let firing = |down, right| {
                    (armed & armed.at(down, right))
                        | (rainbows & colored.at(down, right))
                        | (colored & rainbows.at(down, right))
                        | (power_ups | power_ups.at(down, right))
                };
                (rightward, downward) = (rightward | firing(0, 1), downward | firing(1, 0));
            }
            (rightward, downward) =
                (rightward - pieces.walls.rightward, downward - pieces.walls.downward);
            free = free - pieces.masks.held;
        }
        (rightward, downward) = (rightward & free & free.at(0, 1), downward & free & free.at(1, 0));
        self.swaps = Edges { rightward, downward };
    }

    #[cold]
    fn swaps_within_runs(&self) -> Edges<B> {
        let with_sealed = self.pieces.as_ref().is_some_and(|pieces| pieces.sealed_runs_count);
        let standing = if with_sealed { self.runs() } else { self.matches() }.cells();
        let shown = self.shown();
        let idle =
            |down, right| self.alike(shown, down, right) & (standing | standing.at(down, right));
        Edges { rightward: idle(0, 1), downward: idle(1, 0) }
    }

    /// The power-ups that a tap or a swap would fire.
    #[inline]
    pub fn taps(&self) -> B {
        match &self.pieces {
            Some(pieces) if pieces.power_ups => pieces.specials() - pieces.masks.covers,
            _ => B::EMPTY,
        }
    }

    /// Whether a swap or a tap is legal. `swaps` must be up to date.
    #[inline]
    pub fn has_a_move(&self) -> bool {
        !self.swaps.is_empty() || !self.taps().is_empty()
    }

    /// Rightward and downward swaps after which one of the two tiles is in a match.
    #[inline]
    fn swaps_that_match(&self) -> (B, B) {
        let shown = self.shown();
        // Being alike is mutual, so one comparison serves an offset and its opposite.
        macro_rules! alike {
            ($down:expr, $right:expr) => {{
                let forward = self.alike(shown, $down, $right);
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

    /// The same, slowly, where a tile that moves may be sealed, and so may complete a run that is no match.
    #[cold]
    fn swaps_that_match_despite(&self, sealed: B) -> (B, B) {
        let shown = self.shown();
        let moving = |down: i32, right: i32| {
            let mut matching = B::EMPTY;
            for partners in match_partners(self.squares_match) {
                let alike_among = |tiles: B| {
                    let alike =
                        |all, &(row, col): &_| all & self.alike(tiles, down + row, right + col);
                    partners.iter().fold(tiles, alike)
                };
                if !partners.contains(&(-down, -right)) {
                    matching = matching | (alike_among(shown) - alike_among(shown & sealed));
                }
            }
            matching
        };
        (moving(0, 1) | moving(0, -1).at(0, 1), moving(1, 0) | moving(-1, 0).at(1, 0))
    }

    /// Whether the board has no match and a legal move. If so, `swaps` is up to date.
    pub fn check_playable(&mut self) -> bool {
        self.matches().is_empty() && {
            self.find_swaps();
            self.has_a_move()
        }
    }

    #[inline(always)]
    pub fn check_swap(&self, swap: Swap) -> Result<(), Refusal> {
        let is_on_board = self.size.contains(swap.from) && self.size.contains(swap.to);
        if is_on_board && swap.is_adjacent() && self.swaps.contains(swap) {
            return Ok(());
        }
        self.check_exchange(swap).and(Err(Refusal::NoMatch))
    }

    /// Whether the two cells can be exchanged, with a match or without.
    #[cold]
    pub fn check_exchange(&self, swap: Swap) -> Result<(), Refusal> {
        Refusal::unless_on_board(swap.from, self.size)?;
        Refusal::unless_on_board(swap.to, self.size)?;
        if !swap.is_adjacent() {
            return Err(Refusal::NotAdjacent);
        }
        let outside = |cells: B| [swap.from, swap.to].into_iter().find(|&pos| !cells.contains(pos));
        let refusal = (outside(self.cells).map(Refusal::Hole))
            .or(outside(self.swappable()).map(Refusal::Immovable))
            .or(self.is_walled(swap).then_some(Refusal::Walled));
        refusal.map_or(Ok(()), Err)
    }

    pub fn is_walled(&self, between: Swap) -> bool {
        self.pieces.as_ref().is_some_and(|pieces| pieces.walls.contains(between))
    }

    pub fn check_tap(&self, at: Pos) -> Result<(), Refusal> {
        self.check_cell(at)?;
        let power_ups = self.among_pieces(|p| if p.power_ups { p.specials() } else { B::EMPTY });
        match (power_ups.contains(at), self.taps().contains(at)) {
            (false, _) => Err(Refusal::NoPowerUp(at)),
            (_, false) => Err(Refusal::Immovable(at)),
            _ => Ok(()),
        }
    }

    pub fn check_cell(&self, at: Pos) -> Result<(), Refusal> {
        Refusal::unless_on_board(at, self.size)?;
        if self.cells.contains(at) { Ok(()) } else { Err(Refusal::Hole(at)) }
    }
}
