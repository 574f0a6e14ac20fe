//! One change to an honest record is found, at the right move and for the right reason.

use fastrand::Rng;
use match3::{Judgement, verify};
use serde_json::{Value, json};

use crate::support::coverage::Coverage;
use crate::support::engine::{Engine, list, parse};
use crate::support::levels::{Case, any, playable};
use crate::support::player::{legal_move, wild_move};
use crate::support::record::{Recorded, assert_shows, remove, without_claims};

/// Games of at least two turns, and short enough to verify many times over.
fn games(name: &str) -> impl Iterator<Item = (Recorded, Rng)> {
    playable(name, any)
        .map(|mut case| (Recorded::play(&mut case, 8), case.rng))
        .filter(|(game, _)| game.turns() >= 2 && game.steps < 100)
        .take(100)
}

#[track_caller]
fn assert_invalid(record: &Value, index: Option<usize>, reason: &str, last_good: &Engine) {
    let verdict = verify(record.to_string());
    let found = (verdict.result(), verdict.index().map(|index| index as usize), verdict.reason());
    assert_eq!(found, (Judgement::Invalid, index, Some(reason)), "{record}");
    assert_eq!(verdict.score(), Some(last_good.0.score()));
    assert_shows(&parse(&verdict.to_json()), last_good, record);
}

/// Asserts that the move at `index` is the first bad one, and gives what is wrong with it.
#[track_caller]
fn assert_bad_move(record: &Value, index: usize, before: &Engine) -> &'static str {
    let moves = list(&record["moves"]);
    let (claimed, mut after) = (&moves[index], before.clone());
    let repeats_grant = claimed["kind"] == "grant"
        && moves[..index].iter().any(|earlier| earlier["grant_id"] == claimed["grant_id"]);
    let reason = match after.play(&without_claims(claimed)) {
        _ if repeats_grant => "duplicate_grant",
        Err(code) => code,
        Ok(_) if claimed["score"] != after.0.score() => "score_mismatch",
        Ok(_) => "digest_mismatch",
    };
    assert_invalid(record, Some(index), reason, before);
    reason
}

fn with_a_digit_changed(rng: &mut Rng, hash: &Value) -> Value {
    let mut digits = hash.as_str().unwrap().to_owned();
    let at = rng.usize(..digits.len());
    digits.replace_range(at..=at, if &digits[at..=at] == "0" { "1" } else { "0" });
    digits.into()
}

#[test]
fn a_changed_move_is_found() {
    let mut coverage = Coverage::default();
    for (game, mut rng) in games("move") {
        for choose in [legal_move, wild_move, wild_move, wild_move].repeat(4) {
            let index = rng.usize(..game.turns());
            let (honest, before) = (&game.record["moves"][index], &game.history[index]);
            let mut other = choose(&mut rng, before);
            other["score"] = honest["score"].clone();
            other["digest"] = honest["digest"].clone();
            if other != *honest {
                let mut record = game.record.clone();
                record["moves"][index] = other;
                coverage.note("reason", assert_bad_move(&record, index, before));
            }
        }
    }
    coverage.assert_has(
        "reason: score_mismatch digest_mismatch off_board not_adjacent hole immovable no_match
        reason: no_booster invalid_request",
    );
}

#[test]
fn a_dropped_move_is_found_at_the_next() {
    for (mut game, mut rng) in games("dropped") {
        let index = rng.usize(..game.turns() - 1);
        game.record["moves"].as_array_mut().unwrap().remove(index);
        assert_bad_move(&game.record, index, &game.history[index]);
    }
}

#[test]
fn a_repeated_move_is_found_at_its_repeat() {
    let mut coverage = Coverage::default();
    for (game, _) in games("repeated") {
        for index in 0..game.turns() {
            let mut record = game.record.clone();
            let moves = record["moves"].as_array_mut().unwrap();
            moves.insert(index, moves[index].clone());
            coverage.note("reason", assert_bad_move(&record, index + 1, &game.history[index + 1]));
        }
    }
    coverage.assert_has("reason: game_over out_of_moves no_match score_mismatch duplicate_grant");
}

