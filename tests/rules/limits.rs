//! Every game ends, and so does every turn.

use serde_json::{Value, json};

use crate::support::coverage::Coverage;
use crate::support::engine::{list, swap, to_move, verdict};
use crate::support::levels::{Case, playable, simple, under};
use crate::support::lockstep::Lockstep;
use crate::support::rare_levels;
use crate::support::record::{Recorded, assert_valid};

#[test]
fn every_game_with_a_move_limit_ends_and_verifies() {
    let limited = |rng: &mut fastrand::Rng| {
        let mut level = under(rng.u32(1..=3), simple(rng));
        level["move_limit"] = 8.into();
        level
    };
    for mut case in playable("limited", limited).take(200) {
        // Grants and boosters add turns, but far fewer than this.
        let game = Recorded::play(&mut case, 200);
        let is_stuck = game.last().to_json()["waiting_for"] == "board";
        assert!(game.last().has_ended() || is_stuck, "{case}");
        assert_valid(&game.record, game.last());
    }
}

#[test]
fn a_turn_stops_after_100_steps_and_its_board_is_shuffled() {
    let case = Case::new(json!({"shape": ["RRGR"], "refills": "R".repeat(400)}), "endless");
    let mut coverage = Coverage::default();
    let mut pair = Lockstep::deal(&case, &mut coverage).unwrap();
    let turn = pair.play(&swap(((0, 2), (0, 3)))).unwrap();
    assert_eq!(list(&turn["steps"]).len(), 100);
    assert_eq!(turn["points"], 20 * 3 * (1..=100).sum::<u64>());
    assert_eq!(turn["shuffled"], true);
    assert_eq!(pair.game["status"], "playing");
}

#[test]
fn a_cascade_stops_once_its_turn_has_an_effort_of_500_000() {
    // In three colours, after a swap at the bottom, the matches would go on and on.
    let kinds: Vec<_> = (0..32).map(|n| json!({"name": n.to_string(), "slot": "floor"})).collect();
    for (rules, effort_of_a_step) in [(2, 32 * 32 * 33), (3, 32 * 32 * 32)] {
        let level = json!({"rules": rules, "rows": 32, "cols": 32, "colors": 3, "pieces": kinds});
        let mut coverage = Coverage::default();
        let mut pair = Lockstep::deal(&Case::new(level, "costly"), &mut coverage).unwrap();
        let turn = pair.play(&swap(pair.engine.hints().pop().unwrap())).unwrap();
        assert_eq!(list(&turn["steps"]).len(), 500_000_usize.div_ceil(effort_of_a_step));
        assert_eq!(turn["shuffled"], true);
    }
}

#[test]
fn reactions_that_set_each_other_off_end_their_game_by_its_effort() {
    let case = Case::new(rare_levels::cannons(8, 1000), "cannons");
    let mut game = case.deal();
    while !game.has_ended() {
        game.0.advance(to_move(&swap(game.hints()[0]))).unwrap();
    }
    // Every turn is spent, at an effort of little over 500,000.
    assert!((90..=100).contains(&game.0.turn()), "{} turns", game.0.turn());
    assert_eq!(game.to_json()["end_reason"], "turn_limit");
}

#[test]
fn a_game_ends_at_its_10_000th_turn_of_any_kind() {
    // The last swap uses up the move limit too, which comes second.
    let case = Case::new(json!({"rows": 4, "cols": 4, "move_limit": 1000}), "long");
    let mut coverage = Coverage::default();
    let mut pair = Lockstep::deal(&case, &mut coverage).unwrap();
    let mut moves = Vec::new();
    for turn in 1..=10_000 {
        let played = match turn % 10 {
            0 => swap(pair.engine.hints()[0]),
            1 => json!({"kind": "grant", "grant_id": turn.to_string(), "boosters": {"shuffle": 8}}),
            _ => json!({"kind": "boost", "booster": "shuffle"}),
        };
        assert_eq!(pair.play(&played).err(), None, "turn {turn}");
        moves.push(played);
    }
    assert_eq!(pair.game["end_reason"], "turn_limit");
    assert_eq!(pair.game["moves_left"], 0);
    assert_valid(&record_of(&case, &moves), &pair.engine);

    moves.push(json!({"kind": "grant", "grant_id": "one more", "moves": 1}));
    let divergence = &verdict(&record_of(&case, &moves))["divergence"];
    assert_eq!(
        [&divergence["reason"], &divergence["index"]],
        [&json!("game_over"), &json!(10_000)]
    );
}

#[test]
fn a_game_ends_with_the_turn_that_reaches_100_000_steps() {
    // Under rules 1 blasts add no effort, so that limit cannot come first.
    let level =
        json!({"rules": 1, "rows": 10, "cols": 10, "colors": 3, "allow_specials": ["seeker"]});
    let case = Case::new(level, "busy");
    let mut engine = case.deal();
    let (mut steps, mut moves) = (0, Vec::new());
    while steps < 100_000 {
        assert!(!engine.has_ended(), "ended after {steps} steps");
        let played = swap(engine.hints().pop().unwrap());
        steps += engine.0.advance(to_move(&played)).unwrap().steps;
        moves.push(played);
    }
    assert!(moves.len() < 10_000);
    assert_eq!(engine.to_json()["end_reason"], "turn_limit");
    assert_valid(&record_of(&case, &moves), &engine);
}

fn record_of(case: &Case, moves: &[Value]) -> Value {
    json!({"rules": case.level["rules"].as_u64().unwrap_or(3), "level": case.level, "seed": case.seed, "moves": moves})
}
