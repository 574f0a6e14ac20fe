//! The files in examples/pieces do what the drawings in its README show.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use crate::drawing::At;
use crate::scene::{assert_plays, positions, table};
use crate::table::{parse, swap};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/pieces");
const README: &str = include_str!("../../examples/pieces/README.md");

pub fn piece(name: &str) -> Value {
    parse(&fs::read_to_string(format!("{FOLDER}/{name}.json")).unwrap())
}

/// The kind, with one piece on one cell.
pub fn placed(name: &str, at: At) -> Value {
    let mut kind = piece(name);
    kind["at"] = positions(&[at]);
    kind
}

/// The level of a drawing has the pieces that its section links to, in that order.
fn assert_as_drawn(name: &str) {
    let heading = format!("[{name}]");
    let section = README.split("\n### ").find(|section| section.starts_with(&heading));
    let section = section.expect("a section in the README");
    let links = section.split("](").filter_map(|rest| rest.split_once(".json)"));
    let pieces: Vec<_> = links.map(|(name, _)| piece(name)).collect();
    assert_eq!(pieces[0]["name"], name);

    let drawings: Vec<_> = section.split("```text").skip(1).collect();
    assert!(!drawings.is_empty());
    for drawing in drawings {
        let (drawing, _) = drawing.split_once("```").unwrap();
        assert_plays(drawing, json!({"gravity": "stop", "pieces": pieces}));
    }
}

macro_rules! as_drawn {
    ($($name:ident)+) => {
        const TESTED: &[&str] = &[$(stringify!($name)),+];
        $(
            #[test]
            fn $name() {
                assert_as_drawn(stringify!($name));
            }
        )+
    };
}

as_drawn! {
    biscuit boulder cage cake fossil fountain fuse gift glaze grass hive
    ice ivy keg mailbox mould nest paintbox pillar sand swirl syrup
}

#[test]
fn every_file_has_a_test() {
    let files = fs::read_dir(FOLDER).unwrap().map(|entry| entry.unwrap().file_name());
    let names: BTreeSet<_> =
        files.filter_map(|file| Some(file.to_str()?.strip_suffix(".json")?.to_owned())).collect();
    assert_eq!(names, TESTED.iter().map(|&name| name.to_owned()).collect());
}

#[test]
fn only_the_biscuit_the_swirl_and_the_fuse_can_be_swapped() {
    let swaps = |name: &&str| {
        let kind = piece(name);
        let needed = piece(if *name == "fountain" { "mould" } else { "sand" });
        let cell = if kind["slot"] == "body" { "[&]" } else { "[G]" };
        let cell = if kind["countdown"].is_null() { cell } else { "[G3]" };
        let mut table = table(&format!("R R {cell} R B B # B"), json!({"pieces": [kind, needed]}));
        table.game.play(swap((0, 2), (0, 3))).is_ok()
    };
    let travels = |name: &&str| {
        let kind = piece(name);
        kind["at"].is_null() && kind["slot"] != "floor"
    };
    let swapped: Vec<_> = TESTED.iter().copied().filter(travels).filter(swaps).collect();
    assert_eq!(swapped, ["biscuit", "fuse", "swirl"]);
}

#[test]
fn a_fuse_that_reaches_zero_loses_the_game_unless_the_move_wins() {
    let standing = |count| {
        let goals = json!([{"kind": "color", "color": "R", "count": count}]);
        let mut table = table("R R # R [G1]", json!({"pieces": [piece("fuse")], "goals": goals}));
        table.play(swap((0, 2), (0, 3)));
        table.standing()
    };
    assert_eq!(standing(4), "lost: countdown");
    assert_eq!(standing(3), "won: goals_met");
}
