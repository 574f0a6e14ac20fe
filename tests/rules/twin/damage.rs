//! Stages 5 and 6 of a step, with "Hits from afar".

use super::board::{Board, Located};
use super::clearing::Clearing;
use super::exits::piece_with_exits;
use super::kinds::{ClearedWay, Colors, Slot};
use super::level::Level;
use super::reached::reached;
use super::strokes::Strokes;
use super::tiles::Tile;

impl Clearing {
    pub fn damage(&mut self, board: &mut Board, strokes: &Strokes) {
        // Tiles go first, while every cover is still there.
        for &pos in &strokes.hit {
            if board[pos].is_exposed() {
                self.destroyed.insert(pos, board[pos].tile);
                board[pos].remove_tile();
                self.cleared.insert(pos);
            }
        }
        for located in board.locate(|id, _| strokes.hurt.contains_key(&id)) {
            let left = &mut board.pieces[located.id].colors;
            let mut lost: Colors = &strokes.hurt[&located.id] & left;
            reached(lost.len() > 1, "colors", "several_at_once");
            if reached(lost.is_empty() && !left.is_empty(), "colors", "lowest") {
                lost.extend(left.first());
            }
            *left = &*left - &lost;
            for _ in 0..lost.len().max(1) {
                self.hurt_once(board, &located);
            }
        }
    }

    pub fn collect(&mut self, found: &Board, board: &mut Board) {
        for pos in self.collected.clone() {
            if let Some(leaving) = piece_with_exits(found, pos) {
                for piece in board.locate(|id, _| id == leaving) {
                    reached(true, "collected", piece.kind.slot.name());
                    self.break_piece(board, &piece);
                }
            } else {
                board[pos].remove_tile();
                self.cleared.insert(pos);
                self.drops_collected += 1;
            }
        }
    }

    pub fn rounds(&mut self, level: &Level, board: &mut Board) {
        let mut counted = 0;
        for round in 1..=17 {
            self.unearth(board);
            reached(round > 1, "round", &round.to_string());
            if round == 17 {
                return;
            }
            let gone = &self.broken[counted..];
            counted = self.broken.len();
            let count = |way: &ClearedWay| match way.color.map(Tile::Color) {
                Some(tile) if round == 1 => {
                    self.destroyed.values().filter(|&&it| it == tile).count()
                }
                _ => gone.iter().filter(|it| Some(&it.kind.name) == way.piece.as_ref()).count(),
            };
            let mut hits = Vec::new();
            for kind in &level.kinds {
                for way in kind.cleared_ways.iter().filter(|way| count(way) > 0) {
                    let mut pieces = board.of_kind(kind.index);
                    pieces.retain(|it| {
                        it.cells.iter().any(|&at| board[at].top_piece() == Some(it.id))
                    });
                    hits.push((way, count(way), pieces));
                }
            }
            for (way, n, pieces) in hits {
                self.effort += 10 * pieces.len();
                (0..n).for_each(|_| self.hit_from_afar(board, way, &pieces));
            }
            if self.broken.len() == counted {
                return;
            }
        }
    }

    fn unearth(&mut self, board: &mut Board) {
        for secret in board.secrets.clone() {
            if secret.cells.iter().any(|&pos| !board[pos].has(Slot::Floor)) {
                board.reveal(&secret);
                self.revealed.push(secret);
            }
        }
        for buried in board.locate(|_, kind| kind.slot == Slot::Buried) {
            if !buried.cells.iter().any(|&pos| board[pos].has(Slot::Floor)) {
                self.break_piece(board, &buried);
            }
        }
    }

    fn hit_from_afar(&mut self, board: &mut Board, way: &ClearedWay, can_hurt: &[Located]) {
        let layers = |piece: &&Located| board.pieces[piece.id].layers;
        let mut pieces: Vec<&Located> = can_hurt.iter().filter(|it| layers(it) > 0).collect();
        reached(
            pieces.len() > 1,
            "afar",
            if way.to_one { "one_of_several" } else { "all_of_several" },
        );
        if way.to_one {
            pieces.sort_by_key(layers);
            pieces.truncate(1);
        }
        for piece in pieces {
            reached(true, "afar", if way.color.is_some() { "color" } else { "piece" });
            reached(piece.kind.endless, "afar", "endless");
            self.hurt_once(board, piece);
        }
    }

    fn hurt_once(&mut self, board: &mut Board, located: &Located) {
        if !self.hurt.iter().any(|piece| piece.id == located.id) {
            self.hurt.push(located.clone());
        }
        let piece = &mut board.pieces[located.id];
        piece.times_hit += 1;
        piece.layers -= u64::from(!piece.kind.endless);
        if piece.layers == 0 {
            self.break_piece(board, located);
        }
    }

    fn break_piece(&mut self, board: &mut Board, piece: &Located) {
        board.pieces[piece.id].layers = 0;
        board.remove_piece(piece);
        if piece.kind.slot == Slot::Body {
            self.cleared.extend(&piece.cells);
        }
        self.broken.push(piece.clone());
    }
}
