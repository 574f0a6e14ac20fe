//! "Limits" and "Entries": whether an entry may be put, and what that does.

use serde_json::{Value, json};

use super::board::Piece;
use super::entries::Entry;
use super::json::without_nulls;
use super::kinds::Slot;
use super::positions::{Pos, pos_json};
use super::state::State;
use super::tiles::{Special, Tile};

#[derive(Clone, Copy, Default)]
pub struct Usage {
    count: u64,
    last_move: u64,
}

impl State {
    fn usage_of(&self, entry: &Entry) -> Usage {
        self.usage.get(&entry.id).copied().unwrap_or_default()
    }

    fn on_board(&self, entry: &Entry) -> u64 {
        let count = if let Some(kind) = self.level.kind_of(entry) {
            self.board.of_kind(kind.index).len()
        } else if let Some(special) = entry.any_special() {
            self.board.select(|_, cell| cell.special == Some(special)).len()
        } else if let Some(tile) = entry.tile {
            self.board.holding(tile).len()
        } else {
            self.board.select(|_, cell| cell.tile.color().is_some()).len()
        };
        count as u64
    }

    fn is_used_up(&self, entry: &Entry) -> bool {
        entry.total.is_some_and(|total| self.usage_of(entry).count >= total)
    }

    pub fn is_held_back(&self, entry: &Entry) -> bool {
        self.is_used_up(entry)
            || entry.most_on_board.is_some_and(|most| self.on_board(entry) >= most)
            || entry.every.is_some_and(|every| self.moves < self.usage_of(entry).last_move + every)
    }

    pub fn is_due(&self, entry: &Entry) -> bool {
        entry.least_on_board.is_some_and(|least| self.on_board(entry) < least)
            && !self.is_used_up(entry)
    }

    pub fn fits(&self, entry: &Entry, pos: Pos) -> bool {
        let cell = &self.board[pos];
        match self.level.kind_of(entry).map(|kind| kind.slot) {
            Some(Slot::Cover) => !cell.has_cover_or_mark(),
            Some(Slot::Mark) => {
                !cell.has_cover_or_mark() && !cell.has(Slot::Body) && cell.tile != Tile::Drop
            }
            Some(Slot::Floor) => !cell.has(Slot::Floor),
            _ => cell.is_plain() || cell.is_empty(),
        }
    }

    /// Gives what a step reports of it.
    pub fn put(&mut self, entry: &Entry, pos: Pos) -> Value {
        let usage = Usage { count: self.usage_of(entry).count + 1, last_move: self.moves };
        self.usage.insert(entry.id.clone(), usage);

        let kind = self.level.kind_of(entry).cloned();
        if kind.as_ref().is_none_or(|kind| kind.slot.name() == "cover" && self.board[pos].is_bare())
        {
            self.put_tile(entry, pos);
        }
        let piece = kind.map(|kind| Piece::new(&kind, entry.layers));
        if let Some(piece) = &piece {
            self.board.add_piece(pos, piece.clone());
        }
        without_nulls(json!({
            "at": pos_json(pos),
            "tile": self.board.letter(pos),
            "special": self.board[pos].special.map(Special::name),
            "piece": entry.piece,
            "slot": piece.as_ref().map(|it| it.kind.slot.name()),
            "layers": piece.as_ref().map(|it| it.layers),
            "countdown": piece.as_ref().and_then(|it| it.countdown),
            "colors": piece.as_ref().and_then(Piece::colors_shown),
        }))
    }

    fn put_tile(&mut self, entry: &Entry, pos: Pos) {
        let special = entry.any_special();
        let colorless = special.and_then(|special| special.colorless_tile(self.level.power_ups));
        let kept = self.board[pos].tile.color().filter(|_| special.is_some()).map(Tile::Color);
        let drawn = || Tile::Color(self.stream.draw_weighted(&self.level.color_weights()).unwrap());
        self.board[pos].tile = colorless.or(entry.tile).or(kept).unwrap_or_else(drawn);
        // Only a cover that changes its own tile finds a special here.
        self.board[pos].special = special.or(self.board[pos].special);
    }
}
