//! "A turn": its phases, up to the shuffle.

use super::clearing::Cause;
use super::matches::has_match;
use super::moves::Move;
use super::reached::reached;
use super::state::{State, TurnNotes};

impl State {
    /// Plays a legal move that has been paid for. Its steps are left in `turn`.
    pub fn play_phases(&mut self, played: &Move) {
        let (effort_before, pieces_before) = (Some(self.effort), self.board.pieces.len());
        self.turn = TurnNotes { effort_before, pieces_before, ..TurnNotes::default() };
        self.moves += u64::from(played.costs_a_move());
        let opening = match *played {
            Move::Swap { from, to } | Move::FreeSwap { from, to } => {
                self.board.exchange(from, to);
                Cause::Swap { from, to }
            }
            Move::Tap { at } => Cause::Tap { at },
            Move::Blast { booster, at } => Cause::Booster { blast: booster, at },
            Move::Grant { ref specials, countdown, .. } => return self.grant(specials, countdown),
            Move::Shuffle => return,
        };
        self.cascade(Some(opening), Cause::Cascade);
        if self.level.rules == 1 {
            return;
        }
        if !self.wins() && played.costs_a_move() && self.after_move() {
            self.cascade(None, Cause::Cascade);
        }
        if self.wins() {
            self.has_won = true;
            self.bonus();
        }
    }

    pub fn wins(&self) -> bool {
        self.goals_met() && !self.level.play_to_limit
    }

    /// A step with an opening always happens.
    pub fn cascade(&mut self, mut opening: Option<Cause>, later: Cause) {
        for n in 1..=100 {
            if opening.is_none() && !self.goes_on(later) {
                break;
            }
            self.step(n, opening.take().unwrap_or(later));
        }
        reached(!self.turn.put_off.is_empty(), "stopped", "blast_forgotten");
        self.turn.put_off.clear();
    }

    fn goes_on(&self, cause: Cause) -> bool {
        let has_special = || self.board.cells.iter().any(|it| it.uncovered_special().is_some());
        self.effort_left() > 0
            && (has_match(&self.level, &self.board)
                || !self.level.leaving(&self.board).is_empty()
                || !self.turn.put_off.is_empty()
                || matches!(cause, Cause::Bonus) && has_special())
    }
}
