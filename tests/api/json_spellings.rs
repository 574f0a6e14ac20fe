//! Whole floats, empty values and comments: each gets what the clean form gets.

use reqwest::Method;
use serde_json::{Value, json};

use crate::common::*;
use crate::support::{API_KEY, Answer, KEYS, Server};

/// Levels as an engine writes them, each with its clean form.
fn levels() -> Vec<(Value, Value)> {
    let jelly = |goal| json!({"shape": ["RRGR"], "jelly": ["1..."], "goals": [goal]});
    vec![
        (json!({"colors": 5.0}), json!({"colors": 5})),
        (json!({"colors": 6.0, "stars": [1e3]}), json!({"colors": 6, "stars": [1000]})),
        (json!({"boosters": []}), json!({})),
        (json!({"goals": {}}), json!({})),
        (json!([]), json!({})),
        (json!({"move_limit": 0}), json!({})),
        (json!({"jelly": []}), json!({})),
        (json!({"rules": 0, "colors": 0, "gravity": "", "rows": 0}), json!({})),
        (json!({"shape": [], "rows": 8, "cols": 8}), json!({"rows": 8, "cols": 8})),
        (json!({"shape": [], "rows": 5, "cols": 6}), json!({"rows": 5, "cols": 6})),
        (json!({"shape": ["RRGR"], "rows": 0, "cols": 0}), json!({"shape": ["RRGR"]})),
        (jelly(json!({"kind": "jelly", "color": "", "count": 0})), jelly(json!({"kind": "jelly"}))),
    ]
}

#[tokio::test]
async fn a_level_is_the_same_in_a_new_game_a_record_a_batch_and_an_analysis() {
    let server = Server::start();
    let read = async |level: &Value| {
        let record = json!({"rules": 3, "level": level, "seed": "s"});
        let verdict = server.post("/replays", &record).await.ok();
        assert_eq!(verdict["result"], "valid");
        assert_eq!(server.create(level).await.1["level_hash"], verdict["level_hash"]);
        let batch = server.post("/replays/batch", &json!({"records": [record]})).await.ok();
        assert_eq!(batch["verdicts"][0], verdict);
        let question = with(verdict["board"].clone(), json!({"level": level}));
        (verdict, server.post("/analyze", &question).await.ok())
    };
    for (written, clean) in levels() {
        assert_eq!(read(&written).await, read(&clean).await, "{written}");
    }
}

#[tokio::test]
async fn a_move_is_the_same_when_it_is_played_retried_and_recorded() {
    let server = Server::start();
    // Under rules 1 a shuffle is played even if it finds the same row again.
    let level =
        treadmill(json!({"rules": 1, "seed": "s", "move_limit": 5, "boosters": {"shuffle": 1}}));
    let floats = json!({"from": {"row": 0.0, "col": 2.0}, "to": {"row": 0.0, "col": 3.0}});
    let shuffle = json!({"booster": "shuffle"});
    let grant = json!({"grant_id": "a", "moves": 2});
    let unset = json!({"moves": 2.0, "boosters": [], "specials": {}});
    for (route, kind, written, clean) in [
        ("swap", "swap", floats, swap((0, 2), (0, 3))),
        ("boost", "boost", with(shuffle.clone(), json!({"at": pos(0, 0)})), shuffle),
        ("grants", "grant", with(grant.clone(), unset), grant),
    ] {
        let at = |turn| if kind == "grant" { json!({}) } else { json!({"expected_turn": turn}) };
        let (game, _) = server.create(&level).await;
        let first = server.act(&game, route, with(written.clone(), at(json!(0.0)))).await.ok();
        let again = server.act(&game, route, with(clean.clone(), at(json!(0)))).await;
        assert_eq!((again.header("idempotent-replayed"), &again.json), (Some("true"), &first));
        assert_eq!(first["move"], with(clean, json!({"kind": kind})));

        let moves = [with(written, json!({"kind": kind}))];
        let record =
            json!({"level": without(level.clone(), &["seed"]), "seed": "s", "moves": moves});
        let verdict = server.post("/replays", &record).await.ok();
        assert_eq!(verdict["digest"], first["game"]["digest"]);
    }
}

#[tokio::test]
async fn an_empty_seed_is_none_and_a_whole_float_is_its_digits() {
    let server = Server::with(KEYS);
    let (_, game) = server.using(API_KEY).create(&json!({"seed": ""})).await;
    assert_eq!(game["seed_source"], "server");

    let server = Server::start();
    for (number, digits) in [(json!(17.0), "17"), (json!(0), "0"), (json!(0.0), "0")] {
        let (_, game) = server.create(&json!({"seed": number})).await;
        assert_eq!(game["digest"], server.create(&json!({"seed": digits})).await.1["digest"]);
    }
    let unseeded = server.post("/replays", &json!({"level": {}, "seed": ""})).await;
    assert_eq!(unseeded.refused(422, "invalid_request")["field"], "seed");
}

