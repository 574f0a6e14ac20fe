//! Reads, on connections of their own so that they never wait for a sync.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rusqlite::types::{Assign, ValueRef};
use rusqlite::{Connection, OpenFlags, ToSql, params_from_iter};

use super::BUSY_TIMEOUT;
use crate::server::admission::lane::{Lane, lock};
use crate::server::store::value::{Row, Value};
use crate::server::store::{GameKey, StoreError};

/// Follows the links back from the move `$1`, or else from the latest. Turns must count down, so it
/// cannot loop. Besides the moves wanted, it gives every `$5`th that it passes. It gives none of a packed
/// game, whose leftovers may be only a part.
const SELECT_MOVES: &str = "
    WITH RECURSIVE chain AS (
        SELECT * FROM moves
        WHERE move_key = (SELECT coalesce($1, last_move) FROM heads WHERE game_key = $2 AND last_move IS NOT NULL)
            AND game_key = $2
        UNION ALL
        SELECT moves.* FROM chain JOIN moves ON moves.move_key = chain.previous
        WHERE moves.turn = chain.turn - 1 AND moves.turn > $3
    )
    SELECT turn, move_key, move, score, digest, played_at FROM chain
    WHERE turn > $3 AND (turn <= $4 OR turn % $5 = 0) ORDER BY turn";
const TURNS_A_WAYPOINT: u32 = 64;
/// A trail takes up to about 5 KiB.
const MAX_TRAILS: usize = 1024;

type Read<T> = fn(&rusqlite::Row<'_>) -> rusqlite::Result<T>;

pub struct Readers {
    /// Serves reads in order of arrival, since each caller's share has been applied already.
    lane: Lane<()>,
    connections: Arc<Connections>,
    /// The trails of long games that were read lately, each at the index that its game's key picks.
    trails: Box<[Mutex<Trail>]>,
}

/// Ways into one game's chain of moves. Without them, each page of turns would walk from its end.
#[derive(Default)]
struct Trail {
    game: GameKey,
    /// The keys of some moves, by turn. A stored move never changes its key.
    waypoints: BTreeMap<u32, i64>,
}

struct Connections {
    path: PathBuf,
    /// No more are ever opened than the lane runs at once.
    idle: Mutex<Vec<Connection>>,
}

impl Readers {
    pub fn new(path: &Path, most: usize) -> Self {
        Self {
            lane: Lane::new(most),
            connections: Arc::new(Connections { path: path.into(), idle: Mutex::default() }),
            trails: (0..MAX_TRAILS).map(|_| Mutex::default()).collect(),
        }
    }

    /// The moves that were played from these turns, in order.
    pub async fn moves(&self, game: GameKey, turns: Range<u32>) -> Result<Vec<Row>, StoreError> {
        let trail = &self.trails[game as usize % MAX_TRAILS];
        let start = lock(trail).at_or_after(game, turns.end).map_or(Value::Null, Value::Integer);
        let numbers = [game, turns.start.into(), turns.end.into(), TURNS_A_WAYPOINT.into()];
        let parameters = [start].into_iter().chain(numbers.map(Value::Integer)).collect();
        let mut wanted = Vec::new();
        for mut row in self.query(SELECT_MOVES, parameters).await? {
            let (turn, move_key): (u32, i64) = (row.take()?, row.take()?);
            if turn.is_multiple_of(TURNS_A_WAYPOINT) {
                lock(trail).mark(game, turn, move_key);
            }
            if turn <= turns.end {
                wanted.push(row);
            }
        }
        Ok(wanted)
    }

    pub async fn query(
        &self,
        sql: &'static str,
        parameters: Vec<Value>,
    ) -> Result<Vec<Row>, StoreError> {
        let read = |row: &rusqlite::Row<'_>| {
            let values =
                (0..row.as_ref().column_count()).map(|column| row.get_ref(column).map(value));
            values.collect::<Result<Vec<_>, _>>().map(Row::from)
        };
        self.query_as(sql, parameters, read).await
    }

    pub async fn query_as<T: Send + 'static>(
        &self,
        sql: &'static str,
        parameters: Vec<Value>,
        read: Read<T>,
    ) -> Result<Vec<T>, StoreError> {
        let connections = Arc::clone(&self.connections);
        Ok(self.lane.run((), move || connections.query(sql, &parameters, read)).await?)
    }
}

impl Trail {
    fn at_or_after(&self, game: GameKey, turn: u32) -> Option<i64> {
        self.waypoints.range(turn..).next().filter(|_| self.game == game).map(|(_, &key)| key)
    }

    fn mark(&mut self, game: GameKey, turn: u32, move_key: i64) {
        if self.game != game {
            *self = Self { game, waypoints: BTreeMap::new() };
        }
        self.waypoints.insert(turn, move_key);
    }
}

pub fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let connection = Connection::open_with_flags(
        path,
        OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX,
    )?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    connection.set_prepared_statement_cache_capacity(64);
    // A container may have no writable folder for temporary files.
    connection.pragma_update(None, "temp_store", "MEMORY")?;
    Ok(connection)
}

impl Connections {
    fn query<T>(&self, sql: &str, parameters: &[Value], read: Read<T>) -> rusqlite::Result<Vec<T>> {
        let spare = lock(&self.idle).pop();
        let connection = spare.map_or_else(|| connect(&self.path), Ok)?;
        let rows = {
            let mut statement = connection.prepare_cached(sql)?;
            statement.query_map(params_from_iter(parameters), read)?.collect()
        };
        lock(&self.idle).push(connection);
        rows
    }
}

fn value(stored: ValueRef<'_>) -> Value {
    match stored {
        ValueRef::Integer(number) => Value::Integer(number),
        ValueRef::Text(text) => Value::Text(String::from_utf8_lossy(text).into_owned()),
        ValueRef::Blob(bytes) => Value::Bytes(bytes.into()),
        ValueRef::Null | ValueRef::Real(_) => Value::Null,
    }
}

impl ToSql for Value {
    fn to_sql(&self, parameter: Assign<'_>) -> rusqlite::Result<()> {
        let value = match self {
            Self::Null => ValueRef::Null,
            Self::Integer(number) => ValueRef::Integer(*number),
            Self::Text(text) | Self::Array(text) => ValueRef::Text(text.as_bytes()),
            Self::Bytes(bytes) => ValueRef::Blob(bytes),
            Self::Uuid(id) => ValueRef::Blob(id.as_bytes()),
        };
        value.to_sql(parameter)
    }
}
