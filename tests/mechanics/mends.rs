//! What rules 3 mends. Each level is played under rules 2 as well, which keep the fault.

use match3::{Game, Level, Move, Pos, Snapshot, Swap};
use serde_json::{Value, json};

use crate::drawing::{At, cells, hits, list};
use crate::refused_levels::bad_request;
use crate::scene::{link, position, positions};
use crate::table::{Table, accepted, first_step, grant, hammer, lap, parse, refused, swap, under};

/// Under rules 2, and under rules 3.
fn before_and_after<T>(level: Value, outcome: impl Fn(Value) -> T) -> [T; 2] {
    [2, 3].map(|rules| outcome(under(rules, level.clone())))
}

fn body(name: &str, at: At) -> Value {
    json!({"name": name, "slot": "body", "hit_by": ["beside", "blast"], "at": [position(at)]})
}

fn with(mut kind: Value, field: &str, value: Value) -> Value {
    kind[field] = value;
    kind
}

fn free_swap(from: At, to: At) -> Move {
    Move::free_swap(Swap { from: Pos::new(from.0, from.1), to: Pos::new(to.0, to.1) })
}

#[test]
fn only_a_circle_that_a_tile_can_travel_is_refused() {
    let mut level = json!({
        "shape": ["####", "####", "....", "####"], "holes_stop": true, "portals": [link((3, 0), (0, 0))],
    });
    accepted(&level);
    assert_eq!(refused(&under(2, level.clone())).reason(), Some("circle"));
    level["holes_stop"] = json!(false);
    assert_eq!(refused(&level).reason(), Some("circle"));
}

#[test]
fn a_portal_removes_no_slide() {
    let level = json!({
        "shape": ["@.###", ".####", ".####", ".####"], "gravity": "slide", "holes_stop": true,
        "spawners": positions(&[(0, 2), (0, 3), (0, 4)]), "portals": [link((3, 1), (0, 0))],
        "exits": [position((2, 1))], "move_limit": 30, "goals": [{"kind": "drops"}],
    });
    let standings = before_and_after(level, |level| {
        let mut table = Table::new(&level);
        while let Some(&hint) = table.game.hints().first() {
            table.play(hint.into());
        }
        table.standing()
    });
    assert_eq!(standings, ["lost: move_limit", "won: goals_met"]);
}

#[test]
fn things_in_a_ring_with_no_supply_go_round_once_and_stop() {
    let level = json!({
        "shape": ["B....", ".G...", ".Y...", ".....", "RRGR."], "gravity": "slide", "holes_stop": true,
        "spawners": [position((4, 0))], "portals": [link((2, 1), (0, 0))], "boosters": {"hammer": 1},
    });
    let step = Table::new(&level).steps(hammer((2, 1))).remove(0);
    let paths = Vec::from_iter(list(&step["falls"]).iter().map(|fall| cells(&fall["path"])));
    assert_eq!(paths, [vec![(1, 1), (2, 1), (0, 0)], vec![(0, 0), (1, 1), (2, 1)]]);
}

#[test]
fn a_drop_leaves_at_an_exit_that_is_blocked() {
    let level = json!({
        "shape": ["####", "@###", "=###", "####"], "exits": [position((2, 0))],
        "boosters": {"hammer": 1}, "goals": [{"kind": "drops"}],
    });
    let collected = before_and_after(level, |level| {
        let steps = Table::new(&level).steps(hammer((3, 0)));
        Vec::from_iter(steps.iter().flat_map(|step| cells(&step["collected"])))
    });
    assert_eq!(collected, [vec![], vec![(1, 0)]]);
}

#[test]
fn no_drop_is_made_beyond_its_exit() {
    let level = json!({
        "rows": 6, "cols": 4, "exits": [position((0, 0))], "boosters": {"column": 1},
        "tables": [{"name": "default", "entries": [{"tile": "#"}, {"tile": "@", "weight": 0, "least_on_board": 1, "total": 1}]}],
        "goals": [{"kind": "drops", "count": 1}],
    });
    let any_lost = before_and_after(level, |level| {
        let is_lost = |seed: u32| {
            let mut game = Game::new(&accepted(&level), &seed.to_string()).unwrap();
            game.advance(Move::column(Pos::new(0, 0))).unwrap();
            game.goals()[0].remaining() > 0
        };
        (0..10).any(is_lost)
    });
    assert_eq!(any_lost, [true, false]);
}

