//! Every way in which a level of rules 1 is refused, and what the designer is told.

use match3::Level;
use serde_json::{Value, json};

use crate::table::{accepted, refused, under};

#[track_caller]
fn assert_refused(level: Value, code: &str, field: &str, words: &str) {
    let error = refused(&level);
    assert_eq!((error.code(), error.field()), (code, Some(field)), "{error}");
    assert!(error.to_string().contains(words), "{error}");
}

#[track_caller]
pub fn bad_request(level: Value, field: &str, words: &str) {
    assert_refused(level, "invalid_request", field, words);
}

#[track_caller]
pub fn bad_board(level: Value, field: &str, words: &str) {
    assert_refused(level, "invalid_board", field, words);
}

#[test]
fn each_number_is_accepted_at_its_bounds_and_refused_past_them() {
    type Build = fn(i64) -> Value;
    const TRILLION: i64 = 1_000_000_000_000;
    let cases: [(&str, i64, i64, Build); 10] = [
        ("rows", 1, 32, |n| json!({"rows": n})),
        ("cols", 1, 32, |n| json!({"cols": n})),
        ("colors", 3, 8, |n| json!({"colors": n})),
        ("move_limit", 1, 10_000, |n| json!({"move_limit": n})),
        ("continues", 0, 100, |n| json!({"continues": n})),
        ("boosters.hammer", 0, 1000, |n| json!({"boosters": {"hammer": n}})),
        ("boosters.shuffle", 0, 1000, |n| json!({"boosters": {"shuffle": n}})),
        ("stars", 0, TRILLION, |n| json!({"stars": [n]})),
        ("goals[0].count", 1, TRILLION, |n| json!({"goals": [{"kind": "score", "count": n}]})),
        (
            "goals[0].count",
            1,
            1_000_000_000,
            |n| json!({"goals": [{"kind": "color", "color": "R", "count": n}]}),
        ),
    ];
    for (field, least, most, level) in cases {
        accepted(&level(least));
        accepted(&level(most));
        // A zero is no value, which has tests of its own.
        for outside in [i64::MIN, -1, least - 1, most + 1, i64::MAX].into_iter().filter(|&n| n != 0)
        {
            bad_request(level(outside), field, &format!("from {least} to {most}"));
        }
    }
}

#[test]
fn each_list_has_a_limit() {
    let cases = [
        ("allow_specials", 16, json!("line")),
        ("goals", 12, json!({"kind": "jelly"})),
        ("stars", 10, json!(1)),
        ("specials", 1024, json!({"row": 0, "col": 0, "kind": "row"})),
        ("drops", 1024, json!({"row": 0, "col": 0})),
    ];
    for (field, most, entry) in cases {
        bad_request(json!({field: vec![entry; most + 1]}), field, &format!("limit is {most}"));
    }
    accepted(&json!({"refills": "R".repeat(10_000)}));
    bad_request(json!({"refills": "R".repeat(10_001)}), "refills", "limit is 10000");
}

#[test]
fn a_shape_has_from_one_to_thirty_two_rows_and_columns() {
    accepted(&json!({"shape": vec!["#".repeat(32); 32]}));
    bad_board(json!({"shape": vec!["####"; 33]}), "shape", "32 x 32");
    bad_board(json!({"shape": ["#".repeat(33)]}), "shape", "32 x 32");
    bad_board(json!({"shape": " ".repeat(40_000)}), "shape", "32 x 32");
    bad_board(json!({"shape": "\n"}), "shape", "no rows");
    bad_request(json!({"shape": ["####"], "rows": 1}), "rows", "not both");
    bad_request(json!({"shape": ["####"], "cols": 4}), "cols", "not both");
}

#[test]
fn text_that_is_not_json_is_malformed() {
    for text in [r#"{"rows": 8"#, r#"{"rows": 8 "cols": 8}"#, "{rows: 8}", "// nothing"] {
        assert_eq!(Level::from_json(text).unwrap_err().code(), "malformed_json", "{text}");
    }
}

