//! What a move and a finish mean for a game as it stands.

use uuid::Uuid;

use super::clock::Viewer;
use super::live::{Live, TurnView};
use super::transact::{Command, Decision, Update};
use super::{GameError, GameView, Games, Result, Reused};
use crate::engine::{Action, EndReason, Grant};
use crate::server::admission::Permit;
use crate::server::store::{Order, Time};
use crate::wire::hash::Hash;
use crate::wire::moves::Move;

pub struct Play {
    pub action: Action,
    pub expected_turn: Option<u32>,
    /// Of a grant.
    pub order_id: Option<String>,
}

pub(crate) enum Played {
    Now(Box<TurnView>),
    /// This is a retry of the move that was played from that turn.
    Before {
        from_turn: u32,
    },
}

impl Command for Play {
    type Answer = Played;

    async fn decide(
        &self,
        games: &Games,
        permit: &Permit,
        id: Uuid,
        live: &Live,
        now: Time,
    ) -> Result<Decision<Played>> {
        let may_be_a_retry = self.grant_id().is_some()
            || self.expected_turn.is_some_and(|turn| turn != live.game.turn());
        if may_be_a_retry
            && let Some(from_turn) = Box::pin(self.played_before(games, id, live)).await?
        {
            return Ok(Decision { answer: Played::Before { from_turn }, update: None });
        }

        live.check_time_for(&self.action, now)?;
        let mut next = live.clone();
        let turn = if live.is_big() {
            permit.share().check_room_for_long_answer()?;
            let action = self.action.clone();
            let turn;
            (turn, next) =
                Box::pin(permit.run(move || (next.game.play_recorded(&action), next))).await;
            turn
        } else {
            next.game.play_recorded(&self.action)
        };
        let turn = turn.map_err(GameError::Refused)?;
        next.played(&self.action, now);
        let (game, mut update) = (next.view(id), Update::of(next));
        update.log(&turn.action);
        update.order = self.order(id).map(Box::new);
        Ok(Decision {
            answer: Played::Now(Box::new(TurnView { turn, game })),
            update: Some(update),
        })
    }
}

impl Play {
    fn grant_id(&self) -> Option<&str> {
        match &self.action {
            Action::Grant(grant) => Some(&grant.id),
            _ => None,
        }
    }

    fn order(&self, id: Uuid) -> Option<Order> {
        let (Some(order_id), Action::Grant(grant)) = (&self.order_id, &self.action) else {
            return None;
        };
        let amounts =
            Move(Action::Grant(Box::new(Grant { id: String::new(), ..(**grant).clone() })));
        Some(Order {
            id: Hash::of(order_id),
            terms: Hash::of(format!("{id}{}", amounts.to_json())),
        })
    }

    /// The turn that this same request was played from. A wrong `expected_turn` is that, or stale.
    async fn played_before(&self, games: &Games, id: Uuid, live: &Live) -> Result<Option<u32>> {
        if let Some(grant_id) = self.grant_id() {
            let mut turn = games.store.turn_of_grant(live.key, grant_id).await?;
            // Read second, so that a twin which lands in between is not taken for another order.
            if let Some(order) = self.order(id) {
                turn = match games.store.order(order.id).await? {
                    Some((terms, turn)) if terms == order.terms => Some(turn),
                    Some(_) => return Err(GameError::Mismatch(Reused::Order)),
                    None if turn.is_some() => return Err(GameError::Mismatch(Reused::Grant)),
                    None => None,
                };
            }
            return Ok(turn.map(|turn| turn.saturating_sub(1)));
        }
        let turn = live.game.turn();
        if let Some(expected) = self.expected_turn.filter(|&expected| expected < turn) {
            let stored = games.store.moves(live.key, expected..expected + 1).await?;
            if stored.first().is_some_and(|stored| {
                Move::from_json(&stored.json).is_ok_and(|Move(action)| action == self.action)
            }) {
                return Ok(Some(expected));
            }
        }
        Err(GameError::StaleTurn { turn })
    }
}

pub(crate) enum Finish {
    Requested {
        by: Viewer,
        expected_turn: Option<u32>,
    },
    /// Only if nothing has happened since, and no clock runs.
    Expired {
        idle_since: Time,
    },
}

impl Command for Finish {
    type Answer = GameView;

    async fn decide(
        &self,
        _: &Games,
        _: &Permit,
        id: Uuid,
        live: &Live,
        now: Time,
    ) -> Result<Decision<GameView>> {
        let turn = live.game.turn();
        let reason = match *self {
            Self::Requested { expected_turn: Some(expected), .. } if expected != turn => {
                return Err(GameError::StaleTurn { turn });
            }
            Self::Requested { by, .. } => {
                live.check_started(by).map(|()| Some(EndReason::Player))?
            }
            Self::Expired { idle_since } => (live.changed_at < idle_since
                && live.clock().is_none())
            .then_some(EndReason::Expired),
        };
        let Some(reason) = reason.filter(|_| !live.is_over()) else {
            return Ok(Decision { answer: live.view(id), update: None });
        };
        let mut next = live.clone();
        next.end(reason, now);
        Ok(Decision { answer: next.view(id), update: Some(Update::of(next)) })
    }
}
