//! Where things can get to on a level.

use crate::engine::{Bitboard, Board, Gravity, Kind, Level, Options, Pos, Reach};

/// A flood fill: `seeds`, and every cell that steps of `around` reach from them.
pub fn flood<B: Bitboard, I: IntoIterator<Item = Pos>>(seeds: B, around: impl Fn(Pos) -> I) -> B {
    let (mut reached, mut waiting) = (seeds, seeds.in_refill_order());
    while let Some(pos) = waiting.pop() {
        for next in around(pos) {
            if !reached.contains(next) {
                reached.set(next, true);
                waiting.push(next);
            }
        }
    }
    reached
}

/// Whether a piece of this kind is there for good: nothing takes it away, and it never changes itself.
pub fn stays(kind: &Kind, options: &Options) -> bool {
    let own = kind.reactions.iter().filter(|reaction| reaction.to == Reach::Own);
    let mut put = own.flat_map(|reaction| options.put_by(reaction)).filter_map(|it| it.kind());
    kind.traits.lasts()
        && !put.any(|put| options.kinds[put.index()].traits.slot == kind.traits.slot)
}

/// The ways across a level once everything that can break has broken.
pub struct Ways<'a, B> {
    board: &'a Board<B>,
    level: &'a Level,
    /// The cells that never hold a tile that can move.
    pub closed: B,
    /// For each cell in reading order, the cells to which gravity or a conveyor takes what is on it.
    onward: Vec<Vec<Pos>>,
}

impl<'a, B: Bitboard> Ways<'a, B> {
    pub fn of(board: &'a Board<B>, level: &'a Level) -> Self {
        let options = &level.options;
        let (mut closed, mut passed) = (B::EMPTY, B::EMPTY);
        let stacks = board.pieces.iter().flat_map(|pieces| &pieces.stacks);
        for (stack, kind) in stacks.zip(&*options.kinds).filter(|(_, kind)| stays(kind, options)) {
            let traits = kind.traits;
            if traits.slot.travels() && !(traits.falls || traits.swaps || traits.steps) {
                closed = closed | stack.cells;
                passed = passed | if traits.passes { stack.cells } else { B::EMPTY };
            }
        }
        for belt in &options.course.conveyors {
            closed = closed - B::of(belt.iter().copied());
        }
        let mut onward = vec![Vec::new(); board.size.area()];
        if let Some(flow) = &level.flow {
            let stopping =
                if flow.gravity == Gravity::Through { B::EMPTY } else { closed - passed };
            let open = board.cells - stopping;
            open.for_each(|pos| {
                let sources = flow.before(pos).filter(|&from| open.contains(from));
                sources.for_each(|from| onward[board.size.index(from)].push(pos));
            });
        }
        Self { board, level, closed, onward }
    }

    /// Where gravity and conveyors can take what is on `cells`.
    pub fn carried_from(&self, cells: B) -> B {
        match self.level.flow {
            Some(_) => flood(cells, |pos| self.onward[self.board.size.index(pos)].clone()),
            None => (cells | cells.below()) & self.board.cells,
        }
    }

    /// Where gravity, conveyors and any number of swaps can take what is on `cells`.
    pub fn moved_from(&self, cells: B) -> B {
        let mut reached = cells;
        // Each round adds a cell, or is the last.
        loop {
            let swapped =
                (self.board.next_to(reached - self.closed) & self.board.cells) - self.closed;
            let grown = self.carried_from(reached | swapped);
            if grown == reached {
                return reached;
            }
            reached = grown;
        }
    }

    /// The cells that make tiles, each with the index of the table that it draws from.
    pub fn spawners(&self) -> Vec<(Pos, Option<u8>)> {
        let named = match &self.level.flow {
            Some(flow) => flow.spawners().collect(),
            None => Vec::from_iter(
                (self.board.cells - self.board.cells.below())
                    .in_reading_order()
                    .into_iter()
                    .map(|pos| (pos, None)),
            ),
        };
        named
            .into_iter()
            .map(|(pos, table): (_, Option<u8>)| (pos, table.or(self.level.plan.default_table)))
            .collect()
    }
}
