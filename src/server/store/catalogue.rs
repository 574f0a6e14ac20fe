//! Reading the catalogue of levels, and its statistics.

use super::value::{Row, Value};
use super::{Store, StoreError, Time};
use crate::wire::hash::Hash;

type Result<T> = std::result::Result<T, StoreError>;

pub struct LevelVersion {
    pub version_key: i64,
    pub level_hash: Hash,
    pub pushed_at: Time,
}

impl LevelVersion {
    fn read(row: &mut Row) -> Result<Self> {
        Ok(Self { version_key: row.take()?, level_hash: row.take()?, pushed_at: Time(row.take()?) })
    }
}

pub struct StoredLevel {
    pub version: LevelVersion,
    pub rules: i64,
    /// As in an [`GameRow`](super::GameRow).
    pub level: String,
}

pub struct Count {
    pub version_key: i64,
    pub counter: String,
    pub bucket: i64,
    pub games: i64,
}

impl Store {
    /// The version with this hash, or else the newest.
    pub async fn level(&self, name: &str, level_hash: Option<Hash>) -> Result<Option<StoredLevel>> {
        let sql = "SELECT version_key, level_hash, pushed_at, rules, level FROM versions
            WHERE name = $1 AND level_hash = coalesce($2, level_hash) ORDER BY rank DESC LIMIT 1";
        let read = |row: &mut Row| {
            Ok(StoredLevel {
                version: LevelVersion::read(row)?,
                rules: row.take()?,
                level: row.take()?,
            })
        };
        self.one(sql, vec![name.into(), level_hash.into()], read).await
    }

    /// Newest first.
    pub async fn versions(&self, name: &str) -> Result<Vec<LevelVersion>> {
        let sql = "SELECT version_key, level_hash, pushed_at FROM versions WHERE name = $1 ORDER BY rank DESC";
        self.all(sql, vec![name.into()], LevelVersion::read).await
    }

    /// The names after `name`, each with its newest version.
    pub async fn names_after(&self, name: &str, limit: u32) -> Result<Vec<(String, LevelVersion)>> {
        let sql = "SELECT name, version_key, level_hash, pushed_at FROM versions AS one
            WHERE name > $1 AND rank = (SELECT max(rank) FROM versions WHERE name = one.name) ORDER BY name LIMIT $2";
        let read = |row: &mut Row| Ok((row.take()?, LevelVersion::read(row)?));
        self.all(sql, vec![name.into(), Value::Integer(limit.into())], read).await
    }

    /// Of all of a name's versions, at one moment, with each counter's buckets in order.
    pub async fn counts(&self, name: &str) -> Result<Vec<Count>> {
        let sql = "SELECT version_key, counter, bucket, games FROM versions JOIN tallies USING (version_key)
            WHERE name = $1 ORDER BY bucket";
        let read = |row: &mut Row| {
            Ok(Count {
                version_key: row.take()?,
                counter: row.take()?,
                bucket: row.take()?,
                games: row.take()?,
            })
        };
        self.all(sql, vec![name.into()], read).await
    }
}
