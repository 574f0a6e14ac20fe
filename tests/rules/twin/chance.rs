//! "Pieces placed by chance".

use serde_json::Value;

use super::board::{Board, Piece};
use super::kinds::Slot;
use super::level::Level;
use super::positions::{Pos, cells_from_json, rectangle};
use super::reached::reached;
use super::stream::Stream;
use super::tiles::Tile;

pub const TRIES: usize = 64;

/// An item of `at` with a `count`.
pub struct Item {
    pub piece: Piece,
    pub count: usize,
    /// As it was written: the name of a floor, a list of cells, or null.
    pub within: Value,
}

impl Item {
    pub fn is_within(&self, level: &Level, pos: Pos) -> bool {
        match &self.within {
            Value::Null => true,
            Value::String(name) => level.start.has(pos, Slot::Floor, |floor| floor.name == *name),
            cells => cells_from_json::<Vec<Pos>>(cells).contains(&pos),
        }
    }

    fn may_cover(&self, level: &Level, board: &Board, pos: Pos) -> bool {
        let (cell, piece) = (&board[pos], &self.piece);
        let would_be_torn = piece.rows * piece.cols > 1 && level.flow.conveys(pos);
        let is_free = match piece.kind.slot {
            Slot::Body => {
                cell.tile == Tile::Undecided
                    && cell.special.is_none()
                    && !cell.has_cover_or_mark()
                    && !would_be_torn
            }
            Slot::Cover | Slot::Mark => {
                ![Tile::Absent, Tile::Drop].contains(&cell.tile)
                    && !cell.has_cover_or_mark()
                    && !would_be_torn
            }
            Slot::Floor => !cell.has(Slot::Floor),
            Slot::Buried => !cell.has(Slot::Buried) && level.start[pos].has(Slot::Floor),
        };
        cell.tile != Tile::Hole && is_free && self.is_within(level, pos)
    }
}

/// The level's start, with either its buried items or all its others. Each piece goes on the corner
/// that is chosen from the free ones, which are in reading order.
pub fn place(
    level: &Level,
    buried: bool,
    mut choose: impl FnMut(Vec<Pos>) -> Option<Pos>,
) -> Option<Board> {
    let mut board = level.start.clone();
    for item in level.by_chance.iter().filter(|it| (it.piece.kind.slot == Slot::Buried) == buried) {
        for _ in 0..item.count {
            let cells = |corner| rectangle(corner, item.piece.rows, item.piece.cols).into_iter();
            let free =
                board.select(|at, _| cells(at).all(|pos| item.may_cover(level, &board, pos)));
            board.add_piece(choose(free)?, item.piece.clone());
        }
    }
    Some(board)
}

pub fn fallback(level: &Level, buried: bool) -> Option<Board> {
    place(level, buried, |free| free.first().copied())
}

/// Gives the board its secrets, in place of any that it has.
pub fn bury_secrets(level: &Level, seed: &str, board: &mut Board) {
    let mut stream = Stream::new("secret", seed);
    let tried = (0..TRIES).find_map(|_| place(level, true, |free| stream.pick(free)));
    reached(tried.is_none(), "fallback", "for_secrets");
    let placed = tried.or_else(|| fallback(level, true)).unwrap();
    board.secrets = placed.locate(|id, _| id >= level.start.pieces.len());
    for secret in &mut board.secrets {
        board.pieces.push(placed.pieces[secret.id].clone());
        secret.id = board.pieces.len() - 1;
    }
}
