//! `?wait=` on `/turns` and `/results`.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use serde_json::{Value, json};
use tokio::task::JoinHandle;

use crate::common::*;
use crate::support::{API_KEY, AUDIT_KEY, Answer, Client, KEYS, Server};

/// Sends a request, and returns once `count` are waiting.
async fn waiting(client: &Client, path: String, count: u32) -> JoinHandle<Answer> {
    let own = client.clone();
    // One that is counted may still be reading, and on a tight node leave the next no room.
    let request = tokio::spawn(async move {
        loop {
            let answer = own.get(&path).await;
            if answer.status != 503 {
                return answer;
            }
        }
    });
    eventually("it waits", async || {
        (client.metric("waiting").await == Some(count.into())).then_some(())
    })
    .await;
    request
}

/// Well before the minute that it asked for.
async fn answer(request: JoinHandle<Answer>) -> Answer {
    tokio::time::timeout(Duration::from_secs(30), request).await.unwrap().unwrap()
}

#[tokio::test]
async fn a_spectator_is_told_of_each_turn_of_the_end_and_of_a_delete() {
    let server = Server::start();
    let (game, created) = server.create(&treadmill(json!({}))).await;
    let follow =
        |game: &str, after: u32| waiting(&server, format!("{game}/turns?after={after}&wait=60"), 1);
    let request = follow(&game, 0).await;
    let turn = server.act(&game, "swap", lap(0)).await.ok();
    assert_eq!(
        answer(request).await.ok(),
        json!({"first_board": created["board"], "turns": [turn], "has_more": false})
    );
    assert_eq!(server.read(&game, "turns?wait=60").await["turns"], json!([turn]));

    let request = follow(&game, 1).await;
    server.end(&game).await;
    let ended = json!({"turns": [], "has_more": false, "ended": true});
    assert_eq!(answer(request).await.ok(), ended);
    assert_eq!(server.read(&game, "turns?after=1&wait=60").await, ended);

    let (game, _) = server.create(&json!({})).await;
    let request = follow(&game, 0).await;
    server.delete(&game).await.ok();
    answer(request).await.refused(404, "game_not_found");
}

#[tokio::test]
async fn a_wait_for_results_ends_with_the_next_one_or_at_its_time() {
    let server = Server::with(KEYS);
    let backend = server.using(API_KEY);
    let request = waiting(&backend, "/results?wait=60".into(), 1).await;
    let (record, _) = backend.play_through(&json!({}), 2).await;
    let page = answer(request).await.ok();
    assert_eq!(pluck(&page["results"], "id"), [record["id"].clone()]);
    let began = Instant::now();
    let idle =
        backend.get(&format!("/results?wait=1&cursor={}", text(&page["next_cursor"]))).await.ok();
    assert!(began.elapsed() >= Duration::from_secs(1));
    assert_eq!(idle, with(page, json!({"results": []})));
    for wait in ["61", "-1", "soon"] {
        assert_eq!(
            backend.get(&format!("/results?wait={wait}")).await.refused(422, "invalid_request")["field"],
            "wait"
        );
    }
}

#[tokio::test]
async fn those_who_wait_hold_no_place_and_no_database_connection_and_are_answered_at_shutdown() {
    let tight = [
        ("MATCH3_MAX_QUEUE", "4"),
        ("MATCH3_DATABASE_CONNECTIONS", "1"),
        ("MATCH3_SHUTDOWN_TIMEOUT", "2m"),
    ];
    let server = Server::with(&[KEYS, &tight].concat());
    let backend = server.using(API_KEY);
    let (game, _) = backend.create(&treadmill(json!({}))).await;
    let mut requests = Vec::new();
    for count in 1..=20 {
        let path = if count % 2 == 0 {
            format!("{game}/turns?after=9&wait=60")
        } else {
            "/results?wait=60".into()
        };
        requests.push(waiting(&backend, path, count).await);
    }
    let (other, _) = backend.create(&treadmill(json!({}))).await;
    backend.act(&other, "swap", lap(0)).await.ok();
    for path in [&format!("{game}/record"), "/records"] {
        eventually("it is served", async || (backend.get(path).await.status == 200).then_some(()))
            .await;
    }
    assert!(!requests.iter().any(JoinHandle::is_finished));

    let stopping = tokio::task::spawn_blocking(|| server.stop());
    let pages: Vec<Value> =
        join_all(requests.into_iter().map(answer)).await.into_iter().map(Answer::ok).collect();
    assert!(pages.iter().all(|page| page["turns"] == json!([]) || page["results"] == json!([])));
    let (status, log) = stopping.await.unwrap();
    assert!(status.success() && !log.contains("deadline"), "{log}");
}

