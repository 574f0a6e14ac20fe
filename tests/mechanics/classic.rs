//! Swaps, refusals and turns without mechanics.

use match3::Move;
use serde_json::json;

use crate::drawing::{list, points};
use crate::table::{Table, lap, parse, swap, under};

#[test]
fn the_worked_turns_have_exactly_their_steps() {
    let file = parse(include_str!("../data/turns.json"));
    assert!(!list(&file["cases"]).is_empty());
    for case in list(&file["cases"]) {
        let played = Move::from_json(case["swap"].to_string()).unwrap();
        let turn = Table::new(&under(1, case["level"].clone())).play(played);
        assert_eq!(turn["steps"], case["steps"], "{}", case["name"]);
    }
}

#[test]
fn a_swap_is_refused_by_the_first_reason_that_applies() {
    let board = "
        . = B _
        R R G R
        _ _ R _";
    let mut table = Table::drawn(board, json!({"locks": ["0000", "0000", "0010"]}));
    // Each of these breaks the rule after its own as well.
    let cases = [
        ((0, 0), (0, 4), "off_board"),
        ((-1, 0), (0, 0), "off_board"),
        ((i32::MIN, 0), (i32::MAX, 0), "off_board"),
        ((0, 0), (1, 1), "not_adjacent"),
        ((0, 0), (0, 0), "not_adjacent"),
        ((0, 1), (0, 0), "hole"),
        ((0, 1), (0, 2), "immovable"),
        ((2, 3), (2, 2), "immovable"),
    ];
    for (from, to, code) in cases {
        assert_eq!(table.refusal(swap(from, to)), code, "{from:?} to {to:?}");
    }
    assert_eq!(table.refusal(swap((2, 2), (1, 2))), "immovable", "though it would match");
    assert_eq!(table.refusal(swap((1, 0), (1, 1))), "no_match");
    table.game.finish();
    assert_eq!(table.refusal(swap((0, 0), (0, 4))), "game_over");
}

#[test]
fn a_refused_move_draws_nothing_from_the_stream() {
    let level = json!({"shape": ["RRGR"]});
    let (mut direct, mut fumbled) = (Table::new(&level), Table::new(&level));
    assert_eq!(fumbled.refusal(swap((0, 1), (0, 2))), "no_match");
    assert_eq!(fumbled.refusal(Move::shuffle()), "no_booster");
    assert_eq!(fumbled.play(lap()), direct.play(lap()));
}

#[test]
fn hints_list_each_swap_once_with_the_biggest_first() {
    let board = "
        G G _ G _
        _ _ R _ _
        R R _ R _";
    let hints: Vec<Move> =
        Table::drawn(board, json!({})).game.hints().into_iter().map(Move::from).collect();
    assert_eq!(hints, [swap((1, 2), (2, 2)), swap((0, 2), (0, 3)), swap((2, 2), (2, 3))]);
}

#[test]
fn a_cascade_stops_after_a_hundred_steps_and_the_board_is_shuffled() {
    let mut table = Table::drawn("R R G R", json!({"refills": "R".repeat(400)}));
    let turn = table.play(lap());
    assert_eq!(points(list(&turn["steps"])), Vec::from_iter((1..=100).map(|n| 60 * n)));
    assert_eq!(turn["shuffled"], true);
    // The only playable orders of three red tiles and a green one.
    let row = table.state()["board"]["tiles"][0].take();
    assert!(row == "RRGR" || row == "RGRR", "{row}");
}

#[test]
fn a_classic_game_finishes_at_its_move_limit() {
    let mut table = Table::treadmill(json!({"move_limit": 2}));
    table.play(lap());
    assert_eq!(table.standing(), "playing");
    table.play(lap());
    assert_eq!(table.standing(), "finished: move_limit");
}
