//! What is stored about a game.

use std::collections::BTreeMap;
use std::sync::Arc;

use uuid::Uuid;

use super::time::Time;
use super::value::{Row, Value, unreadable};
use super::{Result, StoreError};
use crate::engine::{EndReason, named};
use crate::wire::hash::Hash;
use crate::wire::json;
use crate::wire::seed::Seed;

/// A game's number in this database, in order of creation.
pub type GameKey = i64;

/// Names one state of one game. Every change is conditional on it.
///
/// It comes from the digest and is not a counter: after a restore or a failover has rewound a game,
/// a counter could reach its old value by other moves, and a node's stale copy would pass for current.
/// It comes from the id too: a rewind can give a game's key to another, which may have the same seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version(pub i64);

impl Version {
    pub fn of(id: Uuid, Hash(digest): Hash, clock: Option<Clock>, ended: bool) -> Self {
        let mixed = std::array::from_fn(|index| digest[index] ^ id.as_bytes()[index]);
        let deadline = clock.map_or(0, |clock| clock.ends_at.0 << 1);
        Self((i64::from_be_bytes(mixed) ^ deadline) & !1 | i64::from(ended))
    }
}

named! {
    pub enum SeedSource {
        Server = "server",
        Caller = "caller",
    }
}

/// What a game was created with.
pub struct GameRow {
    pub id: Uuid,
    pub rules: i64,
    /// In canonical form.
    pub level: String,
    pub seed: Seed,
    pub details: Arc<Details>,
}

/// The part of a [`GameRow`] that the rules do not need, and that is no secret.
pub struct Details {
    pub seed_source: SeedSource,
    /// The text that the first board was dealt from, if that was not the seed.
    pub deal: Option<Seed>,
    pub reference: Option<String>,
    pub named: Option<Named>,
    pub offline: bool,
    pub tags: Tags,
    /// The game's number in its pass.
    pub number: Option<u32>,
    pub created_at: Time,
    pub expires_at: Option<Time>,
}

impl Details {
    pub fn deal(&self) -> Option<&str> {
        self.deal.as_ref().map(|deal| &*deal.0)
    }
}

/// What [`GameRow::read`] reads, from `games`, `listings` and `levels`.
macro_rules! game_columns {
    () => {
        "id, rules, level, seed, seed_source, player_reference, level_name, version_key, offline, tags, number, games.created_at, expires_at, deal"
    };
}
pub(super) use game_columns;

impl GameRow {
    pub(super) fn read(row: &mut Row) -> Result<Self> {
        let no_level = || StoreError::Unreadable("its level is missing".into());
        Ok(Self {
            id: row.take()?,
            rules: row.take()?,
            level: row.optional()?.ok_or_else(no_level)?,
            seed: Seed(row.take()?),
            details: Arc::new(Details {
                seed_source: row.name(SeedSource::named)?.ok_or_else(unreadable)?,
                reference: row.optional()?,
                named: row
                    .optional()?
                    .zip(row.optional()?)
                    .map(|(name, version_key)| Named { name, version_key }),
                offline: row.take()?,
                tags: read_tags(row)?,
                number: row.optional()?,
                created_at: Time(row.take()?),
                expires_at: row.optional()?.map(Time),
                deal: row.optional()?.map(Seed),
            }),
        })
    }

    /// The values for `games (id, rules, seed, seed_source, player_reference, offline, tags, number, created_at,
    /// expires_at, idempotency_key, request_hash, deal)`.
    pub(super) fn parameters(&self, idempotency: Option<Idempotency>) -> Vec<Value> {
        let details = &self.details;
        vec![
            self.id.into(),
            self.rules.into(),
            self.seed.0.as_str().into(),
            details.seed_source.name().into(),
            details.reference.as_deref().into(),
            details.offline.into(),
            write_tags(&details.tags),
            details.number.into(),
            details.created_at.0.into(),
            details.expires_at.map(|at| at.0).into(),
            idempotency.map(|idempotency| idempotency.key).into(),
            idempotency.map(|idempotency| idempotency.request).into(),
            details.deal().into(),
        ]
    }
}

pub type Tags = BTreeMap<String, String>;

