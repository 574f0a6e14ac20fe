//! Ending a game before its rules do.

use std::sync::Arc;

use uuid::Uuid;

use crate::engine::{EndReason, Refusal};
use crate::server::admission::Permit;
use crate::server::error::{GameError, Result};
use crate::server::games::Games;
use crate::server::games::live::{Live, Viewer};
use crate::server::games::transact::{Command, Decision, Update};
use crate::server::games::view::GameView;
use crate::server::store::Time;

pub enum Finish {
    Requested {
        by: Viewer,
        expected_turn: Option<u32>,
        void: bool,
    },
    /// Ends the game only if nothing has happened since this time, and it has no deadline.
    Expired {
        idle_since: Time,
    },
    /// Voids a game whose latest moves a restore may have lost, even if its deadline has passed since.
    Rewound,
}

impl Games {
    pub async fn finish(
        self: &Arc<Self>,
        permit: &Permit,
        id: Uuid,
        how: Finish,
    ) -> Result<GameView> {
        self.change(permit, id, how).await
    }
}

impl Command for Finish {
    type Answer = GameView;

    fn heeds_deadline(&self) -> bool {
        !matches!(self, Self::Rewound)
    }

    async fn decide(
        &self,
        _: &Games,
        _: &Permit,
        id: Uuid,
        live: &Live,
        now: Time,
    ) -> Result<Decision<GameView>> {
        let (turn, ended) = (live.game.turn(), live.game.state.end_reason);
        let reason = match *self {
            Self::Requested { expected_turn: Some(expected), .. } if expected != turn => {
                return Err(GameError::StaleTurn { turn });
            }
            // The game's result is in the feed already, and a backend must not think it void.
            Self::Requested { void: true, .. }
                if ended.is_some_and(|why| why != EndReason::Void) =>
            {
                return Err(GameError::Refused(Refusal::GameOver));
            }
            Self::Requested { void: true, .. } | Self::Rewound => Some(EndReason::Void),
            Self::Requested { by, .. } => {
                live.check_started(by).map(|()| Some(EndReason::Player))?
            }
            Self::Expired { idle_since } => (live.changed_at < idle_since
                && live.deadline().is_none())
            .then_some(EndReason::Expired),
        };
        let Some(reason) = reason.filter(|_| ended.is_none()) else {
            return Ok(Decision { answer: live.view(id), update: None });
        };
        let mut next = live.clone();
        next.end(reason, now);
        Ok(Decision { answer: next.view(id), update: Some(Update::of(next)) })
    }
}
