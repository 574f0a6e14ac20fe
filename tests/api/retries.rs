//! Repeats, races and clients that go away.

use futures_util::future::join_all;
use reqwest::Method;
use serde_json::json;

use crate::common::*;
use crate::support::{API_KEY, Answer, Client, KEYS, Server};

const KEY: &str = "0123456789abcdef";

fn is_repeat(answer: &Answer) -> bool {
    answer.header("idempotent-replayed") == Some("true")
}

async fn create_once(client: &Client, key: &str, body: &str) -> Answer {
    let request = client.request(Method::POST, "/games").header("idempotency-key", key);
    Answer::to(request.body(body.to_owned())).await
}

#[tokio::test]
async fn sixteen_racing_copies_of_a_swap_land_once_and_all_get_its_answer() {
    let server = Server::start();
    let (game, _) = server.create(&treadmill(json!({}))).await;
    for turn in 0..5 {
        let answers = join_all((0..16).map(|_| server.act(&game, "swap", lap(turn)))).await;
        assert_eq!(answers.iter().filter(|answer| !is_repeat(answer)).count(), 1);
        for answer in &answers {
            assert_eq!((answer.status, &answer.text), (200, &answers[0].text));
        }
        assert_eq!(server.get(&game).await.ok()["turn"], turn + 1);
    }
    assert_eq!(stored_rows(&server.database()), [1, 5, 0, 0]);
}

#[tokio::test]
async fn of_sixteen_different_racing_swaps_one_lands_and_the_rest_are_stale() {
    let server = Server::start();
    let (game, _) = server.create(&json!({"rows": 20, "cols": 20, "seed": "race"})).await;
    let hints = server.read(&game, "hints").await;
    let racing = list(&hints["swaps"])[..16]
        .iter()
        .map(|hint| server.act(&game, "swap", with(hint.clone(), json!({"expected_turn": 0}))));
    let (won, lost): (Vec<_>, Vec<_>) =
        join_all(racing).await.into_iter().partition(|answer| answer.status == 200);
    assert_eq!(won.len(), 1);
    for answer in lost {
        assert_eq!(answer.refused(409, "stale_turn")["turn"], 1);
    }
    assert_eq!(server.read(&game, "turns").await["turns"], json!([won[0].json]));
}

#[tokio::test]
async fn swaps_with_no_expected_turn_are_each_played_one_after_another() {
    let server = Server::start();
    let (game, _) = server.create(&treadmill(json!({}))).await;
    let answers = join_all((0..16).map(|_| server.act(&game, "swap", swap((0, 2), (0, 3))))).await;
    let mut turns = Vec::from_iter(answers.into_iter().map(|a| a.ok()["game"]["turn"].as_u64()));
    turns.sort_unstable();
    assert_eq!(turns, Vec::from_iter((1..=16).map(Some)));
}

#[tokio::test]
async fn an_old_retry_gets_its_first_answer_after_a_restart_and_once_the_game_has_ended() {
    let mut server = Server::start();
    let (game, _) = server.create(&treadmill(json!({}))).await;
    let mut first = Vec::new();
    for turn in 0..3 {
        first.push(server.act(&game, "swap", lap(turn)).await.text);
    }
    for _ in ["playing", "ended"] {
        server = server.crash_and_restart(&[]);
        for (turn, first) in (0..).zip(&first) {
            let again = server.act(&game, "swap", lap(turn)).await;
            assert_eq!((again.status, is_repeat(&again), &again.text), (200, true, first));
        }
        let reversed = with(swap((0, 3), (0, 2)), json!({"expected_turn": 0}));
        assert_eq!(server.act(&game, "swap", reversed).await.refused(409, "stale_turn")["turn"], 3);
        assert_eq!(server.end(&game).await["turn"], 3);
    }
}

