//! Weights, tables and their limits, and regions with a deal of their own.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::catalogue::piece;
use crate::drawing::{list, text};
use crate::scene::{assert_plays, positions};
use crate::table::Table;

const MOVES: usize = 12;

/// The steps of each move, for a player who takes the first hint.
fn moves_of(level: &Value) -> Vec<Vec<Value>> {
    let mut table = Table::new(level);
    (0..MOVES).map(|_| table.steps(table.game.hints()[0].into())).collect()
}

/// For each move: how many biscuits came, and how many the board had after each step.
fn biscuits(mut entry: Value) -> (Vec<usize>, Vec<usize>) {
    entry["piece"] = json!("biscuit");
    let tables = json!([{"name": "default", "entries": [entry, {"tile": "#"}]}]);
    let moves = moves_of(&json!({"pieces": [piece("biscuit")], "tables": tables}));
    let came = |steps: &Vec<Value>| {
        let spawns = steps.iter().flat_map(|step| list(&step["spawns"]));
        spawns.filter(|spawn| spawn["piece"] == "biscuit").count()
    };
    let on_board = moves.iter().flatten().map(|step| list(&step["board"]["pieces"]).len());
    (moves.iter().map(came).collect(), on_board.collect())
}

fn letters<'a>(texts: impl IntoIterator<Item = &'a Value>) -> String {
    BTreeSet::from_iter(texts.into_iter().flat_map(|one| text(one).chars())).into_iter().collect()
}

#[test]
fn total_ends_the_supply() {
    let (came, _) = biscuits(json!({"weight": 9999, "total": 4}));
    assert_eq!(came.iter().sum::<usize>(), 4);
}

#[test]
fn most_on_board_holds_an_entry_back_until_one_has_gone() {
    let (came, on_board) = biscuits(json!({"weight": 9999, "most_on_board": 2}));
    assert_eq!(BTreeSet::from_iter(on_board), BTreeSet::from([2]));
    assert!(came.iter().sum::<usize>() > 2);
}

#[test]
fn least_on_board_brings_an_entry_whatever_its_weight() {
    let (came, on_board) = biscuits(json!({"weight": 0, "least_on_board": 2}));
    assert_eq!(BTreeSet::from_iter(on_board), BTreeSet::from([2]));
    assert!(came.iter().sum::<usize>() > 2);
}

#[test]
fn total_outranks_least_on_board() {
    let (came, _) = biscuits(json!({"weight": 0, "least_on_board": 2, "total": 1}));
    assert_eq!(came.iter().sum::<usize>(), 1);
}

#[test]
fn every_spaces_an_entry_out_by_moves() {
    let (came, _) = biscuits(json!({"weight": 9999, "every": 4}));
    assert_eq!(came, [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1]);
}

#[test]
fn a_spawner_draws_from_its_own_table_or_else_the_default() {
    let fields = json!({
        "refills": "",
        "spawners": [
            {"row": 0, "col": 0, "table": "bombs"},
            {"row": 0, "col": 1},
            {"row": 0, "col": 2, "table": "frozen"},
        ],
        "tables": [
            {"name": "default", "entries": [{"tile": "Y"}]},
            {"name": "bombs", "entries": [{"tile": "G", "special": "bomb"}]},
            {"name": "frozen", "entries": [{"tile": "B", "piece": "ice", "layers": 2}]},
        ],
        "pieces": [piece("ice")],
    });
    assert_plays("R R # R  →  G+ Y [B2] #", fields);
}

#[test]
fn a_colour_with_no_weight_is_neither_dealt_nor_refilled() {
    let level = json!({"weights": [1, 0, 2, 1, 1]});
    assert_eq!(letters(list(&Table::new(&level).state()["board"]["tiles"])), "BPRY");
    let steps = moves_of(&level).concat();
    let spawns = steps.iter().flat_map(|step| list(&step["spawns"]));
    assert_eq!(letters(spawns.map(|spawn| &spawn["tile"])), "BPRY");
}

#[test]
fn a_region_is_dealt_from_its_tables_colours() {
    let top_row = Vec::from_iter((0..8).map(|col| (0, col)));
    let level = json!({
        "colors": 4,
        "tables": [{"name": "pale", "entries": [{"tile": "W"}, {"tile": "O"}]}],
        "deals": [{"table": "pale", "cells": positions(&top_row)}],
    });
    let state = Table::new(&level).state();
    let (top, rest) = list(&state["board"]["tiles"]).split_at(1);
    assert_eq!([letters(top), letters(rest)], ["OW", "BGRY"]);
}
