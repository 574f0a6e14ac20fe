//! What a record says besides its game.

use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::hash::Hash;
use super::json::{Blank, from_text, given};

/// What cannot be verified about a move. A verifier ignores it, so it may grow.
#[derive(Clone, Serialize, utoipa::ToSchema)]
pub struct MoveMeta {
    #[schema(required = false, format = DateTime)]
    pub played_at: String,
}

pub fn ignore<'de, D: Deserializer<'de>, T>(input: D) -> Result<Option<T>, D::Error> {
    IgnoredAny::deserialize(input).map(|_| None)
}

/// A hash that a record states.
#[derive(Clone, Copy, PartialEq)]
pub enum Claim {
    Of(Hash),
    /// Text that is no hash is a false claim, not a broken record.
    Nonsense,
    Blank,
}

impl From<Hash> for Claim {
    fn from(hash: Hash) -> Self {
        Self::Of(hash)
    }
}

impl Blank for Claim {
    fn is_blank(&self) -> bool {
        *self == Self::Blank
    }
}

impl Serialize for Claim {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Of(hash) => hash.serialize(output),
            Self::Nonsense => output.serialize_str("not a hash"),
            Self::Blank => output.serialize_str(""),
        }
    }
}

impl<'de> Deserialize<'de> for Claim {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        from_text(input, &[], |text| {
            Some(
                Hash::from_hex(text)
                    .map_or(if text.is_empty() { Self::Blank } else { Self::Nonsense }, Self::Of),
            )
        })
    }
}

/// A verdict's reason, and its detail.
pub type Mismatch = (&'static str, String);

impl Claim {
    #[inline]
    pub fn check(
        claim: Option<Self>,
        actual: Hash,
        reason: &'static str,
        what: &str,
    ) -> Result<(), Mismatch> {
        match given(claim) {
            Some(claim) if claim != actual.into() => {
                Err((reason, format!("{what} is {actual}, but the record claims another")))
            }
            _ => Ok(()),
        }
    }
}

/// What is claimed of a game after some move.
#[derive(Clone, Copy)]
pub struct Claims {
    pub score: Option<i64>,
    pub digest: Option<Claim>,
}

impl Claims {
    #[inline]
    pub fn check(self, score: u64, digest: Hash) -> Result<(), Mismatch> {
        if let Some(claimed) = self.score.filter(|&claimed| u64::try_from(claimed) != Ok(score)) {
            return Err((
                "score_mismatch",
                format!("the score is {score}, but the record claims {claimed}"),
            ));
        }
        Claim::check(self.digest, digest, "digest_mismatch", "the digest")
    }
}
