//! What generated clients rely on in answers, and what people may type in requests.

use reqwest::Method;
use serde_json::{Value, json};

use crate::common::*;
use crate::support::{API_KEY, Answer, KEYS, Server};

fn assert_plain(name: &str, value: &Value) {
    match value {
        Value::Null => panic!("{name} is null"),
        Value::Number(number) => assert!(number.is_i64(), "{name} is {number}"),
        Value::Array(items) => {
            assert!(!items.iter().any(Value::is_array), "{name} is an array of arrays");
            items.iter().for_each(|item| assert_plain(name, item));
            if matches!(name, "cells" | "cleared" | "collected" | "specials") {
                let place = |cell: &Value| (cell["row"].as_i64(), cell["col"].as_i64());
                assert!(items.is_sorted_by_key(place), "{name} is not in reading order");
            }
            if matches!(name, "blasts" | "hits" | "created" | "collected") {
                assert!(!items.is_empty(), "an empty {name} is not left out");
            }
        }
        Value::Object(object) => {
            for (name, value) in object {
                assert!(name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'_')), "{name}");
                assert_plain(name, value);
            }
        }
        Value::String(time) if name.ends_with("_at") => {
            assert_eq!(time.replace(|c: char| c.is_ascii_digit(), "0"), "0000-00-00T00:00:00.000Z");
        }
        _ => {}
    }
}

#[tokio::test]
async fn no_answer_has_a_null_a_nested_array_or_a_name_that_is_not_snake_case() {
    let server = Server::with(KEYS);
    let backend = server.using(API_KEY);
    for level in [json!({}), every_mechanic(), every_field()] {
        let level = with(level, json!({"seed": STRONG_SEED}));
        let (record, mut answers) = backend.play_through(&level, 12).await;
        let (game, created) = backend.create(&level).await;
        let grant = json!({"grant_id": "a", "boosters": {"shuffle": 1}});
        answers.extend([
            backend.act(&game, "grants", grant).await.ok(),
            backend
                .act(&game, "boost", json!({"booster": "shuffle", "expected_turn": 1}))
                .await
                .ok(),
            backend.act(&game, "swap", lap(9)).await.refused(409, "stale_turn"),
            backend.post("/analyze", &created["board"]).await.ok(),
            backend.post("/replays?steps=true", &record).await.ok(),
            backend.post("/replays/batch", &json!({"records": [record, 7, {}]})).await.ok(),
            backend.get("/games").await.ok(),
            backend.get("/records").await.ok(),
            created,
        ]);
        for part in ["hints", "turns", "record"] {
            answers.push(backend.read(&game, part).await);
        }
        for answer in answers {
            assert!(answer.is_object());
            assert_plain("the answer", &answer);
        }
    }
}

#[tokio::test]
async fn a_classic_game_has_no_field_of_any_mechanic() {
    let server = Server::start();
    let (record, turns) = server.play_through(&json!({"move_limit": 20}), 5).await;
    for turn in &turns {
        assert_eq!(fields(turn), "game move points shuffled steps");
        assert_eq!(
            fields(&turn["game"]),
            "board colors cols commitment created_at digest id level_hash moves_left rows rules \
             score seed_source status turn"
        );
        assert_eq!(fields(&turn["game"]["board"]), "specials tiles");
        for step in list(&turn["steps"]) {
            assert_eq!(fields(step), "board cleared falls matches points spawns");
            assert_eq!(fields(&step["board"]), "specials tiles");
        }
    }
    assert_eq!(fields(&record), "commitment digest id level meta moves rules score seed status");
    assert_eq!(fields(&record["meta"]), "created_at end_reason ended_at level_hash seed_source");
    assert_eq!(fields(&record["moves"][0]), "digest from kind meta score to");
    assert_eq!(
        fields(&server.post("/replays", &record).await.ok()),
        "board commitment digest id level_hash result rules score status turn"
    );
}

