//! A record: a game written down, so that anyone can play it again.

use serde::{Deserializer, Serialize};

use super::Error;
use super::claims::{Claim, ignore};
use super::json::{even_if_empty, first_entries, given, strict_object};
use super::level::{Level, LevelJson, LevelText};
use super::moves::RecordedMove;
use super::seed::Seed;
use crate::engine::{Action, MAX_TURNS};

strict_object! {
    /// A game written down. To verify one, only `level`, `seed` and the moves themselves are needed:
    /// every score, digest, commitment and status that is present is a claim to check.
    #[derive(Clone, Default)]
    #[schema(as = Record)]
    pub struct RecordJson {
        /// Up to 128 characters. A verdict repeats it.
        #[serde(default, deserialize_with = "even_if_empty")]
        pub id: Option<String>,
        /// The default is the level's, or else the earliest that have all of its fields.
        #[schema(value_type = Option<i32>)]
        pub rules: Option<i64>,
        #[schema(value_type = LevelJson)]
        pub level: LevelText,
        /// Present only where the reader may see it.
        #[schema(value_type = Option<String>)]
        pub seed: Option<Seed>,
        /// The text that the first board was dealt from, if that was not the seed. It comes with the seed.
        #[schema(value_type = Option<String>)]
        pub deal: Option<Seed>,
        /// SHA-256 of the seed, in hex.
        #[schema(value_type = Option<String>)]
        pub commitment: Option<Claim>,
        #[serde(default, deserialize_with = "moves_that_count")]
        pub moves: Vec<RecordedMove>,
        pub score: Option<i64>,
        /// As in a game.
        pub status: Option<String>,
        #[schema(value_type = Option<String>)]
        pub digest: Option<Claim>,
        #[serde(default, deserialize_with = "ignore")]
        pub meta: Option<RecordMeta>,
    }
}

/// What cannot be verified about a game. A verifier ignores it, so it may grow.
#[serde_with::skip_serializing_none]
#[derive(Clone, Default, Serialize, utoipa::ToSchema)]
pub struct RecordMeta {
    /// `server` or `caller`.
    pub seed_source: Option<&'static str>,
    pub reference: Option<String>,
    /// As in a game.
    pub tags: Option<std::collections::BTreeMap<String, String>>,
    /// As in a game.
    pub level_hash: Option<String>,
    /// As in a game.
    pub level_name: Option<String>,
    /// As in a game.
    pub stars: Option<u8>,
    /// As in a game.
    pub pass: Option<String>,
    /// As in a game.
    pub number: Option<u32>,
    #[schema(format = DateTime)]
    pub created_at: Option<String>,
    #[schema(format = DateTime)]
    pub ended_at: Option<String>,
    /// As in a game.
    pub end_reason: Option<&'static str>,
    /// When the time of a game with a `time_limit` is up.
    #[schema(format = DateTime)]
    pub ends_at: Option<String>,
    /// True for a game whose player held the seed, and so could look ahead.
    pub offline: Option<bool>,
    /// In the feed, true for a game whose stored moves no longer replay. Its level and moves are then empty.
    pub damaged: Option<bool>,
}

/// Reads a record's moves and keeps the first `MAX_TURNS + 1`, to bound the memory used. No game
/// allows the last of those, so the moves that are dropped cannot change the verdict.
fn moves_that_count<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<RecordedMove>, D::Error> {
    first_entries::<{ MAX_TURNS as usize + 1 }, _, _>(input)
}

impl RecordJson {
    /// The moves as the engine's actions. An error names the index of the malformed move.
    pub fn actions(&self) -> Result<Vec<Action>, Error> {
        let mut actions = Vec::with_capacity(self.moves.len());
        for (index, recorded) in self.moves.iter().enumerate() {
            actions.push(
                recorded.action().map_err(|error| error.in_field(&format!("moves[{index}]")))?,
            );
        }
        Ok(actions)
    }

    /// Validates `level`, which is `self.level` parsed. The record or the level may name the version
    /// of the rules, and they must agree. If neither does, the earliest version that fits is used,
    /// so that a new version never changes an old record's verdict.
    pub fn accept(&self, mut level: LevelJson) -> Result<Level, Error> {
        level.rules = match (given(self.rules), given(level.rules)) {
            (Some(ours), Some(its)) if ours != its => {
                return Err(Error::request(
                    "rules",
                    format!("is {ours}, but the level's is {its}"),
                ));
            }
            (ours, its) => ours.or(its),
        };
        let accepted = match level.rules {
            Some(_) => Level::accept(level),
            None => Level::accept_as_earliest(&level),
        };
        accepted.map_err(|error| error.in_field("level"))
    }
}
