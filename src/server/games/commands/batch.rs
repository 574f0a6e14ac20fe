//! The moves that a client played alone, committed all or none.

use std::collections::HashSet;
use std::sync::Arc;

use uuid::Uuid;

use crate::engine::{Action, EndReason};
use crate::game::Game;
use crate::server::admission::Permit;
use crate::server::error::{GameError, Result};
use crate::server::games::Games;
use crate::server::games::allowance::{read_pass, spend};
use crate::server::games::live::Live;
use crate::server::games::replay::{Purpose, Span, Stored};
use crate::server::games::transact::{Command, Decision, Update};
use crate::server::games::view::{Answer, GameView};
use crate::server::store::Time;
use crate::wire::claims::Claims;
use crate::wire::moves::Move;
use crate::wire::{Code, Error};

#[derive(Clone)]
pub struct Batch {
    pub expected_turn: u32,
    pub moves: Arc<[(Move, Claims)]>,
    pub finish: bool,
    /// The pass whose allowance pays for the grants among the moves.
    pub paid_by: Option<Uuid>,
}

impl Games {
    pub async fn play_batch(
        self: &Arc<Self>,
        permit: &Permit,
        id: Uuid,
        batch: Batch,
    ) -> Result<Answer<GameView>> {
        self.change(permit, id, batch).await
    }
}

impl Command for Batch {
    type Answer = Answer<GameView>;

    async fn decide(
        &self,
        games: &Games,
        permit: &Permit,
        id: Uuid,
        live: &Live,
        now: Time,
    ) -> Result<Decision<Self::Answer>> {
        check_offline(live)?;
        let (mut landed, mut clients) = (0, None);
        if self.expected_turn != live.game.turn() {
            landed = self.count_landed(games, live).await?;
            clients = Some(Box::pin(self.game_left_with(games, permit, id)).await?);
        }
        let mut update = Update::of(live.clone());
        let mut has_grants = false;
        for (index, grant_id) in self.grant_ids(landed) {
            has_grants = true;
            if games.store.turn_of_grant(live.key, grant_id).await?.is_some() {
                return Err(repeated_grant(index));
            }
        }
        if let Some(pass) = self.paid_by.filter(|_| has_grants) {
            let pass = read_pass(&games.store, pass).await?;
            update.pass = Some(Box::new(spend(&pass, self.moves_from(landed))?));
        }
        let update = self.play(permit, update, landed, clients, now).await?;
        if update.next.version(id) == live.version(id) {
            let repeated = self.finish || !self.moves.is_empty();
            return Ok(Decision { answer: Answer { view: live.view(id), repeated }, update: None });
        }
        Ok(Decision {
            answer: Answer { view: update.next.view(id), repeated: false },
            update: Some(update),
        })
    }
}

/// On a hidden seed, a batch that can fail would tell a player what the refills are.
fn check_offline(live: &Live) -> Result<()> {
    let detail =
        "only a game created with \"offline\": true takes a batch; send its moves one at a time";
    if live.details.offline { Ok(()) } else { Err(GameError::new(Code::NotOffline, detail)) }
}

fn repeated_grant(index: usize) -> GameError {
    let error = Error::request("grant_id", "has paid in this game already");
    GameError::from(error.in_field(&format!("moves[{index}]"))).at_move(index)
}

impl Batch {
    /// The moves from this index on, each with its index.
    pub fn moves_from(&self, first: usize) -> impl Iterator<Item = (usize, &Move)> {
        self.moves.iter().map(|(played, _)| played).enumerate().skip(first)
    }

    fn grant_ids(&self, first: usize) -> Vec<(usize, &str)> {
        self.moves_from(first)
            .filter_map(|(index, played)| Some((index, played.grant_id()?)))
            .collect()
    }

    /// Plays the batch on a game that is being created.
    pub async fn play_first(&self, permit: &Permit, update: Update, now: Time) -> Result<Update> {
        check_offline(&update.next)?;
        self.play(permit, update, 0, None, now).await
    }

