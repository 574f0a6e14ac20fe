//! "Deal" and "Shuffle".

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::board::Board;
use super::chance::{TRIES, fallback, place};
use super::level::Level;
use super::matches::fits;
use super::positions::{Pos, pos_json};
use super::reached::reached;
use super::search::search;
use super::stream::Stream;
use super::swaps::is_playable;
use super::tiles::Tile;

/// How a deal or a shuffle came by its board. The engine does not tell, so tests ask the twin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    SameTiles,
    FreshColors,
    Search,
    Failed,
}

pub fn first_deal(level: &Level, stream: &mut Stream, effort: &mut usize) -> (Board, Method) {
    let placed = (0..TRIES).find_map(|_| {
        place(level, false, |free| {
            *effort += 30;
            stream.pick(free)
        })
    });
    let reason = if placed.is_some() { "no_board" } else { "no_room" };
    let mut deal_on = |mut open: Board| {
        for pos in open.select(|pos, cell| cell.tile == Tile::Undecided && open.is_hidden(pos)) {
            open[pos].tile = Tile::Color(stream.draw_weighted(&level.weights_at(pos)).unwrap());
        }
        deal(level, &open, stream, effort)
    };
    placed.and_then(&mut deal_on).unwrap_or_else(|| {
        reached(true, "fallback", reason);
        deal_on(fallback(level, false).unwrap()).unwrap()
    })
}

/// Fills the undecided cells of `open`.
fn deal(
    level: &Level,
    open: &Board,
    stream: &mut Stream,
    effort: &mut usize,
) -> Option<(Board, Method)> {
    (0..TRIES)
        .find_map(|_| try_to_fill(level, open, None, stream, effort))
        .map(|board| (board, Method::FreshColors))
        .or_else(|| Some((search(level, open, effort).ok()?, Method::Search)))
}

pub fn shuffle(
    level: &Level,
    board: &Board,
    stream: &mut Stream,
    effort: &mut usize,
) -> (Board, Method) {
    let (mut open, mut bag) = (board.clone(), vec![0; 8]);
    for pos in board.open_to_a_shuffle() {
        bag[board.color(pos).unwrap()] += 1;
        open[pos].tile = Tile::Undecided;
    }
    (0..TRIES)
        .find_map(|_| try_to_fill(level, &open, Some(bag.clone()), stream, effort))
        .map(|board| (board, Method::SameTiles))
        .or_else(|| deal(level, &open, stream, effort))
        .unwrap_or_else(|| (board.clone(), Method::Failed))
}

/// A bag counts its tiles of each colour. To draw from their sorted list is to draw by those counts.
fn try_to_fill(
    level: &Level,
    open: &Board,
    mut bag: Option<Vec<usize>>,
    stream: &mut Stream,
    effort: &mut usize,
) -> Option<Board> {
    let cells = open.holding(Tile::Undecided);
    *effort += cells.len();
    let mut board = open.clone();
    for pos in cells {
        let mut weights = bag.clone().unwrap_or_else(|| level.weights_at(pos));
        for (color, weight) in weights.iter_mut().enumerate() {
            if *weight > 0 && !fits(level, &mut board, pos, color) {
                *weight = 0;
            }
        }
        let color = stream.draw_weighted(&weights)?;
        board[pos].tile = Tile::Color(color);
        if let Some(bag) = &mut bag {
            bag[color] -= 1;
        }
    }
    is_playable(level, &board).then_some(board)
}

/// A turn's `shuffle`.
pub fn shuffle_json(before: &Board, after: &Board) -> Value {
    let open = before.open_to_a_shuffle();
    let mut unpaired = open.clone();
    let mut origins: BTreeMap<Pos, Pos> = BTreeMap::new();
    for &to in &open {
        if let Some(first) = unpaired.iter().position(|&from| before[from].tile == after[to].tile) {
            origins.insert(to, unpaired.remove(first));
        }
    }
    let describe = |&to: &Pos| {
        let from = origins.get(&to).copied().unwrap_or_else(|| unpaired.remove(0));
        json!({"from": pos_json(from), "to": pos_json(to), "tile": after.letter(to)})
    };
    open.iter().map(describe).collect()
}
