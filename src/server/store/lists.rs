//! Reading lists of games: the feed, searches, and what the sweeps have to do.

use super::value::{Row, Value};
use super::{GameKey, Listed, Reader, Store, StoreError, Time};
use crate::engine::Status;

type Result<T> = std::result::Result<T, StoreError>;

#[derive(Default)]
pub struct Filter {
    pub reference: Option<String>,
    pub level: Option<String>,
    pub status: Option<Status>,
    /// Created at or after this.
    pub since: Option<Time>,
    /// Created before this.
    pub until: Option<Time>,
}

/// Each set of conditions has an index of `listings` that holds its games in order.
macro_rules! search {
    ($conditions:literal, $limit:literal) => {
        concat!(
            "SELECT created_at, game_key, (SELECT id FROM games WHERE game_key = listings.game_key) FROM listings
            WHERE created_at >= $1 AND created_at <= $2 AND (created_at < $2 OR game_key < $3) ",
            $conditions,
            " ORDER BY created_at DESC, game_key DESC LIMIT ",
            $limit,
        )
    };
}

/// One player has few games, so they are all read. No index has the times of `games`.
const SEARCH_BY_REFERENCE: &str = "SELECT games.created_at, game_key, id FROM games JOIN listings USING (game_key)
    WHERE games.created_at >= $1 AND games.created_at <= $2 AND (games.created_at < $2 OR game_key < $3)
        AND coalesce(level_name, '') = coalesce($4, level_name, '') AND status = coalesce($5, status) AND reference = $6
    ORDER BY games.created_at DESC, game_key DESC LIMIT $7";

impl Store {
    async fn list(&self, sql: &'static str, parameters: Vec<Value>) -> Result<Vec<Listed>> {
        self.all(sql, parameters, |row| Ok(Listed { position: row.take()?, id: row.take()? })).await
    }

    async fn timed_list(
        &self,
        sql: &'static str,
        parameters: Vec<Value>,
    ) -> Result<Vec<(Time, Listed)>> {
        let read = |row: &mut Row| {
            Ok((Time(row.take()?), Listed { position: row.take()?, id: row.take()? }))
        };
        self.all(sql, parameters, read).await
    }

    /// Games with their times of creation, newest first, from before `place`, which is a time and a key.
    pub async fn search(
        &self,
        filter: &Filter,
        place: (Time, GameKey),
        limit: u32,
    ) -> Result<Vec<(Time, Listed)>> {
        let (time, key) = filter.until.map_or(place, |until| place.min((until, 0)));
        let mut parameters = Vec::from(
            [filter.since.map_or(i64::MIN, |since| since.0), time.0, key].map(Value::Integer),
        );
        let (level, status) = (filter.level.as_deref(), filter.status.map(Status::name));
        let sql = if let Some(reference) = filter.reference.as_deref() {
            parameters.extend([level.into(), status.into(), reference.into()]);
            SEARCH_BY_REFERENCE
        } else {
            parameters.extend(level.into_iter().chain(status).map(Value::from));
            match (level, status) {
                (None, None) => search!("", "$4"),
                (Some(_), None) => search!("AND level_name = $4", "$5"),
                (None, Some(_)) => search!("AND status = $4", "$5"),
                (Some(_), Some(_)) => search!("AND level_name = $4 AND status = $5", "$6"),
            }
        };
        parameters.push(Value::Integer(limit.into()));
        self.timed_list(sql, parameters).await
    }

    /// The position of the latest ended game that is still there.
    pub async fn end_of_feed(&self) -> Result<i64> {
        let sql = "SELECT coalesce(max(position), 0) FROM endings";
        Ok(self.one(sql, Vec::new(), Row::take).await?.unwrap_or(0))
    }

    /// Ended games after `position`, with their times, in the order that their ends were committed.
    pub async fn ended_after(&self, position: i64, limit: u32) -> Result<Vec<(Time, Listed)>> {
        let sql = "SELECT ended_at, position, id FROM endings JOIN games USING (game_key)
            WHERE position > $1 ORDER BY position LIMIT $2";
        self.timed_list(sql, [position, limit.into()].map(Value::Integer).into()).await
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
        self.timed_list(sql, parameters.into()).await
    }

    /// The games that ended first, of those that ended before `time`.
    pub async fn ended_before(&self, time: Time, limit: u32) -> Result<Vec<Listed>> {
        let sql = "SELECT position, id FROM endings JOIN games USING (game_key)
            WHERE ended_at < $1 ORDER BY ended_at LIMIT $2";
        self.list(sql, [time.0, limit.into()].map(Value::Integer).into()).await
    }
}
