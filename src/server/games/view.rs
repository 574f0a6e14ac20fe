//! What players see of a game and of its turns.

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::live::Live;
use crate::game::standing::Standing;
use crate::server::store::{Tags, Time};
use crate::wire::level::{LevelJson, LevelText, Notes};
use crate::wire::seed::Seed;
use crate::wire::turn::TurnJson;

/// A game, as its player may see it.
#[serde_with::skip_serializing_none]
#[derive(Serialize, ToSchema)]
#[schema(as = Game)]
pub struct GameView {
    #[schema(value_type = String, format = "uuid")]
    pub id: Uuid,
    #[serde(flatten)]
    standing: Standing,
    /// `server` or `caller`.
    seed_source: &'static str,
    /// As given at creation.
    reference: Option<String>,
    /// As given at creation, or to its pass.
    #[schema(value_type = Option<std::collections::BTreeMap<String, String>>)]
    tags: Option<Tags>,
    /// If its level is from the catalogue.
    level_name: Option<String>,
    /// The pass that started it, if one did.
    #[schema(value_type = Option<String>, format = "uuid")]
    pass: Option<Uuid>,
    /// Its number in that pass.
    number: Option<u32>,
    #[schema(value_type = String, format = DateTime)]
    created_at: Time,
    /// As given at creation.
    #[schema(value_type = Option<String>, format = DateTime)]
    expires_at: Option<Time>,
    /// Only when it has ended.
    #[schema(value_type = Option<String>, format = DateTime)]
    ended_at: Option<Time>,
    /// Only `false`, of a game with a `time_limit` before `/start`. Its board then has `#` for every tile.
    started: Option<bool>,
    /// When the time is up, once a game with a `time_limit` has been started.
    #[schema(value_type = Option<String>, format = DateTime)]
    ends_at: Option<Time>,
    /// With `ends_at`. Count down from this, since a device's clock may be wrong. In a turn it is as of that turn.
    time_left_ms: Option<u32>,
    /// Only if it was created so.
    offline: Option<bool>,
    /// Only of an offline game, when it is created or read.
    #[schema(value_type = Option<String>)]
    seed: Option<Seed>,
    /// With `seed`, if the game was created with one.
    #[schema(value_type = Option<String>)]
    deal: Option<Seed>,
    /// With `seed`, in canonical form, and always with its `rules`.
    #[schema(value_type = Option<LevelJson>)]
    level: Option<LevelText>,
    /// Only in the answer to a create with an API key. Hand it to the player.
    pub token: Option<String>,
}

/// Everything that happened in one turn, and the game after it.
#[derive(Serialize, ToSchema)]
#[schema(as = Turn)]
pub struct TurnView {
    #[serde(flatten)]
    pub turn: TurnJson,
    pub game: GameView,
}

/// An answer, and whether it repeats the one that an earlier request got.
pub struct Answer<T> {
    pub view: T,
    pub repeated: bool,
}

impl Live {
    /// The game as it stood at its latest change, so that a repeated answer is the same.
    pub fn view(&self, id: Uuid) -> GameView {
        let (mut standing, details) = (self.game.standing(), &self.details);
        if self.is_unstarted() {
            standing.cover(&self.game.level);
        }
        let view = GameView {
            id,
            standing,
            started: self.is_unstarted().then_some(false),
            ends_at: self.ends_at(),
            time_left_ms: None,
            seed_source: details.seed_source.name(),
            reference: details.reference.clone(),
            tags: self.tags(),
            level_name: self.level_name(),
            pass: self.pass(id),
            number: details.number,
            created_at: details.created_at,
            expires_at: details.expires_at,
            ended_at: self.is_over().then_some(self.changed_at),
            offline: details.offline.then_some(true),
            seed: None,
            deal: None,
            level: None,
            token: None,
        };
        view.seen_at(self.changed_at)
    }

    /// Adds what a client needs to play an offline game alone.
    pub fn whole_view(&self, id: Uuid) -> GameView {
        let seed = self.offline_seed.as_deref().cloned();
        let level = seed.is_some().then(|| self.game.level.standalone(&Notes::default()));
        let deal = self.details.deal.clone().filter(|_| seed.is_some());
        GameView { seed, deal, level, ..self.view(id) }
    }
}

impl GameView {
    /// Sets the time that is left at `now`, or that was left at the game's end.
    pub fn seen_at(mut self, now: Time) -> Self {
        let now = self.ended_at.unwrap_or(now);
        self.time_left_ms =
            self.ends_at.map(|end| (end.0 - now.0).clamp(0, u32::MAX.into()) as u32);
        self
    }
}
