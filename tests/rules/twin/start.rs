//! The board that a level draws, before the deal.

use std::rc::Rc;

use serde_json::Value;

use super::board::{Board, Piece};
use super::chance::Item;
use super::json::{character, list, positive};
use super::kinds::{BUILT_IN, CRATE, Kind};
use super::positions::{pos_from_json, rectangle};
use super::tiles::{Special, Tile};

/// The pieces that are placed by chance are not on it.
pub fn read_start(level: &Value, kinds: &[Rc<Kind>]) -> (Board, Vec<Item>) {
    let side = |name: &str| level[name].as_u64().unwrap_or(8) as usize;
    let open_shape = || vec!["#".repeat(side("cols")); side("rows")].into();
    let shape: Value = level.get("shape").cloned().unwrap_or_else(open_shape);
    let mut board = Board::of_holes(list(&shape).len(), shape[0].as_str().unwrap().len());
    for pos in rectangle((0, 0), board.rows, board.cols) {
        let letter = character(&shape, pos).unwrap();
        board[pos].tile = Tile::from_letter(letter);
        board[pos].special = (letter == '*').then_some(Special::Rainbow);
        if letter == '=' {
            board.add_piece(pos, Piece::new(&kinds[CRATE], 1));
        }
    }
    for placed in list(&level["specials"]) {
        let cell = &mut board[pos_from_json(placed)];
        let special = Special::from_json(&placed["kind"]).unwrap();
        cell.special = Some(special);
        let colored = if cell.tile == Tile::Absent { Tile::Undecided } else { cell.tile };
        cell.tile = special.colorless_tile(level["power_ups"] == true).unwrap_or(colored);
    }
    for drop in list(&level["drops"]) {
        board[pos_from_json(drop)].tile = Tile::Drop;
    }
    for (field, kind) in BUILT_IN.into_iter().zip(kinds) {
        add_layers(&mut board, kind, &level[field]);
    }
    let mut by_chance = Vec::new();
    for (declared, kind) in list(&level["pieces"]).iter().zip(&kinds[BUILT_IN.len()..]) {
        add_layers(&mut board, kind, &declared["layers"]);
        for at in list(&declared["at"]) {
            let number = |name: &str| positive(&at[name]).unwrap_or(1);
            let piece = Piece {
                rows: number("rows") as i32,
                cols: number("cols") as i32,
                countdown: positive(&at["countdown"]).or(kind.countdown),
                ..Piece::new(kind, number("layers"))
            };
            match positive(&at["count"]) {
                Some(count) => by_chance.push(Item {
                    piece,
                    count: count as usize,
                    within: at["within"].clone(),
                }),
                None => board.add_piece(pos_from_json(at), piece),
            }
        }
    }
    (board, by_chance)
}

fn add_layers(board: &mut Board, kind: &Rc<Kind>, grid: &Value) {
    for pos in board.select(|_, _| true) {
        if let Some(layers @ 1..) = character(grid, pos).and_then(|digit| digit.to_digit(10)) {
            board.add_piece(pos, Piece::new(kind, layers.into()));
        }
    }
}
