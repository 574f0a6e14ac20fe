//! What a table, or a reaction, puts on the board.

use super::piece::KindId;
use super::special::Special;
use super::tile::Tile;
use crate::engine::named;

named! {
    /// A colour that depends on the tile under the piece that reacts.
    pub enum Relative {
        Same = "same",
        Next = "next",
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// A colour, a drop or a rainbow. `Undealt` is one of the level's colours.
    pub tile: Tile,
    /// Takes the place of an `Undealt` tile, where there is a colour to go by.
    pub relative: Option<Relative>,
    /// The special on its tile. A rainbow is a `tile` instead.
    pub special: Option<Special>,
    /// The piece's kind, and its layers.
    pub piece: Option<(KindId, u16)>,
    pub weight: u32,
    pub limits: Limits,
    /// Its place among all of the level's entries, under which a game counts its uses.
    pub number: usize,
}

impl Entry {
    /// An entry that no level lists, and so has no limits.
    pub const fn of(special: Option<Special>, piece: Option<(KindId, u16)>) -> Self {
        let (tile, special) = match special {
            Some(Special::Rainbow) => (Tile::Rainbow, None),
            other => (Tile::Undealt, other),
        };
        let (limits, number) = (Limits::NONE, usize::MAX);
        Self { tile, relative: None, special, piece, weight: 0, limits, number }
    }

    /// The special that its tile is, a rainbow included.
    pub fn makes(&self) -> Option<Special> {
        self.special.or((self.tile == Tile::Rainbow).then_some(Special::Rainbow))
    }

    pub fn kind(&self) -> Option<KindId> {
        self.piece.map(|(kind, _)| kind)
    }
}

/// When an entry may come. Each number is 0 where there is no such limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub total: u32,
    pub most_on_board: u32,
    pub least_on_board: u32,
    /// It comes at most once in so many moves.
    pub every: u32,
    /// It comes only as its table's `first` draw, and once in so many after that.
    pub once_in: u32,
    pub first: u32,
}

impl Limits {
    pub const NONE: Self =
        Self { total: 0, most_on_board: 0, least_on_board: 0, every: 0, once_in: 0, first: 0 };

    /// Whether a table's draw with this number, from 1, is the entry's turn.
    pub fn is_its_turn(&self, draw: u32) -> bool {
        self.once_in > 0 && draw >= self.first && (draw - self.first).is_multiple_of(self.once_in)
    }
}