#[tokio::test]
async fn on_a_full_node_a_request_that_waits_gives_way_to_a_player() {
    let server = Server::with(&[("MATCH3_MAX_CONNECTIONS", "1")]);
    let (game, _) = server.create(&treadmill(json!({}))).await;
    let request = server.request(reqwest::Method::GET, &format!("{game}/turns?after=9&wait=60"));
    let request = tokio::spawn(Answer::try_to(request));
    let player = Client::new(&server.url);
    eventually("it waits", async || (player.metric("waiting").await == Some(1.0)).then_some(()))
        .await;
    eventually("the player is served", async || {
        (player.act(&game, "swap", lap(0)).await.status == 200).then_some(())
    })
    .await;
    assert!(request.await.unwrap().is_err());
}

#[tokio::test]
async fn the_longest_wait_is_answered_before_a_proxy_gives_up() {
    let server = Server::start();
    let (game, _) = server.create(&json!({})).await;
    let began = Instant::now();
    assert_eq!(server.read(&game, "turns?wait=60").await["turns"], json!([]));
    assert!((55..60).contains(&began.elapsed().as_secs()));
}

#[tokio::test]
async fn a_crowd_of_spectators_is_served_whatever_their_credential() {
    rlimit::increase_nofile_limit(4096).unwrap();
    let server = Server::with(KEYS);
    let backend = server.using(API_KEY);
    let (game, created) = backend.create(&treadmill(json!({}))).await;
    for (turn, credential) in (0..).zip([AUDIT_KEY, text(&created["token"])]) {
        let (spectator, path) =
            (server.using(credential), format!("{game}/turns?after={turn}&wait=60"));
        let play = async {
            let all_wait = async || (backend.metric("waiting").await? == 500.0).then_some(());
            eventually("all wait", all_wait).await;
            backend.act(&game, "swap", lap(turn)).await.ok()
        };
        let (pages, played) = tokio::join!(join_all((0..500).map(|_| spectator.get(&path))), play);
        for page in pages {
            assert_eq!(page.ok()["turns"], json!([played]));
        }
    }
}

#[tokio::test]
async fn one_tokens_waits_are_refused_past_its_share_of_the_connections() {
    let server = Server::with(&[KEYS, &[("MATCH3_MAX_CONNECTIONS", "70")]].concat());
    let backend = server.using(API_KEY);
    let mut players = Vec::new();
    for _ in 0..2 {
        let (game, created) = backend.create(&treadmill(json!({}))).await;
        players.push((server.using(text(&created["token"])), game));
    }
    let [(greedy, own), (other, game)] = &players[..] else { unreachable!() };
    let mut held = Vec::new();
    for count in 1..=11 {
        held.push(waiting(greedy, format!("{own}/turns?wait=60"), count).await);
    }
    let problem = greedy.get(&format!("{own}/turns?wait=1")).await.refused(503, "overloaded");
    assert!(text(&problem["detail"]).contains("waiting for news"));
    greedy.read(own, "turns").await;
    let request = waiting(other, format!("{game}/turns?wait=60"), 12).await;
    let turn = other.act(game, "swap", lap(0)).await.ok();
    assert_eq!(answer(request).await.ok()["turns"], json!([turn]));
}

#[tokio::test]
async fn a_wait_whose_client_has_hung_up_is_dropped() {
    let server = Server::start();
    let (game, _) = server.create(&json!({})).await;
    let began = Instant::now();
    waiting(&server, format!("{game}/turns?wait=60"), 1).await.abort();
    eventually("it is dropped", async || {
        (server.metric("waiting").await == Some(0.0)).then_some(())
    })
    .await;
    assert!(began.elapsed() < Duration::from_secs(60));
}
