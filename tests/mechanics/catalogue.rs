//! The files in examples/pieces do what the drawings in its README show.

use std::collections::BTreeSet;
use std::fs;

use match3::{Game, Move};
use serde_json::{Value, json};

use crate::drawing::{At, list, text};
use crate::example_levels::{blocks, examples};
use crate::scene::{assert_plays, positions, table};
use crate::table::{accepted, parse, swap};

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

fn section(name: &str) -> &'static str {
    let heading = format!("[{name}]");
    let section = README.split("\n### ").find(|section| section.starts_with(&heading));
    section.expect("a section in the README")
}

/// The level of a drawing has the pieces that its section links to, in that order, and any JSON in it.
fn fields(name: &str) -> Value {
    let links = section(name).split("](").filter_map(|rest| rest.split_once(".json)"));
    let mut fields = parse(blocks(section(name), "json").first().unwrap_or(&"{}"));
    fields["gravity"] = json!("stop");
    fields["pieces"] = links.map(|(name, _)| piece(name)).collect();
    assert_eq!(fields["pieces"][0]["name"], name);
    fields
}

fn assert_as_drawn(name: &str) {
    let drawings = blocks(section(name), "text");
    assert!(!drawings.is_empty());
    for drawing in drawings {
        assert_plays(drawing, fields(name));
    }
}

/// The boards that one swap leaves on a drawing, each under another seed.
fn outcomes(drawing: &str, fields: Value, played: Move) -> Vec<Value> {
    let level = accepted(&table(drawing, fields).level);
    let board = |seed: u32| {
        let turn = Game::new(&level, &seed.to_string()).unwrap().play(played.clone()).unwrap();
        parse(&turn.to_json())["steps"][0]["board"].clone()
    };
    (0..40).map(board).collect()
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
    acorn alarm balloon biscuit boulder cage cake cannon chest clover crab curtain egg
    figurine fossil fountain fuse gift glaze grass hive ice inkpot ivy keg key mailbox
    mould nest paintbox pear pillar pinwheel planter sand swirl syrup vine
}

#[test]
fn every_file_has_a_test() {
    let files = fs::read_dir(FOLDER).unwrap().map(|entry| entry.unwrap().file_name());
    let names: BTreeSet<_> =
        files.filter_map(|file| Some(file.to_str()?.strip_suffix(".json")?.to_owned())).collect();
    assert_eq!(names, TESTED.iter().map(|&name| name.to_owned()).collect());
}

#[test]
fn every_piece_is_in_an_example_level() {
    let levels = examples().into_iter().map(|(_, level)| parse(&level.to_json()));
    let kinds: Vec<_> = levels.flat_map(|level| list(&level["pieces"]).to_vec()).collect();
    for name in TESTED {
        assert!(kinds.iter().any(|kind| kind["name"] == *name), "{name}");
    }
}

#[test]
fn only_marks_drops_and_four_other_pieces_can_be_swapped() {
    let swaps = |name: &&str| {
        let kind = piece(name);
        let cell = match (kind["slot"] == "body", &kind["countdown"], &kind["colors"]) {
            (true, _, Value::Null) => "[&]",
            (true, _, _) => "[&4]",
            (false, Value::Null, _) => "[G]",
            (false, _, _) => "[G3]",
        };
        let mut table = table(&format!("R R {cell} R B B # B\n# # # # # # # #"), fields(name));
        table.game.play(swap((0, 2), (0, 3))).is_ok()
    };
    let travels = |name: &&str| {
        let kind = piece(name);
        kind["at"].is_null() && kind["slot"] != "floor"
    };
    let swapped: Vec<_> = TESTED.iter().copied().filter(travels).filter(swaps).collect();
    assert_eq!(swapped.join(" "), "acorn alarm biscuit clover egg fuse inkpot key pear swirl");
}

#[test]
fn a_clover_gives_two_moves_for_the_one_that_cleared_it() {
    let mut table = table("[R] R # R B B # B", fields("clover"));
    table.play(swap((0, 2), (0, 3)));
    assert_eq!(table.state()["moves_left"], 11);
}

#[test]
fn a_pinwheel_loses_each_colour_once() {
    let mut table = table("R R # R\n[&4] # # #\nR R # R", fields("pinwheel"));
    for row in [0, 2] {
        table.play(swap((row, 2), (row, 3)));
    }
    assert_eq!(table.state()["board"]["pieces"][0]["colors"], json!(["G", "B", "Y"]));
}

#[test]
fn an_egg_hatches_each_entry_of_its_table() {
    let boards = outcomes("R R # R\n[&] # # #", fields("egg"), swap((0, 2), (0, 3)));
    let hatched: BTreeSet<_> =
        boards.iter().map(|board| text(&board["specials"][0]["kind"])).collect();
    assert_eq!(hatched, ["bomb", "row", "seeker"].into());
}

#[test]
fn a_figurine_lies_in_another_place_from_game_to_game() {
    let drawing = "(R) (R) (#) (R) (#) (#)";
    let boards = outcomes(drawing, fields("figurine"), swap((0, 2), (0, 3)));
    let showing =
        |board: &Value| list(&board["pieces"]).iter().any(|piece| piece["name"] == "figurine");
    let shown = boards.iter().filter(|board| showing(board)).count();
    assert!((1..boards.len()).contains(&shown), "{shown}");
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
