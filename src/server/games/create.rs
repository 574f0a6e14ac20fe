//! Creating a game, once however often it is asked for.

use std::sync::Arc;

use uuid::Uuid;

use super::clock::check_playable_offline;
use super::live::Live;
use super::replay::Span;
use super::{Answer, GameError, GameView, Games, Result, Reused};
use crate::game::Game;
use crate::server::admission::{Busy, Permit};
use crate::server::store::{Change, Commit, Create, GameRow, Idempotency, Named, SeedSource, Time};
use crate::wire::Error;
use crate::wire::level::{Level, LevelJson};
use crate::wire::seed::Seed;

pub enum LevelChoice {
    Sent(Box<LevelJson>),
    /// The newest version of this name.
    Named(String),
}

pub struct Creation {
    /// The caller's, if it chose one.
    pub seed: Option<Seed>,
    pub reference: Option<String>,
    pub offline: bool,
    pub idempotency: Option<Idempotency>,
}

impl Games {
    pub async fn create(
        self: &Arc<Self>,
        permit: &Permit,
        level: LevelChoice,
        creation: Creation,
    ) -> Result<Answer<GameView>> {
        self.uncancelled(permit, move |games, permit| async move {
            let Creation { idempotency, offline, .. } = creation;
            // Looking first spares a retry the deal and the sync.
            if let Some(first) = games.first_answer(&permit, idempotency).await? {
                return Ok(first);
            }
            let (levels, now) = (Arc::clone(&games.levels), games.store.now());
            let dealt = match level {
                LevelChoice::Sent(level) => {
                    permit.run(move || creation.deal(&levels.sent(*level)?, None, now)).await
                }
                LevelChoice::Named(name) => {
                    let (level, named) = games.newest_level(&permit, name).await?;
                    permit.run(move || creation.deal(&level, Some(named), now)).await
                }
            };
            let (game, origin) = dealt.map_err(GameError::Invalid)?;
            let (id, mut live) = (origin.id, Live::new(0, game, &origin, offline));

            // Held from before the commit, so that nobody can load the game and get ahead of this copy.
            let slot = games.cache.slot_or_new(id).await;
            let mut held = games.cache.hold(&slot).await?;
            // A node of format 1 would play a game of the catalogue and not count it, so it must not read one.
            let shares_level = origin.named.is_some() || !games.store.is_upgrading();
            let create = Create { origin, version: live.version(id), idempotency, shares_level };
            match games.store.commit(Change::Create(Box::new(create))).await? {
                Commit::Done(key) => {
                    live.key = key;
                    let view = live.whole_view(id);
                    held.set(Some(live));
                    Ok(Answer { view, repeated: false })
                }
                // A twin got in first. If that game is gone already, a retry makes a new one.
                Commit::Conflict => {
                    games.first_answer(&permit, idempotency).await?.ok_or(Busy::Node.into())
                }
            }
        })
        .await
    }

    async fn first_answer(
        &self,
        permit: &Permit,
        idempotency: Option<Idempotency>,
    ) -> Result<Option<Answer<GameView>>> {
        let Some(Idempotency { key, request }) = idempotency else { return Ok(None) };
        let Some((id, first_request)) = self.store.created_with(key).await? else {
            return Ok(None);
        };
        if request != first_request {
            return Err(GameError::Mismatch(Reused::IdempotencyKey));
        }
        let dealt = async {
            let span = Span { head: self.head(id).await?, start: None, until: 0 };
            self.replay(permit, &self.loads, span, move |_, live| Ok(Some(live.whole_view(id))))
                .await
        };
        match dealt.await {
            Err(GameError::NotFound) => Ok(None),
            dealt => Ok(Some(Answer { view: dealt?, repeated: true })),
        }
    }
}

impl Creation {
    fn deal(
        self,
        level: &Level,
        named: Option<Named>,
        created_at: Time,
    ) -> std::result::Result<(Game, GameRow), Error> {
        if self.offline {
            check_playable_offline(level)?;
        }
        let (seed, seed_source) = match self.seed {
            Some(seed) => (seed, SeedSource::Caller),
            None => (secret_seed(), SeedSource::Server),
        };
        let game = Game::new(level, &seed.0)?;
        let (id, rules) = (Uuid::new_v4(), level.rules().into());
        Ok((
            game,
            GameRow {
                id,
                rules,
                level: level.to_stored(self.offline),
                seed,
                seed_source,
                reference: self.reference,
                named,
                created_at,
            },
        ))
    }
}

fn secret_seed() -> Seed {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes)
        .expect("the operating system gave random bytes when the store was opened");
    Seed(const_hex::encode(bytes))
}
