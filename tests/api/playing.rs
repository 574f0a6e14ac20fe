//! A classic game from its creation to its deletion.

use reqwest::Method;
use serde_json::{Value, json};

use crate::common::*;
use crate::support::{Answer, Server};

#[tokio::test]
async fn a_default_game_is_eight_by_eight_and_is_found_at_its_location() {
    let server = Server::start();
    let answer = server.post("/games", &json!({})).await;
    assert_eq!((answer.status, answer.header("content-type")), (201, Some("application/json")));
    assert_eq!(answer.header("idempotent-replayed"), None);
    let game = &answer.json;
    assert_eq!(answer.header("location").unwrap(), format!("/games/{}", text(&game["id"])));
    assert_eq!(uuid::Uuid::parse_str(text(&game["id"])).unwrap().get_version_num(), 4);
    let varying = ["id", "board", "commitment", "level_hash", "digest", "created_at"];
    assert_eq!(
        without(game.clone(), &varying),
        json!({"rules": 3, "status": "playing", "turn": 0, "score": 0, "rows": 8, "cols": 8,
               "colors": 5, "seed_source": "server"})
    );
    assert_eq!(&server.get(answer.header("location").unwrap()).await.ok(), game);
    assert_ne!(server.create(&json!({})).await.1["commitment"], game["commitment"]);
}

#[tokio::test]
async fn a_seeded_game_plays_as_the_library_plays_it() {
    let server = Server::start();
    let level = json!({"rows": 7, "cols": 9, "colors": 4, "move_limit": 12});
    let mut local =
        match3::Game::new(&match3::Level::from_json(level.to_string()).unwrap(), "42").unwrap();
    let (game, created) = server.create(&with(level, json!({"seed": 42}))).await;
    assert_eq!(created["seed_source"], "caller");
    for turn in 0..12 {
        let served = server.play_hint(&game, turn).await;
        let played = local.play(local.hints()[0]).unwrap().to_json();
        assert_eq!(served["game"]["digest"], local.digest());
        assert_eq!(without(served, &["game"]), serde_json::from_str::<Value>(&played).unwrap());
    }
}

#[tokio::test]
async fn the_worked_turns_have_exactly_their_steps() {
    let server = Server::start();
    let file: Value = serde_json::from_str(include_str!("../data/turns.json")).unwrap();
    assert!(!list(&file["cases"]).is_empty());
    for case in list(&file["cases"]) {
        let (game, _) = server.create(&with(case["level"].clone(), json!({"rules": 1}))).await;
        let turn = server.act(&game, "swap", case["swap"].clone()).await.ok();
        assert_eq!(turn["steps"], case["steps"], "{}", case["name"]);
        assert_eq!(turn["move"], with(case["swap"].clone(), json!({"kind": "swap"})));
        let points: i64 = pluck(&case["steps"], "points").iter().filter_map(Value::as_i64).sum();
        assert_eq!([&turn["points"], &turn["game"]["score"]], [points; 2]);
        assert_eq!(server.get(&game).await.ok(), turn["game"]);
    }
}

#[tokio::test]
async fn a_refusal_leaves_the_game_its_stream_and_the_database_as_they_were() {
    let server = Server::start();
    let level = json!({"shape": ["RRGR", "B.YP"], "locks": ["0000", "0010"], "seed": "same"});
    let (game, created) = server.create(&level).await;
    let refusals = [
        ("swap", swap((0, 0), (0, 4)), 422, "off_board"),
        ("swap", swap((-1, 0), (0, 0)), 422, "off_board"),
        ("swap", swap((0, 0), (1, 1)), 422, "not_adjacent"),
        ("swap", swap((0, 0), (0, 0)), 422, "not_adjacent"),
        ("swap", swap((1, 1), (1, 2)), 422, "hole"),
        ("swap", swap((1, 2), (1, 3)), 422, "immovable"),
        ("swap", swap((0, 0), (1, 0)), 422, "no_match"),
        ("swap", lap(1), 409, "stale_turn"),
        ("swap", with(lap(0), json!({"score": 9000})), 422, "invalid_request"),
        ("boost", json!({"booster": "shuffle"}), 422, "no_booster"),
        ("grants", json!({"grant_id": "a", "moves": 1}), 422, "invalid_request"),
        ("finish", json!({"expected_turn": 1}), 409, "stale_turn"),
    ];
    for (action, body, status, code) in refusals {
        server.act(&game, action, body).await.refused(status, code);
        assert_eq!(server.get(&game).await.ok(), created, "after {code}");
    }
    assert_eq!(stored_rows(&server.database()), [1, 0, 0, 0]);

    let (untouched, _) = server.create(&level).await;
    let fumbled = server.act(&game, "swap", lap(0)).await.ok();
    let direct = server.act(&untouched, "swap", lap(0)).await.ok();
    assert_eq!(fumbled["steps"], direct["steps"]);
    assert_eq!(fumbled["game"]["digest"], direct["game"]["digest"]);
}

