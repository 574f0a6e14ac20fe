//! Levels with mechanics, boosters and grants.

use futures_util::future::join_all;
use serde_json::json;

use crate::common::*;
use crate::support::Server;

#[tokio::test]
async fn each_example_level_posts_as_it_is_and_its_game_verifies() {
    let server = Server::start();
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/levels")).unwrap();
    let files = files.map(|file| file.unwrap().path());
    let files =
        Vec::from_iter(files.filter(|path| path.extension().is_some_and(|end| end == "json")));
    assert!(files.len() >= 12);
    for file in files {
        let created = server.post_bytes("/games", std::fs::read(&file).unwrap()).await;
        assert_eq!(created.status, 201, "{file:?}: {}", created.text);
        let game = created.header("location").unwrap();
        server.play_hint(game, 0).await;
        server.end(game).await;
        let verdict = server.post("/replays", &server.read(game, "record").await).await.ok();
        assert_eq!(verdict["result"], "valid", "{file:?}");
        assert_eq!(verdict["level_hash"], created.json["level_hash"]);
    }
}

#[tokio::test]
async fn a_level_with_every_mechanic_survives_restarts_and_verifies() {
    let mut server = Server::start();
    let (game, created) = server.create(&with(every_mechanic(), json!({"seed": "s"}))).await;
    assert_eq!(fields(&created["board"]), "crates jelly locks specials tiles");
    let grant = json!({"grant_id": "order-17", "moves": 5, "boosters": {"hammer": 2}});
    let mut turns = vec![
        server.act(&game, "boost", json!({"booster": "hammer", "at": pos(9, 0)})).await.ok(),
        server.act(&game, "boost", json!({"booster": "shuffle"})).await.ok(),
        server.act(&game, "grants", grant).await.ok(),
    ];
    assert_eq!(turns[0]["move"], json!({"kind": "boost", "booster": "hammer", "at": pos(9, 0)}));
    assert_eq!(
        turns[2]["game"]["boosters"],
        json!({"column": 0, "free_swap": 0, "hammer": 2, "row": 0, "shuffle": 0})
    );
    assert_eq!(turns[2]["game"]["moves_left"], 31);

    while turns.last().unwrap()["game"]["status"] == "playing" {
        if turns.len() % 8 == 3 {
            server = server.crash_and_restart(&[]);
            assert_eq!(server.get(&game).await.ok(), turns.last().unwrap()["game"]);
        }
        turns.push(server.play_hint(&game, turns.len() as u64).await);
    }
    let ended = server.end(&game).await;
    let server = server.crash_and_restart(&[]);
    assert_eq!(server.get(&game).await.ok(), ended);
    let listed = server.read(&game, "turns").await;
    assert_eq!(
        without(listed.clone(), &["first_board", "ended"]),
        json!({"turns": turns, "has_more": false})
    );
    for field in ["blasts", "hits", "created"] {
        assert!(listed.to_string().contains(field), "no step has {field}");
    }

    let verdict = server.post("/replays", &server.read(&game, "record").await).await.ok();
    assert_eq!(verdict["result"], "valid");
    for field in ["id", "turn", "score", "status", "stars", "digest", "board", "level_hash"] {
        assert_eq!(verdict[field], ended[field], "{field}");
    }
    assert_eq!(verdict["boosters_used"], json!({"hammer": 1, "shuffle": 1}));
    assert_eq!(verdict["granted"], json!({"moves": 5, "boosters": {"hammer": 2}}));
}

#[tokio::test]
async fn a_grant_pays_once_however_often_it_is_sent() {
    let server = Server::start();
    let (game, _) = server.create(&treadmill(json!({"move_limit": 10}))).await;
    let grant = |moves: i64| json!({"grant_id": "order-17", "moves": moves});
    let answers = join_all((0..16).map(|_| server.act(&game, "grants", grant(5)))).await;
    assert_eq!(answers.iter().filter(|a| a.header("idempotent-replayed").is_none()).count(), 1);
    let first = &answers[0].text;
    assert!(answers.iter().all(|answer| answer.status == 200 && answer.text == *first));
    server.act(&game, "swap", lap(1)).await.ok();

    let server = server.crash_and_restart(&[]);
    for _ in ["playing", "ended"] {
        let again = server.act(&game, "grants", grant(5)).await;
        assert_eq!((again.header("idempotent-replayed"), &again.text), (Some("true"), first));
        assert_eq!(server.end(&game).await["moves_left"], 14);
    }

    let (other, _) = server.create(&treadmill(json!({"move_limit": 10}))).await;
    assert_eq!(server.act(&other, "grants", grant(1)).await.ok()["game"]["moves_left"], 11);
}