pub(super) fn write_tags(tags: &Tags) -> Value {
    if tags.is_empty() { Value::Null } else { Value::Text(json::write(tags)) }
}

pub(super) fn read_tags(row: &mut Row) -> Result<Tags> {
    let read = |text: String| serde_json::from_str(&text).map_err(|_| unreadable());
    row.optional()?.map_or(Ok(Tags::new()), read)
}

/// Where in the catalogue a game's level came from.
#[derive(Clone)]
pub struct Named {
    pub name: String,
    pub version_key: i64,
}

#[derive(Clone, Copy)]
pub struct Idempotency {
    /// The key is hashed, since on an open server it unlocks the game.
    pub key: Hash,
    pub request: Hash,
}

/// How far a game has come.
#[derive(Clone, Copy)]
pub struct Head {
    pub id: Uuid,
    pub key: GameKey,
    pub version: Version,
    pub turn: u32,
    pub clock: Option<Clock>,
    pub ending: Option<Ending>,
    /// When a game that has not ended will end, whatever its player does.
    pub deadline: Option<Time>,
}

/// What [`Head::read`] reads, from `games`, `heads`, `clocks` and `endings`.
macro_rules! head_columns {
    () => {
        "game_key, version, heads.turn, clocks.turn, ends_at, ended_at, end_reason, expires_at"
    };
}
pub(super) use head_columns;

impl Head {
    pub(super) fn read(id: Uuid, row: &mut Row) -> Result<Self> {
        let (key, version, turn) = (row.take()?, Version(row.take()?), row.take()?);
        let clock = row
            .optional()?
            .zip(row.optional()?)
            .map(|(turn, at)| Clock { turn, ends_at: Time(at) });
        let ending = row
            .optional()?
            .zip(row.name(EndReason::named)?)
            .map(|(at, reason)| Ending { at: Time(at), reason });
        let deadlines = [clock.map(|clock| clock.ends_at), row.optional()?.map(Time)];
        let deadline = deadlines.into_iter().flatten().min().filter(|_| ending.is_none());
        Ok(Self { id, key, version, turn, clock, ending, deadline })
    }
}

/// The clock of a timed game that has been started.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Clock {
    /// The game's turn at the start.
    pub turn: u32,
    pub ends_at: Time,
}

#[derive(Clone, Copy)]
pub struct Ending {
    pub at: Time,
    pub reason: EndReason,
}

pub struct StoredMove {
    /// The move as a record lists it.
    pub json: String,
    pub check: Check,
    pub played_at: Time,
}

impl StoredMove {
    /// Reads `move, score, digest, played_at`.
    pub(super) fn read(row: &mut Row) -> Result<Self> {
        Ok(Self {
            json: row.take()?,
            check: Check::Whole { score: row.take()?, digest: row.take()? },
            played_at: Time(row.take()?),
        })
    }
}

/// What a stored move must lead to.
#[derive(Clone, Copy)]
pub enum Check {
    Whole {
        score: i64,
        digest: Hash,
    },
    /// A packed game keeps only the start of each digest.
    Short([u8; 4]),
}

impl Check {
    pub fn passes(self, score: u64, digest: Hash) -> bool {
        match self {
            Self::Whole { score: stored, digest: whole } => {
                stored == score as i64 && whole == digest
            }
            Self::Short(start) => digest.0.starts_with(&start),
        }
    }

    pub(super) fn start_of_digest(self) -> [u8; 4] {
        match self {
            Self::Whole { digest, .. } => std::array::from_fn(|index| digest.0[index]),
            Self::Short(start) => start,
        }
    }
}

/// A purchase, which pays once in all games.
#[derive(Clone, Copy)]
pub struct Order {
    pub id: Hash,
    /// A hash of the game's id and the amounts.
    pub terms: Hash,
    /// Unknown for an order that format 2 stored.
    pub game: Option<Uuid>,
}

/// A game in a list, with the time and the key or position that the list is ordered by.
#[derive(Clone, Copy)]
pub struct Listed {
    pub time: Time,
    pub position: i64,
    pub id: Uuid,
}

impl Listed {
    pub(super) fn read(row: &mut Row) -> Result<Self> {
        Ok(Self { time: Time(row.take()?), position: row.take()?, id: row.take()? })
    }
}
