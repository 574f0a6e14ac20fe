//! What is refused of the fields that came with rules 3, and what the designer is told.

use match3::Pos;
use serde_json::{Value, json};

use crate::scene::{position, positions};
use crate::table::{accepted, refused, under};

fn kind(slot: &str, mut traits: Value) -> Value {
    (traits["name"], traits["slot"]) = (json!("x"), json!(slot));
    json!({"pieces": [traits], "tables": [{"name": "t", "entries": [{"tile": "R"}]}]})
}

fn reaction(reaction: Value) -> Value {
    kind("body", json!({"hit_by": ["blast"], "reactions": [reaction]}))
}

fn entry(entry: Value) -> Value {
    json!({"tables": [{"name": "t", "entries": [entry]}]})
}

/// `field` is the end of the field's path.
#[track_caller]
fn assert_all_refused(cases: &[(Value, &str, &str)]) {
    for (level, field, reason) in cases {
        let error = refused(level);
        assert!(error.field().is_some_and(|path| path.ends_with(field)), "{level}: {error}");
        assert_eq!(error.reason(), Some(*reason), "{level}: {error}");
    }
}

#[test]
fn a_reaction_has_one_effect_that_its_piece_can_have() {
    let put = json!({"tile": "R"});
    assert_all_refused(&[
        (reaction(json!({"on": "hit"})), "reactions[0]", "required"),
        (reaction(json!({"put": put})), "reactions[0].on", "required"),
        (
            reaction(json!({"on": "hit", "put": put, "blast": "row"})),
            "reactions[0]",
            "contradiction",
        ),
        (reaction(json!({"on": "empty", "put": put})), "on", "contradiction"),
        (reaction(json!({"on": "break", "every": 2, "put": put})), "every", "contradiction"),
        (reaction(json!({"on": "hit", "count": 2, "put": put})), "count", "contradiction"),
        (
            reaction(json!({"on": "hit", "count": 17, "to": "beside", "put": put})),
            "count",
            "out_of_range",
        ),
        (reaction(json!({"on": "hit", "to": "beside", "step": "random"})), "to", "contradiction"),
        (reaction(json!({"on": "break", "step": "random"})), "step", "contradiction"),
        (reaction(json!({"on": "move", "step": "ahead"})), "reactions", "contradiction"),
        (
            reaction(json!({"on": "hit", "add": {"moves": 1}})),
            "pieces[0].reactions",
            "contradiction",
        ),
        (reaction(json!({"on": "hit", "add": {"points": -1}})), "add.points", "out_of_range"),
        (reaction(json!({"on": "hit", "blast": "hammer"})), "blast", "unknown_name"),
        (reaction(json!({"on": "hit", "put": {"table": "u"}})), "put.table", "unknown_name"),
        (
            reaction(json!({"on": "hit", "put": {"table": "t", "tile": "R"}})),
            "put.table",
            "contradiction",
        ),
        (kind("body", json!({"reactions": [{"on": "hit", "put": put}]})), "on", "contradiction"),
        (kind("body", json!({"reactions": [{"on": "break", "put": put}]})), "on", "contradiction"),
        (
            kind("floor", json!({"reactions": [{"on": "move", "step": "random"}]})),
            "step",
            "contradiction",
        ),
        (
            kind("body", json!({"reactions": vec![json!({"on": "move", "put": put}); 9]})),
            "reactions",
            "too_many",
        ),
    ]);
}

