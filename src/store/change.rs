//! The three ways in which storage changes. Each is all or nothing.

use super::{Clock, Ending, GameKey, Idempotency, Origin, StoredMove, Time, Version};

pub enum Change {
    /// Conflicts if a game has this idempotency key.
    Create { origin: Box<Origin>, version: Version, idempotency: Option<Idempotency> },
    /// Conflicts unless the game exists, at version `from`.
    Advance(Advance),
    /// Conflicts if the game is gone.
    Delete(GameKey),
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
    pub played: Vec<StoredMove>,
    /// The id of each grant among them, and the turn after it.
    pub grants: Vec<(String, u32)>,
    /// Only where it starts or stops.
    pub clock: Option<Clock>,
    pub ending: Option<Ending>,
}

impl Advance {
    /// Each move, with the game's turn after it.
    pub(super) fn turns(&self) -> impl Iterator<Item = (u32, &StoredMove)> {
        (self.turn + 1 - self.played.len() as u32..).zip(&self.played)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Commit {
    Done(GameKey),
    /// This change did nothing. The others in its batch are not affected.
    Conflict,
}
