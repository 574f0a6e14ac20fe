//! One game in memory, and what players see of it.

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::clock::Timing;
use super::compiled::Compiled;
use super::{GameError, Result};
use crate::engine::{Action, AnyBoard, Rules};
use crate::game::Game;
use crate::game::standing::Standing;
use crate::server::store::{
    GameKey, GameRow, Head, Listing, Named, SeedSource, StoredMove, Time, Version,
};
use crate::wire::Error;
use crate::wire::level::{LevelJson, LevelText};
use crate::wire::moves::Move;
use crate::wire::seed::Seed;
use crate::wire::turn::TurnJson;

/// A game's present. It has no history, and unless it is offline no seed: only the key of its stream.
#[derive(Clone)]
pub struct Live {
    pub key: GameKey,
    pub game: Game,
    pub seed_source: SeedSource,
    reference: Option<Box<str>>,
    pub named: Option<Box<Named>>,
    offline_seed: Option<Box<Seed>>,
    pub(crate) timing: Option<Box<Timing>>,
    created_at: Time,
    /// Of its creation, its start, its latest turn or its end.
    pub changed_at: Time,
}

impl Live {
    pub fn new(key: GameKey, game: Game, origin: &GameRow, offline: bool) -> Self {
        let GameRow { seed_source, created_at, .. } = *origin;
        Self {
            key,
            timing: Timing::of(&game.level),
            game,
            seed_source,
            reference: origin.reference.as_deref().map(Box::from),
            named: origin.named.clone().map(Box::new),
            offline_seed: offline.then(|| Box::new(origin.seed.clone())),
            created_at,
            changed_at: created_at,
        }
    }

    /// Deals a stored game again.
    pub fn deal(key: GameKey, origin: &GameRow, levels: &Compiled) -> Result<Self> {
        let deal = || {
            let (level, offline) = levels.stored(origin.rules, &origin.level)?;
            Ok(Self::new(key, Game::new(&level, &origin.seed.0)?, origin, offline))
        };
        deal().map_err(|error| unreadable("it cannot be dealt again", &error))
    }

    /// Plays a stored move again with `play`, and checks that it comes out as it did.
    pub fn redo<T, E>(
        &mut self,
        stored: &StoredMove,
        head: &Head,
        play: impl FnOnce(&mut Game, &Action) -> std::result::Result<T, E>,
    ) -> Result<T> {
        let turn = self.game.turn() + 1;
        let Move(action) = Move::from_json(&stored.json).map_err(|error| {
            unreadable(&format!("the stored move of turn {turn} cannot be read"), &error)
        })?;
        self.set_clock(head.clock);
        let played = play(&mut self.game, &action).ok();
        self.played(&action, stored.played_at);
        played.filter(|_| stored.check.passes(self.game.score(), self.game.digest)).ok_or_else(
            || {
                GameError::Damaged(format!(
                    "the stored move of turn {turn} does not match its digest"
                ))
            },
        )
    }

    /// Plays the moves that it lacks and any early end, and checks that it has arrived at `head`.
    pub fn catch_up(mut self, moves: &[StoredMove], head: Head) -> Result<Self> {
        for stored in moves {
            self.redo(stored, &head, |game, action| game.play_observed(action, None))?;
        }
        self.set_clock(head.clock);
        if let Some(ending) = head.ending {
            self.end(ending.reason, ending.at);
        }
        if self.version(head.id) != head.version {
            return Err(GameError::Damaged(format!(
                "its stored moves lead to turn {}, but not to the state stored for turn {}",
                self.game.turn(),
                head.turn
            )));
        }
        Ok(self)
    }

    pub fn is_offline(&self) -> bool {
        self.offline_seed.is_some()
    }

    pub fn is_over(&self) -> bool {
        self.game.status().is_over()
    }

    pub fn level_name(&self) -> Option<String> {
        self.named.as_ref().map(|named| named.name.clone())
    }

    pub fn listing(&self) -> Listing {
        Listing { status: self.game.status(), created_at: self.created_at }
    }

    pub fn version(&self, id: Uuid) -> Version {
        Version::of(id, self.game.digest, self.clock(), self.is_over())
    }

    /// Whether a turn could take too long for an async thread.
    pub fn is_big(&self) -> bool {
        matches!(self.game.state.board, AnyBoard::Wide(_))
            || self.game.level.compiled().rules() != Rules::One
    }

    /// Never 0. Each game is charged in full for its level, though it may share that.
    pub fn heap_bytes(&self) -> usize {
        self.game.level.heap_bytes()
            + self.game.state.heap_bytes()
            + self.timing.as_deref().map_or(0, size_of_val)
            + self.named.as_deref().map_or(0, |named| size_of::<Named>() + named.name.len())
            + self.reference.as_deref().map_or(0, str::len)
            + self.offline_seed.as_deref().map_or(0, |seed| size_of::<Seed>() + seed.0.len())
    }

    /// As it stood at its latest change, so that a repeated answer is the same.
    pub fn view(&self, id: Uuid) -> GameView {
        let (mut standing, ends_at) =
            (self.game.standing(), self.clock().map(|clock| clock.ends_at));
        if self.is_unstarted() {
            standing.cover(&self.game.level);
        }
        GameView {
            id,
            standing,
            started: self.is_unstarted().then_some(false),
            ends_at,
            time_left_ms: ends_at.map(|ends_at| time_left_ms(ends_at, self.changed_at)),
            seed_source: self.seed_source.name(),
            reference: self.reference.as_deref().map(String::from),
            level_name: self.level_name(),
            created_at: self.created_at,
            ended_at: self.is_over().then_some(self.changed_at),
            offline: self.is_offline().then_some(true),
            seed: None,
            level: None,
            token: None,
        }
    }

    /// With what a client needs to play an offline game alone.
    pub fn whole_view(&self, id: Uuid) -> GameView {
        let seed = self.offline_seed.as_deref().cloned();
        let level = seed.is_some().then(|| self.game.level.canonical());
        GameView { seed, level, ..self.view(id) }
    }
}

fn time_left_ms(ends_at: Time, now: Time) -> u32 {
    (ends_at.0 - now.0).clamp(0, u32::MAX.into()) as u32
}

impl GameView {
    /// With the time that is left at `now`, unless it has ended.
    pub(crate) fn seen_at(mut self, now: Time) -> Self {
        if self.ended_at.is_none() {
            self.time_left_ms = self.ends_at.map(|ends_at| time_left_ms(ends_at, now));
        }
        self
    }
}

/// During an upgrade, an old node meets what the new ones have stored. That is no damage.
pub(crate) fn unreadable(what: &str, error: &Error) -> GameError {
    if error.names_the_unknown {
        return GameError::FromNewerRelease;
    }
    GameError::Damaged(format!("{what} ({error})"))
}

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
    /// If its level is from the catalogue.
    level_name: Option<String>,
    #[schema(value_type = String, format = DateTime)]
    created_at: Time,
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
    /// With `seed`, in canonical form.
    #[schema(value_type = Option<LevelJson>)]
    level: Option<LevelText>,
    /// Only in the answer to a create, on a server with keys. Hand it to the player.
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
