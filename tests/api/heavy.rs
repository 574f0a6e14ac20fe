//! The longest games and records, and the budgets that bound them.

use std::sync::LazyLock;

use futures_util::future::select_all;
use match3::{Game, Level, Move};
use serde_json::{Value, json};

use crate::common::*;
use crate::support::Server;

fn busiest_level() -> Value {
    json!({"rows": 32, "cols": 32, "colors": 3})
}

/// The most work: the biggest board, cascading until the game's limit on steps.
///
/// A hammer is legal on any cell, so this needs no board, and no step is written out on the way.
static MOST_STEPS: LazyLock<Value> = LazyLock::new(|| {
    let played = |turn: i64| match turn % 1000 {
        0 => json!({"kind": "grant", "grant_id": turn.to_string(), "boosters": {"hammer": 1000}}),
        _ => json!({"kind": "boost", "booster": "hammer", "at": pos(31, turn * 7 % 32)}),
    };
    let record = |turns| {
        let moves = Vec::from_iter((0..turns).map(played));
        json!({"level": busiest_level(), "seed": "heavy", "moves": moves})
    };
    // Short of the limit on turns, only the limit on steps ends this game.
    let too_long = match3::verify(record(9999).to_string());
    assert_eq!(too_long.reason(), Some("game_over"));
    with(record(too_long.index().unwrap().into()), json!({"score": too_long.score()}))
});

/// The most bytes: an id of 128 characters, each of four bytes.
fn longest_grant(number: u32) -> Value {
    let id = "🍬".repeat(127) + &char::from_u32(0x2_0000 + number).unwrap().to_string();
    json!({"grant_id": id, "moves": 1000, "boosters": {"hammer": 1000, "shuffle": 1000}})
}

/// Plays with the library, and writes each move as the service would.
fn record_of_grants(level: &Value, count: u32) -> Value {
    let mut game = Game::new(&Level::from_json(level.to_string()).unwrap(), "heavy").unwrap();
    let moves = Vec::from_iter((0..count).map(|number| {
        let grant = with(longest_grant(number), json!({"kind": "grant"}));
        game.play(Move::from_json(grant.to_string()).unwrap()).unwrap();
        let meta = json!({"played_at": "2030-01-01T00:00:00.000Z"});
        with(grant, json!({"score": game.score(), "digest": game.digest(), "meta": meta}))
    }));
    json!({"rules": 3, "level": level, "seed": "heavy", "moves": moves})
}

#[tokio::test]
async fn the_record_with_the_most_steps_verifies_alone_and_as_a_batch_of_one() {
    let record = &*MOST_STEPS;
    let server = Server::start();
    let verdict = server.post("/replays", record).await.ok();
    assert_eq!([&verdict["result"], &verdict["status"]], ["valid", "finished"]);
    let batch = server.post("/replays/batch", &json!({"records": [record]})).await.ok();
    assert_eq!(batch, json!({"verdicts": [verdict]}));
}

#[tokio::test]
async fn the_record_with_the_most_bytes_verifies() {
    let level = json!({"rows": 32, "cols": 32, "move_limit": 1, "refills": "R".repeat(10_000)});
    let record = record_of_grants(&level, 10_000);
    assert!(record.to_string().len() > 7_000_000);
    let verdict = Server::start().post("/replays", &record).await.ok();
    assert_eq!([&verdict["result"], &verdict["status"]], ["valid", "finished"]);
    assert_eq!(verdict["granted"]["moves"], 10_000_000);
}

#[tokio::test]
async fn a_long_served_game_has_the_record_that_the_library_gives_and_verifies() {
    let server = Server::start();
    let level = json!({"move_limit": 1});
    let (game, _) = server.create(&with(level.clone(), json!({"seed": "heavy"}))).await;
    for number in 0..1100 {
        server.act(&game, "grants", longest_grant(number)).await.ok();
    }
    let server = server.crash_and_restart(&[]);
    assert_eq!(server.end(&game).await["turn"], 1100);
    let (served, local) = (server.read(&game, "record").await, record_of_grants(&level, 1100));
    assert_eq!(served["moves"].to_string().len(), local["moves"].to_string().len());
    assert_eq!(pluck(&served["moves"], "digest"), pluck(&local["moves"], "digest"));
    assert_eq!(server.post("/replays", &served).await.ok()["result"], "valid");
}

