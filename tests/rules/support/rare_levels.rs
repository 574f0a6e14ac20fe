//! Levels made for rules that random levels seldom reach.

use serde_json::{Value, json};

pub fn all() -> [(&'static str, Value); 5] {
    [
        ("cover-of-one-colour-seals", cover_of_one_color()),
        ("hidden-tiles-count-for-limits", hidden_tiles_and_a_limit()),
        ("goals-stay-met-in-the-bonus", pieces_arriving_in_the_bonus()),
        ("buried-piece-leaves-in-piece-order", buried_piece_before_its_floor()),
        ("way-of-a-drop-ends-at-its-first-exit", exit_halfway_down()),
    ]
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

fn exit_halfway_down() -> Value {
    let seekers = [3, 4].map(|col| json!({"row": 2, "col": col, "kind": "seeker"}));
    json!({
        "shape": ["@####", "#####", "#####", "#####", "#####"],
        "exits": [{"row": 2, "col": 0}],
        "specials": seekers,
        "goals": [{"kind": "drops"}],
    })
}