#[tokio::test]
async fn a_repeated_create_gets_the_first_answer_after_play_and_a_restart() {
    let server = Server::with(KEYS);
    let backend = server.using(API_KEY);
    let body = r#"{"rows":6,"boosters":{"hammer":1,"shuffle":2},"reference":"é"}"#;
    let first = create_once(&backend, KEY, body).await;
    assert_eq!((first.status, is_repeat(&first)), (201, false));
    let game = first.header("location").unwrap();
    backend.play_hint(game, 0).await;
    backend.end(game).await;

    let server = server.crash_and_restart(KEYS);
    let backend = server.using(API_KEY);
    let reordered =
        r#"{ "reference": "\u00e9", "boosters": {"shuffle": 2, "hammer": 1}, "rows": 6 }"#;
    for body in [body, reordered] {
        let again = create_once(&backend, KEY, body).await;
        assert_eq!((again.status, is_repeat(&again), &again.text), (201, true, &first.text));
        assert_eq!(again.header("location"), Some(game));
    }
    create_once(&backend, KEY, r#"{"rows": 7}"#).await.refused(422, "idempotency_mismatch");
    assert_eq!(stored_rows(&server.database())[0], 1);
}

#[tokio::test]
async fn racing_creates_with_one_key_make_one_game() {
    let server = Server::start();
    for round in 0..5 {
        let key = format!("{KEY}-{round}");
        let racing = ["", "{}"].repeat(8).into_iter().map(|body| create_once(&server, &key, body));
        let answers = join_all(racing).await;
        assert_eq!(answers.iter().filter(|answer| !is_repeat(answer)).count(), 1);
        for answer in &answers {
            assert_eq!((answer.status, &answer.text), (201, &answers[0].text));
        }
    }
    assert_eq!(stored_rows(&server.database())[0], 5);
}

#[tokio::test]
async fn an_idempotency_key_has_16_to_255_characters_and_a_refusal_does_not_use_it_up() {
    let server = Server::start();
    for length in [15, 256] {
        let answer = create_once(&server, &"k".repeat(length), "{}").await;
        assert_eq!(answer.refused(422, "invalid_request")["field"], "Idempotency-Key");
    }
    let key = "k".repeat(255);
    create_once(&server, &key, r#"{"shape": "RGBY"}"#).await.refused(422, "no_legal_swap");
    let created = create_once(&server, &key, "{}").await;
    assert_eq!((created.status, is_repeat(&created)), (201, false));
}

#[tokio::test]
async fn a_client_that_hangs_up_leaves_a_whole_turn_or_none() {
    let server = Server::start();
    let (game, created) = server.create(&treadmill(json!({}))).await;
    let request = |turn| raw_post(&format!("{game}/swap"), &lap(turn).to_string());

    // The JSON is whole, and the body is a byte short of its length.
    let cut = raw_post(&format!("{game}/swap"), &format!("{} ", lap(0)));
    drop(server.send_raw(cut.trim_end()).await);
    assert_eq!(server.get(&game).await.ok(), created);

    let mut answers = Vec::new();
    for turn in 0..60 {
        let socket = server.send_raw(&request(turn)).await;
        // Some hang up before the commit, some during it and some after.
        std::thread::sleep(std::time::Duration::from_micros(turn * turn));
        drop(socket);
        let seen = server.get(&game).await.ok();
        let played = seen["turn"].as_u64().unwrap();
        assert!(played == turn || played == turn + 1);
        assert_eq!(seen["score"], 60 * played);
        answers.push(server.act(&game, "swap", lap(turn)).await.ok());
    }
    let server = server.crash_and_restart(&[]);
    let listed = without(server.read(&game, "turns").await, &["first_board"]);
    assert_eq!(listed, json!({"turns": answers, "has_more": false}));
    assert_eq!(server.get(&game).await.ok()["score"], 60 * 60);
}

#[tokio::test]
async fn a_move_needs_expected_turn_unless_the_server_has_no_keys_and_is_on_loopback() {
    use crate::support::{API_KEY, KEYS};

    let level = fireworks(json!({"boosters": {"shuffle": 1}}));
    let server = Server::with(KEYS);
    let (backend, local) = (server.using(API_KEY), Server::start());
    for (route, body) in [
        ("swap", swap((0, 2), (0, 3))),
        ("tap", json!({"at": pos(1, 1)})),
        ("boost", json!({"booster": "shuffle"})),
    ] {
        let refusal = backend.act(&backend.create(&level).await.0, route, body.clone()).await;
        assert_eq!(refusal.refused(422, "invalid_request")["field"], "expected_turn");
        local.act(&local.create(&level).await.0, route, body).await.ok();
    }
}
