//! Levels, requests and waits that several topics use.

use std::sync::Arc;
use std::time::{Duration, Instant};

use reqwest::Method;
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::support::{Answer, Client, Database, EVERY_FIELD, Server};

/// Long enough for a server with keys.
pub const STRONG_SEED: &str = "a-tournament-seed-of-over-32-characters";
pub const NO_SUCH_GAME: &str = "/games/00000000-0000-4000-8000-000000000000";
/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(90);

pub fn pos(row: i64, col: i64) -> Value {
    json!({"row": row, "col": col})
}

pub fn swap(from: (i64, i64), to: (i64, i64)) -> Value {
    json!({"from": pos(from.0, from.1), "to": pos(to.0, to.1)})
}

/// `base` with the fields of `more`.
pub fn with(mut base: Value, more: Value) -> Value {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}

pub fn without(mut base: Value, fields: &[&str]) -> Value {
    base.as_object_mut().unwrap().retain(|name, _| !fields.contains(&name.as_str()));
    base
}

#[track_caller]
pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("not a list: {value}"))
}

#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("not a string: {value}"))
}

/// An object's field names, in alphabetical order and separated by spaces.
pub fn fields(value: &Value) -> String {
    let mut names: Vec<_> = value.as_object().unwrap().keys().map(String::as_str).collect();
    names.sort_unstable();
    names.join(" ")
}

pub fn pluck(items: &Value, field: &str) -> Vec<Value> {
    list(items).iter().map(|item| item[field].clone()).collect()
}

/// A level on which [`lap`] is legal 200 times running, for 60 points each.
pub fn treadmill(more: Value) -> Value {
    with(json!({"shape": ["RRGR"], "refills": "GGRRRG".repeat(100)}), more)
}

pub fn lap(turn: u64) -> Value {
    with(swap((0, 2), (0, 3)), json!({"expected_turn": turn}))
}

/// It stops at `out_of_moves` after one lap.
pub fn one_move_short() -> Value {
    treadmill(json!({"move_limit": 1, "continues": 1, "goals": [{"kind": "score", "count": 120}]}))
}

/// Of rules 2: a `row` power-up at (1, 1), a locked `bomb` at (2, 5), and a hole at (1, 2).
pub fn fireworks(more: Value) -> Value {
    let level = json!({
        "shape": ["RRGRBP", "B#.YGO", "YGPBO#"],
        "locks": ["......", "......", ".....2"],
        "specials": [{"row": 1, "col": 1, "kind": "row"}, {"row": 2, "col": 5, "kind": "bomb"}],
        "power_ups": true,
        "colors": 6,
        "move_limit": 5,
        "seed": STRONG_SEED,
    });
    with(level, more)
}

pub fn tap(row: i64, col: i64, turn: u64) -> Value {
    json!({"at": pos(row, col), "expected_turn": turn})
}

pub fn every_mechanic() -> Value {
    serde_json::from_str(include_str!("every_mechanic.json")).unwrap()
}

pub fn every_field() -> Value {
    serde_json::from_str(EVERY_FIELD).unwrap()
}

/// Shorthands for a game's routes.
impl Client {
    pub async fn act(&self, game: &str, action: &str, body: Value) -> Answer {
        self.post(&format!("{game}/{action}"), &body).await
    }

    pub async fn read(&self, game: &str, part: &str) -> Value {
        self.get(&format!("{game}/{part}")).await.ok()
    }

    pub async fn end(&self, game: &str) -> Value {
        self.act(game, "finish", json!({})).await.ok()
    }

    pub async fn post_bytes(&self, path: &str, body: impl Into<reqwest::Body>) -> Answer {
        Answer::to(self.request(Method::POST, path).body(body)).await
    }

    pub async fn get_with_header(&self, path: &str, name: &str, value: &str) -> Answer {
        Answer::to(self.request(Method::GET, path).header(name, value)).await
    }

    /// Plays `turns` hints and finishes. Returns the record, and the answer to each swap.
    pub async fn play_through(&self, level: &Value, turns: u64) -> (Value, Vec<Value>) {
        let (game, _) = self.create(level).await;
        let mut answers = Vec::new();
        for turn in 0..turns {
            answers.push(self.play_hint(&game, turn).await);
        }
        self.end(&game).await;
        (self.read(&game, "record").await, answers)
    }

    /// A new connection on which these bytes have been sent.
    pub async fn send_raw(&self, bytes: &str) -> TcpStream {
        let mut socket = TcpStream::connect(self.address()).await.unwrap();
        socket.write_all(bytes.as_bytes()).await.unwrap();
        socket
    }
}

pub fn raw_post(path: &str, body: &str) -> String {
    format!(
        "POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    )
}

pub fn server_on_sqlite(settings: &[(&str, &str)]) -> Server {
    Server::on(Arc::new(Database::sqlite()), settings)
}

/// Every change waits until this is dropped, or fails after five seconds.
pub fn stall_commits(server: &Server) -> rusqlite::Connection {
    let writer = rusqlite::Connection::open(server.database().file().unwrap()).unwrap();
    writer.execute_batch("BEGIN IMMEDIATE").unwrap();
    writer
}

/// A [`lap`] that the server is at work on, under [`stall_commits`]. Its answer closes the connection.
pub async fn stalled_swap(server: &Server, game: &str, turn: u64) -> TcpStream {
    let request = raw_post(&format!("{game}/swap"), &lap(turn).to_string());
    let socket = server.send_raw(&request.replacen("\r\n", "\r\nConnection: close\r\n", 1)).await;
    let is_held_up =
        async || tokio::time::timeout(Duration::from_millis(200), server.get(game)).await.err();
    eventually("a read waits behind the swap", is_held_up).await;
    socket
}

/// Everything that the server sends before it closes or resets the connection.
pub async fn read_until_closed(socket: &mut TcpStream) -> String {
    let mut bytes = Vec::new();
    let closed = tokio::time::timeout(PATIENCE, socket.read_to_end(&mut bytes)).await;
    assert!(closed.is_ok(), "the connection stayed open");
    String::from_utf8_lossy(&bytes).into_owned()
}

/// Asks until there is an answer.
pub async fn eventually<T>(what: &str, mut ask: impl AsyncFnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(answer) = ask().await {
            return answer;
        }
        assert!(began.elapsed() < PATIENCE, "gave up waiting until {what}");
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}

/// Milliseconds since 1970.
pub fn instant(time: &Value) -> i64 {
    let time = humantime::parse_rfc3339(text(time)).unwrap();
    time.duration_since(std::time::UNIX_EPOCH).unwrap().as_millis() as i64
}

/// How many games, moves, grants and endings are stored.
pub fn stored_rows(database: &Database) -> [i64; 4] {
    ["games", "moves", "grants", "endings"].map(|table| database.rows(table))
}

pub fn log_lines(log: &str) -> Vec<Value> {
    let parse = |line| serde_json::from_str(line).unwrap_or_else(|_| panic!("not JSON: {line}"));
    log.lines().map(parse).collect()
}
