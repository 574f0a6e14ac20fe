//! What is stored about a game.

use std::fmt;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Serialize, Serializer};
use uuid::Uuid;

use crate::engine::{EndReason, named};
use crate::wire::hash::Hash;
use crate::wire::seed::Seed;

/// A game's number in this database, in order of creation.
pub type GameKey = i64;

/// Milliseconds since 1970, shown in RFC 3339.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(pub i64);

impl Time {
    /// The end of the year 9999, which is the last that RFC 3339 can show.
    const LATEST: i64 = 253_402_300_799_999;

    pub fn now() -> Self {
        Self(
            SystemTime::now()
                .duration_since(UNIX_EPOCH)
                .map_or(0, |since| since.as_millis() as i64),
        )
    }

    pub fn before(self, span: Duration) -> Self {
        Self(self.0.saturating_sub(span.as_millis().try_into().unwrap_or(i64::MAX)))
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let since = Duration::from_millis(self.0.clamp(0, Self::LATEST) as u64);
        humantime::format_rfc3339_millis(UNIX_EPOCH + since).fmt(f)
    }
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.serialize_str(&self.to_string())
    }
}

/// Names one state of one game. Every change is conditional on it.
///
/// It comes from the digest and is not a counter: after a restore or a failover has rewound a game,
/// a counter could reach its old value by other moves, and a node's stale copy would pass for current.
/// It comes from the id too: a rewind can give a game's key to another, which may have the same seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version(pub(super) i64);

impl Version {
    pub fn of(id: Uuid, Hash(digest): Hash, ended: bool) -> Self {
        let mixed = std::array::from_fn(|index| digest[index] ^ id.as_bytes()[index]);
        Self(i64::from_be_bytes(mixed) & !1 | i64::from(ended))
    }
}

named! {
    pub enum SeedSource {
        Server = "server",
        Caller = "caller",
    }
}

/// What a game was created with.
pub struct Origin {
    pub id: Uuid,
    pub rules: i64,
    /// In canonical form.
    pub level: String,
    pub seed: Seed,
    pub seed_source: SeedSource,
    pub reference: Option<String>,
    pub created_at: Time,
}

#[derive(Clone, Copy)]
pub struct Idempotency {
    /// Hashed, since on an open server it unlocks the game.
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
    pub ending: Option<Ending>,
}

#[derive(Clone, Copy)]
pub struct Ending {
    pub at: Time,
    pub reason: EndReason,
}

pub struct StoredMove {
    /// As a record lists it.
    pub json: String,
    pub score: i64,
    pub digest: Hash,
    pub played_at: Time,
}

/// A game in a list, and where a cursor would go on from.
#[derive(Clone, Copy)]
pub struct Listed {
    pub position: i64,
    pub id: Uuid,
}
