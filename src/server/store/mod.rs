//! Storage: the only place that knows SQL. One contract, on SQLite and on PostgreSQL.

mod catalogue;
mod change;
mod effects;
mod erasures;
mod feed;
mod leftovers;
mod lists;
mod packed;
mod packing;
mod passes;
mod postgres;
mod reads;
mod rows;
mod sqlite;
mod time;
mod value;

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinHandle;

pub use catalogue::{Count, LevelVersion, MAX_VERSIONS, Push, StoredLevel};
pub use change::{Advance, Change, Commit, Counter, Create, NewMove, Pack, PassUpdate};
pub use leftovers::{Leftover, PAGES_A_COMMIT};
pub use lists::{Direction, Filter};
pub use packed::pack;
pub use packing::Unpacked;
pub use passes::Pass;
pub use rows::{
    Clock, Details, Ending, GameKey, GameRow, Head, Idempotency, Listed, Named, Order, SeedSource,
    StoredMove, Tags, Version,
};
pub use sqlite::{Restore, back_up, back_up_to_stream, has_log};
pub use time::Time;

use self::change::Scope;
use self::time::Stopwatch;
use self::value::{Row, Statement, Value};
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
}

type Result<T, E = StoreError> = std::result::Result<T, E>;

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

/// A little work for the processors while a commit waits for the disk. It may also be dropped undone.
pub type Meanwhile = Box<dyn FnOnce() + Send + Sync>;

struct Pending {
    change: Change,
    meanwhile: Option<Meanwhile>,
    reply: oneshot::Sender<Result<Commit>>,
    /// How long it has been set aside, because another node held one of its locks.
    waited: Duration,
}

impl Pending {
    fn new(change: Change, reply: oneshot::Sender<Result<Commit>>) -> Self {
        Self { change, meanwhile: None, reply, waited: Duration::ZERO }
    }
}

pub struct Store {
    reader: Reader,
    queue: mpsc::Sender<Pending>,
    stopwatch: Stopwatch,
}

/// The task that commits. It ends, and closes the database, once the [`Store`] is dropped.
pub type Writer = JoinHandle<()>;

impl Store {
    /// Opens the database, and brings it up to this release's format.
    pub async fn open(location: &Location, connections: usize) -> Result<(Self, Writer)> {
        match location {
            Location::Sqlite(path) => sqlite::open(path, sqlite::claim(path)?, connections).await,
            Location::Postgres(address) => postgres::open(address, connections).await,
        }
    }

    /// Also returns the changes that are committed through it, for its writer to take.
    fn new(reader: Reader) -> (Self, mpsc::Receiver<Pending>) {
        // Senders wait when the queue is full, and there are no more of them than requests admitted.
        let (queue, pending) = mpsc::channel(2 * MAX_BATCH);
        (Self { reader, queue, stopwatch: Stopwatch::start() }, pending)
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

    /// Waits for the transactions that are writing to `table` now. Returns false if one takes too long.
    async fn outlast_writers(&self, table: &str) -> Result<bool> {
        match &self.reader {
            Reader::Sqlite(_) => Ok(true),
            Reader::Postgres(readers) => readers.outlast_writers(table).await,
        }
    }

    /// Returns once the change is on disk, or is known not to be, or cannot be known.
    pub async fn commit(&self, change: Change) -> Result<Commit, StoreError> {
        self.commit_with(change, None).await
    }

    pub async fn commit_with(
        &self,
        change: Change,
        meanwhile: Option<Meanwhile>,
    ) -> Result<Commit> {
        let (reply, answer) = oneshot::channel();
        let stopped = "the writer has stopped";
        self.queue
            .send(Pending { meanwhile, ..Pending::new(change, reply) })
            .await
            .map_err(|_| StoreError::unavailable(stopped))?;
        answer.await.map_err(|_| StoreError::Unknown(stopped.into()))?
    }

    /// Commits a [`Change::Script`], and returns the first number of its last statement.
    async fn run(&self, scope: Scope, script: Vec<Statement>) -> Result<Option<i64>> {
        Ok(match self.commit(Change::Script(scope, script)).await? {
            Commit::Done(number) => Some(number),
            Commit::Conflict => None,
        })
    }

    async fn one<T>(
        &self,
        sql: &'static str,
        parameters: Vec<Value>,
        read: impl FnOnce(&mut Row) -> Result<T>,
    ) -> Result<Option<T>> {
        self.query(sql, parameters).await?.first_mut().map(read).transpose()
    }

    async fn all<T>(
        &self,
        sql: &'static str,
        parameters: Vec<Value>,
        read: impl Fn(&mut Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.query(sql, parameters).await?.iter_mut().map(read).collect()
    }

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

/// Bytes from the operating system, for a seed or a secret.
pub fn random_secret() -> [u8; 32] {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).expect("the operating system gives random bytes");
    bytes
}

fn take_meanwhile(batch: &mut [Pending]) -> Vec<Meanwhile> {
    batch.iter_mut().filter_map(|pending| pending.meanwhile.take()).collect()
}

fn start(mut work: Vec<Meanwhile>) {
    /// A task each would cost too much, and one for all would leave cores idle.
    const JOBS_A_TASK: usize = 16;
    while !work.is_empty() {
        let jobs = work.split_off(work.len().saturating_sub(JOBS_A_TASK));
        tokio::spawn(async move { jobs.into_iter().for_each(|job| job()) });
    }
}

/// Tells each change of a batch how it went. `results` are in the batch's order.
fn answer(batch: Vec<Pending>, results: Result<Vec<Commit>, StoreError>, took: Duration) {
    METRICS.committed(took, batch.len());
    if let Err(error) = &results {
        tracing::error!(%error, changes = batch.len(), "a commit failed");
    }
    for (index, pending) in batch.into_iter().enumerate() {
        // Nobody listens if the runtime is shutting down.
        let _ = pending
            .reply
            .send(results.as_ref().map(|results| results[index]).map_err(Clone::clone));
    }
}
