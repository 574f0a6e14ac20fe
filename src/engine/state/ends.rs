//! When a game waits for help, when it ends, and what it has earned.

use super::State;
use crate::engine::level::Level;
use crate::engine::named;
use crate::engine::rules::Switch;
use crate::engine::status::{EndReason, Status};
use crate::engine::turn::Outcome;

pub const MAX_TURNS: u32 = 10_000;
const MAX_STEPS: u32 = 100_000;
/// Shuffles have no steps, and a hard one takes as long as a thousand of them.
const MAX_EFFORT: u64 = 50_000_000;

named! {
    /// What a game that is out of moves needs in order to go on.
    ///
    /// ```
    /// assert_eq!(match3::WaitingFor::Countdown.name(), "countdown");
    /// ```
    #[non_exhaustive]
    pub enum WaitingFor {
        /// A grant of moves.
        Moves = "moves",
        /// A grant that adds to the countdown which has run out.
        Countdown = "countdown",
        /// A booster, or a grant of specials, that opens a board with no legal move.
        Board = "board",
    }
}

impl State {
    /// Sets the status after a turn.
    #[inline]
    pub(super) fn judge(&mut self, level: &Level, outcome: Outcome) {
        let met = self.goals_met(level);
        let is_at_a_limit =
            self.turn >= MAX_TURNS || self.steps >= MAX_STEPS || self.effort() >= MAX_EFFORT;
        if met && !level.options.play_to_limit {
            self.end(level, EndReason::GoalsMet);
        } else if is_at_a_limit
            || outcome.counted_out
            || outcome.stuck
            || self.moves_left == Some(0)
        {
            self.wait_or_end(level, outcome, met, is_at_a_limit);
        } else {
            (self.status, self.waiting_for) = (Status::Playing, None);
        }
    }

    #[cold]
    fn wait_or_end(&mut self, level: &Level, outcome: Outcome, met: bool, is_at_a_limit: bool) {
        let reason = match outcome {
            Outcome { counted_out: true, .. } => EndReason::Countdown,
            Outcome { stuck: true, .. } => EndReason::NoMoves,
            _ if is_at_a_limit => EndReason::TurnLimit,
            _ => EndReason::MoveLimit,
        };
        let can_be_helped = !is_at_a_limit
            && (reason == EndReason::MoveLimit || level.rules().has(Switch::GamesWaitForAnyHelp));
        let was_waiting = self.status == Status::OutOfMoves;
        if !can_be_helped || !(was_waiting || (!met && self.continues_left > 0)) {
            return self.end(level, reason);
        }
        self.continues_left -= u32::from(!was_waiting);
        self.status = Status::OutOfMoves;
        self.waiting_for = Some(match self.moves_left {
            _ if outcome.counted_out => WaitingFor::Countdown,
            Some(0) => WaitingFor::Moves,
            _ => WaitingFor::Board,
        });
    }

    /// Ends the game, unless it has ended.
    pub fn end(&mut self, level: &Level, reason: EndReason) {
        if self.status.is_over() {
            return;
        }
        self.waiting_for = None;
        (self.status, self.end_reason) = if self.goals_met(level) {
            (Status::Won, Some(EndReason::GoalsMet))
        } else if level.options.goals.is_empty() && reason != EndReason::Countdown {
            (Status::Finished, Some(reason))
        } else {
            (Status::Lost, Some(reason))
        };
    }

    pub fn stars(&self, level: &Level) -> usize {
        let stars = &level.options.stars;
        let reached = stars.partition_point(|&threshold| threshold <= self.score());
        match self.status {
            _ if !level.rules().has(Switch::StarsFollowTheResult) => reached,
            Status::Won => reached.max(1).min(stars.len()),
            Status::Lost => 0,
            _ => reached,
        }
    }
}
