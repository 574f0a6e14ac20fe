//! Swapping two specials, or a rainbow and a tile.

use serde_json::{Value, json};

use crate::drawing::{At, assert_clears, cells, kinds};
use crate::table::{Table, first_step, swap};

/// Swaps (2, 1) onto (2, 2), and checks what fires and what is cleared.
#[track_caller]
fn combine(board: &str, fired: &[(&str, At)]) -> Value {
    let step = first_step(board, json!({}), swap((2, 1), (2, 2)));
    assert_eq!(kinds(&step["blasts"]), fired);
    assert_clears(&step, board);
    step
}

#[test]
fn two_lines_clear_a_cross_even_if_they_point_the_same_way() {
    let board = "
        _ _  _  _ _ : _ _ x _ _
        _ _  _  _ _ : _ _ x _ _
        _ R| G| _ _ : x x x x x
        _ _  _  _ _ : _ _ x _ _";
    assert_eq!(combine(board, &[("line_line", (2, 2))])["points"], 160);
}

#[test]
fn a_line_and_a_bomb_clear_three_rows_and_three_columns() {
    let board = "
        _ _  _  _ _ : _ x x x _
        _ _  _  _ _ : x x x x x
        _ R- G+ _ _ : x x x x x
        _ _  _  _ _ : x x x x x
        _ _  _  _ _ : _ x x x _";
    combine(board, &[("line_bomb", (2, 2))]);
}

#[test]
fn two_bombs_clear_five_by_five() {
    let board = "
        _ _  _  _ _ _ : x x x x x _
        _ _  _  _ _ _ : x x x x x _
        _ R+ G+ _ _ _ : x x x x x _
        _ _  _  _ _ _ : x x x x x _
        _ _  _  _ _ _ : x x x x x _
        _ _  _  _ _ _ : _ _ _ _ _ _";
    combine(board, &[("bomb_bomb", (2, 2))]);
}

#[test]
fn a_seeker_carries_a_line_to_its_target() {
    let row = "
        _ _  _  _ _ : _ _ _ _ _
        _ _  _  _ _ : _ _ x _ _
        _ R- G> _ _ : _ x x x _
        _ _  _  _ _ : _ _ x _ _
        _ _  _  _ _ : x x x x x";
    let column = "
        _ _  _  _ _ : _ _ _ _ x
        _ _  _  _ _ : _ _ x _ x
        _ R> G| _ _ : _ x x x x
        _ _  _  _ _ : _ _ x _ x
        _ _  _  _ _ : _ _ _ _ x";
    for board in [row, column] {
        let step = combine(board, &[("line_seeker", (2, 2))]);
        assert_eq!(cells(&step["blasts"][0]["targets"]), [(4, 4)]);
    }
}

#[test]
fn a_seeker_carries_a_bomb_to_its_target() {
    let board = "
        _ _  _  _ _ : _ _ _ _ _
        _ _  _  _ _ : _ _ x _ _
        _ R+ G> _ _ : _ x x x _
        _ _  _  _ _ : _ _ x x x
        _ _  _  _ _ : _ _ _ x x";
    combine(board, &[("bomb_seeker", (2, 2))]);
}

#[test]
fn two_seekers_take_three_targets_that_are_not_yet_hit() {
    let board = "
        _ _  _  _ _ : _ _ _ _ _
        _ _  _  _ _ : _ _ x _ _
        _ R> G> _ _ : _ x x x _
        _ _  _  _ _ : _ x x x x";
    let step = combine(board, &[("seeker_seeker", (2, 2))]);
    assert_eq!(cells(&step["blasts"][0]["targets"]), [(3, 4), (3, 3), (3, 1)]);
}

#[test]
fn a_rainbow_turns_a_lines_colour_into_lines_and_fires_them() {
    // The swapped row lands where row + col is odd, and stays a row.
    let board = "
        G _ _  _ _ : x x x x x
        _ _ _  _ _ : _ _ _ _ x
        _ * G- _ _ : x x x x x
        _ _ _  _ G : _ _ _ _ x";
    combine(
        board,
        &[("line_rainbow", (2, 2)), ("row", (0, 0)), ("row", (2, 1)), ("column", (3, 4))],
    );
}

#[test]
fn a_rainbow_turns_a_bombs_colour_into_bombs_but_leaves_other_specials_as_they_are() {
    let board = "
        _ _ _  _ _ G : _ _ _ _ x x
        _ _ _  _ _ _ : x x x _ x x
        _ * G+ _ _ _ : x x x _ _ _
        _ _ _  _ _ _ : x x x _ _ _
        _ _ _ G- _ _ : x x x x x x";
    combine(
        board,
        &[("bomb_rainbow", (2, 2)), ("bomb", (0, 5)), ("bomb", (2, 1)), ("row", (4, 3))],
    );
}

#[test]
fn a_rainbow_turns_a_seekers_colour_into_seekers() {
    let board = "
        G _ _  _ _ : x x _ _ _
        _ _ _  _ _ : x x _ _ _
        _ * G> _ _ : x x x _ _
        _ _ _  _ _ : _ x _ x x";
    combine(board, &[("seeker_rainbow", (2, 2)), ("seeker", (0, 0)), ("seeker", (2, 1))]);
}

#[test]
fn two_rainbows_clear_every_cell() {
    let board = "
        . _ _ _ : . x x x
        _ _ _ . : x x x .
        _ * * _ : x x x x";
    assert_eq!(combine(board, &[("rainbow_rainbow", (2, 2))])["points"], 200);
}

#[test]
fn a_rainbow_swapped_with_a_plain_tile_takes_its_colour_from_either_side() {
    let board = "
        G R _ R : x _ _ _
        R _ R G : _ _ _ x
        _ * G R : _ x x _";
    combine(board, &[("rainbow", (2, 2))]);

    let step = first_step(board, json!({}), swap((2, 2), (2, 1)));
    assert_eq!(kinds(&step["blasts"]), [("rainbow", (2, 2))]);
    assert_clears(&step, board);
}

#[test]
fn a_match_made_by_a_combination_counts_in_the_same_step() {
    let board = "
        _ G  _  _ : _ x x _
        _ G  _  _ : _ x x _
        _ R- G- _ : x x x x";
    let step = combine(board, &[("line_line", (2, 2))]);
    assert_eq!(cells(&step["matches"][0]["cells"]), [(0, 1), (1, 1), (2, 1)]);
}

#[test]
fn a_special_with_a_plain_tile_or_a_rainbow_with_a_drop_is_no_combination() {
    let board = "
        R+ _ * @
        _  _ _ _";
    let mut table = Table::drawn(board, json!({}));
    assert_eq!(table.refusal(swap((0, 0), (0, 1))), "no_match");
    assert_eq!(table.refusal(swap((0, 2), (0, 3))), "no_match");
}
