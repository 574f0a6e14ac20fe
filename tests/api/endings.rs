//! Every game ends, and counts for what it was.

use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use crate::common::*;
use crate::support::{API_KEY, Client, KEYS, Server};

/// It is won by two laps, and lost by one and a finish.
fn gate() -> Value {
    treadmill(json!({"move_limit": 2, "goals": [{"kind": "score", "count": 120}]}))
}

async fn stats(client: &Client, names: &[&str]) -> Value {
    let stats = client.get("/levels/gate/stats").await.ok()["versions"][0].take();
    names.iter().map(|name| stats[name].clone()).collect()
}

async fn play(client: &Client, more: Value, laps: u64) -> String {
    let (game, _) = client.create(&with(json!({"level": "gate"}), more)).await;
    for turn in 0..laps {
        client.act(&game, "swap", lap(turn)).await.ok();
    }
    game
}

/// Restarts the server as if its unfinished games had been left alone for this long.
fn left_for(server: Server, hours: i64) -> Server {
    let ms = hours * 3_600_000;
    server.database().execute(&format!(
        "UPDATE unfinished SET idle_from = idle_from - {ms}; UPDATE heads SET changed_at = changed_at - {ms};
         UPDATE games SET created_at = created_at - {ms}; UPDATE moves SET played_at = played_at - {ms}"
    ));
    server.crash_and_restart(&[])
}

async fn until_unfinished(server: &Server, games: i64) {
    let holds = async || (server.database().rows("unfinished") == games).then_some(());
    eventually("the idle games have expired", holds).await;
}

#[tokio::test]
async fn players_who_quit_count_against_the_win_rate_at_once_and_those_who_never_moved_do_not() {
    let server = Server::start();
    server.put("/levels/gate", &gate()).await.ok();
    for laps in [2, 1, 1, 1, 0] {
        play(&server, json!({}), laps).await;
    }
    let names = ["win_rate", "started", "playing", "lost", "unplayed"];
    assert_eq!(stats(&server, &names).await, json!([0.25, 5, 4, 0, 0]));

    let server = left_for(server, 25);
    until_unfinished(&server, 0).await;
    assert_eq!(stats(&server, &names).await, json!([0.25, 5, 0, 3, 1]));
    assert_eq!(stats(&server, &["goals_missed", "stars"]).await, json!([[3], [4]]));
}

#[tokio::test]
async fn by_default_an_online_game_waits_a_day_and_an_offline_one_thirty() {
    let server = Server::start();
    server.put("/levels/gate", &gate()).await.ok();
    let online = play(&server, json!({}), 1).await;
    let late = play(&server, json!({"offline": true}), 0).await;
    play(&server, json!({"offline": true}), 0).await;

    let server = left_for(server, 23);
    tokio::time::sleep(Duration::from_millis(300)).await;
    assert_eq!(server.database().rows("unfinished"), 3);
    let server = left_for(server, 28 * 24);
    until_unfinished(&server, 2).await;
    assert_eq!(server.get(&online).await.ok()["end_reason"], "expired");
    let moves = json!({"expected_turn": 0, "moves": vec![swap((0, 2), (0, 3)); 2]});
    assert_eq!(server.act(&late, "moves", moves).await.ok()["game"]["status"], "won");

    let server = left_for(server, 2 * 24);
    until_unfinished(&server, 0).await;
    assert_eq!(stats(&server, &["won", "lost", "unplayed"]).await, json!([1, 1, 1]));
}

#[tokio::test]
async fn a_game_ends_at_its_expires_at_and_not_for_being_idle_before_that() {
    let server = Server::with(&[KEYS, &[("MATCH3_EXPIRE_AFTER", "1s")]].concat());
    let backend = server.using(API_KEY);
    let at =
        humantime::format_rfc3339_millis(SystemTime::now() + Duration::from_secs(3)).to_string();
    let (game, created) = backend.create(&treadmill(json!({"expires_at": at}))).await;
    assert_eq!(created["expires_at"], at);
    let result = backend.get("/results?wait=30").await.ok()["results"][0].take();
    assert_eq!([&result["end_reason"], &result["ended_at"]], ["expired", &at]);
    backend.act(&game, "swap", lap(0)).await.refused(409, "game_over");
    for time in [&at, "tomorrow", "2099-01-01T00:00:00"] {
        let refusal = backend.post("/games", &json!({"expires_at": time})).await;
        assert_eq!(refusal.refused(422, "invalid_request")["field"], "expires_at");
    }
}

#[tokio::test]
async fn only_a_key_voids_a_game_and_it_then_counts_nowhere() {
    let server = Server::with(KEYS);
    let (backend, void) = (server.using(API_KEY), || json!({"void": true}));
    backend
        .put("/levels/gate", &with(gate(), json!({"play_to_limit": true, "move_limit": 5})))
        .await
        .ok();
    let game = play(&backend, json!({}), 2).await;
    let player = server.using(text(&backend.act(&game, "token", json!({})).await.ok()["token"]));
    player.act(&game, "finish", void()).await.refused(403, "forbidden");
    let voided = backend.act(&game, "finish", void()).await.ok();
    assert_eq!([&voided["status"], &voided["end_reason"]], ["finished", "void"]);
    assert_eq!(stats(&backend, &["started", "played", "won"]).await, json!([0, 0, 0]));

    let server = server.crash_and_restart(KEYS);
    let backend = server.using(API_KEY);
    assert_eq!(backend.act(&game, "finish", void()).await.ok(), voided);
    let record = backend.read(&game, "record").await;
    assert_eq!(backend.post("/replays", &record).await.ok()["result"], "valid");
    let won = play(&backend, json!({}), 5).await;
    backend.act(&won, "finish", void()).await.refused(409, "game_over");
}
