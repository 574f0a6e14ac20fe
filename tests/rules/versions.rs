//! Which rules a level or a record has, and what the earlier ones lack.

use serde_json::{Value, json};

use crate::support::coverage::Coverage;
use crate::support::engine::{list, verdict};
use crate::support::levels::{Case, classic, playable, under, with_mechanics};
use crate::support::lockstep::{Lockstep, play_randomly};
use crate::support::player::wild_move;
use crate::support::record::{Recorded, without_claims};

#[test]
fn a_classic_level_deals_the_same_tiles_and_scores_the_same_under_every_version() {
    let mut swaps = 0;
    for mut case in playable("every version", |rng| classic(rng, 4..=9)).take(40) {
        let newest = Recorded::play(&mut case, 6);
        for rules in [1, 2] {
            case.level["rules"] = rules.into();
            let mut game = case.deal();
            let moves = list(&newest.record["moves"]).iter().take_while(|it| it["kind"] == "swap");
            for (played, after) in moves.zip(&newest.history[1..]) {
                game.play(&without_claims(played)).unwrap();
                assert_eq!(
                    game.to_json()["board"]["tiles"],
                    after.to_json()["board"]["tiles"],
                    "{case}"
                );
                assert_eq!(game.0.score(), after.0.score(), "{case}");
                swaps += 1;
            }
        }
    }
    assert!(swaps >= 200);
}

#[test]
fn a_game_of_rules_1_refuses_the_moves_of_later_rules() {
    let mut coverage = Coverage::default();
    for mut case in playable("older", |rng| under(1, with_mechanics(rng, 4..=6))).take(60) {
        let mut pair = Lockstep::deal(&case, &mut coverage).unwrap();
        for _ in 0..20 {
            let _ = pair.play(&wild_move(&mut case.rng, &pair.engine));
        }
    }
    coverage.assert_has(
        "refused_tap: no_power_up
        refused_row: no_booster
        refused_column: no_booster
        refused_free_swap: no_booster
        refused_grant: invalid_request",
    );
}

/// Those of a record that names none. The level on its own plays by rules 3.
fn rules_of(fields: &Value) -> Value {
    let mut level = json!({"shape": ["####", "####", "####"], "jelly": ["1000", "0000", "0000"]});
    level.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    let mut coverage = Coverage::default();
    let case = Case::new(level, "rules");
    assert_eq!(Lockstep::deal(&case, &mut coverage).unwrap().game["rules"], 3, "{fields}");
    verdict(&json!({"level": case.level, "seed": case.seed}))["rules"].take()
}

#[test]
fn any_one_field_of_rules_2_puts_a_record_under_rules_2() {
    let [a, b] = [0, 1].map(|col| json!({"row": 0, "col": col}));
    for fields in [
        json!({"gravity": "stop"}),
        json!({"holes_stop": true}),
        json!({"directions": ["^...", "^...", "^..."]}),
        json!({"portals": [{"from": a, "to": b}]}),
        json!({"walls": [{"from": b, "to": a}]}),
        json!({"spawners": [a, a]}),
        json!({"exits": [a]}),
        json!({"conveyors": [{"cells": [b, a]}]}),
        json!({"shape": ["####", "####", "###_"]}),
        json!({"shape": ["####", "####", "###_"], "crates": ["0000", "0000", "0001"]}),
        json!({"weights": [1, 1, 1, 1, 1]}),
        json!({"tables": [{"name": "default", "entries": [{}]}]}),
        json!({"pieces": [{"name": "rock", "slot": "body"}]}),
        json!({"power_ups": true}),
        json!({"end_bonus": {"points": 1}}),
        json!({"boosters": {"free_swap": 1}}),
        json!({"goals": [{"kind": "jelly", "count": 1}]}),
        json!({"goals": [{"kind": "locks"}]}),
        json!({"goals": [{"kind": "special", "special": "line", "count": 1}]}),
    ] {
        assert_eq!(rules_of(&fields), 2, "{fields}");
    }
}

#[test]
fn any_one_field_of_rules_3_puts_a_record_under_rules_3() {
    let at = json!({"row": 0, "col": 0});
    let kind = |slot: &str, name: &str, value: Value| json!({"pieces": [{"name": "it", "slot": slot, name: value}]});
    for fields in [
        kind("body", "reactions", json!([{"on": "move", "add": {"points": 1}}])),
        kind("cover", "shields", json!(false)),
        kind("floor", "pins", json!(["swap"])),
        kind("body", "passes", json!(true)),
        kind("body", "exits", json!([at])),
        kind("body", "hit_by", json!([{"by": "beside", "color": "R"}])),
        kind("body", "hit_by", json!([{"by": "cleared", "color": "R"}])),
        kind("floor", "coats", json!({"from": "touching"})),
        kind("floor", "at", json!([{"count": 1}])),
        kind("floor", "at", json!([{"row": 1, "col": 1, "layers": 10}])),
        kind("body", "emits", json!({"on": "move", "tile": "same"})),
        json!({"pieces": [{"name": "é", "slot": "body"}]}),
        json!({"tables": [{"name": "default", "entries": [{"once_in": 2}]}]}),
        json!({"spawners": [{"row": 0, "col": 0, "first": true}]}),
        json!({"goals": [{"kind": "layers", "name": "jelly"}]}),
        json!({"goals": [{"kind": "combination", "count": 1}]}),
    ] {
        assert_eq!(rules_of(&fields), 3, "{fields}");
    }
}

#[test]
fn what_rules_2_ignores_rules_3_refuses() {
    let at = json!({"row": 0, "col": 0});
    let table = |entry: Value| json!([{"name": "default", "entries": [{"tile": "R"}, {"tile": "G"}, entry]}]);
    let deals = json!([{"table": "default", "cells": [at]}]);
    for level in [
        json!({"tables": table(json!({"total": 0}))}),
        json!({"tables": table(json!({"most_on_board": 0}))}),
        json!({"tables": table(json!({"piece": "crate", "layers": 0}))}),
        json!({"tables": table(json!({"piece": "crate"})), "deals": deals}),
        json!({"tables": table(json!({"tile": "B", "total": 1})), "deals": deals}),
        json!({"pieces": [{"name": "it", "slot": "body", "at": [{"row": 0, "col": 0, "layers": 0}]}]}),
        json!({"pieces": [{"name": "it", "slot": "body", "emits": {"on": "move", "weight": 2}}]}),
    ] {
        assert!(match3::Level::from_json(level.to_string()).is_err(), "{level}");
        assert!(play_randomly(Case::new(under(2, level), "ignored"), 2, &mut Coverage::default()));
    }
}

#[test]
fn a_field_of_rules_2_that_says_nothing_leaves_a_record_under_rules_1() {
    for fields in [
        json!({"gravity": "through", "holes_stop": false, "power_ups": false}),
        json!({"directions": ["vv..", "....", "vvvv"]}),
        json!({"portals": [], "walls": [], "pieces": [], "tables": []}),
        json!({"end_bonus": {"points": 0, "fire": false}}),
        json!({"boosters": {"row": 0, "hammer": 1}}),
        json!({"goals": [{"kind": "piece", "name": "jelly"}]}),
    ] {
        assert_eq!(rules_of(&fields), 1, "{fields}");
    }
}
