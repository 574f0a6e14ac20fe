//! Every read. Moves are only ever appended, so a read of them up to a [`Head`] needs no snapshot.

use std::ops::Range;

use uuid::Uuid;

use super::value::{Row, Value, unreadable};
use super::{
    Clock, Ending, GameKey, Head, Listed, Origin, Reader, SeedSource, Store, StoreError,
    StoredMove, TOKEN_SECRET, Time, Version, postgres,
};
use crate::engine::EndReason;
use crate::wire::hash::Hash;
use crate::wire::seed::Seed;

type Result<T> = std::result::Result<T, StoreError>;

impl Store {
    pub(super) async fn one<T>(
        &self,
        sql: &'static str,
        parameters: Vec<Value>,
        read: impl FnOnce(&mut Row) -> Result<T>,
    ) -> Result<Option<T>> {
        self.query(sql, parameters).await?.first_mut().map(read).transpose()
    }

    async fn list(&self, sql: &'static str, parameters: Vec<Value>) -> Result<Vec<Listed>> {
        let listed = |mut row: Row| Ok(Listed { position: row.take()?, id: row.take()? });
        self.query(sql, parameters).await?.into_iter().map(listed).collect()
    }

    /// The secret that signs tokens. Reading it also shows that the database answers.
    pub async fn token_secret(&self) -> Result<[u8; 32]> {
        let sql = "SELECT value FROM secrets WHERE name = $1";
        let secret =
            self.one(sql, vec![Value::Text(TOKEN_SECRET.into())], Row::take::<Hash>).await?;
        secret
            .map(|Hash(bytes)| bytes)
            .ok_or_else(|| StoreError::unavailable("the token secret is missing"))
    }

    pub async fn head(&self, id: Uuid) -> Result<Option<Head>> {
        let sql = "SELECT game_key, version, progress.turn, clocks.turn, ends_at, ended_at, end_reason
            FROM games JOIN progress USING (game_key) LEFT JOIN clocks USING (game_key) LEFT JOIN endings USING (game_key)
            WHERE id = $1";
        let read = |row: &mut Row| {
            let (key, version, turn) = (row.take()?, Version(row.take()?), row.take()?);
            let clock = row
                .optional()?
                .zip(row.optional()?)
                .map(|(turn, at)| Clock { turn, ends_at: Time(at) });
            let ending = row
                .optional()?
                .zip(row.name(EndReason::named)?)
                .map(|(at, reason)| Ending { at: Time(at), reason });
            Ok(Head { id, key, version, turn, clock, ending })
        };
        self.one(sql, vec![Value::Uuid(id)], read).await
    }

    /// The game's key alone, which can be read even if the game is damaged.
    pub async fn key(&self, id: Uuid) -> Result<Option<GameKey>> {
        self.one("SELECT game_key FROM games WHERE id = $1", vec![Value::Uuid(id)], Row::take).await
    }

    pub async fn origin(&self, key: GameKey) -> Result<Option<Origin>> {
        let sql = "SELECT id, rules, level, seed, seed_source, reference, created_at FROM games WHERE game_key = $1";
        let read = |row: &mut Row| {
            Ok(Origin {
                id: row.take()?,
                rules: row.take()?,
                level: row.take()?,
                seed: Seed(row.take()?),
                seed_source: row.name(SeedSource::named)?.ok_or_else(unreadable)?,
                reference: row.optional()?,
                created_at: Time(row.take()?),
            })
        };
        self.one(sql, vec![Value::Integer(key)], read).await
    }

