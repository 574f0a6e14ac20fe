//! "Exits".

use super::board::{Board, PieceId};
use super::entries::Entry;
use super::kinds::Slot;
use super::level::Level;
use super::positions::{Cells, Pos};
use super::reached::reached;
use super::tiles::Tile;

static NONE: Cells = Cells::new();

/// The piece whose exits the thing on a cell has. If there is none, it may have those of a drop.
pub fn piece_with_exits(board: &Board, pos: Pos) -> Option<PieceId> {
    let mut pieces = Slot::OF_A_THING.into_iter().filter_map(|slot| board[pos].piece(slot));
    pieces.find(|&id| !board.pieces[id].kind.exits.is_empty())
}

impl Level {
    pub fn exits_of_thing<'a>(&'a self, board: &'a Board, pos: Pos) -> &'a Cells {
        let is_drop =
            board[pos].tile == Tile::Drop && (self.rules >= 3 || !board[pos].is_covered());
        match piece_with_exits(board, pos) {
            Some(id) => &board.pieces[id].kind.exits,
            None if is_drop => &self.flow.exits,
            None => &NONE,
        }
    }

    pub fn exits_of_entry(&self, entry: &Entry) -> &Cells {
        match self.kind_of(entry) {
            Some(kind) if !kind.exits.is_empty() => &kind.exits,
            _ if entry.tile == Some(Tile::Drop) => &self.flow.exits,
            _ => &NONE,
        }
    }

    /// The cells of the drops and pieces that are leaving.
    pub fn leaving(&self, board: &Board) -> Vec<Pos> {
        board.select(|pos, cell| {
            let exits = self.exits_of_thing(board, pos);
            let is_under_cover =
                || cell.is_covered() && cell.piece(Slot::Cover) != piece_with_exits(board, pos);
            !exits.is_empty()
                && !is_under_cover()
                && (exits.contains(&pos) || self.rules >= 3 && self.would_pass(board, pos, exits))
        })
    }

    fn would_pass(&self, board: &Board, start: Pos, exits: &Cells) -> bool {
        let ahead = || self.flow.onward(start).skip(1);
        let is_passed = |pos: &Pos| self.flow.is_passed(board, *pos);
        let would = !board.is_fixed(start)
            && ahead().take_while(is_passed).any(|pos| exits.contains(&pos))
            && ahead().find(|pos| !is_passed(pos)).is_some_and(|pos| board[pos].is_empty());
        reached(would, "mend", "leaves_by_a_blocked_exit")
    }
}
