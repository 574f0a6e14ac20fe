//! An ended game is packed, and nobody can tell.

use reqwest::Method;
use serde_json::{Value, json};

use crate::common::*;
use crate::support::{API_KEY, Answer, Client, KEYS, PACKS, Server};

async fn packed(server: &Server, games: i64) {
    eventually("the games are packed", async || {
        (server.database().rows("packed") == games).then_some(())
    })
    .await;
}

/// Plays a game with every kind of move that it has. Returns requests that can be sent again.
async fn play(client: &Client, level: &Value, turns: u64) -> Vec<(Method, String, Value)> {
    let (game, _) = client.create(level).await;
    client.act(&game, "start", json!({})).await.ok();
    let mut requests = Vec::new();
    for turn in 0..turns {
        let (route, body) = match turn {
            1 => {
                ("grants", json!({"grant_id": "é\"", "order_id": game, "boosters": {"shuffle": 1}}))
            }
            2 => ("boost", json!({"booster": "shuffle", "expected_turn": 2})),
            _ => ("swap", client.first_hint(&game, turn).await),
        };
        client.act(&game, route, body.clone()).await.ok();
        requests.push((Method::POST, format!("{game}/{route}"), body));
    }
    client.end(&game).await;
    requests.push((Method::POST, format!("{game}/swap"), lap(1)));
    let reads = ["", "/record", "/turns", "/turns?after=3&limit=2", "/turns?after=100"];
    requests.extend(reads.map(|route| (Method::GET, format!("{game}{route}"), json!({}))));
    requests
}

async fn answers(client: &Client, requests: &[(Method, String, Value)]) -> Vec<String> {
    let mut answers = Vec::new();
    for (method, path, body) in requests {
        answers.push(Answer::to(client.request(method.clone(), path).json(body)).await.text);
    }
    answers
}

#[tokio::test]
async fn records_turns_and_retries_are_the_same_to_the_byte_after_packing() {
    let server = Server::with(KEYS);
    let backend = server.using(API_KEY);
    let mut requests = Vec::from(
        ["/records", "/results", "/games?status=finished"]
            .map(|path| (Method::GET, path.to_owned(), json!({}))),
    );
    let seeded = |level| with(level, json!({"seed": STRONG_SEED}));
    for (level, turns) in [
        (json!({}), 130),
        (json!({}), 0),
        (json!({"time_limit": 600}), 5),
        (json!({"offline": true}), 5),
        (every_mechanic(), 5),
        (every_field(), 5),
    ] {
        requests.extend(play(&backend, &seeded(level), turns).await);
    }
    let (live, _) = backend.create(&json!({})).await;
    backend.play_hint(&live, 0).await;
    let before = answers(&backend, &requests).await;

    let server = server.crash_and_restart(PACKS);
    // While they are being packed, once they are, and with nothing in memory.
    assert_eq!(answers(&server.using(API_KEY), &requests).await, before);
    packed(&server, 6).await;
    assert_eq!([server.database().rows("moves"), server.database().rows("levels")], [1, 4]);
    assert_eq!(answers(&server.using(API_KEY), &requests).await, before);
    let server = server.crash_and_restart(PACKS);
    assert_eq!(answers(&server.using(API_KEY), &requests).await, before);
    server.using(API_KEY).play_hint(&live, 1).await;
}

#[tokio::test]
async fn a_damaged_game_is_not_packed_and_damage_to_a_packed_one_is_found() {
    let server = Server::with(KEYS);
    let mut games = Vec::new();
    for _ in 0..5 {
        let (record, _) = server.using(API_KEY).play_through(&json!({}), 3).await;
        games.push(format!("/games/{}", text(&record["id"])));
    }
    let database = server.database();
    database.execute("UPDATE moves SET score = score + 1 WHERE game_key = 1 AND turn = 2");
    let server = server.crash_and_restart(PACKS);
    packed(&server, 4).await;
    assert_eq!(database.rows("moves"), 3);
    database.execute(
        "UPDATE packed SET moves = substr(moves, 1, 20) WHERE game_key = 2;
         UPDATE packed SET moves = (SELECT moves FROM packed WHERE game_key = 5) WHERE game_key = 3;
         UPDATE listings SET level_key = 99 WHERE game_key = 4",
    );
    let backend = server.using(API_KEY);
    for game in &games[..4] {
        for route in ["record", "turns"] {
            backend.get(&format!("{game}/{route}")).await.refused(500, "game_damaged");
        }
        backend.delete(game).await.ok();
    }
    backend.read(&games[4], "record").await;
    assert_eq!([database.rows("packed"), database.rows("moves")], [1, 0]);
}
