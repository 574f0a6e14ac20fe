//! Which actions a game takes.

use super::State;
use super::ends::WaitingFor;
use crate::engine::action::{Action, Boost, Grant, Refusal};
use crate::engine::board::{Board, Stack, on_board};
use crate::engine::grid::{Bitboard, Swap};
use crate::engine::level::{Goal, Level};
use crate::engine::pieces::Trigger;
use crate::engine::rules::Switch;
use crate::engine::status::Status;
use crate::engine::turn::{Opening, Turn, Watch};

impl State {
    /// Whether the rules allow the action.
    #[inline(always)]
    pub(super) fn check(&self, level: &Level, action: &Action) -> Result<(), Refusal> {
        match (action, self.status) {
            (_, status) if status.is_over() => Err(Refusal::GameOver),
            (Action::Grant(grant), _) => self.check_grant(level, grant),
            (&Action::Boost(boost), status)
                if status == Status::Playing || self.waiting_for == Some(WaitingFor::Board) =>
            {
                on_board!(&self.board, board => self.check_boost(board, level, boost))
            }
            (&Action::Swap(swap), Status::Playing) => {
                on_board!(&self.board, board => board.check_swap(swap))
            }
            (&Action::Tap(at), Status::Playing) => {
                on_board!(&self.board, board => board.check_tap(at))
            }
            _ => Err(Refusal::OutOfMoves),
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
            Opening::Swap(swap) => self.is_swap_idle(board, level, swap),
            _ => self.is_blast_idle(board, level, opening),
        };
        if level.rules().has(Switch::IdleBoostersAreRefused)
            && Opening::of(&Action::Boost(boost)).is_some_and(is_idle)
        {
            return Err(Refusal::NoEffect);
        }
        Ok(())
    }

    fn is_swap_idle<B: Bitboard>(&self, board: &Board<B>, level: &Level, swap: Swap) -> bool {
        if !level.rules().has(Switch::BoostersMustChangeTheGame) {
            let both = |cells: B| cells.contains(swap.from) && cells.contains(swap.to);
            return both(board.empty())
                || (both(board.plain()) && board.color_at(swap.from) == board.color_at(swap.to));
        }
        let (mut after, mut supply, mut scorecard) =
            (board.clone(), self.supply.clone(), self.scorecard);
        let stock = (&mut supply, &mut scorecard);
        let (damage, _) = Turn::new(&mut after, level, stock, self.lean(), Watch(None))
            .preview(Opening::Swap(swap));
        (damage.destroyed | damage.hurt).is_empty() && after.looks_like(board)
    }

    fn is_blast_idle<B: Bitboard>(
        &self,
        board: &Board<B>,
        level: &Level,
        opening: Opening,
    ) -> bool {
        let context = self.context(level);
        let damage = board.damage_of(opening, context);
        let minds = |stack: &&Stack<B>| {
            let is_its_goal = |goal| matches!(goal, Goal::Pieces(kind, _) if kind == stack.kind);
            !stack.traits.endless
                || !level.rules().has(Switch::BoostersMustChangeTheGame)
                || level.options.kinds[stack.kind.index()].reacts_on(Trigger::Hit)
                || (stack.traits.never_breaks() && context.unmet_goals(board).any(is_its_goal))
        };
        damage.destroyed.is_empty()
            && board.pieces.as_ref().is_none_or(|pieces| {
                pieces.stacks.iter().filter(minds).all(|it| damage.hurt_of(pieces, it).is_empty())
            })
    }

    fn check_grant(&self, level: &Level, grant: &Grant) -> Result<(), Refusal> {
        let Grant { moves, boosters, ref specials, countdown, continues, .. } = *grant;
        let lacks = |switch| !level.rules().has(switch);
        let (plain_tiles, has_a_countdown) = on_board!(&self.board, board => (
            board.plain().count() as usize,
            countdown > 0 && board.pieces.as_ref().is_some_and(|it| it.least_countdown().is_some()),
        ));
        let gives_more = moves > 0 || continues > 0 || !boosters.is_empty() || !specials.is_empty();
        if moves > 0 && self.moves_left.is_none() {
            Err(Refusal::NoMoveLimit)
        } else if (lacks(Switch::MoreBoosters)
            && (boosters.has_later_boosters() || !specials.is_empty()))
            || (lacks(Switch::GamesWaitForAnyHelp) && (countdown > 0 || continues > 0))
        {
            Err(Refusal::NeedsLaterRules)
        } else if specials.len() > plain_tiles || !(gives_more || has_a_countdown) {
            Err(Refusal::NoEffect)
        } else {
            Ok(())
        }
    }
}
