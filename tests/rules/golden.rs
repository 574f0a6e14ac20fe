//! The records in `tests/data/golden` pin rules 1 and 2. If a test here fails, fix the code: a change
//! that alters one of them would make honest games invalid.

use std::fs;
use std::path::Path;

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::support::coverage::{Coverage, MECHANICS, WIDTHS};
use crate::support::coverage_mixed::{DEALS, EVENTS, FIELDS};
use crate::support::engine::{list, parse, verdict};
use crate::support::levels::Case;
use crate::support::lockstep::Lockstep;
use crate::support::record::without_claims;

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

/// Plays the records of those rules on the engine and the twin.
fn replay(rules: u32) -> Coverage {
    let mut coverage = Coverage::default();
    for record in records().into_iter().filter(|record| record["rules"] == rules) {
        let id = &record["id"];
        let case = Case::new(record["level"].clone(), record["seed"].as_str().unwrap());
        let mut pair = Lockstep::deal(&case, &mut coverage).unwrap();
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
