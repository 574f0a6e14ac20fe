//! What a table, or a piece, puts on the board.

use super::{BlastKind, KindId, Special, Tile};
use crate::engine::named;

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// A colour, a drop or a rainbow. `Undealt` is one of the level's colours.
    pub tile: Tile,
    /// Never a rainbow.
    pub special: Option<Special>,
    /// With its layers.
    pub piece: Option<(KindId, u8)>,
    pub weight: u32,
    pub limits: Limits,
    /// Its place among all of the level's entries, under which a game counts its uses.
    pub number: usize,
}

impl Entry {
    /// An entry that no level lists, and so has no limits.
    pub const fn of(special: Option<Special>, piece: Option<(KindId, u8)>) -> Self {
        let (tile, special) = match special {
            Some(Special::Rainbow) => (Tile::Rainbow, None),
            other => (Tile::Undealt, other),
        };
        Self { tile, special, piece, weight: 0, limits: Limits::NONE, number: usize::MAX }
    }

    /// The special that its tile is, a rainbow included.
    pub fn makes(&self) -> Option<Special> {
        self.special.or((self.tile == Tile::Rainbow).then_some(Special::Rainbow))
    }
}

/// 0 is no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub total: u32,
    pub most_on_board: u32,
    pub least_on_board: u32,
    /// In moves.
    pub every: u32,
}

impl Limits {
    pub const NONE: Self = Self { total: 0, most_on_board: 0, least_on_board: 0, every: 0 };
}

/// What takes a piece's place when it breaks.
#[derive(Clone, Copy, Debug)]
pub enum Leaves {
    Entry(Entry),
    Blast(BlastKind),
}

named! {
    pub enum Trigger {
        Hit = "hit",
        Move = "move",
    }
}

named! {
    pub enum Reach {
        Beside = "beside",
        Anywhere = "anywhere",
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Emits {
    pub entry: Entry,
    pub on: Trigger,
    /// In hits or in moves.
    pub every: u16,
    pub count: u8,
    pub to: Reach,
}
