//! The canonical form of a level, and its hash.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::table::{accepted, parse};

/// Every field, with each list out of its canonical order.
fn everything() -> Value {
    json!({
        "shape": ["r#*##", "#####", "=###.", "#####"],
        "colors": 6,
        "move_limit": 20,
        "refills": "r g b",
        "allow_specials": ["seeker", "line", "rainbow", "bomb", "line"],
        "specials": [{"row": 1, "col": 1, "kind": "bomb"}, {"row": 0, "col": 0, "kind": "row"}],
        "jelly": [".....", "..2..", ".....", "....."],
        "locks": [".....", ".....", ".....", "1...."],
        "crates": [".....", ".....", ".....", "....3"],
        "drops": [{"row": 1, "col": 0}, {"row": 0, "col": 3}],
        "goals": [{"kind": "jelly"}, {"kind": "color", "count": 5, "color": "g"}],
        "stars": [100, 200],
        "play_to_limit": true,
        "boosters": {"shuffle": 2, "hammer": 1},
        "continues": 1,
    })
}

const EVERYTHING: &str = concat!(
    r#"{"allow_specials":["line","bomb","rainbow","seeker"],"#,
    r#""boosters":{"hammer":1,"shuffle":2},"colors":6,"continues":1,"#,
    r#""crates":["00000","00000","10000","00003"],"#,
    r#""drops":[{"col":3,"row":0},{"col":0,"row":1}],"#,
    r#""goals":[{"kind":"jelly"},{"color":"G","count":5,"kind":"color"}],"#,
    r#""jelly":["00000","00200","00000","00000"],"#,
    r#""locks":["00000","00000","00000","10000"],"#,
    r#""move_limit":20,"play_to_limit":true,"refills":"RGB","#,
    r######""shape":["R####","#####","####.","#####"],"######,
    r#""specials":[{"col":0,"kind":"row","row":0},{"col":2,"kind":"rainbow","row":0},"#,
    r#"{"col":1,"kind":"bomb","row":1}],"stars":[100,200]}"#,
);

#[test]
fn keys_are_alphabetical_at_every_depth_and_lists_are_in_their_order() {
    assert_eq!(accepted(&everything()).to_json(), EVERYTHING);
}

#[test]
fn the_hash_is_that_of_the_canonical_text() {
    let level = accepted(&everything());
    let hex: String =
        Sha256::digest(level.to_json()).iter().map(|byte| format!("{byte:02x}")).collect();
    assert_eq!(level.hash(), hex);
}

#[test]
fn the_canonical_form_reads_back_as_the_same_level() {
    let level = accepted(&everything());
    let again = accepted(&parse(&level.to_json()));
    assert_eq!((again.to_json(), again.hash()), (level.to_json(), level.hash()));
}

#[test]
fn fields_that_say_nothing_are_left_out() {
    let zeros = ["0000", "...."];
    let level = json!({
        "rows": 2, "cols": 4, "refills": "", "allow_specials": [], "specials": [], "drops": [],
        "jelly": zeros, "locks": zeros, "crates": zeros, "goals": [], "stars": [],
        "play_to_limit": false, "boosters": {"hammer": 0, "shuffle": 0}, "continues": 0,
    });
    assert_eq!(accepted(&level).to_json(), r#####"{"colors":5,"shape":["####","####"]}"#####);

    let one_booster = accepted(&json!({"boosters": {"hammer": 0, "shuffle": 1}}));
    assert_eq!(parse(&one_booster.to_json())["boosters"], json!({"shuffle": 1}));
}

#[test]
fn a_zero_or_an_empty_value_is_no_value() {
    let level =
        json!({"rows": 0, "cols": 0, "colors": 0, "move_limit": 0, "shape": [], "rules": 0});
    assert_eq!(accepted(&level).hash(), accepted(&json!({})).hash());
}

#[test]
fn an_empty_level_is_eight_by_eight_with_five_colours() {
    let spelled_out = json!({"colors": 5, "shape": vec!["########"; 8]});
    assert_eq!(parse(&accepted(&json!({})).to_json()), spelled_out);
}

#[test]
fn a_piece_drawn_in_the_shape_is_the_same_as_one_in_its_field() {
    let drawn = json!({"shape": ["*@=#", "####"]});
    let listed = json!({
        "shape": ["RGB#", "####"],
        "specials": [{"row": 0, "col": 0, "kind": "rainbow"}],
        "drops": [{"row": 0, "col": 1}],
        "crates": ["0010", "0000"],
    });
    assert_eq!(accepted(&drawn).hash(), accepted(&listed).hash());
}

#[test]
fn the_order_of_goals_is_part_of_the_level() {
    let mut reversed = everything();
    reversed["goals"].as_array_mut().unwrap().reverse();
    assert_ne!(accepted(&reversed).hash(), accepted(&everything()).hash());
}
