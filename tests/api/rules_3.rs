//! What came with rules 3 besides play: `deal`, `meta`, the schema, and waiting for a countdown.

use serde_json::{Value, json};

use crate::common::*;
use crate::support::Server;

#[tokio::test]
async fn entrants_with_one_deal_share_a_board_and_their_records_verify() {
    let server = Server::start();
    let entry = json!({"deal": "monday"});
    let ((ann, first), (_, second)) = (server.create(&entry).await, server.create(&entry).await);
    assert_eq!(first["board"], second["board"]);
    assert_ne!(first["commitment"], second["commitment"]);

    server.play_hint(&ann, 0).await;
    assert_eq!(server.read(&ann, "record").await.get("deal"), None);
    server.end(&ann).await;
    // The record is made by dealing the stored game again.
    let record = server.read(&ann, "record").await;
    let verdict = server.post("/replays", &record).await.ok();
    assert_eq!([&verdict["result"], &verdict["deal"]], ["valid", "monday"]);

    let offline = server.create(&with(entry, json!({"offline": true}))).await.1;
    assert_eq!((&offline["deal"], &offline["board"]), (&json!("monday"), &first["board"]));
    let long = server.post("/games", &json!({"deal": "x".repeat(129)})).await;
    assert_eq!(long.refused(422, "invalid_request")["field"], "deal");
}

#[tokio::test]
async fn the_catalogue_keeps_meta_and_a_change_to_it_keeps_the_hash() {
    let server = Server::start();
    let mut hashes = Vec::new();
    for title in ["Dune", "Düne"] {
        let level = json!({"$schema": "/level.schema.json", "meta": {"title": title}});
        let pushed = server.put("/levels/dune", &level).await.ok();
        assert_eq!(pushed["changed"], true);
        hashes.push(pushed["level_hash"].clone());
        let read = server.get("/levels/dune").await.ok()["level"].take();
        assert_eq!([&read["$schema"], &read["meta"]], [&level["$schema"], &level["meta"]]);
    }
    let plain = server.create(&json!({})).await.1;
    assert_eq!(hashes, vec![plain["level_hash"].clone(); 2]);
}

#[tokio::test]
async fn a_level_of_rules_1_that_is_handed_out_comes_back_as_itself() {
    let server = Server::start();
    let hash = server.put("/levels/old", &json!({"rules": 1})).await.ok()["level_hash"].take();
    let stored = server.get("/levels/old").await.ok()["level"].take();
    let of_a_game =
        server.create(&json!({"level": "old", "offline": true})).await.1["level"].take();
    for level in [stored, of_a_game] {
        assert_eq!(server.create(&level).await.1["level_hash"], hash);
    }
}

#[tokio::test]
async fn the_schema_of_a_level_is_served() {
    let schema = Server::start().get("/level.schema.json").await.ok();
    assert!(schema["properties"]["$schema"].is_object());
    assert_eq!(schema["properties"]["gravity"]["enum"], json!(["through", "stop", "slide"]));
}

#[tokio::test]
async fn a_game_that_waits_for_a_countdown_goes_on_with_a_grant_of_one() {
    let server = Server::start();
    let fuse = json!({"name": "fuse", "slot": "floor", "countdown": 1, "at": [pos(0, 0)]});
    let (game, _) = server.create(&treadmill(json!({"pieces": [fuse], "continues": 1}))).await;
    let waiting = server.act(&game, "swap", lap(0)).await.ok()["game"].take();
    assert_eq!([&waiting["status"], &waiting["waiting_for"]], ["out_of_moves", "countdown"]);

    let grant = json!({"grant_id": "time", "countdown": 5, "continues": 2});
    let going = server.act(&game, "grants", grant).await.ok()["game"].take();
    assert_eq!((&going["status"], &going["waiting_for"]), (&json!("playing"), &Value::Null));
    assert_eq!([&going["board"]["pieces"][0]["countdown"], &going["continues_left"]], [5, 2]);
}

#[tokio::test]
async fn a_goal_that_lint_can_disprove_is_refused_where_a_level_comes_in_and_not_in_a_record() {
    let server = Server::start();
    let level = json!({
        "pieces": [{"name": "rock", "slot": "body", "at": [{"row": 7, "col": 0}], "hit_by": ["blast"]}],
        "goals": [{"kind": "piece", "name": "rock"}],
    });
    for answer in [server.post("/games", &level).await, server.put("/levels/rocks", &level).await] {
        let refusal = answer.refused(422, "invalid_request");
        assert_eq!([&refusal["field"], &refusal["reason"]], ["goals[0]", "out_of_reach"]);
    }
    let record = json!({"rules": 3, "level": level, "seed": "any", "moves": []});
    assert_eq!(server.post("/replays", &record).await.ok()["result"], "valid");
}
