//! Caps on connections and on queued work, and clients that stall.

use std::time::Duration;

use futures_util::future::join_all;
use reqwest::Method;
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};

use crate::common::*;
use crate::support::{Answer, Client, Server};

const HEALTH: &str = "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n";
/// Long enough for a client that does not stall, on a busy machine.
const SHORT_TIMEOUT: &[(&str, &str)] = &[("MATCH3_CLIENT_TIMEOUT", "1s")];

/// On a new connection, which the server may close unanswered if this machine stalls.
async fn try_get(server: &Server, path: &str) -> Option<Answer> {
    Answer::try_to(Client::new(&server.url).request(Method::GET, path)).await.ok()
}

#[tokio::test]
async fn while_every_connection_is_at_work_another_gets_503_and_probes_answer() {
    let server = server_on_sqlite(&[("MATCH3_MAX_CONNECTIONS", "1"), ("MATCH3_CORS_ORIGINS", "*")]);
    let (game, _) = server.create(&treadmill(json!({}))).await;
    let stalled = stall_commits(&server);
    // The swap is refused until the connection that created the game has been idle for a while.
    let swap = raw_post(&format!("{game}/swap"), &lap(0).to_string());
    let _at_work = eventually("a swap has the only slot", async || {
        let socket = server.send_raw(&swap).await;
        let is_answered = timeout(Duration::from_millis(1500), socket.readable()).await.is_ok();
        (!is_answered).then_some(socket)
    })
    .await;
    let answer = try_get(&server, &game).await.unwrap();
    assert_eq!(answer.header("access-control-allow-origin"), Some("*"));
    assert!(answer.header("x-request-id").is_some());
    answer.refused(503, "overloaded");
    for probe in ["/healthz", "/readyz", "/metrics"] {
        try_get(&server, probe).await.unwrap().ok();
    }
    drop(stalled);
    let served = async || try_get(&server, &game).await.filter(|answer| answer.status == 200);
    eventually("the place is free", served).await;
}

#[tokio::test]
async fn silent_connections_give_way_to_probes_and_to_play_however_many_they_are() {
    let server = Server::with(&[("MATCH3_MAX_CONNECTIONS", "8"), ("MATCH3_CLIENT_TIMEOUT", "1h")]);
    let mut silent = Vec::new();
    for _ in 0..200 {
        silent.push(server.send_raw("").await);
    }
    for probe in ["/healthz", "/readyz", "/metrics"] {
        server.get(probe).await.ok();
    }
    server.play_through(&json!({}), 2).await;
    assert_eq!(read_until_closed(&mut silent[0]).await, "");
}

#[tokio::test]
async fn a_connection_that_is_idle_or_stalls_in_its_body_gives_way() {
    for start in
        [HEALTH, "POST /games HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n"]
    {
        let server =
            Server::with(&[("MATCH3_MAX_CONNECTIONS", "1"), ("MATCH3_CLIENT_TIMEOUT", "1h")]);
        let mut held = server.send_raw(start).await;
        held.readable().await.unwrap();
        let served = async || try_get(&server, "/").await.filter(|answer| answer.status == 200);
        eventually("it has given way", served).await;
        read_until_closed(&mut held).await;
    }
}

#[tokio::test]
async fn a_client_that_hangs_up_is_sent_nothing_and_leaves_a_whole_turn() {
    let server = server_on_sqlite(&[]);
    let (game, _) = server.create(&treadmill(json!({}))).await;
    let stalled = stall_commits(&server);
    let mut socket = stalled_swap(&server, &game, 0).await;
    socket.shutdown().await.unwrap();
    assert_eq!(read_until_closed(&mut socket).await, "");
    drop(stalled);
    let retry = server.act(&game, "swap", lap(0)).await;
    assert_eq!(retry.header("idempotent-replayed"), Some("true"));
}

#[tokio::test]
async fn an_idle_connection_outlasts_the_client_timeout_and_gives_way_to_a_newcomer() {
    let server = Server::with(&[SHORT_TIMEOUT, &[("MATCH3_MAX_CONNECTIONS", "1")]].concat());
    let mut idle = server.send_raw(HEALTH).await;
    sleep(Duration::from_secs(3)).await;
    idle.write_all(HEALTH.as_bytes()).await.unwrap();
    sleep(Duration::from_secs(2)).await;
    assert_eq!(server.get("/").await.status, 200);
    assert_eq!(read_until_closed(&mut idle).await.matches("HTTP/1.1 200").count(), 2);
}

#[tokio::test]
async fn past_the_cap_on_queued_work_the_answer_is_503_and_nothing_is_stored() {
    let server = Server::with(&[("MATCH3_MAX_QUEUE", "1")]);
    let (level, mut created) = (json!({}), 0);
    let refused = eventually("requests overlap", async || {
        let answers = join_all((0..32).map(|_| server.post("/games", &level))).await;
        let (served, refused): (Vec<_>, Vec<_>) =
            answers.into_iter().partition(|a| a.status == 201);
        created += served.len() as i64;
        (!refused.is_empty()).then_some(refused)
    })
    .await;
    for answer in refused {
        answer.refused(503, "overloaded");
    }
    assert_eq!(stored_rows(&server.database())[0], created);
    server.create(&level).await;
}

const LARGEST_UPLOAD: &str = "POST /replays HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\n\
                              Content-Length: 8388608\r\n\r\n";

