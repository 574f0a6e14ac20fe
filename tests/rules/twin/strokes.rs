//! "Strokes": which cells are hit, and which pieces are hurt.

use std::collections::BTreeMap;

use super::board::{Board, Piece, PieceId};
use super::kinds::{Colors, Slot};
use super::positions::{Cells, Pos, beside};
use super::reached::reached;

#[derive(Default)]
pub struct Strokes {
    pub hit: Cells,
    /// Each with the colours in which it was hurt.
    pub hurt: BTreeMap<PieceId, Colors>,
}

pub fn would_hurt(piece: &Piece, way: &str, color: Option<usize>) -> bool {
    let Some(bound_to) = piece.kind.way(way) else { return false };
    color.is_none_or(|color| {
        piece.kind.color.is_none_or(|own| own == color)
            && !reached(!bound_to.contains(&color), "turned_away", "bound")
            && (piece.colors.is_empty() || piece.colors.contains(&color))
    })
}

impl Strokes {
    /// Hits the cell, and strikes it by `match` or by `blast`.
    pub fn hit(&mut self, board: &Board, pos: Pos, way: &str, color: Option<usize>) {
        self.hit.insert(pos);
        self.hurt.extend(board[pos].piece(Slot::Mark).map(|mark| (mark, Colors::new())));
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
        if would_hurt(&board.pieces[id], way, color) {
            self.hurt.entry(id).or_default().extend(color);
            if board[pos].is_blocker() {
                self.hit.insert(pos);
            }
        }
    }
}
