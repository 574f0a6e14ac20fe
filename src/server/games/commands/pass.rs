//! Passes: one credential with which a device starts many offline games.

use std::sync::Arc;

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use uuid::Uuid;

use super::batch::Batch;
use super::create::deal;
use super::finish::Finish;
use crate::server::admission::{Busy, Permit};
use crate::server::error::{GameError, Result};
use crate::server::games::Games;
use crate::server::games::allowance::{read_pass, spend};
use crate::server::games::live::{Viewer, numbered};
use crate::server::games::transact::MAX_ATTEMPTS;
use crate::server::games::view::{Answer, GameView};
use crate::server::store::{
    Details, Idempotency, Named, Pass, PassUpdate, SeedSource, Tags, Time, random_secret,
};
use crate::wire::goods::Goods;
use crate::wire::hash::Hash;
use crate::wire::level::{Level, LevelJson};
use crate::wire::seed::Seed;
use crate::wire::{Code, Error, json};

const DEFAULT_LIFE_MS: i64 = 30 * 24 * 3_600_000;

pub struct NewPass {
    pub reference: String,
    pub games: u16,
    pub allowance: Goods,
    pub levels: String,
    pub tags: Tags,
    pub expires_at: Option<Time>,
    pub idempotency: Option<Idempotency>,
}

/// A game as a device sends it.
pub struct PassGame {
    pub pass: Uuid,
    pub number: u16,
    /// A name, and any hash of its version. With no level, the device gives this number up.
    pub level: Option<(String, Option<Hash>)>,
    pub batch: Batch,
}

impl Games {
    /// A repeat gives the pass as it was new.
    pub async fn create_pass(&self, new: NewPass) -> Result<Answer<Pass>> {
        let (id, now) = (numbered(Uuid::new_v4(), 0), self.store.now());
        let unused =
            |id| PassUpdate { id, revision: 0, next: 1, spent: json::write(&Goods::default()) };
        let pass = Pass {
            id,
            reference: new.reference,
            secret: Seed(const_hex::encode(random_secret())),
            games: new.games.into(),
            allowance: json::write(&new.allowance),
            levels: new.levels,
            tags: new.tags,
            created_at: now,
            expires_at: new.expires_at.unwrap_or(now.after_ms(DEFAULT_LIFE_MS)),
            closed: false,
            spent_before: String::new(),
            state: unused(id),
        };
        let has_passed = pass.expires_at <= now;
        if !has_passed && self.store.create_pass(&pass, new.idempotency).await? {
            return Ok(Answer { view: pass, repeated: false });
        }
        if let Some(Idempotency { key, request }) = new.idempotency
            && let Some((id, first_request)) = self.store.pass_created_with(key).await?
        {
            if request != first_request {
                let detail = "this Idempotency-Key was used with another body; make a new key for each new pass";
                return Err(GameError::new(Code::IdempotencyMismatch, detail));
            }
            let first = Pass {
                closed: false,
                spent_before: String::new(),
                state: unused(id),
                ..self.pass(id).await?
            };
            return Ok(Answer { view: first, repeated: true });
        }
        let passed =
            Error::request("expires_at", format!("has passed; the server's time is {now}"));
        Err(if has_passed { passed.into() } else { Busy::Node.into() })
    }

    pub async fn pass(&self, id: Uuid) -> Result<Pass> {
        read_pass(&self.store, id).await
    }

    /// Nothing is spent after this, so what is left of the pass is final.
    pub async fn close_pass(&self, id: Uuid) -> Result<Pass> {
        self.store.close_pass(id).await?;
        self.pass(id).await
    }

    /// Lands a pass's next game, or any more moves of one that it has.
    pub async fn create_in_pass(
        self: &Arc<Self>,
        permit: &Permit,
        sent: PassGame,
    ) -> Result<Answer<GameView>> {
        self.uncancelled(permit, move |games, permit| async move {
            for _ in 0..MAX_ATTEMPTS {
                let pass = games.pass(sent.pass).await?;
                if u32::from(sent.number) < pass.state.next {
                    return games.land_again(&permit, pass.state.next, &sent).await;
                }
                if let Some(view) = games.land(&permit, &pass, &sent).await? {
                    return Ok(Answer { view, repeated: false });
                }
            }
            Err(Busy::Node.into())
        })
        .await
    }

