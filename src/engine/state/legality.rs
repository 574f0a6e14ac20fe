//! Which actions a game takes.

use super::State;
use crate::engine::action::{Action, Boost, Grant, Refusal};
use crate::engine::board::{Board, on_board};
use crate::engine::grid::{Bitboard, Swap};
use crate::engine::level::{Level, Rules};
use crate::engine::status::Status;
use crate::engine::turn::Opening;

impl State {
    /// Whether the rules allow the action.
    #[inline(always)]
    pub(super) fn check(&self, level: &Level, action: &Action) -> Result<(), Refusal> {
        match (action, self.status) {
            (_, status) if status.is_over() => Err(Refusal::GameOver),
            (Action::Grant(grant), _) => self.check_grant(level, grant),
            (_, Status::OutOfMoves) => Err(Refusal::OutOfMoves),
            (&Action::Swap(swap), _) => on_board!(&self.board, board => board.check_swap(swap)),
            (&Action::Tap(at), _) => on_board!(&self.board, board => board.check_tap(at)),
            (&Action::Boost(boost), _) => {
                on_board!(&self.board, board => self.check_boost(board, level, boost))
            }
        }
    }

    #[inline(never)]
    fn check_boost<B: Bitboard>(
        &self,
        board: &Board<B>,
        level: &Level,
        boost: Boost,
    ) -> Result<(), Refusal> {
        match boost {
            Boost::Hammer(at) | Boost::Row(at) | Boost::Column(at) => board.check_cell(at)?,
            Boost::FreeSwap(swap) => board.check_exchange(swap)?,
            Boost::Shuffle => {}
        }
        if self.boosters.is_none_or(|stock| stock[boost.booster()] == 0) {
            return Err(Refusal::NoBooster);
        }
        let is_idle = |opening| match opening {
            Opening::Swap(Swap { from, to }) => {
                let both = |cells: B| cells.contains(from) && cells.contains(to);
                both(board.empty())
                    || (both(board.plain()) && board.color_at(from) == board.color_at(to))
            }
            _ => {
                let damage = board.damage_of(opening, self.context(level));
                (damage.destroyed | damage.hurt).is_empty()
            }
        };
        if level.rules() != Rules::One && Opening::of(&Action::Boost(boost)).is_some_and(is_idle) {
            return Err(Refusal::NoEffect);
        }
        Ok(())
    }

    fn check_grant(&self, level: &Level, grant: &Grant) -> Result<(), Refusal> {
        if grant.moves > 0 && self.moves_left.is_none() {
            Err(Refusal::NoMoveLimit)
        } else if level.rules() == Rules::One
            && (grant.boosters.needs_rules_2() || !grant.specials.is_empty())
        {
            Err(Refusal::NeedsLaterRules)
        } else if grant.specials.len()
            > on_board!(&self.board, board => board.plain().count()) as usize
        {
            Err(Refusal::NoEffect)
        } else {
            Ok(())
        }
    }
}
