//! Drops, from the top of a column to its exit.

use serde_json::json;

use crate::drawing::{assert_clears, assert_leaves, cells, hits, points};
use crate::table::{first_step, hammer, steps, swap};

#[test]
fn a_drop_that_lands_on_its_exit_is_collected_by_the_next_step_for_no_points() {
    let board = "
        B @ Y _ : _ _ _ _
        R R G R : B @ Y G";
    let steps = steps(board, json!({}), swap((1, 3), (1, 2)));
    assert_leaves(&steps[0], board);
    assert_eq!(cells(&steps[0]["collected"]), []);
    assert_eq!(cells(&steps[1]["collected"]), [(1, 1)]);
    assert_eq!(cells(&steps[1]["cleared"]), [(1, 1)]);
    assert_eq!(points(&steps), [60, 0]);
}

#[test]
fn a_drop_falls_through_a_hole_to_the_lowest_cell_of_its_column() {
    let board = "
        _ @ _ _
        _ . _ _
        R R G R
        _ . _ _";
    let steps = steps(board, json!({}), swap((2, 3), (2, 2)));
    assert_eq!(cells(&steps[1]["collected"]), [(2, 1)]);
}

#[test]
fn a_drop_swapped_onto_another_columns_exit_leaves_at_once_and_harms_no_jelly() {
    let board = "
        R _
        R _
        @ R
        _ .";
    let step = first_step(board, json!({"jelly": ["00", "00", "01", "00"]}), swap((2, 0), (2, 1)));
    assert_eq!(cells(&step["collected"]), [(2, 1)]);
    assert_eq!(hits(&step), []);
    assert_eq!(step["points"], 60);
}

#[test]
fn a_drop_survives_a_blast() {
    let board = "
        R- @ _ _ : x _ x x
        G  G _ G : _ _ _ _";
    let step = first_step(board, json!({}), hammer((0, 0)));
    assert_clears(&step, board);
    assert_eq!(step["points"], 60);
}

#[test]
fn a_hammer_on_a_drop_harms_only_the_jelly_beneath() {
    let board = "
        _ @ _ _ : _ @ _ _
        G G _ G : G G _ G";
    let steps = steps(board, json!({"jelly": ["0100", "0000"]}), hammer((0, 1)));
    assert_eq!(hits(&steps[0]), [("jelly", (0, 1), 0)]);
    assert_leaves(&steps[0], board);
    assert_eq!(points(&steps), [0]);
}

#[test]
fn a_drop_waits_above_a_crate_on_its_exit_until_that_breaks() {
    let board = "
        @ _ _ _
        R R G R
        = _ _ _";
    let fields = json!({"crates": ["0000", "0000", "2000"], "refills": "BYB"});
    let waiting = steps(board, fields, swap((1, 3), (1, 2)));
    assert_eq!(points(&waiting), [60]);
    assert_eq!(waiting[0]["board"]["tiles"][1], "@OPG");

    let freed = steps(board, json!({"refills": "BYBYB"}), swap((1, 3), (1, 2)));
    assert_eq!(cells(&freed[1]["collected"]), [(2, 0)]);
}
