//! What a host asks of a journal, and what it is told.

use match3::Game;
use serde::{Deserialize, Serialize};

use super::answer::{Answer, Refusal};
use super::exchange::{Cursor, Next, Request};
use super::report::Report;
use crate::failure::Failure;
use crate::json::{Raw, object, write};

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verb {
    #[default]
    Open,
    Begin,
    AddPass,
    Start,
    Play,
    Follow,
    Finish,
    Record,
    Acknowledge,
    Sync,
}

object! {
    /// bindings/README.md says which fields each verb takes.
    pub struct Operation {
        pub op: Verb,
        /// The device's time, in UTC.
        pub now: String,
        pub id: Option<String>,
        pub token: Option<String>,
        /// The JSON that the verb works on, as a string, so that a caller's mistake in it is told as such.
        pub input: String,
        /// The board that a move was chosen on, as a view gave it.
        pub board: Option<Raw>,
        /// The pass with which the host's levels were fetched.
        pub levels_of: Option<String>,
        pub seen: Vec<Report>,
        pub cursor: Cursor,
        pub answer: Option<Answer>,
    }
}

impl Operation {
    /// Another tab or a sync may have changed the board since the player saw it.
    pub fn check_board(&self, game: &Game) -> Result<(), Failure> {
        match &self.board {
            Some(seen) if seen.get() != write(&game.board()) => Err(stale_turn()),
            _ => Ok(()),
        }
    }
}

pub fn stale_turn() -> Failure {
    Failure::new("stale_turn", "the board has changed since this move was chosen")
}

pub fn wrong_verb() -> Failure {
    Failure::invalid("op", "is not an operation of this function")
}

#[serde_with::skip_serializing_none]
#[derive(Default, Serialize)]
pub struct Told {
    /// There is none, and no save, until a game has begun.
    pub view: Option<Raw>,
    pub turns: Option<Vec<Raw>>,
    pub record: Option<Raw>,
    /// For the host to make. It then repeats the operation with `cursor` and the `answer`.
    request: Option<Request>,
    cursor: Option<Cursor>,
    failure: Option<Refusal>,
    /// A page of levels.
    pub levels: Option<Raw>,
    /// With the last page: the pass with which they were fetched.
    pub levels_of: Option<String>,
}

impl Told {
    /// After a step of a sync.
    pub fn go_on(&mut self, next: Next, cursor: Cursor, token: Option<String>) {
        match next {
            Next::Send(request) => {
                (self.request, self.cursor) = (Some(Request { token, ..request }), Some(cursor));
            }
            Next::Fail(refusal) => self.failure = Some(refusal),
            Next::Choose => {}
        }
    }
}
