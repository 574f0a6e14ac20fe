//! Pieces that step from cell to cell, changing places with what is there.

use super::Turn;
use super::reactions::Actor;
use crate::engine::grid::{Bitboard, Pos, Size, Swap};
use crate::engine::pieces::{Heading, KindId, Slot};

impl<B: Bitboard> Turn<'_, B> {
    /// Takes up to `count` steps. Returns whether it took any.
    #[inline(never)]
    pub(super) fn walk(&mut self, actor: &mut Actor<B>, heading: Heading, count: u8) -> bool {
        let piece = &mut actor.piece;
        for taken in 0..count {
            self.count_try();
            let Some(to) = self.destination(piece.kind, piece.corner, heading) else {
                return taken > 0;
            };
            let swap = Swap { from: std::mem::replace(&mut piece.corner, to), to };
            self.board.exchange(swap);
            self.observer.walked(piece.kind, swap);
        }
        true
    }

    fn destination(&mut self, kind: KindId, from: Pos, heading: Heading) -> Option<Pos> {
        let (board, flow) = (&*self.board, self.level.flow.as_deref()?);
        let pieces = board.pieces.as_deref()?;
        let (stack, pinned) = (pieces.stack(kind), pieces.pinned());
        let is_on_a_large_body = pieces.stacks.iter().any(|body| {
            body.traits.slot == Slot::Body
                && body.cells.contains(from)
                && body.piece_at(from).size != Size::ONE
        });
        if is_on_a_large_body || !(pieces.exposed(stack) - stack.exits() - pinned).contains(from) {
            return None;
        }
        let open = board.cells - pieces.masks.fixed - pinned - pieces.having(|traits| traits.steps);
        let is_open = |pos: &Pos| open.contains(*pos);
        let (beside, path) = (board.next_to(B::only(from)) & open, &self.kind(kind).path);
        match heading {
            Heading::Downstream => flow.next(from).filter(is_open),
            Heading::Upstream => flow.feeders_leaning(from, self.lean).find(is_open),
            Heading::Random => self.supply.stream.pick(beside),
            Heading::Ahead if path.is_empty() => {
                let distance = |pos| self.level.plan.distances[kind.index()][board.size.index(pos)];
                let cells = beside.in_refill_order().into_iter();
                B::of(cells.filter(|&pos| distance(pos) < distance(from))).first_leaning(self.lean)
            }
            Heading::Ahead => {
                path.iter().skip_while(|&&pos| pos != from).nth(1).copied().filter(is_open)
            }
        }
    }
}
