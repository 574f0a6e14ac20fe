//! The order of hints. It is advice, and no rule, so it may change.

use super::supply::Supply;
use super::{Context, Damage, Opening, Turn, Watch};
use crate::engine::board::{AnyBoard, Board, on_board};
use crate::engine::deal::Stream;
use crate::engine::grid::{Bitboard, Swap};
use crate::engine::level::Goal;
use crate::engine::pieces::Special;
use crate::engine::sort_by_rank;

/// What a swap's first step does, with what matters most first.
#[derive(Default)]
struct Merit {
    wins: bool,
    /// It leaves a countdown to run out, or is the last move and earns no more.
    loses: bool,
    progress: u64,
    specials: u32,
    cleared: u32,
}

impl Merit {
    fn of_tiles<B: Bitboard>(damage: &Damage<B>) -> Self {
        let worth = |special| match special {
            Special::Seeker => 1,
            Special::Row | Special::Column => 2,
            Special::Bomb => 3,
            Special::Rainbow => 4,
        };
        let made = damage.made.nonzero();
        let of_one =
            |&special: &Special| worth(special) * damage.made.holding(special.code(), made).count();
        let specials = if made.is_empty() { 0 } else { Special::ALL.iter().map(of_one).sum() };
        Self { specials, cleared: damage.cleared.count(), ..Self::default() }
    }

    /// Higher is better.
    fn number(&self) -> u32 {
        u32::from(self.wins) << 31
            | u32::from(self.wins || !self.loses) << 30
            | (self.progress.min(0xFFF) as u32) << 18
            | self.specials.min(0x7F) << 11
            | self.cleared
    }
}

/// Puts the legal swaps in the order of hints, one at a time: on a big board of specials, each takes long.
pub struct Ranking {
    scratch: AnyBoard,
    waiting: Vec<Swap>,
    ranked: Vec<(u32, Swap)>,
    pub is_last_move: bool,
    /// For previews, which draw nothing from it.
    supply: Option<Supply>,
}

impl Ranking {
    pub fn new(board: &AnyBoard, waiting: Vec<Swap>) -> Self {
        let (scratch, ranked) = (board.clone(), Vec::with_capacity(waiting.len()));
        Self { scratch, waiting, ranked, is_last_move: false, supply: None }
    }

    /// Ranks one more swap. Once there is none, it gives them all, best first.
    pub fn advance(&mut self, context: Context<'_>) -> Option<Vec<Swap>> {
        let Some(swap) = self.waiting.pop() else {
            sort_by_rank(&mut self.ranked, |&(merit, swap)| u64::from(!merit) << 32 | swap.rank());
            return Some(self.ranked.iter().map(|&(_, swap)| swap).collect());
        };
        let level = context.level;
        let has_a_stake = !level.options.goals.is_empty() || level.plan.has_countdowns;
        let merit = on_board!(&mut self.scratch, board => if has_a_stake {
            let supply = self.supply.get_or_insert_with(|| Supply::new(level, Stream::new("")));
            judge(board, swap, context, supply, self.is_last_move)
        } else {
            Merit::of_tiles(&board.damage_if(Opening::Swap(swap), context))
        });
        self.ranked.push((merit.number(), swap));
        None
    }
}

fn judge<B: Bitboard>(
    before: &Board<B>,
    swap: Swap,
    context: Context<'_>,
    supply: &mut Supply,
    is_last_move: bool,
) -> Merit {
    let (level, mut board, mut scorecard) = (context.level, before.clone(), *context.scorecard);
    let mut turn =
        Turn::new(&mut board, level, (supply, &mut scorecard), context.lean, Watch(None));
    let (damage, _) = turn.preview(Opening::Swap(swap));
    turn.collect_what_is_leaving();
    let runs_out = is_last_move && turn.outcome.moves_added == 0;
    let after = Context { scorecard: &scorecard, ..context };

    let mut progress = 0;
    for ((goal, was), (_, is)) in context.goals(before).zip(after.goals(&board)) {
        let touched = match goal {
            _ if was == 0 => continue,
            Goal::Score(_) => continue,
            Goal::Color(..) | Goal::Coat(_) => B::EMPTY,
            Goal::Drops(_) => damage.cleared | damage.hurt,
            Goal::Pieces(kind, _) if level.options.kinds[kind.index()].traits.has_exits => {
                damage.cleared | damage.hurt
            }
            _ => damage.hurt,
        };
        // A layer worn, or a cell cleared on the way, is worth less than a thing done.
        progress +=
            2 * was.saturating_sub(is) + u64::from((before.serving(goal, level) & touched).count());
    }
    let burns = board.pieces.as_ref().is_some_and(|pieces| pieces.least_countdown() == Some(1));
    Merit {
        wins: after.goals_met(&board),
        loses: burns || runs_out,
        progress,
        ..Merit::of_tiles(&damage)
    }
}
