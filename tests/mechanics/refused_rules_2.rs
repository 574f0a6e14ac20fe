//! What is refused of the fields that came with rules 2, and what the designer is told.

use match3::{Move, Special};
use serde_json::{Value, json};

use crate::catalogue::{piece, placed};
use crate::refused_levels::{bad_board, bad_request};
use crate::scene::{link, position, positions};
use crate::table::accepted;

const HOLE: &str = "row 1, col 2 is a hole";
const OFF: &str = "row 3, col 0 is off";

/// On 3 x 4 cells, with a hole at row 1, col 2.
fn holed(mut level: Value) -> Value {
    level["shape"] = json!(["####", "##.#", "####"]);
    level
}

fn kind(slot: &str, mut traits: Value) -> Value {
    (traits["name"], traits["slot"]) = (json!("x"), json!(slot));
    json!({"pieces": [traits]})
}

/// A body that a blast breaks.
fn body(mut traits: Value) -> Value {
    traits["hit_by"] = json!(["blast"]);
    kind("body", traits)
}

fn table(entries: Value) -> Value {
    let pieces = [piece("sand"), piece("fossil"), piece("biscuit")];
    json!({"tables": [{"name": "t", "entries": entries}], "pieces": pieces})
}

#[test]
fn each_number_is_accepted_at_its_bound_and_refused_past_it() {
    type Build = fn(i64) -> Value;
    let cases: [(&str, i64, Build); 12] = [
        ("pieces[0].countdown", 999, |n| body(json!({"countdown": n}))),
        ("pieces[0].at[0].layers", 999, |n| {
            body(json!({"at": [{"row": 0, "col": 0, "layers": n}]}))
        }),
        ("pieces[0].emits.every", 1000, |n| body(json!({"emits": {"tile": "R", "every": n}}))),
        ("pieces[0].emits.count", 16, |n| body(json!({"emits": {"tile": "R", "count": n}}))),
        ("tables[0].entries[0].weight", 65_536, |n| table(json!([{"weight": n}]))),
        ("tables[0].entries[0].layers", 9, |n| table(json!([{"piece": "crate", "layers": n}]))),
        ("tables[0].entries[0].total", 1_000_000, |n| table(json!([{"total": n}]))),
        ("tables[0].entries[0].every", 1_000_000, |n| table(json!([{"every": n}]))),
        ("tables[0].entries[0].most_on_board", 1_000_000, |n| table(json!([{"most_on_board": n}]))),
        ("tables[0].entries[0].least_on_board", 1_000_000, |n| {
            table(json!([{"least_on_board": n}]))
        }),
        ("end_bonus.points", 1_000_000, |n| json!({"end_bonus": {"points": n}})),
        ("boosters.free_swap", 1000, |n| json!({"boosters": {"free_swap": n}})),
    ];
    for (field, most, level) in cases {
        accepted(&level(most));
        for outside in [-1, most + 1, i64::MAX] {
            bad_request(level(outside), field, &format!(" to {most}"));
        }
    }
}

#[test]
fn each_list_is_accepted_at_its_limit_and_refused_past_it() {
    type Entry = fn(i32) -> Value;
    let cases: [(&str, i32, Entry); 8] = [
        ("pieces", 32, |n| json!({"name": n.to_string(), "slot": "body"})),
        ("tables", 32, |n| json!({"name": n.to_string(), "entries": [{"tile": "R"}]})),
        ("deals", 32, |n| json!({"table": "t", "cells": positions(&[(n / 8, n % 8 * 2)])})),
        ("portals", 1024, |_| link((0, 0), (0, 1))),
        ("spawners", 1024, |_| position((0, 0))),
        ("exits", 1024, |_| position((0, 0))),
        ("walls", 2048, |_| link((0, 0), (0, 1))),
        (
            "conveyors",
            64,
            |n| json!({"cells": positions(&[(n / 8, n % 8 * 2), (n / 8, n % 8 * 2 + 1)])}),
        ),
    ];
    for (field, most, entry) in cases {
        let level = |length| {
            let mut level = table(json!([{"tile": "R"}, {"tile": "G"}, {"tile": "B"}]));
            (level["rows"], level["cols"]) = (json!(9), json!(16));
            level[field] = (0..length).map(entry).collect();
            level
        };
        accepted(&level(most));
        bad_request(level(most + 1), field, &format!("limit is {most}"));
    }
    let entries = |length| table(json!(vec![json!({"tile": "R"}); length]));
    accepted(&entries(32));
    bad_request(entries(33), "tables[0].entries", "limit is 32");
}

