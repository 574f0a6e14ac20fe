//! `examples/verify.py`, which shares no code with the server, agrees with it.

use std::process::Command;

use fastrand::Rng;
use serde_json::{Value, json};
use tokio::task::JoinSet;

use crate::run::{Ran, feed};
use crate::support::{Client, Server};

const GAMES: u64 = 1000;
const PLAYERS: u64 = 8;

fn level(number: u64, rng: &mut Rng) -> Value {
    let mut holed = |rows, cols| {
        let (rows, cols, holes) = (rng.usize(rows), rng.usize(cols), rng.u8(0..3));
        // A whole first row makes every shape playable.
        let mut cell = |row| if row > 0 && rng.u8(0..10) < holes { '.' } else { '#' };
        let shape: Vec<String> =
            (0..rows).map(|row| (0..cols).map(|_| cell(row)).collect()).collect();
        json!({"shape": shape, "colors": rng.u8(if rows > 9 { 5..9 } else { 3..9 })})
    };
    let mut level = match number {
        // These two cascade to the limit of 100 steps.
        0 => json!({"shape": ["RRGR"], "refills": "R".repeat(400)}),
        1 => json!({"shape": ["BBYB", "GR.G"], "refills": "B".repeat(400)}),
        _ if number % 100 == 2 => holed(10..21, 10..33),
        _ if number % 10 == 3 => holed(1..4, 4..5),
        _ => holed(4..10, 4..10),
    };
    level["seed"] = format!("game {number}").into();
    if number % 4 == 2 {
        level["move_limit"] = 3.into();
    }
    level
}

/// Returns the game's record and its turns.
async fn play(client: &Client, number: u64) -> (Value, Vec<Value>) {
    let mut rng = Rng::with_seed(number);
    let (game, _) = client.create(&level(number, &mut rng)).await;
    let mut turns = Vec::new();
    for turn in 0..3 {
        let hints = client.get(&format!("{game}/hints")).await.ok();
        let mut swap = rng.choice(hints["swaps"].as_array().unwrap()).unwrap().clone();
        swap["expected_turn"] = turn.into();
        turns.push(client.post(&format!("{game}/swap"), &swap).await.ok());
    }
    client.post(&format!("{game}/finish"), &json!({})).await.ok();
    (client.get(&format!("{game}/record")).await.ok(), turns)
}

fn python(records: &[Value]) -> Ran {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/verify.py");
    let lines: String = records.iter().map(|record| format!("{record}\n")).collect();
    feed(Command::new("python3").args([script, "-"]), lines)
}

#[tokio::test]
#[ignore = "needs Python"]
async fn a_thousand_served_games_are_valid_and_a_tampered_one_is_not() {
    let server = Server::start();
    let mut players = JoinSet::new();
    for player in 0..PLAYERS {
        let client = Client::clone(&server);
        players.spawn(async move {
            let mut games = Vec::new();
            for number in (player..GAMES).step_by(PLAYERS as usize) {
                games.push(play(&client, number).await);
            }
            games
        });
    }
    let (records, turns): (Vec<_>, Vec<_>) = players.join_all().await.into_iter().flatten().unzip();
    let count = |test: fn(&Value) -> bool| turns.iter().flatten().filter(|turn| test(turn)).count();
    assert!(count(|turn| turn["shuffled"] == true) >= 100);
    assert!(count(|turn| turn["steps"].as_array().unwrap().len() == 100) >= 2);

    let id = |record: &Value| record["id"].as_str().unwrap().to_owned();
    let expected: String = records.iter().map(|record| format!("valid {}\n", id(record))).collect();
    assert_eq!(records.len() as u64, GAMES);
    assert_eq!(python(&records).ok().out, expected);

    let mut tampered = records[50].clone();
    tampered["moves"][1]["score"] = 1.into();
    let expected = format!("invalid {}: score_mismatch at move 1\n", id(&tampered));
    let ran = python(&[tampered]);
    assert_eq!((ran.code, ran.out), (1, expected));
}
