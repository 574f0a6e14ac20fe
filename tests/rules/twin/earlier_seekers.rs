//! "Seekers under rules 2", and under rules 1.

use super::board::{Board, Cell};
use super::goals::{Goal, Subject, lacks_coat};
use super::kinds::{JELLY, Kind, Slot};
use super::level::Level;
use super::positions::Pos;
use super::seeker::Group;
use super::tiles::Tile;

pub fn groups(level: &Level, board: &Board, unmet: &[&Goal]) -> Vec<Group> {
    let mut groups = Vec::new();
    for goal in unmet {
        if level.rules == 1 {
            groups.push(board.select(|pos, cell| serves_under_rules_1(board, goal, pos, cell)));
        } else {
            groups.extend(groups_of_goal(level, board, goal));
        }
    }
    let exposed = board.select(|_, cell| cell.is_exposed());
    if unmet.iter().any(|goal| matches!(goal.subject, Subject::Score)) {
        groups.push(exposed.clone());
    }
    groups.extend([board.select(|_, cell| cell.is_blocker()), exposed]);
    let yielding = |group: Vec<Pos>| group.into_iter().filter(|&pos| yields(board, pos)).collect();
    groups.into_iter().map(|group| ("earlier", yielding(group))).collect()
}

/// Under rules 1, every cell of every group does.
fn yields(board: &Board, pos: Pos) -> bool {
    board[pos].is_exposed() || top_kind(board, pos).is_some_and(|kind| kind.way("blast").is_some())
}

fn top_kind(board: &Board, pos: Pos) -> Option<&Kind> {
    board[pos].top_piece().map(|id| &*board.pieces[id].kind)
}

fn serves_under_rules_1(board: &Board, goal: &Goal, pos @ (row, col): Pos, cell: &Cell) -> bool {
    match &goal.subject {
        Subject::Pieces(kind) if kind.index == JELLY => cell.has(Slot::Floor) && !cell.is_blocker(),
        Subject::Pieces(kind) => board.has_kind(pos, kind),
        Subject::Color(color) => cell.is_exposed() && cell.tile == Tile::Color(*color),
        Subject::Drops => {
            cell.is_exposed() && (0..row).any(|above| board[(above, col)].tile == Tile::Drop)
        }
        _ => false,
    }
}

fn groups_of_goal(level: &Level, board: &Board, goal: &Goal) -> Vec<Vec<Pos>> {
    match &goal.subject {
        Subject::Color(color) => vec![board.showing(*color)],
        Subject::Pieces(kind) if kind.slot == Slot::Buried => {
            vec![board.select(|pos, cell| board.has_kind(pos, kind) && cell.has(Slot::Floor))]
        }
        Subject::Pieces(kind) => vec![board.select(|pos, _| {
            board.has_kind(pos, kind)
                && (kind.way("blast").is_some()
                    || top_kind(board, pos).unwrap().index != kind.index)
        })],
        Subject::Coat(kind) => vec![board.select(|pos, _| lacks_coat(board, pos, kind))],
        Subject::Drops => {
            let ways = level.flow.ways(&board.holding(Tile::Drop), &level.flow.exits);
            let on_a_way = |test: fn(&Cell) -> bool| {
                board.select(|pos, cell| ways.contains(&pos) && test(cell))
            };
            vec![on_a_way(Cell::is_blocker), on_a_way(Cell::has_destructible_tile)]
        }
        _ => Vec::new(),
    }
}
