//! Levels made for rules that random levels seldom reach. They name no `rules`.

use serde_json::{Value, json};

use crate::twin::pos_json;

/// Those that rules 2 can play too.
pub fn of_rules_2() -> [(&'static str, Value); 6] {
    [
        ("cover-of-one-colour-seals", cover_of_one_color()),
        ("hidden-tiles-count-for-limits", hidden_tiles_and_a_limit()),
        ("goals-stay-met-in-the-bonus", pieces_arriving_in_the_bonus()),
        ("buried-piece-leaves-in-piece-order", buried_piece_before_its_floor()),
        ("way-of-a-drop-ends-at-its-first-exit", exit_halfway_down()),
        ("fuses-and-crates-arrive", arriving_pieces()),
    ]
}

pub fn of_rules_3() -> [(&'static str, Value); 12] {
    [
        ("pieces-by-chance-fall-back", no_room_but_in_order()),
        ("a-failed-deal-places-pieces-again", placing_that_kills_the_board()),
        ("seventeen-rounds", dominoes()),
        ("cannons-spend-the-turn", cannons(6, 1)),
        ("a-blast-that-is-put-off-is-forgotten", echo()),
        ("no-tile-slides-round-twice", whirlpool()),
        ("a-tile-rests-after-255-cells", long_slide()),
        ("pieces-that-do-nothing", idle_pieces()),
        ("no-gift-of-moves-in-the-bonus", gifts()),
        ("drops-meet-a-blocked-exit", blocked_exits()),
        ("a-large-body-leaves-its-cover-a-tile", covered_boulder()),
        ("a-cover-changes-its-tile", wheels()),
    ]
}

/// Each cell of the board fires blasts when it is hit, at once and later, and so hits the others.
pub fn cannons(side: usize, moves: u32) -> Value {
    let later = json!({"on": "hit", "blast": "bomb", "to": "anywhere", "count": 16});
    json!({"rows": side, "cols": side, "colors": 8, "move_limit": moves, "pieces": [{
        "name": "cannon", "slot": "floor", "endless": true, "hit_by": ["match", "blast"],
        "layers": vec!["1".repeat(side); side],
        "reactions": [{"on": "hit", "blast": "line_line"}, later],
    }]})
}

/// Once it is hit, the bell hits itself in every step.
fn echo() -> Value {
    json!({"shape": ["RRGR"], "colors": 8, "move_limit": 1, "pieces": [{
        "name": "bell", "slot": "floor", "endless": true, "hit_by": ["match", "blast"], "layers": ["1000"],
        "reactions": [{"on": "hit", "blast": "bomb", "to": "beside"}],
    }]})
}

/// Eight planks fill a row, which a random try almost never does.
fn no_room_but_in_order() -> Value {
    let row = |row| Vec::from_iter((0..32).map(|col| pos_json((row, col))));
    json!({"rows": 3, "cols": 32, "colors": 8, "jelly": ["0".repeat(32), "0".repeat(32), "1".repeat(32)], "pieces": [
        {"name": "plank", "slot": "floor", "hit_by": ["match"], "at": [{"count": 8, "cols": 4, "within": row(0)}]},
        {"name": "bone", "slot": "buried", "at": [{"count": 8, "cols": 4}]},
    ]})
}

/// A rock anywhere but at an end leaves no room for a swap.
fn placing_that_kills_the_board() -> Value {
    json!({"shape": ["#####"], "pieces": [{"name": "rock", "slot": "body", "at": [{"count": 1}]}]})
}

/// Each kind breaks when the one before it has.
fn dominoes() -> Value {
    let domino = |n: i32| {
        let way = match n {
            0 => json!({"by": "cleared", "color": "R"}),
            _ => json!({"by": "cleared", "piece": (n - 1).to_string()}),
        };
        json!({"name": n.to_string(), "slot": "floor", "hit_by": [way], "at": [pos_json((n / 5, n % 5))]})
    };
    json!({"rows": 4, "cols": 5, "colors": 4, "pieces": Vec::from_iter((0..18).map(domino))})
}

/// Nothing new comes, and what slides off the lower row comes back by a portal.
fn whirlpool() -> Value {
    let portal = |from, to| json!({"from": pos_json(from), "to": pos_json(to)});
    json!({
        "shape": ["R..RRGR", ".__....", "..__..."],
        "gravity": "slide",
        "holes_stop": true,
        "portals": [portal((1, 1), (0, 0))],
        "spawners": Vec::from_iter((3..7).map(|col| pos_json((0, col)))),
    })
}

/// One tile zigzags down nine strips of empty cells, which portals join.
fn long_slide() -> Value {
    let mut shape = Vec::from_iter((0..32).map(|row| ["_..", "._."][row % 2].repeat(9) + "...."));
    shape[0] = format!("R{}RRGR", &shape[0][1..27]);
    let portal = |strip: i32| json!({"from": pos_json((31, 3 * strip + 1)), "to": pos_json((0, 3 * strip + 3))});
    json!({
        "shape": shape,
        "gravity": "slide",
        "holes_stop": true,
        "portals": Vec::from_iter((0..8).map(portal)),
        "spawners": Vec::from_iter((27..31).map(|col| pos_json((0, col)))),
        "move_limit": 1,
    })
}

/// The walls mind no hammer, and the covered walker takes no step.
fn idle_pieces() -> Value {
    json!({"rows": 4, "cols": 5, "colors": 4, "boosters": {"hammer": 9, "row": 9}, "pieces": [
        {"name": "wall", "slot": "body", "endless": true, "hit_by": ["blast"], "at": [{"row": 2, "col": 0, "rows": 2, "cols": 4}]},
        {"name": "walker", "slot": "body", "endless": true, "hit_by": ["beside"], "at": [{"row": 1, "col": 4}],
         "reactions": [{"on": "hit", "put": {"piece": "lock"}}, {"on": "hit", "step": "random"}]},
    ]})
}

fn gifts() -> Value {
    let gift = json!({
        "name": "gift", "slot": "floor", "hit_by": ["match", "blast"], "layers": vec!["1111"; 4],
        "reactions": [{"on": "break", "add": {"moves": 1}}, {"on": "break", "add": {"moves": 1, "points": 5}}],
    });
    json!({
        "rows": 4, "cols": 4, "move_limit": 2, "pieces": [gift],
        "goals": [{"kind": "score", "count": 1}], "end_bonus": {"fire": true},
    })
}

fn blocked_exits() -> Value {
    json!({
        "shape": ["#@@##", "@@###", "=#=#=", "#####", "#####"],
        "exits": Vec::from_iter((0..5).map(|col| pos_json((2, col)))),
        "tables": [{"name": "default", "entries": [{"weight": 4}, {"tile": "@"}]}],
        "boosters": {"free_swap": 9, "hammer": 9},
    })
}

fn covered_boulder() -> Value {
    let ways = json!(["beside", "blast"]);
    json!({"rows": 4, "cols": 5, "colors": 4, "pieces": [
        {"name": "boulder", "slot": "body", "hit_by": ways, "at": [{"row": 2, "col": 1, "rows": 2, "cols": 2}]},
        {"name": "net", "slot": "cover", "at": [{"row": 3, "col": 1}], "reactions": [{"on": "move", "step": "random"}]},
    ]})
}

fn wheels() -> Value {
    let turning = |tile: &str| json!([{"on": "move", "put": {"tile": tile}}]);
    let emitting = |tile: &str| json!({"on": "move", "put": {"tile": tile}, "to": "anywhere"});
    json!({
        "shape": ["####Y", "#####", "#####", "####G"],
        "specials": [{"row": 3, "col": 0, "kind": "bomb"}],
        "gravity": "stop",
        "spawners": Vec::from_iter((0..4).map(|col| pos_json((0, col)))),
        "boosters": {"column": 9},
        "pieces": [
            {"name": "wheel", "slot": "cover", "at": [{"row": 3, "col": 0}], "reactions": turning("next")},
            {"name": "well", "slot": "floor", "at": [{"row": 0, "col": 4}], "reactions": [emitting("same"), emitting("next")]},
        ],
    })
}

fn cover_of_one_color() -> Value {
    let ice = json!({
        "name": "ice", "slot": "cover", "hit_by": ["match"], "color": "R", "falls": true,
        "swaps": true, "layers": ["0000", "1111", "1111", "1111"],
    });
    json!({"rows": 4, "cols": 4, "colors": 3, "pieces": [ice]})
}

fn hidden_tiles_and_a_limit() -> Value {
    let fog = json!({"name": "fog", "slot": "cover", "hides": true, "at": [{"row": 3, "col": 0, "cols": 4}]});
    json!({
        "shape": ["####", "####", "####", "RRRR"],
        "pieces": [fog],
        "tables": [{"name": "default", "entries": [{"tile": "R", "most_on_board": 6}, {}]}],
    })
}

fn pieces_arriving_in_the_bonus() -> Value {
    let entries = json!([{"weight": 12}, {"piece": "crate", "every": 1}]);
    json!({
        "shape": ["#####", "#####", "##=##", "#####"],
        "tables": [{"name": "default", "entries": entries}],
        "goals": [{"kind": "crates"}],
        "move_limit": 12,
        "end_bonus": {"fire": true},
    })
}

fn buried_piece_before_its_floor() -> Value {
    let everywhere = ["1111"; 4];
    json!({"rows": 4, "cols": 4, "pieces": [
        {"name": "coin", "slot": "buried", "leaves": {"tile": "W"}, "layers": everywhere},
        {"name": "sand", "slot": "floor", "hit_by": ["match"], "leaves": {"piece": "lock"}, "layers": everywhere},
    ]})
}

fn arriving_pieces() -> Value {
    let fuse = json!({"name": "fuse", "slot": "cover", "hit_by": ["match"], "falls": true, "swaps": true, "countdown": 4});
    json!({
        "rows": 4,
        "cols": 5,
        "pieces": [fuse],
        "tables": [{"name": "default", "entries": [{"weight": 3}, {"piece": "fuse"}, {"piece": "crate"}]}],
        "goals": [{"kind": "crates", "count": 2}],
    })
}

fn exit_halfway_down() -> Value {
    let seekers = [3, 4].map(|col| json!({"row": 2, "col": col, "kind": "seeker"}));
    json!({
        "shape": ["@####", "#####", "#####", "#####", "#####"],
        "exits": [{"row": 2, "col": 0}],
        "specials": seekers,
        "goals": [{"kind": "drops"}],
    })
}
