//! The one way in which a game is read or changed: hold its slot, decide on a copy, commit, publish.

use std::sync::Arc;

use uuid::Uuid;

use super::Games;
use super::cache::{Held, Slot};
use super::live::Live;
use super::notifier::Subject;
use super::replay::{Purpose, Span, Stored};
use crate::engine::Refusal;
use crate::server::admission::{Busy, Permit};
use crate::server::error::{GameError, Result};
use crate::server::metrics::METRICS;
use crate::server::store::{
    Advance, Change, Commit, Ending, Head, Meanwhile, NewMove, Order, PassUpdate, Time,
};
use crate::wire::moves::Move;

/// How often a change is decided anew because another node got in first.
pub const MAX_ATTEMPTS: usize = 16;
/// The moves of other nodes that are played on an async thread, on a small board.
const MAX_MOVES_INLINE: usize = 8;

/// Something that a request wants done to a game.
pub(super) trait Command: Send + Sync + 'static {
    type Answer: Send + 'static;

    /// Whether a game whose deadline has passed ends for that first.
    fn heeds_deadline(&self) -> bool {
        true
    }

    /// Decides what to do, and changes nothing itself. It may be asked again with a newer `live`.
    fn decide(
        &self,
        games: &Games,
        permit: &Permit,
        id: Uuid,
        live: &Live,
        now: Time,
    ) -> impl Future<Output = Result<Decision<Self::Answer>>> + Send;
}

pub struct Decision<T> {
    pub answer: T,
    pub update: Option<Update>,
}

pub struct Update {
    pub next: Live,
    played: Vec<NewMove>,
    pub grants: Vec<(String, u32)>,
    pub from_allowance: bool,
    pub order: Option<Box<Order>>,
    pub pass: Option<Box<PassUpdate>>,
    pub meanwhile: Option<Meanwhile>,
}

impl Update {
    pub fn of(next: Live) -> Self {
        Self {
            next,
            played: Vec::new(),
            grants: Vec::new(),
            from_allowance: false,
            order: None,
            pass: None,
            meanwhile: None,
        }
    }

    /// Plays a move on `next`, without writing its steps down.
    pub fn play(&mut self, played: &Move, at: Time) -> std::result::Result<(), Refusal> {
        self.next.game.apply(&played.0)?;
        self.log(played, at);
        Ok(())
    }

    /// Notes the move that has just been played on `next`.
    pub fn log(&mut self, played: &Move, at: Time) {
        self.next.played(&played.0, at);
        let game = &self.next.game;
        let (json, score) = (played.to_json(), game.score() as i64);
        self.played.push(NewMove { json, score, digest: game.digest });
        self.grants.extend(played.grant_id().map(|id| (id.into(), game.turn())));
    }

    /// Returns what to store for `live` to become the next game, and that game.
    pub fn into_advance(self, id: Uuid, live: &Live) -> (Advance, Live) {
        let Self { next, played, grants, from_allowance, order, pass, .. } = self;
        let (at, status) = (next.changed_at, next.game.status());
        let started = next.clock().filter(|_| live.clock().is_none());
        let advance = Advance {
            from: live.version(id),
            to: next.version(id),
            turn: next.game.turn(),
            at,
            played,
            grants,
            from_allowance,
            order,
            pass,
            clock: started.zip(next.deadline().map(|(at, _)| at)),
            status: (status != live.game.status()).then_some(status),
            counts: live.counts_towards(&next),
            ending: next.game.state.end_reason.map(|reason| Ending { at, reason }),
        };
        (advance, next)
    }
}

