//! A level's statistics against a recount from its games' records.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use match3::{Game, MoveKind, Record};
use reqwest::Method;
use serde_json::{Value, json};

use crate::helpers::{PATIENCE, any, assert_holds, backend, eventually};
use crate::support::{Answer, Client, Database, KEYS, PACKS, Server};

const PLAYERS: u64 = 8;
const GAMES_EACH: u64 = 12;

fn level(move_limit: u32) -> Value {
    let goals =
        json!([{"kind": "color", "color": "R", "count": 5}, {"kind": "score", "count": 400}]);
    json!({"move_limit": move_limit, "continues": 2, "goals": goals, "stars": [300, 600], "boosters": {"shuffle": 1}})
}

struct Run {
    nodes: RefCell<Vec<Client>>,
    answers: Cell<u32>,
}

impl Run {
    /// Sends until there is an answer, and now and then once more.
    async fn send(&self, method: Method, path: &str, body: &Value, key: &str) -> Answer {
        let began = Instant::now();
        loop {
            assert!(began.elapsed() < PATIENCE);
            let request = any(&self.nodes.borrow()).request(method.clone(), path);
            match Answer::try_to(request.header("Idempotency-Key", key).json(body)).await {
                Ok(answer) if answer.status != 503 && fastrand::u8(..4) > 0 => {
                    self.answers.set(self.answers.get() + 1);
                    return answer;
                }
                _ => {}
            }
        }
    }

    /// It stops at any point, and may pay, use a booster or give up on the way.
    async fn play(&self, number: u64) {
        let (mut dice, key) = (fastrand::Rng::with_seed(number), format!("{number:032}"));
        let post =
            async |path: String, body: Value| self.send(Method::POST, &path, &body, &key).await;
        let mut game = post("/games".into(), json!({"level": "gate", "seed": key})).await.ok();
        let path = format!("/games/{}", game["id"].as_str().unwrap());
        while game.get("end_reason").is_none() {
            let turn = &game["turn"];
            let (route, body) = match (game["status"] == "playing", dice.u8(..20)) {
                (true, 0) | (false, ..7) => return,
                (false, ..11) => ("finish", json!({})),
                (false, ..17) | (true, 1) => {
                    ("grants", json!({"order_id": format!("{number}/{turn}"), "moves": 1}))
                }
                (false, _) => {
                    ("grants", json!({"grant_id": format!("{turn}"), "boosters": {"hammer": 1}}))
                }
                (true, 2) if game["boosters"]["shuffle"] == 1 => {
                    ("boost", json!({"booster": "shuffle", "expected_turn": turn}))
                }
                (true, _) => {
                    let hint = &self
                        .send(Method::GET, &format!("{path}/hints"), &json!({}), &key)
                        .await
                        .ok()["swaps"][0];
                    ("swap", json!({"from": hint["from"], "to": hint["to"], "expected_turn": turn}))
                }
            };
            let answer = post(format!("{path}/{route}"), body).await.ok();
            game = answer.get("game").unwrap_or(&answer).clone();
        }
    }
}

