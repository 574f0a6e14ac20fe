//! The three ways in which storage changes. Each is all or nothing.

use super::{Ending, GameKey, Idempotency, Origin, StoredMove, Time, Version};

pub enum Change {
    /// Conflicts if a game has this idempotency key.
    Create { origin: Box<Origin>, version: Version, idempotency: Option<Idempotency> },
    /// Conflicts unless the game exists, at version `from`.
    Advance(Advance),
    /// Conflicts if the game is gone.
    Delete(GameKey),
}

/// A turn, an end, or both.
pub struct Advance {
    pub key: GameKey,
    pub from: Version,
    pub to: Version,
    /// The game's turn afterwards.
    pub turn: u32,
    pub at: Time,
    pub played: Option<StoredMove>,
    pub grant_id: Option<String>,
    pub ending: Option<Ending>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Commit {
    Done(GameKey),
    /// This change did nothing. The others in its batch are not affected.
    Conflict,
}
