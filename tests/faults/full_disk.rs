//! SQLite with no room to write.

use std::process::Command;

use serde_json::json;

use crate::helpers::{backend, node_at, run, try_to_start};
use crate::load::Load;
use crate::player::{Player, audit_all};
use crate::support::{Client, Database, KEYS, Server};

const MATCH3: &str = env!("CARGO_BIN_EXE_match3");

/// Plays until the disk is full, and checks that changes are then refused and reads are not.
async fn play_until_full(client: &Client, players: Vec<Player>) -> Vec<Player> {
    let load = Load::start(players, std::slice::from_ref(client));
    load.wait_for_refusals(50).await;
    let mut players = load.stop().await;
    assert!(players.iter().any(|player| player.game.turn() > 0), "it was full from the start");

    // What is too little for a batch can still take a swap or two.
    for _ in 0..20 {
        players[0].send(client).await;
    }
    players[0].send(client).await.refused(503, "storage_unavailable");
    client.post("/games", &json!({})).await.refused(503, "storage_unavailable");
    client.post(&players[0].path("/finish"), &json!({})).await.refused(503, "storage_unavailable");
    for player in &players {
        assert!(!player.in_doubt);
        assert_eq!(client.get(&player.path("")).await.ok()["digest"], player.game.digest());
        assert_eq!(player.stored(client).await, player.acknowledged());
    }
    players
}

/// A server whose writes past a limit fail, and do not kill it.
fn limitable(database: &Database) -> Server {
    let mut command = Command::new("/bin/sh");
    command.env_clear().args(["-c", r#"trap "" XFSZ; exec "$0""#, MATCH3]);
    Server::from_command(command, &database.url, KEYS)
}

fn limit_files(server: &Server, bytes: &str) {
    run(Command::new("prlimit")
        .args([format!("--pid={}", server.pid()), format!("--fsize={bytes}:")]));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_file_that_cannot_grow_refuses_changes_until_it_can() {
    let database = Database::sqlite();
    let server = limitable(&database);
    let players = Player::many(&backend(&server), 8).await;
    limit_files(&server, "1000000");
    let mut players = play_until_full(&backend(&server), players).await;

    limit_files(&server, "unlimited");
    audit_all(&mut players, &backend(&server)).await;
    drop(server);
    audit_all(&mut players, &backend(&node_at(&database.url))).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_crash_with_no_room_loses_nothing_and_stores_no_refused_swap() {
    let database = Database::sqlite();
    let server = limitable(&database);
    let players = Player::many(&backend(&server), 8).await;
    limit_files(&server, "1000000");
    let mut players = play_until_full(&backend(&server), players).await;

    drop(server);
    audit_all(&mut players, &backend(&node_at(&database.url))).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs to mount a tmpfs: root, or user namespaces"]
async fn a_full_file_system_refuses_changes_until_there_is_room() {
    let database = Database::sqlite();
    let folder = database.file().unwrap().with_file_name("");
    // The mount is the server's own, and goes when it does.
    let script = r#"mount -t tmpfs -o size=4m tmpfs "$1" && exec "$0""#;
    let mut command = Command::new("unshare");
    command.env_clear().env("PATH", std::env::var_os("PATH").unwrap());
    if !crate::cluster::is_root() {
        command.arg("--map-root-user");
    }
    command.args(["--mount", "sh", "-c", script, MATCH3]).arg(&folder);
    let server = Server::from_command(command, &database.url, KEYS);
    let ballast = format!("/proc/{}/root{}/ballast", server.pid(), folder.display());
    std::fs::write(&ballast, vec![1; 3 << 20]).unwrap();

    let players = Player::many(&backend(&server), 8).await;
    let mut players = play_until_full(&backend(&server), players).await;
    std::fs::remove_file(&ballast).unwrap();
    audit_all(&mut players, &backend(&server)).await;
}

#[test]
fn a_start_with_no_room_says_so() {
    let (new, old) = (Database::sqlite(), Database::sqlite());
    assert!(node_at(&old.url).stop().0.success());
    for database in [new, old] {
        let mut command = Command::new("/bin/sh");
        command.env_clear().args(["-c", r#"trap "" XFSZ; ulimit -f 1; exec "$0""#, MATCH3]);
        let refusal = try_to_start(command, &database.url).unwrap_err();
        assert!(refusal.contains("match3.db: ") && refusal.contains("disk is full"), "{refusal}");
    }
}
