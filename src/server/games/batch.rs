//! The moves that a client played alone, committed all or none.

use std::collections::HashSet;
use std::sync::Arc;

use uuid::Uuid;

use super::live::Live;
use super::replay::{Span, Stored};
use super::transact::{Command, Decision, Update};
use super::{Answer, GameError, GameView, Games, Result};
use crate::engine::{Action, EndReason};
use crate::game::Game;
use crate::server::admission::Permit;
use crate::server::store::Time;
use crate::wire::claims::Claims;
use crate::wire::moves::Move;
use crate::wire::{Code, Error};

pub struct Batch {
    pub expected_turn: u32,
    pub moves: Arc<[(Move, Claims)]>,
    pub finish: bool,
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
        // On a hidden seed, a batch that can fail would tell a player what the refills are.
        if !live.is_offline() {
            let detail = "only a game created with \"offline\": true takes a batch; send its moves one at a time";
            return Err(GameError::Invalid(Error::new(Code::NotOffline, detail)));
        }
        let mut run = Run {
            moves: Arc::clone(&self.moves),
            done: 0,
            landed: 0,
            clients: None,
            update: Update::of(live.clone()),
        };
        if self.expected_turn != live.game.turn() {
            run.landed = self.count_landed(games, live).await?;
            run.clients = Some(Box::pin(self.game_left_with(games, permit, id)).await?);
        }
        self.check_grants(games, live, run.landed).await?;
        run.update.next.changed_at = now;

        let mut run = Some(run);
        let next = move || match run.as_mut()?.play_next() {
            Ok(true) => None,
            Ok(false) => run.take().map(|run| Ok(run.update)),
            Err(error) => Some(Err(error)),
        };
        let mut update = permit.run_in_slices(next).await?;
        if self.finish {
            update.next.game.end(EndReason::Player);
        }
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

impl Batch {
    /// How many of its first moves the game has had. Any other turn since `expected_turn` makes it stale,
    /// but for a grant that leaves the board alone.
    async fn count_landed(&self, games: &Games, live: &Live) -> Result<usize> {
        let turn = live.game.turn();
        if self.expected_turn > turn {
            return Err(GameError::StaleTurn { turn });
        }
        let mut landed = 0;
        for stored in games.store.moves(live.key, self.expected_turn..turn).await? {
            match (Move::from_json(&stored.json), self.moves.get(landed)) {
                (Ok(played), Some((sent, _))) if played == *sent => landed += 1,
                (Ok(Move(Action::Grant(grant))), _) if grant.specials.is_empty() => {}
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
        games.replay(permit, &games.loads, span, step).await
    }

    async fn check_grants(&self, games: &Games, live: &Live, landed: usize) -> Result<()> {
        let mut seen = HashSet::new();
        for (index, (played, _)) in self.moves.iter().enumerate().skip(landed) {
            if let Some(grant_id) = played.grant_id()
                && (!seen.insert(grant_id)
                    || games.store.turn_of_grant(live.key, grant_id).await?.is_some())
            {
                let error = Error::request("grant_id", "has paid in this game already");
                return Err(
                    GameError::Invalid(error.in_field(&format!("moves[{index}]"))).at_move(index)
                );
            }
        }
        Ok(())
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
    /// Returns whether there was one.
    fn play_next(&mut self) -> Result<bool> {
        let index = self.done;
        let Some((played, claims)) = self.moves.get(index) else { return Ok(false) };
        let play = |game: &mut Game| {
            game.play_observed(&played.0, None)
                .map_err(|refusal| GameError::Refused(refusal).at_move(index))
        };
        self.clients.as_mut().map(play).transpose()?;
        if index >= self.landed {
            play(&mut self.update.next.game)?;
            self.update.log(played);
        }
        let claimed_of = self.clients.as_ref().unwrap_or(&self.update.next.game);
        claims.check(claimed_of.score(), claimed_of.digest).map_err(|(_, detail)| {
            GameError::Invalid(Error::new(Code::FalseClaim, detail)).at_move(index)
        })?;
        self.done += 1;
        Ok(true)
    }
}