/// Where a hammered red seeker at the top left flies.
fn targets(board: &str, fields: Value) -> [Vec<At>; 2] {
    before_and_after(fields, |fields| {
        cells(&first_step(board, fields, hammer((0, 0)))["blasts"][1]["targets"])
    })
}

const OPEN: &str = "
    R> _ _ _ _ _
    _  _ _ _ _ _
    G  G _ G _ _";

#[test]
fn a_seeker_flies_to_nothing_that_it_cannot_hurt() {
    let pieces = [with(body("box", (0, 4)), "color", json!("Y")), body("tin", (1, 4))];
    let goals = json!([{"kind": "piece", "name": "box"}, {"kind": "piece", "name": "tin"}]);
    assert_eq!(targets(OPEN, json!({"pieces": pieces, "goals": goals})), [[(0, 4)], [(1, 4)]]);
}

#[test]
fn seekers_do_not_share_a_piece() {
    let cake = with(
        body("cake", (0, 0)),
        "at",
        json!([{"row": 0, "col": 3}, {"row": 1, "col": 4, "rows": 2, "cols": 2}]),
    );
    let fields = json!({"pieces": [cake], "goals": [{"kind": "piece", "name": "cake"}]});
    let hurt = before_and_after(fields, |fields| {
        let step =
            first_step("R> G> _ _ _ _\n_ _ _ _ _ _\n_ _ _ _ _ _", fields, swap((0, 1), (0, 0)));
        hits(&step).len()
    });
    assert_eq!(hurt, [1, 2]);
}

#[test]
fn a_seeker_passes_by_a_crate_that_blocks_no_drop() {
    let board = "
        R> _ _ _ _ @
        _  _ _ _ _ =
        G  G _ G _ _";
    assert_eq!(targets(board, json!({"goals": [{"kind": "drops"}]})), [[(1, 5)], [(2, 5)]]);
}

#[test]
fn a_seeker_that_carries_no_coat_serves_another_goal() {
    let water = |at| json!({"name": "water", "slot": "floor", "coats": true, "at": [position(at)]});
    let goals =
        json!([{"kind": "coat", "name": "water"}, {"kind": "color", "color": "G", "count": 9}]);
    assert_eq!(
        targets(OPEN, json!({"pieces": [water((1, 3))], "goals": goals})),
        [[(2, 5)], [(2, 3)]]
    );
    assert_eq!(targets(OPEN, json!({"pieces": [water((0, 0))], "goals": goals}))[1], [(2, 5)]);
}

#[test]
fn a_seeker_opens_the_shell_around_a_goal() {
    let pieces = [
        with(body("shell", (0, 3)), "leaves", json!({"piece": "pearl"})),
        with(body("pearl", (0, 0)), "at", json!([])),
        body("rock", (1, 5)),
    ];
    let goals = json!([{"kind": "piece", "name": "pearl", "count": 1}]);
    assert_eq!(targets(OPEN, json!({"pieces": pieces, "goals": goals})), [[(1, 5)], [(0, 3)]]);
}

#[test]
fn a_swap_that_changes_nothing_is_refused_and_keeps_no_board_alive() {
    let film = |layers| json!([{"name": "film", "slot": "cover", "swaps": true, "hit_by": ["blast"], "layers": layers}]);
    let level = json!({"shape": ["RRR.", "GGBG"], "pieces": film(json!(["1110", "0000"]))});
    let hints = before_and_after(level.clone(), |level| Table::new(&level).game.hints().len());
    assert_eq!(hints, [3, 1]);
    assert_eq!(Table::new(&level).refusal(swap((0, 0), (0, 1))), "no_match");
    assert_eq!(
        refused(&json!({"shape": ["RRR"], "pieces": film(json!(["111"]))})).code(),
        "no_legal_swap"
    );
}

#[test]
fn a_booster_that_changes_nothing_is_refused() {
    let statue = with(body("statue", (1, 2)), "endless", json!(true));
    let level = json!({
        "shape": ["@@._", "GB#Y", "RRGR"], "spawners": [position((0, 0))], "pieces": [statue],
        "boosters": {"free_swap": 1, "hammer": 1},
    });
    // Two drops; a tile that falls straight back; a piece that no hit matters to.
    for played in [free_swap((0, 0), (0, 1)), free_swap((1, 3), (0, 3)), hammer((1, 2))] {
        Table::new(&under(2, level.clone())).play(played.clone());
        assert_eq!(Table::new(&level).refusal(played), "no_effect");
    }
    let counted = with(level, "goals", json!([{"kind": "piece", "name": "statue", "count": 2}]));
    Table::new(&counted).play(hammer((1, 2)));
}

