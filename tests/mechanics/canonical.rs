//! The canonical form of a level, and its hash.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::table::{accepted, parse, under};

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
    assert_eq!(accepted(&under(1, everything())).canonical_json(), EVERYTHING);
    let newest = EVERYTHING.replace(r#""shape""#, r#""rules":3,"shape""#);
    assert_eq!(accepted(&everything()).canonical_json(), newest);
}

#[test]
fn the_fields_of_rules_3_have_one_spelling() {
    let (a, b) = (json!({"row": 1, "col": 1}), json!({"row": 0, "col": 2}));
    let level = json!({"rows": 3, "cols": 4, "move_limit": 9, "pieces": [
        {"name": "ключ", "slot": "cover", "shields": false, "falls": true, "hit_by": ["blast", "match"],
         "at": [{"count": 1, "within": [a, b, a]}]},
        {"name": "b", "slot": "body", "at": [{"row": 2, "col": 0, "layers": 12}],
         "hit_by": [{"by": "cleared", "piece": "ключ", "to": "all"}, {"by": "blast"},
                    {"by": "beside", "color": "b"}, {"by": "beside", "color": "R"}],
         "reactions": [{"on": "hit", "every": 1, "to": "self", "put": {"tile": "#"}},
                       {"on": "break", "add": {"moves": 2, "points": 0}}]},
        {"name": "c", "slot": "floor", "coats": {"from": "start"}, "pins": ["fall", "swap"]},
    ], "tables": [{"name": "t", "entries": [{"special": "row", "once_in": 4}]}]});
    let expected = concat!(
        r#"{"colors":5,"move_limit":9,"pieces":[{"at":[{"cols":1,"count":1,"layers":1,"rows":1,"#,
        r#""within":[{"col":2,"row":0},{"col":1,"row":1}]}],"name":"ключ","shields":false,"slot":"cover"},"#,
        r#"{"at":[{"col":0,"cols":1,"layers":12,"row":2,"rows":1}],"hit_by":[{"by":"beside","color":"R"},"#,
        r#"{"by":"beside","color":"B"},"blast",{"by":"cleared","piece":"ключ"}],"name":"b","#,
        r##""reactions":[{"on":"hit","put":{"tile":"#"}},{"add":{"moves":2},"on":"break"}],"slot":"body"},"##,
        r#"{"coats":true,"name":"c","pins":["swap","fall"],"slot":"floor"}],"rules":3,"#,
        r######""shape":["####","####","####"],"######,
        r#""tables":[{"entries":[{"first":4,"once_in":4,"special":"row","weight":1}],"name":"t"}]}"#,
    );
    assert_eq!(accepted(&level).canonical_json(), expected);
    assert_eq!(accepted(&parse(expected)).canonical_json(), expected);
}

#[test]
fn meta_and_the_schema_are_kept_and_are_in_no_hash() {
    let meta = json!({"title": "Düne\n1", "win_rate": 0.4, "own": [{"any": null}]});
    let noted = accepted(&json!({"$schema": "level.schema.json", "meta": meta}));
    assert_eq!(noted.hash(), accepted(&json!({})).hash());
    let saved = parse(&noted.to_json());
    assert_eq!((&saved["meta"], &saved["$schema"]), (&meta, &json!("level.schema.json")));
}

#[test]
fn the_schema_has_every_part_that_it_refers_to_and_the_names_that_fields_take() {
    let text = match3::Level::json_schema();
    let schema = parse(&text);
    for reference in text.split(r##""$ref":"#"##).skip(1) {
        let (pointer, _) = reference.split_once('"').unwrap();
        assert!(schema.pointer(pointer).is_some(), "{pointer}");
    }
    assert_eq!(schema["additionalProperties"], false);
    assert!(["$schema", "meta"].iter().all(|field| schema["properties"][field].is_object()));
    let triggers = &schema["$defs"]["Reaction"]["properties"]["on"]["enum"];
    assert_eq!(triggers, &json!(["hit", "break", "move", "quiet_move", "empty"]));
}

#[test]
fn the_hash_is_that_of_the_canonical_text() {
    let level = accepted(&everything());
    let hex: String =
        Sha256::digest(level.canonical_json()).iter().map(|byte| format!("{byte:02x}")).collect();
    assert_eq!(level.hash(), hex);
}

#[test]
fn a_saved_level_reads_back_as_the_same_level() {
    for rules in 1..=3 {
        let level = accepted(&under(rules, everything()));
        let again = accepted(&parse(&level.to_json()));
        assert_eq!(
            (again.rules(), again.to_json(), again.hash()),
            (rules, level.to_json(), level.hash())
        );
    }
}

#[test]
fn fields_that_say_nothing_are_left_out() {
    let zeros = ["0000", "...."];
    let level = json!({
        "rows": 2, "cols": 4, "refills": "", "allow_specials": [], "specials": [], "drops": [],
        "jelly": zeros, "locks": zeros, "crates": zeros, "goals": [], "stars": [],
        "play_to_limit": false, "boosters": {"hammer": 0, "shuffle": 0}, "continues": 0,
    });
    assert_eq!(
        accepted(&level).to_json(),
        r#####"{"colors":5,"rules":3,"shape":["####","####"]}"#####
    );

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
    let spelled_out = json!({"colors": 5, "rules": 3, "shape": vec!["########"; 8]});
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
