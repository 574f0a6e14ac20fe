//! Levels by name, and their statistics.

use futures_util::future::join_all;
use reqwest::Method;
use serde_json::{Value, json};

use crate::common::*;
use crate::support::{API_KEY, Answer, Client, Engine, KEYS, Server};

impl Client {
    async fn stats(&self, name: &str) -> Value {
        self.get(&format!("/levels/{name}/stats")).await.ok()["versions"].take()
    }
}

#[tokio::test]
async fn a_change_is_a_new_version_and_games_in_play_keep_theirs() {
    let server = Server::start();
    let [first, second] = [5, 9].map(|moves| treadmill(json!({"move_limit": moves})));
    let stored = server.put("/levels/gate", &first).await.ok();
    assert_eq!((&stored["name"], &stored["changed"]), (&json!("gate"), &json!(true)));
    assert_eq!(
        server.put("/levels/gate", &first).await.ok(),
        with(stored.clone(), json!({"changed": false}))
    );
    let (game, created) = server.create(&json!({"level": "gate", "seed": "s"})).await;
    let (_, inline) = server.create(&with(first.clone(), json!({"seed": "s"}))).await;
    assert_eq!(created["level_name"], "gate");
    assert_eq!(
        without(created, &["id", "created_at", "level_name"]),
        without(inline, &["id", "created_at"])
    );

    let newer = server.put("/levels/gate", &second).await.ok();
    let hashes = [newer["level_hash"].clone(), stored["level_hash"].clone()];
    let server = server.crash_and_restart(&[]);
    assert_eq!(server.create(&json!({"level": "gate"})).await.1["moves_left"], 9);
    assert_eq!(server.act(&game, "swap", lap(0)).await.ok()["game"]["moves_left"], 4);
    let read = server.get("/levels/gate").await.ok();
    assert_eq!(
        (pluck(&read["versions"], "level_hash"), &read["level"]["move_limit"]),
        (hashes.to_vec(), &json!(9))
    );
    let meta = server.read(&game, "record").await["meta"].take();
    assert_eq!((&meta["level_name"], &meta["level_hash"]), (&json!("gate"), &hashes[1]));

    let earlier = server.get(&format!("/levels/gate?level_hash={}", text(&hashes[1]))).await.ok();
    server.put("/levels/gate", &earlier["level"]).await.ok();
    let stats = server.stats("gate").await;
    assert_eq!(pluck(&stats, "level_hash"), [hashes[1].clone(), hashes[0].clone()]);
    assert_eq!(pluck(&stats, "playing"), [1, 1]);
}

#[tokio::test]
async fn a_deleted_name_leaves_its_games_playable_and_starts_again_from_nothing() {
    let server = Server::start();
    server.put("/levels/gate", &one_move_short()).await.ok();
    let create = || {
        server
            .request(Method::POST, "/games")
            .header("Idempotency-Key", STRONG_SEED)
            .json(&json!({"level": "gate"}))
    };
    let created = Answer::to(create()).await.ok();
    assert_eq!(server.delete("/levels/gate").await.status, 204);
    assert_eq!(Answer::to(create()).await.ok(), created);
    for answer in [
        server.get("/levels/gate").await,
        server.get("/levels/gate/stats").await,
        server.delete("/levels/gate").await,
        server.post("/games", &json!({"level": "gate"})).await,
    ] {
        answer.refused(404, "level_not_found");
    }
    assert_eq!(server.database().rows("counters"), 0);
    server.put("/levels/gate", &one_move_short()).await.ok();
    let turn = server.act(&format!("/games/{}", text(&created["id"])), "swap", lap(0)).await.ok();
    assert_eq!(turn["game"]["level_name"], "gate");
    let stats = &server.stats("gate").await[0];
    assert_eq!([&stats["started"], &stats["playing"], &stats["out_of_moves"]], [0; 3]);
}

