//! `?screen=true` on the replay routes.

use serde_json::{Value, json};

use crate::common::*;
use crate::support::records::played;
use crate::support::{API_KEY, AUDIT_KEY, KEYS, Server};

#[tokio::test]
async fn a_verdict_gains_what_the_library_finds_and_nothing_else() {
    let (server, record) = (Server::start(), played("sly", "s", true));
    let screened = server.post("/replays?screen=true&screen_seed=k", &record).await.ok();
    let library: Value =
        serde_json::from_str(&match3::screen(record.to_string(), "k").to_json()).unwrap();
    assert_eq!((&screened, &screened["screen"]["flagged"]), (&library, &json!(true)));
    assert_eq!(without(screened, &["screen"]), server.post("/replays", &record).await.ok());

    let query = "screen=true&steps=true&thorough=true&false_alarms=1e-60";
    let stepped = server.post(&format!("/replays?{query}"), &record).await.ok();
    assert_eq!(stepped["screen"]["flagged"], false);
    assert_eq!(
        pluck(&json!(pluck(&stepped["screen"]["moves"], "points")), "real"),
        pluck(&stepped["turns"], "points")
    );
    assert_ne!(
        server.post(&format!("/replays?{query}"), &record).await.ok(),
        stepped,
        "each request has its own streams"
    );
}

#[tokio::test]
async fn a_served_record_has_its_pace() {
    let server = Server::start();
    let (record, _) = server.play_through(&json!({"seed": "s"}), 2).await;
    let [first, second] = [0, 1].map(|index| instant(&record["moves"][index]["meta"]["played_at"]));
    assert_eq!(
        server.post("/replays?screen=true", &record).await.ok()["screen"]["pace"]["median_ms"],
        second - first
    );
}

#[tokio::test]
async fn a_batch_finds_its_copies_and_gives_a_bad_record_no_evidence() {
    let forged = with(played("forged", "c", true), json!({"score": 1}));
    let records = json!([played("fair", "a", false), played("sly", "b", true), forged, {"level": {}}, played("copy", "b", true)]);
    let answer = Server::start()
        .post("/replays/batch?screen=true&screen_seed=k", &json!({"records": records}))
        .await
        .ok();
    let found = list(&answer["verdicts"])
        .iter()
        .map(|one| json!([one["result"], one["screen"]["flagged"], one["screen"]["copy_of"]]));
    let expected = json!([
        ["valid", false, null],
        ["valid", true, null],
        ["invalid", null, null],
        ["unverifiable", null, null],
        ["valid", true, "sly"]
    ]);
    assert_eq!(json!(Vec::from_iter(found)), expected);
}

#[tokio::test]
async fn a_long_screening_holds_up_neither_play_nor_another_check() {
    let server = Server::with(KEYS);
    let (auditor, backend) = (server.using(AUDIT_KEY), server.using(API_KEY));
    let level = json!({"rows": 32, "cols": 32, "colors": 3, "rules": 2, "seed": "b".repeat(32)});
    let (costly, _) = backend.play_through(&level, 1).await;
    let batch = json!({"records": vec![costly; 30]});
    let screening = auditor.post("/replays/batch?screen=true&thorough=true", &batch);
    let beside = async {
        eventually("the screening begins", async || {
            backend.metric("replay_bytes").await.filter(|&bytes| bytes > 0.0)
        })
        .await;
        for _ in 0..3 {
            let (record, _) = backend.play_through(&json!({}), 3).await;
            assert!(backend.post("/replays?screen=true", &record).await.ok()["screen"]["over_budget_at"].is_null());
        }
    };
    tokio::select! {
        _ = screening => panic!("the others waited for the screening"),
        () = beside => {}
    }
}

#[tokio::test]
async fn a_screening_over_its_budget_says_where_it_stopped() {
    let level =
        match3::Level::from_json(r#"{"rows": 32, "cols": 32, "colors": 3, "rules": 2}"#).unwrap();
    let (mut game, mut record) =
        (match3::Game::new(&level, "s").unwrap(), match3::Record::new(&level, "s").unwrap());
    for _ in 0..80 {
        let swap = game.hints()[0];
        game.advance(swap).unwrap();
        record.push(swap);
    }
    let verdict = Server::start()
        .post_bytes("/replays?screen=true&screen_seed=k", record.to_json())
        .await
        .ok();
    assert_eq!(verdict["turn"], 80);
    assert!((1..80).contains(&verdict["screen"]["over_budget_at"].as_u64().unwrap()));
}

#[tokio::test]
async fn a_bad_setting_is_refused_by_name() {
    let (server, record) = (Server::start(), played("fair", "a", false));
    for (query, field) in [
        ("thorough=true", "thorough"),
        ("screen_seed=k", "screen_seed"),
        ("screen=true&false_alarms=1", "false_alarms"),
        ("screen=true&false_alarms=NaN", "false_alarms"),
    ] {
        assert_eq!(
            server
                .post(&format!("/replays?{query}"), &record)
                .await
                .refused(422, "invalid_request")["field"],
            field
        );
    }
}
