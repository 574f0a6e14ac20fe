//! "Firing": where a seeker flies.

use super::board::{Board, Cell, Cells, Piece, Pos};
use super::goals::Goal;

pub fn target(board: &Board, unmet: &[Goal], hit: &Cells) -> Option<Pos> {
    let last = |test: &dyn Fn(Pos, &Cell) -> bool| {
        board.select(|pos, cell| test(pos, cell) && !hit.contains(&pos)).pop()
    };
    let destructible = |cell: &Cell| cell.is_unlocked_tile() && cell.piece != Piece::Drop;
    let below_drop =
        |(row, col): Pos| (0..row).any(|above| board[(above, col)].piece == Piece::Drop);
    let for_goal = |goal: &Goal| match *goal {
        Goal::Score { .. } => None,
        Goal::Jelly => last(&|_, cell| cell.jelly > 0 && !cell.is_blocked()),
        Goal::Crates => last(&|_, cell| cell.piece == Piece::Crate),
        Goal::Color { color, .. } => {
            last(&|_, cell| cell.color() == Some(color) && cell.locks == 0)
        }
        Goal::Drops => last(&|pos, cell| destructible(cell) && below_drop(pos)),
    };
    let wants_score = unmet.iter().any(|goal| matches!(goal, Goal::Score { .. }));
    unmet
        .iter()
        .find_map(for_goal)
        .or_else(|| last(&|_, cell| wants_score && destructible(cell)))
        .or_else(|| last(&|_, cell| cell.is_blocked()))
        .or_else(|| last(&|_, cell| destructible(cell)))
}
