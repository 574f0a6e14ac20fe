//! Things moving into empty cells, in one of two ways: whole columns at once, or along the flow table.

use super::{Turn, Watch};
use crate::engine::board::Board;
use crate::engine::grid::{Bitboard, Flow, Occupant, Pos, Swap, Traffic};
use crate::engine::sort_by_rank;

impl<B: Bitboard> Turn<'_, B> {
    /// Moves all that can move, and brings new things in. Returns the cells of those.
    #[inline(always)]
    pub(super) fn settle(&mut self, with_conveyors: bool) -> B {
        if self.level.flow.is_some() || !self.level.options.tables.is_empty() {
            return self.settle_by_tables(with_conveyors);
        }
        let spawned = self.board.let_columns_fall(self.observer.reborrow());
        self.refill_with_colors(spawned);
        spawned
    }

    #[inline(never)]
    fn settle_by_tables(&mut self, with_conveyors: bool) -> B {
        let (spawned, tables) = self.let_things_move(with_conveyors);
        self.refill(spawned, &tables);
        spawned
    }

    /// Returns the cells that new things come to, and those of them whose spawner names a table, sorted.
    #[inline(never)]
    pub(super) fn let_things_move(&mut self, with_conveyors: bool) -> (B, Vec<(Pos, u8)>) {
        match &self.level.flow {
            None => (self.board.let_columns_fall(self.observer.reborrow()), Vec::new()),
            Some(flow) => self.move_along(flow, with_conveyors),
        }
    }

    #[inline(never)]
    fn move_along(&mut self, flow: &Flow, with_conveyors: bool) -> (B, Vec<(Pos, u8)>) {
        let mut traffic = Traffic::new(flow, self.observer.0.is_some());
        let fixed = self.board.among_pieces(|pieces| pieces.masks.fixed);
        let drops = self.board.among_pieces(|pieces| pieces.drops - pieces.masks.covers);
        self.board.empty().for_each(|pos| traffic.set(pos, Occupant::Nothing));
        fixed.for_each(|pos| traffic.set(pos, Occupant::Fixed));
        drops.for_each(|pos| traffic.set(pos, Occupant::Drop));
        if with_conveyors {
            traffic.convey();
        }
        let (journeys, ticks) = traffic.settle(self.lean);
        self.supply.effort += u64::from(ticks) * self.board.size.area() as u64;

        let moved = journeys.iter().filter(|journey| !journey.is_new);
        self.board.relocate(moved.map(|journey| Swap { from: journey.from, to: journey.to }));
        let new = journeys.iter().filter(|journey| journey.is_new);
        let spawned = B::of(new.clone().map(|journey| journey.to));
        let mut tables: Vec<_> =
            new.filter_map(|journey| Some((journey.to, journey.table?))).collect();
        sort_by_rank(&mut tables, |(pos, _)| pos.rank());
        self.observer.travelled(journeys);
        (spawned, tables)
    }
}

impl<B: Bitboard> Board<B> {
    /// For a board on which no piece falls. Returns the cells that are empty afterwards.
    #[inline(always)]
    fn let_columns_fall(&mut self, mut observer: Watch<'_, B>) -> B {
        let open = self.cells - self.among_pieces(|pieces| pieces.masks.fixed);
        let emptied =
            open - self.colored - self.among_pieces(|pieces| pieces.specials() | pieces.drops);
        let ([a, b, c], filled) = (self.colors.0, open - emptied);
        let (colors, filled_after) = match &mut self.pieces {
            Some(pieces) if open.meets(pieces.specials() | pieces.drops) => {
                let [d, e, f] = pieces.marks.0;
                let [a, b, c, d, e, f, drops, filled] =
                    fall([a, b, c, d, e, f, pieces.drops, filled], open, emptied);
                (pieces.marks.0, pieces.drops) = ([d, e, f], drops);
                ([a, b, c], filled)
            }
            _ => {
                let [a, b, c, filled] = fall([a, b, c, filled], open, emptied);
                ([a, b, c], filled)
            }
        };
        let colorless = self.among_pieces(|pieces| pieces.colorless_specials() | pieces.drops);
        (self.colors.0, self.colored) =
            (colors, (self.colored - open) | (filled_after - colorless));
        if observer.0.is_some() {
            let fallen = filled & emptied.above();
            observer.fell(fallen, (fallen | emptied) & filled_after);
        }
        open - filled_after
    }
}

/// Lets what `planes` have on the `open` cells fall into the `gaps` among them.
#[inline(always)]
fn fall<B: Bitboard, const N: usize>(mut planes: [B; N], open: B, mut gaps: B) -> [B; N] {
    let closed = B::ALL - open;
    // Each round closes the top gap of every column.
    while !gaps.is_empty() {
        let over;
        (over, gaps) = gaps.split_at_tops();
        let falling = over & open;
        for plane in &mut planes {
            *plane = (*plane - falling) | (*plane & falling).fall_past(closed);
        }
    }
    planes
}
