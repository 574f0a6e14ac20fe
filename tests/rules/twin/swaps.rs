//! "Matches and swaps": which swaps are legal.

use super::board::{Board, Cell, Piece, Pos};
use super::level::Level;
use super::matches::{has_match, is_in_match};

pub fn is_combination(a: &Cell, b: &Cell) -> bool {
    let rainbow_and_color = |a: &Cell, b: &Cell| a.piece == Piece::Rainbow && b.color().is_some();
    a.special.is_some() && b.special.is_some() || rainbow_and_color(a, b) || rainbow_and_color(b, a)
}

/// Leaves the board as it was.
pub fn check_swap(
    level: &Level,
    board: &mut Board,
    from: Pos,
    to: Pos,
) -> Result<(), &'static str> {
    if !board.contains(from) || !board.contains(to) {
        return Err("off_board");
    }
    if (from.0 - to.0).abs() + (from.1 - to.1).abs() != 1 {
        return Err("not_adjacent");
    }
    if board[from].piece == Piece::Hole || board[to].piece == Piece::Hole {
        return Err("hole");
    }
    if board[from].is_blocked() || board[to].is_blocked() {
        return Err("immovable");
    }
    board.exchange(from, to);
    let matches = is_in_match(level, board, from) || is_in_match(level, board, to);
    board.exchange(from, to);
    if matches || is_combination(&board[from], &board[to]) { Ok(()) } else { Err("no_match") }
}

/// Sorted by `from`, then by `to`.
pub fn legal_swaps(level: &Level, board: &Board) -> impl Iterator<Item = (Pos, Pos)> {
    let mut scratch = board.clone();
    board
        .select(|_, _| true)
        .into_iter()
        .flat_map(|from @ (row, col)| [(from, (row, col + 1)), (from, (row + 1, col))])
        .filter(move |&(from, to)| check_swap(level, &mut scratch, from, to).is_ok())
}

pub fn has_legal_swap(level: &Level, board: &Board) -> bool {
    legal_swaps(level, board).next().is_some()
}

pub fn is_playable(level: &Level, board: &Board) -> bool {
    !has_match(level, board) && has_legal_swap(level, board)
}
