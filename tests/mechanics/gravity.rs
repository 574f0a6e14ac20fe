//! How things move under rules 2. `scene` says how to read the boards.

use serde_json::{Value, json};

use crate::catalogue::piece;
use crate::drawing::{At, at, cells, list};
use crate::scene::{Scene, assert_plays, link, positions, table};
use crate::table::swap;

fn with_a_pillar(gravity: &str) -> Value {
    json!({"gravity": gravity, "pieces": [piece("pillar")]})
}

#[track_caller]
fn fall_from(step: &Value, from: At) -> &Value {
    list(&step["falls"]).iter().find(|fall| at(&fall["from"]) == from).expect("a fall")
}

#[test]
fn through_takes_a_tile_past_what_is_fixed_and_reports_no_path() {
    let board = "
         G  B # #      #  # # #
        [&] Y # #  →  [&] B # #
         R  R # R      G  Y # #";
    let steps = assert_plays(board, with_a_pillar("through"));
    assert_eq!(fall_from(&steps[0], (0, 0)).get("path"), None);
}

#[test]
fn stop_leaves_a_cell_empty_behind_what_is_fixed() {
    let board = "
         G  B # #      G  # # #
        [&] Y # #  →  [&] B # #
         R  R # R      _  Y # #";
    assert_plays(board, with_a_pillar("stop"));
}

#[test]
fn slide_fills_it_from_the_side_once_the_straight_fall_is_done() {
    let board = "
         G  B # #      G  # # #
        [&] Y # #  →  [&] # # #
         R  R # R      B  Y # #";
    let steps = assert_plays(board, with_a_pillar("slide"));
    let fall = fall_from(&steps[0], (0, 1));
    assert_eq!((cells(&fall["path"]), &fall["tick"]), (vec![(0, 1), (1, 1), (2, 0)], &json!(0)));
}

#[test]
fn a_cell_stays_empty_when_all_three_above_it_are_fixed() {
    let board = "
         G   B   Y  #      G   B   Y  #
        [&] [&] [&] #  →  [&] [&] [&] #
         R   R   #  R      _   _   #  #";
    assert_plays(board, with_a_pillar("slide"));
}

#[test]
fn tiles_fall_through_holes_unless_holes_stop() {
    let board = "
        G # # #     # # # #
        . # # #  →  . # # #
        R R # R     G # # #";
    let steps = assert_plays(board, json!({"gravity": "stop"}));
    assert_eq!(cells(&fall_from(&steps[0], (0, 0))["path"]), [(0, 0), (2, 0)]);

    let board = "
        G # # #     G # # #
        . # # #  →  . # # #
        R R # R     _ # # #";
    assert_plays(board, json!({"gravity": "stop", "holes_stop": true}));
}

#[test]
fn tiles_fall_the_way_of_the_arrows() {
    assert_plays("G B R R # R Y  →  # # # G B # Y", json!({"directions": [">>>>>>>"]}));
    assert_plays("G B R R # R Y  →  G B # Y # # #", json!({"directions": ["<<<<<<<"]}));
    let board = "
        R R # R  →  G B # #
        G B # #     # # # #";
    assert_plays(board, json!({"directions": ["^^^^", "^^^^"]}));
}

#[test]
fn a_lane_can_turn_a_corner() {
    let board = "
        G B Y . . .     # # # . . .
        . . R R # R  →  . . G B Y #";
    assert_plays(board, json!({"directions": [">>v...", "..>>>>"]}));
}

#[test]
fn a_portal_feeds_its_far_end_in_place_of_a_spawner() {
    let fields = json!({"gravity": "stop", "portals": [link((0, 0), (0, 2))]});
    let steps = assert_plays("B . R R # R  →  # . B # # #", fields);
    assert_eq!(cells(&fall_from(&steps[0], (0, 0))["path"]), [(0, 0), (0, 2)]);
}

#[test]
fn a_wall_stops_falls_and_swaps_but_no_match() {
    let board = "
        G # # #  →  G # # #
        R R # R     _ # # #";
    assert_plays(board, json!({"walls": [link((0, 0), (1, 0)), link((1, 0), (1, 1))]}));

    let mut table = table("R R # R G G # G", json!({"walls": [link((0, 2), (0, 3))]}));
    assert_eq!(table.refusal(swap((0, 2), (0, 3))), "immovable");
}

#[test]
fn only_spawners_make_tiles() {
    assert_plays("R R # R  →  _ # _ #", json!({"spawners": positions(&[(0, 1)])}));
}

#[test]
fn a_tile_can_be_swapped_into_an_empty_cell() {
    assert_plays("R R _ R  →  # _ _ _", json!({"spawners": positions(&[(0, 0)])}));
}

#[test]
fn a_drop_leaves_only_at_an_exit() {
    let board = "
        @ @ # #  →  # # # #
        R R # R     @ # # #";
    let goals = json!([{"kind": "drops", "count": 5}]);
    let mut scene = Scene::new(board, json!({"exits": positions(&[(1, 1)]), "goals": goals}));
    scene.play_the_only_swap();
    assert_eq!(scene.table.remaining(), [4]);
}

#[test]
fn a_conveyor_takes_all_but_the_floor_one_cell_on_after_the_move() {
    let fields = json!({
        "conveyors": [{"cells": positions(&[(0, 4), (0, 5), (0, 6)])}],
        "pieces": [piece("cage"), piece("sand")],
    });
    let steps = assert_plays("R R # R ([G]) B Y  →  # # # # (Y) [G] B", fields);
    assert_eq!((steps.len(), &steps[1]["phase"]), (2, &json!("after_move")));
}

#[test]
fn a_match_that_a_conveyor_makes_is_played_in_the_same_turn() {
    let fields = json!({"conveyors": [{"cells": positions(&[(0, 6), (0, 8)])}]});
    let steps = assert_plays("R R # R G G B Y G  →  # # # # # # # Y B", fields);
    assert_eq!(cells(&steps[2]["cleared"]), [(0, 4), (0, 5), (0, 6)]);
}