    /// Plays the moves after the first `landed`. `clients` is as in [`Run`].
    async fn play(
        &self,
        permit: &Permit,
        mut update: Update,
        landed: usize,
        clients: Option<Game>,
        now: Time,
    ) -> Result<Update> {
        let mut seen = HashSet::<&str>::from_iter(update.grants.iter().map(|(id, _)| &**id));
        if let Some(&(index, _)) = self.grant_ids(landed).iter().find(|(_, id)| !seen.insert(id)) {
            return Err(repeated_grant(index));
        }
        update.from_allowance = self.paid_by.is_some();
        if !update.next.is_over() {
            update.next.changed_at = now;
        }
        let mut run =
            Some(Run { moves: Arc::clone(&self.moves), done: 0, landed, clients, update });
        let next = move || match run.as_mut()?.play_next(now) {
            Ok(true) => None,
            Ok(false) => run.take().map(|run| Ok(run.update)),
            Err(error) => Some(Err(error)),
        };
        let mut update = permit.run_in_slices(next).await?;
        if self.finish {
            update.next.game.end(EndReason::Player);
        }
        Ok(update)
    }

    /// How many of its first moves the game has had. Any other turn since `expected_turn` makes it stale,
    /// but for a backend's grant that leaves the board alone. A grant out of a pass is another device's move.
    async fn count_landed(&self, games: &Games, live: &Live) -> Result<usize> {
        let turn = live.game.turn();
        if self.expected_turn > turn {
            return Err(GameError::StaleTurn { turn });
        }
        let mut landed = 0;
        for stored in games.store.moves(live.key, self.expected_turn..turn).await? {
            match (Move::from_json(&stored.json), self.moves.get(landed)) {
                (Ok(played), Some((sent, _))) if played == *sent => landed += 1,
                (Ok(Move(Action::Grant(grant))), _)
                    if grant.specials.is_empty()
                        && !games.store.is_from_allowance(live.key, &grant.id).await? => {}
                // A late copy of a batch that a longer one has overtaken asks for nothing more.
                (_, None) if landed > 0 && (!self.finish || live.is_over()) => break,
                _ => return Err(GameError::StaleTurn { turn }),
            }
        }
        Ok(landed)
    }

    /// The game at `expected_turn`, which is not its latest.
    async fn game_left_with(&self, games: &Games, permit: &Permit, id: Uuid) -> Result<Game> {
        let turn = self.expected_turn;
        let span = Span {
            head: games.head(id).await?,
            start: games.checkpoints.nearest(id, turn),
            until: turn + 1,
        };
        let step = move |stored: &Stored, live: &mut Live| {
            let reached = (live.game.turn() >= turn).then(|| live.game.clone());
            // The move after it shows that a checkpoint is of this history.
            stored.skip_next(live)?.then_some(reached).ok_or(GameError::NotFound)
        };
        games.replay(permit, Purpose::Play, span, step).await
    }
}

/// A batch being played.
struct Run {
    moves: Arc<[(Move, Claims)]>,
    done: usize,
    landed: usize,
    /// The game as the client played it, if the server's has had turns since. The claims are of this one.
    clients: Option<Game>,
    update: Update,
}

impl Run {
    /// Plays the next move, and returns whether there was one.
    fn play_next(&mut self, now: Time) -> Result<bool> {
        let index = self.done;
        let Some((played, claims)) = self.moves.get(index) else { return Ok(false) };
        let refused = |refusal| GameError::Refused(refusal).at_move(index);
        if let Some(game) = &mut self.clients {
            game.apply(&played.0).map_err(refused)?;
        }
        if index >= self.landed {
            self.update.play(played, now).map_err(refused)?;
        }
        let claimed_of = self.clients.as_ref().unwrap_or(&self.update.next.game);
        claims
            .check(claimed_of.score(), claimed_of.digest)
            .map_err(|(_, detail)| GameError::new(Code::FalseClaim, detail).at_move(index))?;
        self.done += 1;
        Ok(true)
    }
}
