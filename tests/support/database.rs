//! An empty database for one test.

use std::any::Any;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// The URL of a PostgreSQL server, with no database name. Where it is set, the tests use that.
const POSTGRES: &str = "MATCH3_TEST_POSTGRES";

pub struct Database {
    pub url: String,
    place: Place,
}

enum Place {
    Folder(TempDir),
    Postgres { server: String, name: String },
}

impl Database {
    /// Of the kind that this run tests.
    pub fn new() -> Self {
        if std::env::var_os(POSTGRES).is_some() { Self::postgres() } else { Self::sqlite() }
    }

    pub fn sqlite() -> Self {
        let folder = TempDir::new().unwrap();
        let url = format!("sqlite://{}", folder.path().join("match3.db").display());
        Self { url, place: Place::Folder(folder) }
    }

    /// For a test that is `#[ignore]`d unless asked for. Without a server it fails, and never skips.
    pub fn postgres() -> Self {
        let server =
            std::env::var(POSTGRES).unwrap_or_else(|_| panic!("this test needs {POSTGRES}"));
        let name = format!("match3_{}", uuid::Uuid::new_v4().simple());
        psql(&format!("{server}/postgres"), &format!("CREATE DATABASE {name}")).unwrap();
        Self { url: format!("{server}/{name}"), place: Place::Postgres { server, name } }
    }

    /// The SQLite file, if it is one.
    pub fn file(&self) -> Option<PathBuf> {
        self.url.strip_prefix("sqlite://").map(PathBuf::from)
    }

    /// Runs SQL behind the server's back.
    pub fn execute(&self, sql: &str) {
        match self.file() {
            Some(file) => rusqlite::Connection::open(file).unwrap().execute_batch(sql).unwrap(),
            None => drop(psql(&self.url, sql).unwrap()),
        }
    }

    /// Every create waits until the result is dropped, or fails after five seconds.
    pub fn stall_commits(&self) -> Box<dyn Any> {
        if let Some(file) = self.file() {
            let writer = rusqlite::Connection::open(file).unwrap();
            writer.execute_batch("BEGIN IMMEDIATE").unwrap();
            return Box::new(writer);
        }
        let mut psql = Command::new("psql");
        psql.args(["-XAt", &self.url]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut psql = psql.spawn().unwrap();
        let mut input = psql.stdin.take().unwrap();
        writeln!(input, "SELECT pg_advisory_lock(1295205442, 3);").unwrap();
        BufReader::new(psql.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        // psql ends with its input.
        std::thread::spawn(move || psql.wait());
        Box::new(input)
    }

    pub fn rows(&self, table: &str) -> i64 {
        self.number(&format!("SELECT count(*) FROM {table}"))
    }

    /// The one integer that a query gives.
    pub fn number(&self, sql: &str) -> i64 {
        match self.file() {
            Some(file) => rusqlite::Connection::open(file)
                .unwrap()
                .query_row(sql, [], |row| row.get(0))
                .unwrap(),
            None => psql(&self.url, sql).unwrap().trim().parse().unwrap(),
        }
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        if let Place::Postgres { server, name } = &self.place {
            // A database left behind must not hide the test's own result.
            let _ =
                psql(&format!("{server}/postgres"), &format!("DROP DATABASE {name} WITH (FORCE)"));
        }
    }
}

fn psql(url: &str, sql: &str) -> Result<String, String> {
    let arguments = ["-XAtq", "-v", "ON_ERROR_STOP=1", "-d", url, "-c", sql];
    let output =
        Command::new("psql").args(arguments).output().map_err(|error| format!("psql: {error}"))?;
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) }
}
