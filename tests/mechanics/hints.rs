//! The order of hints, which is the same under every version of the rules.

use serde_json::{Value, json};

use crate::drawing::At;
use crate::scene::position;
use crate::table::{Table, under};

/// The first hint's `from`, which each version that has the fields must agree on.
#[track_caller]
fn best(since: u32, board: &str, fields: Value) -> At {
    let first = |rules| Table::drawn(board, under(rules, fields.clone())).game.hints()[0].from;
    assert!((since..=3).all(|rules| first(rules) == first(3)));
    (first(3).row, first(3).col)
}

const THREE_OR_FOUR: &str = "
    G G Y G .
    . . . . .
    B Y R P .
    R R B R P";

#[test]
fn a_four_that_makes_a_special_comes_before_a_three() {
    assert_eq!(best(1, THREE_OR_FOUR, json!({"allow_specials": ["line"]})), (2, 2));
}

#[test]
fn what_serves_a_goal_comes_before_what_makes_a_special() {
    let goals = json!([{"kind": "color", "color": "G", "count": 30}]);
    assert_eq!(best(1, THREE_OR_FOUR, json!({"allow_specials": ["line"], "goals": goals})), (0, 2));
    let jelly = ["20000", "00000", "00000", "00000"];
    assert_eq!(
        best(1, THREE_OR_FOUR, json!({"jelly": jelly, "goals": [{"kind": "jelly"}]})),
        (0, 2)
    );
}

#[test]
fn a_win_comes_first_even_if_it_is_a_drop_that_falls_to_its_exit() {
    let board = "
        @ _ _ _ . B Y R Y
        G G Y G . R R B R";
    let fields = json!({"goals": [{"kind": "drops"}], "allow_specials": ["line"]});
    assert_eq!(best(1, board, fields), (1, 2));
}

#[test]
fn a_move_that_saves_the_game_comes_before_any_that_loses_it() {
    let fuse = json!({"name": "fuse", "slot": "cover", "hit_by": ["match"], "countdown": 1, "at": [position((0, 0))]});
    let goals = json!([{"kind": "color", "color": "R", "count": 30}]);
    assert_eq!(best(2, THREE_OR_FOUR, json!({"pieces": [fuse], "goals": goals})), (0, 2));

    let reactions = json!([{"on": "break", "add": {"moves": 1}}]);
    let gift = json!({"name": "gift", "slot": "cover", "shields": false, "reactions": reactions, "at": [position((0, 0))]});
    let with_moves = |moves| {
        best(3, THREE_OR_FOUR, json!({"pieces": [gift], "goals": goals, "move_limit": moves}))
    };
    assert_eq!([1, 2].map(with_moves), [(0, 2), (2, 2)]);
}