    /// Gives nothing if the pass has changed since it was read.
    async fn land(
        self: &Arc<Self>,
        permit: &Permit,
        pass: &Pass,
        sent: &PassGame,
    ) -> Result<Option<GameView>> {
        let (now, next) = (self.store.now(), pass.state.next);
        let ended = [
            (pass.closed, "has been closed"),
            (pass.expires_at <= now, "has expired"),
            (next > pass.games, "has had all its games"),
        ];
        if let Some((_, how)) = ended.iter().find(|(holds, _)| *holds) {
            let detail =
                format!("this pass {how}, and takes no more; ask your backend for a new one");
            return Err(GameError::new(Code::PassClosed, detail));
        }
        if u32::from(sent.number) != next {
            return Err(GameError::WrongNumber { next });
        }
        let (level, named) = self.level_in_pass(permit, pass, sent).await?;
        let details = Details {
            seed_source: SeedSource::Server,
            reference: Some(pass.reference.clone()),
            named,
            deal: None,
            offline: true,
            tags: pass.tags.clone(),
            number: Some(next),
            created_at: now,
            expires_at: None,
        };
        let (id, seed) = (numbered(pass.id, sent.number), seed_of(pass, next));
        let mut dealt = deal(permit, id, level, seed, details, None, Some(&sent.batch)).await?;
        dealt.create.pass =
            Some(PassUpdate { next: next + 1, ..spend(pass, sent.batch.moves_from(0))? });
        // The game before ends first, so that a crash in between cannot leave both open.
        if sent.number > 1 {
            self.end_if_live(permit, numbered(pass.id, sent.number - 1)).await?;
        }
        self.store_new(dealt).await
    }

    async fn level_in_pass(
        &self,
        permit: &Permit,
        pass: &Pass,
        sent: &PassGame,
    ) -> Result<(Level, Option<Named>)> {
        let Some((name, hash)) = &sent.level else {
            return Ok((self.catalogue.compiled.sent(LevelJson::default())?, None));
        };
        if !name.starts_with(&pass.levels) {
            let detail =
                format!("this pass is for the levels whose names start with {}", pass.levels);
            return Err(Error::new(Code::Forbidden, detail).in_field("level").into());
        }
        match self.catalogue.find(permit, name, *hash).await? {
            Some((level, version))
                if version.superseded_at.is_none_or(|at| at >= pass.created_at) =>
            {
                Ok((level, Some(Named { name: version.name, version_key: version.version_key })))
            }
            _ => Err(GameError::new(
                Code::LevelNotFound,
                "this level has been deleted, or this version of it is from before the pass",
            )),
        }
    }

    async fn end_if_live(self: &Arc<Self>, permit: &Permit, id: Uuid) -> Result<()> {
        let end = async {
            if self.head(id).await?.ending.is_none() {
                let how =
                    Finish::Requested { by: Viewer::Player, expected_turn: None, void: false };
                self.finish(permit, id, how).await?;
            }
            Ok(())
        };
        match end.await {
            Err(GameError::NotFound | GameError::Damaged(_)) => Ok(()),
            ended => ended,
        }
    }

    /// For a number that has landed: plays any further moves, if this is the same game.
    async fn land_again(
        self: &Arc<Self>,
        permit: &Permit,
        next: u32,
        sent: &PassGame,
    ) -> Result<Answer<GameView>> {
        let id = numbered(sent.pass, sent.number);
        let again = async {
            let live = self.current(permit, id).await?;
            let name = sent.level.as_ref().map(|(name, _)| name.clone());
            let hash = sent.level.as_ref().and_then(|&(_, hash)| hash);
            if live.level_name() != name
                || hash.is_some_and(|hash| hash != live.game.level.raw_hash())
            {
                return Err(GameError::NotFound);
            }
            let asks_nothing = sent.batch.moves.is_empty() && !sent.batch.finish;
            let repeated =
                asks_nothing || self.play_batch(permit, id, sent.batch.clone()).await?.repeated;
            Ok(Answer { view: self.current(permit, id).await?.whole_view(id), repeated })
        };
        match again.await {
            // The number went to another game, as from a second device, or its game is gone.
            Err(GameError::NotFound | GameError::Damaged(_) | GameError::StaleTurn { .. }) => {
                Err(GameError::WrongNumber { next })
            }
            answer => answer,
        }
    }
}

/// The seed is derived, so that a device can deal the game and cannot choose it.
fn seed_of(pass: &Pass, number: u32) -> Seed {
    let signer = Hmac::<Sha256>::new_from_slice(pass.secret.0.as_bytes());
    let signer = signer.expect("HMAC takes a key of any length").chain_update(number.to_string());
    Seed(const_hex::encode(signer.finalize().into_bytes()))
}
