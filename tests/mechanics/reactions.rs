//! Reactions: when this happens, do that, there.

use match3::{Game, Move, Pos};
use serde_json::{Value, json};

use crate::drawing::{cells, hits, kinds, list};
use crate::scene::{Scene, assert_plays, position, positions};
use crate::table::{Table, accepted, hammer, lap, swap};

/// A level whose one kind, `x`, has this reaction.
fn reacting(slot: &str, mut traits: Value, reaction: Value) -> Value {
    (traits["name"], traits["slot"], traits["reactions"]) =
        (json!("x"), json!(slot), json!([reaction]));
    json!({"pieces": [traits], "boosters": {"hammer": 9}})
}

fn breakable(reaction: Value) -> Value {
    reacting("body", json!({"hit_by": ["beside", "blast"]}), reaction)
}

fn mark(reaction: Value) -> Value {
    reacting("cover", json!({"shields": false}), reaction)
}

#[test]
fn the_short_forms_play_as_the_reactions_that_they_stand_for() {
    let forms = [
        ("leaves", json!({"special": "bomb"}), json!({"on": "break", "put": {"special": "bomb"}})),
        ("leaves", json!({"blast": "row"}), json!({"on": "break", "blast": "row"})),
        (
            "emits",
            json!({"tile": "N", "every": 2}),
            json!({"on": "hit", "every": 2, "put": {"tile": "N"}, "to": "beside"}),
        ),
        (
            "spreads",
            json!(true),
            json!({"on": "quiet_move", "put": {"piece": "x"}, "to": "beside"}),
        ),
    ];
    for (field, short, long) in forms {
        let play = |field: &str, value: Value| {
            let kind = json!({"name": "x", "slot": "body", "hit_by": ["beside", "blast"], field: value, "at": [{"count": 6, "layers": 2}]});
            let mut table = Table::new(&json!({"pieces": [kind], "move_limit": 15}));
            let turns = std::iter::from_fn(|| {
                table.game.hints().first().map(|&hint| table.play(hint.into()))
            });
            Vec::from_iter(turns)
        };
        let turns = play(field, short);
        assert_eq!(turns, play("reactions", json!([long])), "{field}");
        assert_ne!(turns, play("reactions", json!([])), "{field}");
    }
}

#[test]
fn a_break_puts_entries_beside_the_piece() {
    let board = "
        . B  .  .     .  B+ . .
        Y [&] . .  →  Y+ #  . .
        . .  .  .     .  .  . .
        R R  G  R     R  R  G R";
    let mut fields =
        breakable(json!({"on": "break", "put": {"special": "bomb"}, "to": "beside", "count": 3}));
    fields["spawners"] = positions(&[(1, 1)]);
    (fields["spawners"][0]["first"], fields["holes_stop"]) = (json!(true), json!(true));
    let steps = Scene::new(board, fields).play(hammer((1, 1)));
    assert!(list(&steps[0]["placed"]).iter().all(|placed| placed["from"] == position((1, 1))));
}

#[test]
fn a_surprise_is_drawn_from_a_table() {
    let mut fields = breakable(json!({"on": "break", "put": {"table": "prizes"}}));
    fields["tables"] =
        json!([{"name": "prizes", "entries": [{"tile": "R", "weight": 0}, {"tile": "*"}]}]);
    Scene::new("R R G R . [&]  →  R R G R . *", fields).play(hammer((0, 5)));
}

#[test]
fn a_cannon_fires_on_every_second_hit_and_shows_its_charge() {
    let mut level = reacting(
        "body",
        json!({"hit_by": ["blast"], "endless": true}),
        json!({"on": "hit", "every": 2, "blast": "row"}),
    );
    (level["shape"], level["pieces"][0]["at"]) = (json!(["RRGR", "#BYB"]), positions(&[(1, 0)]));
    let mut table = Table::new(&level);
    let first = table.steps(hammer((1, 0))).remove(0);
    assert_eq!(kinds(&first["blasts"]), [("hammer", (1, 0))]);
    assert_eq!([&first["hits"][0]["times_hit"], &first["board"]["pieces"][0]["times_hit"]], [1, 1]);
    assert_eq!(
        kinds(&table.steps(hammer((1, 0)))[0]["blasts"]),
        [("hammer", (1, 0)), ("row", (1, 0))]
    );
}

#[test]
fn a_blast_after_a_move_fires_in_a_step_of_its_own() {
    let board = "
        R   R G R     # # # G
        .   . . .  →  . . . .
        [&] B Y B     [&] # # #";
    let mut fields = reacting("body", json!({}), json!({"on": "move", "blast": "row"}));
    (fields["holes_stop"], fields["spawners"]) =
        (json!(true), positions(&[(0, 0), (0, 1), (0, 2), (2, 1), (2, 2), (2, 3)]));
    let steps = assert_plays(board, fields);
    assert_eq!(
        (&steps[1]["phase"], kinds(&steps[2]["blasts"])),
        (&json!("after_move"), vec![("row", (2, 0))])
    );
}

#[test]
fn a_tile_bursts_into_its_colour() {
    let board = "
        R R G R . [B] Y  →  R R G R . # B";
    let fields = mark(json!({"on": "break", "put": {"tile": "same"}, "to": "beside"}));
    Scene::new(board, fields).play(hammer((0, 5)));
}

#[test]
fn a_wheel_turns_its_own_tile_to_the_next_colour_and_keeps_its_special() {
    let mut fields = mark(json!({"on": "move", "put": {"tile": "next"}}));
    fields["weights"] = json!([1, 0, 1, 1, 0]);
    assert_plays("R R G R . [R+] [Y]  →  # # # G . [B+] [R]", fields);
}

