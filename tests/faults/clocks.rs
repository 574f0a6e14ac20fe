//! Timed games on nodes whose own clocks are wrong.

use std::sync::Arc;

use serde_json::json;

use crate::helpers::{Feed, backend, eventually};
use crate::support::{Database, KEYS, Server, match3};

/// A node whose machine is out by `offset`, such as `+1h`.
fn node_with_a_wrong_clock(database: &Database, offset: &str) -> Server {
    let mut command = match3();
    // The loader itself fills in `$LIB`.
    command.env("LD_PRELOAD", "/usr/$LIB/faketime/libfaketimeMT.so.1");
    command.envs([("FAKETIME", offset), ("FAKETIME_DONT_FAKE_MONOTONIC", "1")]);
    Server::from_command(command, &database.url, KEYS)
}

#[tokio::test]
#[ignore = "needs PostgreSQL and libfaketime"]
async fn nodes_whose_clocks_differ_keep_one_deadline_and_one_pace() {
    let database = Arc::new(Database::postgres());
    let servers = ["+1h", "-1h"].map(|offset| node_with_a_wrong_clock(&database, offset));
    let nodes = servers.each_ref().map(backend);
    let [ahead, behind] = &nodes;
    let hour = async |node: &crate::support::Client| {
        let answer = node.get("/healthz").await;
        answer.header("date").unwrap().split(':').next().unwrap().to_owned()
    };
    assert_ne!(hour(ahead).await, hour(behind).await, "libfaketime is not installed");

    for (one, other) in [(ahead, behind), (behind, ahead)] {
        let (game, _) = one.create(&json!({"time_limit": 600, "pace_ms": 60_000})).await;
        other.get(&game).await.ok();
        let started = one.post(&format!("{game}/start"), &json!({})).await.ok();
        let turn = other.play_hint(&game, 0).await;
        assert_eq!(turn["game"]["ends_at"], started["ends_at"]);
        assert!((540_000..=600_100).contains(&turn["game"]["time_left_ms"].as_i64().unwrap()));
        let early = one.post(&format!("{game}/swap"), &one.first_hint(&game, 1).await).await;
        assert!(early.refused(429, "too_soon")["retry_after_ms"].as_i64().unwrap() <= 60_100);
    }

    let (game, _) = ahead.create(&json!({"time_limit": 1})).await;
    ahead.post(&format!("{game}/start"), &json!({})).await.ok();
    let [ahead, _behind] = servers;
    drop(ahead);
    let mut feed = Feed::default();
    eventually("the slow node has ended it", async || {
        feed.catch_up(&nodes[1..]).await;
        !feed.records.is_empty()
    })
    .await;
    assert!(game.ends_with(feed.ids()[0]));
    assert_eq!(feed.records[0]["meta"]["end_reason"], "time_limit");
}
