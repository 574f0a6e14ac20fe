//! `examples/verify.py`, which shares no code with the server, agrees with it.

use std::process::Command;

use fastrand::Rng;
use match3::{Game, Level, Move};
use serde_json::{Value, json};
use tokio::task::JoinSet;

use crate::run::{Ran, feed};
use crate::support::{Client, Server};

const GAMES: u64 = 1000;
const PLAYERS: u64 = 8;
const GOLDEN: &str = include_str!("../data/golden/classic.jsonl");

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
    level["rules"] = json!([Some(1), Some(2), None][number as usize % 3]);
    if number % 7 < 2 {
        level["deal"] = format!("día {number}").into();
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

fn lines(records: &[Value]) -> String {
    records.iter().map(|record| format!("{record}\n")).collect()
}

fn python(records: &[Value]) -> Ran {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/verify.py");
    feed(Command::new("python3").args([script, "-"]), lines(records))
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
    for rules in 1..=3 {
        let dealt = |record: &&Value| record["rules"] == rules && record["deal"].is_string();
        assert!(records.iter().filter(dealt).count() >= 50, "rules {rules}");
    }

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

/// Python would take minutes to reach the limit on effort, so the count itself is compared.
#[test]
#[ignore = "needs Python"]
fn the_golden_records_are_valid_and_their_moves_take_the_same_effort_under_each_version() {
    let golden: Vec<Value> = GOLDEN.lines().map(|line| line.parse().unwrap()).collect();
    python(&golden).ok();

    let under = |rules: u32, record: &Value| {
        let mut level = record["level"].clone();
        level["rules"] = rules.into();
        let swap = |played: &Value| json!({"from": played["from"], "to": played["to"]});
        let moves: Value = record["moves"].as_array().unwrap().iter().map(swap).collect();
        json!({"level": level, "seed": record["seed"], "moves": moves})
    };
    let records: Vec<_> =
        golden.iter().flat_map(|record| [1, 2, 3].map(|rules| under(rules, record))).collect();
    let effort = |record: &Value| {
        let level = Level::from_json(record["level"].to_string()).unwrap();
        let mut game = Game::new(&level, record["seed"].as_str().unwrap()).unwrap();
        for swap in record["moves"].as_array().unwrap() {
            game.play(Move::from_json(swap.to_string()).unwrap()).unwrap();
        }
        format!("{}\n", match3::internal::effort(&game))
    };
    let program = "import json, sys, verify\nfor line in sys.stdin: print(verify.verify(json.loads(line)).effort)";
    let mut python = Command::new("python3");
    python
        .args(["-B", "-c", program])
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples"));
    let efforts: String = records.iter().map(effort).collect();
    assert_eq!(feed(&mut python, lines(&records)).ok().out, efforts);
}

#[test]
#[ignore = "needs Python"]
fn other_spellings_of_a_record_get_the_verdicts_that_the_server_gives() {
    let line = GOLDEN.lines().find(|line| line.contains(r#""default-level""#)).unwrap();
    let honest: Value = serde_json::from_str(line).unwrap();
    let with = |field: &str, value: Value| {
        let mut record = honest.clone();
        record[field] = value;
        record
    };
    let mut misspelt_in_a_move = honest.clone();
    misspelt_in_a_move["moves"][0]["scroe"] = 4.into();
    let level_with = |field: &str, value: Value| {
        let mut level = honest["level"].clone();
        level[field] = value;
        level
    };
    let dealt = |rules: u32| {
        let level = Level::from_json(level_with("rules", rules.into()).to_string()).unwrap();
        Game::new(&level, "7").unwrap().digest()
    };
    let cases = [
        (with("digest", honest["digest"].as_str().unwrap().to_uppercase().into()), "valid"),
        (with("score", Value::Null), "valid"),
        (json!({"level": honest["level"], "seed": 7, "digest": dealt(1)}), "valid"),
        (json!({"rules": 3, "level": honest["level"], "seed": 7, "digest": dealt(3)}), "valid"),
        (json!({"level": level_with("rules", 2.into()), "seed": 7, "digest": dealt(2)}), "valid"),
        (with("level", level_with("rules", 1.into())), "valid"),
        (with("level", level_with("meta", json!({"title": "Plain"}))), "valid"),
        (with("deal", "".into()), "valid"),
        (with("deal", "another board".into()), "invalid"),
        (with("rules", 3.into()), "invalid"),
        (with("rules", 4.into()), "unverifiable"),
        (with("level", level_with("rules", 3.into())), "unverifiable"),
        (with("deal", "x".repeat(129).into()), "unverifiable"),
        (with("digest", "no hash".into()), "invalid"),
        (with("score", honest["score"].to_string().into()), "unverifiable"),
        (with("scroe", 4.into()), "unverifiable"),
        (misspelt_in_a_move, "unverifiable"),
    ];
    for (record, result) in cases {
        let ours: Value =
            serde_json::from_str(&match3::verify(record.to_string()).to_json()).unwrap();
        assert_eq!(ours["result"], result, "{record}");
        let theirs = python(&[record]).out;
        assert!(theirs.starts_with(result), "{theirs}");
    }
}
