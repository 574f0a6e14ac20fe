//! "Matches and swaps": which swaps and taps are legal.

use super::board::Board;
use super::level::Level;
use super::matches::{has_match, is_in_match, is_in_run_or_square};
use super::positions::Pos;
use super::reached::reached;
use super::tiles::Tile;

pub fn is_combination(board: &Board, from: Pos, to: Pos) -> bool {
    let (a, b) = (&board[from], &board[to]);
    let rainbow_and_color = |a: Tile, b: Tile| a == Tile::Rainbow && b.color().is_some();
    !a.is_covered()
        && !b.is_covered()
        && (a.special.is_some() && b.special.is_some()
            || rainbow_and_color(a.tile, b.tile)
            || rainbow_and_color(b.tile, a.tile))
}

/// Whether the cell holds a power-up that is not covered.
pub fn is_free_power_up(level: &Level, board: &Board, pos: Pos) -> bool {
    level.power_ups && board[pos].uncovered_special().is_some()
}

/// Every refusal of a swap but `no_match`.
pub fn check_exchange(
    level: &Level,
    board: &Board,
    from: Pos,
    to: Pos,
) -> Result<(), &'static str> {
    if !board.contains(from) || !board.contains(to) {
        return Err("off_board");
    }
    if (from.0 - to.0).abs() + (from.1 - to.1).abs() != 1 {
        return Err("not_adjacent");
    }
    if board[from].tile == Tile::Hole || board[to].tile == Tile::Hole {
        return Err("hole");
    }
    if board.is_held(from) || board.is_held(to) || level.flow.has_wall(from, to) {
        return Err("immovable");
    }
    Ok(())
}

/// Leaves the board as it was.
pub fn check_swap(
    level: &Level,
    board: &mut Board,
    from: Pos,
    to: Pos,
) -> Result<(), &'static str> {
    check_exchange(level, board, from, to)?;
    board.exchange(from, to);
    let matches = |pos| {
        is_in_run_or_square(level, board, pos)
            && (level.rules < 3 || !reached(!is_in_match(level, board, pos), "mend", "sealed_swap"))
    };
    let is_legal = is_combination(board, from, to)
        || [from, to].into_iter().any(|pos| matches(pos) || is_free_power_up(level, board, pos));
    board.exchange(from, to);
    if is_legal { Ok(()) } else { Err("no_match") }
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

pub fn taps(level: &Level, board: &Board) -> Vec<Pos> {
    board.select(|pos, _| is_free_power_up(level, board, pos))
}

pub fn has_move(level: &Level, board: &Board) -> bool {
    legal_swaps(level, board).next().is_some() || !taps(level, board).is_empty()
}

pub fn is_playable(level: &Level, board: &Board) -> bool {
    !has_match(level, board) && has_move(level, board)
}
