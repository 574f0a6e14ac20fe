//! The four ways in which a level that only asks for rules 2 plays differently.

use match3::Move;
use serde_json::{Value, json};

use crate::drawing::{cells, hits};
use crate::table::{Table, accepted, first_step, hammer, lap, parse, swap};

fn under_each_rules<T>(mut fields: Value, outcome: impl Fn(Value) -> T) -> [T; 2] {
    [1, 2].map(|rules| {
        fields["rules"] = json!(rules);
        outcome(fields.clone())
    })
}

#[test]
fn a_level_has_rules_2_if_it_asks_or_uses_anything_of_them() {
    let rules = |level| accepted(&level).rules();
    assert_eq!(rules(json!({"gravity": "through", "pieces": [], "power_ups": false})), 1);
    assert_eq!(rules(json!({"rules": 2})), 2);
    assert_eq!(rules(json!({"gravity": "stop"})), 2);
    assert_eq!(rules(json!({"shape": ["####", "###_"]})), 2);
    assert_eq!(rules(json!({"goals": [{"kind": "jelly", "count": 1}]})), 2);
    assert_eq!(parse(&accepted(&json!({"holes_stop": true})).to_json())["rules"], 2);
}

#[test]
fn tiles_that_a_rainbow_clears_hurt_what_is_beside_them() {
    let [first, second] =
        under_each_rules(json!({}), |fields| first_step("* R _ R =", fields, swap((0, 0), (0, 1))));
    assert_eq!((hits(&first), hits(&second)), (vec![], vec![("crate", (0, 4), 0)]));
}

#[test]
fn a_seeker_aims_at_what_covers_a_goal_or_blocks_a_drop() {
    let board = "
        Y> _ @ _ _ _
        _  _ = _ _ =
        R  R _ R _ _";
    let targets =
        |fields| cells(&first_step(board, fields, hammer((0, 0)))["blasts"][1]["targets"]);
    let jelly = json!({"jelly": ["000000", "001000", "000000"], "goals": [{"kind": "jelly"}]});
    assert_eq!(under_each_rules(jelly, targets), [[(1, 5)], [(1, 2)]]);
    let drops = json!({"goals": [{"kind": "drops"}]});
    assert_eq!(under_each_rules(drops, targets), [[(2, 2)], [(1, 2)]]);
}

#[test]
fn a_winning_move_is_not_followed_by_a_shuffle() {
    let shuffled = |fields| Table::drawn("R R G R", fields).play(lap())["shuffled"].take();
    let goal = |count| json!({"goals": [{"kind": "score", "count": count}]});
    assert_eq!(under_each_rules(goal(60), shuffled), [true, false]);
    assert_eq!(under_each_rules(goal(61), shuffled), [true, true]);
}

#[test]
fn a_booster_that_would_change_nothing_is_refused_and_not_spent() {
    let board = "
        @ _ _ _
        R R _ R";
    let fields = json!({"boosters": {"hammer": 1}});
    let [mut first, mut second] = under_each_rules(fields, |fields| Table::drawn(board, fields));
    first.play(hammer((0, 0)));
    assert_eq!(first.state()["boosters"]["hammer"], 0);
    assert_eq!(second.refusal(hammer((0, 0))), "no_effect");

    let mut level = parse(include_str!("../data/hard-to-shuffle.json"));
    (level["boosters"], level["rules"]) = (json!({"shuffle": 1}), json!(2));
    assert_eq!(Table::new(&level).refusal(Move::shuffle()), "no_effect");
}
