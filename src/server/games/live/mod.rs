//! One game in memory.

mod clock;
mod counting;

use std::sync::Arc;

use uuid::Uuid;

pub use clock::{Viewer, check_playable_offline};

use self::clock::Timing;
use crate::engine::{Action, EndReason};
use crate::game::Game;
use crate::server::catalogue::Compiled;
use crate::server::error::{GameError, Result};
use crate::server::store::{Details, GameKey, GameRow, Head, StoredMove, Tags, Time, Version};
use crate::wire::moves::Move;
use crate::wire::seed::Seed;

/// A game's present. It has no history, and unless it is offline no seed: only the key of its stream.
#[derive(Clone)]
pub struct Live {
    pub key: GameKey,
    pub game: Game,
    pub details: Arc<Details>,
    pub offline_seed: Option<Arc<Seed>>,
    timing: Option<Box<Timing>>,
    /// Whether the game has had a swap, a tap or a boost.
    has_moved: bool,
    /// The time of its creation, its start, its latest turn or its end.
    pub changed_at: Time,
}

/// The id of a pass's game, or with the number 0 of the pass itself. So a token shows which games are its own.
pub fn numbered(id: Uuid, number: u16) -> Uuid {
    Uuid::from_u128(id.as_u128() & !0xFFFF | u128::from(number))
}

impl Live {
    pub fn new(key: GameKey, game: Game, row: &GameRow) -> Self {
        Self {
            key,
            timing: Timing::of(&game.level),
            game,
            details: Arc::clone(&row.details),
            offline_seed: row.details.offline.then(|| Arc::new(row.seed.clone())),
            has_moved: false,
            changed_at: row.details.created_at,
        }
    }

    /// Deals a stored game again.
    pub fn deal(key: GameKey, row: &GameRow, levels: &Compiled) -> Result<Self> {
        let game = levels
            .stored(row.rules, &row.level)
            .and_then(|level| Game::with_deal(&level, &row.seed.0, row.details.deal()));
        let game =
            game.map_err(|error| GameError::unreadable("it cannot be dealt again", &error))?;
        Ok(Self::new(key, game, row))
    }

    /// Notes a turn that has just been played.
    pub fn played(&mut self, action: &Action, at: Time) {
        self.changed_at = at;
        if !matches!(action, Action::Grant(_)) {
            self.has_moved = true;
            self.timing.iter_mut().for_each(|timing| timing.moved_at = Some(at));
        }
    }

    pub fn end(&mut self, reason: EndReason, at: Time) {
        self.game.end(reason);
        self.changed_at = at;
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
            GameError::unreadable(&format!("the stored move of turn {turn} cannot be read"), &error)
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
            self.redo(stored, &head, Game::apply)?;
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

    pub fn is_over(&self) -> bool {
        self.game.status().is_over()
    }

    pub fn level_name(&self) -> Option<String> {
        self.details.named.as_ref().map(|named| named.name.clone())
    }

    pub fn tags(&self) -> Option<Tags> {
        Some(self.details.tags.clone()).filter(|tags| !tags.is_empty())
    }

    /// The pass that started the game with this id.
    pub fn pass(&self, id: Uuid) -> Option<Uuid> {
        self.details.number.map(|_| numbered(id, 0))
    }

    pub fn version(&self, id: Uuid) -> Version {
        Version::of(id, self.game.digest, self.clock(), self.is_over())
    }

    /// The memory that the game holds, which is never 0.
    pub fn heap_bytes(&self) -> usize {
        /// A map of tags allocates room for eleven pairs at once.
        const MAP_BYTES: usize = 11 * size_of::<[String; 2]>();
        let Details { reference, named, tags, deal, .. } = &*self.details;
        let texts = (reference.iter().chain(named.iter().map(|named| &named.name)))
            .chain(tags.keys().chain(tags.values()))
            .chain(deal.iter().map(|deal| &deal.0))
            .chain(self.offline_seed.iter().map(|seed| &seed.0));
        self.game.heap_bytes()
            + self.timing.as_deref().map_or(0, size_of_val)
            + size_of::<Details>()
            + texts.map(String::len).sum::<usize>()
            + if tags.is_empty() { 0 } else { MAP_BYTES }
    }
}