/// Asks for nothing. Like any command, it ends a game whose deadline has passed.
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
    pub async fn end_if_overdue(self: &Arc<Self>, permit: &Permit, id: Uuid) -> Result<Live> {
        self.change(permit, id, Look).await
    }

    /// How far the game has come, once it has been ended if its deadline has passed.
    pub async fn head_in_time(self: &Arc<Self>, permit: &Permit, id: Uuid) -> Result<Head> {
        let head = self.head(id).await?;
        if head.deadline.is_none_or(|deadline| self.store.now() < deadline) {
            return Ok(head);
        }
        self.end_if_overdue(permit, id).await?;
        self.head(id).await
    }

    /// A copy of the game as it is stored now.
    pub async fn current(self: &Arc<Self>, permit: &Permit, id: Uuid) -> Result<Live> {
        let slot = self.slot(id).await?;
        let mut held = self.cache.hold(&slot).await?;
        if held.get().is_none() || self.store.is_shared() {
            Box::pin(self.refresh(permit, id, &mut held)).await?;
        }
        let live = held.get().cloned().ok_or(GameError::NotFound)?;
        drop(held);
        match live.timed_out(self.store.now()) {
            Some(_) => self.end_if_overdue(permit, id).await,
            None => Ok(live),
        }
    }

    /// Carries a command out, even if its caller hangs up.
    pub(super) async fn change<C: Command>(
        self: &Arc<Self>,
        permit: &Permit,
        id: Uuid,
        command: C,
    ) -> Result<C::Answer> {
        self.uncancelled(permit, move |games, permit| async move {
            games.transact(&permit, id, &command).await
        })
        .await
    }

    async fn transact<C: Command>(
        &self,
        permit: &Permit,
        id: Uuid,
        command: &C,
    ) -> Result<C::Answer> {
        let slot = self.slot(id).await?;
        let mut held = self.cache.hold(&slot).await?;
        let mut known_current = !self.store.is_shared();
        for _ in 0..MAX_ATTEMPTS {
            if held.get().is_none() {
                Box::pin(self.refresh(permit, id, &mut held)).await?;
                known_current = true;
            }
            let live = held.get().ok_or(GameError::NotFound)?;
            // One reading both stamps a move and judges it, so none is stored as later than its deadline.
            let now = self.store.now();
            let decision = match live.timed_out(now).filter(|_| command.heeds_deadline()) {
                Some(ended) => Ok(Decision { answer: None, update: Some(Update::of(ended)) }),
                None => command
                    .decide(self, permit, id, live, now)
                    .await
                    .map(|Decision { answer, update }| Decision { answer: Some(answer), update }),
            };
            let (answer, mut update) = match decision {
                Ok(Decision { answer, update: Some(update) }) => (answer, update),
                // No commit will show whether this was decided on a stale copy, so ask.
                unwritten => {
                    if known_current || !Box::pin(self.refresh(permit, id, &mut held)).await? {
                        return unwritten?.answer.ok_or(Busy::Node.into());
                    }
                    known_current = true;
                    continue;
                }
            };
            let meanwhile = update.meanwhile.take();
            let (advance, next) = update.into_advance(id, live);
            let takes_a_turn = !advance.played.is_empty();
            match self.store.commit_with(Change::Advance(live.key, advance), meanwhile).await {
                Ok(Commit::Done(_)) => {
                    if takes_a_turn {
                        self.checkpoints.keep(id, None, live);
                    }
                    self.notifier.tell(Subject::Game(id), None);
                    if next.is_over() {
                        self.notifier.tell(Subject::Feed, None);
                    }
                    held.set(Some(next));
                    match answer {
                        Some(answer) => return Ok(answer),
                        None => known_current = true,
                    }
                }
                Ok(Commit::Conflict) => {
                    Box::pin(self.refresh(permit, id, &mut held)).await?;
                    known_current = true;
                }
                Err(error) => {
                    let error = GameError::from(error);
                    if matches!(error, GameError::OutcomeUnknown) {
                        held.set(None);
                    }
                    return Err(error);
                }
            }
        }
        Err(Busy::Node.into())
    }

    async fn slot(&self, id: Uuid) -> Result<Arc<Slot>> {
        if let Some(slot) = self.cache.slot(id).await {
            return Ok(slot);
        }
        // Made-up ids must not push real games out of the cache.
        Box::pin(self.store.key(id)).await?.ok_or(GameError::NotFound)?;
        Ok(self.cache.slot_or_new(id).await)
    }

    /// Makes the slot agree with storage, and returns whether it did not before.
    async fn refresh(&self, permit: &Permit, id: Uuid, held: &mut Held<'_>) -> Result<bool> {
        let Some(head) = self.store.head(id).await? else {
            held.set(None);
            return Err(GameError::NotFound);
        };
        let start = held.get().cloned();
        if start.as_ref().is_some_and(|behind| behind.version(id) == head.version) {
            return Ok(false);
        }
        if let Some(behind) = &start
            && let Some(caught_up) = self.catch_up_inline(behind, head).await?
        {
            held.set(Some(caught_up));
            return Ok(true);
        }
        let (is_load, checkpoints) = (start.is_none(), Arc::clone(&self.checkpoints));
        let step = move |stored: &Stored, live: &mut Live| {
            // After a crash, or on another node, a retry is just what comes next.
            if live.game.turn() + 1 == head.turn {
                checkpoints.keep(id, None, live);
            }
            stored.towards_present(live)
        };
        let span = Span { start, ..Span::whole(head) };
        held.set(Some(self.replay(permit, Purpose::Play, span, step).await?));
        METRICS.loads.inc_by(is_load.into());
        Ok(true)
    }

    /// Plays the moves that a copy has missed. Gives nothing if that would take too long for an async thread, or the database has been rewound.
    async fn catch_up_inline(&self, behind: &Live, head: Head) -> Result<Option<Live>> {
        let missed = behind.game.turn()..head.turn;
        if missed.len() > MAX_MOVES_INLINE || behind.game.has_slow_turns() {
            return Ok(None);
        }
        let moves = self.store.moves(head.key, missed).await?;
        // This state is as good a start for a retry, at a few moves from the latest.
        if !moves.is_empty() {
            self.checkpoints.keep(head.id, None, behind);
        }
        Ok(behind.clone().catch_up(&moves, head).ok())
    }
}
