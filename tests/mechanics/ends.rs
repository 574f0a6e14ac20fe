//! Goals, stars, and the ways in which a game stops.

use match3::Move;
use serde_json::{Value, json};

use crate::table::{Table, grant, hammer, lap, swap};

fn score(count: u32) -> Value {
    json!([{"kind": "score", "count": count}])
}

#[test]
fn a_score_goal_wins_as_soon_as_it_is_reached_even_on_the_last_move() {
    for move_limit in [2, 9] {
        let fields = json!({"goals": score(100), "move_limit": move_limit, "continues": 1});
        let mut table = Table::treadmill(fields);
        table.play(lap());
        assert_eq!((table.remaining(), table.standing()), (vec![40], "playing".into()));
        table.play(lap());
        assert_eq!((table.remaining(), table.standing()), (vec![0], "won: goals_met".into()));
        assert_eq!(table.refusal(lap()), "game_over");
    }
}

#[test]
fn colour_goals_count_their_own_colour_and_must_all_be_met() {
    let mut table = Table::treadmill(json!({"goals": [
        {"kind": "color", "color": "R", "count": 4},
        {"kind": "color", "color": "G", "count": 2},
    ]}));
    for remaining in [[1, 2], [1, 0], [0, 0]] {
        assert_eq!(table.standing(), "playing");
        table.play(lap());
        assert_eq!(table.remaining(), remaining);
    }
    assert_eq!(table.standing(), "won: goals_met");
}

#[test]
fn a_colour_goal_counts_the_tile_that_a_special_replaces_but_no_locked_one() {
    let board = "
        _ R _ _
        R G R R";
    let fields = json!({
        "allow_specials": ["line"],
        "locks": ["0000", "0001"],
        "goals": [{"kind": "color", "color": "R", "count": 10}],
    });
    let mut table = Table::drawn(board, fields);
    table.play(swap((0, 1), (1, 1)));
    assert_eq!(table.remaining(), [7]);
}

#[test]
fn a_jelly_goal_counts_cells_not_layers() {
    let mut table = Table::treadmill(json!({"jelly": ["2120"], "goals": [{"kind": "jelly"}]}));
    assert_eq!(table.remaining(), [3]);
    table.play(lap());
    assert_eq!(table.remaining(), [2]);
    table.play(lap());
    assert_eq!(table.standing(), "won: goals_met");
}

#[test]
fn a_crates_goal_counts_cells_not_layers() {
    let board = "
        R R G R
        = . = .";
    let fields =
        json!({"crates": ["0000", "2020"], "refills": "GGRRGBYR", "goals": [{"kind": "crates"}]});
    let mut table = Table::drawn(board, fields);
    assert_eq!(table.remaining(), [2]);
    table.play(lap());
    assert_eq!(table.remaining(), [2]);
    table.play(lap());
    assert_eq!((table.remaining(), table.standing()), (vec![0], "won: goals_met".into()));
}

#[test]
fn a_drops_goal_is_met_when_the_last_drop_leaves() {
    let board = "
        _ @ _ @
        R R G R";
    let fields = json!({"goals": [{"kind": "drops"}], "boosters": {"hammer": 1}});
    let mut table = Table::drawn(board, fields);
    assert_eq!(table.remaining(), [2]);
    table.play(swap((1, 3), (1, 2)));
    assert_eq!(table.remaining(), [1]);
    table.play(hammer((1, 3)));
    assert_eq!(table.standing(), "won: goals_met");
}

#[test]
fn under_rules_2_stars_follow_the_score_even_in_a_lost_game() {
    let fields =
        json!({"rules": 2, "stars": [61, 120, 180, 181], "goals": score(999), "move_limit": 3});
    let mut table = Table::treadmill(fields);
    for stars in [0, 2, 3] {
        table.play(lap());
        assert_eq!(table.state()["stars"], stars);
    }
    assert_eq!(table.standing(), "lost: move_limit");
}

#[test]
fn play_to_limit_plays_on_and_wins_at_the_end_without_a_continue() {
    let fields =
        json!({"goals": score(60), "move_limit": 2, "play_to_limit": true, "continues": 1});
    let mut table = Table::treadmill(fields);
    table.play(lap());
    assert_eq!((table.remaining(), table.standing()), (vec![0], "playing".into()));
    table.play(lap());
    assert_eq!(table.standing(), "won: goals_met");
}

#[test]
fn an_early_end_is_judged_by_the_goals_and_is_not_a_turn() {
    let cases = [
        (json!([]), "finished: player"),
        (score(60), "won: goals_met"),
        (score(61), "lost: player"),
    ];
    for (goals, standing) in cases {
        let mut table = Table::treadmill(json!({"goals": goals, "play_to_limit": true}));
        table.play(lap());
        let digest = table.game.digest();
        table.game.finish();
        assert_eq!(table.standing(), standing);
        assert_eq!((table.game.turn(), table.game.digest()), (1, digest));
    }
}

fn out_of_moves() -> Table {
    let boosters = json!({"hammer": 1, "shuffle": 1});
    let fields =
        json!({"goals": score(999), "move_limit": 1, "continues": 1, "boosters": boosters});
    let mut table = Table::treadmill(fields);
    table.play(lap());
    table
}

#[test]
fn a_game_out_of_moves_takes_only_a_grant_or_an_early_end() {
    let mut table = out_of_moves();
    assert_eq!(table.standing(), "out_of_moves");
    assert_eq!(table.game.hints(), []);
    for played in [lap(), swap((9, 9), (0, 0)), hammer((9, 9)), Move::shuffle()] {
        assert_eq!(table.refusal(played), "out_of_moves");
    }
    table.game.finish();
    assert_eq!(table.standing(), "lost: player");
}

#[test]
fn granted_moves_resume_a_game_until_its_continues_are_used_up() {
    let mut table = out_of_moves();
    table.play(grant("no moves", json!({"boosters": {"hammer": 1}})));
    assert_eq!(table.standing(), "out_of_moves");
    table.play(grant("one move", json!({"moves": 1})));
    assert_eq!(table.standing(), "playing");
    table.play(lap());
    assert_eq!(table.standing(), "lost: move_limit");
}

#[test]
fn under_rules_2_a_board_that_no_shuffle_can_save_ends_the_game_unless_it_is_won() {
    // Two cells have a legal swap only while both hold specials.
    let cases = [
        (json!([]), "finished: no_moves"),
        (score(41), "lost: no_moves"),
        (score(40), "won: goals_met"),
    ];
    for (goals, standing) in cases {
        let fields = json!({"rules": 2, "goals": goals, "move_limit": 1, "continues": 1});
        let mut table = Table::drawn("R- G-", fields);
        table.play(swap((0, 0), (0, 1)));
        assert_eq!(table.standing(), standing);
    }
}

#[test]
fn a_game_ends_after_ten_thousand_turns_of_any_kind() {
    let mut table = Table::treadmill(json!({"move_limit": 1}));
    for turn in 0..10_000 {
        table.game.play(grant(&turn.to_string(), json!({"moves": 1}))).unwrap();
    }
    assert_eq!(table.standing(), "finished: turn_limit");
}
