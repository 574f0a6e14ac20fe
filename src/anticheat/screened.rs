//! The result of screening one record.

use serde::{Deserialize, Serialize};

use super::evidence::Peak;
use super::meta::Meta;
use crate::verify::verdict::{Verdict, VerdictJson};
use crate::wire::hash::Hash;
use crate::wire::json;
use crate::wire::screen::Screen;

/// A record's verdict, and its evidence. [`screen`](crate::screen) has an example.
#[derive(Clone, Debug)]
pub struct Screened {
    pub(super) verdict: Verdict,
    pub(super) reference: Option<String>,
    pub(super) found: Option<Found>,
    /// Present for a valid record, and for a live game whose seed is hidden.
    pub(super) summary: Option<GameSummary>,
}

/// What screening found in a valid record.
#[derive(Clone, Debug)]
pub(super) struct Found {
    pub screen: Screen,
    /// A hash that copies of the game share.
    pub likeness: Option<Hash>,
}

/// What a player's evidence needs of one game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct GameSummary {
    pub key: GameKey,
    pub turns: u32,
    /// Whether the game has no swap, tap or boost.
    pub is_empty: bool,
    /// In milliseconds since 1970.
    pub created_at: Option<u64>,
    /// The peak of the whole game, and then those of ever shorter tails.
    pub peaks: Box<[Peak]>,
    /// How far the game, or its screening, has read the stream.
    pub read_to: u64,
}

impl GameSummary {
    /// A live game on a hidden seed counts as dealt, with no evidence until it ends.
    pub fn of_live_game(verdict: &VerdictJson, meta: &Meta) -> Option<Self> {
        let live = meta.live.as_ref()?;
        Some(Self {
            key: GameKey::new(live.commitment, Hash::of(verdict.id.as_ref()?)),
            turns: 0,
            is_empty: live.is_empty,
            created_at: meta.created_at,
            peaks: [Peak { from: 0, ln: 0.0 }].into(),
            // Without a replay, any refill may have been seen.
            read_to: if live.is_empty { 0 } else { u32::MAX.into() },
        })
    }
}

/// Tells games apart, by the first bytes of two hashes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(super) struct GameKey {
    seed: [u8; 12],
    game: [u8; 12],
}

impl GameKey {
    /// A game is known by its `id`, which lasts while it is played, or else by its digest. Only a
    /// record that was replayed has a key.
    pub fn of(verdict: &VerdictJson) -> Option<Self> {
        let game = verdict.id.as_ref().filter(|id| !id.is_empty()).map(Hash::of).or(verdict.digest);
        Some(Self::new(verdict.commitment?, game?))
    }

    fn new(commitment: Hash, game: Hash) -> Self {
        let start = |hash: Hash| std::array::from_fn(|index| hash.0[index]);
        Self { seed: start(commitment), game: start(game) }
    }

    pub fn has_seed_of(&self, other: &Self) -> bool {
        self.seed == other.seed
    }
}

impl From<GameKey> for String {
    fn from(key: GameKey) -> Self {
        const_hex::encode([key.seed, key.game].as_flattened())
    }
}

impl TryFrom<String> for GameKey {
    type Error = const_hex::FromHexError;

    fn try_from(hex: String) -> Result<Self, Self::Error> {
        let mut halves = [[0; 12]; 2];
        const_hex::decode_to_slice(hex, halves.as_flattened_mut())?;
        Ok(Self { seed: halves[0], game: halves[1] })
    }
}

impl Screened {
    /// What [`verify`](crate::verify()) gives.
    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    /// The evidence, if the record is valid.
    pub fn screen(&self) -> Option<&Screen> {
        Some(&self.found.as_ref()?.screen)
    }

    /// Whether the record has no seed because its game has not ended.
    pub fn is_live_game(&self) -> bool {
        self.found.is_none() && self.summary.is_some()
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
