//! What a create takes besides a level: a version, tags, an extra and moves.

use reqwest::Method;
use serde_json::{Value, json};

use crate::common::*;
use crate::support::{API_KEY, Answer, Client, KEYS, Server};

fn gate(move_limit: u32) -> Value {
    treadmill(json!({"move_limit": move_limit, "goals": [{"kind": "score", "count": 120}]}))
}

async fn create_twice(client: &Client, body: &Value) -> Value {
    let key = uuid::Uuid::new_v4().to_string();
    let send = || {
        Answer::to(
            client.request(Method::POST, "/games").header("Idempotency-Key", &key).json(body),
        )
    };
    let first = send().await.ok();
    assert_eq!(send().await.ok(), first);
    first
}

#[tokio::test]
async fn an_eased_game_keeps_its_levels_statistics_and_its_result_settles_it() {
    let server = Server::with(KEYS);
    let backend = server.using(API_KEY);
    let hard = backend.put("/levels/gate", &gate(1)).await.ok()["level_hash"].take();
    backend.put("/levels/gate", &gate(9)).await.ok();
    let (tags, extra) =
        (json!({"ab": "B"}), json!({"moves": 2, "boosters": {"hammer": 1, "shuffle": 2}}));
    let body = json!({"level": "gate", "level_hash": hard, "tags": tags, "extra": extra});
    let created = create_twice(&backend, &body).await;
    assert_eq!(
        ["turn", "moves_left", "tags"].map(|name| &created[name]),
        [&json!(1), &json!(3), &tags]
    );
    let game = format!("/games/{}", text(&created["id"]));
    for turn in 1..3 {
        backend.act(&game, "swap", lap(turn)).await.ok();
    }

    let result = backend.get("/results").await.ok()["results"][0].take();
    assert_eq!(
        without(result, &["id", "ended_at", "goals"]),
        json!({"tags": tags, "level_name": "gate", "level_hash": hard, "status": "won", "end_reason": "goals_met", "score": 120,
            "turn": 3, "moves_played": 2, "moves_left": 1, "granted": extra, "boosters_left": extra["boosters"],
            "created_at": created["created_at"]})
    );
    assert_eq!(backend.read(&game, "record").await["meta"]["tags"], tags);
    let stats = &backend.get("/levels/gate/stats").await.ok()["versions"][1];
    assert_eq!([&stats["won"], &stats["won_unaided"]], [1, 0]);
}

#[tokio::test]
async fn an_offline_game_is_created_and_played_whole_or_not_at_all() {
    let server = Server::start();
    server.put("/levels/gate", &gate(5)).await.ok();
    let (legal, illegal) = (swap((0, 2), (0, 3)), swap((0, 0), (0, 1)));
    let body = |more| with(json!({"level": "gate", "offline": true, "moves": [legal]}), more);
    let refusal = server.post("/games", &body(json!({"moves": [legal, illegal]}))).await;
    assert_eq!(refusal.refused(422, "no_match")["index"], 1);
    server.post("/games", &body(json!({"offline": false}))).await.refused(409, "not_offline");
    assert_eq!(stored_rows(&server.database()), [0; 4]);

    let created =
        create_twice(&server, &body(json!({"finish": true, "extra": {"moves": 1}}))).await;
    assert_eq!((&created["status"], &created["turn"]), (&json!("lost"), &json!(2)));
    let server = server.crash_and_restart(&[]);
    assert_eq!(server.get(&format!("/games/{}", text(&created["id"]))).await.ok(), created);
    let stats = &server.get("/levels/gate/stats").await.ok()["versions"][0];
    assert_eq!(["started", "playing", "played", "lost"].map(|name| &stats[name]), [1, 0, 1, 1]);
}

#[tokio::test]
async fn an_extra_shows_nothing_of_a_timed_games_board_before_its_start() {
    let server = Server::with(KEYS);
    let backend = server.using(API_KEY);
    let (game, _) =
        backend.create(&json!({"time_limit": 60, "extra": {"specials": ["bomb"]}})).await;
    backend.end(&game).await;
    let page = backend.read(&game, "turns").await;
    assert_eq!((page.get("first_board"), &page["turns"][0]["steps"]), (None, &json!([])));
}

#[tokio::test]
async fn what_a_create_cannot_use_is_refused_by_its_field() {
    let server = Server::start();
    let nine_tags: Value = (0..9).map(|number| (number.to_string(), "x")).collect();
    for (field, body) in [
        ("level", json!({"level": ""})),
        ("level_hash", json!({"level_hash": "0".repeat(64)})),
        ("level_hash", json!({"level": "gate", "level_hash": "12"})),
        ("tags", json!({"tags": nine_tags})),
        ("tags", json!({"tags": {"a": "\0"}})),
        ("tags", json!({"tags": {"a": "b".repeat(65)}})),
        ("extra.moves", json!({"extra": {"moves": 1001}})),
        ("extra", json!({"extra": {"moves": 5}})),
        ("number", json!({"number": 1})),
    ] {
        assert_eq!(
            server.post("/games", &body).await.refused(422, "invalid_request")["field"],
            field
        );
    }
    server
        .create(&json!({"level": "", "colors": 4, "tags": [], "extra": {"moves": 0}, "moves": []}))
        .await;
}

#[tokio::test]
async fn an_export_has_every_game_oldest_first_and_no_hidden_seed_of_a_live_one() {
    let server = Server::with(KEYS);
    let backend = server.using(API_KEY);
    let mut ids = Vec::new();
    for (reference, offline) in [("ada", false), ("bob", false), ("ada", true), ("ada", false)] {
        ids.push(
            backend.create(&json!({"reference": reference, "offline": offline})).await.1["id"]
                .take(),
        );
    }
    backend.end(&format!("/games/{}", text(&ids[3]))).await;
    let first = backend.get("/export/results?limit=3").await.ok();
    let rest =
        backend.get(&format!("/export/results?cursor={}", text(&first["next_cursor"]))).await.ok();
    assert_eq!([pluck(&first["results"], "id"), pluck(&rest["results"], "id")].concat(), ids);
    let records = backend.get("/export/records?reference=ada").await.ok()["records"].take();
    assert_eq!(
        Vec::from_iter(pluck(&records, "seed").iter().map(Value::is_string)),
        [false, true, true]
    );
}
