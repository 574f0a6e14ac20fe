//! Which special a match makes, and where.

use serde_json::{Value, json};

use crate::drawing::{assert_leaves, cells, kinds};
use crate::table::{Table, first_step, hammer, steps, swap};

fn all_allowed() -> Value {
    json!({"allow_specials": ["line", "bomb", "rainbow", "seeker"]})
}

#[test]
fn four_across_make_a_column_on_the_swapped_cell_whichever_tile_is_dragged() {
    let board = "
        _ R _ _ : _ G  _ _
        R G R R : _ R| _ _";
    for played in [swap((0, 1), (1, 1)), swap((1, 1), (0, 1))] {
        let step = first_step(board, all_allowed(), played);
        assert_leaves(&step, board);
        let created = json!([{"at": {"row": 1, "col": 1}, "kind": "column", "tile": "R"}]);
        assert_eq!(step["created"], created);
        assert_eq!(cells(&step["cleared"]), [(1, 0), (1, 2), (1, 3)]);
        assert_eq!(step["points"], 80, "the replaced tile scores too");
    }
}

#[test]
fn four_down_make_a_row_that_falls_in_the_same_step() {
    let board = "
        R _ : _  _
        G R : _  G
        R _ : _  _
        R _ : R- _";
    let step = first_step(board, all_allowed(), swap((1, 1), (1, 0)));
    assert_eq!(kinds(&step["created"]), [("row", (1, 0))]);
    assert_leaves(&step, board);
}

#[test]
fn crossing_runs_make_a_bomb() {
    let board = "
        R _ _ : _  _ _
        R _ _ : _  _ _
        G R R : R+ _ _
        R _ _ : G  _ _";
    let step = first_step(board, all_allowed(), swap((3, 0), (2, 0)));
    assert_leaves(&step, board);
    assert_eq!(step["points"], 100);
}

#[test]
fn five_in_a_line_make_a_rainbow() {
    let board = "
        _ _ R _ _ : _ _ G _ _
        R R G R R : _ _ * _ _";
    let step = first_step(board, all_allowed(), swap((0, 2), (1, 2)));
    assert_eq!(kinds(&step["created"]), [("rainbow", (1, 2))]);
    assert_leaves(&step, board);
}

#[test]
fn a_square_makes_a_seeker_and_matches_only_where_seekers_are_allowed() {
    let board = "
        R R _ : _ _  _
        R G R : _ R> G";
    assert_leaves(&first_step(board, all_allowed(), swap((1, 2), (1, 1))), board);

    let mut without = Table::drawn(board, json!({"allow_specials": ["line", "bomb", "rainbow"]}));
    assert_eq!(without.refusal(swap((1, 2), (1, 1))), "no_match");
}

#[test]
fn a_match_makes_only_the_best_special_that_is_allowed() {
    let board = "
        _ _ R _ _
        R R G R R
        _ R R _ _
        _ _ R _ _";
    let cases = [
        (vec!["seeker", "line", "bomb", "rainbow"], "rainbow"),
        (vec!["seeker", "line", "bomb"], "bomb"),
        (vec!["seeker", "line"], "column"),
        (vec!["seeker"], "seeker"),
    ];
    for (allowed, made) in cases {
        let step = first_step(board, json!({"allow_specials": allowed}), swap((0, 2), (1, 2)));
        assert_eq!(kinds(&step["created"]), [(made, (1, 2))]);
        assert_eq!(step["points"], 160, "the square adds its fourth tile to the runs");
    }
    let step = first_step(board, json!({}), swap((0, 2), (1, 2)));
    assert_eq!(kinds(&step["created"]), []);
    assert_eq!(step["points"], 140);
}

#[test]
fn each_swapped_tile_can_make_a_special() {
    let board = "
        G R G G : _ G| _ _
        R G R R : _ R| _ _";
    assert_leaves(&first_step(board, all_allowed(), swap((0, 1), (1, 1))), board);
}

#[test]
fn a_cascade_puts_its_special_in_the_middle_of_the_match() {
    let board = "
        _ R _ _
        R G R R";
    let steps = steps(board, all_allowed(), hammer((1, 1)));
    assert_eq!(kinds(&steps[1]["created"]), [("column", (1, 2))]);
}

#[test]
fn a_cascade_prefers_a_crossing_to_the_middle() {
    let board = "
        R _ _
        R _ _
        G R R
        R _ _";
    let steps = steps(board, all_allowed(), hammer((2, 0)));
    assert_eq!(kinds(&steps[1]["created"]), [("bomb", (2, 0))]);
}

#[test]
fn a_special_never_appears_on_a_locked_cell() {
    let board = "
        _ R _ _
        R G R R";
    let fields = json!({"allow_specials": ["line"], "locks": ["0000", "0010"]});
    let steps = steps(board, fields, hammer((1, 1)));
    assert_eq!(kinds(&steps[1]["created"]), [("column", (1, 1))]);
}

#[test]
fn a_special_fires_before_a_new_one_takes_its_cell() {
    let board = "
        _ R- _ _ B : _ G  _ _ _
        R G  R R Y : _ R| _ _ B";
    let step = first_step(board, all_allowed(), swap((0, 1), (1, 1)));
    assert_eq!(kinds(&step["blasts"]), [("row", (1, 1))]);
    assert_leaves(&step, board);
}