#[test]
fn by_default_a_hammer_on_a_drop_is_kept_and_a_row_can_be_bought() {
    let mut table = Table::new(&json!({"drops": [position((0, 3))], "boosters": {"hammer": 1}}));
    assert_eq!(table.refusal(hammer((0, 3))), "no_effect");
    let mut plain = Table::new(&json!({}));
    plain.play(grant("a", json!({"boosters": {"row": 1}, "specials": ["bomb"]})));
    assert!(list(&plain.steps(Move::row(Pos::new(2, 2)))[0]["cleared"]).len() >= 8);
}

#[test]
fn only_plain_tiles_arrive_in_the_bonus() {
    let level = json!({
        "rows": 6, "cols": 6, "move_limit": 2, "goals": [{"kind": "score", "count": 20}],
        "end_bonus": {"fire": true}, "boosters": {"hammer": 1},
        "tables": [{"name": "default", "entries": [{"tile": "#"}, {"special": "bomb", "weight": 0, "least_on_board": 1}]}],
    });
    let [before, after] = before_and_after(level, |level| Table::new(&level).steps(hammer((0, 0))));
    assert!(before.len() > 100 && after.len() < 12, "{} and {}", before.len(), after.len());
    let bonus = after.iter().filter(|step| step["phase"] == "bonus");
    assert!(bonus.flat_map(|step| list(&step["spawns"])).all(|new| new["special"].is_null()));
}

fn waiting(table: &Table) -> (String, Value) {
    (table.standing(), table.state()["waiting_for"].take())
}

fn fuse_level() -> Value {
    let fuse = json!({"name": "fuse", "slot": "body", "countdown": 1, "at": [position((0, 5))]});
    json!({"shape": ["RRGR.#"], "refills": "GGRRRG".repeat(9), "pieces": [fuse], "continues": 1, "move_limit": 9})
}

#[test]
fn a_game_waits_for_a_countdown_and_goes_on_with_a_grant() {
    let [before, mut table] = before_and_after(fuse_level(), |level| {
        let mut table = Table::new(&level);
        table.play(lap());
        table
    });
    assert_eq!(before.standing(), "lost: countdown");
    table.play(grant("moves", json!({"moves": 1, "boosters": {"hammer": 1}})));
    assert_eq!(waiting(&table), ("out_of_moves".into(), json!("countdown")));
    assert_eq!([table.refusal(lap()), table.refusal(hammer((0, 0)))], ["out_of_moves"; 2]);

    let seen = Snapshot::from_json(&accepted(&fuse_level()), table.game.to_json()).unwrap();
    assert_eq!(json!(seen.view().board()), table.state()["board"]);

    let steps = table.steps(grant("time", json!({"countdown": 1, "continues": 1})));
    assert_eq!(
        steps[0]["countdowns"],
        json!([{"at": position((0, 5)), "piece": "fuse", "countdown": 1}])
    );
    assert_eq!(waiting(&table), ("playing".into(), Value::Null));
    table.play(lap());
    table.play(grant("again", json!({"countdown": 1})));
    table.play(lap());
    assert_eq!(table.standing(), "lost: countdown");
}

#[test]
fn a_grant_of_time_needs_rules_3_and_something_to_change() {
    let time = || grant("a", json!({"countdown": 3}));
    assert_eq!(Table::new(&under(2, fuse_level())).refusal(time()), "invalid_request");
    assert_eq!(Table::new(&json!({})).refusal(time()), "no_effect");
}

#[test]
fn a_booster_may_open_a_dead_board() {
    let level = json!({
        "shape": ["====", "RRGR"], "crates": ["2222", "0000"], "gravity": "stop", "move_limit": 20,
        "goals": [{"kind": "crates"}], "continues": 1, "boosters": {"hammer": 5},
    });
    let [before, mut table] = before_and_after(level, |level| {
        let mut table = Table::new(&level);
        table.play(swap((1, 3), (1, 2)));
        table
    });
    assert_eq!(before.standing(), "lost: no_moves");
    table.play(hammer((0, 0)));
    assert_eq!(waiting(&table), ("out_of_moves".into(), json!("board")));
    table.play(hammer((0, 1)));
    table.play(hammer((0, 2)));
    assert_eq!(table.standing(), "playing");
}