/// With the library alone.
fn recount(records: &[&Value]) -> Value {
    let mut counts = json!({
        "started": records.len(), "playing": 0, "out_of_moves": 0, "won": 0, "won_unaided": 0, "lost": 0, "finished": 0,
        "unplayed": 0, "played": 0,
        "stars": [0, 0, 0], "goals_missed": [0, 0],
    });
    let add =
        |count: &mut Value, more: bool| *count = (count.as_u64().unwrap() + u64::from(more)).into();
    let (mut scores, mut moves_left) = (BTreeMap::<u64, u64>::new(), BTreeMap::<u64, u64>::new());
    for json in records {
        let (record, status) =
            (Record::from_json(json.to_string()).unwrap(), json["status"].as_str().unwrap());
        let mut game = Game::new(record.level(), record.seed().unwrap()).unwrap();
        record.moves().iter().for_each(|played| _ = game.advance(played.clone()).unwrap());
        if status == "lost" {
            game.finish();
        }
        let played = record.moves().iter().any(|played| played.kind() != MoveKind::Grant);
        let status = if played || status == "playing" { status } else { "unplayed" };
        add(&mut counts[status], true);
        add(&mut counts["played"], played);
        if ["playing", "unplayed"].contains(&status) {
            continue;
        }
        let digits = game
            .score()
            .to_string()
            .char_indices()
            .map(|(at, digit)| if at < 2 { digit } else { '0' })
            .collect::<String>();
        *scores.entry(digits.parse().unwrap()).or_default() += 1;
        add(&mut counts["stars"][usize::from(game.view().stars().unwrap())], true);
        for (index, goal) in game.goals().iter().enumerate() {
            add(&mut counts["goals_missed"][index], goal.remaining() > 0);
        }
        if status == "won" {
            add(
                &mut counts["won_unaided"],
                record.moves().iter().all(|played| played.kind() == MoveKind::Swap),
            );
            *moves_left.entry(game.moves_left().unwrap().into()).or_default() += 1;
        }
    }
    for (name, buckets) in [("scores", scores), ("moves_left", moves_left)] {
        counts[name] =
            buckets.iter().map(|(value, games)| json!({"value": value, "games": games})).collect();
    }
    counts
}

/// Returns the statistics of both versions.
async fn check(client: &Client) -> Vec<Value> {
    let mut records = Vec::new();
    for game in client.get("/games?level=gate&limit=1000").await.ok()["games"].as_array().unwrap() {
        let path = format!("/games/{}/record?reveal_seed=true", game["id"].as_str().unwrap());
        records.push(client.get(&path).await.ok());
    }
    assert_eq!(records.len() as u64, PLAYERS * GAMES_EACH);
    let versions =
        client.get("/levels/gate/stats").await.ok()["versions"].as_array().unwrap().clone();
    for version in &versions {
        let own = Vec::from_iter(
            records.iter().filter(|record| record["meta"]["level_hash"] == version["level_hash"]),
        );
        assert!(!own.is_empty());
        assert_holds(version, &recount(&own), "the statistics");
    }
    versions
}

/// There are two nodes on PostgreSQL, and one on SQLite.
#[tokio::test]
async fn statistics_equal_a_recount_after_kills_retries_grants_expiry_and_two_nodes() {
    let database = Arc::new(Database::new());
    let count = if database.file().is_some() { 1 } else { 2 };
    let mut servers = Vec::from_iter((0..count).map(|_| Server::on(Arc::clone(&database), PACKS)));
    let run =
        Run { nodes: RefCell::new(servers.iter().map(backend).collect()), answers: Cell::new(0) };
    backend(&servers[0]).put("/levels/gate", &level(3)).await.ok();
    let player = async |player| {
        for game in 0..GAMES_EACH {
            if (player, game) == (0, 3) {
                run.send(Method::PUT, "/levels/gate", &level(4), "").await.ok();
            }
            run.play(player * GAMES_EACH + game).await;
        }
    };
    let kill = async {
        for round in 1..=6 {
            eventually("more is answered", async || run.answers.get() > 70 * round).await;
            let doomed = servers.remove(0);
            servers.push(doomed.crash_and_restart(PACKS));
            run.nodes.replace(servers.iter().map(backend).collect());
        }
    };
    tokio::join!(join_all((0..PLAYERS).map(player)), kill);
    let versions = check(&backend(&servers[0])).await;
    for counter in ["playing", "out_of_moves", "won", "won_unaided", "lost"] {
        assert!(versions.iter().any(|version| version[counter] != 0), "no game is {counter}");
    }

    let expiring = [KEYS, &[("MATCH3_EXPIRE_AFTER", "1s")]].concat();
    let restart = |servers: Vec<Server>| {
        Vec::from_iter(servers.into_iter().map(|server| server.crash_and_restart(&expiring)))
    };
    let servers = restart(servers);
    tokio::time::sleep(Duration::from_millis(20)).await;
    let servers = restart(servers);
    eventually("the rest have expired", async || database.rows("unfinished") == 0).await;
    check(&backend(&servers[0])).await;
}
