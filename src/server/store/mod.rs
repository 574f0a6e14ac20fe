//! Storage: the only place that knows SQL. One contract, on SQLite and on PostgreSQL.

mod catalogue;
mod change;
mod effects;
mod lists;
mod packed;
mod postgres;
mod reads;
mod rows;
mod sqlite;
mod time;
mod value;
mod watermarks;

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinHandle;

pub use catalogue::{Count, LevelVersion, StoredLevel};
pub use change::{
    Advance, Change, Commit, Compact, CounterDelta, Create, Listing, NewMove, Packed, Push,
};
pub use lists::Filter;
pub use packed::pack;
pub use rows::{
    Check, Clock, Ending, GameKey, GameRow, Head, Idempotency, Listed, Named, Order, SeedSource,
    StoredMove, Version,
};
pub use sqlite::{back_up, back_up_to_stream, has_log, restore};
pub use time::Time;
pub use watermarks::{Watermark, Watermarks};

use self::time::Stopwatch;
use self::value::{Row, Value};
use crate::server::admission::lane::joined;
use crate::server::metrics::METRICS;

/// Changes that share one transaction and one sync.
const MAX_BATCH: usize = 512;
const TOKEN_SECRET: &str = "tokens";

/// A `DATABASE_URL`.
#[derive(Clone)]
pub enum Location {
    Sqlite(PathBuf),
    Postgres(Box<postgres::Address>),
}

impl FromStr for Location {
    type Err = String;

    /// Errors never quote the URL, which may hold a password.
    fn from_str(url: &str) -> Result<Self, String> {
        match url.split_once("://") {
            Some(("sqlite", path))
                if path.is_empty() || path.contains('?') || path.starts_with(":memory:") =>
            {
                Err("sqlite:// must be followed by a file's path, with no options".into())
            }
            Some(("sqlite", path)) => Ok(Self::Sqlite(path.into())),
            Some(("postgres" | "postgresql", rest)) => Ok(Self::Postgres(Box::new(rest.parse()?))),
            _ => Err("must be sqlite://PATH or postgres://USER:PASSWORD@HOST/DATABASE".into()),
        }
    }
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    /// Nothing was changed.
    #[error("{0}")]
    Unavailable(String),
    /// The commit may or may not have happened.
    #[error("{0}")]
    Unknown(String),
    /// A row holds something that no release writes.
    #[error("{0}")]
    Unreadable(String),
    /// A row holds a name that only a later release can have written.
    #[error("a newer release stored this game")]
    FromNewerRelease,
}

impl StoreError {
    fn unavailable(cause: impl fmt::Display) -> Self {
        Self::Unavailable(cause.to_string())
    }

    fn from_the_future(found: i64, known: usize) -> Self {
        Self::Unavailable(format!(
            "the database is from a newer release of match3: it has format {found}, and this release knows up to {known}; run the newer release"
        ))
    }
}

enum Reader {
    Sqlite(sqlite::Readers),
    Postgres(postgres::Readers),
}

struct Pending {
    change: Change,
    reply: oneshot::Sender<Result<Commit, StoreError>>,
}

pub struct Store {
    reader: Reader,
    queue: mpsc::Sender<Pending>,
    stopwatch: Stopwatch,
    upgrading: AtomicBool,
}

/// The task that commits. It ends, and closes the database, once the [`Store`] is dropped.
pub type Writer = JoinHandle<()>;

impl Store {
    /// Opens the database, and brings it up to this release's format.
    pub async fn open(
        location: &Location,
        connections: usize,
    ) -> Result<(Self, Writer), StoreError> {
        let mut secret = [0; 32];
        getrandom::fill(&mut secret).map_err(StoreError::unavailable)?;
        // Senders wait when it is full, and there are no more of them than requests admitted.
        let (queue, pending) = mpsc::channel(2 * MAX_BATCH);
        let (reader, writer) = match location {
            Location::Sqlite(path) => {
                // It may wait for another program, or migrate, and the caller may give up meanwhile.
                let path = path.clone();
                let open = move || sqlite::open(&path, connections, &secret, pending);
                let (readers, writer) = joined(tokio::task::spawn_blocking(open)).await?;
                (Reader::Sqlite(readers), writer)
            }
            Location::Postgres(address) => {
                let (readers, writer) =
                    postgres::open(address, connections, &secret, pending).await?;
                (Reader::Postgres(readers), writer)
            }
        };
        let store = Self { reader, queue, stopwatch: Stopwatch::start(), upgrading: true.into() };
        store.watermarks().await?;
        store.check_the_time().await?;
        Ok((store, writer))
    }

    /// Whether other nodes may write too, so that a cached game can be out of date.
    pub fn is_shared(&self) -> bool {
        matches!(self.reader, Reader::Postgres(_))
    }

    /// Returns when another node may have ended a game. Behind a pooler, or during an outage, it may not.
    pub async fn feed_has_grown(&self) {
        match &self.reader {
            Reader::Sqlite(_) => std::future::pending().await,
            Reader::Postgres(readers) => readers.notified().await,
        }
    }

    /// Returns once the change is on disk, or is known not to be, or cannot be known.
    pub async fn commit(&self, change: Change) -> Result<Commit, StoreError> {
        let (reply, answer) = oneshot::channel();
        let stopped = "the writer has stopped";
        self.queue
            .send(Pending { change, reply })
            .await
            .map_err(|_| StoreError::unavailable(stopped))?;
        answer.await.map_err(|_| StoreError::Unknown(stopped.into()))?
    }

    /// Parameters must first appear in the order `$1`, `$2`…, which is how SQLite numbers them.
    async fn query(
        &self,
        sql: &'static str,
        parameters: Vec<Value>,
    ) -> Result<Vec<Row>, StoreError> {
        match &self.reader {
            Reader::Sqlite(readers) => readers.query(sql, parameters).await,
            Reader::Postgres(readers) => readers.query(sql, parameters).await,
        }
    }
}

/// Empties a batch, telling each change how it went. `results` are in the batch's order.
fn answer(batch: &mut Vec<Pending>, results: Result<Vec<Commit>, StoreError>, took: Duration) {
    METRICS.committed(took, batch.len());
    if let Err(error) = &results {
        tracing::error!(%error, changes = batch.len(), "a commit failed");
    }
    for (index, pending) in batch.drain(..).enumerate() {
        // Nobody listens if the runtime is shutting down.
        let _ = pending
            .reply
            .send(results.as_ref().map(|results| results[index]).map_err(Clone::clone));
    }
}
