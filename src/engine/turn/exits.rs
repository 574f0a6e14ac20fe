//! What is leaving the board by an exit, and what falling things go past on their way.

use crate::engine::board::{Board, Pieces};
use crate::engine::grid::{Bitboard, ExitsOf, Flow, Gravity};
use crate::engine::level::Level;
use crate::engine::pieces::Slot;

impl<B: Bitboard> Pieces<B> {
    /// Visits each sort of thing that has exits, with its cells and those exits.
    pub(super) fn each_with_exits(&self, visit: &mut dyn FnMut(ExitsOf, B, B)) {
        let mut unclaimed = B::ALL;
        for slot in [Slot::Cover, Slot::Body] {
            for stack in
                self.stacks.iter().filter(|it| it.traits.has_exits && it.traits.slot == slot)
            {
                visit(ExitsOf(stack.kind.0), stack.cells & unclaimed, stack.exits());
                unclaimed = unclaimed - stack.cells;
            }
        }
        visit(ExitsOf::DROPS, self.drops & unclaimed, self.exits);
    }
}

impl<B: Bitboard> Board<B> {
    /// The things that do not fall.
    fn fixed(&self) -> B {
        self.among_pieces(|pieces| pieces.having(|traits| traits.fixes())) - self.empty()
    }

    /// The fixed things that others fall past.
    pub fn passed(&self, gravity: Gravity) -> B {
        self.fixed() - self.stopping(gravity)
    }

    /// The cells on which a piece makes its thing stop those behind it.
    pub fn stopping(&self, gravity: Gravity) -> B {
        if gravity == Gravity::Through {
            return B::EMPTY;
        }
        self.among_pieces(|pieces| pieces.having(|traits| traits.fixes() && !traits.passes))
    }

    /// Whether the next step has a drop or a piece to collect.
    #[inline(always)]
    pub(super) fn is_anything_leaving(&self, level: &Level) -> bool {
        let Some(pieces) = &self.pieces else { return false };
        let mut any = !pieces.leaving().is_empty();
        if level.plan.guards_exits {
            self.each_leaving(level, &mut |_, _| any = true);
        }
        any
    }

    /// Visits each sort of thing of which some are leaving, with their cells.
    #[inline(never)]
    pub(super) fn each_leaving(&self, level: &Level, visit: &mut dyn FnMut(ExitsOf, B)) {
        let (Some(pieces), Some(flow)) = (&self.pieces, &level.flow) else { return };
        let empty = self.empty();
        let passed = if empty.is_empty() { B::EMPTY } else { self.passed(flow.gravity) };
        pieces.each_with_exits(&mut |owner, cells, exits| {
            let stack = pieces.stacks.get(usize::from(owner.0));
            let is_on_top = stack.is_some_and(|stack| stack.traits.slot == Slot::Cover);
            let cells = if is_on_top { cells } else { cells - pieces.masks.covers };
            let mut leaving = cells & exits;
            if !cells.is_empty() && exits.meets(passed) {
                leaving =
                    leaving | ((cells & would_pass(flow, exits, passed, empty)) - self.fixed());
            }
            if !leaving.is_empty() {
                visit(owner, leaving);
            }
        });
    }
}

/// The cells from which a thing would fall past one of `exits`, on its way to an empty cell.
fn would_pass<B: Bitboard>(flow: &Flow, exits: B, passed: B, empty: B) -> B {
    let mut found = B::EMPTY;
    let mut waiting: Vec<_> = empty.in_refill_order().into_iter().map(|pos| (pos, false)).collect();
    while let Some((pos, is_beyond_an_exit)) = waiting.pop() {
        for feeder in flow.feeders_of(pos) {
            if passed.contains(feeder) {
                waiting.push((feeder, is_beyond_an_exit || exits.contains(feeder)));
            } else if is_beyond_an_exit {
                found.set(feeder, true);
            }
        }
    }
    found
}
