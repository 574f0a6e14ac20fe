//! Where a seeker flies.

use super::blasts::Chain;
use super::{Bitboard, Goal, Observer, Pos};

impl<B: Bitboard, O: Observer> Chain<'_, B, O> {
    /// The cell outside `hit` that does most for the level's goals.
    pub(super) fn seeker_target(&self, hit: B) -> Option<Pos> {
        let (board, pieces) = (self.board, self.pieces);
        let (blockers, drops) = (pieces.immovable(), pieces.drops());
        let tiles = board.cells - blockers - drops;
        let last_free = |cells: B| (cells - hit).last();

        let mut needs_score = false;
        for goal in &self.context.level.options.goals {
            if goal.remaining(board, self.context.tally) == 0 {
                continue;
            }
            let serving = match *goal {
                Goal::Score(_) => {
                    needs_score = true;
                    continue;
                }
                Goal::Color(color, _) => board.tiles_of(color) & tiles,
                Goal::Jelly => pieces.jelly.nonzero() - blockers,
                Goal::Crates => pieces.crates.nonzero(),
                Goal::Drops => drops.below() & tiles,
            };
            if let Some(target) = last_free(serving) {
                return Some(target);
            }
        }
        let (first, second) = if needs_score { (tiles, blockers) } else { (blockers, tiles) };
        last_free(first).or_else(|| last_free(second))
    }
}
