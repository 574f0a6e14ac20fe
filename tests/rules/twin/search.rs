//! "Search".

use super::board::Board;
use super::level::Level;
use super::matches::{fits, has_match};
use super::positions::{Pos, beside};
use super::swaps::{check_exchange, has_move};
use super::tiles::Tile;

const MOST_PLANTS: usize = 32;
const MOST_TILES: usize = 4096;
const RUN_PARTNERS: [&[Pos]; 6] = [
    &[(0, -2), (0, -1)],
    &[(0, -1), (0, 1)],
    &[(0, 1), (0, 2)],
    &[(-2, 0), (-1, 0)],
    &[(-1, 0), (1, 0)],
    &[(1, 0), (2, 0)],
];
const SQUARE_PARTNERS: [&[Pos]; 4] = [
    &[(-1, -1), (-1, 0), (0, -1)],
    &[(-1, 0), (-1, 1), (0, 1)],
    &[(0, -1), (1, -1), (1, 0)],
    &[(0, 1), (1, 0), (1, 1)],
];

/// Fills the open cells, or gives the code with which such a level is refused.
pub fn search(level: &Level, open: &Board, effort: &mut usize) -> Result<Board, &'static str> {
    let mut failure = "board_has_matches";
    if has_match(level, open) {
        return Err(failure);
    }
    let planted = plants(level, open)
        .into_iter()
        .flat_map(|cells| (0..8).map(move |color| (cells.clone(), color)));
    let mut tried = 0;
    for (cells, color) in [(Vec::new(), 0)].into_iter().chain(planted) {
        *effort += 1;
        let Some(mut board) = plant(level, open, &cells, color) else { continue };
        let (remaining, mut put_down) = (board.select(|pos, _| is_open(&board, pos)), 0);
        let completed = complete(level, &mut board, &remaining, color, &mut put_down);
        *effort += put_down;
        if completed {
            if has_move(level, &board) {
                return Ok(board);
            }
            failure = "no_legal_swap";
        }
        tried += 1;
        if tried == MOST_PLANTS {
            break;
        }
    }
    Err(failure)
}

fn is_open(board: &Board, pos: Pos) -> bool {
    board[pos].tile == Tile::Undecided && !board.is_hidden(pos)
}

/// The source and partners of each plant.
fn plants(level: &Level, open: &Board) -> Vec<Vec<Pos>> {
    let squares = if level.squares_match() { &SQUARE_PARTNERS[..] } else { &[] };
    let mut plants = Vec::new();
    for target in open.select(|_, _| true) {
        let may_swap = |&source: &Pos| check_exchange(level, open, source, target).is_ok();
        for source in beside(target).into_iter().filter(may_swap) {
            for offsets in RUN_PARTNERS.iter().chain(squares) {
                let mut cells: Vec<Pos> = offsets
                    .iter()
                    .map(|(down, across)| (target.0 + down, target.1 + across))
                    .collect();
                if !cells.contains(&source) {
                    cells.push(source);
                    plants.push(cells);
                }
            }
        }
    }
    plants
}

fn plant(level: &Level, open: &Board, cells: &[Pos], color: usize) -> Option<Board> {
    let mut board = open.clone();
    for &pos in cells.iter().filter(|&&pos| open.color(pos) != Some(color)) {
        if !(is_open(open, pos)
            && level.palette(pos).contains(&color)
            && fits(level, &mut board, pos, color))
        {
            return None;
        }
        board[pos].tile = Tile::Color(color);
    }
    Some(board)
}

fn complete(
    level: &Level,
    board: &mut Board,
    cells: &[Pos],
    c: usize,
    put_down: &mut usize,
) -> bool {
    let Some((&pos, rest)) = cells.split_first() else { return true };
    let palette = level.palette(pos);
    for i in 0..palette.len() {
        let color = palette[(c + 1 + (pos.0 + pos.1) as usize % 2 + i) % palette.len()];
        if *put_down < MOST_TILES && fits(level, board, pos, color) {
            *put_down += 1;
            board[pos].tile = Tile::Color(color);
            if complete(level, board, rest, c, put_down) {
                return true;
            }
            board[pos].tile = Tile::Undecided;
        }
    }
    false
}