/// Uploads that the server has begun to read.
async fn start_uploads(server: &Server, count: usize) -> Vec<TcpStream> {
    let mut uploads = Vec::new();
    for _ in 0..count {
        let (mut socket, mut status) = (server.send_raw(LARGEST_UPLOAD).await, [0; 12]);
        socket.read_exact(&mut status).await.unwrap();
        assert_eq!(&status, b"HTTP/1.1 100");
        uploads.push(socket);
    }
    uploads
}

#[tokio::test]
async fn uploads_that_stall_keep_no_replay_or_analysis_out() {
    let server = Server::with(&[("MATCH3_CLIENT_TIMEOUT", "1h")]);
    let _stalled = start_uploads(&server, 64).await;
    server.post("/replays", &json!({"level": {}, "seed": "s"})).await.ok();
    server.post("/analyze", &json!({"tiles": ["RRGR"]})).await.ok();
}

#[tokio::test]
async fn a_caller_with_its_share_of_replays_queued_is_refused_more_and_nobody_else_is() {
    let server = Server::with(&[
        ("MATCH3_CLIENT_TIMEOUT", "1h"),
        ("MATCH3_OPEN", "true"),
        ("MATCH3_TRUSTED_PROXIES", "127.0.0.1"),
    ]);
    let mut uploads = start_uploads(&server, 8).await;
    for upload in &mut uploads {
        upload.write_all(&vec![b' '; (8 << 20) - 1]).await.unwrap();
    }
    let all_read = async || (server.metric("replay_bytes").await? > 67_108_850.0).then_some(());
    eventually("the uploads have arrived", all_read).await;
    let record = json!({"level": {}, "seed": "s"});
    // The metric counts bytes an instant before the share does.
    let refusal = async || Some(server.post("/replays", &record).await).filter(|a| a.status != 200);
    eventually("the share is full", refusal).await.refused(503, "overloaded");
    let another = server.request(Method::POST, "/replays").header("x-forwarded-for", "192.0.2.1");
    Answer::to(another.json(&record)).await.ok();
    server.play_through(&json!({}), 1).await;
    uploads.pop();
    let served = async || (server.post("/replays", &record).await.status == 200).then_some(());
    eventually("the place is free", served).await;
}

#[tokio::test]
async fn a_silent_client_and_one_that_stalls_in_its_headers_are_cut_off() {
    let server = Server::with(SHORT_TIMEOUT);
    for mut socket in [server.send_raw("").await, server.send_raw("GET / HTTP/1.1\r\nHo").await] {
        assert_eq!(read_until_closed(&mut socket).await, "");
    }
}

#[tokio::test]
async fn a_client_that_trickles_its_headers_or_its_body_is_cut_off() {
    let server = Server::with(SHORT_TIMEOUT);
    let trickle = async |start| {
        let mut socket = server.send_raw(start).await;
        eventually("it is cut off", async || socket.write_all(b" ").await.err()).await;
    };
    tokio::join!(
        trickle("GET / HTTP/1.1\r\nHost: localhost\r\nPadding: x"),
        trickle("POST /games HTTP/1.1\r\nHost: localhost\r\nContent-Length: 60000\r\n\r\n"),
    );
}

#[tokio::test]
async fn a_body_that_stalls_gets_408_and_creates_nothing() {
    let server = Server::with(SHORT_TIMEOUT);
    let stalled = ["/games", "/replays"].map(|path| raw_post(path, "{} "));
    let stall = async |request: &String| {
        read_until_closed(&mut server.send_raw(request.trim_end()).await).await
    };
    for answer in join_all(stalled.iter().map(stall)).await {
        assert!(answer.starts_with("HTTP/1.1 408"), "{answer}");
        assert!(answer.contains(r#""code":"request_timeout""#), "{answer}");
    }
    assert_eq!(stored_rows(&server.database()), [0; 4]);
}

#[tokio::test]
async fn a_connection_serves_several_requests_and_is_closed_once_idle() {
    let server = Server::with(&[("MATCH3_IDLE_TIMEOUT", "1s")]);
    let answers = read_until_closed(&mut server.send_raw(&HEALTH.repeat(3)).await).await;
    assert_eq!(answers.matches("HTTP/1.1 200").count(), 3);
}

#[tokio::test]
async fn a_client_that_does_not_read_its_answers_is_cut_off() {
    let server = Server::with(SHORT_TIMEOUT);
    // Far more in answers than the kernel's buffers hold.
    let count = 200;
    let request = "GET /docs/swagger-ui-bundle.js HTTP/1.1\r\nHost: localhost\r\n\r\n";
    let mut socket = server.send_raw(&request.repeat(count)).await;
    socket.readable().await.unwrap();
    eventually("the only connection is the one that asks", async || {
        let metrics = try_get(&server, "/metrics").await?;
        metrics.text.lines().any(|line| line == "match3_connections 1").then_some(())
    })
    .await;
    assert!(read_until_closed(&mut socket).await.matches("HTTP/1.1 200").count() < count);
}

#[tokio::test]
async fn an_answer_that_leaves_the_body_unread_says_that_the_connection_closes() {
    let server = Server::with(crate::support::KEYS);
    let backend = server.using(crate::support::API_KEY);
    let too_long = serde_json::json!({"refills": "R".repeat(70_000)});
    for (client, path, status) in
        [(&*server, "/games", 401), (&backend, "/games", 413), (&backend, "/nowhere", 404)]
    {
        let answer = client.post(path, &too_long).await;
        assert_eq!((answer.status, answer.header("connection")), (status, Some("close")));
    }
    let read_whole = backend.post("/games", &serde_json::json!({"colors": 9})).await;
    assert_eq!((read_whole.status, read_whole.header("connection")), (422, None));
}
