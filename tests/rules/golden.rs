//! The records in `tests/data/golden` pin every version of the rules. If a test here fails, fix the code: a change
//! that alters one of them would make honest games invalid.

use std::collections::BTreeSet;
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

/// Each with whether its seed names a level that was made by hand.
fn candidates() -> impl Iterator<Item = (bool, Case)> {
    let by_hand = || {
        let classic = [("classic-by-default", json!({"move_limit": 5}))].into_iter();
        classic.chain(rare_levels::of_rules_2()).chain(rare_levels::of_rules_3())
    };
    let with_a_deal = playable("dealt", |rng| classic(rng, 6..=6)).find(|it| it.deal.is_some());
    let again = by_hand().flat_map(|(name, level)| playable(name, move |_| level.clone()).take(4));
    let mixed =
        [(9..=11, 3), (12..=14, 3), (3..=6, 2000)].into_iter().flat_map(|(sides, games)| {
            playable("golden", move |rng| mixed::mixed(rng, 3, sides.clone())).take(games)
        });
    let random = with_a_deal.into_iter().chain(again).chain(mixed).map(|case| (false, case));
    by_hand().map(|(name, level)| (true, Case::new(level, name))).chain(random)
}

/// Takes short games until they reach every rule. Keeps few, and names each for a rule that it adds.
#[test]
#[ignore = "makes the records of rules that are not yet released, in the build's `tmp` folder"]
fn make_records_of_the_newest_rules() {
    let (wanted, mut all, mut games) = (wanted_of_rules_3(), Coverage::default(), Vec::new());
    for (is_by_hand, mut case) in candidates() {
        let Recorded { mut record, mut history, steps } = Recorded::play(&mut case, 10);
        let last = history.last_mut().unwrap();
        last.0.finish();
        record["status"] = last.to_json()["status"].take();
        if is_by_hand || steps <= 40 {
            let mut coverage = Coverage::default();
            replay_one(&record, &mut coverage);
            games.push((is_by_hand, record, BTreeSet::from_iter(coverage.missing(&wanted))));
            all.add(coverage);
        }
        if all.missing(&wanted).is_empty() {
            break;
        }
    }
    all.assert_has(&wanted);

    let mut missing = BTreeSet::from_iter(Coverage::default().missing(&wanted));
    let mut lines = String::new();
    while !missing.is_empty() {
        let best = (0..games.len()).min_by_key(|&n| match &games[n] {
            (true, ..) => 0,
            (false, _, lacks) => 1 + (&missing & lacks).len(),
        });
        let (is_by_hand, mut record, lacks) = games.remove(best.unwrap());
        if !is_by_hand {
            let added = missing.difference(&lacks).last().unwrap();
            record["id"] = added.replace(": ", "-").replace('_', "-").into();
        }
        missing = &missing & &lacks;
        lines += &format!("{record}\n");
    }
    fs::write(Path::new(env!("CARGO_TARGET_TMPDIR")).join("rules-3.jsonl"), lines).unwrap();
}
