//! A board cell by cell, as digests and answers show it.

use super::Board;
use crate::engine::grid::{Bitboard, Planes, Pos};
use crate::engine::pieces::{KindId, Tile};

const DIGITS: &[u8; 16] = b"0123456789??????";

impl<B: Bitboard> Board<B> {
    /// Each cell's [`Tile::code`].
    #[inline]
    fn codes(&self) -> Planes<B, 4> {
        let [low, middle, high] = self.colors.0;
        let mut codes = Planes([low, middle, high, B::ALL - self.cells]);
        codes.fill(self.cells - self.colored, Tile::Empty.code());
        if let Some(pieces) = &self.pieces {
            codes.fill(pieces.specials() - self.colored, Tile::PowerUp.code());
            codes.fill(pieces.rainbows(), Tile::Rainbow.code());
            codes.fill(pieces.drops, Tile::Drop.code());
            codes.fill(pieces.masks.bodies, Tile::Body.code());
            codes.fill(pieces.stack(KindId::CRATE).cells, Tile::Crate.code());
        }
        codes
    }

    pub fn tile_at(&self, pos: Pos) -> Tile {
        self.color_at(pos).map(Tile::Colored).unwrap_or_else(|| {
            let character = Tile::CHARACTERS[usize::from(self.codes().get(pos))];
            Tile::from_character(character.into()).expect("each code has a tile")
        })
    }

    /// Appends every cell's character, in reading order.
    pub fn write_tiles(&self, out: &mut Vec<u8>) {
        self.codes().spell(self.size, Tile::CHARACTERS, out);
    }

    /// Appends every cell's layers of one kind as a digit, in reading order.
    pub fn write_layers(&self, kind: KindId, out: &mut Vec<u8>) {
        let layers = self.pieces.as_ref().map_or(Planes::ZERO, |pieces| pieces.stack(kind).layers);
        layers.spell(self.size, DIGITS, out);
    }

    /// Appends every cell's special's code as a digit, in reading order.
    pub fn write_specials(&self, out: &mut Vec<u8>) {
        let codes = self.pieces.as_ref().map_or(Planes::ZERO, |pieces| pieces.codes);
        codes.spell(self.size, DIGITS, out);
    }
}
