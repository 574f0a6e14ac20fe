//! Looking one step ahead. Nothing here draws from the stream, or knows a secret.

use super::assess::Start;
use super::{Context, Damage, MAX_EFFORT_A_TURN, Opening, POINTS_A_TILE, StepEnd, Turn, Watch};
use crate::engine::board::{Board, Matches};
use crate::engine::grid::{Bitboard, Swap};
use crate::engine::rules::Switch;

impl<B: Bitboard> Board<B> {
    /// The damage of an opening's first step, on a board on which any swap has been made.
    #[inline]
    pub fn damage_of(&self, opening: Opening, context: Context<'_>) -> Damage<B> {
        let (matches, opening) = (self.matches(), Some(&opening));
        let Some(pieces) = &self.pieces else {
            return self.assess_plain(&matches, opening, context, Watch(None));
        };
        let is_bounded = context.level.rules().has(Switch::SpentTurnsStopReactions);
        let effort_for_pieces = if is_bounded { MAX_EFFORT_A_TURN } else { u64::MAX };
        let start = Start { opening, shots: &[], effort_for_pieces };
        self.assess(pieces, &matches, start, context, Watch(None))
    }

    /// The same, before any swap is made. It leaves the board as it was.
    pub fn damage_if(&mut self, opening: Opening, context: Context<'_>) -> Damage<B> {
        let Opening::Swap(swap) = opening else { return self.damage_of(opening, context) };
        self.exchange(swap);
        let damage = self.damage_of(opening, context);
        self.exchange(swap);
        damage
    }

    /// Visits each legal swap, with the board once it is made and the damage of its first step.
    pub fn preview_swaps(
        &self,
        context: Context<'_>,
        mut visit: impl FnMut(Swap, &Self, &Damage<B>),
    ) {
        let mut scratch = self.clone();
        self.swaps.for_each(|swap| {
            scratch.exchange(swap);
            visit(swap, &scratch, &scratch.damage_of(Opening::Swap(swap), context));
            if scratch.pieces.is_some() {
                scratch.exchange(swap);
            } else {
                scratch.colors = self.colors;
            }
        });
    }
}

impl<B: Bitboard> Turn<'_, B> {
    /// Plays a legal opening's first step, up to its refills or to the first piece whose answer takes chance.
    /// Returns its damage, and whether it got as far as the refills.
    pub fn preview(&mut self, opening: Opening) -> (Damage<B>, bool) {
        self.supply.secrets.clear();
        if let Opening::Swap(swap) = opening {
            self.board.exchange(swap);
        }
        let matches = self.board.matches();
        let mut damage = self.assess(&matches, Some(&opening));
        let aftermath = self.suffer(&mut damage);
        let is_certain = self.is_certain(&aftermath);
        if is_certain {
            self.react(&aftermath);
            self.let_things_move(false);
        }
        let points = POINTS_A_TILE * u64::from(damage.destroyed.count());
        self.end_step(StepEnd { phase: None, spawned: B::EMPTY, points });
        (damage, is_certain)
    }

    /// After a preview: collects what has come to an exit, as the next step is sure to.
    pub(super) fn collect_what_is_leaving(&mut self) {
        if self.board.is_anything_leaving(self.level) {
            let none = B::EMPTY;
            let matches = Matches { row_triples: none, column_triples: none, squares: none };
            let mut damage = self.assess(&matches, None);
            self.suffer(&mut damage);
        }
    }
}
