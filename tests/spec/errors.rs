//! Every error, provoked.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::Arc;

use reqwest::Method;
use serde_json::{Value, json};

use crate::operations::{offline, with_a_power_up};
use crate::support::{API_KEY, AUDIT_KEY, Answer, Client, Database, KEYS, Server};

/// Problem documents by their codes.
pub async fn examples() -> Value {
    let server = Server::with(KEYS);
    let mut problems = vec![timed_out(), outcome_unknown()];
    problems.extend(of_requests(&server).await);
    problems.extend(of_levels(&server.using(API_KEY)).await);
    problems.extend(of_moves(&server.using(API_KEY)).await);
    problems.extend(of_rules_2(&server.using(API_KEY)).await);
    problems.extend(of_batches(&server.using(API_KEY)).await);
    problems.extend(of_clocks(&server.using(API_KEY)).await);
    problems.extend(of_passes(&server).await);
    problems.extend(of_storage().await);
    problems.extend(of_limits().await);
    let by_code = |problem: Value| (problem["code"].as_str().unwrap().to_owned(), problem);
    problems.into_iter().map(by_code).collect()
}

async fn of_requests(server: &Server) -> [Value; 7] {
    let backend = server.using(API_KEY);
    let create = || backend.request(Method::POST, "/games");
    let keyed = |body| create().header("Idempotency-Key", "one-key-for-two-bodies").body(body);
    Answer::to(keyed("{}")).await.ok();
    let unknown = "/games/00000000-0000-4000-8000-000000000000";
    [
        Answer::to(keyed(r#"{"colors": 6}"#)).await.refused(422, "idempotency_mismatch"),
        Answer::to(create().body("{colors: 6}")).await.refused(400, "malformed_json"),
        Answer::to(create().body(" ".repeat(65 << 10))).await.refused(413, "too_large"),
        server.post("/games", &json!({})).await.refused(401, "unauthorized"),
        server.using(AUDIT_KEY).post("/games", &json!({})).await.refused(403, "forbidden"),
        backend.get("/levels/nowhere").await.refused(404, "level_not_found"),
        backend.get(unknown).await.refused(404, "game_not_found"),
    ]
}

async fn of_levels(backend: &Client) -> Vec<Value> {
    let mut problems = Vec::new();
    for (code, level) in [
        ("invalid_request", json!({"colors": 9})),
        ("invalid_board", json!({"shape": ["####", "###"]})),
        ("weak_seed", json!({"seed": "monday"})),
        ("board_has_matches", json!({"shape": ["RRR#", "####"]})),
        ("no_legal_swap", json!({"shape": ["RGBY"]})),
        ("unknown_rules", json!({"rules": 99})),
    ] {
        problems.push(backend.post("/games", &level).await.refused(422, code));
    }
    problems
}

async fn of_moves(backend: &Client) -> Vec<Value> {
    let level = json!({
        "shape": ["RRGR", "B..Y", "YGPB"],
        "locks": ["....", "....", "1..."],
        "goals": [{"kind": "score", "count": 100_000}],
        "move_limit": 1,
        "continues": 1,
        "seed": "an-example-seed-of-32-characters",
    });
    let (game, _) = backend.create(&level).await;
    let swap = async |[row, col, to_row, to_col]: [u8; 4], turn: u8| {
        let (from, to) = (json!({"row": row, "col": col}), json!({"row": to_row, "col": to_col}));
        let body = json!({"from": from, "to": to, "expected_turn": turn});
        backend.post(&format!("{game}/swap"), &body).await
    };
    let (legal, shuffle) = ([0, 2, 0, 3], json!({"booster": "shuffle", "expected_turn": 0}));
    let mut problems = vec![
        swap([0, 3, 0, 4], 0).await.refused(422, "off_board"),
        swap([0, 0, 0, 2], 0).await.refused(422, "not_adjacent"),
        swap([0, 1, 1, 1], 0).await.refused(422, "hole"),
        swap([2, 0, 2, 1], 0).await.refused(422, "immovable"),
        swap([2, 2, 2, 3], 0).await.refused(422, "no_match"),
        backend.post(&format!("{game}/boost"), &shuffle).await.refused(422, "no_booster"),
    ];
    swap(legal, 0).await.ok();
    problems.push(swap([2, 2, 2, 3], 0).await.refused(409, "stale_turn"));
    problems.push(swap(legal, 1).await.refused(409, "out_of_moves"));
    backend.post(&format!("{game}/finish"), &json!({})).await.ok();
    problems.push(swap(legal, 1).await.refused(409, "game_over"));
    problems
}

async fn of_rules_2(backend: &Client) -> [Value; 2] {
    let (game, _) = backend.create(&with_a_power_up()).await;
    let tap = json!({"at": {"row": 0, "col": 0}, "expected_turn": 0});
    let grant = json!({"grant_id": "order-18", "specials": vec!["bomb"; 10]});
    [
        backend.post(&format!("{game}/tap"), &tap).await.refused(422, "no_power_up"),
        backend.post(&format!("{game}/grants"), &grant).await.refused(422, "no_effect"),
    ]
}

async fn of_batches(backend: &Client) -> [Value; 2] {
    let swap = json!({"from": {"row": 0, "col": 2}, "to": {"row": 0, "col": 3}, "score": 9000});
    let batch = json!({"expected_turn": 0, "moves": [swap]});
    let send = async |level| {
        backend.post(&format!("{}/moves", backend.create(&level).await.0), &batch).await
    };
    [
        send(json!({})).await.refused(409, "not_offline"),
        send(offline()).await.refused(422, "false_claim"),
    ]
}

async fn of_clocks(backend: &Client) -> [Value; 2] {
    let (game, _) = backend.create(&json!({"time_limit": 600, "pace_ms": 60_000})).await;
    let not_started = backend.get(&format!("{game}/hints")).await.refused(409, "not_started");
    backend.post(&format!("{game}/start"), &json!({})).await.ok();
    backend.play_hint(&game, 0).await;
    let swap = backend.first_hint(&game, 1).await;
    [not_started, backend.post(&format!("{game}/swap"), &swap).await.refused(429, "too_soon")]
}

async fn of_passes(server: &Server) -> [Value; 5] {
    let backend = server.using(API_KEY);
    backend.put("/levels/gate", &json!({})).await.ok();
    let new = backend.request(Method::PUT, "/levels/gate").header("If-None-Match", "*");
    let pass = backend.post("/passes", &json!({"reference": "player-17", "games": 1})).await.ok();
    let device = server.using(pass["token"].as_str().unwrap());
    let grant = json!({"kind": "grant", "grant_id": "hammer-1", "boosters": {"hammer": 1}});
    let send = async |game: Value| device.post("/games", &game).await;
    [
        Answer::to(new.body(r#"{"colors": 6}"#)).await.refused(412, "level_changed"),
        backend
            .get("/passes/00000000-0000-4000-8000-000000000000")
            .await
            .refused(404, "pass_not_found"),
        send(json!({"number": 2})).await.refused(409, "wrong_number"),
        send(json!({"number": 1, "level": "gate", "moves": [grant]}))
            .await
            .refused(422, "over_allowance"),
        {
            send(json!({"number": 1})).await.ok();
            send(json!({"number": 2})).await.refused(409, "pass_closed")
        },
    ]
}

async fn of_storage() -> [Value; 2] {
    let server = Server::on(Arc::new(Database::sqlite()), &[]);
    let (game, _) = server.create(&json!({"seed": "damaged"})).await;
    server.play_hint(&game, 0).await;
    server.database().execute("UPDATE moves SET digest = zeroblob(32)");
    let server = server.crash_and_restart(KEYS);
    let backend = server.using(API_KEY);
    let damaged = backend.get(&game).await.refused(500, "game_damaged");
    server.database().execute("ALTER TABLE endings RENAME TO elsewhere");
    [damaged, backend.get("/records").await.refused(503, "storage_unavailable")]
}

async fn of_limits() -> [Value; 3] {
    let full = Server::with(&[("MATCH3_MAX_CONNECTIONS", "1")]);
    // Two clients want the only place, and the one that has it keeps it for a second.
    let clients = [(); 2].map(|()| Client::new(&full.url));
    let mut overloaded = None;
    for client in clients.iter().cycle().take(100) {
        let answer = client.get("/").await;
        if answer.status != 200 {
            overloaded = Some(answer.refused(503, "overloaded"));
            break;
        }
    }
    let overloaded = overloaded.expect("no connection was over the cap");

    let strict =
        Server::with(&[("MATCH3_RATE_LIMIT", "2"), ("MATCH3_METRICS_LISTEN", "127.0.0.1:0")]);
    let not_found = strict.get("/metrics").await.refused(404, "not_found");
    for _ in 0..100 {
        let answer = strict.post("/analyze", &json!({"tiles": ["RRGR"]})).await;
        if answer.status != 200 {
            return [overloaded, not_found, answer.refused(429, "rate_limited")];
        }
    }
    panic!("no request was over the rate limit");
}

/// Promises a body, and never sends it.
fn timed_out() -> Value {
    let server = Server::with(&[("MATCH3_CLIENT_TIMEOUT", "2s")]);
    let mut stream = TcpStream::connect(server.address()).unwrap();
    let head = "POST /games HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Length: 2";
    stream.write_all(format!("{head}\r\n\r\n").as_bytes()).unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with("HTTP/1.1 408 "), "{answer}");
    serde_json::from_str(answer.split_once("\r\n\r\n").unwrap().1).unwrap()
}

/// This one needs a database that loses its answer to a commit, so its text comes from the source.
fn outcome_unknown() -> Value {
    let source = include_str!("../../src/server/http/problem.rs");
    let (_, arm) = source.split_once("GameError::OutcomeUnknown =>").unwrap();
    json!({
        "type": "about:blank",
        "title": "Service Unavailable",
        "status": 503,
        "code": "outcome_unknown",
        "detail": arm.split('"').nth(1).unwrap(),
    })
}
