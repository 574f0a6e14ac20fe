//! Who sees a seed, and when.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::common::*;
use crate::support::{API_KEY, AUDIT_KEY, Client, KEYS, Server};

async fn sees_seed(client: &Client, game: &str, query: &str) -> bool {
    client.read(game, &format!("record{query}")).await.get("seed").is_some()
}

#[tokio::test]
async fn with_keys_a_record_shows_its_seed_as_the_access_table_says() {
    let server = Server::with(KEYS);
    let backend = server.using(API_KEY);
    for (level, token_sees_it_ended) in [(json!({}), true), (json!({"seed": STRONG_SEED}), false)] {
        let (game, created) = backend.create(&level).await;
        let seen = async |query| {
            let mut seen = Vec::new();
            for credential in [text(&created["token"]), AUDIT_KEY, API_KEY] {
                seen.push(sees_seed(&server.using(credential), &game, query).await);
            }
            seen
        };
        assert_eq!(seen("").await, [false; 3]);
        assert_eq!(seen("?reveal_seed=false").await, [false; 3]);
        assert_eq!(seen("?reveal_seed=true").await, [false, false, true]);
        backend.end(&game).await;
        for query in ["", "?reveal_seed=true"] {
            assert_eq!(seen(query).await, [token_sees_it_ended, true, true]);
        }
    }
}

#[tokio::test]
async fn an_open_server_shows_any_seed_once_its_game_has_ended_and_never_before() {
    let server = Server::start();
    for level in [json!({}), json!({"seed": "short"})] {
        let (game, _) = server.create(&level).await;
        assert!(!sees_seed(&server, &game, "").await);
        assert!(!sees_seed(&server.using(API_KEY), &game, "?reveal_seed=true").await);
        server.end(&game).await;
        assert!(sees_seed(&server, &game, "").await);
    }
}

#[tokio::test]
async fn revealing_a_seed_is_logged_even_when_requests_are_not() {
    let server = Server::with(&[KEYS, &[("MATCH3_LOG", "warn")]].concat());
    let (game, created) = server.using(API_KEY).create(&json!({})).await;
    let path = format!("{game}/record?reveal_seed=true");
    server.using(AUDIT_KEY).get(&path).await.ok();
    let revealed = server.using(API_KEY).get(&path).await;

    let (_, log) = server.stop();
    let lines = Vec::from_iter(log.lines().filter(|line| line.contains("reveal_seed")));
    assert_eq!(lines.len(), 1, "{log}");
    let line: Value = serde_json::from_str(lines[0]).unwrap();
    assert_eq!(line["game"], created["id"]);
    assert_eq!(line["request_id"], revealed.header("x-request-id").unwrap());
    assert!(!log.contains(text(&revealed.json["seed"])));
}

#[tokio::test]
async fn with_keys_a_seed_of_under_32_characters_is_weak_and_is_not_quoted() {
    let server = Server::with(KEYS);
    let backend = server.using(API_KEY);
    for seed in [json!("q".repeat(31)), json!("é".repeat(31)), json!(987_654_321)] {
        let problem =
            backend.post("/games", &json!({"seed": seed})).await.refused(422, "weak_seed");
        assert_eq!(problem["field"], "seed");
        assert!(!problem.to_string().contains(seed.to_string().trim_matches('"')));
    }
    backend.create(&json!({"seed": "q".repeat(32)})).await;
}

#[tokio::test]
async fn the_commitment_is_the_sha_256_of_the_seed() {
    let server = Server::start();
    for level in [json!({}), json!({"seed": "é🍬"}), json!({"seed": 42})] {
        let (game, created) = server.create(&level).await;
        server.end(&game).await;
        let record = server.read(&game, "record").await;
        let hash = Sha256::digest(text(&record["seed"]));
        let hex = String::from_iter(hash.iter().map(|byte| format!("{byte:02x}")));
        assert_eq!([&created["commitment"], &record["commitment"]], [&hex; 2]);
    }
}

#[tokio::test]
async fn a_body_that_was_encoded_twice_is_not_quoted_back() {
    let twice = Value::from(json!({"seed": "the-secret"}).to_string());
    let server = Server::start();
    let problem = server.post("/games", &twice).await.refused(422, "invalid_request");
    assert_eq!(problem["detail"], "invalid type: string, expected an object");
    let verdicts = server.post("/replays/batch", &json!({"records": [twice]})).await;
    assert!(verdicts.text.contains("unverifiable") && !verdicts.text.contains("the-secret"));
}

#[tokio::test]
async fn a_server_with_no_keys_shows_a_shared_seed_only_once_no_live_game_has_it() {
    let server = Server::start();
    let daily = json!({"seed": "daily"});
    let [(first, _), (second, _)] = [server.create(&daily).await, server.create(&daily).await];
    server.end(&first).await;
    assert_eq!(server.read(&first, "record").await.get("seed"), None);
    server.end(&second).await;
    assert_eq!(server.read(&first, "record").await["seed"], "daily");
}
