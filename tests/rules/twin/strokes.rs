//! "A step in full": which cells are hit, and which pieces are hurt.

use std::collections::BTreeSet;

use super::board::{Board, PieceId};
use super::kinds::Slot;
use super::positions::{Cells, Pos, beside};

#[derive(Default)]
pub struct Strokes {
    pub hit: Cells,
    pub hurt: BTreeSet<PieceId>,
}

impl Strokes {
    /// Hits the cell, and strikes it by `match` or by `blast`.
    pub fn hit(&mut self, board: &Board, pos: Pos, way: &str, color: Option<usize>) {
        self.hit.insert(pos);
        self.strike(board, pos, way, color);
    }

    /// Strikes by `beside` around tiles that are matched, or count as matched.
    pub fn strike_around(&mut self, board: &Board, tiles: &Cells) {
        for &pos in tiles {
            let color = board.color(pos);
            for side in beside(pos) {
                if !(tiles.contains(&side) && board.color(side) == color) {
                    self.strike(board, side, "beside", color);
                }
            }
        }
    }

    fn strike(&mut self, board: &Board, pos: Pos, way: &str, color: Option<usize>) {
        let Some(id) = board[pos].top_piece() else { return };
        let kind = &board.pieces[id].kind;
        if kind.is_hit_by(way) && (kind.color.is_none() || color.is_none() || kind.color == color) {
            self.hurt.insert(id);
            if kind.slot != Slot::Floor {
                self.hit.insert(pos);
            }
        }
    }
}
