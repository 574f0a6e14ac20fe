//! `match3 lint`

use serde_json::json;

use crate::run::{Folder, piped};
use crate::support::Server;

const SOUND: &str = r#"{"move_limit": 20}"#;
/// Only its first column is ever refilled.
const STARVED: &str = r#"{"gravity": "stop", "spawners": [{"row": 0, "col": 0}]}"#;
const REFUSED: &str = r#"{"shape": ["RRGR", "B.YB"],
  "portals": [{"from": {"row": 0, "col": 0}, "to": {"row": 1, "col": 1}}]}"#;

fn folder() -> Folder {
    Folder::new().with("sound", SOUND).with("starved", STARVED).with("refused", REFUSED)
}

#[test]
fn every_file_is_reported_and_the_exit_code_is_that_of_the_worst() {
    let folder = folder();
    for (files, code, reported, refused) in [
        ("sound", 0, "sound", ""),
        ("starved sound", 1, "starved sound", ""),
        ("refused starved", 2, "starved", "refused"),
        ("sound gone refused", 2, "sound", "gone refused"),
    ] {
        let ran = folder.run(&format!("lint {files}"));
        let names = |text: &str, place| {
            Vec::from_iter(text.lines().map(|line| line.split(": ").nth(place).unwrap())).join(" ")
        };
        assert_eq!(
            (ran.code, &*names(&ran.out, 0), &*names(&ran.err, 1)),
            (code, reported, refused)
        );
        assert_eq!(folder.run(&format!("lint --json {files}")).code, code);
    }
}

#[test]
fn advice_and_refusals_name_the_field_and_the_cell() {
    let ran = folder().run("lint sound starved refused");
    let expected = [
        "sound: no advice",
        "starved: shape: row 0, col 1 and 55 more: no new tile can get there, so once cleared it stays empty",
    ];
    assert_eq!(Vec::from_iter(ran.out.lines()), expected);
    assert!(ran.err.starts_with("error: refused: portals[0]"), "{}", ran.err);
    assert!(ran.err.contains("row 1, col 1"), "{}", ran.err);
}

#[tokio::test]
async fn the_json_has_the_hash_and_rules_of_a_game_and_a_code_for_each_advice() {
    let server = Server::start();
    let unreachable =
        json!({"code": "unreachable_cell", "field": "shape", "at": {"row": 0, "col": 1}});
    for (level, advice) in [(SOUND, json!([])), (STARVED, json!([unreachable]))] {
        let (_, game) = server.create(&serde_json::from_str(level).unwrap()).await;
        let mut reports = piped("lint --json -", level).json_lines();
        for advice in reports[0]["advice"].as_array_mut().unwrap() {
            assert!(advice.as_object_mut().unwrap().remove("detail").unwrap().is_string());
        }
        let expected = json!({
            "level": "standard input", "level_hash": game["level_hash"], "rules": game["rules"],
            "advice": advice,
        });
        assert_eq!(reports, [expected]);
    }
}

/// An escape, its one-character form, a delete, a line break, and a mark that reverses text.
const CONTROLS: &str = "\u{1b}[2J\u{9b}\u{7f}\n\u{202e}";
const SHOWN: &str = r"\u001b[2J\u009b\u007f\u000a\u202e";

#[track_caller]
fn assert_plain(text: &str) {
    assert!(!text.contains(['\u{1b}', '\u{9b}', '\u{7f}', '\u{202e}']), "{text:?}");
}

#[test]
fn no_command_of_the_lab_prints_a_control_character_of_a_name() {
    let name = format!("a{CONTROLS}");
    let level = json!({"move_limit": 2, "goals": [{"kind": "score", "count": 400}]});
    let swap = match3::Game::new(&match3::Level::from_json(level.to_string()).unwrap(), "s")
        .unwrap()
        .hints()[0];
    let swap: serde_json::Value =
        serde_json::from_str(&match3::Move::from(swap).to_json()).unwrap();
    let meta = json!({"reference": name, "level_name": name});
    let record = json!({"id": name, "level": level, "seed": "s", "moves": [swap], "meta": meta});
    let folder = Folder::new()
        .with(&format!("levels/{name}.json"), format!("/* {name} */ {level}"))
        .with("plain.json", level.to_string())
        .with("record", record.to_string());
    for command in [
        "lint levels",
        "simulate levels --games 2",
        "simulate levels plain.json --games 2",
        "tune levels plain.json --win-rate 0.5 --games 2",
        "calibrate record --games 1 --predict levels",
    ] {
        let ran = folder.run(command);
        assert_plain(&ran.out);
        assert!(ran.out.contains(SHOWN), "{command}: {ran:?}");
    }
    for (command, field, value) in [
        ("lint levels --json", "level", &format!("levels/{name}.json")),
        ("simulate levels --games 2 --json", "level", &format!("levels/{name}.json")),
        ("calibrate record --games 1 --by-player", "reference", &name),
        ("screen record --seed k", "id", &name),
        ("screen record --seed k --by-player", "reference", &name),
    ] {
        let ran = folder.run(command);
        assert_plain(&ran.out);
        assert_eq!(ran.json_lines()[0][field], **value, "{command}");
    }
    let folder = folder.with("bad/b.json", json!({&name: 1}).to_string());
    for command in ["lint bad", "simulate bad", "tune bad --win-rate 0.5", "analyze bad/b.json"] {
        let error = folder.run(command).failure();
        assert_plain(&error);
        assert!(error.contains(SHOWN), "{command}: {error}");
    }
    let tuned = folder.run("tune levels --win-rate 0.5 --games 2").out;
    assert_plain(&tuned);
    piped("lint -", tuned).ok();
}