#[test]
fn a_name_is_plain_and_its_own() {
    let named = |name: &str| json!({"pieces": [{"name": name, "slot": "body"}]});
    accepted(&named("Old oak_2-b.c"));
    accepted(&named(&"x".repeat(64)));
    for name in ["", "a\u{202E}b", "a/b", &"x".repeat(65)] {
        bad_request(named(name), "pieces[0].name", "1 to 64");
    }
    bad_request(named("crate"), "pieces[0].name", "is taken");
    bad_request(json!({"pieces": [piece("ice"), piece("ice")]}), "pieces[1].name", "is taken");
    let table = json!({"name": "t", "entries": [{"tile": "R"}]});
    bad_request(json!({"tables": [table, table]}), "tables[1].name", "is taken");
}

#[test]
fn traits_must_not_contradict_each_other() {
    let cases = [
        ("floor", json!({"falls": true}), "falls", "a body or a cover"),
        ("buried", json!({"swaps": true}), "swaps", "a body or a cover"),
        ("floor", json!({"stops_blasts": true}), "stops_blasts", "a body or a cover"),
        ("body", json!({"hides": true}), "hides", "for a cover"),
        ("cover", json!({"coats": true}), "coats", "for a floor"),
        ("buried", json!({"hit_by": ["blast"]}), "hit_by", "never hit"),
        ("buried", json!({"spreads": true}), "spreads", "from the start"),
        ("body", json!({"hit_by": ["match"]}), "hit_by", "beside"),
        ("body", json!({"color": "R"}), "color", "needs a hit_by"),
        ("body", json!({"endless": true}), "endless", "needs a hit_by"),
        ("body", json!({"emits": {"tile": "R"}}), "emits", "needs a hit_by"),
    ];
    for (slot, traits, field, words) in cases {
        bad_request(kind(slot, traits), &format!("pieces[0].{field}"), words);
    }
    let endless = body(json!({"endless": true, "leaves": {"tile": "R"}}));
    bad_request(endless, "pieces[0].leaves", "never breaks");
}

#[test]
fn a_piece_needs_a_free_slot_on_a_cell() {
    let at = |cell| holed(json!({"pieces": [placed("ice", cell)]}));
    bad_board(at((1, 2)), "pieces[0].at[0]", HOLE);
    bad_board(at((3, 0)), "pieces[0].at[0]", OFF);
    bad_board(holed(body(json!({"layers": ["0000", "0010", "0000"]}))), "pieces[0].layers", HOLE);
    let wide = json!({"at": [{"row": 0, "col": 1, "rows": 2, "cols": 2}]});
    bad_board(holed(body(wide)), "pieces[0].at[0]", HOLE);

    for [one, other] in [["gift", "keg"], ["ice", "cage"], ["sand", "grass"], ["fossil"; 2]] {
        let mut pieces = [placed(one, (2, 1)), placed(other, (2, 1))];
        pieces[1]["name"] = json!("other");
        bad_board(json!({"pieces": pieces}), "pieces[1].at[0]", "row 2, col 1");
    }
    let stacked = ["gift", "cage", "sand", "fossil"].map(|name| placed(name, (2, 1)));
    accepted(&json!({"pieces": stacked}));

    let gift = [placed("gift", (0, 1))];
    bad_board(
        json!({"shape": ["#@##", "####"], "pieces": gift}),
        "pieces[0].at[0]",
        "row 0, col 1",
    );
    let bomb = json!({"row": 0, "col": 1, "kind": "bomb"});
    bad_board(json!({"specials": [bomb], "pieces": gift}), "specials[0]", "row 0, col 1");
}

#[test]
fn a_piece_of_several_cells_cannot_move() {
    let at = json!([{"row": 2, "col": 1, "cols": 2}]);
    let mut conveyed = body(json!({"at": at}));
    conveyed["conveyors"] = json!([{"cells": positions(&[(2, 2), (2, 3)])}]);
    for level in [
        body(json!({"at": at, "falls": true})),
        body(json!({"at": at, "swaps": true})),
        conveyed.clone(),
    ] {
        bad_board(level, "pieces[0].at[0]", "row 2, col 1 has several cells");
    }
    conveyed["pieces"][0]["slot"] = json!("floor");
    accepted(&conveyed);
}

#[test]
fn a_piece_has_a_countdown_only_if_its_kind_has() {
    let level = body(json!({"at": [{"row": 0, "col": 0, "countdown": 5}]}));
    bad_request(level, "pieces[0].at[0].countdown", "its kind has none");
}

