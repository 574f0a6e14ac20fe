//! Results, filters on the list of games, and erasing a player.

use std::time::Duration;

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::common::*;
use crate::support::{API_KEY, KEYS, Server};

#[tokio::test]
async fn a_result_is_short_and_agrees_with_its_record_and_its_verdict() {
    let server = Server::with(KEYS);
    let backend = server.using(API_KEY);
    let name = "n".repeat(64);
    backend
        .put(&format!("/levels/{name}"), &with(one_move_short(), json!({"stars": [60, 9000]})))
        .await
        .ok();
    let (game, _) =
        backend.create(&json!({"level": name, "reference": uuid::Uuid::new_v4()})).await;
    for id in ["a", "b"] {
        backend
            .act(&game, "grants", json!({"grant_id": id, "moves": 2, "boosters": {"hammer": 1}}))
            .await
            .ok();
    }
    backend.act(&game, "swap", lap(2)).await.ok();
    backend.end(&game).await;
    backend.play_through(&json!({}), 1).await;

    let [results, records] =
        [backend.get("/results?limit=1").await.ok(), backend.get("/records?limit=1").await.ok()];
    assert_eq!(without(results.clone(), &["results"]), without(records.clone(), &["records"]));
    let (result, record) = (&results["results"][0], &records["records"][0]);
    let verdict = backend.post("/replays", record).await.ok();
    for field in ["id", "status", "score", "stars", "level_hash", "granted"] {
        assert!(!result[field].is_null() && result[field] == verdict[field], "{field}");
    }
    for field in ["reference", "level_name", "level_hash", "stars", "end_reason", "ended_at"] {
        assert!(!result[field].is_null() && result[field] == record["meta"][field], "{field}");
    }
    assert!(result.to_string().len() < 750);
    let plain =
        backend.get(&format!("/results?cursor={}", text(&results["next_cursor"]))).await.ok();
    assert_eq!(
        fields(&plain["results"][0]),
        "created_at end_reason ended_at id level_hash moves_played score status turn"
    );

    server.database().execute("UPDATE games SET seed = 'another' WHERE game_key = 1");
    assert_eq!(
        backend.get("/results").await.ok()["results"][0],
        json!({"id": result["id"], "damaged": true})
    );
}

#[tokio::test]
async fn every_set_of_filters_finds_the_games_that_a_scan_finds() {
    let server = Server::with(KEYS);
    let backend = server.using(API_KEY);
    for name in ["a", "b"] {
        backend.put(&format!("/levels/{name}"), &one_move_short()).await.ok();
    }
    for round in 0..4 {
        // At once, so that some are created in the same millisecond.
        let play = async |number: usize| {
            let level = [json!({"level": "a"}), json!({"level": "b"}), one_move_short()]
                [number % 3]
                .clone();
            let (game, _) = backend
                .create(&with(level, json!({"reference": (["ada", "bob"][number % 2])})))
                .await;
            let grant = json!({"grant_id": "a", "moves": 1});
            let steps = [("swap", lap(0)), ("grants", grant), ("swap", lap(2))];
            for (route, body) in steps.into_iter().take((number + round) % 4) {
                backend.act(&game, route, body).await.ok();
            }
            if number == 5 {
                backend.end(&game).await;
            }
        };
        join_all((0..6).map(play)).await;
        tokio::time::sleep(Duration::from_millis(3)).await;
    }
    let all = backend.get("/games").await.ok()["games"].take();
    let [until, since] = [5, 18].map(|index| text(&all[index]["created_at"]));
    type Passes = fn(&Value, &str) -> bool;
    let filters: [(&str, &[&str], Passes); 5] = [
        ("reference", &["ada"], |game, value| game["reference"] == value),
        ("level", &["a"], |game, value| game["level_name"] == value),
        ("status", &["playing", "out_of_moves", "won", "lost"], |game, value| {
            game["status"] == value
        }),
        ("since", &[since], |game, value| text(&game["created_at"]) >= value),
        ("until", &[until], |game, value| text(&game["created_at"]) < value),
    ];
    let mut searches = vec![(String::from("/games?limit=4"), Vec::from_iter(list(&all)))];
    for (name, values, passes) in filters {
        for (path, games) in searches.clone() {
            searches.extend(values.iter().map(|value| {
                (
                    format!("{path}&{name}={value}"),
                    games.iter().copied().filter(|game| passes(game, value)).collect(),
                )
            }));
        }
    }
    assert!(searches.iter().filter(|(_, games)| !games.is_empty()).count() > 50);
    for (path, mut expected) in searches.split_off(2) {
        let (mut found, mut page) = (Vec::new(), json!({"next_cursor": "", "has_more": true}));
        while page["has_more"] == true {
            page = backend.get(&format!("{path}&cursor={}", text(&page["next_cursor"]))).await.ok();
            found.extend_from_slice(list(&page["games"]));
        }
        expected.sort_by_key(|game| std::cmp::Reverse(text(&game["created_at"])));
        assert_eq!(Vec::from_iter(&found), expected, "{path}");
    }

    let unfiltered = backend.get("/games?limit=1").await.ok()["next_cursor"].take();
    let crossed = format!("status=won&cursor={}", text(&unfiltered));
    for (field, query) in [
        ("status", "status=win"),
        ("since", "since=yesterday"),
        ("until", "until=1"),
        ("level", "level=%00"),
        ("cursor", &crossed),
    ] {
        assert_eq!(
            backend.get(&format!("/games?{query}")).await.refused(422, "invalid_request")["field"],
            field
        );
    }
}

#[tokio::test]
async fn one_request_erases_a_player_and_nobody_else() {
    let server = Server::with(KEYS);
    let (backend, database) = (server.using(API_KEY), server.database());
    let (kept, _) = backend.create(&json!({"reference": "Ada"})).await;
    backend.create(&json!({"reference": ""})).await;
    let play = async |number: u32| {
        let (game, _) = backend
            .create(&treadmill(json!({"reference": "ada", "move_limit": 1 + number % 3})))
            .await;
        backend.act(&game, "swap", lap(0)).await.ok();
        game
    };
    let games = join_all((0..70).map(play)).await;
    assert_eq!(database.rows("levels"), 4);
    for path in ["/games", "/games?reference=", "/games?reference=ada&status=won"] {
        backend.delete(path).await.refused(422, "invalid_request");
    }
    assert_eq!(
        backend.delete("/games?reference=ada").await.ok(),
        json!({"deleted": 70, "has_more": false})
    );
    assert_eq!(backend.delete("/games?reference=ada").await.ok()["deleted"], 0);
    backend.get(&games[1]).await.refused(404, "game_not_found");
    assert_eq!(stored_rows(&database), [2, 0, 0, 0]);
    assert_eq!([database.rows("listings"), database.rows("levels")], [2, 1]);
    server.crash_and_restart(KEYS).using(API_KEY).get(&kept).await.ok();
}
