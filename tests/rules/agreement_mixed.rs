//! The engine and the twin agree on rules 2, and on which levels need it.

use std::ops::RangeInclusive;

use serde_json::{Value, json};

use crate::support::coverage::Coverage;
use crate::support::coverage_mixed::{DEALS, EVENTS, FIELDS, REFUSALS};
use crate::support::levels::{self, Case, cases, playable};
use crate::support::lockstep::{Lockstep, play_randomly};
use crate::support::mixed::mixed;
use crate::support::player_2::wild_move;
use crate::support::rare_levels;

fn agree(longest: RangeInclusive<usize>, games: usize) -> Coverage {
    let mut coverage = Coverage::default();
    let name = format!("mixed-{}", longest.end());
    let played = cases(&name, |rng| mixed(rng, longest.clone()))
        .take(3 * games)
        .map(|case| play_randomly(case, 10, &mut coverage))
        .filter(|&accepted| accepted);
    assert_eq!(played.take(games).count(), games, "too few levels of {name} were accepted");
    coverage
}

const ON_EVERY_WIDTH: &str = "\
    gravity: stop slide
    level: directions portals walls spawners exits conveyors tables power_ups
    move: swap tap hammer row column free_swap grant_of_specials
    phase: after_move bonus
    hurt: body cover floor buried
    placed: body cover floor
    falls: ticks diagonal upward sideways";

#[test]
fn games_that_mix_every_field_agree_on_boards_up_to_6() {
    let coverage = agree(3..=6, 900);
    for wanted in [FIELDS, EVENTS, DEALS, REFUSALS] {
        coverage.assert_has(wanted);
    }
}

#[test]
fn games_that_mix_every_field_agree_on_boards_of_7_and_8() {
    agree(7..=8, 120).assert_has(ON_EVERY_WIDTH);
}

#[test]
fn games_that_mix_every_field_agree_on_boards_from_9_to_11() {
    agree(9..=11, 60).assert_has(ON_EVERY_WIDTH);
}

#[test]
fn games_that_mix_every_field_agree_on_boards_from_12_to_32() {
    agree(12..=14, 40).assert_has(ON_EVERY_WIDTH);
    agree(32..=32, 2).assert_has("side: up_to_32");
}

#[test]
fn games_that_are_made_for_rare_rules_agree() {
    for (name, level) in rare_levels::all() {
        for case in cases(name, |_| level.clone()).take(10) {
            assert!(play_randomly(case, 6, &mut Coverage::default()), "{name} is refused");
        }
    }
}

#[test]
fn a_level_of_rules_1_that_asks_for_rules_2_agrees() {
    let asking = |rng: &mut _| {
        let mut level = levels::with_mechanics(rng, 4..=7);
        level["rules"] = 2.into();
        level
    };
    let mut coverage = Coverage::default();
    for case in cases("asking", asking).take(100) {
        play_randomly(case, 10, &mut coverage);
    }
    coverage.assert_has("blast: rainbow seeker\nrefusal: no_effect\nend: goals_met");
}

#[test]
fn a_game_of_rules_1_refuses_the_moves_of_rules_2() {
    let mut coverage = Coverage::default();
    for mut case in playable("older", |rng| levels::with_mechanics(rng, 4..=6)).take(40) {
        let mut pair = Lockstep::deal(&case, &mut coverage).unwrap();
        for _ in 0..20 {
            let _ = pair.play(&wild_move(&mut case.rng, &pair.engine));
        }
    }
    coverage.assert_has(
        "refused_tap: no_power_up
        refused_row: no_booster
        refused_column: no_booster
        refused_free_swap: no_booster
        refused_grant: invalid_request",
    );
}

fn rules_of(fields: &Value) -> Value {
    let mut level = json!({"shape": ["####", "####", "####"], "jelly": ["1000", "0000", "0000"]});
    level.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    let mut coverage = Coverage::default();
    Lockstep::deal(&Case::new(level, "rules"), &mut coverage).unwrap().game["rules"].take()
}

#[test]
fn any_one_field_of_rules_2_is_enough() {
    let [a, b] = [0, 1].map(|col| json!({"row": 0, "col": col}));
    for fields in [
        json!({"rules": 2}),
        json!({"gravity": "stop"}),
        json!({"holes_stop": true}),
        json!({"directions": ["^...", "^...", "^..."]}),
        json!({"portals": [{"from": a, "to": b}]}),
        json!({"walls": [{"from": b, "to": a}]}),
        json!({"spawners": [a, a]}),
        json!({"exits": [a]}),
        json!({"conveyors": [{"cells": [b, a]}]}),
        json!({"shape": ["####", "####", "###_"]}),
        json!({"shape": ["####", "####", "###_"], "crates": ["0000", "0000", "0001"]}),
        json!({"weights": [1, 1, 1, 1, 1]}),
        json!({"tables": [{"name": "default", "entries": [{}]}]}),
        json!({"pieces": [{"name": "rock", "slot": "body"}]}),
        json!({"power_ups": true}),
        json!({"end_bonus": {"points": 1}}),
        json!({"boosters": {"free_swap": 1}}),
        json!({"goals": [{"kind": "jelly", "count": 1}]}),
        json!({"goals": [{"kind": "locks"}]}),
        json!({"goals": [{"kind": "special", "special": "line", "count": 1}]}),
    ] {
        assert_eq!(rules_of(&fields), 2, "{fields}");
    }
}

#[test]
fn a_field_of_rules_2_that_says_nothing_leaves_a_level_under_rules_1() {
    for fields in [
        json!({"gravity": "through", "holes_stop": false, "power_ups": false}),
        json!({"directions": ["vv..", "....", "vvvv"]}),
        json!({"portals": [], "walls": [], "pieces": [], "tables": []}),
        json!({"end_bonus": {"points": 0, "fire": false}}),
        json!({"boosters": {"row": 0, "hammer": 1}}),
        json!({"goals": [{"kind": "piece", "name": "jelly"}]}),
    ] {
        assert_eq!(rules_of(&fields), 1, "{fields}");
    }
}

#[test]
fn a_way_of_more_than_256_cells_is_refused() {
    // One lane winds through every cell.
    let winding = |cols: usize| {
        let rows = [">".repeat(cols - 1) + "v", "v".to_owned() + &"<".repeat(cols - 1)];
        let directions: Vec<_> = rows.iter().cycle().take(16).collect();
        Case::new(
            json!({"rows": 16, "cols": cols, "colors": 8, "directions": directions}),
            "winding",
        )
    };
    let mut coverage = Coverage::default();
    assert!(play_randomly(winding(16), 1, &mut coverage));
    assert!(!play_randomly(winding(17), 1, &mut coverage));
    coverage.assert_has("refusal: long_way");
}
