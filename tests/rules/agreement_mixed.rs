//! The engine and the twin agree on levels that mix every field of rules 2, and of rules 3.

use std::ops::RangeInclusive;

use serde_json::{Value, json};

use crate::support::coverage::Coverage;
use crate::support::coverage_mixed::{
    ADDITIONS_OF_RULES_3, DEALS, EVENTS, FIELDS, LIMITS_OF_RULES_3, MENDS_OF_RULES_3, REFUSALS,
    REFUSALS_OF_RULES_3,
};
use crate::support::levels::{Case, cases, under};
use crate::support::lockstep::play_randomly;
use crate::support::mixed::mixed;
use crate::support::rare_levels;

fn agree(rules: u32, longest: RangeInclusive<usize>, games: usize) -> Coverage {
    let mut coverage = Coverage::default();
    let name = format!("mixed-{rules}-{}", longest.end());
    let played = cases(&name, |rng| mixed(rng, rules, longest.clone()))
        .take(5 * games)
        .map(|case| play_randomly(case, 10, &mut coverage))
        .filter(|&accepted| accepted);
    assert_eq!(played.take(games).count(), games, "too few levels of {name} were accepted");
    coverage
}

fn agree_on_rare_levels(rules: u32, levels: &[(&str, Value)]) -> Coverage {
    let mut coverage = Coverage::default();
    for (name, level) in levels {
        for case in cases(name, |_| under(rules, level.clone())).take(6) {
            assert!(play_randomly(case, 6, &mut coverage), "{name} is refused");
        }
    }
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

const ON_EVERY_WIDTH_OF_RULES_3: &str = "\
    event: revealed walks added
    hurt: shields colors pins passes exits
    afar: color
    by_chance: body cover floor buried";

#[test]
fn games_of_rules_2_agree_on_boards_up_to_6() {
    let mut coverage = agree(2, 3..=6, 400);
    coverage.add(agree_on_rare_levels(2, &rare_levels::of_rules_2()));
    for wanted in [FIELDS, EVENTS, DEALS, REFUSALS] {
        coverage.assert_has(wanted);
    }
}

#[test]
fn games_of_rules_3_agree_on_boards_up_to_6() {
    let mut coverage = agree(3, 3..=6, 600);
    coverage.add(agree_on_rare_levels(3, &rare_levels::of_rules_2()));
    coverage.add(agree_on_rare_levels(3, &rare_levels::of_rules_3()));
    let of_rules_3 =
        [MENDS_OF_RULES_3, ADDITIONS_OF_RULES_3, LIMITS_OF_RULES_3, REFUSALS_OF_RULES_3];
    coverage.assert_has(&[[FIELDS, EVENTS, DEALS, REFUSALS], of_rules_3].concat().join("\n"));
}

/// Plays a few games of rules 2, and twice as many of rules 3.
fn agree_on_a_width(longest: RangeInclusive<usize>, games: usize) {
    let mut coverage = agree(2, longest.clone(), games / 2);
    coverage.add(agree(3, longest, games));
    coverage.assert_has(ON_EVERY_WIDTH);
    coverage.assert_has(ON_EVERY_WIDTH_OF_RULES_3);
}

#[test]
fn games_that_mix_every_field_agree_on_boards_of_7_and_8() {
    agree_on_a_width(7..=8, 80);
}

#[test]
fn games_that_mix_every_field_agree_on_boards_from_9_to_11() {
    agree_on_a_width(9..=11, 40);
}

#[test]
fn games_that_mix_every_field_agree_on_boards_from_12_to_32() {
    agree_on_a_width(12..=14, 30);
    for rules in [2, 3] {
        agree(rules, 32..=32, 1).assert_has("side: up_to_32");
    }
}

#[test]
fn a_way_of_more_than_256_cells_is_refused() {
    // One lane winds through every cell.
    let winding = |rules: u32, cols: usize| {
        let rows = [">".repeat(cols - 1) + "v", "v".to_owned() + &"<".repeat(cols - 1)];
        let directions: Vec<_> = rows.iter().cycle().take(16).collect();
        Case::new(
            json!({"rules": rules, "rows": 16, "cols": cols, "colors": 8, "directions": directions}),
            "winding",
        )
    };
    for rules in [2, 3] {
        let mut coverage = Coverage::default();
        assert!(play_randomly(winding(rules, 16), 1, &mut coverage));
        assert!(!play_randomly(winding(rules, 17), 1, &mut coverage));
        coverage.assert_has("refusal: long_way");
    }
}
