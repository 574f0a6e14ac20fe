//! What a board needs to know of a kind of piece.

use super::tile::{Color, Palette};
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

named! {
    /// How a coat finds the cells that it is laid on.
    pub enum CoatFrom {
        Start = "start",
        Crossing = "crossing",
        Touching = "touching",
    }
}

named! {
    /// What a floor keeps the thing on it from doing.
    pub enum Pin {
        Swap = "swap",
        Fall = "fall",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traits {
    pub slot: Slot,
    pub hit_by: Strokes,
    /// For each stroke, the colours that it is bound to, or none if it is not.
    pub bound: [Palette; Stroke::ALL.len()],
    pub color: Option<Color>,
    /// The colours that a new piece has a layer for.
    pub colors: Palette,
    /// A cover that does not shield its tile, and breaks with it.
    pub is_mark: bool,
    pub falls: bool,
    pub swaps: bool,
    pub hides: bool,
    pub stops_blasts: bool,
    pub endless: bool,
    pub spreads: bool,
    pub coats: bool,
    pub coats_from: CoatFrom,
    pub pins_swap: bool,
    pub pins_fall: bool,
    pub passes: bool,
    // The rest follow from the kind's lists.
    pub is_hit_from_afar: bool,
    pub has_exits: bool,
    pub steps: bool,
    /// A reaction waits for several hits, so each piece keeps a count.
    pub counts_hits: bool,
    /// A cover that can put covers on its own cell without end.
    pub renews: bool,
}

impl Traits {
    pub const fn new(slot: Slot, hit_by: &[Stroke]) -> Self {
        Self {
            slot,
            hit_by: Strokes::of(hit_by),
            bound: [0; _],
            color: None,
            colors: 0,
            is_mark: false,
            falls: false,
            swaps: false,
            hides: false,
            stops_blasts: false,
            endless: false,
            spreads: false,
            coats: false,
            coats_from: CoatFrom::Start,
            pins_swap: false,
            pins_fall: false,
            passes: false,
            is_hit_from_afar: false,
            has_exits: false,
            steps: false,
            counts_hits: false,
            renews: false,
        }
    }

    /// Whether a stroke's colour decides if it hurts.
    #[inline]
    pub fn is_colour_sensitive(&self) -> bool {
        // A body is on none of a match's tiles, so their colours need not be told apart.
        self.color.is_some()
            || self.colors != 0
            || self.bound != [0; _]
            || (self.hit_by.has(Stroke::Beside) && self.slot != Slot::Body)
    }

    /// Whether a stroke of this sort and colour hurts a piece that has that colour left.
    pub fn is_hurt_by(&self, stroke: Stroke, color: Option<Color>) -> bool {
        let bound = self.color.map_or(self.bound[stroke as usize], Color::bit);
        self.hit_by.has(stroke) && color.is_none_or(|color| bound == 0 || bound & color.bit() != 0)
    }

    /// Whether any hit reaches it.
    pub fn can_be_hurt(&self) -> bool {
        !self.hit_by.is_empty() || self.is_hit_from_afar
    }

    /// Whether nothing can take it away.
    pub fn lasts(&self) -> bool {
        !self.has_exits && (self.endless || !self.can_be_hurt())
    }

    /// Whether it takes hits for ever, so that its goal counts those.
    pub fn never_breaks(&self) -> bool {
        self.endless && !self.has_exits
    }

    /// Whether it is a cover that takes hits for what is under it.
    #[inline]
    pub fn shields(&self) -> bool {
        self.slot == Slot::Cover && !self.is_mark
    }

    /// Whether it keeps the thing on its cell from falling.
    pub fn fixes(&self) -> bool {
        self.pins_fall || (self.slot.travels() && !self.falls)
    }

    /// Whether it is a cover that a match of its tile may fail to wear down.
    #[inline]
    pub fn seals(&self) -> bool {
        let needs_a_color =
            self.color.is_some() || self.colors != 0 || self.bound[Stroke::Match as usize] != 0;
        self.shields()
            && (self.endless || self.renews || needs_a_color || !self.hit_by.has(Stroke::Match))
    }
}
