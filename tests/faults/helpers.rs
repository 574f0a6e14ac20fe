//! Small things that several topics need.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::support::{API_KEY, Client, Database, KEYS, Server, match3};

/// How long anything may take. It is only there so that a broken server fails a test and does not hang it.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub async fn eventually(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    let began = Instant::now();
    while !holds().await {
        assert!(began.elapsed() < PATIENCE, "gave up waiting until {what}");
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
}

/// The server's client, with a key.
pub fn backend(server: &Server) -> Client {
    server.using(API_KEY)
}

/// A node with keys, on a database that something else owns.
pub fn node_at(url: &str) -> Server {
    Server::from_command(match3(), url, KEYS)
}

/// Two nodes with keys on one new PostgreSQL database, and their [`backend`]s.
pub fn two_nodes() -> ([Server; 2], [Client; 2]) {
    let database = Arc::new(Database::postgres());
    let servers = [(); 2].map(|()| Server::on(Arc::clone(&database), KEYS));
    let clients = servers.each_ref().map(backend);
    (servers, clients)
}

pub fn any(nodes: &[Client]) -> &Client {
    &nodes[fastrand::usize(..nodes.len())]
}

/// Whether a server starts on this database, or what it says if not. It is stopped at once.
pub fn try_to_start(mut command: Command, url: &str) -> Result<(), String> {
    command.envs([("MATCH3_LISTEN", "127.0.0.1:0"), ("DATABASE_URL", url)]);
    let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut announcement = String::new();
    BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut announcement).unwrap();
    let started = !announcement.is_empty();
    if started {
        process.kill().unwrap();
    }
    let output = process.wait_with_output().unwrap();
    started.then_some(()).ok_or_else(|| {
        assert_eq!(output.status.code(), Some(2));
        String::from_utf8(output.stderr).unwrap()
    })
}

pub fn refusal_to_start(url: &str) -> String {
    try_to_start(match3(), url).expect_err("the server started")
}

/// The output of a command that must succeed.
#[track_caller]
pub fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

pub async fn metric(client: &Client, name: &str) -> u64 {
    client.metric(name).await.unwrap_or_else(|| panic!("there is no metric {name}")) as u64
}

/// A later release may add fields to an answer, and do nothing else to it.
pub fn assert_holds(actual: &Value, expected: &Value, at: &str) {
    match (actual, expected) {
        (Value::Object(_), Value::Object(fields)) => {
            for (name, field) in fields {
                assert_holds(&actual[name], field, &format!("{at}.{name}"));
            }
        }
        (Value::Array(actual), Value::Array(expected)) if actual.len() == expected.len() => {
            for (index, (actual, expected)) in actual.iter().zip(expected).enumerate() {
                assert_holds(actual, expected, &format!("{at}[{index}]"));
            }
        }
        _ => assert_eq!(actual, expected, "{at}"),
    }
}

/// A reader of the feed of ended games.
#[derive(Default)]
pub struct Feed {
    cursor: Option<String>,
    pub records: Vec<Value>,
}

impl Feed {
    /// Reads to the end, in small pages, each from any of the nodes.
    pub async fn catch_up(&mut self, nodes: &[Client]) {
        loop {
            let cursor = self.cursor.as_ref().map(|cursor| format!("&cursor={cursor}"));
            let path = format!("/records?limit=2{}", cursor.unwrap_or_default());
            let page = any(nodes).get(&path).await.ok();
            self.records.extend_from_slice(page["records"].as_array().unwrap());
            self.cursor = Some(page["next_cursor"].as_str().unwrap().into());
            if page["has_more"] == false {
                return;
            }
        }
    }

    pub fn ids(&self) -> Vec<&str> {
        self.records.iter().map(|record| record["id"].as_str().unwrap()).collect()
    }
}
