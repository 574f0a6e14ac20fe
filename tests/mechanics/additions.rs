//! What rules 3 adds besides reactions: marks, hits from afar, colours, coats, pins, tables and goals.

use match3::{Move, Pos};
use serde_json::{Value, json};

use crate::drawing::{at, cells, hits, list};
use crate::scene::{Scene, assert_plays, position, positions, table};
use crate::table::{Table, first_step, hammer, lap, swap};

fn kind(name: &str, slot: &str, mut traits: Value) -> Value {
    (traits["name"], traits["slot"]) = (json!(name), json!(slot));
    traits
}

fn only(slot: &str, traits: Value) -> Value {
    json!({"pieces": [kind("x", slot, traits)], "boosters": {"hammer": 9, "row": 1}})
}

fn key() -> Value {
    kind("key", "cover", json!({"shields": false}))
}

#[test]
fn a_marked_tile_swaps_falls_and_is_destroyed_with_its_mark_and_the_jelly_beneath() {
    let board = "
        [B] # # #        #   # # #
        [R] R [G] R  →   [B] # # [G]";
    let steps = assert_plays(board, json!({"pieces": [key()], "jelly": ["0000", "1000"]}));
    assert_eq!(hits(&steps[0]), [("jelly", (1, 0), 0), ("key", (1, 0), 0)]);
    assert_eq!(steps[0]["points"], 60);
}

#[test]
fn a_marked_special_fires_and_a_mark_may_fire_too() {
    let mut mark = key();
    mark["leaves"] = json!({"blast": "column"});
    let board = "
        R R G R . [B-] Y     # # # # . # #
        . . . . . Y    .  →  . . . . . # .";
    Scene::new(board, json!({"pieces": [mark], "boosters": {"hammer": 1}})).play(hammer((0, 5)));
}

#[test]
fn a_piece_loses_a_layer_for_each_tile_of_a_colour_that_goes_anywhere() {
    let curtain = |to| only("body", json!({"hit_by": [{"by": "cleared", "color": "R", "to": to}]}));
    assert_plays("R R G R . [&20] [&2]  →  # # # G . [&17] #", curtain("all"));
    let steps = assert_plays("R R G R . [&20] [&2]  →  # # # G . [&19] #", curtain("one"));
    assert_eq!(hits(&steps[0]), [("x", (0, 5), 19), ("x", (0, 6), 0)]);
    assert_plays("B B G B . [&999]  →  # # # G . [&999]", curtain("all"));
}

#[test]
fn a_key_opens_a_chest_and_a_chest_a_vault_in_one_step() {
    let opened_by =
        |name, piece| kind(name, "body", json!({"hit_by": [{"by": "cleared", "piece": piece}]}));
    let mut vault = opened_by("vault", "chest");
    vault["at"] = positions(&[(0, 6)]);
    let fields = json!({"pieces": [key(), opened_by("chest", "key"), vault]});
    let steps = assert_plays("[R] [R] G R . (&2) &  →  # # # G . # #", fields);
    assert_eq!(cells(&steps[0]["cleared"])[3..], [(0, 5), (0, 6)]);
}

#[test]
fn a_colour_binds_one_way_of_being_hit_and_any_blast_still_hurts() {
    let fields = || only("body", json!({"hit_by": [{"by": "beside", "color": "B"}, "blast"]}));
    assert_plays("[&2] R R G R  →  [&2] # # # G", fields());
    assert_plays("[&2] B B G B  →  [&] # # # G", fields());
    assert_plays("[&2] R- R G R  →  [&] # # # #", fields());
}

#[test]
fn a_piece_with_colours_loses_each_once_in_any_order() {
    let mut fields = only(
        "body",
        json!({"hit_by": ["beside", "blast"], "colors": ["B", "R", "G"], "at": [position((1, 0))]}),
    );
    (fields["shape"], fields["refills"]) = (json!(["BBGB", "#..."]), json!("GGBBBG".repeat(9)));
    let mut table = Table::new(&fields);
    let mut left = |played| {
        table.play(played);
        table.state()["board"]["pieces"][0]["colors"].clone()
    };
    assert_eq!(left(lap()), json!(["R", "G"]));
    assert_eq!(left(lap()), json!(["R"]));
    assert_eq!(left(lap()), json!(["R"]));
    assert_eq!(left(hammer((1, 0))), Value::Null);
}

fn coat(from: &str) -> Value {
    only("floor", json!({"coats": {"from": from}}))
}

#[test]
fn a_line_lays_a_coat_from_where_it_crosses_it() {
    let row = || Move::row(Pos::new(0, 1));
    Scene::new("R R G [R] B Y  →  # # # [#] # #", coat("start")).play(row());
    Scene::new("R R G [R] B Y  →  # # # [#] [#] [#]", coat("crossing")).play(row());
}

