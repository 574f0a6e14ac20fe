//! The boosters and the grants that rules 2 adds. `scene` says how to read the boards.

use match3::{Move, Pos, Swap};
use serde_json::{Value, json};

use crate::catalogue::piece;
use crate::drawing::{At, list};
use crate::scene::{Scene, table};
use crate::table::{Table, grant};

fn fields() -> Value {
    let boosters = json!({"row": 1, "column": 1, "free_swap": 1});
    json!({"boosters": boosters, "move_limit": 5, "pieces": [piece("pillar")]})
}

fn free_swap(from: At, to: At) -> Move {
    Move::free_swap(Swap { from: Pos::new(from.0, from.1), to: Pos::new(to.0, to.1) })
}

#[test]
fn each_is_spent_and_costs_no_move() {
    let row = "
        G B Y G  →  # # # #
        R R # R     R R # R";
    let column = "
        G B Y G  →  G B # G
        R R # R     R R # R";
    let swapped = "
        G B Y G  →  B G Y G
        R R # R     R R # R";
    let cases = [
        ("row", row, Move::row(Pos::new(0, 2))),
        ("column", column, Move::column(Pos::new(0, 2))),
        ("free_swap", swapped, free_swap((0, 0), (0, 1))),
    ];
    for (name, board, played) in cases {
        let mut scene = Scene::new(board, fields());
        scene.play(played.clone());
        let state = scene.table.state();
        assert_eq!([&state["boosters"][name], &state["moves_left"]], [0, 5], "{name}");
        assert_eq!(scene.table.refusal(played), "no_booster");
    }
}

#[test]
fn none_is_spent_where_it_would_change_nothing() {
    let board = "
        [&] [&] [&] [&] [&]
         R   R   #   R  [&]";
    let mut table = table(board, fields());
    assert_eq!(table.refusal(Move::row(Pos::new(0, 0))), "no_effect");
    assert_eq!(table.refusal(Move::column(Pos::new(1, 4))), "no_effect");
    assert_eq!(table.refusal(free_swap((1, 0), (1, 1))), "no_effect");
    assert_eq!(table.refusal(free_swap((1, 0), (0, 0))), "immovable");
}

#[test]
fn a_booster_does_not_run_a_countdown_down() {
    let mut fields = fields();
    fields["pieces"] = json!([piece("fuse")]);
    Scene::new("R R # R B [G1]  →  R R # R # [G1]", fields).play(Move::column(Pos::new(0, 4)));
}

#[test]
fn a_grant_puts_its_specials_on_plain_tiles() {
    let mut table = table("R+ R+ G R+ [&] B", fields());
    let too_many = grant("a", json!({"specials": ["row", "row", "row"]}));
    assert_eq!(table.refusal(too_many), "no_effect");

    let steps = table.steps(grant("a", json!({"specials": ["row", "column"]})));
    let placed = list(&steps[0]["placed"]);
    assert_eq!(Vec::from_iter(placed.iter().map(|one| &one["special"])), ["row", "column"]);
    assert_eq!(steps[0]["board"]["tiles"], json!(["RRGR&B"]));
    assert_eq!((list(&steps[0]["board"]["specials"]).len(), steps.len()), (5, 1));
}

#[test]
fn a_game_of_rules_1_cannot_be_granted_any_of_them() {
    let mut table = Table::treadmill(json!({"rules": 1}));
    assert_eq!(table.refusal(grant("a", json!({"specials": ["bomb"]}))), "invalid_request");
    for name in ["row", "column", "free_swap"] {
        assert_eq!(table.refusal(grant("a", json!({"boosters": {name: 1}}))), "invalid_request");
    }
}
