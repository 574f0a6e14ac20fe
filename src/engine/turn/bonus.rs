//! What a win earns for the moves that are left.

use super::{Phase, StepEnd, Turn};
use crate::engine::deal::Stream;
use crate::engine::grid::Bitboard;
use crate::engine::level::EndBonus;
use crate::engine::pieces::{Entry, Special};
use crate::engine::rules::Switch;

impl<B: Bitboard> Turn<'_, B> {
    /// Whether the turn is in a bonus that tables and reactions must not feed.
    #[inline]
    pub(super) fn is_plain_bonus(&self) -> bool {
        self.scorecard.won && self.level.rules().has(Switch::OnlyPlainTilesInTheBonus)
    }

    #[cold]
    pub(super) fn bonus(&mut self, moves_left: u32) {
        let Some(EndBonus { points, fire }) = self.level.options.end_bonus else { return };
        if moves_left > 0 {
            let line = |stream: &mut Stream| {
                Entry::of(Some([Special::Row, Special::Column][stream.draw(2) as usize]), None)
            };
            for _ in 0..moves_left {
                if !fire || !self.put_on_a_plain_tile(&line) {
                    break;
                }
            }
            let points = points * u64::from(moves_left);
            self.end_step(StepEnd { phase: Some(Phase::Bonus), spawned: B::EMPTY, points });
        }
        if fire {
            self.cascade(None);
        }
    }
}
