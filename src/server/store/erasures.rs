//! Erased players, and what else must outlast a restore.

use super::change::{Lock, Scope};
use super::rows::Listed;
use super::time::Time;
use super::value::{Row, Value};
use super::{Result, Store};
use crate::wire::hash::Hash;

const RECORD_ERASURE: &str =
    "INSERT INTO erasures (erased_at, reference_hash) VALUES ($1, $2) ON CONFLICT (reference_hash)
    DO UPDATE SET erased_at = excluded.erased_at WHERE erasures.erased_at < excluded.erased_at";
const PAGE: u32 = 500;

/// For each kind of row that carries over: how to read a page of them in the order of the last
/// column, and how to write one.
const CARRIED: [(&str, &str); 3] = [
    (
        "SELECT terms, game_id, order_hash FROM orders WHERE order_hash > $1 ORDER BY order_hash LIMIT $2",
        "INSERT INTO orders (terms, game_id, order_hash, turn) VALUES ($1, $2, $3, 0) ON CONFLICT DO NOTHING",
    ),
    (
        "SELECT erased_at, reference_hash FROM erasures WHERE reference_hash > $1 ORDER BY reference_hash LIMIT $2",
        RECORD_ERASURE,
    ),
    (
        "SELECT reference, secret, games, allowance, levels, tags, created_at, expires_at, idempotency_key, request_hash,
            closed, spent || ' ' || spent_before, id FROM passes WHERE id > $1 ORDER BY id LIMIT $2",
        // A pass goes back with its games, so that its device can send them again.
        "INSERT INTO passes (reference, secret, games, allowance, levels, tags, created_at, expires_at, idempotency_key, request_hash,
            closed, spent_before, id, revision, next_number, spent)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, 0, 1, '{}')
        ON CONFLICT (id) DO UPDATE SET closed = passes.closed | excluded.closed, spent_before = excluded.spent_before, revision = passes.revision + 1",
    ),
];

impl Store {
    /// Notes that a player is erased, by a hash alone, and deletes their passes that were created by `time`.
    pub async fn begin_erasure(&self, reference: &str, time: Time) -> Result<()> {
        let hash = Hash::of(reference);
        let record = (RECORD_ERASURE, vec![time.min(self.now()).0.into(), hash.into()]);
        self.run(Scope::Rows(vec![Lock::row(hash)]), vec![record]).await?;
        let sql = "SELECT id FROM passes WHERE reference = $1 AND created_at <= $2 LIMIT 64";
        while self.delete_found_passes(sql, vec![reference.into(), time.0.into()]).await? {}
        Ok(())
    }

    /// Removes the copies of deleted rows from SQLite's log.
    pub async fn end_erasure(&self) -> Result<()> {
        self.run(Scope::Erasure, Vec::new()).await.map(drop)
    }

    /// Some of a player's games that were created by `time`.
    pub async fn games_of(&self, reference: &str, time: Time, limit: u32) -> Result<Vec<Listed>> {
        let sql = "SELECT created_at, game_key, id FROM games WHERE player_reference = $1 AND created_at <= $2 LIMIT $3";
        self.all(sql, vec![reference.into(), time.0.into(), limit.into()], Listed::read).await
    }

    /// When this player was last erased.
    pub async fn erased_at(&self, reference: &str) -> Result<Option<Time>> {
        let sql = "SELECT erased_at FROM erasures WHERE reference_hash = $1";
        Ok(self.one(sql, vec![Hash::of(reference).into()], Row::take).await?.map(Time))
    }

    /// A page of the references of games and passes, in order.
    pub async fn references_after(&self, reference: &str) -> Result<Vec<String>> {
        let sql = "SELECT reference FROM (SELECT DISTINCT player_reference AS reference FROM games WHERE player_reference > $1 ORDER BY reference LIMIT $2) AS of_games
            UNION SELECT reference FROM (SELECT DISTINCT reference FROM passes WHERE reference > $1 ORDER BY reference LIMIT $2) AS of_passes
            ORDER BY reference LIMIT $2";
        self.all(sql, vec![reference.into(), PAGE.into()], Row::take).await
    }

    /// Copies the paid orders, the erasures and the passes from the database that this one replaces.
    pub async fn carry_over(&self, old: &Self) -> Result<()> {
        for (select, write) in CARRIED {
            // Sixteen zeros come before every hash and every id.
            let mut after = Value::Bytes(vec![0; 16]);
            loop {
                let rows = old.all(select, vec![after, PAGE.into()], |row| Ok(row.rest())).await?;
                let Some(last) = rows.last() else { break };
                after = last[last.len() - 1].clone();
                self.run(Scope::Everything, rows.into_iter().map(|row| (write, row)).collect())
                    .await?;
            }
        }
        Ok(())
    }
}
