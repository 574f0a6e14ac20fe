//! Creating a game, once however often it is asked for.

use std::sync::Arc;

use uuid::Uuid;

use super::batch::Batch;
use crate::engine::Action;
use crate::game::Game;
use crate::server::admission::{Busy, Permit};
use crate::server::error::{GameError, Result};
use crate::server::games::Games;
use crate::server::games::live::{Live, check_playable_offline};
use crate::server::games::notifier::Subject;
use crate::server::games::replay::{Purpose, Span, Stored};
use crate::server::games::transact::Update;
use crate::server::games::trial;
use crate::server::games::view::{Answer, GameView};
use crate::server::store::{
    Change, Commit, Create, Details, GameRow, Head, Idempotency, Named, SeedSource, Tags, Time,
    random_secret,
};
use crate::wire::hash::Hash;
use crate::wire::level::{Level, LevelJson};
use crate::wire::moves::Move;
use crate::wire::seed::Seed;
use crate::wire::{Code, Error};

pub enum LevelChoice {
    Sent(Box<LevelJson>),
    /// The version of this name that has this hash, or else its newest.
    Named(String, Option<Hash>),
}

#[derive(Default)]
pub struct Creation {
    /// The caller's seed, if it chose one.
    pub seed: Option<Seed>,
    pub deal: Option<Seed>,
    pub reference: Option<String>,
    pub offline: bool,
    pub tags: Tags,
    pub expires_at: Option<Time>,
    /// A grant to play as the first turn.
    pub extra: Option<Action>,
    /// The moves to play after that.
    pub batch: Option<Batch>,
    pub idempotency: Option<Idempotency>,
    pub is_trial: bool,
}

/// A game that has been dealt and has had its first turns, but is not stored yet.
pub(super) struct Dealt {
    live: Live,
    pub create: Create,
}

impl Games {
    pub async fn create(
        self: &Arc<Self>,
        permit: &Permit,
        level: LevelChoice,
        creation: Creation,
    ) -> Result<Answer<GameView>> {
        self.uncancelled(permit, move |games, permit| async move {
            // Looking first spares a retry the deal and the sync.
            if let Some(first) = games.first_answer(&permit, &creation).await? {
                return Ok(first);
            }
            let now = games.store.now();
            if creation.expires_at.is_some_and(|at| at <= now) {
                let detail = format!("has passed; the server's time is {now}");
                return Err(Error::request("expires_at", detail).into());
            }
            let (level, named) = match level {
                LevelChoice::Sent(level) => {
                    let compiled = Arc::clone(&games.catalogue.compiled);
                    (permit.run(move || compiled.sent(*level)).await?, None)
                }
                LevelChoice::Named(name, hash) => {
                    let (level, version) = games.catalogue.version(&permit, &name, hash).await?;
                    let version_key =
                        if creation.is_trial { trial::NO_VERSION } else { version.version_key };
                    (level, Some(Named { name, version_key }))
                }
            };
            let (seed, seed_source) = match creation.seed.clone() {
                Some(seed) => (seed, SeedSource::Caller),
                None => (Seed(const_hex::encode(random_secret())), SeedSource::Server),
            };
            let details = Details {
                seed_source,
                deal: creation.deal.clone(),
                reference: creation.reference.clone(),
                named,
                offline: creation.offline,
                tags: creation.tags.clone(),
                number: None,
                created_at: now,
                expires_at: creation.expires_at,
            };
            let (extra, batch) = (creation.extra.clone(), creation.batch.as_ref());
            let id = if creation.is_trial { trial::new_id() } else { Uuid::new_v4() };
            let mut dealt = deal(&permit, id, level, seed, details, extra, batch).await?;
            dealt.create.idempotency = creation.idempotency;
            match games.store_new(dealt).await? {
                Some(view) => Ok(Answer { view, repeated: false }),
                // A twin got in first. If that game is gone already, a retry makes a new one.
                None => games.first_answer(&permit, &creation).await?.ok_or(Busy::Node.into()),
            }
        })
        .await
    }

    /// Gives nothing if the commit conflicts.
    pub(super) async fn store_new(
        &self,
        Dealt { mut live, create }: Dealt,
    ) -> Result<Option<GameView>> {
        // The slot is held from before the commit, so that nobody can load the game and get ahead of this copy.
        let id = create.row.id;
        let slot = self.cache.slot_or_new(id).await;
        let mut held = self.cache.hold(&slot).await?;
        let Commit::Done(key) = self.store.commit(Change::Create(Box::new(create))).await? else {
            return Ok(None);
        };
        live.key = key;
        if live.is_over() {
            self.notifier.tell(Subject::Feed, None);
        }
        let view = live.whole_view(id);
        held.set(Some(live));
        Ok(Some(view))
    }

    /// The answer that an earlier request with this idempotency key got.
    async fn first_answer(
        &self,
        permit: &Permit,
        creation: &Creation,
    ) -> Result<Option<Answer<GameView>>> {
        let Some(Idempotency { key, request }) = creation.idempotency else { return Ok(None) };
        let Some((id, first_request)) = self.store.created_with(key).await? else {
            return Ok(None);
        };
        if request != first_request {
            let detail =
                "this Idempotency-Key was used with another body; make a new key for each new game";
            return Err(GameError::new(Code::IdempotencyMismatch, detail));
        }
        let (moves, finish) =
            creation.batch.as_ref().map_or((0, false), |batch| (batch.moves.len(), batch.finish));
        let until = u32::from(creation.extra.is_some()) + moves as u32;
        let step = move |stored: &Stored, live: &mut Live| {
            if stored.skip_next(live)? {
                return Ok(None);
            }
            if finish {
                live.game.finish();
            }
            Ok(Some(live.whole_view(id)))
        };
        let replayed = async {
            // A clock that was started at this same turn is no part of the first answer.
            let head = Head { clock: None, ..self.head(id).await? };
            self.replay(permit, Purpose::Play, Span { head, start: None, until }, step).await
        };
        match replayed.await {
            Err(GameError::NotFound) => Ok(None),
            replayed => Ok(Some(Answer { view: replayed?, repeated: true })),
        }
    }
}

pub(super) async fn deal(
    permit: &Permit,
    id: Uuid,
    level: Level,
    seed: Seed,
    details: Details,
    extra: Option<Action>,
    batch: Option<&Batch>,
) -> Result<Dealt> {
    if details.offline {
        check_playable_offline(&level)?;
    }
    let now = details.created_at;
    let deal = move || -> Result<_> {
        let (game, rules) =
            (Game::with_deal(&level, &seed.0, details.deal())?, level.rules().into());
        let row = GameRow {
            id,
            rules,
            level: level.canonical_json().into(),
            seed,
            details: Arc::new(details),
        };
        let dealt = Live::new(0, game, &row);
        let mut update = Update::of(dealt.clone());
        if let Some(extra) = extra {
            update.play(&Move(extra), now).map_err(|refusal| {
                Error::new(refusal.into(), refusal.to_string()).in_field("extra")
            })?;
        }
        Ok((row, dealt, update))
    };
    let (row, dealt, mut update) = permit.run(deal).await?;
    if let Some(batch) = batch {
        update = batch.play_first(permit, update, now).await?;
    }
    let version = dealt.version(id);
    let (turns, live) = update.into_advance(id, &dealt);
    let first_turns = (turns.to != version).then_some(turns);
    Ok(Dealt { live, create: Create { row, version, idempotency: None, pass: None, first_turns } })
}
