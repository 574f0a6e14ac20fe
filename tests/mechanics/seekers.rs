//! Where a seeker flies.

use serde_json::{Value, json};

use crate::drawing::{At, cells};
use crate::table::{Table, first_step, hammer};

/// One board with something for every group, so that only the goals decide.
fn table(goals: Value) -> Table {
    let board = "
        Y> _ _ _ _ _
        _  _ B @ _ _
        B  _ _ _ = _
        G  G _ G _ _
        _  _ _ _ _ B";
    let fields = json!({
        "jelly": ["000010", "000000", "001010", "000000", "000001"],
        "locks": ["000000", "000000", "000000", "000000", "000001"],
        "boosters": {"hammer": 2},
        "goals": goals,
    });
    Table::drawn(board, fields)
}

fn targets(table: &mut Table, seeker: At) -> Vec<At> {
    cells(&table.steps(hammer(seeker))[0]["blasts"][1]["targets"])
}

fn targets_for(goals: Value) -> Vec<At> {
    targets(&mut table(goals), (0, 0))
}

#[test]
fn a_jelly_goal_draws_it_to_the_last_jelly_with_no_lock_or_crate() {
    assert_eq!(targets_for(json!([{"kind": "jelly"}])), [(2, 2)]);
}

#[test]
fn a_crates_goal_draws_it_to_a_crate() {
    assert_eq!(targets_for(json!([{"kind": "crates"}])), [(2, 4)]);
}

#[test]
fn a_colour_goal_draws_it_to_the_last_unlocked_tile_of_that_colour() {
    assert_eq!(targets_for(json!([{"kind": "color", "color": "B", "count": 9}])), [(2, 0)]);
}

#[test]
fn a_drops_goal_draws_it_to_the_lowest_tile_under_a_drop() {
    assert_eq!(targets_for(json!([{"kind": "drops"}])), [(4, 3)]);
}

#[test]
fn a_score_goal_draws_it_to_the_last_unlocked_tile() {
    assert_eq!(targets_for(json!([{"kind": "score", "count": 999}])), [(4, 4)]);
}

#[test]
fn with_no_goal_it_goes_for_the_last_lock_or_crate() {
    assert_eq!(targets_for(json!([])), [(4, 5)]);
}

#[test]
fn goals_count_in_the_levels_order_but_score_comes_last() {
    let score = json!({"kind": "score", "count": 999});
    assert_eq!(targets_for(json!([score, {"kind": "crates"}, {"kind": "jelly"}])), [(2, 4)]);
    assert_eq!(targets_for(json!([score, {"kind": "jelly"}, {"kind": "crates"}])), [(2, 2)]);
}

#[test]
fn a_goal_that_is_met_no_longer_draws_it() {
    let mut table = table(json!([{"kind": "color", "color": "B", "count": 1}, {"kind": "crates"}]));
    table.play(hammer((2, 0)));
    assert_eq!(targets(&mut table, (1, 0)), [(2, 4)]);
}

#[test]
fn a_goal_with_no_cell_to_offer_is_passed_over() {
    let goals = json!([{"kind": "color", "color": "R", "count": 1}, {"kind": "crates"}]);
    assert_eq!(targets_for(goals), [(2, 4)]);
}

#[test]
fn it_has_no_target_when_every_cell_is_hit() {
    let step = first_step("R> G>", json!({}), hammer((0, 0)));
    assert_eq!(cells(&step["blasts"][1]["cells"]), [(0, 0), (0, 1)]);
    assert_eq!(cells(&step["blasts"][1]["targets"]), []);
}
