//! Reads, on connections of their own so that they never wait for a sync.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rusqlite::types::{Assign, ValueRef};
use rusqlite::{Connection, OpenFlags, ToSql, params_from_iter};

use super::BUSY_TIMEOUT;
use crate::lane::Lane;
use crate::store::StoreError;
use crate::store::value::{Row, Value};

pub struct Readers {
    lane: Lane,
    connections: Arc<Connections>,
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
        }
    }

    pub async fn query(
        &self,
        sql: &'static str,
        parameters: Vec<Value>,
    ) -> Result<Vec<Row>, StoreError> {
        let connections = Arc::clone(&self.connections);
        Ok(self.lane.run(move || connections.query(sql, &parameters)).await?)
    }
}

pub fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let connection = Connection::open_with_flags(
        path,
        OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX,
    )?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    // A container may have no writable folder for temporary files.
    connection.pragma_update(None, "temp_store", "MEMORY")?;
    Ok(connection)
}

impl Connections {
    fn query(&self, sql: &str, parameters: &[Value]) -> rusqlite::Result<Vec<Row>> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = idle().pop();
        let connection = spare.map_or_else(|| connect(&self.path), Ok)?;
        let rows = {
            let mut statement = connection.prepare_cached(sql)?;
            let columns = statement.column_count();
            let read = |row: &rusqlite::Row<'_>| {
                let values = (0..columns).map(|column| row.get_ref(column).map(value));
                values.collect::<Result<Vec<_>, _>>().map(Row::from)
            };
            statement.query_map(params_from_iter(parameters), read)?.collect()
        };
        idle().push(connection);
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
            Self::Text(text) => ValueRef::Text(text.as_bytes()),
            Self::Bytes(bytes) => ValueRef::Blob(bytes),
            Self::Uuid(id) => ValueRef::Blob(id.as_bytes()),
        };
        value.to_sql(parameter)
    }
}
