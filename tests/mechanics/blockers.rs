//! Jelly, locks and crates.

use serde_json::json;

use crate::drawing::{assert_clears, assert_leaves, cells, hits, kinds, points};
use crate::table::{Table, first_step, hammer, refused, steps, swap};

#[test]
fn jelly_loses_a_layer_under_a_match_and_never_moves() {
    let board = "
        B Y B _ : _ _ _ _
        R R G R : B Y B G";
    let step = first_step(board, json!({"jelly": ["1000", "2101"]}), swap((1, 3), (1, 2)));
    assert_eq!(hits(&step), [("jelly", (1, 0), 1), ("jelly", (1, 1), 0)]);
    assert_eq!(step["board"]["jelly"], json!(["1000", "1001"]));
    assert_leaves(&step, board);
    assert_eq!(step["points"], 60);
}

#[test]
fn jelly_under_a_newly_made_special_loses_a_layer() {
    let board = "
        _ R _ _
        R G R R";
    let fields = json!({"allow_specials": ["line"], "jelly": ["0000", "0200"]});
    let step = first_step(board, fields, swap((0, 1), (1, 1)));
    assert_eq!(kinds(&step["created"]), [("column", (1, 1))]);
    assert_eq!(hits(&step), [("jelly", (1, 1), 1)]);
}

#[test]
fn a_cell_loses_one_layer_a_step_however_many_things_cover_it() {
    let board = "
        _ =  _  _
        R R+ _  R+";
    let fields = json!({"jelly": ["0000", "0030"], "crates": ["0300", "0000"]});
    let step = first_step(board, fields, swap((1, 3), (1, 2)));
    assert_eq!(hits(&step), [("crate", (0, 1), 2), ("jelly", (1, 2), 2)]);
}

#[test]
fn a_lock_or_a_crate_shields_the_jelly_under_it() {
    let board = "
        = _ _ _
        R R G R";
    let fields = json!({"jelly": ["1000", "0100"], "locks": ["0000", "0100"]});
    let step = first_step(board, fields, swap((1, 3), (1, 2)));
    assert_eq!(hits(&step), [("crate", (0, 0), 0), ("lock", (1, 1), 0)]);
    assert_eq!(step["board"]["jelly"], json!(["1000", "0100"]));
}

#[test]
fn a_locked_tile_matches_but_loses_only_its_lock() {
    let board = "
        B Y B _ : _ Y _ _
        R R G R : B R B G";
    let step = first_step(board, json!({"locks": ["0000", "0100"]}), swap((1, 3), (1, 2)));
    assert_eq!(cells(&step["matches"][0]["cells"]), [(1, 0), (1, 1), (1, 2)]);
    assert_eq!(hits(&step), [("lock", (1, 1), 0)]);
    assert_leaves(&step, board);
    assert_eq!(step["points"], 40);
}

#[test]
fn a_run_of_locked_tiles_scores_once_and_the_turn_ends() {
    let fields = json!({"locks": ["99099", "00000"]});
    let board = "
        R R G R R
        _ _ R _ _";
    let steps = steps(board, fields, swap((1, 2), (0, 2)));
    assert_eq!(points(&steps), [20]);
    assert_eq!(steps[0]["board"]["locks"], json!(["88088", "00000"]));
}

#[test]
fn a_run_of_locked_tiles_cannot_stand_at_the_start() {
    let level = json!({"shape": ["RRR#", "####"], "locks": ["1110", "0000"]});
    assert_eq!(refused(&level).code(), "board_has_matches");
}

#[test]
fn tiles_fall_past_a_locked_tile_and_a_crate() {
    let board = "
        B Y _ _ : _ _ _ _
        G = _ _ : G = _ _
        R R G R : B Y _ G";
    let fields = json!({"locks": ["0000", "1000", "0000"], "crates": ["0000", "0200", "0000"]});
    assert_leaves(&first_step(board, fields, swap((2, 3), (2, 2))), board);
}

#[test]
fn a_tile_freed_in_a_step_falls_in_that_step() {
    let board = "
        R _ : _ _
        R _ : _ _
        G R : R G";
    let step = first_step(board, json!({"locks": ["10", "00", "00"]}), swap((2, 1), (2, 0)));
    assert_leaves(&step, board);
}

#[test]
fn a_locked_special_does_not_fire() {
    let board = "
        _  _ _ _ : _  _ _ _
        R| R G R : R| _ _ G";
    let step = first_step(board, json!({"locks": ["0000", "1000"]}), swap((1, 3), (1, 2)));
    assert_eq!(kinds(&step["blasts"]), []);
    assert_leaves(&step, board);
}

#[test]
fn a_crate_loses_a_layer_to_a_match_beside_it_but_not_to_one_at_its_corner() {
    let board = "
        R R G R : _ _ _ G
        = = _ = : = _ _ =";
    let step = first_step(board, json!({"crates": ["0000", "2101"]}), swap((0, 3), (0, 2)));
    assert_eq!(hits(&step), [("crate", (1, 0), 1), ("crate", (1, 1), 0)]);
    assert_eq!(cells(&step["cleared"]), [(0, 0), (0, 1), (0, 2), (1, 1)]);
    assert_leaves(&step, board);
    assert_eq!(step["points"], 60, "a crate scores nothing");
}

#[test]
fn a_blast_goes_through_crates_and_spares_those_beside_it() {
    let board = "
        R- = _ _ : x x x x
        =  _ _ _ : _ _ _ _
        G  G _ G : _ _ _ _";
    assert_clears(&first_step(board, json!({}), hammer((0, 0))), board);
}

#[test]
fn a_crate_breaks_a_run() {
    let board = "
        R R = _ R
        G G _ G _";
    assert_eq!(Table::drawn(board, json!({})).refusal(swap((0, 4), (0, 3))), "no_match");
}
