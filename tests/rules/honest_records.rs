//! No honest record is ever judged invalid: it is valid, or at worst unverifiable.

use match3::{Judgement, verify};
use serde_json::{Value, json};

use crate::support::engine::{list, parse, verdict};
use crate::support::levels::{any, playable};
use crate::support::mixed;
use crate::support::record::{Recorded, assert_valid, remove};

fn games(name: &str) -> impl Iterator<Item = Recorded> {
    playable(name, any).take(150).map(|mut case| {
        let turns = case.rng.usize(..12);
        Recorded::play(&mut case, turns)
    })
}

fn moves_of(record: &mut Value) -> &mut Vec<Value> {
    record["moves"].as_array_mut().unwrap()
}

#[test]
fn a_record_is_valid_with_any_of_its_claims_left_out() {
    let mut rng = fastrand::Rng::with_seed(1);
    for game in games("claims") {
        for percent_left_out in [0, 50, 100] {
            let mut record = game.record.clone();
            let mut thin_out = |object: &mut Value, fields: &[&str]| {
                for field in fields.iter().filter(|_| rng.u32(..100) < percent_left_out) {
                    remove(object, field);
                }
            };
            // A level in canonical form names its own rules.
            thin_out(&mut record, &["id", "rules", "commitment", "score", "status", "digest"]);
            for played in moves_of(&mut record) {
                thin_out(played, &["score", "digest"]);
                if played["kind"] == "swap" {
                    thin_out(played, &["kind"]);
                }
            }
            assert_valid(&record, game.last());
        }
    }
}

#[test]
fn a_record_of_a_game_that_was_ended_early_is_valid() {
    for game in games("early") {
        let (mut record, mut ended) = (game.record.clone(), game.last().clone());
        ended.0.finish();
        record["status"] = ended.to_json()["status"].take();
        assert_valid(&record, &ended);
    }
}

#[test]
fn a_level_need_not_be_in_canonical_form() {
    for mut case in playable("as written", any).take(100) {
        let mut game = Recorded::play(&mut case, 3);
        game.record["level"] = case.level;
        assert_valid(&game.record, game.last());
    }
}

#[test]
fn a_record_that_names_no_rules_is_valid_if_its_level_has_a_field_that_needs_them() {
    let needing = |rng: &mut _| {
        let mut level = mixed::of_any_rules(rng);
        let name = if level["rules"] == 2 { "rock" } else { "rocher à part" };
        level["pieces"].as_array_mut().unwrap().push(json!({"name": name, "slot": "body"}));
        level
    };
    for mut case in playable("no rules", needing).take(60) {
        let mut game = Recorded::play(&mut case, 6);
        game.record["level"] = case.level;
        remove(&mut game.record, "rules");
        remove(&mut game.record["level"], "rules");
        assert_valid(&game.record, game.last());
    }
}

#[test]
fn meta_is_ignored_whatever_it_holds() {
    let metas =
        [json!({"end_reason": "expired", "new_field": [{"score": 1}]}), json!("text"), json!(null)];
    for (mut game, meta) in games("meta").take(30).zip(metas.iter().cycle()) {
        game.record["meta"] = meta.clone();
        for played in moves_of(&mut game.record) {
            played["meta"] = meta.clone();
        }
        assert_valid(&game.record, game.last());
    }
}

#[test]
fn a_verdict_totals_the_boosters_used_and_the_grants() {
    let (mut boosted, mut granted) = (0, 0);
    for game in games("totals") {
        let (moves, verdict) = (list(&game.record["moves"]), verdict(&game.record));
        let number =
            |value: &Value, path: &str| value.pointer(path).map_or(0, |n| n.as_u64().unwrap());
        for booster in ["hammer", "shuffle"] {
            let used = moves.iter().filter(|played| played["booster"] == booster).count() as u64;
            assert_eq!(
                number(&verdict, &format!("/boosters_used/{booster}")),
                used,
                "{}",
                game.record
            );
            boosted += used;
        }
        for amount in ["/moves", "/boosters/hammer", "/boosters/shuffle"] {
            let total: u64 = moves.iter().map(|played| number(played, amount)).sum();
            assert_eq!(number(&verdict["granted"], amount), total, "{}", game.record);
            granted += total;
        }
    }
    assert!(boosted > 0 && granted > 0);
}

/// Gives the verdict's `id`.
#[track_caller]
fn assert_unverifiable(text: &str, reason: &str) -> Value {
    let verdict = verify(text);
    assert_eq!(
        (verdict.result(), verdict.reason()),
        (Judgement::Unverifiable, Some(reason)),
        "{text}"
    );
    assert_eq!(verdict.score(), None);
    let shown = parse(&verdict.to_json());
    let is_allowed = |field: &String| ["result", "id", "divergence"].contains(&field.as_str());
    assert!(shown.as_object().unwrap().keys().all(is_allowed), "{shown}");
    shown["id"].clone()
}

fn a_record() -> Value {
    Recorded::play(&mut playable("unverifiable", any).next().unwrap(), 3).record
}

#[test]
fn a_record_that_is_cut_short_is_unverifiable() {
    let text = a_record().to_string();
    for length in (1..text.len()).filter(|&length| text.is_char_boundary(length)) {
        assert_unverifiable(&text[..length], "malformed_json");
    }
}

#[test]
fn a_record_with_a_missing_unknown_or_mistyped_field_is_unverifiable() {
    let faults: [fn(&mut Value); 6] = [
        |record| remove(record, "seed"),
        |record| remove(record, "level"),
        |record| record["surprise"] = 1.into(),
        |record| record["score"] = "high".into(),
        |record| record["moves"][0] = json!({"kind": "swap"}),
        |record| record["moves"][0] = json!({"kind": "teleport"}),
    ];
    for fault in faults {
        let mut record = a_record();
        fault(&mut record);
        assert_eq!(assert_unverifiable(&record.to_string(), "invalid_request"), record["id"]);
    }
}

#[test]
fn a_record_of_newer_rules_is_unverifiable_whatever_else_is_new() {
    let mut record = a_record();
    record["rules"] = 4.into();
    assert_eq!(assert_unverifiable(&record.to_string(), "unknown_rules"), record["id"]);
    record["level"]["wormholes"] = json!([1]);
    record["moves"][0] = json!({"kind": "teleport"});
    record["league"] = "gold".into();
    assert_eq!(assert_unverifiable(&record.to_string(), "unknown_rules"), record["id"]);
}
