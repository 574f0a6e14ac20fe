//! "Making specials".

use super::board::Board;
use super::level::Level;
use super::matches::Match;
use super::positions::{Cells, Lean, Pos};
use super::tiles::Special;

/// The special that a match makes, and where. `swapped` is `to` and `from` in a swap's first step.
pub fn choose(
    level: &Level,
    board: &Board,
    found: &Match,
    swapped: &[Pos],
    lean: Lean,
) -> Option<(Pos, Special)> {
    let (across, down) = (&found.runs_across, &found.runs_down);
    let cells = || found.cells.iter().copied();
    let has_run = |runs: &[Cells], length: usize| runs.iter().any(|run| run.len() >= length);
    let is_crossing =
        |pos: Pos| [across, down].iter().all(|runs| runs.iter().any(|run| run.contains(&pos)));
    let table = [
        (Special::Rainbow, has_run(across, 5) || has_run(down, 5)),
        (Special::Bomb, cells().any(is_crossing)),
        (Special::Column, has_run(across, 4)),
        (Special::Row, has_run(down, 4)),
        (Special::Seeker, found.has_square),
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