#[test]
fn the_new_traits_must_have_a_meaning() {
    let (red, cells) = (json!({"by": "cleared", "color": "R"}), positions(&[(0, 0), (0, 1)]));
    assert_all_refused(&[
        (kind("body", json!({"shields": false})), "shields", "contradiction"),
        (kind("cover", json!({"shields": false, "hit_by": ["beside"]})), "hit_by", "contradiction"),
        (
            kind("cover", json!({"shields": false, "at": [{"count": 1, "layers": 2}]})),
            "layers",
            "out_of_range",
        ),
        (
            kind("cover", json!({"hit_by": ["match"], "at": [{"count": 1, "layers": 10}]})),
            "layers",
            "out_of_range",
        ),
        (kind("body", json!({"pins": ["fall"]})), "pins", "contradiction"),
        (kind("body", json!({"passes": true, "falls": true})), "passes", "contradiction"),
        (kind("floor", json!({"exits": cells})), "exits", "contradiction"),
        (kind("body", json!({"exits": [position((8, 0))]})), "exits[0]", "off_board"),
        (kind("body", json!({"path": cells})), "path", "contradiction"),
        (kind("floor", json!({"coats": {"from": "afar"}})), "coats.from", "unknown_name"),
        (kind("floor", json!({"coats": ["start"]})), "coats", "wrong_type"),
        (kind("body", json!({"colors": ["R", "G"]})), "colors", "contradiction"),
        (
            kind("body", json!({"hit_by": ["blast"], "colors": ["R", "X"]})),
            "colors[1]",
            "unknown_name",
        ),
        (kind("body", json!({"hit_by": ["cleared"]})), "hit_by[0]", "required"),
        (kind("body", json!({"hit_by": [red, red]})), "hit_by[1]", "duplicate"),
        (
            kind("body", json!({"hit_by": [{"by": "cleared", "piece": "y"}]})),
            "hit_by[0].piece",
            "unknown_name",
        ),
        (
            kind("body", json!({"hit_by": [{"by": "blast", "to": "one"}]})),
            "hit_by[0].to",
            "contradiction",
        ),
        (
            kind("body", json!({"hit_by": [{"by": "blast", "colour": "R"}]})),
            "hit_by[0].colour",
            "unknown_field",
        ),
        (kind("buried", json!({"hit_by": [red]})), "hit_by", "contradiction"),
    ]);
}

#[test]
fn chance_entries_goals_and_meta_must_have_a_meaning() {
    let placed = |slot, at| kind(slot, json!({"at": [at]}));
    assert_all_refused(&[
        (placed("body", json!({"count": 2, "row": 3, "col": 1})), "at[0].row", "contradiction"),
        (placed("body", json!({"row": 3})), "at[0].col", "required"),
        (placed("body", json!({"row": 3, "col": 1, "within": "jelly"})), "within", "contradiction"),
        (placed("body", json!({"count": 2, "within": "lock"})), "within", "contradiction"),
        (placed("buried", json!({"count": 1})), "pieces[0].at", "no_room"),
        (kind("buried", json!({"countdown": 5, "at": [{"count": 1}]})), "count", "contradiction"),
        (entry(json!({"tile": "same"})), "tile", "no_meaning"),
        (entry(json!({"first": 2})), "first", "contradiction"),
        (entry(json!({"once_in": 2, "weight": 0})), "weight", "contradiction"),
        (
            json!({"goals": [{"kind": "combination", "name": "row", "count": 1}]}),
            "name",
            "unknown_name",
        ),
        (json!({"goals": [{"kind": "layers"}]}), "name", "required"),
        (json!({"meta": "a title"}), "meta", "wrong_type"),
        (json!({"meta": {"notes": "x".repeat(33_000)}}), "meta", "wrong_type"),
    ]);
}

#[test]
fn a_mark_needs_a_tile_that_can_be_destroyed() {
    let mut level =
        kind("cover", json!({"shields": false, "at": positions(&[(0, 0), (0, 1), (0, 2)])}));
    level["shape"] = json!(["@#=#", "####"]);
    assert_eq!(refused(&level).cells(), [Pos::new(0, 0), Pos::new(0, 2)]);
}

#[test]
fn a_level_that_asks_for_rules_2_has_nothing_of_rules_3() {
    let later = [
        reaction(json!({"on": "break", "blast": "row"})),
        kind("cover", json!({"shields": false})),
        kind("body", json!({"at": [{"count": 1}]})),
        kind("body", json!({"at": [{"row": 0, "col": 0, "layers": 10}]})),
        kind("body", json!({"passes": true})),
        kind("body", json!({"hit_by": [{"by": "blast", "color": "R"}]})),
        kind("floor", json!({"coats": {"from": "touching"}})),
        kind("buried", json!({"leaves": {"blast": "bomb"}})),
        entry(json!({"once_in": 2})),
        json!({"spawners": [{"row": 0, "col": 0, "first": true}]}),
        json!({"goals": [{"kind": "layers", "name": "jelly"}]}),
    ];
    for level in later {
        accepted(&level);
        assert_eq!(refused(&under(2, level)).reason(), Some("needs_later_rules"));
    }
}
