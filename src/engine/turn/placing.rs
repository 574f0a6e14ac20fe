//! Putting an entry on a cell: for a table, a reaction, a coat or a gift.

use super::Turn;
use super::supply::EFFORT_A_TRY;
use crate::engine::deal::Stream;
use crate::engine::grid::{Bitboard, Pos};
use crate::engine::pieces::{Entry, Slot, Special, Tile, Traits};

impl<'a, B: Bitboard> Turn<'a, B> {
    /// The traits of the piece that an entry brings.
    pub(super) fn traits_of(&self, entry: &Entry) -> Option<&'a Traits> {
        entry.kind().map(|kind| &self.level.options.kinds[kind.index()].traits)
    }

    /// The cells that an entry fits.
    pub(super) fn room_for(&self, entry: &Entry) -> B {
        let board = &*self.board;
        let taken = board.among_pieces(|pieces| match self.traits_of(entry) {
            Some(mark) if mark.is_mark => pieces.masks.travellers() | pieces.drops,
            Some(Traits { slot: Slot::Cover, .. }) => pieces.masks.covers | pieces.masks.marks,
            Some(Traits { slot: Slot::Floor, .. }) => pieces.masks.floors,
            _ => board.cells - board.plain() - board.empty(),
        });
        board.cells - taken
    }

    /// Puts an entry on a cell that it fits.
    pub(super) fn put(&mut self, entry: &Entry, pos: Pos) {
        self.supply.count_use(entry, self.scorecard.moves);
        let Some((id, layers)) = entry.piece else { return self.put_tile(entry, pos) };
        let kind = &self.level.options.kinds[id.index()];
        match kind.traits.slot {
            Slot::Body => self.board.remove_colors(B::only(pos)),
            Slot::Cover if self.board.vacant().contains(pos) => self.put_tile(entry, pos),
            _ => {}
        }
        self.board.pieces_mut().add(&kind.new_piece(id, pos, layers));
    }

    /// A tile that is there keeps its special, unless the entry brings one.
    fn put_tile(&mut self, entry: &Entry, pos: Pos) {
        let (special, kept) = (entry.makes(), self.board.color_at(pos));
        let color = match entry.tile {
            Tile::Drop | Tile::Rainbow => None,
            _ if special.is_some() && self.level.options.power_ups => None,
            Tile::Colored(color) => Some(color),
            _ => kept
                .filter(|_| special.is_some())
                .or_else(|| Some(self.level.dealing.draw(&mut self.supply.stream))),
        };
        if kept.is_some() {
            self.board.remove_colors(B::only(pos));
        }
        if let Some(color) = color {
            self.board.paint(pos, color);
        }
        if let Some(code) = special.map(Special::code) {
            self.board.pieces_mut().codes.fill(B::only(pos), code);
        } else if entry.tile == Tile::Drop {
            self.board.pieces_mut().drops.set(pos, true);
        }
    }

    /// Puts an entry, and tells the observer.
    pub(super) fn place(&mut self, entry: &Entry, pos: Pos, from: Option<Pos>) {
        self.put(entry, pos);
        self.observer.placed(self.board, pos, entry.kind(), from);
    }

    /// Puts an entry on a random plain tile. Returns whether there was one.
    pub(super) fn put_on_a_plain_tile(&mut self, entry: &dyn Fn(&mut Stream) -> Entry) -> bool {
        let Some(pos) = self.supply.stream.pick(self.board.plain()) else { return false };
        self.count_try();
        let entry = entry(&mut self.supply.stream);
        self.place(&entry, pos, None);
        true
    }

    pub(super) fn count_try(&mut self) {
        self.supply.effort += EFFORT_A_TRY;
    }
}
