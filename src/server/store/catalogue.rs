//! The catalogue of levels, and its statistics.

use super::change::{Lock, Scope};
use super::time::Time;
use super::value::{Row, Statement, Value};
use super::{Result, Store};
use crate::wire::hash::Hash;

/// The most versions of one name, since its statistics come in one answer.
pub const MAX_VERSIONS: i64 = 250;

/// Makes a level the newest of its name, unless the newest has another rank than `$7`, or there is no room.
const PUSH: &str = "INSERT INTO level_versions (name, level_hash, pushed_at, rules, level, meta, rank)
    SELECT CAST($1 AS text), $2, $3, $4, $5, $6, newest + 1
    FROM (SELECT coalesce(max(rank), 0) AS newest, count(*) FILTER (WHERE level_hash <> $2) AS others FROM level_versions WHERE name = $1) AS stored
    WHERE newest = coalesce($7, newest) AND others < $8
    ON CONFLICT (name, level_hash) DO UPDATE
    SET rank = excluded.rank, pushed_at = excluded.pushed_at, meta = excluded.meta, superseded_at = NULL";
const SUPERSEDE: &str = "UPDATE level_versions SET superseded_at = $1
    WHERE name = $2 AND superseded_at IS NULL AND rank < (SELECT max(rank) FROM level_versions WHERE name = $2)";
const START_COUNTER: &str = "INSERT INTO counters (counter, bucket, games, version_key)
    SELECT $1, $2, 0, version_key FROM level_versions WHERE name = $3 AND level_hash = $4 ON CONFLICT DO NOTHING";
const RANK_IF_PUSHED: &str = "SELECT rank FROM level_versions
    WHERE name = $1 AND level_hash = $2 AND pushed_at = $3 AND superseded_at IS NULL";

/// Withdraws a name, unless its newest version has another rank than `$2`. Games in other transactions
/// may still be adding to its counters, so those are only noted here, for [`Store::delete_counters`].
const WITHDRAW: [&str; 2] = [
    "INSERT INTO watermarks SELECT 'withdrawn ' || version_key, version_key FROM level_versions WHERE name = $1
        AND coalesce((SELECT max(rank) FROM level_versions WHERE name = $1) = $2, TRUE)",
    "DELETE FROM level_versions WHERE name = $1
        AND coalesce((SELECT max(rank) FROM level_versions WHERE name = $1) = $2, TRUE) RETURNING rank",
];
const DELETE_COUNTERS: [&str; 2] = [
    "DELETE FROM counters WHERE version_key = $1",
    "DELETE FROM watermarks WHERE name = 'withdrawn ' || CAST($1 AS bigint)",
];

macro_rules! select_versions {
    ($more:literal, $conditions:literal) => {
        concat!(
            "SELECT name, version_key, rank, level_hash, pushed_at, superseded_at",
            $more,
            " FROM level_versions WHERE ",
            $conditions
        )
    };
}

pub struct LevelVersion {
    pub name: String,
    pub version_key: i64,
    /// Counts the pushes of its name. The newest version has the highest.
    pub rank: i64,
    pub level_hash: Hash,
    pub pushed_at: Time,
    pub superseded_at: Option<Time>,
}

impl LevelVersion {
    fn read(row: &mut Row) -> Result<Self> {
        Ok(Self {
            name: row.take()?,
            version_key: row.take()?,
            rank: row.take()?,
            level_hash: row.take()?,
            pushed_at: Time(row.take()?),
            superseded_at: row.optional()?.map(Time),
        })
    }
}

/// A level as the catalogue keeps it.
pub struct StoredLevel {
    pub rules: i64,
    /// In canonical form.
    pub level: String,
    /// The designer's own fields, as a JSON object.
    pub meta: Option<String>,
}

impl StoredLevel {
    /// The two objects as one.
    pub fn with_meta(&self) -> String {
        let meta = self.meta.as_deref().and_then(|meta| meta.strip_suffix('}'));
        match meta.zip(self.level.strip_prefix('{')) {
            Some((meta, level)) => format!("{meta},{level}"),
            None => self.level.clone(),
        }
    }
}

