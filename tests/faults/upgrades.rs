//! From the earlier formats to this one, with kills on the way.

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
    for (blocks, format) in (72..600).step_by(40).zip([1, 2].into_iter().cycle()) {
        let database = Arc::new(Database::sqlite());
        let expected = load_fixture(&database, format);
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
        undone += u32::from(
            killed && had_begun && database.number("PRAGMA user_version") == i64::from(format),
        );
        answers_as_it_did(&backend(&Server::on(database, KEYS)), &expected).await;
    }
    assert!(undone > 0);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_kill_in_the_middle_of_the_postgres_migration_loses_nothing() {
    let database = Arc::new(Database::postgres());
    let expected = load_fixture(&database, 2);
    database.execute(
        "CREATE FUNCTION linger() RETURNS event_trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(0.2); END';
         CREATE EVENT TRIGGER linger ON ddl_command_end WHEN TAG IN ('CREATE TABLE') EXECUTE FUNCTION linger()",
    );
    let mut node = starting_node(&database);
    let lingering =
        "pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'";
    eventually("the node is migrating", async || database.rows(lingering) == 1).await;
    node.kill().and_then(|()| node.wait()).unwrap();
    assert_eq!(database.rows("match3_migrations"), 2);
    answers_as_it_did(&backend(&Server::on(database, KEYS)), &expected).await;
}

#[tokio::test]
async fn an_upgrade_expires_no_game_however_old_but_idle_time_counts_from_then() {
    let database = Arc::new(Database::new());
    load_fixture(&database, 2);
    database.execute("UPDATE progress SET changed_at = 0");
    let live = database.rows("unfinished");
    let server = Server::on(Arc::clone(&database), &[("MATCH3_EXPIRE_AFTER", "4s")]);
    tokio::time::sleep(std::time::Duration::from_secs(1)).await;
    assert!(live > 0 && database.rows("unfinished") == live);
    eventually("they have expired", async || database.rows("unfinished") == 0).await;
    drop(server);
}

#[tokio::test]
async fn an_upgrade_clears_the_rows_that_a_delete_left_behind() {
    let database = Arc::new(Database::sqlite());
    let expected = load_fixture(&database, 2);
    database.execute(
        "INSERT INTO listings (game_key, status, created_at) VALUES (999, 'lost', 0);
         INSERT INTO packed VALUES (999, x'00')",
    );
    let server = Server::on(Arc::clone(&database), KEYS);
    backend(&server).get("/games?status=lost").await.ok();
    assert_eq!(database.rows("packed WHERE game_key = 999"), 0);
    answers_as_it_did(&backend(&server), &expected).await;
}

#[tokio::test]
async fn an_upgrade_unwraps_levels_and_recounts_the_games_that_nobody_played() {
    let database = Arc::new(Database::new());
    let expected = load_fixture(&database, 2);
    // The live game becomes an offline one of the catalogue, and a lost game one with no move.
    let key = |name: &str| {
        let id = expected["games"][name].as_str().unwrap();
        let id = if database.file().is_some() {
            format!("x'{}'", id.replace('-', ""))
        } else {
            format!("'{id}'")
        };
        database.number(&format!("SELECT game_key FROM games WHERE id = {id}"))
    };
    let (live, expired) = (key("live"), key("expired"));
    database.execute(&format!(
        r#"UPDATE levels SET level = '{{"needs":["offline"],"level":' || level || '}}'
             WHERE level_key = (SELECT level_key FROM listings WHERE game_key = {live});
           UPDATE listings SET level_name = 'gate', version_key = 1 WHERE game_key IN ({live}, {expired});
           UPDATE listings SET status = 'lost' WHERE game_key = {expired};
           UPDATE listings SET version_key = NULL WHERE game_key NOT IN ({live}, {expired});
           UPDATE progress SET turn = 0 WHERE game_key = {expired};
           DELETE FROM tallies WHERE counter NOT IN ('stars', 'goal_missed');
           INSERT INTO tallies VALUES (1, 'playing', 0, 1), (1, 'lost', 0, 3), (1, 'won', 0, 1)"#
    ));
    let server = Server::on(database, KEYS);
    let path = format!("/games/{}", expected["games"]["live"].as_str().unwrap());
    assert_eq!(backend(&server).get(&path).await.ok()["offline"], true);
    let stats = backend(&server).get("/levels/gate/stats").await.ok()["versions"][1].take();
    assert_eq!(["started", "lost", "unplayed", "played"].map(|name| &stats[name]), [5, 2, 1, 4]);
}

#[tokio::test]
async fn an_order_from_before_the_upgrade_is_traced_through_a_grant_with_its_id() {
    let database = Arc::new(Database::new());
    load_fixture(&database, 2);
    database.execute("UPDATE grants SET grant_id = 'shop-1' WHERE grant_id = 'continue-1'");
    let order = backend(&Server::on(database, KEYS)).get("/orders?order_id=shop-1").await.ok();
    assert_eq!(order["granted"]["moves"], 5);
}
