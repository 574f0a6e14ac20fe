//! "Notation", and a board as JSON.

use serde_json::{Value, json};

use super::board::{Board, Located, Piece};
use super::json::without_nulls;
use super::kinds::{BUILT_IN, CRATE, Kind, Slot};
use super::level::Level;
use super::positions::Pos;
use super::tiles::COLORS;

impl Piece {
    pub fn colors_shown(&self) -> Option<Vec<char>> {
        (!self.colors.is_empty()).then(|| self.colors.iter().map(|&color| COLORS[color]).collect())
    }

    pub fn times_hit_shown(&self, level: &Level) -> Option<u64> {
        (level.rules >= 3 && self.kind.counts_hits() && self.times_hit > 0)
            .then_some(self.times_hit)
    }
}

impl Board {
    pub fn draw(&self, character: impl Fn(Pos) -> char) -> Vec<String> {
        (0..self.rows)
            .map(|row| (0..self.cols).map(|col| character((row, col))).collect())
            .collect()
    }

    pub fn letter(&self, pos: Pos) -> char {
        match self.piece_at(pos, Slot::Body) {
            Some(body) if body.kind.index == CRATE => '=',
            Some(_) => '&',
            None => self[pos].tile.letter(),
        }
    }

    pub fn tiles(&self) -> Vec<String> {
        self.draw(|pos| self.letter(pos))
    }

    pub fn digits(&self, number: impl Fn(Pos) -> Option<u64>) -> Vec<String> {
        self.draw(|pos| char::from(b'0' + number(pos).unwrap_or(0) as u8))
    }

    pub fn layers(&self, kind: &Kind) -> Vec<String> {
        self.digits(|pos| {
            let piece = self.piece_at(pos, kind.slot)?;
            (piece.kind.index == kind.index).then_some(piece.layers)
        })
    }

    pub fn specials_json(&self) -> Value {
        let describe = |(row, col): Pos| json!({"row": row, "col": col, "kind": self[(row, col)].special.unwrap().name()});
        self.select(|_, cell| cell.special.is_some()).into_iter().map(describe).collect()
    }

    /// The pieces of the level's own kinds.
    pub fn declared_pieces(&self) -> Vec<Located> {
        self.locate(|_, kind| !kind.is_built_in())
    }

    pub fn piece_json(&self, level: &Level, located: &Located) -> Value {
        let piece = &self.pieces[located.id];
        let is_large = located.cells.len() > 1;
        without_nulls(json!({
            "name": piece.kind.name,
            "slot": piece.kind.slot.name(),
            "row": located.corner.0,
            "col": located.corner.1,
            "layers": piece.layers,
            "rows": is_large.then_some(piece.rows),
            "cols": is_large.then_some(piece.cols),
            "countdown": piece.countdown,
            "colors": piece.colors_shown(),
            "times_hit": piece.times_hit_shown(level),
        }))
    }

    /// A board shows the fields of the mechanics that its level uses, even once they are empty.
    pub fn to_json(&self, level: &Level) -> Value {
        let mut shown = json!({"tiles": self.tiles()});
        let starts_with_special = level.start.cells.iter().any(|cell| cell.special.is_some());
        if level.rules >= 2 || !level.allowed.is_empty() || starts_with_special {
            shown["specials"] = self.specials_json();
        }
        for (field, kind) in BUILT_IN.into_iter().zip(&level.kinds) {
            if level.start.pieces.iter().any(|piece| piece.kind.index == kind.index)
                || level.entries().any(|entry| entry.piece.as_ref() == Some(&kind.name))
            {
                shown[field] = self.layers(kind).into();
            }
        }
        if !level.declared_kinds().is_empty() {
            shown["pieces"] =
                self.declared_pieces().iter().map(|it| self.piece_json(level, it)).collect();
        }
        shown
    }
}
