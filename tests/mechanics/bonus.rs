//! What a win earns for the moves that are left.

use serde_json::{Value, json};

use crate::drawing::{list, points};
use crate::table::{Table, lap};

/// Its first lap wins.
fn table(move_limit: u32, end_bonus: Value) -> Table {
    let goals = json!([{"kind": "color", "color": "R", "count": 3}]);
    let fields =
        json!({"move_limit": move_limit, "goals": goals, "end_bonus": end_bonus, "stars": [1960]});
    Table::drawn("R R G R B Y+", fields)
}

#[test]
fn each_move_left_scores_in_a_step_of_the_winning_turn_and_counts_for_stars() {
    let mut table = table(20, json!({"points": 100}));
    let steps = table.steps(lap());
    assert_eq!((points(&steps), &steps[1]["phase"]), (vec![60, 1900], &json!("bonus")));
    assert_eq!(steps[1]["board"], steps[0]["board"]);

    let state = table.state();
    assert_eq!([&state["score"], &state["stars"], &state["moves_left"]], [1960, 1, 19]);
    assert_eq!(table.standing(), "won: goals_met");
}

#[test]
fn a_win_on_the_last_move_scores_no_more() {
    assert_eq!(points(&table(1, json!({"points": 100})).steps(lap())), [60]);
}

#[test]
fn with_fire_each_becomes_a_line_and_every_special_goes_off() {
    let steps = table(3, json!({"fire": true})).steps(lap());
    let placed = list(&steps[1]["placed"]);
    assert_eq!(placed.len(), 2);
    assert!(placed.iter().all(|one| one["special"] == "row" || one["special"] == "column"));
    assert_eq!(list(&steps[2]["blasts"]).len(), 3);
    assert!(steps[1..].iter().all(|step| step["phase"] == "bonus"));
    assert_eq!(steps.last().unwrap()["board"]["specials"], json!([]));
}

#[test]
fn a_move_that_does_not_win_has_no_bonus() {
    let goals = json!([{"kind": "score", "count": 61}]);
    let mut table =
        Table::treadmill(json!({"move_limit": 9, "goals": goals, "end_bonus": {"points": 100}}));
    assert_eq!(points(&table.steps(lap())), [60]);
    assert_eq!(points(&table.steps(lap())), [60, 700]);
}
