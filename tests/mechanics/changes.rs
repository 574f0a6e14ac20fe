//! Which rules a level has, and the four ways in which rules 2 play differently from rules 1.

use match3::{Move, Record, verify};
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
fn a_level_plays_by_the_newest_rules_unless_it_asks_for_others() {
    let rules = |level| accepted(&level).rules();
    assert_eq!([json!({}), json!({"pace_ms": 5}), json!({"rules": 2})].map(rules), [3, 3, 2]);
    assert_eq!(
        rules(json!({"rules": 1, "gravity": "through", "pieces": [], "power_ups": false})),
        1
    );
}

#[test]
fn a_record_that_names_no_rules_has_the_earliest_that_fit_its_level() {
    let rules = |level: Value| {
        let record = json!({"level": level, "seed": "a"}).to_string();
        assert_eq!(
            parse(&verify(&record).to_json())["rules"],
            Record::from_json(&record).unwrap().level().rules()
        );
        Record::from_json(record).unwrap().level().rules()
    };
    assert_eq!(rules(json!({})), 1);
    assert_eq!(rules(json!({"gravity": "stop"})), 2);
    assert_eq!(rules(json!({"shape": ["####", "###_"]})), 2);
    assert_eq!(rules(json!({"goals": [{"kind": "jelly", "count": 1}]})), 2);
    assert_eq!(rules(json!({"goals": [{"kind": "combination", "count": 1}]})), 3);
}

#[test]
fn a_classic_level_deals_and_scores_alike_under_every_version() {
    let [first, second, third] = [1, 2, 3].map(|rules| {
        let mut game = Table::new(&json!({"rules": rules, "rows": 5, "cols": 5})).game;
        (0..300).for_each(|_| _ = game.advance(game.hints()[0]).unwrap());
        (game.board().to_string(), game.score())
    });
    assert_eq!([&first, &first], [&second, &third]);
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
