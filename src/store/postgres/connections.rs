//! A pool of connections, on which nothing waits without a limit.

use std::time::Duration;

use deadpool_postgres::{Hook, HookError, Manager, Object, Pool, PoolError};
use tokio::time::timeout;
use tokio_postgres::types::{ToSql, Type};

use super::{Address, tls};
use crate::store::StoreError;
use crate::store::value::{Row, Value};

/// For getting a connection, for a query, and for each half of a commit.
pub const TIMEOUT: Duration = Duration::from_secs(5);

/// The time limits keep a node that has stalled or vanished from holding locks. A commit must be
/// synced even where the server's default says otherwise; a stricter default is kept.
const SESSION: &str = "
    SET statement_timeout = '5s';
    SET idle_in_transaction_session_timeout = '10s';
    SET default_transaction_isolation = 'read committed';
    SET client_min_messages = 'warning';
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';";

pub struct Connections(Pool);

impl Connections {
    pub fn new(address: &Address, most: usize) -> Result<Self, StoreError> {
        let tls = tls::connector(address.checks, address.root_certificates.as_deref())?;
        let set_up = Hook::async_fn(|client: &mut deadpool_postgres::ClientWrapper, _| {
            Box::pin(async move { client.batch_execute(SESSION).await.map_err(HookError::Backend) })
        });
        let pool = Pool::builder(Manager::new(address.config.clone(), tls))
            .max_size(most)
            .post_create(set_up);
        pool.build().map(Self).map_err(StoreError::unavailable)
    }

    pub async fn get(&self) -> Result<Object, StoreError> {
        timeout(TIMEOUT, self.0.get()).await.map_err(|_| too_slow())?.map_err(|error| match error {
            PoolError::Backend(error) => error.into(),
            error => StoreError::unavailable(error),
        })
    }

    pub async fn query(&self, sql: &str, parameters: Vec<Value>) -> Result<Vec<Row>, StoreError> {
        let client = self.get().await?;
        let parameters: Vec<_> = parameters.iter().map(parameter).collect();
        let rows = async { client.query(&client.prepare_cached(sql).await?, &parameters).await };
        match timeout(TIMEOUT, rows).await {
            Ok(rows) => rows?.iter().map(read).collect(),
            Err(_) => {
                discard(client);
                Err(too_slow())
            }
        }
    }
}

/// Closes a connection whose state is not known, which also rolls back its transaction.
pub fn discard(client: Object) {
    drop(Object::take(client));
}

pub fn too_slow() -> StoreError {
    StoreError::unavailable(format_args!("PostgreSQL did not answer within {TIMEOUT:?}"))
}

fn parameter(value: &Value) -> &(dyn ToSql + Sync) {
    match value {
        Value::Null => &None::<i64>,
        Value::Integer(number) => number,
        Value::Text(text) => text,
        Value::Bytes(bytes) => bytes,
        Value::Uuid(id) => id,
    }
}

fn read(row: &tokio_postgres::Row) -> Result<Row, StoreError> {
    let value = |(index, column): (usize, &tokio_postgres::Column)| {
        let value = match *column.type_() {
            Type::INT8 => row.try_get::<_, Option<_>>(index)?.map(Value::Integer),
            Type::BYTEA => row.try_get::<_, Option<_>>(index)?.map(Value::Bytes),
            Type::UUID => row.try_get::<_, Option<_>>(index)?.map(Value::Uuid),
            _ => row.try_get::<_, Option<_>>(index)?.map(Value::Text),
        };
        Ok(value.unwrap_or(Value::Null))
    };
    row.columns().iter().enumerate().map(value).collect::<Result<Vec<_>, _>>().map(Row::from)
}
