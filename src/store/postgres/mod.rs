//! PostgreSQL: any number of nodes, each with one writing connection and a pool for reads.

mod address;
mod connections;
mod tls;
mod writes;

use std::time::Instant;

use tokio::sync::mpsc;

pub use address::Address;
pub use connections::Connections;

use super::{MAX_BATCH, Pending, StoreError, TOKEN_SECRET, Writer, answer};

const MIGRATIONS: &[&str] = &[include_str!("../../../migrations/postgres/0001_games.sql")];

pub const SELECT_MOVES: &str = "SELECT move, score, digest, played_at FROM moves
    WHERE game_key = $1 AND turn > $2 AND turn <= $3 ORDER BY turn";

impl From<tokio_postgres::Error> for StoreError {
    fn from(error: tokio_postgres::Error) -> Self {
        Self::Unavailable(describe(&error))
    }
}

/// The message alone: PostgreSQL's details can quote a row, and a row can hold a seed.
fn describe(error: &tokio_postgres::Error) -> String {
    match (error.as_db_error(), std::error::Error::source(error)) {
        (Some(refusal), _) => refusal.message().to_owned(),
        (None, Some(cause)) => format!("{error}: {cause}"),
        (None, None) => error.to_string(),
    }
}

pub async fn open(
    address: &Address,
    readers: usize,
    secret: &[u8],
    mut pending: mpsc::Receiver<Pending>,
) -> Result<(Connections, Writer), StoreError> {
    let writing = Connections::new(address, 1)?;
    migrate(&writing, secret).await?;
    let writer = tokio::spawn(async move {
        let mut batch = Vec::new();
        while pending.recv_many(&mut batch, MAX_BATCH).await > 0 {
            let began = Instant::now();
            batch.sort_by_key(|pending| writes::lock_order(&pending.change));
            let changes: Vec<_> = batch.iter().map(|pending| &pending.change).collect();
            let results = writes::commit(&writing, &changes).await;
            answer(&mut batch, results, began.elapsed());
        }
    });
    Ok((Connections::new(address, readers)?, writer))
}

async fn migrate(connections: &Connections, secret: &[u8]) -> Result<(), StoreError> {
    let mut client = connections.get().await?;
    let transaction = client.transaction().await?;
    // Nodes that start at once take turns, and the later ones find nothing left to do.
    transaction
        .batch_execute(
            "SET LOCAL statement_timeout = '10min';
             SELECT pg_advisory_xact_lock(1295205442, 1);
             CREATE TABLE IF NOT EXISTS match3_migrations (format bigint PRIMARY KEY);",
        )
        .await?;
    let state = "SELECT coalesce(max(format), 0), current_setting('server_encoding') FROM match3_migrations";
    let state = transaction.query_one(state, &[]).await?;
    let (format, encoding): (i64, &str) = (state.try_get(0)?, state.try_get(1)?);
    if !["UTF8", "SQL_ASCII"].contains(&encoding) {
        return Err(StoreError::unavailable(format_args!(
            "the database's encoding is {encoding}; create it with ENCODING 'UTF8'"
        )));
    }
    let due = usize::try_from(format).ok().and_then(|done| MIGRATIONS.get(done..));
    for (next, migration) in (format + 1..)
        .zip(due.ok_or_else(|| StoreError::from_the_future(format, MIGRATIONS.len()))?)
    {
        transaction.batch_execute(migration).await?;
        transaction.execute("INSERT INTO match3_migrations VALUES ($1)", &[&next]).await?;
    }
    transaction
        .execute(
            "INSERT INTO secrets VALUES ($1, $2) ON CONFLICT DO NOTHING",
            &[&TOKEN_SECRET, &secret],
        )
        .await?;
    Ok(transaction.commit().await?)
}
