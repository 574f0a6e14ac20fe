//! Watching which cells a game's moves reach.

use crate::engine::{
    Bitboard, Board, Context, Damage, KindId, Observer, Phase, Pos, Size, StepEnd,
};

/// Each list has a 1 or a 0 for each cell, in reading order.
pub struct Touches {
    cols: usize,
    pub touched: Vec<u64>,
    /// Where a countdown ran out.
    pub counted_out: Vec<u64>,
    /// The cells of the current step. They wait for its end, which tells whether the step was part of the
    /// end bonus. The bonus is not the player's doing, so it does not count.
    in_this_step: Vec<usize>,
}

impl Touches {
    pub fn new(size: Size) -> Self {
        let none = vec![0; usize::from(size.rows) * usize::from(size.cols)];
        let (cols, in_this_step) = (size.cols.into(), Vec::new());
        Self { cols, touched: none.clone(), counted_out: none, in_this_step }
    }

    fn index(&self, at: Pos) -> usize {
        at.row as usize * self.cols + at.col as usize
    }
}

impl<B: Bitboard> Observer<B> for Touches {
    fn damaged(&mut self, _: &Board<B>, damage: &Damage<B>) {
        (damage.destroyed | damage.cleared | damage.hurt).for_each(|at| {
            let index = self.index(at);
            self.in_this_step.push(index);
        });
    }

    fn counted_down(&mut self, _: KindId, corner: Pos, left: u16) {
        let index = self.index(corner);
        self.counted_out[index] |= u64::from(left == 0);
    }

    fn stepped(&mut self, _: &Board<B>, _: Context<'_>, end: StepEnd<B>) {
        for index in self.in_this_step.drain(..) {
            self.touched[index] |= u64::from(end.phase != Some(Phase::Bonus));
        }
    }
}