#[tokio::test]
async fn a_game_that_waits_at_out_of_moves_counts_against_the_win_rate_and_retention_changes_nothing()
 {
    let server = Server::start();
    let level = with(
        one_move_short(),
        json!({"move_limit": 3, "goals": [{"kind": "score", "count": 120}], "stars": [100, 9000]}),
    );
    server.put("/levels/easy", &level).await.ok();
    server.put("/levels/hard", &one_move_short()).await.ok();
    let play = async |name: &str| {
        let (game, _) = server.create(&json!({"level": name})).await;
        server.act(&game, "swap", lap(0)).await.ok();
        game
    };
    server.act(&play("easy").await, "swap", lap(1)).await.ok();
    server.delete(&play("easy").await).await.ok();
    let [_waits, gives_up, pays] = [play("hard").await, play("hard").await, play("hard").await];
    server.end(&gives_up).await;
    for _ in 0..2 {
        server.act(&pays, "grants", json!({"grant_id": "a", "moves": 5})).await.ok();
        server.act(&pays, "swap", lap(2)).await.ok();
    }
    server.create(&json!({"level": "hard"})).await;

    let expected = [
        json!({"started": 1, "playing": 0, "out_of_moves": 0, "won": 1, "won_unaided": 1, "lost": 0, "finished": 0, "unplayed": 0, "played": 2, "win_rate": 0.5,
            "moves_left": [{"value": 1, "games": 1}], "scores": [{"value": 120, "games": 1}], "stars": [0, 1, 0], "goals_missed": [0]}),
        json!({"started": 4, "playing": 1, "out_of_moves": 1, "won": 1, "won_unaided": 0, "lost": 1, "finished": 0, "unplayed": 0, "played": 3, "win_rate": 1.0 / 3.0,
            "moves_left": [{"value": 4, "games": 1}], "scores": [{"value": 60, "games": 2}, {"value": 120, "games": 1}], "stars": [3], "goals_missed": [2]}),
    ];
    let server = server.crash_and_restart(&[("MATCH3_RETAIN_FOR", "1s")]);
    eventually("the ended games are deleted", async || {
        (server.database().rows("games") == 2).then_some(())
    })
    .await;
    for (name, expected) in ["easy", "hard"].into_iter().zip(expected) {
        assert_eq!(
            without(server.stats(name).await[0].take(), &["level_hash", "pushed_at"]),
            expected
        );
    }
}

#[tokio::test]
async fn the_catalogue_is_listed_in_pages_by_name() {
    let server = Server::start();
    let mut newest = Value::Null;
    for (name, colors) in [("b", 5), ("a.2", 5), ("Z", 5), ("b", 6)] {
        newest = server.put(&format!("/levels/{name}"), &json!({"colors": colors})).await.ok();
    }
    let first = server.get("/levels?limit=2").await.ok();
    assert_eq!(
        (pluck(&first["levels"], "name"), &first["has_more"]),
        (vec![json!("Z"), json!("a.2")], &json!(true))
    );
    let second =
        server.get(&format!("/levels?limit=2&cursor={}", text(&first["next_cursor"]))).await.ok();
    assert_eq!(
        (&second["levels"], &second["has_more"]),
        (&json!([without(newest, &["changed"])]), &json!(false))
    );
}

#[tokio::test]
async fn what_cannot_be_stored_or_named_is_refused_by_its_field() {
    let server = Server::start();
    server.put("/levels/one", &json!({"time_limit": 9})).await.ok();
    for (field, answer) in [
        ("name", server.put("/levels/a%20b", &json!({})).await),
        ("name", server.get(&format!("/levels/{}", "a".repeat(65))).await),
        ("colors", server.put("/levels/one", &json!({"colors": 9})).await),
        ("level_hash", server.get("/levels/one?level_hash=12").await),
        ("cursor", server.get("/levels?cursor=%00").await),
        ("level", server.post("/games", &json!({"level": "a\0"})).await),
        ("level", server.post("/games", &json!({"level": {"colors": 6}})).await),
        ("move_limit", server.post("/games", &json!({"level": "one", "move_limit": 99})).await),
        ("time_limit", server.post("/games", &json!({"level": "one", "offline": true})).await),
    ] {
        assert_eq!(answer.refused(422, "invalid_request")["field"], field);
    }
    assert!(
        server
            .put("/levels/one", &json!({"seed": "s"}))
            .await
            .refused(422, "invalid_request")
            .to_string()
            .contains("seed")
    );
    Answer::to(server.request(Method::PUT, "/levels/one")).await.refused(400, "malformed_json");
    assert_eq!(server.database().rows("level_versions"), 1);
    for engine in Engine::ALL {
        let (_, created) = server.create(&engine.write("NewGame", &json!({"level": "one"}))).await;
        assert_eq!(created["level_name"], "one");
    }
}

