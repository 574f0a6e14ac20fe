//! A game's clock: its start, its deadline, and the pace of its moves.

use super::Live;
use crate::engine::{Action, EndReason, Options, Status};
use crate::server::error::{GameError, Result};
use crate::server::store::{Clock, Time};
use crate::wire::Error;
use crate::wire::level::Level;

/// Who is asking about a game that may not have started.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Viewer {
    Player,
    /// A key. It may read and cancel such a game, though it sees no board either.
    Operator,
}

/// The times of a game whose level has a `time_limit` or a `pace_ms`.
#[derive(Clone, Default)]
pub(super) struct Timing {
    clock: Option<Clock>,
    pub moved_at: Option<Time>,
}

/// The field for which a level needs the server's clock.
fn timed_by(level: &Level) -> Option<&'static str> {
    let options = &level.compiled().options;
    options.time_limit.map(|_| "time_limit").or(options.pace_ms.map(|_| "pace_ms"))
}

pub fn check_playable_offline(level: &Level) -> std::result::Result<(), Error> {
    let detail = "needs the server's clock, which an offline game is played without; leave out one of the two";
    timed_by(level).map_or(Ok(()), |field| Err(Error::request(field, detail)))
}

impl Timing {
    pub fn of(level: &Level) -> Option<Box<Self>> {
        timed_by(level).map(|_| Box::default())
    }
}

impl Live {
    fn options(&self) -> &Options {
        &self.game.level.compiled().options
    }

    pub fn time_limit_ms(&self) -> Option<i64> {
        self.options().time_limit.map(|seconds| i64::from(seconds) * 1000)
    }

    pub fn clock(&self) -> Option<Clock> {
        self.timing.as_ref()?.clock
    }

    pub fn ends_at(&self) -> Option<Time> {
        self.clock().map(|clock| clock.ends_at)
    }

    /// Starts the clock, unless that happened after the game's present turn.
    pub fn set_clock(&mut self, clock: Option<Clock>) {
        let clock = clock.filter(|clock| clock.turn <= self.game.turn());
        if let (Some(clock), Some(limit), Some(timing)) =
            (clock, self.time_limit_ms(), &mut self.timing)
        {
            timing.clock = Some(clock);
            if clock.turn == self.game.turn() {
                self.changed_at = clock.ends_at.after_ms(-limit);
            }
        }
    }

    /// True for a timed game that was never started, even once it has ended. Its board stays hidden,
    /// because other games may share its seed.
    pub fn is_unstarted(&self) -> bool {
        self.timing
            .as_ref()
            .is_some_and(|timing| timing.clock.is_none() && self.options().time_limit.is_some())
    }

    pub fn check_started(&self, viewer: Viewer) -> Result<()> {
        let waits = self.is_unstarted() && !self.is_over() && viewer == Viewer::Player;
        if waits { Err(GameError::NotStarted) } else { Ok(()) }
    }

    /// Checks that the clock allows a move. This comes before the rules, whose refusals tell of the board.
    pub fn check_time_for(&self, action: &Action, now: Time) -> Result<()> {
        let Some(timing) = &self.timing else { return Ok(()) };
        if let Action::Grant(grant) = action {
            return if grant.specials.is_empty() {
                Ok(())
            } else {
                self.check_started(Viewer::Player)
            };
        }
        self.check_started(Viewer::Player)?;
        let next =
            timing.moved_at.zip(self.options().pace_ms).map(|(at, pace)| at.after_ms(pace.into()));
        match next {
            Some(next) if now < next && self.game.status() == Status::Playing => {
                Err(GameError::TooSoon { wait_ms: next.0.abs_diff(now.0) })
            }
            _ => Ok(()),
        }
    }

    /// When the game ends whatever its player does, and for what reason.
    pub fn deadline(&self) -> Option<(Time, EndReason)> {
        let time_up = self.ends_at().map(|at| (at, EndReason::TimeLimit));
        let expiry = self.details.expires_at.map(|at| (at, EndReason::Expired));
        time_up.into_iter().chain(expiry).min_by_key(|&(at, _)| at)
    }

    /// The game as it ended at its deadline, if that has passed unnoticed.
    pub fn timed_out(&self, now: Time) -> Option<Self> {
        let (at, reason) = self.deadline().filter(|&(at, _)| at <= now && !self.is_over())?;
        let mut ended = self.clone();
        ended.end(reason, at);
        Some(ended)
    }
}