#[test]
fn a_grant_id_used_twice_is_found_even_with_other_amounts_and_no_claims() {
    let grant = |id: &str, hammers: u32| json!({"kind": "grant", "grant_id": id, "boosters": {"hammer": hammers}});
    let moves = [grant("a", 1), grant("b", 1), grant("a", 2)];
    let mut game = Engine::deal(&json!({}), "seed", None).unwrap();
    for played in &moves[..2] {
        game.play(played).unwrap();
    }
    let record = json!({"rules": 3, "level": {}, "seed": "seed", "moves": moves});
    assert_invalid(&record, Some(2), "duplicate_grant", &game);
}

#[test]
fn a_false_claim_about_a_move_is_found_at_that_move() {
    for (game, mut rng) in games("move claim") {
        let index = rng.usize(..game.turns());
        let honest = &game.record["moves"][index];
        let score = (honest["score"].as_i64().unwrap() + rng.choice([-1, 1, 20]).unwrap()).abs();
        let digest = with_a_digit_changed(&mut rng, &honest["digest"]);
        for (claim, lie) in [("score", score.into()), ("digest", digest)] {
            let mut record = game.record.clone();
            record["moves"][index][claim] = lie;
            assert_invalid(
                &record,
                Some(index),
                &format!("{claim}_mismatch"),
                &game.history[index],
            );
        }
    }
}

#[test]
fn a_false_total_or_final_digest_is_found_with_no_index() {
    for (game, mut rng) in games("final claim") {
        let score = game.last().0.score() + 1;
        let digest = with_a_digit_changed(&mut rng, &game.record["digest"]);
        for (claim, lie) in
            [("score", score.into()), ("digest", digest), ("digest", "no hash".into())]
        {
            let mut record = game.record.clone();
            record[claim] = lie;
            assert_invalid(&record, None, &format!("{claim}_mismatch"), game.last());
        }
    }
}

#[test]
fn a_status_is_false_unless_the_game_has_it_or_would_on_finishing() {
    for (game, _) in games("status") {
        let mut finished = game.last().clone();
        finished.0.finish();
        let honest = [game.record["status"].clone(), finished.to_json()["status"].take()];
        for status in ["playing", "out_of_moves", "finished", "won", "lost"] {
            if !honest.contains(&status.into()) {
                let mut record = game.record.clone();
                record["status"] = status.into();
                assert_invalid(&record, None, "status_mismatch", game.last());
            }
        }
    }
}

#[test]
fn a_changed_seed_breaks_the_commitment_or_else_the_first_move() {
    for (game, _) in games("seed") {
        let mut record = game.record;
        record["seed"] = "another".into();
        let dealt = Case::of_record(&record).deal();
        assert_invalid(&record, None, "commitment_mismatch", &dealt);
        remove(&mut record, "commitment");
        assert_bad_move(&record, 0, &dealt);
    }
}

#[test]
fn a_changed_or_dropped_deal_is_found_at_the_first_move() {
    let mut found = 0;
    for (game, _) in games("deal") {
        for deal in [json!("another"), Value::Null] {
            let mut record = game.record.clone();
            record["deal"] = deal;
            let dealt = Case::of_record(&record).deal();
            if dealt.0.digest() != game.history[0].0.digest() {
                assert_bad_move(&record, 0, &dealt);
                found += 1;
            }
        }
    }
    assert!(found >= 100);
}

#[test]
fn a_changed_level_is_found_at_the_first_move_even_if_it_plays_alike() {
    for (game, _) in games("level") {
        let mut record = game.record;
        record["level"]["stars"] = json!([123_456]);
        let dealt = Case::of_record(&record).deal();
        assert_invalid(&record, Some(0), "digest_mismatch", &dealt);
    }
}