#[tokio::test]
async fn an_empty_list_is_an_empty_object_and_the_other_way_round() {
    let server = Server::start();
    let (game, _) = server.create(&json!({})).await;
    for path in [&format!("{game}/swap"), &format!("{game}/tap"), "/analyze", "/replays"] {
        let refusal = server.post(path, &json!([])).await.refused(422, "invalid_request");
        assert_eq!(refusal, server.post(path, &json!({})).await.json);
    }
    assert_eq!(server.act(&game, "finish", json!([])).await.ok()["status"], "finished");
    let batch = server.post("/replays/batch", &json!({"records": {}})).await.ok();
    assert_eq!(batch, json!({"verdicts": []}));
}

#[tokio::test]
async fn a_zero_that_can_mean_something_keeps_its_meaning() {
    let server = Server::start();
    let (game, _) = server.create(&treadmill(json!({}))).await;
    server.act(&game, "swap", lap(0)).await.ok();
    for zero in [json!(0), json!(0.0)] {
        let late = json!({"expected_turn": zero});
        server.act(&game, "finish", late).await.refused(409, "stale_turn");
        let moves = [with(swap((0, 2), (0, 3)), json!({"score": zero}))];
        let record = json!({"level": treadmill(json!({})), "seed": "s", "moves": moves});
        let verdict = server.post("/replays", &record).await.ok();
        assert_eq!(verdict["divergence"]["reason"], "score_mismatch");
    }
}

#[tokio::test]
async fn a_fraction_is_refused_by_name() {
    let server = Server::start();
    let (game, _) = server.create(&treadmill(json!({}))).await;
    let record = |more| with(json!({"level": {}, "seed": "s"}), more);
    for (path, body, field) in [
        ("/games".to_owned(), json!({"colors": 4.5}), "colors"),
        ("/games".into(), json!({"rows": 5.0, "move_limit": 0.5}), "move_limit"),
        (format!("{game}/swap"), with(lap(0), json!({"to": {"row": 0, "col": 3.5}})), "to.col"),
        (format!("{game}/swap"), with(lap(0), json!({"expected_turn": 0.1})), "expected_turn"),
        (format!("{game}/grants"), json!({"grant_id": "a", "moves": 4.5}), "moves"),
        ("/analyze".into(), json!({"tiles": "RGB", "level": {"colors": 4.5}}), "level.colors"),
        ("/replays".into(), record(json!({"score": 4.5})), "score"),
    ] {
        let problem = server.post(&path, &body).await.refused(422, "invalid_request");
        assert_eq!(problem["field"], field);
        assert!(text(&problem["detail"]).contains("whole number"), "{problem}");
    }
    let batch = json!({"records": [record(json!({"score": 4.5})), record(json!({"score": 0.0}))]});
    let verdicts = server.post("/replays/batch", &batch).await.ok();
    assert_eq!(pluck(&verdicts["verdicts"], "result"), ["unverifiable", "valid"]);
}

#[tokio::test]
async fn a_new_game_may_have_comments_and_trailing_commas_and_no_other_body_may() {
    let server = Server::start();
    let typed = r#"// Level 1
        {"shape": ["RRGR",], /* short */ "move_limit": 3, "reference": "a//b /* c */,]",} // end"#;
    let clean = json!({"shape": ["RRGR"], "move_limit": 3, "reference": "a//b /* c */,]"});
    let create = |body: String| {
        let request = server.request(Method::POST, "/games").body(body);
        Answer::to(request.header("Idempotency-Key", "one-key-for-two-spellings"))
    };
    let created = create(typed.into()).await.ok();
    assert_eq!(created["reference"], clean["reference"]);
    assert_eq!(create(clean.to_string()).await.ok(), created);

    let finish = format!("/games/{}/finish", text(&created["id"]));
    for (path, body) in [
        ("/games", "// only a comment"),
        ("/games", r#"{"rows": 5 /* never closed }"#),
        (&finish, r#"{"expected_turn": 0,}"#),
        ("/replays", r#"{"level": {}, "seed": "s"} // a record"#),
    ] {
        server.post_bytes(path, body).await.refused(400, "malformed_json");
    }
}

#[tokio::test]
async fn a_percent_encoded_body_is_told_so() {
    let server = Server::start();
    let (game, _) = server.create(&json!({})).await;
    let of_a_game =
        ["swap", "tap", "boost", "grants", "moves", "finish"].map(|to| format!("{game}/{to}"));
    let others = ["/games", "/analyze", "/replays", "/replays/batch"].map(String::from);
    for path in of_a_game.iter().chain(&others) {
        for (body, is_encoded) in [
            ("%7b%22colors%22%3a5%7d", true),
            ("%7B%7D", true),
            ("json=%7B%22colors%22%3A5%7D", true),
            (r#"{"reference": "%7B%22""#, false),
        ] {
            let problem = server.post_bytes(path, body).await.refused(400, "malformed_json");
            assert_eq!(text(&problem["detail"]).contains("percent-encoded"), is_encoded, "{body}");
        }
    }
}
