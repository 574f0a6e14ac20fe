//! PostgreSQL: any number of nodes, each with one writing connection and a pool for reads.

mod address;
mod batch;
mod dial;
mod format;
mod locks;
mod migrate;
mod readers;
mod session;
mod tls;
mod writer;
mod writes;

use std::sync::Arc;
use std::time::Duration;

pub use address::Address;
pub use readers::Readers;

use self::session::Sessions;
use self::writer::Committer;
use super::{Reader, Store, StoreError, Writer};

/// For a place in the pool, for connecting, for a query, for a lock, and for each half of a commit.
const TIMEOUT: Duration = Duration::from_secs(5);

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

async fn in_time<T>(work: impl Future<Output = T>) -> Result<T, StoreError> {
    tokio::time::timeout(TIMEOUT, work).await.map_err(|_| {
        StoreError::unavailable(format_args!("PostgreSQL did not answer within {TIMEOUT:?}"))
    })
}

pub async fn open(address: &Address, readers: usize) -> Result<(Store, Writer), StoreError> {
    let (sessions, [mut writing, reading]) = Sessions::open(address).await?;
    migrate::migrate(&writing).await?;
    in_time(writing.listen()).await??;
    let sessions = Arc::new(sessions);
    let readers = Readers::new(Arc::clone(&sessions), reading, readers);
    let committer = Committer::new(sessions, writing, readers.clone());
    let (store, pending) = Store::new(Reader::Postgres(readers));
    store.check_the_time().await?;
    let writer = tokio::spawn(committer.run(pending, store.queue.downgrade()));
    Ok((store, writer))
}
