//! SQLite: one process, one writing connection, and a few for reads.

mod backup;
mod files;
mod readers;
mod restore;
mod writes;

use std::fs::File;
use std::path::Path;
use std::time::{Duration, Instant};

use rusqlite::ffi::{SQLITE_IOERR_SHMOPEN, SQLITE_IOERR_SHMSIZE, SQLITE_IOERR_WRITE};
use rusqlite::{Connection, TransactionBehavior};
use tokio::runtime::Handle;
use tokio::sync::mpsc::WeakSender;
use tokio::sync::oneshot;

pub use backup::{back_up, back_up_to_stream};
pub use readers::Readers;
pub use restore::{Restore, has_log};

use self::files::{about, lock, open_or_create, sync_log, with_suffix};
use super::change::{Change, Scope};
use super::{
    MAX_BATCH, Pending, Reader, Store, StoreError, TOKEN_SECRET, Writer, answer, random_secret,
    start, take_meanwhile,
};
use crate::server::admission::lane::joined;

const MIGRATIONS: &[&str] = &[
    include_str!("../../../../migrations/sqlite/0001_games.sql"),
    include_str!("../../../../migrations/sqlite/0002_live_service.sql"),
    include_str!("../../../../migrations/sqlite/0003_sagas.sql"),
];
/// "M3DB", which tells our files from those of other programs.
const APPLICATION_ID: i64 = 0x4D33_4442;
/// How long to wait for another program, such as the `sqlite3` shell, to let go of the file.
const BUSY_TIMEOUT: Duration = Duration::from_secs(5);
/// How long emptying the log may hold up the writer, while it waits for readers.
const READERS_TIMEOUT: Duration = Duration::from_millis(250);
/// The pause before the next try, if a long reader such as a backup was in the way.
const EMPTY_LOG_AGAIN: Duration = Duration::from_secs(5);

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_extended_error_code() {
            // SQLite's own words for these are only "disk I/O error".
            Some(SQLITE_IOERR_SHMOPEN | SQLITE_IOERR_SHMSIZE | SQLITE_IOERR_WRITE) => {
                Self::unavailable(format_args!(
                    "{error}: a file cannot grow; the disk is full, over a quota, or failing"
                ))
            }
            _ => Self::unavailable(error),
        }
    }
}

/// `claim` is the database's [`claim`], which the writer holds until it ends.
pub async fn open(path: &Path, claim: File, readers: usize) -> Result<(Store, Writer), StoreError> {
    // Connecting may wait for another program, or migrate, and the caller may give up meanwhile.
    let file = path.to_owned();
    let connected = joined(tokio::task::spawn_blocking(move || connect(&file))).await;
    let mut connection = connected.map_err(|error| about(path, error))?;
    let (store, mut pending) = Store::new(Reader::Sqlite(Readers::new(path, readers)));
    let (queue, runtime) = (store.queue.downgrade(), Handle::current());
    let writer = tokio::task::spawn_blocking(move || {
        let (mut batch, mut next_try) = (Vec::new(), Instant::now());
        while pending.blocking_recv_many(&mut batch, MAX_BATCH) > 0 {
            let began = Instant::now();
            start(take_meanwhile(&mut batch));
            let changes: Vec<_> = batch.iter().map(|pending| &pending.change).collect();
            let results = writes::commit(&mut connection, &changes);
            let erases = changes.iter().any(|one| matches!(one, Change::Script(Scope::Erasure, _)));
            if erases && !empty_log(&connection).unwrap_or(false) && next_try <= began {
                next_try = began + EMPTY_LOG_AGAIN;
                tokio::spawn(empty_log_later(queue.clone()));
            }
            // A task answers the whole batch, since each answer from this thread would wake the runtime.
            let (done, took) = (std::mem::take(&mut batch), began.elapsed());
            let answering = tokio::spawn(async move {
                answer(done, results, took);
                tokio::task::yield_now().await;
            });
            // The next commit waits until the runtime has worked through what is ready, so a busy node
            // syncs seldom and an idle one at once. The wait fails only if the runtime is shutting down.
            let _ = runtime.block_on(answering);
        }
        drop(connection);
        drop(claim);
    });
    Ok((store, writer))
}

