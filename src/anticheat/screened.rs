//! The result of screening one record.

use crate::verify::verdict::Verdict;
use crate::wire::hash::Hash;
use crate::wire::json;
use crate::wire::screen::Screen;

/// A record's verdict, and its evidence. [`screen`](crate::screen) has an example.
#[derive(Clone, Debug)]
pub struct Screened {
    pub(super) verdict: Verdict,
    pub(super) reference: Option<String>,
    pub(super) found: Option<Found>,
}

#[derive(Clone, Debug)]
pub(super) struct Found {
    pub(super) screen: Screen,
    /// The natural logarithm of the most that e was after any move.
    pub(super) peak: f64,
    /// In milliseconds.
    pub(super) created_at: Option<u64>,
    pub(super) commitment: Hash,
    /// The same for games of one level, seed and moves. Absent if there is no move.
    pub(super) likeness: Option<Hash>,
}

impl Screened {
    /// What [`verify`](crate::verify()) gives.
    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    /// Nothing, unless the record is valid.
    pub fn screen(&self) -> Option<&Screen> {
        Some(&self.found.as_ref()?.screen)
    }

    /// The record's `meta.reference`.
    pub fn reference(&self) -> Option<&str> {
        self.reference.as_deref()
    }

    /// The verdict with its `screen`, as `POST /replays?screen=true` sends it.
    pub fn to_json(&self) -> String {
        json::write(&self.clone().into_verdict().0)
    }

    pub(crate) fn into_verdict(mut self) -> Verdict {
        self.verdict.0.screen = self.screen().map(|screen| {
            serde_json::value::to_raw_value(screen).expect("our types have only string keys")
        });
        self.verdict
    }
}
