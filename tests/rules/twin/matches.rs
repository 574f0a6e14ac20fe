//! "Matches and swaps": runs, squares, and how they merge.

use super::board::{Board, Cells, Piece, Pos};
use super::level::Level;

pub const ACROSS: Pos = (0, 1);
pub const DOWN: Pos = (1, 0);

pub struct Match {
    pub color: usize,
    pub cells: Cells,
}

/// How many tiles of the colour at `pos` lie in an unbroken line through it.
pub fn line_length(board: &Board, pos @ (row, col): Pos, (down, across): Pos) -> usize {
    let Some(color) = board[pos].color() else { return 0 };
    let same = |n: &i32| board[(row + n * down, col + n * across)].color() == Some(color);
    1 + (1..).take_while(same).count() + (1..).map(|n| -n).take_while(same).count()
}

pub fn square_from((row, col): Pos) -> [Pos; 4] {
    [(row, col), (row, col + 1), (row + 1, col), (row + 1, col + 1)]
}

pub fn is_one_color(board: &Board, cells: &[Pos]) -> bool {
    let color = board[cells[0]].color();
    color.is_some() && cells.iter().all(|&pos| board[pos].color() == color)
}

pub fn is_in_match(level: &Level, board: &Board, pos @ (row, col): Pos) -> bool {
    let starts_square = |&corner: &Pos| is_one_color(board, &square_from(corner));
    line_length(board, pos, ACROSS) >= 3
        || line_length(board, pos, DOWN) >= 3
        || level.squares_match() && square_from((row - 1, col - 1)).iter().any(starts_square)
}

pub fn has_match(level: &Level, board: &Board) -> bool {
    !board.select(|pos, _| is_in_match(level, board, pos)).is_empty()
}

/// Whether the colour fits the empty cell, which is left empty.
pub fn fits(level: &Level, board: &mut Board, pos: Pos, color: usize) -> bool {
    board[pos].piece = Piece::Color(color);
    let fits = !is_in_match(level, board, pos);
    board[pos].piece = Piece::Empty;
    fits
}

/// In the order of their first cells. A long run is found as overlapping runs of three.
pub fn find_matches(level: &Level, board: &Board) -> Vec<Match> {
    let mut matches: Vec<Match> = Vec::new();
    let mut merge = |part: &[Pos]| {
        if is_one_color(board, part) {
            let mut cells: Cells = part.iter().copied().collect();
            let overlaps = |other: &mut Match| part.iter().any(|pos| other.cells.contains(pos));
            cells.extend(matches.extract_if(.., overlaps).flat_map(|other| other.cells));
            matches.push(Match { color: board[part[0]].color().unwrap(), cells });
        }
    };
    for (row, col) in board.select(|_, _| true) {
        merge(&[(row, col), (row, col + 1), (row, col + 2)]);
        merge(&[(row, col), (row + 1, col), (row + 2, col)]);
        if level.squares_match() {
            merge(&square_from((row, col)));
        }
    }
    matches.sort_by_key(|found| found.cells.first().copied());
    matches
}