/// Keeps a second server out, which is what lets this one trust its cache.
pub fn claim(path: &Path) -> Result<File, StoreError> {
    let claim = || {
        open_or_create(path)?;
        // A link to the database must lead to the same lock.
        lock(
            &with_suffix(&path.canonicalize().map_err(StoreError::unavailable)?, ".lock"),
            "another match3 server is using this database; stop it, or use PostgreSQL for several nodes",
        )
    };
    claim().map_err(|error| about(path, error))
}

/// Has the writer try again, even if nothing else is written meanwhile.
async fn empty_log_later(queue: WeakSender<Pending>) {
    tokio::time::sleep(EMPTY_LOG_AGAIN).await;
    if let Some(queue) = queue.upgrade() {
        let (change, reply) = (Change::Script(Scope::Erasure, Vec::new()), oneshot::channel().0);
        // It fails only if the writer has stopped, and closing the database removes the log.
        let _ = queue.send(Pending::new(change, reply)).await;
    }
}

/// Folds the write-ahead log into the database and truncates it. Returns false if a reader was in the way.
fn empty_log(connection: &Connection) -> rusqlite::Result<bool> {
    connection.busy_timeout(READERS_TIMEOUT)?;
    let busy = number(connection, "PRAGMA wal_checkpoint(TRUNCATE)");
    connection.busy_timeout(BUSY_TIMEOUT)?;
    Ok(busy? == 0)
}

fn connect(path: &Path) -> Result<Connection, StoreError> {
    sync_log(path).map_err(StoreError::unavailable)?;
    let mut connection = Connection::open(path)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    connection.set_prepared_statement_cache_capacity(64);
    let format = check_format(&connection)?;
    // `fullfsync` is what it takes to reach the disk on macOS. `secure_delete` overwrites erased games.
    // A checkpoint holds up the writer, and copies a page once however often it changed, so they are rare.
    connection.execute_batch(
        "PRAGMA journal_mode = WAL;
         PRAGMA synchronous = FULL;
         PRAGMA fullfsync = ON;
         PRAGMA secure_delete = ON;
         PRAGMA temp_store = MEMORY;
         PRAGMA cache_size = -16384;
         PRAGMA wal_autocheckpoint = 8000;
         PRAGMA journal_size_limit = 67108864;",
    )?;
    if format < MIGRATIONS.len() {
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        MIGRATIONS[format..]
            .iter()
            .try_for_each(|migration| transaction.execute_batch(migration))?;
        transaction.execute(
            "INSERT OR IGNORE INTO secrets VALUES (?, ?)",
            (TOKEN_SECRET, random_secret()),
        )?;
        transaction.pragma_update(None, "user_version", MIGRATIONS.len() as i64)?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.commit()?;
    }
    Ok(connection)
}

fn number(connection: &Connection, sql: &str) -> rusqlite::Result<i64> {
    connection.query_row(sql, [], |row| row.get(0))
}

fn is_foreign(connection: &Connection) -> rusqlite::Result<bool> {
    Ok(number(connection, "PRAGMA application_id")? != APPLICATION_ID
        && number(connection, "SELECT count(*) FROM sqlite_schema")? > 0)
}

/// How many migrations the database has had.
fn check_format(connection: &Connection) -> Result<usize, StoreError> {
    if is_foreign(connection)? {
        return Err(StoreError::unavailable(
            "this database belongs to another program; choose another file",
        ));
    }
    let format = number(connection, "PRAGMA user_version")?;
    let known = usize::try_from(format).ok().filter(|&format| format <= MIGRATIONS.len());
    known.ok_or_else(|| StoreError::from_the_future(format, MIGRATIONS.len()))
}

/// Killing the process would not show a missing sync: the system keeps what was written and not synced.
#[test]
fn every_commit_is_synced_in_a_new_database_and_in_an_old_one() {
    const FULL: i64 = 2;
    let folder = tempfile::tempdir().unwrap();
    for _ in 0..2 {
        let connection = connect(&folder.path().join("match3.db")).unwrap();
        let sql = "SELECT journal_mode, synchronous FROM pragma_journal_mode, pragma_synchronous";
        let modes = connection.query_row(sql, [], |row| <(String, i64)>::try_from(row));
        assert_eq!(modes.unwrap(), ("wal".to_owned(), FULL));
    }
}