#[test]
fn unknown_fields_and_names_are_refused_at_any_depth() {
    bad_request(json!({"colours": 5}), "colours", "unknown field");
    bad_request(json!({"boosters": {"bomb": 1}}), "boosters.bomb", "unknown field");
    bad_request(json!({"goals": [{"kind": "jelly", "n": 1}]}), "goals[0].n", "unknown field");
    bad_request(json!({"goals": [{"kind": "time"}]}), "goals[0].kind", "one of score, color");
    bad_request(json!({"allow_specials": ["row"]}), "allow_specials[0]", "one of line, bomb");
    let line = json!({"specials": [{"row": 0, "col": 0, "kind": "line"}]});
    bad_request(line, "specials[0].kind", "one of row, column");
}

#[test]
fn a_value_of_the_wrong_type_is_refused() {
    bad_request(json!({"drops": [[0, 1]]}), "drops[0]", "an object");
    bad_request(json!({"specials": [[0, "row", 1]]}), "specials[0]", "an object");
    bad_request(json!({"drops": [{"row": 0}]}), "drops[0].col", "is required");
    bad_request(json!({"colors": "5"}), "colors", "a whole number");
    bad_request(json!({"move_limit": 2.5}), "move_limit", "a whole number");
    bad_request(json!({"shape": [[1, 1, 1, 1]]}), "shape[0]", "a string");
    bad_request(json!({"refills": "RG#"}), "refills", "index 2");
}

#[test]
fn a_layer_must_fit_the_shape() {
    for layer in ["jelly", "locks", "crates"] {
        let level = |rows| json!({"shape": ["####", "##.#"], layer: rows});
        bad_board(level(json!(["0000"])), layer, "is 1 x 4, but the board is 2 x 4");
        bad_board(level(json!(["000", "000"])), layer, "is 2 x 3, but the board is 2 x 4");
        bad_board(level(json!(["0000", "0010"])), layer, "row 1, col 2 is a hole");
        bad_board(level(json!(["0#00", "0000"])), layer, "row 0, col 1");
    }
}

#[test]
fn a_special_or_a_drop_must_be_on_a_cell() {
    for (row, col, words) in [(1, 2, "is a hole"), (2, 0, "is off"), (0, -1, "is off")] {
        let (shape, words) = (["####", "##.#"], format!("row {row}, col {col} {words}"));
        let bomb = json!({"row": row, "col": col, "kind": "bomb"});
        bad_board(json!({"shape": shape, "specials": [bomb]}), "specials[0]", &words);
        bad_board(json!({"shape": shape, "drops": [{"row": row, "col": col}]}), "drops[0]", &words);
    }
}

#[test]
fn pieces_that_cannot_share_a_cell_are_refused() {
    let layer = ["0100", "0000"];
    let (drop, bomb) = (json!({"row": 0, "col": 1}), json!({"row": 0, "col": 1, "kind": "bomb"}));
    let cases = [
        ('@', json!({"locks": layer}), "locks"),
        ('=', json!({"locks": layer}), "locks"),
        ('@', json!({"crates": layer}), "crates"),
        ('*', json!({"crates": layer}), "crates"),
        ('#', json!({"locks": layer, "crates": layer}), "crates"),
        ('@', json!({"specials": [bomb]}), "specials[0]"),
        ('*', json!({"specials": [bomb]}), "specials[0]"),
        ('=', json!({"specials": [bomb]}), "specials[0]"),
        ('#', json!({"specials": [bomb, bomb]}), "specials[1]"),
        ('*', json!({"drops": [drop]}), "drops[0]"),
        ('#', json!({"drops": [drop], "crates": layer}), "drops[0]"),
        ('#', json!({"drops": [drop], "locks": layer}), "drops[0]"),
        ('#', json!({"drops": [drop], "specials": [bomb]}), "drops[0]"),
    ];
    for (cell, mut level, field) in cases {
        level["shape"] = json!([format!("#{cell}##"), "####"]);
        bad_board(under(1, level), field, "row 0, col 1");
    }
}