#[test]
fn a_win_earns_a_star_and_a_loss_none() {
    let stars = |stars, goal| {
        let fields =
            json!({"stars": stars, "goals": [{"kind": "score", "count": goal}], "move_limit": 1});
        before_and_after(fields, |fields| {
            let mut table = Table::treadmill(fields);
            table.play(lap());
            table.state()["stars"].take()
        })
    };
    assert_eq!(stars([100, 200, 300], 60), [0, 1]);
    assert_eq!(stars([10, 20, 30], 61), [3, 0]);
}

#[test]
fn no_coat_is_laid_under_a_crate_that_stands() {
    let water = json!({"name": "water", "slot": "floor", "coats": true, "at": [position((0, 0))]});
    let fields = json!({"pieces": [water], "crates": ["000012"]});
    let coated = before_and_after(fields, |fields| {
        list(&first_step("R- R G R = =", fields, lap())["placed"]).len()
    });
    assert_eq!(coated, [5, 4]);
}

#[test]
fn a_lock_is_not_left_on_nothing() {
    let cake = with(body("cake", (0, 0)), "at", json!([{"row": 1, "col": 0, "cols": 2}]));
    let fields = json!({"pieces": [cake], "locks": ["0000", "1000"]});
    let is_bare = before_and_after(fields, |fields| {
        first_step("R R G R\n_ _ _ _", fields, hammer((1, 1)))["board"]["tiles"][1]
            .as_str()
            .unwrap()
            .starts_with('_')
    });
    assert_eq!(is_bare, [true, false]);
    assert_eq!(refused(&json!({"shape": ["####_"], "locks": ["00001"]})).cells(), [Pos::new(0, 4)]);
}

#[test]
fn a_cover_that_leaves_itself_does_not_match_for_ever() {
    let vine = json!({"name": "vine", "slot": "cover", "hit_by": ["match"], "swaps": true, "leaves": {"piece": "vine"}, "layers": ["1101", "0000", "0000"]});
    let level = json!({"shape": ["RRGR", "....", "BBYB"], "pieces": [vine]});
    let mut before = Table::new(&under(2, level.clone()));
    before.play(lap());
    assert_eq!(before.standing(), "finished: no_moves");
    assert_eq!(Table::new(&level).refusal(lap()), "no_match");
}

#[test]
fn mould_does_not_spread_on_to_a_conveyor() {
    let mould = with(body("mould", (0, 5)), "spreads", json!(true));
    let level = json!({"shape": ["RRGR.#BY"], "pieces": [mould], "conveyors": [{"cells": positions(&[(0, 6), (0, 7)])}]});
    let placed = before_and_after(level, |level| {
        Table::new(&level).steps(lap()).iter().flat_map(|step| list(&step["placed"])).count()
    });
    assert_eq!(placed, [1, 0]);
}

#[test]
fn what_was_ignored_is_refused_with_what_to_write() {
    let table = |entry| json!({"tables": [{"name": "t", "entries": [{"tile": "R"}, {"tile": "G"}, {"tile": "B"}, entry]}]});
    let deal =
        |entry| with(table(entry), "deals", json!([{"table": "t", "cells": [position((0, 0))]}]));
    let kind = |field, value| json!({"pieces": [with(body("x", (0, 0)), field, value)]});
    let cases = [
        (table(json!({"total": 0})), "tables[0].entries[3].total", "for no limit leave this out"),
        (table(json!({"most_on_board": 0})), "tables[0].entries[3].most_on_board", "for no limit"),
        (
            table(json!({"piece": "crate", "layers": 0})),
            "tables[0].entries[3].layers",
            "at least 1",
        ),
        (
            kind("at", json!([{"row": 0, "col": 0, "layers": 0}])),
            "pieces[0].at[0].layers",
            "at least 1",
        ),
        (
            kind("leaves", json!({"tile": "R", "weight": 2})),
            "pieces[0].leaves.weight",
            "only in a table",
        ),
        (deal(json!({"piece": "crate"})), "deals[0].table", "entries[3]"),
        (deal(json!({"tile": "Y", "total": 3})), "deals[0].table", "entries[3]"),
    ];
    for (level, field, words) in cases {
        accepted(&under(2, level.clone()));
        bad_request(level, field, words);
    }
}

#[test]
fn a_name_may_be_in_any_script() {
    for name in ["crème", "氷", "बर्फ़", "می\u{200C}خ"] {
        let level = json!({"pieces": [body(name, (0, 0))]});
        assert_eq!(parse(&accepted(&level).to_json())["pieces"][0]["name"], name);
        assert!(Level::from_json(under(2, level).to_string()).is_err());
    }
}
