//! What each special covers, and how blasts chain.

use serde_json::json;

use crate::drawing::{assert_clears, cells, kinds, points};
use crate::table::{Table, first_step, hammer, steps, swap};

#[test]
fn a_matched_row_clears_its_row() {
    let board = "
        _ _ R- _ _ : x x x x x
        _ _ R  _ _ : _ _ x _ _
        _ R _  _ _ : _ _ x _ _";
    let step = first_step(board, json!({}), swap((2, 1), (2, 2)));
    assert_eq!(kinds(&step["blasts"]), [("row", (0, 2))]);
    assert_clears(&step, board);
    assert_eq!(step["points"], 140);
}

#[test]
fn a_matched_column_clears_its_column() {
    let board = "
        _ _ _ _  _ : _ _ _ x _
        R _ R R| _ : _ x x x _
        _ _ _ _  _ : _ _ _ x _";
    let step = first_step(board, json!({}), swap((1, 0), (1, 1)));
    assert_eq!(kinds(&step["blasts"]), [("column", (1, 3))]);
    assert_clears(&step, board);
}

#[test]
fn a_matched_bomb_clears_the_cells_around_it() {
    let board = "
        _ _ _ _  _ _ : _ _ x x x _
        R _ R R+ _ _ : _ x x x x _
        _ _ _ _  _ _ : _ _ x x x _";
    let step = first_step(board, json!({}), swap((1, 0), (1, 1)));
    assert_eq!(kinds(&step["blasts"]), [("bomb", (1, 3))]);
    assert_clears(&step, board);
}

#[test]
fn a_matched_seeker_clears_its_sides_and_one_target() {
    let board = "
        _ _ _ _  _ _ : _ _ _ x _ _
        R _ R R> _ _ : _ x x x x _
        _ _ _ _  _ _ : _ _ _ x _ x";
    let step = first_step(board, json!({}), swap((1, 0), (1, 1)));
    assert_eq!(kinds(&step["blasts"]), [("seeker", (1, 3))]);
    assert_eq!(cells(&step["blasts"][0]["targets"]), [(2, 5)]);
    assert_clears(&step, board);
}

#[test]
fn a_rainbow_caught_by_a_bomb_takes_the_commonest_colour_not_yet_hit() {
    // Blue and yellow are commoner on the whole board, but the bomb has most of them.
    let board = "
        G B Y Y  * : x _ x x x
        R B R R+ Y : _ x x x x
        G G Y B  B : x x x x x";
    let step = first_step(board, json!({}), swap((1, 0), (1, 1)));
    assert_eq!(kinds(&step["blasts"]), [("bomb", (1, 3)), ("rainbow", (0, 4))]);
    assert_eq!(cells(&step["blasts"][1]["cells"]), [(0, 0), (0, 4), (2, 0), (2, 1)]);
    assert_clears(&step, board);
}

#[test]
fn a_rainbow_breaks_a_tie_for_the_lower_colour() {
    let board = "
        * B G : x _ x
        R G B : _ x _";
    assert_clears(&first_step(board, json!({}), hammer((0, 0))), board);
}

#[test]
fn a_rainbow_with_no_tile_left_to_pick_covers_only_itself() {
    let board = "
        * R+ _ : x x x
        _ _  _ : x x x";
    let step = first_step(board, json!({}), hammer((0, 1)));
    assert_eq!(kinds(&step["blasts"])[2], ("rainbow", (0, 0)));
    assert_eq!(cells(&step["blasts"][2]["cells"]), [(0, 0)]);
    assert_clears(&step, board);
}

#[test]
fn a_special_hit_twice_in_one_step_fires_and_scores_once() {
    let board = "
        R- _ G+ B| _ : x x x x x
        _  _ _  _  _ : _ x x x _
        _  _ _  _  _ : _ _ _ x _";
    let step = first_step(board, json!({}), hammer((0, 0)));
    let fired = [("hammer", (0, 0)), ("row", (0, 0)), ("bomb", (0, 2)), ("column", (0, 3))];
    assert_eq!(kinds(&step["blasts"]), fired);
    assert_clears(&step, board);
    assert_eq!(step["points"], 180);
}

#[test]
fn a_chain_always_goes_on_with_the_first_waiting_special_in_reading_order() {
    // The bomb is hit after the lower row, and still fires before it.
    let board = "
        B+ G- _
        _  _  _
        _  R| _
        _  Y- _";
    let step = first_step(board, json!({}), hammer((2, 1)));
    let chain = [("column", (2, 1)), ("row", (0, 1)), ("bomb", (0, 0)), ("row", (3, 1))];
    assert_eq!(kinds(&step["blasts"])[1..], chain);
}

#[test]
fn a_blast_passes_over_holes_and_leaves_them_out() {
    let board = "
        R- . _ . G+ : x . x . x
        _  _ _ _ .  : _ _ _ x .
        B  B _ B _  : _ _ _ _ _";
    let step = first_step(board, json!({}), hammer((0, 0)));
    assert_eq!(cells(&step["blasts"][1]["cells"]), [(0, 0), (0, 2), (0, 4)]);
    assert_eq!(cells(&step["blasts"][2]["cells"]), [(0, 4), (1, 3)]);
    assert_clears(&step, board);
}

#[test]
fn a_bomb_in_a_corner_does_not_wrap_around_a_board_of_any_size() {
    for side in 4..=32 {
        let ends = [(0, [0, 1]), (side - 1, [side - 2, side - 1])];
        for ((row, rows), (col, cols)) in ends.into_iter().flat_map(|a| ends.map(|b| (a, b))) {
            let mut table = Table::new(&json!({
                "rows": side, "cols": side, "boosters": {"hammer": 1},
                "specials": [{"row": row, "col": col, "kind": "bomb"}],
            }));
            let covered = rows.map(|row| cols.map(|col| (row, col))).concat();
            assert_eq!(cells(&table.steps(hammer((row, col)))[0]["cleared"]), covered);
        }
    }
}

#[test]
fn a_match_that_forms_after_a_blast_cascades_in_the_same_turn() {
    let board = "
        G _ _  _
        R _ R- R
        G _ _  _
        G _ _  _";
    let steps = steps(board, json!({"refills": "BYBYRYR"}), swap((1, 0), (1, 1)));
    assert_eq!(cells(&steps[1]["cleared"]), [(1, 0), (2, 0), (3, 0)]);
    assert_eq!(points(&steps), [80, 120]);
}
