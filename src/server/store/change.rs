//! The ways in which storage changes. Each is all or nothing.

use uuid::Uuid;

use super::rows::{Clock, Ending, GameKey, GameRow, Idempotency, Order, Version};
use super::time::Time;
use super::value::Statement;
use crate::engine::Status;
use crate::wire::hash::Hash;

pub enum Change {
    /// Conflicts if a game has this id or idempotency key, or its pass has changed.
    Create(Box<Create>),
    /// Conflicts unless the game is at version `from`, any order is unpaid, and any pass is unchanged.
    Advance(GameKey, Advance),
    /// Conflicts if the game is gone.
    Delete(GameKey),
    /// Conflicts unless the game is at `version`.
    Pack(GameKey, Pack),
    /// A rare change, in SQL that both databases take. Conflicts unless its last statement returns a row.
    Script(Scope, Vec<Statement>),
}

/// What a script touches, as far as that matters to a database.
pub enum Scope {
    /// The rows that these locks guard.
    Rows(Vec<Lock>),
    /// Any number of rows, so PostgreSQL keeps every other commit out meanwhile. Only recovery needs that.
    Everything,
    /// It completes an erasure, so SQLite empties its log, which has copies of what was deleted.
    Erasure,
}

/// Names rows that only one node may write at a time. If two share a number, they only take turns.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Lock(pub i64);

impl Lock {
    pub const CATALOGUE: Self = Self::game(-1);
    pub const PACKING_WATERMARK: Self = Self::game(-2);

    /// The high bytes spell "M3", which keeps clear of other programs' advisory locks.
    pub const fn game(key: GameKey) -> Self {
        Self(0x4D33 << 48 ^ key)
    }

    pub fn pass(id: Uuid) -> Self {
        Self(id.as_u64_pair().0 as i64)
    }

    /// For an order, an idempotency key or an erased reference.
    pub fn row(Hash(hash): Hash) -> Self {
        Self(i64::from_be_bytes(std::array::from_fn(|index| hash[index])))
    }
}

/// Replaces an ended game's moves with `bytes`.
pub struct Pack {
    pub version: Version,
    pub bytes: Vec<u8>,
    /// Whether their rows become [leftovers](super::leftovers), and are deleted later.
    pub leaves_rows: bool,
}

pub struct Create {
    pub row: GameRow,
    pub version: Version,
    pub idempotency: Option<Idempotency>,
    pub pass: Option<PassUpdate>,
    /// The turns that it is created with, and any end. They have no order and no pass of their own.
    pub first_turns: Option<Advance>,
}

/// Some turns, a start or an end.
pub struct Advance {
    pub from: Version,
    pub to: Version,
    /// The game's turn afterwards.
    pub turn: u32,
    pub at: Time,
    /// The moves that lead up to `turn`.
    pub played: Vec<NewMove>,
    /// The id of each grant among the moves, and the turn after it.
    pub grants: Vec<(String, u32)>,
    /// Whether those grants come out of a pass's allowance.
    pub from_allowance: bool,
    /// The purchase that the last move delivers.
    pub order: Option<Box<Order>>,
    /// The pass that pays for the grants.
    pub pass: Option<Box<PassUpdate>>,
    /// A clock that starts, and the game's deadline from then on.
    pub clock: Option<(Clock, Time)>,
    /// The new status, if it changes.
    pub status: Option<Status>,
    /// What to add to the statistics of the game's level.
    pub counts: Vec<(Counter, i64)>,
    pub ending: Option<Ending>,
}

impl Advance {
    /// Each move, with the game's turn after it.
    pub(super) fn turns(&self) -> impl Iterator<Item = (u32, &NewMove)> {
        (self.turn + 1 - self.played.len() as u32..).zip(&self.played)
    }
}

/// What a pass has used. In a change, it replaces what is stored if that is still at `revision`.
#[derive(Clone)]
pub struct PassUpdate {
    pub id: Uuid,
    pub revision: i64,
    /// The number of the game that it waits for.
    pub next: u32,
    pub spent: String,
}

pub struct NewMove {
    /// The move as a record lists it.
    pub json: String,
    pub score: i64,
    pub digest: Hash,
}

/// Names one number in the statistics of a level's version.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Counter {
    pub version_key: i64,
    /// A status, or a name from `catalogue::statistics`.
    pub name: &'static str,
    pub bucket: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Commit {
    /// The change landed. The number is the game's key, or the first that a script returned.
    Done(i64),
    /// The change did nothing. The others in its batch are not affected.
    Conflict,
}
