//! A level of the catalogue as the API shows it, and the condition on changing one.

use serde::Serialize;
use utoipa::ToSchema;

use crate::server::error::{GameError, Result};
use crate::server::store::{LevelVersion, Time};
use crate::wire::Code;
use crate::wire::hash::Hash;
use crate::wire::level::{LevelJson, LevelText};

/// A name in the catalogue, and one of its versions: the newest, unless another was asked for.
#[serde_with::skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub struct CatalogueEntry {
    pub name: String,
    #[schema(value_type = String)]
    level_hash: Hash,
    /// When this version last became the newest.
    #[schema(value_type = String, format = DateTime)]
    pushed_at: Time,
    /// Only in the answer to a `PUT`: whether the newest version was another before.
    pub(super) changed: Option<bool>,
    /// Only when one name is read, or with `full`. In canonical form.
    #[schema(value_type = Option<LevelJson>)]
    pub(super) level: Option<LevelText>,
    /// Only when one name is read. Newest first.
    pub(super) versions: Option<Vec<VersionView>>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = LevelVersion)]
pub(super) struct VersionView {
    #[schema(value_type = String)]
    pub level_hash: Hash,
    #[schema(value_type = String, format = DateTime)]
    pub pushed_at: Time,
}

impl CatalogueEntry {
    pub(super) fn new(name: String, level_hash: Hash, pushed_at: Time) -> Self {
        Self { name, level_hash, pushed_at, changed: None, level: None, versions: None }
    }
}

/// The `ETag` of a name. It changes with every push, even one that brings an earlier version back.
pub(super) fn etag(rank: i64, pushed_at: Time) -> String {
    format!("\"{rank}-{:x}\"", pushed_at.0)
}

/// A request's `If-Match` and `If-None-Match`, each `*` or a list of tags.
pub struct Condition {
    pub if_match: Option<String>,
    pub if_none_match: Option<String>,
}

impl Condition {
    /// Checks the name's newest version. Returns the rank that it must still have when the change is committed.
    pub(super) fn check(&self, newest: Option<&LevelVersion>) -> Result<Option<i64>> {
        let current = newest.map(|newest| etag(newest.rank, newest.pushed_at));
        // Proxies weaken a tag when they compress, and people leave out its quotes.
        let is_in = |tags: &String| {
            let mut tags = tags.split(',').map(|tag| tag.trim().trim_start_matches("W/"));
            current.as_ref().is_some_and(|current| {
                tags.any(|tag| tag == "*" || tag.trim_matches('"') == current.trim_matches('"'))
            })
        };
        match (self.if_match.as_ref().map(is_in), self.if_none_match.as_ref().map(is_in)) {
            (None, None) => Ok(None),
            (Some(false), _) | (_, Some(true)) => Err(level_changed()),
            _ => Ok(Some(newest.map_or(0, |newest| newest.rank))),
        }
    }
}

pub(super) fn level_changed() -> GameError {
    let detail = "someone has stored or deleted this level since you read it; read it again, and send its new ETag";
    GameError::new(Code::LevelChanged, detail)
}