#[test]
fn the_blast_that_a_piece_leaves_needs_no_tile_and_stands_alone() {
    let leaves = |entry| body(json!({"leaves": entry}));
    let known = "row column bomb seeker rainbow line_line line_bomb bomb_bomb seeker_seeker";
    for blast in known.split(' ').chain(["rainbow_rainbow"]) {
        accepted(&leaves(json!({"blast": blast})));
    }
    bad_request(leaves(json!({"blast": "line_rainbow"})), "pieces[0].leaves.blast", "one of row");
    bad_request(leaves(json!({"blast": "bomb", "tile": "R"})), "pieces[0].leaves.blast", "alone");
}

#[test]
fn a_table_needs_entries_with_a_meaning() {
    let cases = [
        (json!({"least_on_board": 3, "most_on_board": 2}), "least_on_board", "above"),
        (json!({"tile": "@", "special": "bomb"}), "special", "a drop"),
        (json!({"tile": "*", "special": "bomb"}), "special", "a rainbow"),
        (json!({"tile": "="}), "tile", "one letter"),
        (json!({"piece": "biscuit", "tile": "R"}), "piece", "is no cover"),
        (json!({"piece": "biscuit", "special": "row"}), "piece", "is no cover"),
        (json!({"piece": "fossil"}), "piece", "is buried"),
        (json!({"piece": "sand"}), "piece", "is a floor"),
        (json!({"piece": "bisquit"}), "piece", "no piece called \"bisquit\""),
        (json!({"layers": 2}), "layers", "of a piece"),
        (json!({"blast": "bomb"}), "blast", "only in leaves"),
        (json!({"count": 2}), "count", "only in emits"),
    ];
    for (entry, field, words) in cases {
        bad_request(table(json!([entry])), &format!("tables[0].entries[0].{field}"), words);
    }
    bad_request(table(json!([])), "tables[0].entries", "at least one");
    bad_request(table(json!([{"weight": 65_536}, {"weight": 1}])), "tables[0].entries", "65536");

    let leaves = |entry| body(json!({"leaves": entry}));
    let least = leaves(json!({"least_on_board": 1}));
    bad_request(least, "pieces[0].leaves.least_on_board", "only in a table");
    let floor = leaves(json!({"piece": "jelly", "tile": "R"}));
    bad_request(floor, "pieces[0].leaves.piece", "is no cover");
}

#[test]
fn there_is_one_weight_for_each_colour_and_their_sum_is_bounded() {
    accepted(&json!({"colors": 4, "weights": vec![16_384; 4]}));
    bad_request(json!({"weights": [1, 1, 1, 1]}), "weights", "one for each");
    bad_request(json!({"weights": [0, 0, 0, 0, 0]}), "weights", "from 1 to 65536");
    bad_request(json!({"weights": [65_536, 1, 0, 0, 0]}), "weights", "from 1 to 65536");
    bad_request(json!({"weights": [-1, 1, 1, 1, 1]}), "weights", "from 0 to 65536");
}

#[test]
fn a_deal_needs_a_table_with_a_colour_and_cells_of_its_own() {
    let level = |tile, deals: &[(&str, _)]| {
        let deal = |&(name, cell): &(&str, _)| json!({"table": name, "cells": positions(&[cell])});
        let tables = json!([{"name": "t", "entries": [{"tile": tile}]}]);
        holed(json!({"tables": tables, "deals": Vec::from_iter(deals.iter().map(deal))}))
    };
    bad_request(level("R", &[("u", (0, 0))]), "deals[0].table", "no table called \"u\"");
    bad_request(level("@", &[("t", (0, 0))]), "deals[0].table", "nothing to deal");
    bad_board(level("R", &[("t", (1, 2))]), "deals[0].cells[0]", HOLE);
    bad_board(level("R", &[("t", (0, 1)); 2]), "deals[1].cells", "row 0, col 1");
}

#[test]
fn portals_spawners_exits_and_conveyors_are_on_cells() {
    for (cell, words) in [((1, 2), HOLE), ((3, 0), OFF)] {
        let cases = [
            (json!({"portals": [link(cell, (0, 0))]}), "portals[0].from"),
            (json!({"portals": [link((0, 0), cell)]}), "portals[0].to"),
            (json!({"spawners": [position(cell)]}), "spawners[0]"),
            (json!({"exits": [position(cell)]}), "exits[0]"),
            (
                json!({"conveyors": [{"cells": positions(&[(0, 0), cell])}]}),
                "conveyors[0].cells[1]",
            ),
        ];
        for (level, field) in cases {
            bad_board(holed(level), field, words);
        }
    }
}