#[test]
fn a_piece_may_put_another_in_its_own_place() {
    let mut fields =
        reacting("body", json!({}), json!({"on": "move", "put": {"piece": "chick", "layers": 2}}));
    fields["pieces"].as_array_mut().unwrap().push(json!({"name": "chick", "slot": "body"}));
    assert_plays("R R G R [&]  →  # # # G (&2)", fields);
}

#[test]
fn a_climber_climbs_unless_it_is_hit_and_is_collected_at_its_exit() {
    let traits = json!({"hit_by": ["blast"], "endless": true, "exits": [position((0, 5))], "at": [position((2, 5))]});
    let mut fields = reacting("body", traits, json!({"on": "quiet_move", "step": "upstream"}));
    (fields["shape"], fields["refills"]) =
        (json!(["RRGR.B", ".....Y", ".....#"]), json!("GGRRRGP"));
    fields["goals"] = json!([{"kind": "piece", "name": "x", "count": 1}]);
    let mut table = Table::new(&fields);
    let walk = json!([{"from": position((2, 5)), "to": position((1, 5)), "piece": "x"}]);
    assert_eq!(table.steps(lap())[1]["walks"], walk);
    assert_eq!(table.state()["board"]["tiles"], json!(["GGRG.B", ".....&", ".....Y"]));
    let steps = table.steps(lap());
    assert_eq!(
        (cells(&steps[2]["collected"]), hits(&steps[2])),
        (vec![(0, 5)], vec![("x", (0, 5), 0)])
    );
    assert_eq!(table.standing(), "won: goals_met");
}

#[test]
fn a_walker_follows_its_path_or_makes_for_its_exit_and_stops_at_a_blocker() {
    let ahead = json!({"on": "move", "step": "ahead", "count": 3});
    let path = positions(&[(0, 5), (0, 6), (0, 7), (0, 8)]);
    assert_plays(
        "R R G R . [&] B Y =  →  # # # G . B Y [&] =",
        reacting("body", json!({"path": path}), ahead.clone()),
    );
    let exits = positions(&[(0, 5)]);
    assert_plays(
        "R R G R . B Y B Y [&] B  →  # # # G . B [&] Y B Y B",
        reacting("body", json!({"exits": exits}), ahead),
    );
}

#[test]
fn a_piece_steps_downstream_or_at_random_when_it_is_hit() {
    let board = "
        R R G R . [&2]     R R G R . B
        . . . . . B     →  . . . . . [&]";
    for heading in ["downstream", "random"] {
        Scene::new(board, breakable(json!({"on": "hit", "step": heading}))).play(hammer((0, 5)));
    }
}

#[test]
fn a_gift_adds_moves_and_points_in_time_to_save_the_last_move() {
    let mut fields = mark(json!({"on": "break", "add": {"moves": 3, "points": 500}}));
    fields["move_limit"] = json!(1);
    let mut scene = Scene::new("[R] R G R . B B Y B  →  # # # G . B B Y B", fields);
    let steps = scene.play(lap());
    assert_eq!(
        steps[0]["added"],
        json!([{"at": position((0, 0)), "piece": "x", "moves": 3, "points": 500}])
    );
    let state = scene.table.state();
    assert_eq!([&steps[0]["points"], &state["score"], &state["moves_left"]], [560, 560, 3]);
    assert_eq!(state["status"], "playing");
}

#[test]
fn a_cell_grows_back_once_tiles_have_fallen() {
    let board = "
        R   R G R     # # # G
        =   . . .  →  = . . .
        [B] . . .     [B] . . .";
    let mut fields = reacting(
        "floor",
        json!({"pins": ["fall"]}),
        json!({"on": "empty", "put": {"tile": "same"}}),
    );
    (fields["gravity"], fields["crates"]) = (json!("stop"), json!(["0000", "2000", "0000"]));
    let mut scene = Scene::new(board, fields);
    let step = scene.table.steps(hammer((2, 0))).remove(0);
    assert_eq!(step["grown"], json!([{"at": position((2, 0)), "tile": "B"}]));
    scene.play(swap((0, 3), (0, 2)));
}

#[test]
fn a_preview_stops_only_where_a_reaction_takes_chance() {
    let is_settled = |to| {
        let fields = breakable(json!({"on": "break", "put": {"tile": "B"}, "to": to}));
        let table = crate::scene::table("R R G R\n[&] Y B Y", fields);
        table.game.preview(lap()).unwrap().is_settled()
    };
    assert_eq!(["self", "beside"].map(is_settled), [true, false]);
}

#[test]
fn reactions_that_set_each_other_off_end_by_the_limit_on_effort() {
    let reactions = vec![json!({"on": "hit", "blast": "rainbow_rainbow"}); 8];
    let floor = json!({"name": "x", "slot": "floor", "hit_by": ["blast"], "endless": true, "reactions": reactions, "layers": vec!["1".repeat(32); 32]});
    let level = accepted(
        &json!({"rows": 32, "cols": 32, "colors": 8, "pieces": [floor], "boosters": {"hammer": 1000}}),
    );
    let mut game = Game::new(&level, "seed").unwrap();
    let blasts = game.play(hammer((0, 0))).unwrap().steps()[0].blasts().len();
    // Each adds 1,134, and the hammer 111.
    assert_eq!(blasts, 1 + (500_000_usize - 111).div_ceil(1134));
    while game.advance(Move::hammer(Pos::new(0, 0))).is_ok() {}
    assert!((90..100).contains(&game.turn()), "{}", game.turn());
}
