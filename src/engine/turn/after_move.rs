//! What the board does by itself after a move: countdowns, spreading, emitting and conveyors.

use super::{Phase, StepEnd, Turn};
use crate::engine::grid::Bitboard;
use crate::engine::pieces::{Entry, Kind, KindId, Trigger};

impl<'a, B: Bitboard> Turn<'a, B> {
    /// Returns whether anything happened, and so there was a step.
    #[inline(never)]
    pub(super) fn after_move(&mut self) -> bool {
        let mut happened = self.level.flow.as_ref().is_some_and(|flow| flow.has_conveyors());
        for (id, _) in self.kinds().filter(|(_, kind)| kind.countdown > 0) {
            self.board.pieces_mut().stacks[id.index()].count_down(|corner, left| {
                self.observer.counted_down(id, corner, left);
                happened = true;
            });
        }

        let mut emitters = Vec::new();
        for (id, emits) in self.kinds().filter_map(|(id, kind)| Some((id, kind.emits.as_ref()?))) {
            if emits.on == Trigger::Move && self.scorecard.moves.is_multiple_of(emits.every.into())
            {
                let stack = self.board.pieces_mut().stack(id);
                emitters.extend(stack.pieces(stack.cells).map(|piece| (piece, emits)));
            }
        }
        for (id, kind) in self.kinds() {
            if kind.traits.spreads && self.kinds_hurt >> id.0 & 1 == 0 {
                happened |= self.spread(id);
            }
        }
        for (piece, emits) in emitters {
            if !self.smothered(piece.kind).meets(B::rectangle(piece.corner, piece.size)) {
                happened |= self.emit(&piece, emits);
            }
        }

        if happened {
            let spawned = self.settle(true);
            self.end_step(StepEnd { phase: Some(Phase::AfterMove), spawned, points: 0 });
        }
        happened
    }

    fn kinds(&self) -> impl Iterator<Item = (KindId, &'a Kind)> + use<'a, B> {
        KindId::all().zip(&*self.level.options.kinds).skip(Kind::BUILT_IN.len())
    }

    /// The cells of a body that a cover keeps still.
    fn smothered(&self, kind: KindId) -> B {
        self.board.among_pieces(|pieces| {
            let stack = pieces.stack(kind);
            if stack.traits.slot.travels() { stack.cells - pieces.exposed(stack) } else { B::EMPTY }
        })
    }

    /// Returns whether it found a tile to take.
    fn spread(&mut self, kind: KindId) -> bool {
        self.count_try();
        let (entry, active) =
            (Entry::of(None, Some((kind, 1))), self.board.cells_of(kind) - self.smothered(kind));
        let tiles = self.board.next_to(active) & self.board.plain() & self.board.room_for(&entry);
        let Some(pos) = self.supply.stream.pick(tiles) else { return false };
        self.place(&entry, pos, (self.board.next_to(B::only(pos)) & active).first());
        true
    }

    /// Returns whether one has run out.
    pub(super) fn end_countdowns(&mut self) -> bool {
        let timed = self.kinds().filter(|(_, kind)| kind.countdown > 0);
        timed.fold(false, |run_out, (id, _)| {
            self.board.pieces_mut().stacks[id.index()].end_turn() || run_out
        })
    }
}
