//! The slowest records that have been found for rules 2, against the slowest of rules 1.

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
    let [later, first] = medians(3, || {
        [
            levels.iter().map(|level| seconds(level, "row")).fold(0.0, f64::max),
            seconds(&hard_to_shuffle, "shuffle"),
        ]
    });
    row(
        "`verify`: the slowest record of rules 2",
        &format!("{later:.2} s; of rules 1 {first:.2} s"),
        later / first,
        AtMost(1.5),
    );
}
