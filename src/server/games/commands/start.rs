//! Starting a timed game's clock.

use std::sync::Arc;

use uuid::Uuid;

use crate::engine::Refusal;
use crate::server::admission::Permit;
use crate::server::error::{GameError, Result};
use crate::server::games::Games;
use crate::server::games::live::Live;
use crate::server::games::transact::{Command, Decision, Update};
use crate::server::games::view::GameView;
use crate::server::store::{Clock, Time};

impl Games {
    pub async fn start(self: &Arc<Self>, permit: &Permit, id: Uuid) -> Result<GameView> {
        self.change(permit, id, Start).await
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
