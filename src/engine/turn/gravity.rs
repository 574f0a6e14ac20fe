//! Things moving into empty cells, in one of two ways: whole columns at once, or along the flow table.

use super::{Turn, Watch};
use crate::engine::board::Board;
use crate::engine::grid::{Bitboard, Flow, Occupant, Pos, Swap, Traffic};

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
        let mut traffic = Traffic::new(flow, self.observer.0.is_some() && self.level.leans());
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
        tables.sort_unstable();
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
        let [low, middle, high] = self.colors.0;
        let (rows, mut tiles) = (self.size.rows, [low, middle, high, self.colored]);
        let empty = fall(&mut tiles, open, emptied, rows);
        let [low, middle, high, colored] = tiles;
        (self.colors.0, self.colored) = ([low, middle, high], colored);

        let fallen = (open - emptied) & emptied.above();
        if let Some(pieces) = &mut self.pieces
            && fallen.meets(pieces.specials() | pieces.drops)
        {
            let [low, middle, high] = pieces.marks.0;
            let mut marks = [low, middle, high, pieces.drops];
            fall(&mut marks, open, emptied, rows);
            let [low, middle, high, drops] = marks;
            (pieces.marks.0, pieces.drops) = ([low, middle, high], drops);
        }
        observer.fell(fallen, (fallen | emptied) - empty);
        empty
    }
}

/// Lets what `planes` have on the `open` cells fall into the `empty` ones. Returns those that are empty afterwards.
#[inline(always)]
fn fall<B: Bitboard>(planes: &mut [B; 4], open: B, mut empty: B, rows: u8) -> B {
    let closed = B::ALL - open;
    // Each round moves every tile that has room below it down by one cell.
    for _ in 0..rows {
        let falling = (open - empty) & empty.above();
        if falling.is_empty() {
            break;
        }
        for plane in &mut *planes {
            *plane = (*plane - falling) | (*plane & falling).fall_past(closed);
        }
        empty = (empty | falling) - falling.fall_past(closed);
    }
    empty
}
