//! Brings one game on a device and on the server together, one request at a time.
//!
//! It holds no lock. Sending is safe to repeat, and each answer is checked against the ledger as it is by then, so the
//! player may play on, and another tab may sync, while a request is out.

use match3::internal::device::Claim;
use serde::{Deserialize, Serialize};

use super::answer::{Refusal, Served};
use super::ledger::Ledger;
use crate::failure::Failure;
use crate::json::{object, write};

/// The server takes 64 KiB and 1,000 moves. A move with its claims is under 200 bytes.
const MAX_MOVES_A_BATCH: u32 = 300;

/// With a body, it is a POST. Its path is relative to the server's URL.
#[serde_with::skip_serializing_none]
#[derive(Serialize)]
pub struct Request {
    pub path: String,
    pub body: Option<String>,
    pub token: Option<String>,
}

pub enum Next {
    Send(Request),
    /// The answer has been taken in, and no request follows from it alone.
    Choose,
    Fail(Refusal),
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Asked {
    #[default]
    Game,
    Record,
    Moves,
    Pass,
    /// To land a pass's next game.
    Create,
    /// To give up a number that the device has no game for.
    Skip,
    Levels,
}

object! {
    /// What one sync remembers between its requests. The host hands it back unread.
    pub struct Cursor {
        rounds: u32,
        pub asked: Asked,
        /// The most moves to send, once a batch has been too large.
        size: Option<u32>,
        /// The digests of the moves that were sent last.
        sent: Vec<Option<Claim>>,
        /// The ledger's knowledge when it was last asked about.
        known: String,
        /// Of a batch, while its game's record is fetched.
        refusal: Option<Refusal>,

        // The rest is a saga's.
        pub pass: String,
        pub game: String,
        /// The pass's `next` when it was last asked about.
        pub next: u32,
        /// The ids of the passes that need nothing more, and of the games that have been compared with the server's.
        pub done: Vec<String>,
        /// The ids of the games that the server was found to lack.
        pub missing: Vec<String>,
        /// Whether a grant has been sent since the pass was last read.
        pub has_spent: bool,
        /// Where the next page of levels begins.
        pub after: Option<String>,
        pub has_levels: bool,
        /// With which the sync fails once it has done what it can.
        pub failure: Option<Refusal>,
    }
}

impl Cursor {
    /// Counts a request against a sync's limit.
    pub fn count_round(&mut self, most: u32) -> Result<(), Failure> {
        self.rounds = self.rounds.saturating_add(1);
        if self.rounds > most {
            let detail = format!("moves are still unsent after {most} requests; sync again");
            return Err(Failure::new("sync_unfinished", &detail));
        }
        Ok(())
    }

    pub fn ask(&mut self, asked: Asked, path: String, body: Option<String>) -> Next {
        self.asked = asked;
        Next::Send(Request { path, body, token: None })
    }

    /// Asks for the game or its record, or sends its moves.
    pub fn ask_of(&mut self, ledger: &Ledger, asked: Asked) -> Next {
        self.known = ledger.knowledge();
        let (route, body) = match asked {
            Asked::Moves => {
                let start = format!(r#""expected_turn":{}"#, ledger.confirmed.len());
                ("/moves", Some(self.batch(ledger, &start)))
            }
            Asked::Record => ("/record", None),
            _ => ("", None),
        };
        self.ask(asked, format!("games/{}{route}", ledger.id), body)
    }

    /// A body of these fields, and as many of the unsent moves as a request takes.
    pub fn batch(&mut self, ledger: &Ledger, fields: &str) -> String {
        let mut moves = ledger.unsent.clone();
        moves.truncate(self.size.unwrap_or(MAX_MOVES_A_BATCH) as usize);
        self.sent = moves.iter().map(|played| played.digest).collect();
        let finishes = ledger.given_up && moves.len() == ledger.unsent.len();
        let finish = if finishes { r#","finish":true"# } else { "" };
        format!(r#"{{{fields},"moves":{}{finish}}}"#, write(&moves))
    }

    /// The digest of the move that a refusal names.
    pub fn refused_move(&self, refusal: &Refusal) -> Option<Claim> {
        *self.sent.get(refusal.index? as usize)?
    }

    pub fn hear_refusal(&mut self, ledger: &Ledger, refusal: Refusal) -> Next {
        let is_batch = matches!(self.asked, Asked::Moves | Asked::Create);
        if refusal.status == 413 && is_batch && self.sent.len() > 1 {
            self.size = Some(self.sent.len().div_ceil(2) as u32);
            return Next::Choose;
        }
        let is_conflict = matches!(refusal.status, 409 | 422) && refusal.code() != "not_offline";
        if self.asked != Asked::Moves || !is_conflict {
            return Next::Fail(refusal);
        }
        self.refusal = Some(refusal);
        self.ask(Asked::Record, format!("games/{}/record", ledger.id), None)
    }

    /// Takes in a game or a record. On an error, the ledger is unfit to keep.
    pub fn hear(&mut self, ledger: &mut Ledger, served: &Served) -> Result<Next, Failure> {
        if self.asked != Asked::Record {
            let is_on_line = ledger.confirm(served);
            return Ok(if is_on_line { Next::Choose } else { self.ask_of(ledger, Asked::Record) });
        }
        let refusal = self.refusal.take();
        // What another tab has learnt meanwhile may be newer than this record, which would then look like a restore.
        if ledger.knowledge() != self.known {
            return Ok(Next::Choose);
        }
        ledger.rebase(served)?;
        // A move is dropped only if the server refuses that very move, on a game that this device knows in full.
        if let Some(refusal) = refusal.filter(|_| ledger.knowledge() == self.known) {
            match self.refused_move(&refusal) {
                Some(digest) => ledger.drop_from(digest, refusal.code()),
                None => return Ok(Next::Fail(refusal)),
            }
        }
        Ok(Next::Choose)
    }
}