#[tokio::test]
async fn a_game_ends_at_its_move_limit_and_then_takes_no_move() {
    let server = Server::start();
    let (game, _) = server.create(&treadmill(json!({"move_limit": 2}))).await;
    assert_eq!(server.read(&game, "hints").await, json!({"swaps": [swap((0, 2), (0, 3))]}));
    let playing = server.act(&game, "swap", lap(0)).await.ok()["game"].take();
    assert_eq!(playing["moves_left"], 1);
    assert_eq!((playing.get("ended_at"), playing.get("end_reason")), (None, None));

    let ended = server.act(&game, "swap", lap(1)).await.ok()["game"].take();
    assert_eq!([&ended["status"], &ended["end_reason"]], ["finished", "move_limit"]);
    assert!(text(&ended["ended_at"]) >= text(&ended["created_at"]));
    assert_eq!(server.read(&game, "hints").await, json!({"swaps": []}));
    server.act(&game, "swap", lap(2)).await.refused(409, "game_over");
    server.act(&game, "boost", json!({"booster": "shuffle"})).await.refused(409, "game_over");
    let grant = json!({"grant_id": "late", "moves": 1});
    server.act(&game, "grants", grant).await.refused(409, "game_over");
    assert_eq!(server.end(&game).await, ended);
}

#[tokio::test]
async fn finishing_is_no_turn_is_harmless_to_repeat_and_checks_its_turn_even_once_ended() {
    let server = Server::start();
    let (game, _) = server.create(&treadmill(json!({}))).await;
    let before = server.act(&game, "swap", lap(0)).await.ok()["game"].take();
    let ended = server.act(&game, "finish", json!({"expected_turn": 1})).await.ok();
    let change =
        json!({"status": "finished", "end_reason": "player", "ended_at": ended["ended_at"]});
    assert_eq!(ended, with(before, change));

    let server = server.crash_and_restart(&[]);
    assert_eq!(server.end(&game).await, ended);
    let stale = server.act(&game, "finish", json!({"expected_turn": 0})).await;
    assert_eq!(stale.refused(409, "stale_turn")["turn"], 1);
    assert_eq!(stored_rows(&server.database()), [1, 1, 0, 1]);
}

#[tokio::test]
async fn a_deleted_game_is_erased_and_is_as_unknown_as_one_that_never_was() {
    let server = Server::start();
    let (game, _) = server.create(&treadmill(json!({"move_limit": 5}))).await;
    let grant = json!({"grant_id": "a", "moves": 1});
    server.act(&game, "swap", lap(0)).await.ok();
    server.act(&game, "grants", grant.clone()).await.ok();
    server.end(&game).await;
    let deleted = server.delete(&game).await;
    assert_eq!((deleted.status, &*deleted.text), (204, ""));
    assert_eq!(stored_rows(&server.database()), [0; 4]);

    for game in [&game, NO_SUCH_GAME, "/games/not-a-uuid", "/games/%ff%00"] {
        for part in ["", "/hints", "/turns", "/record"] {
            server.get(&format!("{game}{part}")).await.refused(404, "game_not_found");
        }
        let boost = json!({"booster": "shuffle"});
        for (action, body) in
            [("swap", lap(0)), ("boost", boost), ("grants", grant.clone()), ("finish", json!({}))]
        {
            server.act(game, action, body).await.refused(404, "game_not_found");
        }
        server.delete(game).await.refused(404, "game_not_found");
    }
}

#[tokio::test]
async fn the_routers_own_errors_are_problem_documents() {
    let server = Server::start();
    for path in ["/nothing", "/games/a/b/c", "/games/", "/docs/nothing.js"] {
        server.get(path).await.refused(404, "not_found");
    }
    for (method, path, allowed) in [
        (Method::GET, "/analyze", "POST"),
        (Method::PUT, NO_SUCH_GAME, "GET, HEAD, DELETE"),
        (Method::POST, "/healthz", "GET, HEAD"),
    ] {
        let answer = Answer::to(server.request(method, path)).await;
        assert_eq!(answer.header("allow"), Some(allowed));
        answer.refused(405, "method_not_allowed");
    }
    let head = Answer::to(server.request(Method::HEAD, "/healthz")).await;
    assert_eq!((head.status, &*head.text), (200, ""));
}

#[tokio::test]
async fn missed_turns_come_in_pages_each_as_it_was_first_answered() {
    let server = Server::start();
    let (game, _) = server.create(&treadmill(json!({"move_limit": 103, "reference": "ada"}))).await;
    let mut answers = Vec::new();
    for turn in 0..103 {
        answers.push(server.act(&game, "swap", lap(turn)).await.ok());
    }
    let server = server.crash_and_restart(&[]);
    for (query, range, has_more) in [
        ("", 0..100, true),
        ("after=100", 100..103, false),
        ("after=2&limit=3", 2..5, true),
        ("after=101&limit=2", 101..103, false),
        ("limit=1000", 0..103, false),
        ("after=103", 0..0, false),
        ("after=2147483647&limit=1000", 0..0, false),
    ] {
        let page = server.read(&game, &format!("turns?{query}")).await;
        assert_eq!(
            page.get("first_board").is_some(),
            !query.contains("after=") || query.contains("after=0"),
            "{query}"
        );
        assert_eq!(page.get("ended").is_some(), !has_more, "{query}");
        assert_eq!(
            without(page, &["first_board", "ended"]),
            json!({"turns": answers[range], "has_more": has_more}),
            "{query}"
        );
    }
}
