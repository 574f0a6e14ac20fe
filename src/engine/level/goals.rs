//! What a level asks for.

use crate::engine::board::Board;
use crate::engine::grid::Bitboard;
use crate::engine::pieces::{
    BlastKind, Color, Entry, KindId, Piece, Slot, Special, SpecialFamily, Tile,
};

pub const MAX_GOALS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Score(u64),
    Color(Color, u32),
    /// So many broken, or with no count, none left.
    Pieces(KindId, Option<u32>),
    /// So many collected, or with no count, none left.
    Drops(Option<u32>),
    Coat(KindId),
    Special(Fired, u32),
    /// So many layers lost, or with no count, none left.
    Layers(KindId, Option<u32>),
    /// So many combinations of this kind, or of any.
    Combination(Option<BlastKind>, u32),
}

/// The specials that a goal counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fired {
    Line,
    One(Special),
}

impl Fired {
    pub fn includes(self, special: Special) -> bool {
        self == Self::One(special)
            || (self == Self::Line && special.family() == SpecialFamily::Line)
    }
}

/// What a game has achieved that its board does not show.
#[derive(Clone, Copy, Default)]
pub struct Scorecard {
    pub score: u64,
    /// For each goal: what it has counted, or if it has no count, what is still secret.
    pub counted: [u32; MAX_GOALS],
    /// How many swaps and taps there have been.
    pub moves: u32,
    /// A win stands, whatever the bonus brings.
    pub won: bool,
}

impl Goal {
    /// How many things it counts in a game's scorecard, if it does.
    #[inline]
    pub fn count(self) -> Option<u32> {
        match self {
            Self::Color(_, count) | Self::Special(_, count) | Self::Combination(_, count) => {
                Some(count)
            }
            Self::Pieces(_, count) | Self::Layers(_, count) | Self::Drops(count) => count,
            Self::Score(_) | Self::Coat(_) => None,
        }
    }

    /// How much of what remains of a goal with no count is this piece, while it is a secret.
    pub fn share_of_secret(self, piece: &Piece) -> u32 {
        match self {
            Self::Pieces(kind, None) if kind == piece.kind => 1,
            Self::Layers(kind, None) if kind == piece.kind => piece.layers.into(),
            _ => 0,
        }
    }

    /// Whether the entry puts something that the goal counts.
    pub fn is_brought_by(self, entry: &Entry) -> bool {
        match self {
            Self::Score(_) | Self::Combination(..) => false,
            Self::Color(color, _) => entry.tile == Tile::Colored(color),
            Self::Pieces(kind, _) | Self::Layers(kind, _) | Self::Coat(kind) => {
                entry.kind() == Some(kind)
            }
            Self::Drops(_) => entry.tile == Tile::Drop,
            Self::Special(fired, _) => entry.makes().is_some_and(|special| fired.includes(special)),
        }
    }

    /// What remains of it. `index` is its place among the level's goals.
    #[inline(never)]
    pub fn remaining<B: Bitboard>(
        self,
        index: usize,
        board: &Board<B>,
        scorecard: &Scorecard,
    ) -> u64 {
        let left = match (self, self.count()) {
            _ if scorecard.won => 0,
            (Self::Score(count), _) => return count.saturating_sub(scorecard.score),
            (Self::Pieces(kind, None), _) => {
                let stack = board.pieces.as_ref().map(|pieces| pieces.stack(kind));
                stack.map_or(0, |stack| stack.count()) + scorecard.counted[index]
            }
            (Self::Layers(kind, None), _) => {
                let stack = board.pieces.as_ref().map(|pieces| pieces.stack(kind));
                stack.map_or(0, |stack| stack.count_layers(stack.cells)) + scorecard.counted[index]
            }
            (Self::Drops(None), _) => board.drops().count(),
            (Self::Coat(kind), _) => board.uncoated(kind).count(),
            (_, count) => count.unwrap_or(0).saturating_sub(scorecard.counted[index]),
        };
        left.into()
    }

    /// Whether nothing remains. Every turn asks, and an empty set is seen sooner than it is counted.
    #[inline(always)]
    pub fn is_met<B: Bitboard>(
        self,
        index: usize,
        board: &Board<B>,
        scorecard: &Scorecard,
    ) -> bool {
        match self {
            Self::Pieces(kind, None) | Self::Layers(kind, None) if !scorecard.won => {
                board.cells_of(kind).is_empty() && scorecard.counted[index] == 0
            }
            Self::Drops(None) if !scorecard.won => board.drops().is_empty(),
            _ => self.remaining(index, board, scorecard) == 0,
        }
    }

    /// Whether one of the two would mean nothing beside the other.
    pub fn counts_the_same_as(self, other: Self) -> bool {
        match (self, other) {
            (Self::Score(_), Self::Score(_)) | (Self::Drops(_), Self::Drops(_)) => true,
            (Self::Color(a, _), Self::Color(b, _)) => a == b,
            (Self::Pieces(a, _), Self::Pieces(b, _)) | (Self::Layers(a, _), Self::Layers(b, _)) => {
                a == b
            }
            (Self::Combination(a, _), Self::Combination(b, _)) => a == b,
            (Self::Special(a, _), Self::Special(b, _)) => a == b,
            _ => self == other,
        }
    }
}

impl<B: Bitboard> Board<B> {
    /// The cells that can have this coat, and do not.
    pub fn uncoated(&self, coat: KindId) -> B {
        let barred = self.among_pieces(|pieces| {
            pieces.having(|traits| {
                traits.lasts() && !traits.coats && matches!(traits.slot, Slot::Body | Slot::Floor)
            })
        });
        self.cells - self.cells_of(coat) - barred
    }
}
