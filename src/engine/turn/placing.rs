//! Putting an entry on a cell: for a table, for what a piece leaves or emits, and for a gift.

use super::Turn;
use crate::engine::board::{Board, Pieces};
use crate::engine::deal::Stream;
use crate::engine::grid::{Bitboard, Pos};
use crate::engine::pieces::{Emits, Entry, Piece, Reach, Slot, Special, Tile};

const EFFORT_A_TRY: u64 = 30;

impl<B: Bitboard> Board<B> {
    /// For what only a level with pieces can come to.
    pub(super) fn pieces_mut(&mut self) -> &mut Pieces<B> {
        self.pieces.as_mut().expect("a level that can put anything has pieces")
    }

    /// The cells that an entry fits.
    pub(super) fn room_for(&self, entry: &Entry) -> B {
        let taken = self.among_pieces(|pieces| {
            match entry.piece.map(|(kind, _)| pieces.stack(kind).traits.slot) {
                Some(Slot::Cover) => pieces.masks.covers,
                Some(Slot::Floor) => pieces.masks.floors,
                _ => self.cells - self.plain() - self.empty(),
            }
        });
        self.cells - taken
    }

    /// The cells that share a side with one of `cells`, with no wall between.
    pub fn next_to(&self, cells: B) -> B {
        self.among_pieces(|pieces| pieces.walls.reached_from(cells))
    }
}

impl<B: Bitboard> Turn<'_, B> {
    /// The entry must fit the cell.
    pub(super) fn put(&mut self, entry: &Entry, pos: Pos) {
        self.supply.count_use(entry, self.scorecard.moves);
        let Some((kind, layers)) = entry.piece else { return self.put_tile(entry, pos) };
        let row = &self.level.options.kinds[kind.index()];
        match row.traits.slot {
            Slot::Body => self.board.remove_colors(B::only(pos)),
            Slot::Cover if self.board.vacant().contains(pos) => self.put_tile(entry, pos),
            _ => {}
        }
        let countdown = (row.countdown > 0).then_some(row.countdown);
        self.board.pieces_mut().add(&Piece { countdown, ..Piece::single(kind, pos, layers) }, true);
    }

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
        let pieces = self.board.pieces_mut();
        pieces.marks.put(pos, special.map_or(0, Special::code));
        pieces.drops.flip_if(pos, entry.tile == Tile::Drop);
    }

    /// Puts it, and tells the observer.
    pub(super) fn place(&mut self, entry: &Entry, pos: Pos, from: Option<Pos>) {
        self.put(entry, pos);
        self.observer.placed(self.board, pos, entry.piece.map(|(kind, _)| kind), from);
    }

    /// Returns whether there was one.
    pub(super) fn put_on_a_plain_tile(&mut self, entry: impl FnOnce(&mut Stream) -> Entry) -> bool {
        let Some(pos) = self.supply.stream.pick(self.board.plain()) else { return false };
        self.count_try();
        let entry = entry(&mut self.supply.stream);
        self.place(&entry, pos, None);
        true
    }

    pub(super) fn count_try(&mut self) {
        self.supply.effort += EFFORT_A_TRY;
    }

    /// For a piece that has broken.
    pub(super) fn leave(&mut self, piece: &Piece, entry: &Entry) {
        for pos in piece.cells() {
            self.count_try();
            if self.board.room_for(entry).contains(pos)
                && !self.supply.holds_back(entry, self.board, self.scorecard.moves)
            {
                self.place(entry, pos, None);
            }
        }
    }

    /// Returns whether it put anything.
    pub(super) fn emit(&mut self, piece: &Piece, emits: &Emits) -> bool {
        let own = B::rectangle(piece.corner, piece.size);
        let reach = match emits.to {
            Reach::Beside => self.board.next_to(own) - own,
            Reach::Anywhere => B::ALL,
        };
        let mut any = false;
        for _ in 0..emits.count {
            self.count_try();
            let free = (self.board.plain() | self.board.empty()) & reach;
            if !self.supply.holds_back(&emits.entry, self.board, self.scorecard.moves)
                && let Some(pos) = self.supply.stream.pick(free & self.board.room_for(&emits.entry))
            {
                self.place(&emits.entry, pos, Some(piece.corner));
                any = true;
            }
        }
        any
    }
}
