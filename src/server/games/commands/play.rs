//! Playing one move, or telling a retry what it did the first time.

use std::sync::{Arc, LazyLock};

use uuid::Uuid;

use crate::engine::{Action, Grant};
use crate::server::admission::Permit;
use crate::server::answer::{Encoded, Line};
use crate::server::error::{GameError, Result};
use crate::server::games::Games;
use crate::server::games::live::Live;
use crate::server::games::replay::{Purpose, Stored};
use crate::server::games::transact::{Command, Decision, Update};
use crate::server::games::view::{Answer, TurnView};
use crate::server::metrics::METRICS;
use crate::server::store::{Order, Time};
use crate::wire::hash::Hash;
use crate::wire::moves::Move;
use crate::wire::turn::Turn;
use crate::wire::{Code, Error, json};

/// About half a millisecond of play. A turn on a usual level adds a tenth of this.
const MAX_INLINE_EFFORT: u64 = 30_000;

pub struct Play {
    pub action: Action,
    pub expected_turn: Option<u32>,
    /// The purchase that a grant delivers.
    pub order_id: Option<String>,
    pub accepts_gzip: bool,
}

pub enum Played {
    Now {
        answer: Encoded,
        steps: usize,
    },
    /// This is a retry of the move that was played from that turn.
    Before {
        from_turn: u32,
    },
}

impl Games {
    pub async fn play(
        self: &Arc<Self>,
        permit: &Permit,
        id: Uuid,
        play: Play,
    ) -> Result<Answer<Encoded>> {
        let from_turn = match self.change(permit, id, play).await? {
            Played::Now { answer, steps } => {
                if steps > 0 {
                    METRICS.cascade_steps.observe(steps as f64);
                }
                return Ok(Answer { view: answer, repeated: false });
            }
            Played::Before { from_turn } => from_turn,
        };
        // A repeat changes nothing, and so stops if the client hangs up.
        Box::pin(async {
            let (span, mut next_turn) =
                self.turns_after(permit, self.head(id).await?, from_turn, 1);
            let own = permit.clone();
            let step = move |stored: &Stored, live: &mut Live| {
                next_turn(stored, live)?.map(|turn| write_long(&own, &turn)).transpose()
            };
            let view = self.replay(permit, Purpose::Play, span, step).await?;
            Ok(Answer { view: Encoded::Plain(view), repeated: true })
        })
        .await
    }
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

        self.check_keeps_an_offline_board(live)?;
        live.check_time_for(&self.action, now)?;
        let played = Move(self.action.clone());
        let (mut update, line, steps) = match play_if_quick(permit, id, live.clone(), &played, now)?
        {
            Some(quick) => quick,
            None => {
                let (mut next, own) = (live.clone(), permit.clone());
                let play = move || -> Result<_> {
                    let turn = next.game.play(played).map_err(GameError::Refused)?;
                    let (update, view) = after(id, next, turn, now);
                    Ok((update, write_long(&own, &view)?, view.turn.steps.len()))
                };
                Box::pin(permit.run(play)).await?
            }
        };
        update.order = self.order(id).map(Box::new);
        let answer = line.encoded(self.accepts_gzip);
        if let Encoded::Gzip(bytes) = &answer {
            let bytes = Arc::clone(bytes);
            update.meanwhile = Some(Box::new(move || _ = LazyLock::force(&bytes)));
        }
        Ok(Decision { answer: Played::Now { answer, steps }, update: Some(update) })
    }
}

/// Plays a move on the async thread, where most are done sooner than a hop to the lane would be.
/// Also gives how many steps it had. Gives nothing if the turn or its answer proves too long for that.
fn play_if_quick(
    permit: &Permit,
    id: Uuid,
    mut next: Live,
    played: &Move,
    now: Time,
) -> Result<Option<(Update, Line, usize)>> {
    let turn = next.game.play_if_quick(played, MAX_INLINE_EFFORT).map_err(GameError::Refused)?;
    let Some((update, view)) = turn.map(|turn| after(id, next, turn, now)) else { return Ok(None) };
    let Some(answer) = Line::if_short(&view) else { return Ok(None) };
    permit.hold(answer.0.len())?;
    Ok(Some((update, answer, view.turn.steps.len())))
}

/// What to store, and what to answer, for the turn that `next` has just had.
fn after(id: Uuid, next: Live, Turn(turn): Turn, now: Time) -> (Update, TurnView) {
    let mut update = Update::of(next);
    update.log(&turn.action, now);
    let game = update.next.view(id);
    (update, TurnView { turn, game })
}

/// Charges for an answer before it is written, and so before its turn is committed and can no longer be refused.
fn write_long(permit: &Permit, view: &TurnView) -> Result<Line> {
    let length = json::length(view);
    permit.hold(length)?;
    Ok(Line::of(view, Some(length)))
}

impl Play {
    fn grant_id(&self) -> Option<&str> {
        match &self.action {
            Action::Grant(grant) => Some(&grant.id),
            _ => None,
        }
    }

    /// A device may have played on, even to a win, and none of its moves would fit a board that has changed.
    fn check_keeps_an_offline_board(&self, live: &Live) -> Result<()> {
        let places = matches!(&self.action, Action::Grant(grant) if !grant.specials.is_empty());
        if places && live.details.offline {
            let detail = "would change the board of an offline game, and void any moves that its device has not sent; give them as extra when you create a game, or in a pass's allowance";
            return Err(Error::request("specials", detail).into());
        }
        Ok(())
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
            game: Some(id),
        })
    }

    /// The turn that this same request was played from. A wrong `expected_turn` is that, or stale.
    async fn played_before(&self, games: &Games, id: Uuid, live: &Live) -> Result<Option<u32>> {
        let mismatch = |detail| Err(GameError::new(Code::IdempotencyMismatch, detail));
        let is_stored_from = async |turn: u32| -> Result<bool> {
            let stored = games.store.moves(live.key, turn..turn + 1).await?;
            let action = stored.first().and_then(|stored| Move::from_json(&stored.json).ok());
            Ok(action.is_some_and(|Move(action)| action == self.action))
        };
        let Some(grant_id) = self.grant_id() else {
            let turn = live.game.turn();
            return match self.expected_turn {
                Some(from) if from < turn && is_stored_from(from).await? => Ok(Some(from)),
                _ => Err(GameError::StaleTurn { turn }),
            };
        };
        let before = |turn: u32| turn.saturating_sub(1);
        let granted_from = games.store.turn_of_grant(live.key, grant_id).await?.map(before);
        let Some(order) = self.order(id) else {
            return match granted_from {
                Some(from) if !is_stored_from(from).await? => mismatch(
                    "this grant_id has given this game other goods; give each grant an id of its own",
                ),
                from => Ok(from),
            };
        };
        // The order is read second, so that a twin which lands in between is not taken for another order.
        match games.store.order(order.id).await? {
            Some((paid, _)) if paid.terms != order.terms => {
                mismatch("this order_id has paid already, in another game or with other amounts")
            }
            Some((_, Some(turn))) => Ok(Some(before(turn))),
            _ if granted_from.is_some() => mismatch(
                "this grant_id has paid in this game, but not for this order_id; give the order a grant_id of its own",
            ),
            _ => Ok(None),
        }
    }
}
