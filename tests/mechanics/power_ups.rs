//! Specials with no colour. `scene` says how to read the boards.

use match3::{Move, Pos};
use serde_json::{Value, json};

use crate::catalogue::piece;
use crate::drawing::{At, kinds};
use crate::scene::{Scene, table};
use crate::table::swap;

fn fields() -> Value {
    json!({"power_ups": true, "allow_specials": ["line"], "move_limit": 5, "pieces": [piece("cage")]})
}

fn tap((row, col): At) -> Move {
    Move::tap(Pos::new(row, col))
}

#[test]
fn a_match_makes_one_with_no_colour() {
    let board = "
        . . R .  →  . . G  .
        R R G R     # # !| #";
    let steps = Scene::new(board, fields()).play(swap((0, 2), (1, 2)));
    assert_eq!(kinds(&steps[0]["created"]), [("column", (1, 2))]);
}

#[test]
fn a_tap_fires_it_and_costs_a_move() {
    let mut scene = Scene::new("G !- B Y  →  # # # #", fields());
    assert_eq!(scene.table.game.taps(), [Pos::new(0, 1)]);
    assert_eq!(kinds(&scene.play(tap((0, 1)))[0]["blasts"]), [("row", (0, 1))]);
    assert_eq!(scene.table.game.moves_left(), Some(4));
}

#[test]
fn a_swap_with_any_tile_fires_it_where_it_lands() {
    let steps = Scene::new("G !+ B Y R  →  G # # # R", fields()).play(swap((0, 1), (0, 2)));
    assert_eq!(kinds(&steps[0]["blasts"]), [("bomb", (0, 2))]);
}

#[test]
fn two_that_are_swapped_combine() {
    let steps = Scene::new("G !- !| B  →  # # # #", fields()).play(swap((0, 1), (0, 2)));
    assert_eq!(kinds(&steps[0]["blasts"]), [("line_line", (0, 2))]);
}

#[test]
fn a_tapped_rainbow_takes_the_commonest_colour() {
    Scene::new("G B * G Y  →  # B # # Y", fields()).play(tap((0, 2)));
}

#[test]
fn a_tap_is_refused_in_order() {
    let mut table = table("!- G [!+] .", fields());
    assert_eq!(table.game.taps(), [Pos::new(0, 0)]);
    for (col, code) in [(4, "off_board"), (3, "hole"), (1, "no_power_up"), (2, "immovable")] {
        assert_eq!(table.refusal(tap((0, col))), code);
    }
    table.game.finish();
    assert_eq!(table.refusal(tap((0, 4))), "game_over");
}

#[test]
fn a_special_with_a_colour_cannot_be_tapped() {
    for rules in [1, 2] {
        let mut table = table("R- R # R", json!({"rules": rules, "weights": []}));
        assert_eq!(table.refusal(tap((0, 0))), "no_power_up");
    }
}

#[test]
fn a_special_goal_counts_each_that_fires() {
    let mut fields = fields();
    let goal = |special| json!({"kind": "special", "special": special, "count": 5});
    fields["goals"] = json!([goal("line"), goal("bomb"), goal("seeker")]);
    let mut table = table("!- G !| B !+", fields);
    table.play(tap((0, 0)));
    assert_eq!(table.remaining(), [3, 4, 5]);
}
