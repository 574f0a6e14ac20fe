//! Passes: what each allows, and how much of that has been used.

use uuid::Uuid;

use super::change::{Lock, PassUpdate, Scope};
use super::rows::{Idempotency, Tags, read_tags, write_tags};
use super::time::Time;
use super::value::{Row, Value};
use super::{Result, Store};
use crate::wire::hash::Hash;
use crate::wire::seed::Seed;

pub struct Pass {
    pub id: Uuid,
    pub reference: String,
    /// The seeds of its games are derived from this.
    pub secret: Seed,
    pub games: u32,
    /// In JSON, as `state.spent` is.
    pub allowance: String,
    /// The start of the names of its levels.
    pub levels: String,
    pub tags: Tags,
    pub created_at: Time,
    pub expires_at: Time,
    pub closed: bool,
    /// What it had spent in each database that a restore has replaced, separated by spaces.
    pub spent_before: String,
    pub state: PassUpdate,
}

impl Store {
    /// Returns false if a pass has this idempotency key.
    pub async fn create_pass(&self, pass: &Pass, idempotency: Option<Idempotency>) -> Result<bool> {
        let sql = "INSERT INTO passes (id, reference, secret, games, allowance, levels, tags, created_at, expires_at,
                idempotency_key, request_hash, spent, revision, next_number, closed)
            VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, 0, 1, 0) ON CONFLICT DO NOTHING RETURNING revision";
        let row = vec![
            pass.id.into(),
            pass.reference.as_str().into(),
            pass.secret.0.as_str().into(),
            pass.games.into(),
            pass.allowance.as_str().into(),
            pass.levels.as_str().into(),
            write_tags(&pass.tags),
            pass.created_at.0.into(),
            pass.expires_at.0.into(),
            idempotency.map(|idempotency| idempotency.key).into(),
            idempotency.map(|idempotency| idempotency.request).into(),
            pass.state.spent.as_str().into(),
        ];
        let locks = Vec::from_iter(idempotency.map(|idempotency| Lock::row(idempotency.key)));
        Ok(self.run(Scope::Rows(locks), vec![(sql, row)]).await?.is_some())
    }

    pub async fn close_pass(&self, id: Uuid) -> Result<()> {
        let sql = "UPDATE passes SET closed = 1, revision = revision + 1 WHERE id = $1";
        self.run(Scope::Rows(vec![Lock::pass(id)]), vec![(sql, vec![id.into()])]).await.map(drop)
    }

    /// Deletes up to `limit` of the passes that expired before `time`, and returns whether there were any.
    pub async fn delete_passes(&self, time: Time, limit: u32) -> Result<bool> {
        let sql = "SELECT id FROM passes WHERE expires_at < $1 LIMIT $2";
        self.delete_found_passes(sql, vec![time.0.into(), limit.into()]).await
    }

    /// Deletes the passes whose ids a query gives, and returns whether there were any.
    pub(super) async fn delete_found_passes(
        &self,
        sql: &'static str,
        parameters: Vec<Value>,
    ) -> Result<bool> {
        let ids: Vec<Uuid> = self.all(sql, parameters, Row::take).await?;
        if !ids.is_empty() {
            let delete = |&id: &Uuid| ("DELETE FROM passes WHERE id = $1", vec![id.into()]);
            let locks = ids.iter().copied().map(Lock::pass).collect();
            self.run(Scope::Rows(locks), ids.iter().map(delete).collect()).await?;
        }
        Ok(!ids.is_empty())
    }

    pub async fn pass(&self, id: Uuid) -> Result<Option<Pass>> {
        let sql = "SELECT reference, secret, games, allowance, levels, tags, created_at, expires_at, closed, spent_before, revision, next_number, spent
            FROM passes WHERE id = $1";
        let read = |row: &mut Row| {
            Ok(Pass {
                id,
                reference: row.take()?,
                secret: Seed(row.take()?),
                games: row.take()?,
                allowance: row.take()?,
                levels: row.take()?,
                tags: read_tags(row)?,
                created_at: Time(row.take()?),
                expires_at: Time(row.take()?),
                closed: row.take()?,
                spent_before: row.take()?,
                state: PassUpdate {
                    id,
                    revision: row.take()?,
                    next: row.take()?,
                    spent: row.take()?,
                },
            })
        };
        self.one(sql, vec![id.into()], read).await
    }

    /// The pass that was created with this idempotency key, and the hash of that request.
    pub async fn pass_created_with(&self, key: Hash) -> Result<Option<(Uuid, Hash)>> {
        let sql = "SELECT id, request_hash FROM passes WHERE idempotency_key = $1";
        self.one(sql, vec![key.into()], |row| Ok((row.take()?, row.take()?))).await
    }
}
