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
    #[cfg_attr(feature = "server", schema(as = Record))]
    pub struct RecordJson {
        /// Up to 128 characters. A verdict repeats it.
        #[serde(default, deserialize_with = "even_if_empty", skip_serializing_if = "Option::is_none")]
        pub id: Option<String>,
        /// The default is the level's.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "server", schema(value_type = Option<i32>))]
        pub rules: Option<i64>,
        #[cfg_attr(feature = "server", schema(value_type = LevelJson))]
        pub level: LevelText,
        /// Present only where the reader may see it.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "server", schema(value_type = Option<String>))]
        pub seed: Option<Seed>,
        /// SHA-256 of the seed, in hex.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "server", schema(value_type = Option<String>))]
        pub commitment: Option<Claim>,
        #[serde(default, deserialize_with = "moves_that_count")]
        pub moves: Vec<RecordedMove>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub score: Option<i64>,
        /// As in a game.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub status: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "server", schema(value_type = Option<String>))]
        pub digest: Option<Claim>,
        #[serde(default, deserialize_with = "ignore", skip_serializing_if = "Option::is_none")]
        pub meta: Option<RecordMeta>,
    }
}

/// What cannot be verified about a game. A verifier ignores it, so it may grow.
#[derive(Clone, Default, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct RecordMeta {
    /// `server` or `caller`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed_source: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reference: Option<String>,
    /// As in a game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level_hash: Option<String>,
    /// As in a game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level_name: Option<String>,
    /// As in a game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stars: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "server", schema(format = DateTime))]
    pub created_at: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "server", schema(format = DateTime))]
    pub ended_at: Option<String>,
    /// As in a game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end_reason: Option<&'static str>,
    /// When the time of a game with a `time_limit` is up.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "server", schema(format = DateTime))]
    pub ends_at: Option<String>,
    /// True for a game whose player held the seed, and so could look ahead.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offline: Option<bool>,
    /// In the feed, true for a game whose stored moves no longer replay. Its level and moves are then empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damaged: Option<bool>,
}

/// The move after a game's last turn is refused, so none after that can change a verdict.
fn moves_that_count<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<RecordedMove>, D::Error> {
    first_entries::<{ MAX_TURNS as usize + 1 }, _, _>(input)
}

impl RecordJson {
    pub fn actions(&self) -> Result<Vec<Action>, Error> {
        let mut actions = Vec::with_capacity(self.moves.len());
        for (index, recorded) in self.moves.iter().enumerate() {
            actions.push(
                recorded.action().map_err(|error| error.in_field(&format!("moves[{index}]")))?,
            );
        }
        Ok(actions)
    }

    /// Its own level, once parsed, under the rules that either of the two names.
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
        Level::accept(level).map_err(|error| error.in_field("level"))
    }
}
