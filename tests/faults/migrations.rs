//! Who creates the tables, where they go, and what a node does while it waits for them.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use serde_json::json;

use crate::cluster::Cluster;
use crate::helpers::{Feed, backend, eventually, node_at, refusal_to_start, run};
use crate::player::Player;
use crate::support::{Database, KEYS, Server, match3};

/// The SQL under a heading of the manual.
fn documented(heading: &str) -> &'static str {
    let (_, section) = include_str!("../../docs/postgresql.md").split_once(heading).unwrap();
    section.split_once("```sql").unwrap().1.split_once("```").unwrap().0
}

fn migrate(url: &str) {
    run(match3().arg("migrate").env("DATABASE_URL", url));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_role_with_rights_on_rows_only_serves_once_the_owner_has_migrated() {
    let cluster = Cluster::new();
    cluster.start();
    cluster.execute("CREATE ROLE node LOGIN; REVOKE CREATE ON SCHEMA public FROM PUBLIC");
    let url = cluster.url("127.0.0.1", "user=node");
    let refusal = refusal_to_start(&url);
    assert!(
        refusal.contains("permission denied") && refusal.contains("match3 migrate"),
        "{refusal}"
    );

    migrate(&cluster.url("127.0.0.1", ""));
    cluster.execute("GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO node");
    let server = node_at(&url);
    let mut player = Player::join(&backend(&server)).await;
    assert!(server.stop().1.contains("SELECT on the sequence endings_position_seq"));

    cluster.execute(documented("## Roles"));
    let server = node_at(&url);
    let client = backend(&server);
    player.audit(&client).await;
    client.post(&player.path("/finish"), &json!({})).await.ok();
    let mut feed = Feed::default();
    feed.catch_up(&[backend(&server)]).await;
    assert_eq!(client.delete(&player.path("")).await.status, 204);
    feed.catch_up(&[client]).await;
    assert_eq!(feed.ids(), [&player.id]);
    assert!(!server.stop().1.contains("sequence"));
}

#[tokio::test]
async fn migrate_creates_the_tables_and_changes_nothing_the_second_time() {
    let database = Arc::new(Database::new());
    migrate(&database.url);
    assert_eq!(database.number("SELECT count(*) FROM games"), 0);
    let mut player = Player::join(&backend(&Server::on(Arc::clone(&database), KEYS))).await;
    migrate(&database.url);
    player.audit(&Server::on(database, KEYS).using(&player.token)).await;
}

fn tables_in(database: &Database, schema: &str) -> i64 {
    database.number(&format!("SELECT count(*) FROM pg_tables WHERE schemaname = '{schema}'"))
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn the_tables_may_start_in_a_schema_of_their_own_or_move_to_one() {
    let in_schema =
        |database: &Database| format!("{}?options=-csearch_path%3Dmatch3", database.url);
    let new = Database::postgres();
    let server = node_at(&in_schema(&new));
    Player::join(&backend(&server)).await.audit(&backend(&server)).await;
    assert_eq!((tables_in(&new, "public"), tables_in(&new, "match3")), (0, 20));

    let old = Database::postgres();
    let mut player = Player::join(&backend(&node_at(&old.url))).await;
    // A schema named after the role comes first in the path, and must not hide the games.
    old.execute("CREATE SCHEMA AUTHORIZATION CURRENT_USER");
    player.audit(&backend(&node_at(&old.url))).await;
    old.execute(documented("### Moving the tables"));
    player.audit(&node_at(&in_schema(&old)).using(&player.token)).await;
    assert_eq!((tables_in(&old, "public"), tables_in(&old, "match3")), (0, 20));
}

pub fn starting_node(database: &Database) -> Child {
    let mut command = match3();
    command.envs([("MATCH3_LISTEN", "127.0.0.1:0"), ("DATABASE_URL", &database.url)]);
    command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_node_that_waits_for_a_migration_stops_when_told_and_leaves_no_backend() {
    let database = Database::postgres();
    // It stands for another node's long migration, and ends with its input.
    let mut psql = Command::new("psql");
    psql.args(["-XAt", &database.url]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut other = psql.spawn().unwrap();
    writeln!(other.stdin.as_ref().unwrap(), "SELECT pg_advisory_lock(1295205442, 1);").unwrap();
    BufReader::new(other.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();

    let backends = |query: &str| {
        database.number(&format!(
            "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()
             AND application_name = 'match3' AND query LIKE '{query}'"
        ))
    };
    let mut node = starting_node(&database);
    eventually("the node waits", async || backends("%advisory%") == 1).await;
    run(Command::new("sh").args(["-c", &format!("kill -TERM {}", node.id())]));
    eventually("the node has stopped", async || node.try_wait().unwrap().is_some()).await;
    let output = node.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(0), &b""[..]));
    eventually("its backends are gone", async || backends("%") == 0).await;
    other.wait().unwrap();
}
