//! Each code of advice, with its field and cell.

use match3::lint;
use serde_json::{Value, json};

use crate::catalogue::{piece, placed};
use crate::drawing::At;
use crate::lab::puzzling;
use crate::scene::{link, positions};
use crate::table::accepted;

/// Asserts that the level gets this advice and no other.
#[track_caller]
fn assert_advised(level: Value, code: &str, field: &str, at: Option<At>) {
    let advice = lint(&accepted(&level));
    let given = advice.iter().map(|one| (one.code, &*one.field, one.at.map(|at| (at.row, at.col))));
    assert_eq!(Vec::from_iter(given), [(code, field, at)], "{level}");
}

#[track_caller]
fn assert_clean(level: Value) {
    let advice = lint(&accepted(&level));
    assert!(advice.is_empty(), "{level}: {advice:?}");
}

#[test]
fn a_plain_level_gets_no_advice() {
    assert_clean(json!({}));
    assert_clean(json!({"gravity": "slide", "goals": [{"kind": "score", "count": 100}]}));
}

#[test]
fn a_cell_behind_a_pillar_is_unreachable_unless_tiles_slide() {
    let level = |gravity, name| json!({"gravity": gravity, "pieces": [placed(name, (2, 3))]});
    assert_advised(level("stop", "pillar"), "unreachable_cell", "shape", Some((3, 3)));
    assert_clean(level("slide", "pillar"));
    assert_clean(level("stop", "gift"));
}

#[test]
fn an_empty_cell_under_a_loose_tile_is_not_at_rest() {
    let level = |shape| json!({"shape": shape, "gravity": "stop"});
    assert_advised(level(["####", "####", "#_##"]), "not_at_rest", "shape", Some((2, 1)));
    let mut sheltered = level(["####", "#=##", "#_##"]);
    assert_clean(sheltered.clone());
    sheltered["gravity"] = json!("slide");
    assert_advised(sheltered, "not_at_rest", "shape", Some((2, 1)));
}

#[test]
fn a_buried_piece_needs_a_floor() {
    let level = json!({"pieces": [piece("fossil")]});
    assert_advised(level, "nothing_buries_it", "pieces[0]", Some((3, 3)));
    assert_clean(json!({"pieces": [piece("fossil"), placed("sand", (3, 4))]}));
}

#[test]
fn a_drop_needs_a_way_to_an_exit() {
    let level =
        |exit| json!({"shape": ["#@##.#", "####.#", "####.#"], "exits": positions(&[exit])});
    assert_clean(level((2, 1)));
    assert_advised(level((0, 1)), "drop_on_exit", "drops", Some((0, 1)));
    assert_advised(level((2, 0)), "drop_needs_swaps", "drops", Some((0, 1)));
    assert_advised(level((2, 5)), "drop_cannot_leave", "drops", Some((0, 1)));

    let mut with_a_portal = level((2, 5));
    with_a_portal["portals"] = json!([link((2, 1), (0, 5))]);
    assert_clean(with_a_portal);
}

#[test]
fn so_does_a_drop_from_a_spawner() {
    let level = json!({
        "shape": ["####.#", "####.#"],
        "exits": positions(&[(1, 0), (1, 1), (1, 2), (1, 3)]),
        "tables": [{"name": "default", "entries": [{"tile": "@"}, {"tile": "#"}]}],
    });
    assert_advised(level, "drop_cannot_leave", "spawners", Some((0, 5)));
}