#[test]
fn a_coat_floods_the_joined_cells_whose_tiles_are_destroyed() {
    let board = "[R] R G R = B  →  [#] [#] [#] [#] # #";
    Scene::new(board, coat("touching")).play(Move::row(Pos::new(0, 2)));
    let two_matches = "
        [R] R G #     [#] [#] [#] #
        G   G R #  →  [#] [#] [#] #";
    assert_plays(two_matches, coat("touching"));
}

#[test]
fn a_first_spawner_fills_its_own_cell_before_the_cell_upstream() {
    let tiles = |first| {
        let spawners = json!([{"row": 0, "col": 0}, {"row": 1, "col": 0, "first": first}]);
        let step = first_step("B . . .\nR R G R", json!({"spawners": spawners}), hammer((1, 0)));
        step["board"]["tiles"].clone()
    };
    assert_eq!([tiles(false), tiles(true)], [json!(["P...", "BRGR"]), json!(["B...", "PRGR"])]);
}

#[test]
fn a_floor_pins_the_tile_on_it() {
    let board = "
        B   # # #     #   # # #
        [Y] # # #  →  [Y] # # #
        R   R G R     B   # # G";
    assert_plays(board, only("floor", json!({"pins": ["fall"]})));
    let mut held = table("R R G R B\nG B [Y] Y B", only("floor", json!({"pins": ["swap"]})));
    assert_eq!(held.refusal(swap((1, 2), (1, 1))), "immovable");
}

#[test]
fn tiles_fall_through_what_passes_under_any_gravity() {
    let board = "
        B   # # #     #   # # #
        [&] # # #  →  [&] # # #
        R   R G R     B   # # G";
    for gravity in ["stop", "slide"] {
        let mut fields = only("body", json!({"passes": true}));
        fields["gravity"] = json!(gravity);
        assert_plays(board, fields);
    }
}

#[test]
fn a_falling_body_with_exits_is_a_drop_with_a_name() {
    let acorn = |name, exit| kind(name, "body", json!({"falls": true, "exits": [position(exit)]}));
    let board = "
        [&] (&) # #     # #   # #
        R   R   G R  →  # (&) # G";
    let goals = json!([{"kind": "piece", "name": "acorn"}, {"kind": "piece", "name": "pear"}]);
    let mut scene = Scene::new(
        board,
        json!({"pieces": [acorn("acorn", (1, 0)), acorn("pear", (1, 3))], "goals": goals}),
    );
    assert_eq!(cells(&scene.play(swap((1, 3), (1, 2)))[1]["collected"]), [(1, 0)]);
    assert_eq!(scene.table.remaining(), [0, 1]);
}

#[test]
fn an_entry_comes_once_in_so_many_tiles() {
    let entries = json!([{"special": "row", "once_in": 12, "first": 3}, {"special": "column", "once_in": 12, "first": 3}]);
    let level = json!({"colors": 8, "rows": 9, "tables": [{"name": "default", "entries": entries}], "boosters": {"hammer": 99}});
    let (mut table, mut drawn, mut kinds) = (Table::new(&level), 0_usize, Vec::new());
    for _ in 0..99 {
        for step in table.steps(hammer((0, 0))) {
            drawn += list(&step["spawns"]).len();
            kinds.extend(
                list(&step["spawns"])
                    .iter()
                    .filter_map(|new| new["special"].as_str().map(String::from)),
            );
            assert_eq!(kinds.len(), (drawn + 9) / 12);
        }
    }
    assert!(kinds.contains(&"row".into()) && kinds.contains(&"column".into()));
}

#[test]
fn goals_count_layers() {
    let goals = json!([{"kind": "layers", "name": "jelly"}, {"kind": "layers", "name": "crate", "count": 5}]);
    let mut table =
        Table::drawn("= R R G R", json!({"jelly": ["03200"], "crates": ["90000"], "goals": goals}));
    assert_eq!(table.remaining(), [5, 5]);
    table.play(swap((0, 4), (0, 3)));
    assert_eq!(table.remaining(), [3, 4]);
}

#[test]
fn goals_count_combinations() {
    let goal = |name| json!({"kind": "combination", "name": name, "count": 2});
    let goals = json!([goal(""), goal("line_bomb"), goal("bomb_bomb")]);
    let mut table = Table::drawn("R- G+ _ _", json!({"goals": goals}));
    let step = table.steps(swap((0, 0), (0, 1))).remove(0);
    assert_eq!((at(&step["blasts"][0]["at"]), table.remaining()), ((0, 1), vec![1, 1, 2]));
}
