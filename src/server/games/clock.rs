//! A game's clock: its start, its deadline, and the pace of its moves.

use std::sync::Arc;

use uuid::Uuid;

use super::live::Live;
use super::transact::{Command, Decision, Update};
use super::{GameError, GameView, Games, Result};
use crate::engine::{Action, EndReason, Options, Refusal, Status};
use crate::server::admission::Permit;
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

/// Only a game whose level has a `time_limit` or a `pace_ms` has one.
#[derive(Clone, Default)]
pub(crate) struct Timing {
    clock: Option<Clock>,
    moved_at: Option<Time>,
}

/// The field for which a level needs the server's clock.
fn timed_by(level: &Level) -> Option<&'static str> {
    let options = &level.compiled().options;
    options.time_limit.map(|_| "time_limit").or(options.pace_ms.map(|_| "pace_ms"))
}

pub(crate) fn check_playable_offline(level: &Level) -> std::result::Result<(), Error> {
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

    fn time_limit_ms(&self) -> Option<i64> {
        self.options().time_limit.map(|seconds| i64::from(seconds) * 1000)
    }

    pub fn clock(&self) -> Option<Clock> {
        self.timing.as_ref()?.clock
    }

    /// Does nothing if the game had not been started by its present turn.
    pub(crate) fn set_clock(&mut self, clock: Option<Clock>) {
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

    /// Notes a turn that has been played.
    pub(crate) fn played(&mut self, action: &Action, at: Time) {
        self.changed_at = at;
        if let Some(timing) = &mut self.timing
            && !matches!(action, Action::Grant(_))
        {
            timing.moved_at = Some(at);
        }
    }

    /// Also if it has ended so: its seed may be that of other games.
    pub fn is_unstarted(&self) -> bool {
        self.timing
            .as_ref()
            .is_some_and(|timing| timing.clock.is_none() && self.options().time_limit.is_some())
    }

    pub(crate) fn check_started(&self, viewer: Viewer) -> Result<()> {
        let waits = self.is_unstarted() && !self.is_over() && viewer == Viewer::Player;
        if waits { Err(GameError::NotStarted) } else { Ok(()) }
    }

    /// Comes before the rules, whose refusals tell of the board.
    pub(crate) fn check_time_for(&self, action: &Action, now: Time) -> Result<()> {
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

    /// The game as it ended at its deadline, if that has passed unnoticed.
    pub(crate) fn timed_out(&self, now: Time) -> Option<Self> {
        let clock = self.clock().filter(|clock| clock.ends_at <= now && !self.is_over())?;
        let mut ended = self.clone();
        ended.end(EndReason::TimeLimit, clock.ends_at);
        Some(ended)
    }

    pub(crate) fn end(&mut self, reason: EndReason, at: Time) {
        // Storage has one name for both, and a game whose clock runs never ends for being idle.
        let is_time_up = reason == EndReason::Expired && self.clock().is_some();
        self.game.end(if is_time_up { EndReason::TimeLimit } else { reason });
        self.changed_at = at;
    }
}

struct Start;

impl Command for Start {
    type Answer = GameView;

    async fn decide(
        &self,
        _: &Games,
        _: &Permit,
        id: Uuid,
        live: &Live,
        now: Time,
    ) -> Result<Decision<GameView>> {
        let Some(limit) = live.time_limit_ms().filter(|_| live.is_unstarted()) else {
            return Ok(Decision { answer: live.view(id).seen_at(now), update: None });
        };
        if live.is_over() {
            return Err(GameError::Refused(Refusal::GameOver));
        }
        let mut next = live.clone();
        next.set_clock(Some(Clock { turn: live.game.turn(), ends_at: now.after_ms(limit) }));
        Ok(Decision { answer: next.view(id), update: Some(Update::of(next)) })
    }
}

/// Asks for nothing. Like any command, it ends a game whose time is up.
struct Look;

impl Command for Look {
    type Answer = Live;

    async fn decide(
        &self,
        _: &Games,
        _: &Permit,
        _: Uuid,
        live: &Live,
        _: Time,
    ) -> Result<Decision<Live>> {
        Ok(Decision { answer: live.clone(), update: None })
    }
}

impl Games {
    pub async fn start(self: &Arc<Self>, permit: &Permit, id: Uuid) -> Result<GameView> {
        self.change(permit, id, Start).await
    }

    pub(crate) async fn end_if_overdue(
        self: &Arc<Self>,
        permit: &Permit,
        id: Uuid,
    ) -> Result<Live> {
        self.change(permit, id, Look).await
    }
}