#[tokio::test]
async fn a_refused_boost_or_grant_spends_nothing_and_a_repeated_boost_spends_once() {
    let server = Server::start();
    let level = json!({"shape": ["#.###", "#####", "#####"], "boosters": {"hammer": 1}, "seed": 1});
    let (game, created) = server.create(&level).await;
    let hammer = |row, col, turn: u64| json!({"booster": "hammer", "at": pos(row, col), "expected_turn": turn});
    server.act(&game, "boost", hammer(3, 0, 0)).await.refused(422, "off_board");
    server.act(&game, "boost", hammer(0, 1, 0)).await.refused(422, "hole");
    server.act(&game, "boost", hammer(0, 0, 1)).await.refused(409, "stale_turn");
    server.act(&game, "boost", json!({"booster": "shuffle"})).await.refused(422, "no_booster");
    let grant = json!({"grant_id": "a", "moves": 1, "boosters": {"hammer": 3}});
    let no_limit = server.act(&game, "grants", grant.clone()).await;
    assert_eq!(no_limit.refused(422, "invalid_request")["field"], "moves");
    assert_eq!(server.get(&game).await.ok(), created);

    let first = server.act(&game, "boost", hammer(0, 0, 0)).await.ok();
    assert_eq!(first["game"]["boosters"]["hammer"], 0);
    assert_eq!(server.act(&game, "boost", hammer(0, 0, 0)).await.ok(), first);
    server.act(&game, "boost", hammer(1, 0, 0)).await.refused(409, "stale_turn");
    server.act(&game, "boost", hammer(0, 0, 1)).await.refused(422, "no_booster");
    let mended = server.act(&game, "grants", without(grant, &["moves"])).await.ok();
    assert_eq!(mended["game"]["boosters"]["hammer"], 3);
}

#[tokio::test]
async fn a_game_out_of_moves_shows_no_seed_and_goes_on_after_a_grant() {
    let server = Server::start();
    let (game, _) = server.create(&one_move_short()).await;
    let waiting = server.act(&game, "swap", lap(0)).await.ok()["game"].take();
    assert_eq!(waiting["status"], "out_of_moves");
    assert_eq!(waiting["goals"], json!([{"kind": "score", "count": 120, "remaining": 60}]));
    assert_eq!((waiting.get("ended_at"), waiting.get("end_reason")), (None, None));

    let server = server.crash_and_restart(&[]);
    assert_eq!(server.get(&game).await.ok(), waiting);
    assert_eq!(server.read(&game, "record").await.get("seed"), None);
    assert_eq!(server.read(&game, "hints").await, json!({"swaps": []}));
    server.act(&game, "swap", lap(1)).await.refused(409, "out_of_moves");

    server.act(&game, "grants", json!({"grant_id": "a", "moves": 1})).await.ok();
    let won = server.act(&game, "swap", lap(2)).await.ok()["game"].take();
    assert_eq!([&won["status"], &won["end_reason"]], ["won", "goals_met"]);
    assert!(server.read(&game, "record").await["seed"].is_string());
}

#[tokio::test]
async fn finishing_a_game_that_is_out_of_moves_loses_it() {
    let server = Server::start();
    let (record, _) = server.play_through(&one_move_short(), 1).await;
    assert_eq!(record["status"], "lost");
    assert_eq!(server.post("/replays", &record).await.ok()["result"], "valid");
}

#[tokio::test]
async fn with_play_to_limit_a_game_whose_goals_are_met_is_won_at_its_last_move() {
    let server = Server::start();
    let level = with(one_move_short(), json!({"move_limit": 3, "play_to_limit": true}));
    let (record, turns) = server.play_through(&level, 3).await;
    let games = json!(pluck(&json!(turns), "game"));
    assert_eq!(pluck(&games, "status"), ["playing", "playing", "won"]);
    assert_eq!(record["meta"]["end_reason"], "goals_met");
}
