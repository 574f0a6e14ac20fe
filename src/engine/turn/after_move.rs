//! What the board does by itself after a move: countdowns, reactions and conveyors.

use super::reactions::Actor;
use super::{Phase, StepEnd, Turn};
use crate::engine::grid::{Bitboard, Pos};
use crate::engine::pieces::{KindId, Piece, Reaction, Trigger};

impl<B: Bitboard> Turn<'_, B> {
    /// Plays the step after a move. Returns whether anything happened, and so there was such a step.
    #[inline(never)]
    pub(super) fn after_move(&mut self) -> bool {
        let mut happened = self.level.flow.as_ref().is_some_and(|flow| flow.has_conveyors());
        happened |= self.change_countdowns(-1);

        let mut listed = Vec::new();
        for (id, kind) in self.kinds() {
            if kind.reactions.iter().any(|it| !it.is_of_the_whole_kind() && self.is_due(id, it)) {
                let stack = self.board.pieces_mut().stack(id);
                listed.extend(stack.pieces(stack.cells));
            }
        }
        for (id, kind) in self.kinds() {
            for reaction in &kind.reactions {
                if reaction.is_of_the_whole_kind() && self.is_due(id, reaction) {
                    happened |= self.set_off(&mut self.whole_kind(id), reaction);
                }
            }
        }
        for steps in [false, true] {
            for &piece in &listed {
                happened |= self.answer_the_move(piece, steps);
            }
        }

        if happened {
            let spawned = self.settle(true);
            self.end_step(StepEnd { phase: Some(Phase::AfterMove), spawned, points: 0 });
        }
        happened
    }

    fn is_due(&self, kind: KindId, reaction: &Reaction) -> bool {
        let is_triggered = match reaction.on {
            Trigger::Move => true,
            Trigger::QuietMove => self.kinds_hurt >> kind.0 & 1 == 0,
            _ => false,
        };
        is_triggered && self.is_its_move(reaction)
    }

    /// Sets off either a piece's steps, or its other reactions. Returns whether they did anything.
    fn answer_the_move(&mut self, piece: Piece, steps: bool) -> bool {
        let (mut actor, mut happened) = (Actor::new(piece, None, false), false);
        for reaction in &self.kind(piece.kind).reactions {
            if reaction.is_a_step() == steps
                && !reaction.is_of_the_whole_kind()
                && self.is_due(piece.kind, reaction)
                && self.stands(&actor)
                && !self.smothered(piece.kind).meets(actor.piece.area())
            {
                actor.color = self.board.color_at(actor.piece.corner);
                happened |= self.set_off(&mut actor, reaction);
            }
        }
        happened
    }

    fn whole_kind(&self, kind: KindId) -> Actor<B> {
        let cells = self.board.cells_of(kind) - self.smothered(kind);
        let corner = cells.first().unwrap_or(Pos::new(0, 0));
        let actor = Actor::new(Piece::single(kind, corner, 1), self.board.color_at(corner), false);
        Actor { cells, ..actor }
    }

    /// The cells of a body that a cover keeps still.
    fn smothered(&self, kind: KindId) -> B {
        self.board.among_pieces(|pieces| {
            let stack = pieces.stack(kind);
            if stack.traits.slot.travels() { stack.cells - pieces.exposed(stack) } else { B::EMPTY }
        })
    }

    /// Adds to each countdown that has begun. Returns whether any changed.
    pub(super) fn change_countdowns(&mut self, by: i16) -> bool {
        let mut changed = false;
        for (id, _) in self.kinds().filter(|(_, kind)| kind.countdown > 0) {
            self.board.pieces_mut().stacks[id.index()].change_countdowns(
                by,
                &mut |corner, left| {
                    self.observer.counted_down(id, corner, left);
                    changed = true;
                },
            );
        }
        changed
    }

    /// Begins the countdowns of the turn's new pieces. Returns whether any has run out.
    #[inline(never)]
    pub(super) fn end_countdowns(&mut self) -> bool {
        let pieces = self.board.pieces_mut();
        pieces.stacks.iter_mut().for_each(|stack| stack.begin_countdowns());
        pieces.least_countdown() == Some(0)
    }
}
