//! From format 1 to format 2, with kills on the way, and with a node of format 1 still running.

use std::os::unix::process::ExitStatusExt;
use std::process::Command;
use std::sync::Arc;

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::formats::{answers_as_it_did, load_fixture};
use crate::helpers::{Feed, any, assert_holds, backend, eventually, run};
use crate::load::Load;
use crate::migrations::starting_node;
use crate::player::{Player, audit_all};
use crate::released::released;
use crate::support::{Client, Database, KEYS, PACKS, Server, match3};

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

/// Each step on any node. Returns the ids of the games that have ended, and of those that wait for moves.
async fn short_games(nodes: &[Client]) -> [Vec<Value>; 2] {
    let level =
        json!({"move_limit": 2, "continues": 1, "goals": [{"kind": "score", "count": 1_000_000}]});
    let play = async |ends: bool| {
        let (game, mut created) = any(nodes).create(&level).await;
        for turn in 0..2 {
            any(nodes).play_hint(&game, turn).await;
        }
        if ends {
            any(nodes).post(&format!("{game}/finish"), &json!({})).await.ok();
        }
        created["id"].take()
    };
    let (ended, waiting) =
        tokio::join!(join_all((0..40).map(|_| play(true))), join_all((0..20).map(|_| play(false))));
    [ended, waiting]
}

fn sorted<'a>(ids: impl IntoIterator<Item = &'a Value>) -> Vec<String> {
    let mut ids = Vec::from_iter(ids.into_iter().map(|id| id.get("id").unwrap_or(id).to_string()));
    ids.sort_unstable();
    ids
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL and the last release"]
async fn an_old_node_runs_beside_a_new_one_under_load_until_the_upgrade_is_finished() {
    let database = Arc::new(Database::postgres());
    let old_node = Server::from_command(released(), &database.url, KEYS);
    let old = backend(&old_node);
    let [mut ended, mut waiting] = short_games(std::slice::from_ref(&old)).await;
    let load = Load::start(Player::many(&old, 8).await, std::slice::from_ref(&old));
    load.wait_for_swaps(50).await;
    let new_node = Server::on(Arc::clone(&database), PACKS);
    load.wait_for_swaps(50).await;

    let nodes = [old, backend(&new_node)];
    let mut players = load.stop().await;
    players.extend(Player::many(&nodes[1], 8).await);
    let (load, mut feeds) = (Load::start(players, &nodes), [Feed::default(), Feed::default()]);
    let read = async |feeds: &mut [Feed; 2]| {
        for (feed, node) in feeds.iter_mut().zip(&nodes) {
            feed.catch_up(std::slice::from_ref(node)).await;
        }
    };
    for _ in 0..3 {
        let ([more_ended, more_waiting], ()) = tokio::join!(short_games(&nodes), read(&mut feeds));
        ended.extend(more_ended);
        waiting.extend(more_waiting);
        tokio::time::sleep(std::time::Duration::from_millis(800)).await;
    }
    let mut players = load.stop().await;
    for node in &nodes {
        audit_all(&mut players, node).await;
    }
    read(&mut feeds).await;
    assert_eq!(sorted(&feeds[0].records), sorted(&ended));
    assert_holds(&json!(feeds[1].records), &json!(feeds[0].records), "the feed");
    assert!(feeds[0].records.iter().all(|record| record["seed"].is_string()));
    assert_eq!(database.rows("packed"), 0);
    let new = &nodes[1];
    assert_eq!(new.get("/games?status=lost").await.ok()["partial"], true);
    let old_log = old_node.stop().1;

    // Games that are being played are listed too.
    let load = Load::start(players, &nodes[1..]);
    run(match3().args(["migrate", "--finish"]).env("DATABASE_URL", &database.url));
    eventually("all are packed", async || database.rows("packed") == ended.len() as i64).await;
    assert_eq!(new.get("/records?limit=1000").await.ok()["records"], json!(feeds[1].records));
    let mut players = load.stop().await;
    let playing = players.iter().map(|player| json!(player.id)).collect();
    for (status, ids) in [("playing", playing), ("lost", ended), ("out_of_moves", waiting)] {
        let page = new.get(&format!("/games?status={status}&limit=1000")).await.ok();
        assert_eq!(
            (sorted(page["games"].as_array().unwrap()), page.get("partial")),
            (sorted(&ids), None)
        );
    }
    assert_eq!(database.rows("levels"), 1);
    audit_all(&mut players, new).await;
    let logs = old_log + &new_node.stop().1;
    assert_eq!(logs.lines().find(|line| line.contains("damaged") || line.contains("ERROR")), None);
}
