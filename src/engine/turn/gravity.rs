//! Things moving into empty cells, in one of two ways: whole columns at once, or along the flow table.

use super::arrivals::Arrival;
use super::{Turn, Watch};
use crate::engine::board::{Board, Pieces};
use crate::engine::grid::{Bitboard, ExitsOf, Flow, Gravity, Occupant, Swap, Traffic};
use crate::engine::sort_by_rank;

impl<B: Bitboard> Turn<'_, B> {
    /// Moves all that can move, and brings new things in. Returns the cells of those that the observer has yet to hear of.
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
        let (spawned, arrivals) = self.let_things_move(with_conveyors);
        self.refill(spawned, &arrivals);
        // Only a level that flows can be left with an empty cell.
        if self.level.plan.grows {
            self.observer.arrived(self.board, spawned);
            self.grow();
            return B::EMPTY;
        }
        spawned
    }

    /// Returns the cells that new things come to, and those of the things that the default table cannot just draw, sorted.
    #[inline(never)]
    pub(super) fn let_things_move(&mut self, with_conveyors: bool) -> (B, Vec<Arrival>) {
        match &self.level.flow {
            None => (self.board.let_columns_fall(self.observer.reborrow()), Vec::new()),
            Some(flow) => self.move_along(flow, with_conveyors),
        }
    }

    #[inline(never)]
    fn move_along(&mut self, flow: &Flow, with_conveyors: bool) -> (B, Vec<Arrival>) {
        let mut traffic = Traffic::new(flow, self.observer.0.is_some());
        self.board.empty().for_each(|pos| traffic.set(pos, Occupant::Nothing));
        if let Some(pieces) = &self.board.pieces {
            self.describe(pieces, flow.gravity, &mut traffic);
        }
        if with_conveyors {
            traffic.convey();
        }
        let (journeys, ticks) = traffic.settle(self.lean);
        self.supply.effort += u64::from(ticks) * self.board.size.area() as u64;

        let moved = journeys.iter().filter(|journey| !journey.is_new);
        self.board.relocate(moved.map(|journey| Swap { from: journey.from, to: journey.to }));
        let new = journeys.iter().filter(|journey| journey.is_new);
        let spawned = B::of(new.clone().map(|journey| journey.to));
        let mut arrivals: Vec<_> = new
            .filter(|it| it.table.is_some() || it.exits_behind != 0)
            .map(|it| Arrival { at: it.to, table: it.table, exits_behind: it.exits_behind })
            .collect();
        sort_by_rank(&mut arrivals, |arrival| arrival.at.rank());
        self.observer.travelled(journeys);
        (spawned, arrivals)
    }

    /// Tells the traffic of every thing that is not simply loose.
    fn describe(&self, pieces: &Pieces<B>, gravity: Gravity, traffic: &mut Traffic<'_>) {
        let plan = &self.level.plan;
        let mut set = |cells: B, occupant| cells.for_each(|pos| traffic.set(pos, occupant));
        if plan.guards_exits {
            pieces.each_with_exits(&mut |owner, cells, _| set(cells, Occupant::Leaving(owner)));
        } else {
            set(pieces.drops - pieces.masks.covers, Occupant::Leaving(ExitsOf::DROPS));
        }
        let standing = |passes: bool| {
            if passes || gravity == Gravity::Through { Occupant::Passed } else { Occupant::Fixed }
        };
        set(pieces.masks.fixed, standing(false));
        if plan.has_pins_or_passes {
            let stops = pieces.having(|it| it.slot.travels() && !it.falls && !it.passes);
            set(pieces.masks.fixed - stops, Occupant::Passed);
            for floor in pieces.stacks.iter().filter(|stack| stack.traits.pins_fall) {
                floor.cells.for_each(|pos| traffic.pin(pos, standing(floor.traits.passes)));
            }
        }
        if plan.draws_things_with_exits {
            traffic.watch_exits();
        }
    }
}

impl<B: Bitboard> Board<B> {
    /// Lets whole columns fall, on a board on which no piece does. Returns the cells that are empty afterwards.
    #[inline(always)]
    fn let_columns_fall(&mut self, mut observer: Watch<'_, B>) -> B {
        let open = self.cells - self.among_pieces(|pieces| pieces.masks.fixed);
        let emptied =
            open - self.colored - self.among_pieces(|pieces| pieces.specials() | pieces.drops);
        let ([a, b, c], filled) = (self.colors.0, open - emptied);
        let (colors, filled_after) = match &mut self.pieces {
            Some(pieces) if open.meets(pieces.specials() | pieces.drops) => {
                let [d, e, f] = pieces.codes.0;
                let [a, b, c, d, e, f, drops, filled] =
                    fall([a, b, c, d, e, f, pieces.drops, filled], open, emptied);
                (pieces.codes.0, pieces.drops) = ([d, e, f], drops);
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
