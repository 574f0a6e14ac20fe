//! Why a request for a game, a level or a pass fails.

use super::admission::Busy;
use super::store::StoreError;
use crate::engine::Refusal;
use crate::wire::{Code, Error};

pub type Result<T> = std::result::Result<T, GameError>;

#[derive(Debug)]
pub enum GameError {
    NotFound,
    /// Anything that its code, field and text describe in full.
    Invalid(Error),
    Refused(Refusal),
    /// The move with this index in a batch has failed.
    InBatch(usize, Box<GameError>),
    StaleTurn {
        turn: u32,
    },
    WrongNumber {
        next: u32,
    },
    /// A restore has lost the place of a feed's cursor. This is the cursor to go on from.
    LostCursor(String),
    NotStarted,
    TooSoon {
        wait_ms: u64,
    },
    Overloaded(Busy),
    StorageUnavailable,
    OutcomeUnknown,
    /// What is stored does not replay. The text says where, and holds no secret.
    Damaged(String),
}

impl GameError {
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        Self::Invalid(Error::new(code, detail))
    }

    pub fn at_move(self, index: usize) -> Self {
        Self::InBatch(index, Box::new(self))
    }

    /// For stored text that cannot be read.
    pub fn unreadable(what: &str, error: &Error) -> Self {
        Self::Damaged(format!("{what} ({error})"))
    }
}

impl From<Error> for GameError {
    fn from(error: Error) -> Self {
        Self::Invalid(error)
    }
}

impl From<Busy> for GameError {
    fn from(busy: Busy) -> Self {
        Self::Overloaded(busy)
    }
}

impl From<StoreError> for GameError {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Unavailable(cause) => {
                tracing::warn!(cause, "storage is unavailable");
                Self::StorageUnavailable
            }
            StoreError::Unknown(_) => Self::OutcomeUnknown,
            StoreError::Unreadable(cause) => Self::Damaged(cause),
        }
    }
}
