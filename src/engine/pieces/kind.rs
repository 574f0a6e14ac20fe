//! A kind of piece is a row of data. Jelly, locks and crates are the first three rows of every level's table.

use std::borrow::Cow;

use super::{Color, Emits, Entry, Leaves};
use crate::engine::named;

named! {
    /// Where on its cell a piece lies. A cell has at most one piece in each slot.
    ///
    /// ```
    /// assert_eq!(match3::Slot::Cover.name(), "cover");
    /// ```
    #[non_exhaustive]
    pub enum Slot {
        /// In place of a tile, as a crate is.
        Body = "body",
        /// On a tile or a body, as a lock is.
        Cover = "cover",
        /// Beneath, as jelly is.
        Floor = "floor",
        /// Under the floor.
        Buried = "buried",
    }
}

impl Slot {
    /// Whether its pieces go where their cell's tile goes.
    pub(crate) fn travels(self) -> bool {
        matches!(self, Self::Body | Self::Cover)
    }
}

named! {
    /// A way in which a cell is struck.
    pub enum Stroke {
        Match = "match",
        Beside = "beside",
        Blast = "blast",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strokes(u8);

impl Strokes {
    pub const fn of(strokes: &[Stroke]) -> Self {
        match strokes {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u8 | Self::of(rest).0),
        }
    }

    #[inline]
    pub fn has(self, stroke: Stroke) -> bool {
        self.0 >> stroke as u8 & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

/// What a board needs to know of a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traits {
    pub slot: Slot,
    pub hit_by: Strokes,
    pub color: Option<Color>,
    pub falls: bool,
    pub swaps: bool,
    pub hides: bool,
    pub stops_blasts: bool,
    pub endless: bool,
    pub spreads: bool,
    pub coats: bool,
}

impl Traits {
    /// Whether a stroke's colour decides if it hurts.
    #[inline]
    pub fn is_colour_sensitive(&self) -> bool {
        // A body is on none of a match's tiles, so their colours need not be told apart.
        self.color.is_some() || (self.hit_by.has(Stroke::Beside) && self.slot != Slot::Body)
    }

    pub const fn new(slot: Slot, hit_by: &[Stroke]) -> Self {
        Self {
            slot,
            hit_by: Strokes::of(hit_by),
            color: None,
            falls: false,
            swaps: false,
            hides: false,
            stops_blasts: false,
            endless: false,
            spreads: false,
            coats: false,
        }
    }

    /// Whether no hit can take it away.
    pub fn lasts(&self) -> bool {
        self.endless || self.hit_by.is_empty()
    }

    /// Whether it is a cover that a match of its tile may fail to wear down.
    #[inline]
    pub fn seals(&self) -> bool {
        self.slot == Slot::Cover
            && (self.endless || self.color.is_some() || !self.hit_by.has(Stroke::Match))
    }
}

#[derive(Clone, Debug)]
pub struct Kind {
    pub name: Cow<'static, str>,
    pub traits: Traits,
    /// What a new piece starts with, or 0 for none.
    pub countdown: u16,
    pub leaves: Option<Leaves>,
    pub emits: Option<Emits>,
}

impl Kind {
    pub const BUILT_IN: &'static [Self] = &[
        Self::simple("jelly", Slot::Floor, &[Stroke::Match, Stroke::Blast]),
        Self::simple("lock", Slot::Cover, &[Stroke::Match, Stroke::Blast]),
        Self::simple("crate", Slot::Body, &[Stroke::Beside, Stroke::Blast]),
    ];

    pub const fn simple(name: &'static str, slot: Slot, hit_by: &[Stroke]) -> Self {
        let traits = Traits::new(slot, hit_by);
        Self { name: Cow::Borrowed(name), traits, countdown: 0, leaves: None, emits: None }
    }

    /// What it can put on the board.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        let left = match &self.leaves {
            Some(Leaves::Entry(entry)) => Some(entry),
            _ => None,
        };
        left.into_iter().chain(self.emits.as_ref().map(|emits| &emits.entry))
    }
}
