//! Looking one step ahead. Nothing here can reach the stream.

use std::cmp::Reverse;

use super::step::{Context, Opening};
use super::{Bitboard, Board, Damage, Swap};

impl<B: Bitboard> Board<B> {
    /// Visits each legal swap with the damage of its first step.
    pub(super) fn preview_swaps(
        &self,
        context: Context<'_>,
        mut visit: impl FnMut(Swap, &Damage<B>),
    ) {
        let mut scratch = self.clone();
        self.swaps.for_each(|swap| {
            (scratch.colored, scratch.colors) = (self.colored, self.colors);
            scratch.pieces.clone_from(&self.pieces);
            scratch.exchange(swap);
            let matches = scratch.matches();
            visit(swap, &scratch.take_hits(&matches, Some(Opening::Swap(swap)), context, &mut ()));
        });
    }

    /// Every legal swap, those that clear most first.
    pub(super) fn hints(&self, context: Context<'_>) -> Vec<Swap> {
        let mut ranked = Vec::new();
        self.preview_swaps(context, |swap, damage| {
            ranked.push((Reverse(damage.cleared.count()), swap))
        });
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, swap)| swap).collect()
    }
}

#[cfg(feature = "server")]
impl super::AnyBoard {
    /// The hints for a board that belongs to no game, and may have matches standing.
    pub fn hints_alone(&self, allowed: super::Allowed) -> Vec<Swap> {
        let options = super::Options { allowed, ..super::Options::default() };
        let mut level = super::Level { start: self.clone(), options, effort: 0 };
        super::on_board!(&mut level.start, board => board.find_swaps_among_matches());
        let context = Context { level: &level, tally: &super::goals::Tally::default() };
        super::on_board!(&level.start, board => board.hints(context))
    }
}