#[test]
fn a_cell_has_one_portal_out_and_one_table() {
    let portals = [link((2, 1), (0, 2)), link((2, 1), (0, 3))];
    bad_board(json!({"portals": portals}), "portals", "row 2, col 1");

    let spawner = |table| json!({"row": 0, "col": 1, "table": table});
    let mut level = table(json!([{"tile": "R"}]));
    level["spawners"] = json!([spawner("t"), position((0, 1))]);
    bad_board(level, "spawners", "row 0, col 1");
    bad_request(json!({"spawners": [spawner("u")]}), "spawners[0].table", "no table called");
}

#[test]
fn a_wall_is_between_two_neighbours() {
    let level = |from, to| holed(json!({"walls": [link(from, to)]}));
    accepted(&level((1, 1), (1, 2)));
    bad_board(level((2, 0), (3, 0)), "walls[0]", OFF);
    bad_board(level((0, 0), (1, 1)), "walls[0]", "row 0, col 0 and row 1, col 1");
    bad_board(level((0, 0), (0, 0)), "walls[0]", "not side by side");
}

#[test]
fn a_conveyor_is_a_loop_of_cells_that_are_on_no_other() {
    let belt = |cells: &[_]| json!({"cells": positions(cells)});
    bad_request(json!({"conveyors": [belt(&[(0, 0)])]}), "conveyors[0].cells", "at least two");
    let closed = json!({"conveyors": [belt(&[(0, 0), (0, 1), (0, 0)])]});
    bad_board(closed, "conveyors[0].cells[2]", "row 0, col 0");
    let crossed = json!({"conveyors": [belt(&[(0, 0), (0, 1)]), belt(&[(0, 1), (0, 2)])]});
    bad_board(crossed, "conveyors[1].cells[0]", "row 0, col 1");
}

#[test]
fn tiles_cannot_flow_in_a_circle_or_over_more_than_256_cells() {
    bad_board(holed(json!({"directions": ["....", "....", "..><"]})), "directions", "row 2, col ");
    bad_board(holed(json!({"portals": [link((2, 1), (0, 1))]})), "portals", ", col 1");

    let snake = |cols: i32| {
        let portals = Vec::from_iter((1..cols).map(|col| link((31, col - 1), (0, col))));
        json!({"rows": 32, "cols": cols, "portals": portals})
    };
    accepted(&snake(8));
    bad_board(snake(9), "portals", "more than 256 cells");
}

#[test]
fn a_goal_names_what_the_level_has_and_counts_it_once() {
    let level = |goals| json!({"pieces": [piece("ice"), piece("syrup")], "goals": goals});
    let cases = [
        (json!({"kind": "piece"}), "name", "is required"),
        (json!({"kind": "piece", "name": "eis"}), "name", "no piece called \"eis\""),
        (json!({"kind": "coat", "name": "ice"}), "name", "does not coat"),
        (json!({"kind": "coat", "name": "syrup", "count": 1}), "count", "leave it out"),
        (json!({"kind": "special", "special": "bomb"}), "count", "is required"),
        (json!({"kind": "special", "special": "ice", "count": 1}), "special", "one of line"),
    ];
    for (goal, field, words) in cases {
        bad_request(level(json!([goal])), &format!("goals[0].{field}"), words);
    }
    let twice = json!([{"kind": "locks"}, {"kind": "piece", "name": "lock", "count": 2}]);
    bad_request(level(twice), "goals[1]", "earlier goal");
}

#[test]
fn a_body_or_a_power_up_in_the_shape_needs_its_piece() {
    bad_board(json!({"shape": ["####", "#&##"]}), "shape", "row 1, col 1");
    bad_board(json!({"shape": ["####", "#!##"], "power_ups": true}), "shape", "row 1, col 1");
}

#[test]
fn a_level_that_asks_for_rules_1_has_nothing_of_rules_2() {
    bad_request(json!({"rules": 1, "gravity": "slide"}), "gravity", "came with rules 2");
    bad_request(json!({"rules": 1, "shape": ["####_"]}), "shape", "came with rules 2");
}

#[test]
fn rules_2_accepts_a_level_that_cannot_be_won() {
    accepted(&json!({"rules": 2, "goals": [{"kind": "jelly"}]}));
    accepted(&json!({"rules": 2, "goals": [{"kind": "color", "color": "N", "count": 1}]}));
    accepted(&json!({"rules": 2, "shape": ["####.#"], "jelly": ["000001"]}));
    accepted(&json!({"rules": 2, "shape": ["####", "#@##"]}));
}

#[test]
fn a_grant_has_at_most_32_specials() {
    let grant = |count| Move::grant("a", 0, &[], &vec![Special::Bomb; count]);
    assert!(grant(32).is_ok());
    assert_eq!(grant(33).unwrap_err().field(), Some("specials"));
}
