//! What a level asks for.

use crate::engine::board::Board;
use crate::engine::grid::Bitboard;
use crate::engine::pieces::{Color, KindId, Slot, Special, SpecialFamily};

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
    /// For each goal that has a count.
    pub counted: [u32; MAX_GOALS],
    /// Swaps and taps.
    pub moves: u32,
    /// Under rules 2 a win stands, whatever the bonus brings.
    pub won: bool,
}

impl Goal {
    /// How many things it counts in a game's scorecard, if it does.
    #[inline]
    pub fn count(self) -> Option<u32> {
        match self {
            Self::Color(_, count) | Self::Special(_, count) => Some(count),
            Self::Pieces(_, count) | Self::Drops(count) => count,
            Self::Score(_) | Self::Coat(_) => None,
        }
    }

    /// `index` is its place among the level's goals.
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
                board.pieces.as_ref().map_or(0, |all| all.stack(kind).count())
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
            Self::Pieces(kind, None) if !scorecard.won => board.cells_of(kind).is_empty(),
            Self::Drops(None) if !scorecard.won => board.drops().is_empty(),
            _ => self.remaining(index, board, scorecard) == 0,
        }
    }

    /// Whether one of the two would mean nothing beside the other.
    pub fn counts_the_same_as(self, other: Self) -> bool {
        match (self, other) {
            (Self::Score(_), Self::Score(_)) | (Self::Drops(_), Self::Drops(_)) => true,
            (Self::Color(a, _), Self::Color(b, _)) => a == b,
            (Self::Pieces(a, _), Self::Pieces(b, _)) => a == b,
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
