//! The slowest records that have been found for rules 2 and 3, against the slowest of rules 1.

use std::fs;
use std::path::Path;
use std::time::Instant;

use match3::verify;
use serde_json::{Value, json};

use crate::shared::Target::AtMost;
use crate::shared::*;

/// The seconds that it takes to verify a game of one booster, until its effort ends it.
fn seconds(level: &Value, booster: &str) -> f64 {
    let played = |turn: u32| match (turn % 1000, booster) {
        (0, _) => {
            json!({"kind": "grant", "grant_id": turn.to_string(), "boosters": {booster: 1000}})
        }
        (_, "shuffle") => json!({"kind": "boost", "booster": booster}),
        _ => {
            json!({"kind": "boost", "booster": booster, "at": {"row": 31 - turn % 3, "col": turn * 7 % 32}})
        }
    };
    let record =
        json!({"level": level, "seed": "a", "moves": Vec::from_iter((0..9999).map(played))})
            .to_string();
    let began = Instant::now();
    assert_eq!(verify(record).reason(), Some("game_over"));
    began.elapsed().as_secs_f64()
}

/// Reactions that set each other off. Each level leans on one effect, at the greatest size.
fn levels_of_rules_3() -> [Value; 6] {
    let everywhere = vec!["1".repeat(32); 32];
    let endless = |slot: &str, layers: &[String], reactions: Vec<Value>| json!({"name": slot, "slot": slot, "endless": true, "hit_by": ["blast"], "layers": layers, "reactions": reactions});
    let eight = |reaction: Value| vec![reaction; 8];
    let seekers = eight(json!({"on": "hit", "blast": "seeker_seeker"}));
    let coat = |n: u32| json!({"name": format!("c{n}"), "slot": "floor", "coats": {"from": "crossing"}, "at": [{"row": 0, "col": n}]});
    let coat_goal = |n: u32| json!({"kind": "coat", "name": format!("c{n}")});
    let mut below_the_top = everywhere.clone();
    below_the_top[0] = "0".repeat(32);
    let with_coats = |reactions: Vec<Value>| {
        Vec::from_iter((0..31).map(coat).chain([endless("floor", &below_the_top, reactions)]))
    };
    let mut checkered = Vec::from_iter((0..32).map(|row| ["10", "01"][row % 2].repeat(16)));
    checkered[..2].fill("0".repeat(32));
    let mut walking = eight(json!({"on": "hit", "step": "random", "count": 16}));
    walking[0] = json!({"on": "hit", "blast": "bomb_bomb"});
    let from_afar = Vec::from_iter(
        "RGBYPOWN".chars().map(|color| json!({"by": "cleared", "color": color, "to": "one"})),
    );
    let limited = |color: char| json!({"tile": color, "most_on_board": 1000});
    [
        json!({"pieces": [endless("floor", &everywhere, seekers.clone())]}),
        json!({"pieces": with_coats(seekers), "goals": Vec::from_iter((0..12).map(coat_goal))}),
        json!({"pieces": with_coats(eight(json!({"on": "hit", "blast": "line_bomb"})))}),
        json!({"pieces": [endless("body", &checkered, walking)]}),
        json!({
            "pieces": [endless("floor", &everywhere, eight(json!({"on": "hit", "put": {"table": "t"}, "to": "anywhere", "count": 16})))],
            "tables": [{"name": "t", "entries": [limited('R'), limited('G')]}],
        }),
        json!({"pieces": [{
            "name": "counter", "slot": "floor", "endless": true, "hit_by": from_afar, "layers": everywhere,
            "reactions": [{"on": "hit", "blast": "rainbow_rainbow"}],
        }]}),
    ]
    .map(|mut level| {
        (level["rules"], level["colors"], level["continues"]) = (3.into(), 8.into(), 1.into());
        (level["rows"], level["cols"], level["move_limit"]) = (32.into(), 32.into(), 1.into());
        level
    })
}

pub fn run() {
    let everywhere = vec!["1".repeat(32); 32];
    let floor = |row| json!({"name": format!("f{row}"), "slot": "floor", "endless": true, "hit_by": ["beside"], "at": [{"row": row, "col": 0}]});
    let portal =
        |col: u32| json!({"from": {"row": 31, "col": col}, "to": {"row": 0, "col": col + 1}});
    let emits = json!({"count": 16, "to": "anywhere"});
    let levels = [
        json!({"colors": 3, "gravity": "slide", "portals": Vec::from_iter((0..32).filter(|col| col % 4 != 3).map(portal))}),
        json!({"colors": 3, "pieces": [{"name": "c", "slot": "floor", "coats": true, "hit_by": ["match"], "layers": everywhere}]}),
        json!({"colors": 8, "pieces": [{"name": "e", "slot": "floor", "endless": true, "hit_by": ["match", "blast"], "emits": emits, "layers": everywhere}]}),
        json!({
            "colors": 8,
            "power_ups": true,
            "pieces": Vec::from_iter((0..32).map(floor)),
            "tables": [{"name": "default", "entries": [{"tile": "*"}, {"special": "row"}, {}]}],
        }),
        json!({"shape": vec!["*".repeat(32); 32], "pieces": Vec::from_iter((0..32).map(floor)), "tables": [{"name": "default", "entries": [{"tile": "*"}]}]}),
    ]
    .map(|mut level| {
        if level["shape"].is_null() {
            level["shape"] = json!(vec!["#".repeat(32); 32]);
        }
        level
    });
    let hard_to_shuffle =
        fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/hard-to-shuffle.json"));
    let hard_to_shuffle = serde_json::from_slice(&hard_to_shuffle.unwrap()).unwrap();
    let slowest = |levels: &[Value]| levels.iter().map(|it| seconds(it, "row")).fold(0.0, f64::max);
    let [first, second, third] = medians(3, || {
        [seconds(&hard_to_shuffle, "shuffle"), slowest(&levels), slowest(&levels_of_rules_3())]
    });
    for (rules, later) in [(2, second), (3, third)] {
        row(
            &format!("`verify`: the slowest record of rules {rules}"),
            &format!("{later:.2} s; of rules 1 {first:.2} s"),
            later / first,
            AtMost(1.5),
        );
    }
}
