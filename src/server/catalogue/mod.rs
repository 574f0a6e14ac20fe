//! Levels by name, with their versions.

mod compiled;
mod entry;
mod notes;
pub mod statistics;

use std::sync::Arc;

pub use compiled::Compiled;
pub use entry::{CatalogueEntry, Condition};
pub use notes::keep_comments;

use self::entry::{VersionView, etag, level_changed};
use super::admission::Permit;
use super::error::{GameError, Result};
use super::page::{PAGE_BYTES, Written, written};
use super::store::{LevelVersion, MAX_VERSIONS, Push, Store, StoredLevel};
use crate::wire::hash::Hash;
use crate::wire::level::{Level, LevelJson};
use crate::wire::{Code, Error, json};

const MAX_NAME_BYTES: usize = 64;

/// Checks that a name needs no escaping in a URL, and is a file's name on any system.
pub fn check_level_name(field: &str, name: &str) -> std::result::Result<(), Error> {
    let is_plain = name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte));
    if is_plain && name.len() <= MAX_NAME_BYTES {
        return Ok(());
    }
    let detail = format!(
        "a level's name has 1 to {MAX_NAME_BYTES} of A-Z a-z 0-9 - _ . and begins with a letter or a digit"
    );
    Err(Error::request(field, detail))
}

fn not_found() -> GameError {
    let detail = "the catalogue has no such level; PUT /levels/{name} stores one";
    GameError::new(Code::LevelNotFound, detail)
}

pub struct Catalogue {
    store: Arc<Store>,
    pub compiled: Arc<Compiled>,
}

/// Which names to list.
pub struct Selection {
    pub prefix: String,
    pub after: String,
    pub limit: u32,
    /// Gives each level's text, and leaves out the levels that this refuses.
    pub full: Option<fn(&Level) -> bool>,
    /// Leaves the designers' notes out of that text.
    pub is_for_players: bool,
}

impl Catalogue {
    pub fn new(store: Arc<Store>) -> Self {
        Self { store, compiled: Arc::new(Compiled::new()) }
    }

    /// Makes a level the newest version of a name. Returns the name's new `ETag` too.
    pub async fn push(
        &self,
        permit: &Permit,
        name: String,
        level: LevelJson,
        condition: &Condition,
    ) -> Result<(CatalogueEntry, String)> {
        let compiled = Arc::clone(&self.compiled);
        let level = permit.run(move || compiled.sent(level)).await?;
        let level_hash = level.raw_hash();
        let answer = |rank, at, changed| {
            let mut entry = CatalogueEntry::new(name.clone(), level_hash, at);
            entry.changed = Some(changed);
            Ok((entry, etag(rank, at)))
        };
        let stored = StoredLevel {
            rules: level.rules().into(),
            level: level.canonical_json().into(),
            meta: Some(level.notes()).filter(|notes| !notes.is_empty()).map(json::write),
        };
        let newest = self.store.level(&name, None).await?;
        // The condition comes second, so that the retry of a push that has landed is no conflict.
        if let Some((newest, old)) = &newest
            && (newest.level_hash, &old.meta) == (level_hash, &stored.meta)
        {
            return answer(newest.rank, newest.pushed_at, false);
        }
        let if_rank = condition.check(newest.as_ref().map(|(newest, _)| newest))?;
        let (at, zeros) = (self.store.now(), statistics::zeros(&level));
        let push = Push { name: name.clone(), level_hash, at, level: stored, zeros, if_rank };
        if let Some(rank) = self.store.push_level(push).await? {
            return answer(rank, at, true);
        }
        let versions = self.store.versions(&name).await?;
        match versions.first() {
            Some(twin) if twin.level_hash == level_hash && if_rank.is_none() => {
                answer(twin.rank, twin.pushed_at, false)
            }
            Some(newest) if if_rank.is_none_or(|rank| rank == newest.rank) => {
                let detail = format!(
                    "has {MAX_VERSIONS} versions, which is the limit; use a new name, or delete this one with its statistics"
                );
                Err(Error::request("name", detail).into())
            }
            _ => Err(level_changed()),
        }
    }

    pub async fn withdraw(&self, name: &str, condition: &Condition) -> Result<()> {
        let (newest, _) = self.store.level(name, None).await?.ok_or_else(not_found)?;
        let if_rank = condition.check(Some(&newest))?;
        match (self.store.withdraw_level(name, if_rank).await?, if_rank) {
            (true, _) => Ok(()),
            (false, None) => Err(not_found()),
            (false, Some(_)) => Err(level_changed()),
        }
    }

    /// A page of names. Also returns the name to go on from, and whether more follow.
    pub async fn list(
        &self,
        permit: &Permit,
        Selection { prefix, mut after, limit, full, is_for_players }: Selection,
    ) -> Result<(Vec<Written>, String, bool)> {
        let (mut page, mut bytes) = (Vec::new(), 0);
        for (index, newest) in
            (0..).zip(self.store.newest_versions(&prefix, &after, limit + 1).await?)
        {
            if index == limit || bytes > PAGE_BYTES {
                return Ok((page, after, true));
            }
            after.clone_from(&newest.name);
            let mut entry = CatalogueEntry::new(newest.name, newest.level_hash, newest.pushed_at);
            if let Some(is_wanted) = full {
                let found = self.find(permit, &after, Some(newest.level_hash)).await?;
                let Some((level, _)) = found.filter(|(level, _)| is_wanted(level)) else {
                    continue;
                };
                let public = is_for_players.then(|| notes::for_players(level.notes()));
                entry.level = Some(level.standalone(public.as_ref().unwrap_or(level.notes())));
            }
            let entry = written(&entry);
            bytes += entry.get().len();
            page.push(entry);
        }
        Ok((page, after, false))
    }

    /// One version with its text, and the name's `ETag`.
    pub async fn read(
        &self,
        permit: &Permit,
        name: String,
        level_hash: Option<Hash>,
    ) -> Result<(CatalogueEntry, String)> {
        // The tag is read first. Read after a push that the text lacks, it would let a save undo that push.
        let versions = self.store.versions(&name).await?;
        let tag =
            versions.first().map(|new| etag(new.rank, new.pushed_at)).ok_or_else(not_found)?;
        let (level, version) = self.version(permit, &name, level_hash).await?;
        let view =
            |LevelVersion { level_hash, pushed_at, .. }| VersionView { level_hash, pushed_at };
        let mut entry = CatalogueEntry::new(name, version.level_hash, version.pushed_at);
        entry.level = Some(level.standalone(level.notes()));
        entry.versions = Some(versions.into_iter().map(view).collect());
        Ok((entry, tag))
    }

    /// The version with this hash, or else the newest.
    pub async fn version(
        &self,
        permit: &Permit,
        name: &str,
        level_hash: Option<Hash>,
    ) -> Result<(Level, LevelVersion)> {
        self.find(permit, name, level_hash).await?.ok_or_else(not_found)
    }

    pub async fn find(
        &self,
        permit: &Permit,
        name: &str,
        level_hash: Option<Hash>,
    ) -> Result<Option<(Level, LevelVersion)>> {
        let Some((version, stored)) = self.store.level(name, level_hash).await? else {
            return Ok(None);
        };
        let compiled = Arc::clone(&self.compiled);
        let level = permit.run(move || compiled.stored(stored.rules, &stored.with_meta())).await;
        let level =
            level.map_err(|error| GameError::unreadable("its level cannot be read", &error))?;
        Ok(Some((level, version)))
    }
}
