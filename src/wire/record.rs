//! A record: a game written down, so that anyone can play it again.

use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::hash::Hash;
use super::json::{first_entries, from_text, strict_object};
use super::level::LevelJson;
use super::moves::RecordedMove;
use super::seed::Seed;
use crate::engine::MAX_TURNS;

strict_object! {
    /// A game written down. To verify one, only `level`, `seed` and the moves themselves are needed:
    /// every score, digest, commitment and status that is present is a claim to check.
    pub struct Record {
        /// Up to 128 characters. A verdict repeats it.
        pub id: Option<String>,
        /// The default is 1, for ever.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "server", schema(value_type = Option<i32>))]
        pub rules: Option<i64>,
        pub level: LevelJson,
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
        #[serde(default, deserialize_with = "ignore")]
        pub meta: Option<RecordMeta>,
    }
}

/// What cannot be verified about a game. A verifier ignores it, so it may grow.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct RecordMeta {
    /// `server` or `caller`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed_source: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reference: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "server", schema(format = DateTime))]
    pub created_at: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "server", schema(format = DateTime))]
    pub ended_at: Option<String>,
    /// As in a game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end_reason: Option<&'static str>,
    /// In the feed, true for a game whose stored moves no longer replay. Its level and moves are then empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damaged: Option<bool>,
}

/// What cannot be verified about a move. A verifier ignores it, so it may grow.
#[derive(Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct MoveMeta {
    #[cfg_attr(feature = "server", schema(required = false, format = DateTime))]
    pub played_at: String,
}

/// The move after a game's last turn is refused, so none after that can change a verdict.
fn moves_that_count<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<RecordedMove>, D::Error> {
    first_entries::<{ MAX_TURNS as usize + 1 }, _, _>(input)
}

pub fn ignore<'de, D: Deserializer<'de>, T>(input: D) -> Result<Option<T>, D::Error> {
    IgnoredAny::deserialize(input).map(|_| None)
}

/// A hash that a record states. Text that is no hash is a false claim, not a broken record.
#[derive(Clone, Copy, PartialEq)]
pub struct Claim(Option<Hash>);

impl From<Hash> for Claim {
    fn from(hash: Hash) -> Self {
        Self(Some(hash))
    }
}

impl Serialize for Claim {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(output)
    }
}

impl<'de> Deserialize<'de> for Claim {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        from_text(input, |text| Ok(Self(Hash::from_hex(text))))
    }
}
