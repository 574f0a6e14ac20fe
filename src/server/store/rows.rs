//! What is stored about a game.

use uuid::Uuid;

use super::Time;
use crate::engine::{EndReason, named};
use crate::wire::hash::Hash;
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
    /// In canonical form, with the features that it needs.
    pub level: String,
    pub seed: Seed,
    pub seed_source: SeedSource,
    pub reference: Option<String>,
    pub named: Option<Named>,
    pub created_at: Time,
}

/// Where in the catalogue a game's level came from.
#[derive(Clone)]
pub struct Named {
    pub name: String,
    pub version_key: i64,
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
    pub clock: Option<Clock>,
    pub ending: Option<Ending>,
}

/// Of a timed game that has been started.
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

impl Ending {
    /// A node of format 1 takes a reason that it does not know for damage, and its feed passes the
    /// game by. So a later reason is stored as one of its own, and a replay finds the true one.
    pub(super) fn stored_reason(self) -> &'static str {
        match self.reason {
            EndReason::TimeLimit => EndReason::Expired,
            EndReason::Countdown => EndReason::NoMoves,
            first @ (EndReason::GoalsMet
            | EndReason::NoMoves
            | EndReason::TurnLimit
            | EndReason::MoveLimit
            | EndReason::Player
            | EndReason::Expired) => first,
        }
        .name()
    }
}

pub struct StoredMove {
    /// As a record lists it.
    pub json: String,
    pub check: Check,
    pub played_at: Time,
}

/// What a stored move must lead to.
#[derive(Clone, Copy)]
pub enum Check {
    Whole {
        score: i64,
        digest: Hash,
    },
    /// The start of the digest, of a game that has been packed.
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
    /// Of the game and the amounts.
    pub terms: Hash,
}

/// A game in a list, and where a cursor would go on from.
#[derive(Clone, Copy)]
pub struct Listed {
    pub position: i64,
    pub id: Uuid,
}
