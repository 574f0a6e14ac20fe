//! `match3 screen`

use serde_json::{Value, json};

use crate::run::{Folder, piped};
use crate::support::records::played;
use crate::support::{API_KEY, KEYS, Server};

fn lines(records: &[Value]) -> String {
    records.iter().map(|record| format!("{record}\n")).collect()
}

#[test]
fn each_record_gets_a_line_in_order_and_only_a_valid_one_gets_evidence() {
    let (mut forged, mut seedless) = (played("forged", "c", true), played("seedless", "d", true));
    (forged["score"], seedless["seed"]) = (json!(1), Value::Null);
    let records = [
        played("fair", "a", false),
        played("sly", "b", true),
        played("copy", "b", true),
        forged,
        seedless,
    ];
    let ran = piped("screen - --seed k", lines(&records) + "nonsense\n");
    let found = Vec::from_iter(ran.json_lines().iter().map(|line| {
        assert_eq!(line["evidence"].is_number(), line["result"] == "valid");
        json!([
            line["id"],
            line["result"],
            line["flagged"],
            line["copy_of"],
            line["divergence"]["reason"]
        ])
    }));
    let expected = json!([
        ["fair", "valid", false, null, null],
        ["sly", "valid", true, null, null],
        ["copy", "valid", true, "sly", null],
        ["forged", "invalid", null, null, "score_mismatch"],
        ["seedless", "unverifiable", null, null, "invalid_request"],
        [null, "unverifiable", null, null, "malformed_json"],
    ]);
    assert_eq!((json!(found), ran.code), (expected, 1));
    assert_eq!(ran.json_lines()[1]["top_moves"].as_array().unwrap().len(), 5);
    assert!(
        ran.err.contains("3 valid, 1 invalid, 2 unverifiable; games flagged: 2"),
        "{}",
        ran.err
    );
}

#[test]
fn a_run_can_be_repeated_from_the_seed_that_it_prints_on_any_number_of_threads() {
    let records = Vec::from_iter((0..70).map(|number| played("game", &format!("{number}"), false)));
    let folder = Folder::new().with("games.json", json!(records).to_string());
    // With a random seed, an honest game is flagged now and then.
    let first = folder.run("screen games.json --false-alarms 1e-12").ok();
    let seed = first.err.split("--seed ").nth(1).unwrap();
    assert_eq!(
        folder
            .run(&format!("screen games.json --false-alarms 1e-12 --threads 1 --seed {seed}"))
            .ok()
            .out,
        first.out
    );
    assert_ne!(folder.run("screen games.json --false-alarms 1e-12").ok().out, first.out);
}

#[test]
fn by_player_gives_a_line_for_each_reference_and_tells_of_games_with_none() {
    let mut records =
        Vec::from_iter((0..6).map(|number| played("game", &format!("{number}"), number < 2)));
    records[5]["meta"] = Value::Null;
    let ran = piped("screen - --by-player --seed k", lines(&records));
    let found = Vec::from_iter(
        ran.json_lines()
            .iter()
            .map(|line| json!([line["reference"], line["games"], line["flagged"]])),
    );
    assert_eq!((json!(found), ran.code), (json!([["cheat", 2, true], ["honest", 3, false]]), 1));
    assert!(ran.err.contains("no meta.reference: 1"), "{}", ran.err);
}

#[test]
fn the_rate_of_false_alarms_moves_the_threshold_and_has_bounds() {
    let cheat = played("sly", "b", true).to_string();
    assert_eq!(
        piped("screen - --seed k --false-alarms 1e-40", &cheat).ok().json_lines()[0]["flagged"],
        false
    );
    for rate in ["0", "1", "NaN"] {
        assert!(
            piped(&format!("screen - --false-alarms {rate}"), &cheat)
                .failure()
                .contains("above 0 and below 1")
        );
    }
}

fn cut_to(record: &Value, moves: usize) -> Value {
    let mut record = record.clone();
    record["moves"].as_array_mut().unwrap().truncate(moves);
    record["status"] = json!("playing");
    record
}

