//! The ways in which storage changes. Each is all or nothing.

use super::{Clock, Ending, GameKey, GameRow, Idempotency, Order, Time, Version, Watermark};
use crate::engine::Status;
use crate::wire::hash::Hash;

/// A game's `level` where that is in `levels`. To a node of format 1, it is from a newer release.
pub(super) const SHARED_LEVEL: &str = r#"{"shared":1}"#;

pub enum Change {
    /// Conflicts if a game has this idempotency key.
    Create(Box<Create>),
    /// Conflicts unless the game exists, at version `from`, and any order is new.
    Advance(Advance),
    /// Conflicts if the game is gone.
    Delete(GameKey),
    /// Conflicts if the game is gone, or is to be packed and has another version.
    Compact(Compact),
    /// Makes a level the newest version of its name.
    Push(Box<Push>),
    /// Takes a name out of the catalogue. Conflicts if it is not there.
    Withdraw(String),
    /// Conflicts unless the mark is at `from`.
    Watermark { mark: Watermark, from: i64, to: i64 },
    /// No node of format 1 is left, so whatever they changed is listed again.
    FinishUpgrade,
}

pub struct Create {
    pub origin: GameRow,
    pub version: Version,
    pub idempotency: Option<Idempotency>,
    /// Otherwise the game has its own copy, as a node of format 1 needs.
    pub shares_level: bool,
}

impl Create {
    pub(super) fn own_level(&self) -> &str {
        if self.shares_level { SHARED_LEVEL } else { &self.origin.level }
    }
}

/// Some turns, a start or an end.
pub struct Advance {
    pub key: GameKey,
    pub from: Version,
    pub to: Version,
    /// The game's turn afterwards.
    pub turn: u32,
    pub at: Time,
    /// The moves that lead up to `turn`.
    pub played: Vec<NewMove>,
    /// The id of each grant among them, and the turn after it.
    pub grants: Vec<(String, u32)>,
    /// What the last of them pays for.
    pub order: Option<Box<Order>>,
    /// Only where it starts or stops.
    pub clock: Option<Clock>,
    /// Only where it changes.
    pub listing: Option<Listing>,
    /// What to add to the statistics of its level.
    pub tallies: Vec<(CounterDelta, i64)>,
    pub ending: Option<Ending>,
}

impl Advance {
    /// Each move, with the game's turn after it.
    pub(super) fn turns(&self) -> impl Iterator<Item = (u32, &NewMove)> {
        (self.turn + 1 - self.played.len() as u32..).zip(&self.played)
    }
}

pub struct NewMove {
    /// As a record lists it.
    pub json: String,
    pub score: i64,
    pub digest: Hash,
    pub played_at: Time,
}

#[derive(Clone, Copy)]
pub struct Listing {
    pub status: Status,
    pub created_at: Time,
}

/// One number in the statistics of a level's version.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct CounterDelta {
    pub version_key: i64,
    /// A status, or a name from `games::statistics`.
    pub counter: &'static str,
    pub bucket: i64,
}

/// Stores a game in a better way. Nobody who reads it can tell.
pub struct Compact {
    pub key: GameKey,
    pub version: Version,
    pub listing: Listing,
    pub packed: Option<Packed>,
}

pub struct Packed {
    pub moves: Vec<u8>,
    /// As in its [`GameRow`]. The game gives up any copy of its own.
    pub level: String,
}

pub struct Push {
    pub name: String,
    pub level_hash: Hash,
    pub at: Time,
    pub rules: i64,
    /// As in an [`GameRow`].
    pub level: String,
    /// The counters and buckets that its statistics show even at 0.
    pub zeros: Vec<(&'static str, i64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Commit {
    /// With the key of the game or the version.
    Done(i64),
    /// This change did nothing. The others in its batch are not affected.
    Conflict,
}
