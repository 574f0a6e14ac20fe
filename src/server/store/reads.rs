//! Reading a game. Moves are only ever appended, or packed all at once, so a read of them up to a
//! [`Head`] needs no snapshot.

use std::ops::Range;

use uuid::Uuid;

use super::rows::{GameKey, GameRow, Head, Order, StoredMove, Version, game_columns, head_columns};
use super::value::{Row, Value};
use super::{Reader, Result, Store, StoreError, TOKEN_SECRET, packed};
use crate::wire::hash::Hash;

impl Store {
    /// The secret that signs tokens. Reading it also shows that the database answers.
    pub async fn token_secret(&self) -> Result<[u8; 32]> {
        let sql = "SELECT secret FROM secrets WHERE name = $1";
        let secret =
            self.one(sql, vec![Value::Text(TOKEN_SECRET.into())], Row::take::<Hash>).await?;
        secret
            .map(|Hash(bytes)| bytes)
            .ok_or_else(|| StoreError::unavailable("the token secret is missing"))
    }

    pub async fn head(&self, id: Uuid) -> Result<Option<Head>> {
        let sql = concat!(
            "SELECT ",
            head_columns!(),
            " FROM games JOIN heads USING (game_key) LEFT JOIN clocks USING (game_key) LEFT JOIN endings USING (game_key) WHERE id = $1"
        );
        self.one(sql, vec![Value::Uuid(id)], |row| Head::read(id, row)).await
    }

    /// The game's key alone, which can be read even if the game is damaged.
    pub async fn key(&self, id: Uuid) -> Result<Option<GameKey>> {
        self.one("SELECT game_key FROM games WHERE id = $1", vec![Value::Uuid(id)], Row::take).await
    }

    pub async fn game_row(&self, key: GameKey) -> Result<Option<GameRow>> {
        let sql = concat!(
            "SELECT ",
            game_columns!(),
            " FROM games LEFT JOIN listings USING (game_key) LEFT JOIN levels USING (level_key) WHERE game_key = $1"
        );
        self.one(sql, vec![key.into()], GameRow::read).await
    }

    /// The moves that were played from these turns, in order.
    pub async fn moves(&self, key: GameKey, turns: Range<u32>) -> Result<Vec<StoredMove>> {
        if turns.is_empty() {
            return Ok(Vec::new());
        }
        let rows = match &self.reader {
            Reader::Sqlite(readers) => readers.moves(key, turns.clone()).await?,
            Reader::Postgres(_) => {
                let sql = "SELECT move, score, digest, played_at FROM moves
                    WHERE game_key = $1 AND turn > $2 AND turn <= $3 ORDER BY turn";
                self.query(sql, vec![key.into(), turns.start.into(), turns.end.into()]).await?
            }
        };
        // In this order, a game that is packed meanwhile is found in one place or the other.
        if rows.is_empty() {
            let sql = "SELECT moves FROM packed WHERE game_key = $1";
            let bytes = self.one(sql, vec![key.into()], Row::take::<Vec<u8>>).await?;
            return bytes.map_or(Ok(Vec::new()), |bytes| packed::unpack(&bytes, turns));
        }
        rows.into_iter().map(|mut row| StoredMove::read(&mut row)).collect()
    }

    /// The game that was created with this key, and the hash of that request.
    pub async fn created_with(&self, idempotency_key: Hash) -> Result<Option<(Uuid, Hash)>> {
        let sql = "SELECT id, request_hash FROM games WHERE idempotency_key = $1";
        self.one(sql, vec![Value::Bytes(idempotency_key.0.into())], |row| {
            Ok((row.take()?, row.take()?))
        })
        .await
    }

    /// The game's turn after this grant, if it has had it.
    pub async fn turn_of_grant(&self, key: GameKey, grant_id: &str) -> Result<Option<u32>> {
        let sql = "SELECT turn FROM grants WHERE game_key = $1 AND grant_id = $2";
        self.one(sql, vec![Value::Integer(key), Value::Text(grant_id.into())], Row::take).await
    }

    pub async fn is_from_allowance(&self, key: GameKey, grant_id: &str) -> Result<bool> {
        let sql = "SELECT from_allowance FROM grants WHERE game_key = $1 AND grant_id = $2";
        Ok(self.one(sql, vec![key.into(), grant_id.into()], Row::take).await?.unwrap_or(false))
    }

    /// A game that had a grant with this id at this turn. It reads every grant.
    pub async fn game_with_grant(&self, grant_id: &str, turn: u32) -> Result<Option<Uuid>> {
        let sql = "SELECT id FROM grants JOIN games USING (game_key) WHERE grant_id = $1 AND turn = $2 LIMIT 1";
        self.one(sql, vec![grant_id.into(), turn.into()], Row::take).await
    }

    /// An order that has paid, and its game's turn after it. There is no turn if a restore has lost it.
    pub async fn order(&self, id: Hash) -> Result<Option<(Order, Option<u32>)>> {
        let sql = "SELECT terms, game_id, nullif(turn, 0) FROM orders WHERE order_hash = $1";
        let read = |row: &mut Row| {
            Ok((Order { id, terms: row.take()?, game: row.optional()? }, row.optional()?))
        };
        self.one(sql, vec![id.into()], read).await
    }

    /// The versions of those of these games that exist. Only PostgreSQL is asked this.
    pub async fn versions_of(&self, ids: &[Uuid]) -> Result<Vec<(Uuid, Version)>> {
        let sql =
            "SELECT id, version FROM games JOIN heads USING (game_key) WHERE id = ANY ($1::uuid[])";
        let ids = vec![Value::array(ids.iter().copied())];
        self.all(sql, ids, |row| Ok((row.take()?, Version(row.take()?)))).await
    }
}
