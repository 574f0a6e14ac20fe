//! Looking one step ahead. Nothing here draws from the stream.

use std::cmp::Reverse;

use super::{Context, Damage, Opening, POINTS_A_TILE, StepEnd, Turn, Watch};
use crate::engine::board::Board;
use crate::engine::grid::{Bitboard, Swap};

impl<B: Bitboard> Board<B> {
    /// The damage of an opening's first step, on a board on which any swap has been made.
    #[inline]
    pub fn damage_of(&self, opening: Opening, context: Context<'_>) -> Damage<B> {
        self.assess(&self.matches(), Some(opening), context, Watch(None))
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

    /// Every legal swap, those that clear most first.
    pub fn hints(&self, context: Context<'_>) -> Vec<Swap> {
        let mut ranked = Vec::new();
        self.preview_swaps(context, |swap, _, damage| {
            ranked.push((Reverse(damage.cleared.count()), swap))
        });
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, swap)| swap).collect()
    }
}

impl<B: Bitboard> Turn<'_, B> {
    /// Plays a legal opening's first step, up to its refills or to the first piece whose answer
    /// takes chance. Returns whether it got as far as the refills.
    pub fn preview(mut self, opening: Opening) -> bool {
        if let Opening::Swap(swap) = opening {
            self.board.exchange(swap);
        }
        let matches = self.board.matches();
        let damage = self.assess(&matches, Some(opening));
        let mut reactions = None;
        self.suffer(&damage, &mut reactions);
        let reactions = reactions.unwrap_or_default();
        let is_certain = self.is_certain(&reactions);
        if is_certain {
            damage.extras.iter().for_each(|extras| self.react(&reactions, &extras.coats));
            self.let_things_move(false);
        }
        let points = POINTS_A_TILE * u64::from(damage.destroyed.count());
        self.end_step(StepEnd { phase: None, spawned: B::EMPTY, points });
        is_certain
    }
}