#[test]
fn a_goal_needs_enough_of_what_it_counts() {
    let of = |name, count| json!({"kind": "piece", "name": name, "count": count});
    let drops = json!([{"name": "default", "entries": [{"tile": "@", "total": 2}, {"tile": "#"}]}]);
    let mut jelly_under_a_pillar = json!({"shape": ["####", "####"], "jelly": ["0000", "1000"]});
    jelly_under_a_pillar["pieces"] = json!([placed("pillar", (1, 0))]);
    let cases = [
        (json!({"pieces": [placed("pillar", (7, 0))]}), of("pillar", 0)),
        (json!({"pieces": [placed("mailbox", (7, 0))]}), of("mailbox", 0)),
        (json!({"pieces": [placed("biscuit", (7, 0))]}), of("biscuit", 2)),
        (json!({"tables": drops}), json!({"kind": "drops", "count": 3})),
        (json!({"weights": [0, 1, 1, 1, 1]}), json!({"kind": "color", "color": "R", "count": 1})),
        (json!({}), json!({"kind": "special", "special": "bomb", "count": 1})),
        (jelly_under_a_pillar, json!({"kind": "jelly"})),
    ];
    for (mut level, goal) in cases {
        level["goals"] = json!([goal]);
        assert_advised(level, "goal_cannot_be_met", "goals[0]", None);
    }
    assert_clean(json!({"tables": drops, "goals": [{"kind": "drops", "count": 2}]}));
    assert_clean(json!({"pieces": [placed("mailbox", (7, 0))], "goals": [of("mailbox", 99)]}));
}

#[test]
fn a_goal_needs_something_that_can_hit_it() {
    let goal = |name| json!([{"kind": "piece", "name": name}]);
    let boulder = json!({"pieces": [placed("boulder", (7, 0))], "goals": goal("boulder")});
    let mut paintbox = json!({"pieces": [placed("paintbox", (7, 0))], "goals": goal("paintbox")});
    paintbox["pieces"][0]["color"] = json!("N");
    paintbox["pieces"][0]["hit_by"] = json!(["beside"]);
    let rock = json!({"name": "rock", "slot": "floor", "at": positions(&[(3, 3)])});
    let fossil = json!({"pieces": [rock, piece("fossil")], "goals": goal("fossil")});
    let jelly =
        json!({"rules": 2, "shape": ["####.#"], "jelly": ["000001"], "goals": [{"kind": "jelly"}]});
    for level in [&boulder, &paintbox, &fossil, &jelly] {
        assert_advised(level.clone(), "goal_cannot_be_met", "goals[0]", None);
    }
    for mut level in [boulder, jelly] {
        level["allow_specials"] = json!(["line"]);
        assert_clean(level);
    }
}

#[test]
fn a_colour_goal_needs_a_spawner_that_gives_the_colour() {
    let level = |color| {
        let entries = json!([{"tile": "R"}, {"tile": "G"}, {"tile": "B"}]);
        let goal = json!({"kind": "color", "color": color, "count": 90});
        json!({"tables": [{"name": "default", "entries": entries}], "goals": [goal]})
    };
    assert_advised(level("Y"), "goal_cannot_be_met", "goals[0]", None);
    assert_clean(level("B"));
}

#[test]
fn a_goal_with_nothing_to_remove_is_met_at_the_start() {
    assert_advised(json!({"goals": [{"kind": "locks"}]}), "goal_met_at_start", "goals[0]", None);
}

#[test]
fn what_no_game_comes_to_use_is_unused() {
    let cases = [
        (json!({"tables": [{"name": "spare", "entries": [{"tile": "R"}]}]}), "tables[0]"),
        (json!({"pieces": [piece("mould")]}), "pieces[0]"),
        (json!({"continues": 1}), "continues"),
        (json!({"end_bonus": {"points": 1}}), "end_bonus"),
    ];
    for (level, field) in cases {
        assert_advised(level, "unused", field, None);
    }
    assert_clean(json!({"pieces": [piece("mould"), placed("fountain", (7, 0))]}));
}