pub struct Push {
    pub name: String,
    pub level_hash: Hash,
    pub at: Time,
    pub level: StoredLevel,
    /// The counters and buckets that its statistics show even at 0.
    pub zeros: Vec<(&'static str, i64)>,
    /// The rank that the name's newest version must have, or 0 if it must have none.
    pub if_rank: Option<i64>,
}

pub struct Count {
    pub version_key: i64,
    pub counter: String,
    pub bucket: i64,
    pub games: i64,
}

impl Store {
    /// Returns the version's new rank, or nothing if it was not pushed.
    pub async fn push_level(&self, push: Push) -> Result<Option<i64>> {
        let Push { name, level_hash, at, level, zeros, if_rank } = push;
        let (name, hash, at) = (|| Value::from(&*name), || level_hash.into(), || at.0.into());
        let row = vec![
            name(),
            hash(),
            at(),
            level.rules.into(),
            Value::Text(level.level),
            level.meta.as_deref().into(),
            if_rank.into(),
            MAX_VERSIONS.into(),
        ];
        let mut script = vec![(PUSH, row), (SUPERSEDE, vec![at(), name()])];
        script.extend(zeros.into_iter().map(|(counter, bucket)| {
            (START_COUNTER, vec![counter.into(), bucket.into(), name(), hash()])
        }));
        script.push((RANK_IF_PUSHED, vec![name(), hash(), at()]));
        self.change_catalogue(script).await
    }

    /// Takes a name out of the catalogue, and returns whether it did.
    pub async fn withdraw_level(&self, name: &str, if_rank: Option<i64>) -> Result<bool> {
        let script = WITHDRAW.map(|sql| (sql, vec![name.into(), if_rank.into()]));
        let withdrawn = self.change_catalogue(script.into()).await?.is_some();
        if let Err(error) = self.delete_counters().await {
            tracing::warn!(%error, "a deleted level's counters stay until the next level is deleted");
        }
        Ok(withdrawn)
    }

    /// Deletes the counters of withdrawn versions, which nothing reads. The next call takes any that this one leaves.
    async fn delete_counters(&self) -> Result<()> {
        let sql = "SELECT value FROM watermarks WHERE name LIKE 'withdrawn %' LIMIT $1";
        let keys: Vec<i64> = self.all(sql, vec![(2 * MAX_VERSIONS).into()], Row::take).await?;
        if !keys.is_empty() && self.outlast_writers("counters").await? {
            let delete = |key: i64| DELETE_COUNTERS.map(|sql| (sql, vec![key.into()]));
            self.change_catalogue(keys.into_iter().flat_map(delete).collect()).await?;
        }
        Ok(())
    }

    async fn change_catalogue(&self, script: Vec<Statement>) -> Result<Option<i64>> {
        self.run(Scope::Rows(vec![Lock::CATALOGUE]), script).await
    }

    /// The version with this hash, or else the newest.
    pub async fn level(
        &self,
        name: &str,
        level_hash: Option<Hash>,
    ) -> Result<Option<(LevelVersion, StoredLevel)>> {
        let sql = select_versions!(
            ", rules, level, meta",
            "name = $1 AND level_hash = coalesce($2, level_hash) ORDER BY rank DESC LIMIT 1"
        );
        let read = |row: &mut Row| {
            let version = LevelVersion::read(row)?;
            Ok((
                version,
                StoredLevel { rules: row.take()?, level: row.take()?, meta: row.optional()? },
            ))
        };
        self.one(sql, vec![name.into(), level_hash.into()], read).await
    }

    /// A name's versions, newest first.
    pub async fn versions(&self, name: &str) -> Result<Vec<LevelVersion>> {
        let sql = select_versions!("", "name = $1 ORDER BY rank DESC");
        self.all(sql, vec![name.into()], LevelVersion::read).await
    }

    /// The newest version of each name that starts with `prefix` and comes after `after`.
    pub async fn newest_versions(
        &self,
        prefix: &str,
        after: &str,
        limit: u32,
    ) -> Result<Vec<LevelVersion>> {
        let sql = select_versions!(
            "",
            "superseded_at IS NULL AND name > $1 AND name >= $2 AND name < $3 ORDER BY name LIMIT $4"
        );
        // No name has a character as late as `~`.
        let end = Value::Text(format!("{prefix}~"));
        self.all(sql, vec![after.into(), prefix.into(), end, limit.into()], LevelVersion::read)
            .await
    }

    /// The counters of all of a name's versions, at one moment, each with its buckets in order.
    pub async fn counts(&self, name: &str) -> Result<Vec<Count>> {
        // On PostgreSQL a counter is the sum of its shards.
        let sql = "SELECT version_key, counter, bucket, CAST(sum(games) AS bigint) FROM level_versions JOIN counters USING (version_key)
            WHERE name = $1 GROUP BY version_key, counter, bucket ORDER BY bucket";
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
