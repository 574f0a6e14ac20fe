//! From format 1 to format 2, with kills on the way.

use std::os::unix::process::ExitStatusExt;
use std::process::Command;
use std::sync::Arc;

use crate::formats::{answers_as_it_did, load_fixture};
use crate::helpers::{backend, eventually};
use crate::migrations::starting_node;
use crate::support::{Database, KEYS, Server};

#[tokio::test]
async fn a_kill_in_the_middle_of_the_sqlite_migration_loses_nothing() {
    let mut undone = 0;
    // The system kills a process when it writes past its limit, here in blocks of 512 bytes.
    for blocks in (72..400).step_by(40) {
        let database = Arc::new(Database::sqlite());
        let expected = load_fixture(&database, 1);
        let mut limited = Command::new("sh");
        limited.args([
            "-c",
            &format!("ulimit -c 0; ulimit -f {blocks}; exec \"$0\" migrate"),
            env!("CARGO_BIN_EXE_match3"),
        ]);
        let killed =
            limited.env("DATABASE_URL", &database.url).output().unwrap().status.signal().is_some();
        let log = format!("{}-wal", database.file().unwrap().display());
        let had_begun = std::fs::metadata(log).is_ok_and(|log| log.len() > 0);
        undone += u32::from(killed && had_begun && database.number("PRAGMA user_version") == 1);
        answers_as_it_did(&backend(&Server::on(database, KEYS)), &expected).await;
    }
    assert!(undone > 0);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_kill_in_the_middle_of_the_postgres_migration_loses_nothing() {
    let database = Arc::new(Database::postgres());
    let expected = load_fixture(&database, 1);
    database.execute(
        "CREATE FUNCTION linger() RETURNS event_trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(0.2); END';
         CREATE EVENT TRIGGER linger ON ddl_command_end WHEN TAG IN ('CREATE TABLE') EXECUTE FUNCTION linger()",
    );
    let mut node = starting_node(&database);
    let lingering =
        "pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'";
    eventually("the node is migrating", async || database.rows(lingering) == 1).await;
    node.kill().and_then(|()| node.wait()).unwrap();
    assert_eq!(database.rows("match3_migrations"), 1);
    answers_as_it_did(&backend(&Server::on(database, KEYS)), &expected).await;
}
