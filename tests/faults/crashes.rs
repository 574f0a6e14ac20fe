//! A server that is killed, or asked to stop, in the middle of its work.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::helpers::{PATIENCE, backend, eventually, refusal_to_start};
use crate::load::Load;
use crate::player::{Player, audit_all};
use crate::support::{API_KEY, Database, KEYS, Server};

#[tokio::test(flavor = "multi_thread")]
async fn sigkill_under_load_loses_no_acknowledged_swap_and_doubles_none() {
    let mut server = Server::with(KEYS);
    let mut players = Player::many(&backend(&server), 16).await;
    for _ in 0..10 {
        let load = Load::start(players, &[backend(&server)]);
        load.wait_for_swaps(fastrand::u32(20..200)).await;
        let database = server.database();
        drop(server);
        players = load.stop().await;
        server = Server::on(database, KEYS);
        audit_all(&mut players, &backend(&server)).await;
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn sigterm_under_load_answers_every_swap_that_it_stores_and_exits_0() {
    let server = Server::with(&[KEYS, &[("MATCH3_SHUTDOWN_TIMEOUT", "2m")]].concat());
    let load = Load::start(Player::many(&backend(&server), 32).await, &[backend(&server)]);
    load.wait_for_swaps(300).await;
    let database = server.database();
    let (status, log) = server.stop();
    let mut players = load.stop().await;
    assert_eq!(status.code(), Some(0));
    assert!(!log.contains("deadline"));

    // A swap that got no answer was never begun.
    players.iter_mut().for_each(|player| player.in_doubt = false);
    let server = Server::on(database, KEYS);
    audit_all(&mut players, &backend(&server)).await;
}

/// Sends a request's headers, and returns once the server is waiting for its body.
fn begin_request(server: &Server, path: &str, length: usize) -> TcpStream {
    let mut stream = TcpStream::connect(server.address()).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    let headers = format!(
        "POST {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {API_KEY}\r\n\
         Expect: 100-continue\r\nContent-Length: {length}\r\n\r\n"
    );
    stream.write_all(headers.as_bytes()).unwrap();
    let mut answer = *b"HTTP/1.1 100 Continue\r\n\r\n";
    stream.read_exact(&mut answer).unwrap();
    assert!(answer.starts_with(b"HTTP/1.1 100"));
    stream
}

#[tokio::test(flavor = "multi_thread")]
async fn a_swap_that_has_begun_is_served_after_sigterm() {
    let patient = [("MATCH3_SHUTDOWN_TIMEOUT", "2m"), ("MATCH3_CLIENT_TIMEOUT", "2m")];
    let server = Server::with(&[KEYS, &patient].concat());
    let player = Player::join(&backend(&server)).await;
    let body = player.request(player.next_swap()).to_string();
    let mut stream = begin_request(&server, &player.path("/swap"), body.len());

    let (database, address) = (server.database(), server.address().to_owned());
    let stopping = std::thread::spawn(move || server.stop());
    eventually("the port is closed", async || TcpStream::connect(&address).is_err()).await;
    stream.write_all(body.as_bytes()).unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with("HTTP/1.1 200"), "{answer}");
    assert_eq!(stopping.join().unwrap().0.code(), Some(0));
    assert_eq!(player.stored(&backend(&Server::on(database, KEYS))).await.len(), 1);
}

#[tokio::test]
async fn a_stalled_client_cannot_hold_a_stop_past_its_deadline() {
    let settings = [("MATCH3_SHUTDOWN_TIMEOUT", "1s"), ("MATCH3_CLIENT_TIMEOUT", "3m")];
    let server = Server::with(&[KEYS, &settings].concat());
    let mut player = Player::join(&backend(&server)).await;
    player.play(&backend(&server), 3).await;
    let _stalled = begin_request(&server, &player.path("/swap"), 100);

    let (database, began) = (server.database(), Instant::now());
    let (status, log) = server.stop();
    assert!((Duration::from_secs(1)..PATIENCE).contains(&began.elapsed()));
    assert_eq!(status.code(), Some(0));
    assert!(log.contains("stopped at the deadline"), "{log}");
    player.audit(&backend(&Server::on(database, KEYS))).await;
}

#[tokio::test]
async fn after_a_clean_stop_the_sqlite_file_alone_holds_everything() {
    let server = Server::on(Arc::new(Database::sqlite()), KEYS);
    let mut player = Player::join(&backend(&server)).await;
    player.audit(&backend(&server)).await;
    let (database, copy) = (server.database(), Database::sqlite());
    assert!(server.stop().0.success());

    std::fs::copy(database.file().unwrap(), copy.file().unwrap()).unwrap();
    player.audit(&backend(&Server::on(Arc::new(copy), KEYS))).await;
}

#[tokio::test]
async fn a_second_server_on_one_sqlite_file_is_refused() {
    let first = Server::on(Arc::new(Database::sqlite()), &[]);
    let file = first.database().file().unwrap();
    let link = file.with_file_name("link.db");
    std::os::unix::fs::symlink(&file, &link).unwrap();
    for path in [file, link] {
        let refusal = refusal_to_start(&format!("sqlite://{}", path.display()));
        assert!(refusal.contains("another match3 server is using this database"), "{refusal}");
    }
    first.create(&json!({})).await;
}

/// A kill between a commit's write and its sync leaves the commit in the log, readable but not on disk.
#[cfg(target_os = "linux")]
#[tokio::test]
#[ignore = "needs strace"]
async fn a_start_after_a_kill_syncs_the_log_before_it_reads_it() {
    let server = Server::on(Arc::new(Database::sqlite()), KEYS);
    Player::join(&backend(&server)).await;
    let database = server.database();
    drop(server);
    let mut traced = std::process::Command::new("strace");
    traced.args(["-fy", "-e", "fsync,fdatasync,pread64", env!("CARGO_BIN_EXE_match3"), "migrate"]);
    let calls = traced.env("DATABASE_URL", &database.url).output().unwrap().stderr;
    let calls = String::from_utf8_lossy(&calls);
    let first = calls.lines().find(|call| call.contains("-wal>")).unwrap();
    assert!(first.contains("sync("), "{first}");
}