#[test]
fn nothing_that_rules_3_adds_is_taken_for_a_fault() {
    let all = |name| json!([{"kind": "piece", "name": name}]);
    let at = positions(&[(3, 3)]);
    let body = |more: Value| {
        let mut kind = json!({"name": "it", "slot": "body", "at": at});
        kind.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        kind
    };
    let crates =
        json!({"name": "surprise", "entries": [{"piece": "crate", "layers": 3, "total": 2}]});
    let egg = body(
        json!({"hit_by": ["beside"], "reactions": [{"on": "move", "put": {"table": "surprise"}, "to": "beside"}]}),
    );
    let specials =
        json!([{"row": 0, "col": 0, "kind": "row"}, {"row": 0, "col": 1, "kind": "rainbow"}]);
    for level in [
        json!({"pieces": [body(json!({"hit_by": [{"by": "cleared", "color": "R"}]}))], "goals": all("it")}),
        json!({"pieces": [body(json!({"hit_by": ["beside"], "at": [{"count": 2}]}))], "goals": all("it")}),
        json!({"pieces": [body(json!({"falls": true, "exits": positions(&[(7, 3)])}))], "goals": all("it")}),
        json!({"pieces": [body(json!({"reactions": [{"on": "move", "put": {"piece": "crate"}}]}))], "goals": all("it")}),
        json!({"pieces": [body(json!({"passes": true}))], "gravity": "stop"}),
        json!({"pieces": [body(json!({"reactions": [{"on": "move", "step": "random"}]}))], "gravity": "stop"}),
        json!({"pieces": [body(json!({"hit_by": ["beside"], "countdown": 5}))], "continues": 1}),
        json!({"pieces": [egg], "tables": [crates], "goals": [{"kind": "layers", "name": "crate", "count": 6}]}),
        json!({"pieces": [egg], "tables": [crates], "goals": [{"kind": "piece", "name": "it"}, {"kind": "crates"}]}),
        json!({"specials": specials, "goals": [{"kind": "special", "special": "line", "count": 5}]}),
        json!({"specials": specials, "goals": [{"kind": "combination", "name": "line_rainbow", "count": 1}]}),
    ] {
        assert_clean(level);
    }
    for level in [
        json!({"pieces": [body(json!({"hit_by": [{"by": "cleared", "color": "N"}]}))], "goals": all("it")}),
        json!({"pieces": [egg], "tables": [crates], "goals": [{"kind": "layers", "name": "crate", "count": 7}]}),
        json!({"specials": specials, "goals": [{"kind": "combination", "count": 2}]}),
        json!({"allow_specials": ["line"], "goals": [{"kind": "combination", "name": "line_bomb", "count": 1}]}),
    ] {
        assert_advised(level, "goal_cannot_be_met", "goals[0]", None);
    }
}

#[test]
fn a_dead_end_a_source_that_can_be_wiped_out_and_stars_out_of_reach_are_found() {
    let dead_ends = lint(&accepted(&puzzling("dead end")));
    let dead_end = dead_ends.iter().find(|advice| advice.code == "drop_dead_end").unwrap();
    assert_eq!(dead_end.at, Some(match3::Pos::new(3, 2)));

    assert_advised(puzzling("spreader"), "source_can_be_wiped_out", "goals[0]", None);
    let pieces = json!([placed("mould", (7, 0)), placed("fountain", (7, 7))]);
    assert_clean(
        json!({"pieces": pieces, "goals": [{"kind": "piece", "name": "mould", "count": 9}]}),
    );

    let mut stars = puzzling("stars");
    assert_advised(stars.clone(), "star_out_of_reach", "stars[1]", None);
    (stars["play_to_limit"], stars["stars"]) = (json!(true), json!([1000, 7000]));
    assert_clean(stars);
    assert_clean(puzzling("shell"));
    let reds = json!([{"kind": "color", "color": "R", "count": 20}]);
    let level = json!({"move_limit": 20, "goals": reds, "stars": [500, 3000, 90_000]});
    assert_advised(level, "star_out_of_reach", "stars[2]", None);
}

#[test]
fn a_source_that_can_be_wiped_out_is_only_advice_and_a_server_takes_the_level() {
    assert!(match3::internal::served::check_goals(&accepted(&puzzling("spreader"))).is_ok());
}
