//! The records in `tests/data/golden` pin every version of the rules. If a test here fails, fix the code: a change
//! that alters one of them would make honest games invalid.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::support::coverage::{Coverage, MECHANICS, WIDTHS};
use crate::support::coverage_mixed::{
    ADDITIONS_OF_RULES_3, DEALS, EVENTS, FIELDS, LIMITS_OF_RULES_3, MENDS_OF_RULES_3,
};
use crate::support::engine::{list, parse, verdict};
use crate::support::levels::{Case, classic, playable};
use crate::support::lockstep::Lockstep;
use crate::support::record::{Recorded, without_claims};
use crate::support::{mixed, rare_levels};

fn records() -> Vec<Value> {
    let mut records = Vec::new();
    for entry in
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/golden")).unwrap()
    {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "jsonl") {
            records.extend(fs::read_to_string(path).unwrap().lines().map(parse));
        }
    }
    assert!(!records.is_empty());
    records
}

#[test]
fn every_golden_record_verifies() {
    for record in records() {
        let verdict = verdict(&record);
        assert_eq!(verdict["result"], "valid", "{}: {}", record["id"], verdict["divergence"]);
        let level_hash = const_hex::encode(Sha256::digest(record["level"].to_string()));
        assert_eq!(verdict["level_hash"], level_hash, "the level of {}", record["id"]);
        for claim in ["rules", "commitment", "score", "status", "digest"] {
            assert_eq!(verdict[claim], record[claim], "the {claim} of {}", record["id"]);
        }
    }
}

/// Plays a record on the engine and the twin.
fn replay_one(record: &Value, coverage: &mut Coverage) {
    let id = &record["id"];
    let mut pair = Lockstep::deal(&Case::of_record(record), coverage).unwrap();
    for recorded in list(&record["moves"]) {
        assert_eq!(pair.play(&without_claims(recorded)).err(), None, "{recorded} in {id}");
        for claim in ["score", "digest"] {
            assert_eq!(pair.game[claim], recorded[claim], "{recorded} in {id}");
        }
    }
    if pair.game["status"] != record["status"] {
        pair.finish();
    }
    for claim in ["commitment", "score", "status", "digest"] {
        assert_eq!(pair.game[claim], record[claim], "the {claim} of {id}");
    }
}

fn replay(rules: u32) -> Coverage {
    let mut coverage = Coverage::default();
    for record in records().iter().filter(|record| record["rules"] == rules) {
        replay_one(record, &mut coverage);
    }
    coverage
}

#[test]
fn the_twin_replays_every_golden_record_of_rules_1_and_together_they_reach_every_rule() {
    let coverage = replay(1);
    coverage.assert_has(WIDTHS);
    coverage.assert_has(MECHANICS);
    coverage.assert_has("steps: 100");
}

#[test]
fn the_twin_replays_every_golden_record_of_rules_2_and_together_they_reach_every_rule() {
    let coverage = replay(2);
    for wanted in [WIDTHS, FIELDS, EVENTS, DEALS] {
        coverage.assert_has(wanted);
    }
}

fn wanted_of_rules_3() -> String {
    [WIDTHS, FIELDS, EVENTS, DEALS, MENDS_OF_RULES_3, ADDITIONS_OF_RULES_3, LIMITS_OF_RULES_3]
        .join("\n")
}

#[test]
fn the_twin_replays_every_golden_record_of_rules_3_and_together_they_reach_every_rule() {
    replay(3).assert_has(&wanted_of_rules_3());
}

/// Keeps each random game that reaches a rule which those before it did not, and names it for that.
#[test]
#[ignore = "makes the records of rules that are not yet released, in the build's `tmp` folder"]
fn make_records_of_the_newest_rules() {
    let named = [("classic-by-default", json!({"move_limit": 5}))].into_iter();
    let named: Vec<_> =
        named.chain(rare_levels::of_rules_2()).chain(rare_levels::of_rules_3()).collect();
    let again = named.iter().flat_map(|(name, level)| playable(name, |_| level.clone()).take(4));
    let named = named.iter().map(|(name, level)| (true, Case::new(level.clone(), name)));
    let wide = [9..=11, 12..=14].into_iter().flat_map(|sides| {
        playable("golden wide", move |rng| mixed::mixed(rng, 3, sides.clone())).take(3)
    });
    let small = playable("golden", |rng| mixed::mixed(rng, 3, 3..=6)).take(4000);
    let dealt =
        playable("classic-with-a-deal", |rng| classic(rng, 6..=6)).find(|it| it.deal.is_some());
    let random = dealt.into_iter().chain(wide).chain(again).chain(small).map(|case| (false, case));

    let (wanted, mut coverage, mut lines) =
        (wanted_of_rules_3(), Coverage::default(), String::new());
    for (is_named, mut case) in named.chain(random) {
        let Recorded { mut record, mut history, steps } = Recorded::play(&mut case, 10);
        if steps > 60 && !is_named {
            continue;
        }
        let last = history.last_mut().unwrap();
        last.0.finish();
        record["status"] = last.to_json()["status"].take();
        let before = coverage.missing(&wanted);
        replay_one(&record, &mut coverage);
        let missing = coverage.missing(&wanted);
        if !is_named {
            let Some(rule) = before.iter().rfind(|rule| !missing.contains(rule)) else { continue };
            record["id"] = rule.replace(": ", "-").replace('_', "-").into();
        }
        lines += &format!("{record}\n");
        if missing.is_empty() {
            break;
        }
    }
    fs::write(Path::new(env!("CARGO_TARGET_TMPDIR")).join("rules-3.jsonl"), lines).unwrap();
    coverage.assert_has(&wanted);
}
