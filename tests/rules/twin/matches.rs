//! "Matches and swaps": runs, squares, and how they merge.

use super::board::Board;
use super::kinds::{Kind, Slot};
use super::level::Level;
use super::positions::{ACROSS, Cells, DOWN, Pos, along};
use super::tiles::Tile;

pub struct Match {
    pub color: usize,
    pub cells: Cells,
}

/// How many cells that pass the test lie in an unbroken line through `pos`, which counts itself.
pub fn line_length(pos: Pos, way: Pos, test: impl Fn(Pos) -> bool) -> usize {
    let passes = |n: &i32| test(along(pos, way, *n));
    1 + (1..).take_while(passes).count() + (1..).map(|n| -n).take_while(passes).count()
}

pub fn square_from((row, col): Pos) -> [Pos; 4] {
    [(row, col), (row, col + 1), (row + 1, col), (row + 1, col + 1)]
}

fn is_one_color(board: &Board, cells: &[Pos]) -> bool {
    let color = board.color(cells[0]);
    color.is_some() && cells[1..].iter().all(|&pos| board.color(pos) == color)
}

/// Sealed or not.
pub fn is_in_run_or_square(level: &Level, board: &Board, pos @ (row, col): Pos) -> bool {
    let Some(color) = board.color(pos) else { return false };
    let is_run = |way| line_length(pos, way, |other| board.color(other) == Some(color)) >= 3;
    let starts_square = |&corner: &Pos| is_one_color(board, &square_from(corner));
    is_run(ACROSS)
        || is_run(DOWN)
        || level.squares_match() && square_from((row - 1, col - 1)).iter().any(starts_square)
}

pub fn has_match(level: &Level, board: &Board) -> bool {
    !find_matches(level, board).is_empty()
}

/// Whether the colour fits the undecided cell, which is left so.
pub fn fits(level: &Level, board: &mut Board, pos: Pos, color: usize) -> bool {
    board[pos].tile = Tile::Color(color);
    let fits = !is_in_run_or_square(level, board, pos);
    board[pos].tile = Tile::Undecided;
    fits
}

/// In the order of their first cells. A long run is found as overlapping runs of three.
pub fn find_matches(level: &Level, board: &Board) -> Vec<Match> {
    let is_sealed = |&pos: &Pos| board.has(pos, Slot::Cover, Kind::seals);
    let mut matches: Vec<Match> = Vec::new();
    let mut merge = |part: &[Pos]| {
        if is_one_color(board, part) && !part.iter().all(is_sealed) {
            let mut cells: Cells = part.iter().copied().collect();
            let overlaps = |other: &mut Match| part.iter().any(|pos| other.cells.contains(pos));
            cells.extend(matches.extract_if(.., overlaps).flat_map(|other| other.cells));
            matches.push(Match { color: board.color(part[0]).unwrap(), cells });
        }
    };
    let squares_match = level.squares_match();
    for (row, col) in board.select(|_, _| true) {
        merge(&[(row, col), (row, col + 1), (row, col + 2)]);
        merge(&[(row, col), (row + 1, col), (row + 2, col)]);
        if squares_match {
            merge(&square_from((row, col)));
        }
    }
    matches.sort_by_key(|found| found.cells.first().copied());
    matches
}
