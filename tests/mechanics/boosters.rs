//! Hammers, shuffles and grants.

use match3::{Judgement, Move, verify};
use serde_json::{Value, json};

use crate::drawing::{assert_leaves, kinds, list, points, text};
use crate::table::{Table, grant, hammer, lap, parse, steps};

#[test]
fn a_hammer_destroys_one_tile_and_takes_a_turn_but_no_move() {
    let board = "
        B _ _ _ : _ _ _ _
        Y _ _ _ : B _ _ _
        G G _ G : G G _ G";
    let mut table = Table::drawn(board, json!({"boosters": {"hammer": 2}, "move_limit": 5}));
    let steps = table.steps(hammer((1, 0)));
    assert_eq!(kinds(&steps[0]["blasts"]), [("hammer", (1, 0))]);
    assert_leaves(&steps[0], board);
    assert_eq!(points(&steps), [20]);

    let state = table.state();
    assert_eq!([&state["turn"], &state["moves_left"], &state["boosters"]["hammer"]], [1, 5, 1]);
}

#[test]
fn a_match_that_forms_after_a_hammer_cascades_in_the_same_turn() {
    let board = "
        _ R _
        R G R";
    assert_eq!(points(&steps(board, json!({"refills": "BYGY"}), hammer((1, 1)))), [20, 120]);
}

#[test]
fn a_hammer_is_refused_in_order_and_is_not_spent() {
    let board = "R R G R .";
    let mut without = Table::drawn(board, json!({}));
    assert_eq!(without.refusal(hammer((0, 5))), "off_board");
    assert_eq!(without.refusal(hammer((0, 4))), "hole");
    assert_eq!(without.refusal(hammer((0, 0))), "no_booster");

    let mut table = Table::drawn(board, json!({"boosters": {"hammer": 1}}));
    assert_eq!(table.refusal(hammer((-1, 0))), "off_board");
    assert_eq!(table.refusal(hammer((0, 4))), "hole");
    assert_eq!(table.refusal(Move::shuffle()), "no_booster");
    table.play(hammer((0, 0)));
    assert_eq!(table.refusal(hammer((0, 0))), "no_booster");
    table.game.finish();
    assert_eq!(table.refusal(hammer((0, 5))), "game_over");
    assert_eq!(table.refusal(Move::shuffle()), "game_over");
}

#[test]
fn a_shuffle_moves_only_plain_tiles_and_costs_no_move() {
    let board = "
        R+ @ = * B
        R  G B Y R
        G  B Y R G
        B  Y R G B";
    let locks = ["00001", "00000", "00000", "00000"];
    let fields = json!({"boosters": {"shuffle": 1}, "move_limit": 5, "locks": locks});
    let mut table = Table::drawn(board, fields);
    let before = table.state()["board"].take();
    let turn = table.play(Move::shuffle());
    assert_eq!((&turn["steps"], &turn["shuffled"]), (&json!([]), &json!(true)));

    let state = table.state();
    let after = &state["board"];
    let bag = |board: &Value| {
        let mut tiles: Vec<_> =
            list(&board["tiles"]).iter().flat_map(|row| text(row).chars()).collect();
        tiles.sort_unstable();
        tiles
    };
    assert_ne!(after["tiles"], before["tiles"]);
    assert_eq!(bag(after), bag(&before));
    assert_eq!(after["tiles"][0], "R@=*B");
    assert_eq!(after["specials"], before["specials"]);
    assert_eq!([&state["turn"], &state["score"], &state["moves_left"]], [1, 0, 5]);
    assert_eq!(table.refusal(Move::shuffle()), "no_booster");
}

#[test]
fn under_rules_1_a_shuffle_that_finds_no_board_is_spent_and_play_goes_on() {
    // Only the brown tile fits between the locks. Brown is not dealt, and nearly every try puts
    // it on one of the many cells that come first.
    let mut level = parse(include_str!("../data/hard-to-shuffle.json"));
    (level["boosters"], level["rules"]) = (json!({"shuffle": 2}), json!(1));
    let mut table = Table::new(&level);
    let before = table.state()["board"].take();
    assert_eq!(table.play(Move::shuffle())["shuffled"], false);
    let state = table.state();
    assert_eq!((&state["board"], &state["boosters"]["shuffle"]), (&before, &json!(1)));
    assert_eq!(table.standing(), "playing");
}

#[test]
fn a_grant_adds_moves_and_boosters_and_leaves_the_board_alone() {
    let mut table = Table::treadmill(json!({"move_limit": 2, "boosters": {"hammer": 1}}));
    let before = table.state();
    let amounts = json!({"moves": 3, "boosters": {"hammer": 1, "shuffle": 4}});
    assert_eq!(table.play(grant("order-1", amounts))["steps"], json!([]));

    let after = table.state();
    assert_eq!([&after["turn"], &after["moves_left"]], [1, 5]);
    assert_eq!(
        after["boosters"],
        json!({"hammer": 2, "shuffle": 4, "row": 0, "column": 0, "free_swap": 0})
    );
    assert_eq!(after["board"], before["board"]);
    assert_ne!(after["digest"], before["digest"]);
}

#[test]
fn a_refused_grant_gives_nothing() {
    let mut table = Table::treadmill(json!({}));
    let both = json!({"moves": 1, "boosters": {"hammer": 1}});
    assert_eq!(table.refusal(grant("order-1", both.clone())), "invalid_request");
    assert_eq!(table.refusal(hammer((0, 0))), "no_booster");

    // Nor has it used up its id.
    table.play(grant("order-1", json!({"boosters": {"hammer": 1}})));
    table.game.finish();
    assert_eq!(table.refusal(grant("order-2", both)), "game_over");
}

#[test]
fn a_record_with_one_grant_id_twice_is_invalid() {
    let verdict = |second| {
        let moves = [grant("a", json!({"moves": 1})), lap(), grant(second, json!({"moves": 2}))];
        let record = json!({
            "level": {"shape": ["RRGR"], "move_limit": 1},
            "seed": "any",
            "moves": moves.map(|played| parse(&played.to_json())),
        });
        verify(record.to_string())
    };
    assert_eq!(verdict("b").result(), Judgement::Valid);
    let twice = verdict("a");
    assert_eq!(twice.result(), Judgement::Invalid);
    assert_eq!((twice.reason(), twice.index()), (Some("duplicate_grant"), Some(2)));
}