#[tokio::test]
async fn very_long_turns_come_in_short_pages_and_none_is_missed() {
    let server = Server::start();
    let (game, _) = server.create(&with(busiest_level(), json!({"seed": "heavy"}))).await;
    let (mut first, mut bytes) = (Vec::new(), 0);
    while bytes < 6 << 20 {
        let swap = server.first_hint(&game, first.len() as u64).await;
        let answer = server.act(&game, "swap", swap).await;
        bytes += answer.text.len();
        first.push(answer.ok());
    }
    let mut seen = 0;
    while seen < first.len() {
        let page = server.read(&game, &format!("turns?after={seen}")).await;
        let turns = list(&page["turns"]);
        assert!((1..first.len()).contains(&turns.len()));
        assert!(first[seen..].starts_with(turns), "the page after turn {seen} differs");
        seen += turns.len();
        assert_eq!(page["has_more"], seen < first.len());
    }
}

#[tokio::test]
async fn a_request_over_its_budget_of_work_or_of_bytes_is_too_large() {
    let record = &*MOST_STEPS;
    let server = Server::start();
    let batch = json!({"records": [record, record]});
    let work = server.post("/replays/batch", &batch).await.refused(413, "too_large");
    assert!(text(&work["detail"]).contains("budget of work"), "{work}");
    let bytes = server.post("/replays?steps=true", record).await.refused(413, "too_large");
    assert!(text(&bytes["detail"]).contains("steps=true"), "{bytes}");
}

#[tokio::test]
async fn swaps_are_answered_while_heavy_replays_are_outstanding() {
    let request = raw_post("/replays", &MOST_STEPS.to_string());
    let server = Server::start();
    // A big board, since its turns leave the async threads as replays do.
    let (game, _) = server.create(&json!({"rows": 32, "cols": 32, "colors": 8})).await;
    let mut replays = Vec::new();
    for _ in 0..(4 * std::thread::available_parallelism().unwrap().get()).min(128) {
        replays.push(server.send_raw(&request).await);
    }
    // Once one is answered, the others are surely queued.
    select_all(replays.iter().map(|replay| Box::pin(replay.readable()))).await.0.unwrap();
    for turn in 0..3 {
        server.play_hint(&game, turn).await;
    }
    let mut outstanding = 0;
    for replay in replays {
        let mut status = [0; 12];
        match replay.into_std().unwrap().peek(&mut status) {
            Ok(_) => assert_eq!(&status, b"HTTP/1.1 200"),
            Err(_) => outstanding += 1,
        }
    }
    assert!(outstanding > 0, "every replay was answered before the swaps");
}

#[tokio::test]
async fn a_game_of_nothing_but_hard_shuffles_ends_with_the_turn_that_reaches_the_limit_on_effort() {
    // Every try fails, and at its very last cell: only brown fits between the locks.
    // Rules 3 refuses a shuffle that finds no board.
    let level: Value = serde_json::from_str(include_str!("../data/hard-to-shuffle.json")).unwrap();
    let level = with(level, json!({"rules": 1}));
    let turn = |number: u32| match number % 1000 {
        0 => {
            json!({"kind": "grant", "grant_id": number.to_string(), "boosters": {"shuffle": 1000}})
        }
        _ => json!({"kind": "boost", "booster": "shuffle"}),
    };
    let mut game = Game::new(&Level::from_json(level.to_string()).unwrap(), "a").unwrap();
    while match3::internal::effort(&game) < 50_000_000 {
        game.play(Move::from_json(turn(game.turn()).to_string()).unwrap()).unwrap();
    }
    assert!(game.turn() < 10_000 && game.to_json().contains(r#""end_reason":"turn_limit""#));

    let record =
        json!({"level": level, "seed": "a", "moves": Vec::from_iter((0..30_000).map(turn))});
    let verdict = Server::start().post("/replays", &record).await.ok();
    assert_eq!([&verdict["turn"], &verdict["divergence"]["index"]], [game.turn(); 2]);
    assert_eq!(verdict["divergence"]["reason"], "game_over");
}
