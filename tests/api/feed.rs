//! The feed of ended games, and the list of games.

use std::cell::Cell;

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::common::*;
use crate::support::{API_KEY, AUDIT_KEY, Client, KEYS, Server};

async fn page_after(reader: &Client, path: &str, previous: &Value) -> Value {
    reader.get(&format!("{path}&cursor={}", text(&previous["next_cursor"]))).await.ok()
}

#[tokio::test]
async fn the_feed_has_ended_games_in_the_order_they_ended_and_its_cursor_outlives_a_restart() {
    let server = Server::with(KEYS);
    let backend = server.using(API_KEY);
    let empty = backend.get("/records").await.ok();
    assert_eq!(without(empty.clone(), &["next_cursor"]), json!({"records": [], "has_more": false}));
    let mut games = Vec::new();
    for _ in 0..5 {
        games.push(backend.create(&one_move_short()).await.0);
    }
    backend.act(&games[4], "swap", lap(0)).await.ok();
    let mut records = Vec::new();
    for index in [2, 0, 1] {
        backend.end(&games[index]).await;
        records.push(backend.read(&games[index], "record").await);
    }
    let first = page_after(&backend, "/records?limit=2", &empty).await;
    assert_eq!((list(&first["records"]), &first["has_more"]), (&records[..2], &json!(true)));

    let server = server.crash_and_restart(KEYS);
    let backend = server.using(API_KEY);
    let second = page_after(&backend, "/records?limit=1", &first).await;
    assert_eq!((list(&second["records"]), &second["has_more"]), (&records[2..], &json!(false)));
    let idle = page_after(&backend, "/records?limit=1", &second).await;
    assert_eq!(idle, with(second, json!({"records": []})));

    // Deleting the newest record must not free its place for the next.
    backend.delete(&games[1]).await.ok();
    let late = backend.end(&games[3]).await;
    let third = page_after(&backend, "/records?limit=9", &idle).await;
    assert_eq!(pluck(&third["records"], "id"), [text(&late["id"])]);
}

#[tokio::test]
async fn a_reader_that_follows_the_feed_while_many_games_end_sees_every_one_once() {
    let server = Server::with(KEYS);
    let (backend, auditor) = (server.using(API_KEY), server.using(AUDIT_KEY));
    let all_ended = Cell::new(false);
    let player = async |_| {
        let mut ids = Vec::new();
        for round in 0..12 {
            let (game, created) = backend.create(&treadmill(json!({"move_limit": 1}))).await;
            let (action, body) =
                if round % 2 == 0 { ("swap", lap(0)) } else { ("finish", json!({})) };
            backend.act(&game, action, body).await.ok();
            ids.push(text(&created["id"]).to_owned());
        }
        ids
    };
    let players = async {
        let ids = join_all((0..24).map(player)).await.concat();
        all_ended.set(true);
        ids
    };
    let reader = async {
        let (mut seen, mut page) = (Vec::new(), json!({"next_cursor": ""}));
        loop {
            let is_last_round = all_ended.get();
            page = page_after(&auditor, "/records?limit=17", &page).await;
            seen.extend(list(&page["records"]).iter().map(|record| text(&record["id"]).to_owned()));
            if is_last_round && page["has_more"] == false {
                return seen;
            }
        }
    };
    let (mut ended, mut seen) = tokio::join!(players, reader);
    ended.sort_unstable();
    seen.sort_unstable();
    assert_eq!(seen, ended);
}

#[tokio::test]
async fn a_page_of_the_feed_verifies_as_a_batch() {
    let server = Server::with(KEYS);
    let (backend, auditor) = (server.using(API_KEY), server.using(AUDIT_KEY));
    for level in [json!({}), every_mechanic(), json!({"seed": STRONG_SEED})] {
        backend.play_through(&level, 2).await;
    }
    let page = auditor.get("/records").await.ok();
    let verdicts = auditor.post("/replays/batch", &page).await.ok()["verdicts"].take();
    assert_eq!(pluck(&verdicts, "result"), ["valid"; 3]);
    assert_eq!(pluck(&verdicts, "id"), pluck(&page["records"], "id"));
}

#[tokio::test]
async fn games_are_listed_by_reference_newest_first_as_they_stand() {
    let server = Server::with(KEYS);
    let backend = server.using(API_KEY);
    let mut games = Vec::new();
    for reference in ["ada", "Ada", "ada", "adam", "ada"] {
        let (game, _) = backend.create(&json!({"reference": reference})).await;
        games.insert(0, backend.play_hint(&game, 0).await["game"].take());
    }
    assert_eq!(list(&backend.get("/games").await.ok()["games"]), games);

    let path = "/games?reference=ada&limit=2";
    let first = backend.get(path).await.ok();
    assert_eq!([&first["games"], &first["has_more"]], [&json!([games[0], games[2]]), &json!(true)]);
    backend.create(&json!({"reference": "ada"})).await;
    let second = page_after(&backend, path, &first).await;
    assert_eq!([&second["games"], &second["has_more"]], [&json!([games[4]]), &json!(false)]);
    assert_eq!(backend.get("/games?reference=bob").await.ok()["games"], json!([]));

    let crossed = backend.get(&format!("/records?cursor={}", text(&first["next_cursor"]))).await;
    assert_eq!(crossed.refused(422, "invalid_request")["field"], "cursor");
}

#[tokio::test]
async fn both_lists_have_100_to_a_page_by_default() {
    let server = Server::with(KEYS);
    let (backend, level) = (server.using(API_KEY), json!({}));
    join_all((0..101).map(|_| backend.play_through(&level, 0))).await;
    for name in ["games", "records"] {
        let page = backend.get(&format!("/{name}")).await.ok();
        assert_eq!((list(&page[name]).len(), &page["has_more"]), (100, &json!(true)));
    }
}

/// A restored database is another history too, from its backup on.
#[tokio::test]
async fn a_cursor_from_another_history_is_refused_and_skips_no_game() {
    let servers = [(); 2].map(|()| Server::with(KEYS));
    let [original, restored] = servers.each_ref().map(|server| server.using(API_KEY));
    let (record, _) = original.play_through(&json!({}), 0).await;
    let page = original.get("/records").await.ok();
    let next = format!("/records?cursor={}", text(&page["next_cursor"]));
    // Past the end of the feed, then at its end, then within it.
    for _ in 0..3 {
        assert_eq!(restored.get(&next).await.refused(422, "invalid_request")["field"], "cursor");
        restored.play_through(&json!({}), 1).await;
    }
    original.get(&next).await.ok();
    original.delete(&format!("/games/{}", text(&record["id"]))).await.ok();
    assert_eq!(original.get(&next).await.ok(), with(page, json!({"records": []})));
}