    /// The moves that were played from these turns, in order.
    pub async fn moves(&self, key: GameKey, turns: Range<u32>) -> Result<Vec<StoredMove>> {
        if turns.is_empty() {
            return Ok(Vec::new());
        }
        let rows = match &self.reader {
            Reader::Sqlite(readers) => readers.moves(key, turns).await?,
            Reader::Postgres(_) => {
                let parameters = [key, turns.start.into(), turns.end.into()].map(Value::Integer);
                self.query(postgres::SELECT_MOVES, parameters.into()).await?
            }
        };
        let read = |mut row: Row| {
            Ok(StoredMove {
                json: row.take()?,
                score: row.take()?,
                digest: row.take()?,
                played_at: Time(row.take()?),
            })
        };
        rows.into_iter().map(read).collect()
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

    /// Ended games after `position`, in the order that their ends were committed.
    pub async fn ended_after(&self, position: i64, limit: u32) -> Result<Vec<Listed>> {
        let sql = "SELECT position, id FROM endings JOIN games USING (game_key)
            WHERE position > $1 ORDER BY position LIMIT $2";
        self.list(sql, [position, limit.into()].map(Value::Integer).into()).await
    }

    /// When the game at this position of the feed ended.
    pub async fn ended_at(&self, position: i64) -> Result<Option<Time>> {
        let sql = "SELECT ended_at FROM endings WHERE position = $1";
        Ok(self.one(sql, vec![Value::Integer(position)], Row::take).await?.map(Time))
    }

    /// The last position of the feed that has been given out, even if its game is gone.
    pub async fn last_position(&self) -> Result<i64> {
        let sql = match self.reader {
            Reader::Sqlite(_) => "SELECT seq FROM sqlite_sequence WHERE name = 'endings'",
            // A role with no right to read the sequence takes every cursor on trust.
            Reader::Postgres(_) => {
                "SELECT CASE WHEN has_sequence_privilege('endings_position_seq', 'SELECT')
                    THEN coalesce(pg_sequence_last_value('endings_position_seq'), 0)
                    ELSE 9223372036854775807 END"
            }
        };
        Ok(self.one(sql, Vec::new(), Row::take).await?.unwrap_or(0))
    }

    /// Games before `position`, newest first.
    pub async fn created_before(
        &self,
        position: i64,
        limit: u32,
        reference: Option<String>,
    ) -> Result<Vec<Listed>> {
        let page = [position, limit.into()].map(Value::Integer);
        let sql = match reference {
            Some(_) => {
                "SELECT game_key, id FROM games WHERE reference = $1 AND game_key < $2 ORDER BY game_key DESC LIMIT $3"
            }
            None => {
                "SELECT game_key, id FROM games WHERE game_key < $1 ORDER BY game_key DESC LIMIT $2"
            }
        };
        self.list(sql, reference.map(Value::Text).into_iter().chain(page).collect()).await
    }

    /// Unfinished games after `position` that have not changed since `since`.
    pub async fn idle_since(&self, since: Time, position: i64, limit: u32) -> Result<Vec<Listed>> {
        // SQLite takes CROSS JOIN as the order to read in; the small table must come first.
        let sql =
            "SELECT unfinished.game_key, id FROM unfinished CROSS JOIN progress CROSS JOIN games
            WHERE progress.game_key = unfinished.game_key AND games.game_key = unfinished.game_key
                AND changed_at < $1 AND unfinished.game_key > $2
            ORDER BY unfinished.game_key LIMIT $3";
        self.list(sql, [since.0, position, limit.into()].map(Value::Integer).into()).await
    }

    /// Games that have not ended, and whose time was up by `now`, with their deadlines. They are in
    /// the order of deadline and key, from after `place`.
    pub async fn overdue(
        &self,
        now: Time,
        place: (Time, GameKey),
        limit: u32,
    ) -> Result<Vec<(Time, Listed)>> {
        let sql = "SELECT ends_at, game_key, id FROM clocks JOIN games USING (game_key)
            WHERE running = 1 AND ends_at <= $1 AND ends_at >= $2 AND (ends_at > $2 OR game_key > $3)
            ORDER BY ends_at, game_key LIMIT $4";
        let parameters = [now.0, place.0.0, place.1, limit.into()].map(Value::Integer);
        let read = |mut row: Row| {
            Ok((Time(row.take()?), Listed { position: row.take()?, id: row.take()? }))
        };
        self.query(sql, parameters.into()).await?.into_iter().map(read).collect()
    }

    /// The games that ended first, of those that ended before `time`.
    pub async fn ended_before(&self, time: Time, limit: u32) -> Result<Vec<Listed>> {
        let sql = "SELECT position, id FROM endings JOIN games USING (game_key)
            WHERE ended_at < $1 ORDER BY ended_at LIMIT $2";
        self.list(sql, [time.0, limit.into()].map(Value::Integer).into()).await
    }
}
