//! What packing reads, many games at a time, and how far along the feed it has come.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use uuid::Uuid;

use super::change::{Lock, Scope};
use super::leftovers::are_scattered;
use super::rows::{GameKey, GameRow, Head, StoredMove, game_columns, head_columns};
use super::time::Time;
use super::value::{Row, Value, unreadable};
use super::{Reader, Result, Store};
use crate::wire::json;

/// Follows each game's links back from its latest move. Turns must count down, so it cannot loop.
const MOVES_ON_SQLITE: &str = "
    WITH RECURSIVE chain AS (
        SELECT moves.* FROM json_each($1) CROSS JOIN heads CROSS JOIN moves
        WHERE heads.game_key = value AND move_key = last_move AND moves.game_key = value
        UNION ALL
        SELECT moves.* FROM chain JOIN moves ON moves.move_key = chain.previous WHERE moves.turn = chain.turn - 1
    )
    SELECT move_key, game_key, turn, move, score, digest, played_at FROM chain";
const MOVES_ON_POSTGRES: &str = "SELECT 0::bigint, game_key, turn, move, score, digest, played_at FROM moves WHERE game_key = ANY ($1::bigint[])";

/// An ended game that still has a row for each move.
pub struct Unpacked {
    pub head: Head,
    pub row: GameRow,
}

impl Store {
    /// The position up to which games have been packed.
    pub async fn packed_up_to(&self) -> Result<i64> {
        let sql = "SELECT value FROM watermarks WHERE name = 'packed'";
        self.one(sql, Vec::new(), Row::take).await?.ok_or_else(unreadable)
    }

    pub async fn set_packed_up_to(&self, position: i64) -> Result<()> {
        let sql = "UPDATE watermarks SET value = $1 WHERE name = 'packed' AND value < $1";
        let scope = Scope::Rows(vec![Lock::PACKING_WATERMARK]);
        self.run(scope, vec![(sql, vec![position.into()])]).await.map(drop)
    }

    /// When the next game to be packed ended, and the position of the latest game to end.
    pub async fn packing_backlog(&self) -> Result<Option<(Time, i64)>> {
        let sql = "SELECT ended_at, (SELECT max(position) FROM endings) FROM endings
            WHERE position > (SELECT value FROM watermarks WHERE name = 'packed') ORDER BY position LIMIT 1";
        self.one(sql, Vec::new(), |row| Ok((Time(row.take()?), row.take()?))).await
    }

    /// Does `work` unless another node is packing.
    pub async fn pack_alone<T>(&self, work: impl Future<Output = T>) -> Result<Option<T>> {
        match &self.reader {
            Reader::Sqlite(_) => Ok(Some(work.await)),
            Reader::Postgres(readers) => readers.pack_alone(work).await,
        }
    }

    /// The games at these positions of the feed that are not packed. One that cannot be read fails alone.
    pub async fn unpacked(
        &self,
        positions: RangeInclusive<i64>,
    ) -> Result<Vec<(Uuid, Result<Unpacked>)>> {
        let sql = concat!(
            "SELECT id, ",
            head_columns!(),
            ", ",
            game_columns!(),
            " FROM endings JOIN games USING (game_key) JOIN heads USING (game_key) LEFT JOIN clocks USING (game_key)
                LEFT JOIN listings USING (game_key) LEFT JOIN levels USING (level_key)
            WHERE position BETWEEN $1 AND $2 AND (SELECT 1 FROM packed WHERE game_key = endings.game_key) IS NULL
            ORDER BY position"
        );
        let read = |row: &mut Row| {
            let id = row.take()?;
            let mut game = || Ok(Unpacked { head: Head::read(id, row)?, row: GameRow::read(row)? });
            Ok((id, game()))
        };
        self.all(sql, vec![(*positions.start()).into(), (*positions.end()).into()], read).await
    }

    /// The moves of these games, by game and turn. A move that cannot be read is left out, and its game then fails to replay.
    /// Also gives whether their rows are best left for later.
    pub async fn unpacked_moves(
        &self,
        keys: &[GameKey],
    ) -> Result<(HashMap<(GameKey, u32), StoredMove>, bool)> {
        let (sql, keys) = if self.is_shared() {
            (MOVES_ON_POSTGRES, Value::array(keys.iter().copied()))
        } else {
            (MOVES_ON_SQLITE, Value::Text(json::write(&keys)))
        };
        let read = |mut row: Row| -> Result<_> {
            Ok((row.take::<i64>()?, ((row.take()?, row.take()?), StoredMove::read(&mut row)?)))
        };
        let (move_keys, moves): (Vec<_>, _) =
            self.query(sql, vec![keys]).await?.into_iter().flat_map(read).unzip();
        Ok((moves, are_scattered(&move_keys)))
    }
}