#[test]
fn by_player_counts_games_that_have_not_ended_and_says_how_many_are_empty() {
    let game = |(seed, moves)| cut_to(&played(seed, seed, false), moves);
    let records = [("a", 0), ("b", 0), ("c", 2)].map(game);
    let player = &piped("screen - --by-player --seed k", lines(&records)).ok().json_lines()[0];
    assert_eq!([&player["games"], &player["empty"]], [3, 2]);
}

#[test]
fn a_history_gives_what_one_run_on_all_games_would_and_screens_only_what_is_new() {
    let [old, idle, resumed, new] = ["a", "b", "c", "d"].map(|seed| played(seed, seed, seed > "b"));
    let idle = cut_to(&idle, 3);
    let folder = Folder::new()
        .with("monday", lines(&[old.clone(), idle.clone(), cut_to(&resumed, 1)]))
        .with("tuesday", lines(&[idle.clone(), resumed.clone(), new.clone()]))
        .with("all", lines(&[old, idle, resumed, new]));
    let night = |file| folder.run(&format!("screen {file} --by-player --seed k --history kept"));
    night("monday").ok();
    let (tuesday, at_once) = (night("tuesday"), folder.run("screen all --by-player --seed k"));
    assert_eq!((tuesday.code, &tuesday.out), (1, &at_once.out));
    assert!(tuesday.err.contains("not screened again: 1"), "{}", tuesday.err);
    let again = night("monday");
    assert!(again.out == at_once.out && again.err.contains("not screened again: 3"), "{again:?}");
}

#[test]
fn a_history_that_cannot_be_used_is_named_and_left_as_it_is() {
    let folder = Folder::new().with("games", lines(&[cut_to(&played("a", "a", false), 2)]));
    folder.run("screen games --by-player --seed k --history kept").ok();
    let cut = folder.read("kept").trim_end().trim_end_matches('}').to_owned();
    let folder = folder.with("cut", cut);
    for (file, options, cause) in [
        ("kept", "--seed other", "kept: this history was made with another --seed"),
        ("kept", "--seed k --thorough", "or --thorough"),
        ("kept", "", "--seed"),
        ("games", "--seed k", "games: this is not a history"),
        ("cut", "--seed k", "cut: line 2 is damaged"),
    ] {
        let before = folder.read(file);
        let error =
            folder.run(&format!("screen games --by-player --history {file} {options}")).failure();
        assert!(error.contains(cause) && folder.read(file) == before, "{error}");
    }
}

#[tokio::test]
async fn an_export_with_live_games_is_counted_whole_and_a_page_is_refused() {
    let server = Server::with(KEYS);
    let server = server.using(API_KEY);
    let level =
        json!({"reference": "p", "move_limit": 2, "goals": [{"kind": "score", "count": 60}]});
    let mut records = Vec::new();
    for (score, swaps) in [(60, 1), (90_000, 1), (90_000, 0)] {
        let mut level = level.clone();
        level["goals"][0]["count"] = json!(score);
        let (_, game) = server.create(&level).await;
        let path = format!("/games/{}", game["id"].as_str().unwrap());
        for turn in 0..swaps {
            let swap = &server.get(&format!("{path}/hints")).await.ok()["swaps"][0];
            let swap = json!({"from": swap["from"], "to": swap["to"], "expected_turn": turn});
            server.post(&format!("{path}/swap"), &swap).await.ok();
        }
        records.push(server.get(&format!("{path}/record")).await.ok());
    }
    assert_eq!(records.iter().filter(|record| record["seed"].is_null()).count(), 2);

    let screened = piped("screen - --by-player --seed k", lines(&records)).ok();
    assert_eq!(["games", "empty"].map(|field| screened.json_lines()[0][field].clone()), [3, 1]);
    let calibrated = piped("calibrate - --by-player --games 1", lines(&records)).ok();
    assert_eq!(["games", "wins"].map(|field| calibrated.json_lines()[0][field].clone()), [2, 1]);
    for ran in [screened, calibrated] {
        assert!(ran.err.contains("1 valid, 0 invalid, 0 unverifiable, 2 not ended"), "{}", ran.err);
    }
    for list in ["/records", "/games", "/results"] {
        let page = server.get(list).await.ok().to_string();
        for command in ["screen - --by-player", "calibrate -"] {
            assert!(piped(command, &page).failure().contains("match3 export records"), "{list}");
        }
    }
}
