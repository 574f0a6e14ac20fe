//! "Making specials".

use super::board::{Board, Pos, Special};
use super::level::Level;
use super::matches::{ACROSS, DOWN, Match, is_one_color, line_length, square_from};

/// The special that a match makes, and where. `swapped` is `to` and `from` in a swap's first step.
pub fn choose(
    level: &Level,
    board: &Board,
    found: &Match,
    swapped: &[Pos],
) -> Option<(Pos, Special)> {
    let cells = || found.cells.iter().copied();
    let has_run =
        |way: Pos, length: usize| cells().any(|pos| line_length(board, pos, way) >= length);
    let is_crossing =
        |pos: Pos| [ACROSS, DOWN].iter().all(|&way| line_length(board, pos, way) >= 3);
    let table = [
        (Special::Rainbow, has_run(ACROSS, 5) || has_run(DOWN, 5)),
        (Special::Bomb, cells().any(is_crossing)),
        (Special::Column, has_run(ACROSS, 4)),
        (Special::Row, has_run(DOWN, 4)),
        (Special::Seeker, cells().any(|pos| is_one_color(board, &square_from(pos)))),
    ];
    let (special, _) =
        table.into_iter().find(|(special, fits)| *fits && level.allows(special.sort()))?;

    if let Some(&pos) = swapped.iter().find(|pos| found.cells.contains(pos)) {
        return Some((pos, special));
    }
    let mut list: Vec<Pos> = cells().filter(|&pos| board[pos].locks == 0).collect();
    if list.iter().any(|&pos| is_crossing(pos)) {
        list.retain(|&pos| is_crossing(pos));
    }
    Some((list[list.len() / 2], special))
}
