//! "A turn": gravity and refills.

use super::board::{Board, Piece, Pos};

/// Lets tiles fall, and lists the falls as they happen.
pub fn apply_gravity(board: &mut Board) -> Vec<(Pos, Pos)> {
    let mut falls = Vec::new();
    for col in 0..board.cols {
        let list: Vec<Pos> = upward(board, col)
            .filter(|&pos| board[pos].piece != Piece::Hole && !board[pos].is_blocked())
            .collect();
        for (height, &from) in list.iter().enumerate() {
            let lowest_empty = list[..height].iter().find(|&&pos| board[pos].piece == Piece::Empty);
            if board[from].piece != Piece::Empty
                && let Some(&to) = lowest_empty
            {
                board.exchange(from, to);
                falls.push((from, to));
            }
        }
    }
    falls
}

/// Fills the empty cells, and lists them as they are filled.
pub fn refill(board: &mut Board, mut next_color: impl FnMut() -> usize) -> Vec<Pos> {
    let empty: Vec<Pos> = (0..board.cols)
        .flat_map(|col| upward(board, col))
        .filter(|&pos| board[pos].piece == Piece::Empty)
        .collect();
    for &pos in &empty {
        board[pos].piece = Piece::Color(next_color());
    }
    empty
}

fn upward(board: &Board, col: i32) -> impl Iterator<Item = Pos> {
    (0..board.rows).rev().map(move |row| (row, col))
}
