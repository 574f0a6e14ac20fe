//! Looking one step ahead. Nothing here draws from the stream.

use super::{Context, Damage, Opening, POINTS_A_TILE, StepEnd, Turn, Watch};
use crate::engine::board::{AnyBoard, Board, on_board};
use crate::engine::grid::{Bitboard, Swap};
use crate::engine::sort_by_rank;

impl<B: Bitboard> Board<B> {
    /// The damage of an opening's first step, on a board on which any swap has been made.
    #[inline]
    pub fn damage_of(&self, opening: Opening, context: Context<'_>) -> Damage<B> {
        self.assess(&self.matches(), Some(&opening), context, Watch(None))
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

/// Puts the legal swaps in the order of hints, one at a time: on a big board of specials, each takes long.
pub struct Ranking {
    scratch: AnyBoard,
    waiting: Vec<Swap>,
    /// Each with how many cells it clears.
    ranked: Vec<(u32, Swap)>,
}

impl Ranking {
    pub fn new(board: &AnyBoard, waiting: Vec<Swap>) -> Self {
        Self { scratch: board.clone(), ranked: Vec::with_capacity(waiting.len()), waiting }
    }

    /// Ranks one more. Once there is none, it gives them all, those that clear most first.
    pub fn advance(&mut self, context: Context<'_>) -> Option<Vec<Swap>> {
        let Some(swap) = self.waiting.pop() else {
            sort_by_rank(&mut self.ranked, |&(cleared, swap)| {
                u64::from(!cleared) << 32 | swap.rank()
            });
            return Some(self.ranked.iter().map(|&(_, swap)| swap).collect());
        };
        on_board!(&mut self.scratch, board => {
            board.exchange(swap);
            self.ranked.push((board.damage_of(Opening::Swap(swap), context).cleared.count(), swap));
            board.exchange(swap);
        });
        None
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
        let damage = self.assess(&matches, Some(&opening));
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