#[tokio::test]
async fn a_body_is_json_whatever_its_content_type_with_or_without_a_byte_order_mark() {
    let server = Server::start();
    for kind in ["application/x-www-form-urlencoded", "text/plain; charset=utf-16", "nonsense"] {
        for mark in ["", "\u{FEFF}"] {
            let send = async |path: &str, body: &str| {
                let request = server.request(Method::POST, path).header("content-type", kind);
                Answer::to(request.body(format!("{mark}{body}"))).await.ok()
            };
            assert_eq!(send("/games", r#"{"rows": 5}"#).await["rows"], 5);
            assert_eq!(send("/analyze", r#"{"tiles": "RGB"}"#).await["swaps"], json!([]));
            assert_eq!(send("/replays", r#"{"level": {}, "seed": 1}"#).await["result"], "valid");
            assert_eq!(send("/replays/batch", r#"{"records": []}"#).await["verdicts"], json!([]));
        }
    }
}

#[tokio::test]
async fn an_empty_body_is_an_empty_object() {
    let server = Server::start();
    for body in ["", " \r\n", "\u{FEFF}"] {
        let game = format!("/games/{}", text(&server.post_bytes("/games", body).await.ok()["id"]));
        let missing = server.post_bytes(&format!("{game}/swap"), body).await;
        assert_eq!(missing.refused(422, "invalid_request")["field"], "from");
        let ended = server.post_bytes(&format!("{game}/finish"), body).await.ok();
        assert_eq!(ended["status"], "finished");
    }
}

#[tokio::test]
async fn rows_come_as_an_array_or_as_one_string() {
    let server = Server::start();
    let (_, first) = server.create(&json!({"shape": ["RRGR", "B..Y"]})).await;
    assert_eq!(first["board"], json!({"tiles": ["RRGR", "B..Y"], "specials": []}));
    for shape in ["RRGR\nB..Y", "RRGR\r\nB..Y\r\n"] {
        let (_, game) = server.create(&json!({"shape": shape})).await;
        assert_eq!([&game["board"], &game["level_hash"]], [&first["board"], &first["level_hash"]]);
    }
}

#[tokio::test]
async fn an_unknown_field_is_refused_by_name_on_every_route_and_at_every_depth() {
    let server = Server::with(KEYS);
    let backend = server.using(API_KEY);
    let (game, _) = backend.create(&treadmill(json!({}))).await;
    let typo = || json!({"typo": 1});
    let record = json!({"level": {}, "seed": "s"});
    let cases = [
        ("/games".to_owned(), typo(), "typo"),
        ("/games".into(), json!({"goals": [{"kind": "jelly", "typo": 1}]}), "goals[0].typo"),
        ("/games".into(), json!({"boosters": typo()}), "boosters.typo"),
        (format!("{game}/swap"), with(lap(0), typo()), "typo"),
        (format!("{game}/swap"), with(lap(0), json!({"to": with(pos(0, 3), typo())})), "to.typo"),
        (format!("{game}/tap"), with(tap(0, 0, 0), typo()), "typo"),
        ("/games".into(), json!({"pieces": [{"leaves": typo()}]}), "pieces[0].leaves.typo"),
        ("/analyze".into(), json!({"tiles": "RGB", "level": typo()}), "level.typo"),
        (format!("{game}/boost"), json!({"booster": "shuffle", "typo": 1}), "typo"),
        (format!("{game}/grants"), json!({"grant_id": "a", "typo": 1}), "typo"),
        (format!("{game}/finish"), typo(), "typo"),
        ("/analyze".into(), json!({"tiles": "RGB", "typo": 1}), "typo"),
        ("/replays".into(), with(record.clone(), typo()), "typo"),
        ("/replays".into(), with(record.clone(), json!({"level": typo()})), "level.typo"),
        ("/replays?typo=1".into(), record, "typo"),
        ("/replays/batch".into(), json!({"records": [], "typo": 1}), "typo"),
    ];
    for (path, body, field) in cases {
        let problem = backend.post(&path, &body).await.refused(422, "invalid_request");
        assert_eq!(problem["field"], field, "{path}");
        assert!(text(&problem["detail"]).contains(field), "{problem}");
    }
    for path in [&format!("{game}/turns"), &format!("{game}/record"), "/games", "/records"] {
        let answer = backend.get(&format!("{path}?typo=1")).await;
        assert_eq!(answer.refused(422, "invalid_request")["field"], "typo");
    }
}

#[tokio::test]
async fn a_reference_is_returned_as_given() {
    let server = Server::with(KEYS);
    let backend = server.using(API_KEY);
    for reference in ["", " Ada ", "'; --%_\\\"\n", &"🍬".repeat(128)] {
        let (game, created) = backend.create(&json!({"reference": reference})).await;
        assert_eq!(created["reference"], reference);
        assert_eq!(backend.read(&game, "record").await["meta"]["reference"], reference);
        let search = backend.request(Method::GET, "/games").query(&[("reference", reference)]);
        assert_eq!(pluck(&Answer::to(search).await.ok()["games"], "id"), [text(&created["id"])]);
    }
}