#[test]
fn a_board_that_cannot_be_dealt_is_refused() {
    let has_matches = |level, words| assert_refused(level, "board_has_matches", "shape", words);
    has_matches(json!({"shape": ["####", "#RRR"]}), "row 1, col 1");
    has_matches(json!({"shape": ["#RR#", "#RR#"], "allow_specials": ["seeker"]}), "row 0, col 1");
    // Each of the three colours would complete a run in the one open cell.
    has_matches(json!({"shape": ["RR#GG", "..B..", "..B.."], "colors": 3}), "add a colour");

    let stuck = [
        json!({"shape": ["###"]}),
        json!({"shape": ["...."]}),
        json!({"shape": ["RGBY"]}),
        json!({"shape": ["####"], "locks": ["0110"]}),
    ];
    for level in stuck {
        assert_refused(level, "no_legal_swap", "shape", "legal swap");
    }
}

#[test]
fn a_goal_must_have_its_own_fields_and_no_others() {
    let cases = [
        (json!({"count": 1}), "kind", "is required"),
        (json!({"kind": "score"}), "count", "is required"),
        (json!({"kind": "color", "color": "R"}), "count", "is required"),
        (json!({"kind": "color", "count": 1}), "color", "is required"),
        (json!({"kind": "color", "color": "RG", "count": 1}), "color", "one letter"),
        (json!({"kind": "score", "color": "R", "count": 1}), "color", "leave it out"),
        (json!({"kind": "score", "count": 0}), "count", "is required"),
        (json!({"kind": "color", "color": "R", "count": 0}), "count", "is required"),
        (json!({"kind": "jelly", "name": "jelly"}), "name", "leave it out"),
    ];
    for (goal, field, words) in cases {
        bad_request(json!({"goals": [goal]}), &format!("goals[0].{field}"), words);
    }
}

#[test]
fn goals_do_not_repeat_and_stars_ascend() {
    let red = |count| json!({"kind": "color", "color": "R", "count": count});
    let score = |count| json!({"kind": "score", "count": count});
    bad_request(json!({"goals": [red(1), score(1), red(2)]}), "goals[2]", "earlier goal");
    bad_request(json!({"goals": [score(1), score(2)]}), "goals[1]", "earlier goal");
    bad_request(json!({"stars": [100, 100]}), "stars", "higher");
}

#[test]
fn a_goal_needs_something_to_count() {
    for kind in ["jelly", "crates", "drops"] {
        bad_request(
            json!({"rules": 1, "goals": [{"kind": kind}]}),
            "goals[0]",
            &format!("no {kind}"),
        );
    }
}

#[test]
fn a_goal_in_a_colour_that_is_not_dealt_needs_enough_fixed_and_scripted_tiles() {
    let level = |count| {
        let goal = json!({"kind": "color", "color": "N", "count": count});
        json!({"rules": 1, "shape": ["N###", "####"], "refills": "NRN", "goals": [goal]})
    };
    accepted(&level(3));
    bad_request(level(4), "goals[0]", "has 3 such tiles");

    let orange = json!({"kind": "color", "color": "O", "count": 1});
    bad_request(
        json!({"rules": 1, "goals": [orange], "allow_specials": ["line"]}),
        "goals[0]",
        "add a colour",
    );
}

#[test]
fn a_drop_cannot_start_on_its_exit() {
    bad_board(json!({"rules": 1, "shape": ["####", "#@##", "#.##"]}), "drops", "row 1, col 1");
}

#[test]
fn jelly_or_a_crate_that_nothing_can_reach_is_refused() {
    for layer in ["jelly", "crates"] {
        let level =
            json!({"rules": 1, "shape": ["####.#"], layer: ["000001"], "goals": [{"kind": layer}]});
        bad_board(level.clone(), layer, "row 0, col 5");

        let long_arms = [
            ("allow_specials", json!(["line"])),
            ("specials", json!([{"row": 0, "col": 0, "kind": "row"}])),
            ("boosters", json!({"hammer": 1})),
        ];
        for (field, value) in long_arms {
            let mut level = level.clone();
            level[field] = value;
            accepted(&level);
        }
    }
}
