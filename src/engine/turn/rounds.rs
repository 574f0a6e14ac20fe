//! What a step's damage leads to elsewhere: buried pieces come to light, and pieces are hit from afar.

use super::Turn;
use super::answers::Aftermath;
use crate::engine::grid::Bitboard;
use crate::engine::pieces::{Counted, FromAfar, KindId, Piece, Slot};
use crate::engine::sort_by_rank;

const MAX_ROUNDS: u32 = 16;
const EFFORT_A_PIECE_A_WAY: u64 = 10;

impl<B: Bitboard> Turn<'_, B> {
    /// `destroyed` are the step's tiles, which are still on the board.
    #[inline(never)]
    pub(super) fn take_rounds(&mut self, mut destroyed: B, after: &mut Aftermath<B>) {
        for round in 0..=MAX_ROUNDS {
            self.unearth(after);
            if !self.level.plan.is_hit_from_afar || round == MAX_ROUNDS {
                return;
            }
            let gone = std::mem::take(&mut after.gone);
            for (id, kind) in self.kinds().filter(|(_, kind)| kind.traits.is_hit_from_afar) {
                let pieces = &*self.board.pieces_mut();
                let stack = pieces.stack(id);
                let in_reach = stack.whole(pieces.exposed(stack));
                let count = stack.corners(in_reach).count();
                for &FromAfar { counts, hurts_one } in &kind.from_afar {
                    let hits = match counts {
                        Counted::Tiles(color) => self.board.count_of(color, destroyed),
                        Counted::Pieces(wanted) => {
                            gone.iter().filter(|(kind, _)| *kind == wanted).map(|(_, n)| n).sum()
                        }
                    };
                    if hits > 0 {
                        self.supply.effort += EFFORT_A_PIECE_A_WAY * u64::from(count);
                        self.hit_from_afar(id, in_reach, hits, hurts_one, after);
                    }
                }
            }
            if after.gone.is_empty() {
                return;
            }
            self.board.pieces_mut().update_masks();
            destroyed = B::EMPTY;
        }
    }

    fn hit_from_afar(
        &mut self,
        kind: KindId,
        in_reach: B,
        mut hits: u32,
        hurts_one: bool,
        after: &mut Aftermath<B>,
    ) {
        let stack = self.board.pieces_mut().stack(kind);
        let endless = stack.traits.endless;
        let mut pieces: Vec<_> = stack.pieces(in_reach & stack.cells).collect();
        if hurts_one {
            sort_by_rank(&mut pieces, |piece| piece.layers.into());
        }
        for piece in pieces {
            let times = if endless { hits } else { hits.min(piece.layers.into()) };
            if times == 0 {
                break;
            }
            self.wear(kind, piece.area(), times, after);
            hits -= if hurts_one { times } else { 0 };
        }
    }

    /// Puts on the board each secret that has a bare cell, and collects each buried piece that is all bare.
    fn unearth(&mut self, after: &mut Aftermath<B>) {
        let floors = self.board.among_pieces(|pieces| pieces.masks.floors);
        if after.floor_broke && !self.supply.secrets.is_empty() {
            let is_bare =
                |(_, piece): &mut (usize, Piece)| !(piece.area::<B>() - floors).is_empty();
            let found = self.supply.secrets.extract_if(.., is_bare);
            let found: Vec<_> = found.map(|(_, piece)| piece).collect();
            self.board.add_pieces(&found);
            found.iter().for_each(|piece| self.reveal(piece));
        }
        for (id, _) in self.kinds().filter(|(_, kind)| kind.traits.slot == Slot::Buried) {
            let stack = self.board.pieces_mut().stack(id);
            let bare = stack.cells - stack.whole(floors);
            if !bare.is_empty() {
                self.wear(id, bare, 0, after);
            }
        }
    }

    fn reveal(&mut self, piece: &Piece) {
        let goals = self.level.options.goals.iter().zip(&mut self.scorecard.counted);
        goals.for_each(|(goal, secret)| *secret -= goal.share_of_secret(piece));
        self.observer.revealed(piece);
    }
}
