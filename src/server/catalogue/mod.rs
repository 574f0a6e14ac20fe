//! Levels by name, with their versions.

pub mod compiled;
pub mod statistics;

use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;

use crate::server::admission::Permit;
use crate::server::games::live::unreadable;
use crate::server::games::{GameError, Games, Result};
use crate::server::store::{Change, Commit, LevelVersion, Named, Push, StoredLevel, Time};
use crate::wire::Error;
use crate::wire::hash::Hash;
use crate::wire::level::{Level, LevelJson, LevelText};

const MAX_NAME_BYTES: usize = 64;
/// Of one name. Its statistics come in one answer.
const MAX_VERSIONS: usize = 250;

/// A name needs no escaping in a URL, and is a file's name on any system.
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
    changed: Option<bool>,
    /// Only when one name is read. In canonical form.
    #[schema(value_type = Option<LevelJson>)]
    level: Option<LevelText>,
    /// With `level`. Newest first.
    versions: Option<Vec<VersionView>>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = LevelVersion)]
struct VersionView {
    #[schema(value_type = String)]
    level_hash: Hash,
    #[schema(value_type = String, format = DateTime)]
    pushed_at: Time,
}

impl CatalogueEntry {
    fn new(name: String, level_hash: Hash, pushed_at: Time) -> Self {
        Self { name, level_hash, pushed_at, changed: None, level: None, versions: None }
    }
}

impl Games {
    pub async fn push_level(
        self: &Arc<Self>,
        permit: &Permit,
        name: String,
        level: LevelJson,
    ) -> Result<CatalogueEntry> {
        let level = self.compile(permit, level).await?;
        let (level_hash, versions) = (level.raw_hash(), self.store.versions(&name).await?);
        let place = versions.iter().position(|version| version.level_hash == level_hash);
        let entry = |at, changed| CatalogueEntry {
            changed: Some(changed),
            ..CatalogueEntry::new(name.clone(), level_hash, at)
        };
        match place {
            Some(0) => return Ok(entry(versions[0].pushed_at, false)),
            None if versions.len() >= MAX_VERSIONS => {
                let detail = format!(
                    "has {MAX_VERSIONS} versions, which is the limit; use a new name, or delete this one with its statistics"
                );
                return Err(GameError::Invalid(Error::request("name", detail)));
            }
            _ => {}
        }
        let at = self.store.now();
        let push = Push {
            name: name.clone(),
            level_hash,
            at,
            rules: level.rules().into(),
            level: level.to_stored(false),
            zeros: statistics::zeros(&level),
        };
        self.store.commit(Change::Push(Box::new(push))).await?;
        Ok(entry(at, true))
    }

    pub async fn withdraw_level(&self, name: String) -> Result<()> {
        match self.store.commit(Change::Withdraw(name)).await? {
            Commit::Done(_) => Ok(()),
            Commit::Conflict => Err(GameError::LevelNotFound),
        }
    }

    /// The names after `name`, and whether more follow.
    pub async fn level_names(&self, name: &str, limit: u32) -> Result<(Vec<CatalogueEntry>, bool)> {
        let names = self.store.names_after(name, limit + 1).await?;
        let has_more = names.len() > limit as usize;
        let entry = |(name, newest): (_, LevelVersion)| {
            CatalogueEntry::new(name, newest.level_hash, newest.pushed_at)
        };
        Ok((names.into_iter().take(limit as usize).map(entry).collect(), has_more))
    }

    pub async fn level(
        &self,
        permit: &Permit,
        name: String,
        level_hash: Option<Hash>,
    ) -> Result<CatalogueEntry> {
        let (level, version) = self.version(permit, &name, level_hash).await?;
        let view =
            |LevelVersion { level_hash, pushed_at, .. }| VersionView { level_hash, pushed_at };
        let versions = Some(self.store.versions(&name).await?.into_iter().map(view).collect());
        let entry = CatalogueEntry::new(name, version.level_hash, version.pushed_at);
        Ok(CatalogueEntry { level: Some(level.canonical()), versions, ..entry })
    }

    pub(crate) async fn newest_level(
        &self,
        permit: &Permit,
        name: String,
    ) -> Result<(Level, Named)> {
        let (level, LevelVersion { version_key, .. }) = self.version(permit, &name, None).await?;
        Ok((level, Named { name, version_key }))
    }

    async fn compile(&self, permit: &Permit, level: LevelJson) -> Result<Level> {
        let levels = Arc::clone(&self.levels);
        permit.run(move || levels.sent(level)).await.map_err(GameError::Invalid)
    }

    async fn version(
        &self,
        permit: &Permit,
        name: &str,
        level_hash: Option<Hash>,
    ) -> Result<(Level, LevelVersion)> {
        let StoredLevel { version, rules, level } =
            self.store.level(name, level_hash).await?.ok_or(GameError::LevelNotFound)?;
        let levels = Arc::clone(&self.levels);
        let compiled = permit.run(move || levels.stored(rules, &level)).await;
        Ok((compiled.map_err(|error| unreadable("its level cannot be read", &error))?.0, version))
    }
}
