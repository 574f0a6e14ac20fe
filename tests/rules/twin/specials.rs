//! "Making specials".

use super::board::Board;
use super::level::Level;
use super::matches::{Match, line_length, square_from};
use super::positions::{ACROSS, DOWN, Lean, Pos};
use super::tiles::Special;

/// The special that a match makes, and where. `swapped` is `to` and `from` in a swap's first step.
pub fn choose(
    level: &Level,
    board: &Board,
    found: &Match,
    swapped: &[Pos],
    lean: Lean,
) -> Option<(Pos, Special)> {
    let cells = || found.cells.iter().copied();
    let is_matched = |pos: Pos| found.cells.contains(&pos);
    let run = |pos: Pos, way: Pos| line_length(pos, way, is_matched);
    let has_run = |way: Pos, length: usize| cells().any(|pos| run(pos, way) >= length);
    let is_crossing = |pos: Pos| run(pos, ACROSS) >= 3 && run(pos, DOWN) >= 3;
    let table = [
        (Special::Rainbow, has_run(ACROSS, 5) || has_run(DOWN, 5)),
        (Special::Bomb, cells().any(is_crossing)),
        (Special::Column, has_run(ACROSS, 4)),
        (Special::Row, has_run(DOWN, 4)),
        (Special::Seeker, cells().any(|pos| square_from(pos).into_iter().all(is_matched))),
    ];
    let (special, _) =
        table.into_iter().find(|(special, fits)| *fits && level.allows(special.sort()))?;

    let mut list: Vec<Pos> = cells().filter(|&pos| !board[pos].is_covered()).collect();
    if let Some(&pos) = swapped.iter().find(|pos| list.contains(pos)) {
        return Some((pos, special));
    }
    if list.iter().any(|&pos| is_crossing(pos)) {
        list.retain(|&pos| is_crossing(pos));
    }
    list.sort_by_key(|&pos| lean.order(pos));
    Some((*list.get(list.len() / 2)?, special))
}
