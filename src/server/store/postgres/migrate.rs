//! Bringing the tables up to this release's format. If they are there already, it only reads.

use std::time::Duration;

use tokio::time::{sleep, timeout};

use super::session::Session;
use crate::server::store::value::{Column, Value};
use crate::server::store::{StoreError, TOKEN_SECRET};

const MIGRATIONS: &[&str] = &[
    include_str!("../../../../migrations/postgres/0001_games.sql"),
    include_str!("../../../../migrations/postgres/0002_live_service.sql"),
];
/// For the wait behind another node, and the migration itself.
const PATIENCE: Duration = Duration::from_mins(10);
const PAUSE: Duration = Duration::from_millis(50);

const TAKE_TURN: &str = "SELECT 'taken' WHERE pg_try_advisory_xact_lock(1295205442, 1)";
/// The one schema that `search_path` names, if it is not there yet.
const MISSING_SCHEMA: &str = r"SELECT quote_ident(lower(path)) FROM current_setting('search_path') path
    WHERE current_schema() IS NULL AND path ~ '^\w+$'";
const HIDDEN_SEQUENCE: &str = "SELECT name FROM (VALUES ('endings_position_seq')) sequence (name)
    WHERE NOT has_sequence_privilege(name, 'SELECT')";

pub async fn migrate(session: &Session, secret: &[u8]) -> Result<(), StoreError> {
    timeout(PATIENCE, transact(session, secret)).await.map_err(|_| {
        let patience = humantime::format_duration(PATIENCE);
        StoreError::unavailable(format_args!("a migration has not ended within {patience}"))
    })?
}

async fn transact(session: &Session, secret: &[u8]) -> Result<(), StoreError> {
    session.begin().await?;
    session.client().batch_execute("SET LOCAL statement_timeout = '10min'").await?;
    let text = |sql| one::<String>(session, sql);
    // Nodes that start at once take turns, and the later ones find nothing left to do.
    // A backend that blocked on the lock would stay there after its node had been stopped.
    while text(TAKE_TURN).await?.is_none() {
        sleep(PAUSE).await;
    }
    let encoding = text("SHOW server_encoding").await?.unwrap_or_default();
    if !["UTF8", "SQL_ASCII"].contains(&&*encoding) {
        return Err(StoreError::unavailable(format_args!(
            "the database's encoding is {encoding}; create it with ENCODING 'UTF8'"
        )));
    }
    let format = match text("SELECT to_regclass('match3_migrations')::text").await? {
        Some(_) => one(session, "SELECT max(format) FROM match3_migrations").await?.unwrap_or(0),
        None => 0,
    };
    let done = usize::try_from(format).ok().filter(|&done| done <= MIGRATIONS.len());
    let done = done.ok_or_else(|| StoreError::from_the_future(format, MIGRATIONS.len()))?;
    if done < MIGRATIONS.len() {
        apply(session, done).await.map_err(|cause| {
            StoreError::unavailable(format_args!(
                "cannot create or update the tables: {cause}; if this role may not, run `match3 migrate` as one that may"
            ))
        })?;
    }
    let row = [TOKEN_SECRET.into(), Value::Bytes(secret.into())];
    if session.query("SELECT name FROM secrets WHERE name = $1", &row[..1]).await?.is_empty() {
        session.query("INSERT INTO secrets VALUES ($1, $2)", &row).await?;
    }
    if let Some(sequence) = text(HIDDEN_SEQUENCE).await? {
        tracing::warn!(
            "this role needs SELECT on the sequence {sequence} to check the feed's cursors"
        );
    }
    Ok(session.client().batch_execute("COMMIT").await?)
}

async fn apply(session: &Session, done: usize) -> Result<(), StoreError> {
    let client = session.client();
    if let Some(schema) = one::<String>(session, MISSING_SCHEMA).await? {
        client.batch_execute(&format!("CREATE SCHEMA {schema}")).await?;
    }
    if done == 0 {
        let ledger = "CREATE TABLE IF NOT EXISTS match3_migrations (format bigint PRIMARY KEY)";
        client.batch_execute(ledger).await?;
    }
    for (format, migration) in (1_i64..).zip(MIGRATIONS).skip(done) {
        client.batch_execute(migration).await?;
        session.query("INSERT INTO match3_migrations VALUES ($1)", &[format.into()]).await?;
    }
    Ok(())
}

async fn one<T: Column>(session: &Session, sql: &str) -> Result<Option<T>, StoreError> {
    session.query(sql, &[]).await?.first_mut().map_or(Ok(None), |row| row.optional())
}
