//! Stage 8 of a step: what pieces leave, "Coats" and "Emitting".

use serde_json::Value;

use super::board::Located;
use super::clearing::Clearing;
use super::entries::Entry;
use super::kinds::{Emits, Kind, Slot};
use super::positions::{Cells, Pos, beside, pos_json};
use super::state::State;

impl State {
    /// The set of cells of each kind that coats. The board is as the step found it.
    pub fn coated_cells(&self, clearing: &Clearing) -> Vec<(Entry, Cells)> {
        let cells_of = |kind: &Kind| {
            let first = self.board.select(|pos, _| self.board.has_kind(pos, kind));
            let mut cells: Cells = first.iter().copied().collect();
            for found in &clearing.matches {
                if first.iter().any(|pos| found.cells.contains(pos)) {
                    cells.extend(&found.cells);
                }
            }
            for blast in &clearing.blasts {
                if cells.contains(&blast.at) {
                    cells.extend(&blast.cells);
                }
            }
            cells
        };
        let coats = self.level.kinds.iter().filter(|kind| kind.coats);
        coats.map(|kind| (Entry::of_piece(&kind.name), cells_of(kind))).collect()
    }

    /// Gives `placed`.
    pub fn place(&mut self, clearing: &Clearing, coated: &[(Entry, Cells)]) -> Vec<Value> {
        let mut placed = Vec::new();
        for piece in &clearing.broken {
            let Some(entry) = &piece.kind.leaves_entry else { continue };
            for &pos in &piece.cells {
                self.spend(30);
                if self.fits(entry, pos) && !self.is_held_back(entry) {
                    placed.push(self.put(entry, pos));
                }
            }
        }
        for (coat, cells) in coated {
            for &pos in cells {
                if self.fits(coat, pos) && !self.board.has(pos, Slot::Body, Kind::is_lasting) {
                    placed.push(self.put(coat, pos));
                }
            }
        }
        for piece in &clearing.hurt {
            if let Some(emits) = piece.kind.emits.as_ref().filter(|emits| emits.on == "hit")
                && self.board.pieces[piece.id].times_hurt.is_multiple_of(emits.every)
            {
                placed.extend(self.emit(piece, emits));
            }
        }
        placed
    }

    pub fn emit(&mut self, piece: &Located, emits: &Emits) -> Vec<Value> {
        let mut placed = Vec::new();
        for _ in 0..emits.count {
            self.spend(30);
            let candidates = self.board.select(|pos, cell| {
                (cell.is_plain() || cell.is_empty())
                    && self.fits(&emits.entry, pos)
                    && (emits.to == "anywhere" || self.neighbour_among(pos, &piece.cells).is_some())
            });
            if !self.is_held_back(&emits.entry)
                && let Some(pos) = self.pick(candidates)
            {
                placed.push(self.put_from(&emits.entry, pos, piece.corner));
            }
        }
        placed
    }

    pub fn put_from(&mut self, entry: &Entry, pos: Pos, from: Pos) -> Value {
        let mut placed = self.put(entry, pos);
        placed["from"] = pos_json(from);
        placed
    }

    /// The first of the cells, in reading order, that makes `pos` next to them.
    pub fn neighbour_among(&self, pos: Pos, cells: &[Pos]) -> Option<Pos> {
        let touches = |side: &Pos| cells.contains(side) && !self.level.flow.has_wall(pos, *side);
        beside(pos).into_iter().find(touches).filter(|_| !cells.contains(&pos))
    }
}