#[tokio::test]
async fn a_name_has_at_most_250_versions_however_pushes_race_and_can_still_go_back_to_one() {
    let server = Server::start();
    let put = async |moves: u32| server.put("/levels/one", &json!({"move_limit": moves})).await;
    for moves in 1..=240 {
        put(moves).await.ok();
    }
    let racing = join_all((241..=280).map(put)).await;
    assert_eq!(racing.iter().filter(|answer| answer.status == 200).count(), 10);
    assert_eq!(put(999).await.refused(422, "invalid_request")["field"], "name");
    assert_eq!(put(7).await.ok()["level_hash"], server.stats("one").await[0]["level_hash"]);
}

#[tokio::test]
async fn of_two_designers_who_save_one_level_the_second_is_told() {
    let server = Server::start();
    let send = |method, condition: (&'static str, &str), colors: u32| {
        let request = server.request(method, "/levels/gate").header(condition.0, condition.1);
        Answer::to(if colors > 0 { request.json(&json!({"colors": colors})) } else { request })
    };
    send(Method::PUT, ("If-Match", "*"), 3).await.refused(412, "level_changed");
    let first = send(Method::PUT, ("If-None-Match", "*"), 3).await;
    send(Method::PUT, ("If-None-Match", "*"), 4).await.refused(412, "level_changed");
    let opened = first.header("etag").unwrap();
    assert_eq!(server.get("/levels/gate").await.header("etag"), Some(opened));

    let weakened = format!("W/{opened}");
    let saves =
        join_all((4..=8).map(|colors| send(Method::PUT, ("If-Match", &weakened), colors))).await;
    let saved = Vec::from_iter((4..).zip(saves).filter(|(_, save)| save.status != 412));
    let [(colors, save)] = &saved[..] else { panic!("{saved:?}") };
    assert_eq!(send(Method::PUT, ("If-Match", opened), *colors).await.ok()["changed"], false);
    send(Method::DELETE, ("If-Match", opened), 0).await.refused(412, "level_changed");
    assert_eq!(server.get("/levels/gate").await.ok()["level"]["colors"], *colors);
    send(Method::DELETE, ("If-Match", save.header("etag").unwrap()), 0).await.ok();
}

#[tokio::test]
async fn a_levels_comments_go_to_its_notes_which_no_pass_is_given() {
    let server = Server::with(KEYS);
    let backend = server.using(API_KEY);
    let put = |text: String| Answer::to(backend.request(Method::PUT, "/levels/a").body(text));
    put(include_str!("../support/commented.jsonc").replace('\n', "\r\n")).await.ok();
    let meta = backend.get("/levels/a").await.ok()["level"]["meta"].take();
    let notes = include_str!("../support/commented.txt").trim_end();
    assert_eq!(meta, json!({"title": "http://a/*b*/ #1", "notes": notes}));

    let pass = backend.post("/passes", &json!({"reference": "ada", "games": 1})).await.ok();
    let listed = server.using(text(&pass["token"])).get("/levels?full=true").await.ok();
    assert_eq!(listed["levels"][0]["level"]["meta"], without(meta, &["notes"]));

    let problem =
        put(format!("{{}} // {}", "x".repeat(33_000))).await.refused(422, "invalid_request");
    assert!(text(&problem["detail"]).contains("comments"), "{problem}");
}

#[tokio::test]
async fn the_refusal_of_a_circle_names_a_cell_that_has_an_arrow() {
    let level = json!({"rows": 3, "cols": 4, "directions": ["....", "....", "..^."]});
    let problem = Server::start().put("/levels/a", &level).await.refused(422, "invalid_board");
    assert!(text(&problem["detail"]).ends_with("the direction at row 2, col 2"), "{problem}");
}
