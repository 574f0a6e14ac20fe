//! A kind of piece is a row of data. Jelly, locks and crates are the first three rows of every level's table.

use std::borrow::Cow;

use super::entry::Entry;
use super::piece::{KindId, Piece};
use super::reaction::{Effect, Form, Reach, Reaction, Trigger};
use super::tile::Color;
use super::traits::{Slot, Stroke, Traits};
use crate::engine::grid::Pos;

/// What a way of being hit from afar counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counted {
    Tiles(Color),
    Pieces(KindId),
}

/// A way in which a kind is hurt by what goes anywhere on the board.
#[derive(Clone, Copy, Debug)]
pub struct FromAfar {
    pub counts: Counted,
    /// Each thing that goes hurts only the piece that is nearest to breaking.
    pub hurts_one: bool,
}

#[derive(Clone, Debug)]
pub struct Kind {
    pub name: Cow<'static, str>,
    pub traits: Traits,
    /// What a new piece starts with, or 0 for none.
    pub countdown: u16,
    /// The reactions that `leaves`, `emits` and `spreads` stand for come first.
    pub reactions: Vec<Reaction>,
    pub from_afar: Vec<FromAfar>,
    /// The cells at which a piece is collected, in reading order.
    pub exits: Vec<Pos>,
    pub path: Vec<Pos>,
    /// The cells on which chance may have buried one.
    pub hiding_places: Vec<Pos>,
}

impl Kind {
    pub const BUILT_IN: &'static [Self] = &[
        Self::simple("jelly", Slot::Floor, &[Stroke::Match, Stroke::Blast]),
        Self::simple("lock", Slot::Cover, &[Stroke::Match, Stroke::Blast]),
        Self::simple("crate", Slot::Body, &[Stroke::Beside, Stroke::Blast]),
    ];

    pub const fn simple(name: &'static str, slot: Slot, hit_by: &[Stroke]) -> Self {
        Self {
            name: Cow::Borrowed(name),
            traits: Traits::new(slot, hit_by),
            countdown: 0,
            reactions: Vec::new(),
            from_afar: Vec::new(),
            exits: Vec::new(),
            path: Vec::new(),
            hiding_places: Vec::new(),
        }
    }

    /// A new piece of one cell. `id` is this kind's.
    pub fn new_piece(&self, id: KindId, corner: Pos, layers: u16) -> Piece {
        let colors = self.traits.colors;
        let layers = if colors == 0 { layers } else { colors.count_ones() as u16 };
        let countdown = (self.countdown > 0).then_some(self.countdown);
        Piece { countdown, colors, ..Piece::single(id, corner, layers) }
    }

    /// The entries that its reactions list. Spreading lists none, and a table's are the table's.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.reactions.iter().filter_map(|reaction| match &reaction.effect {
            Effect::Put(entry) if reaction.form != Form::Spreads => Some(entry),
            _ => None,
        })
    }

    pub fn reacts_on(&self, trigger: Trigger) -> bool {
        self.reactions.iter().any(|reaction| reaction.on == trigger)
    }

    /// Whether some reaction fires a blast.
    pub fn blasts(&self) -> bool {
        self.reactions.iter().any(|reaction| matches!(reaction.effect, Effect::Blast(_)))
    }

    /// Whether a reaction is a blast that joins the chain. Only where the first stroke tells all that a step will do to
    /// a piece is it known so early that the reaction is set off.
    pub fn fires_at_once(&self, reaction: &Reaction) -> bool {
        let Traits { slot, colors, has_exits, is_hit_from_afar, .. } = self.traits;
        matches!(reaction.effect, Effect::Blast(_))
            && reaction.to == Reach::Own
            && reaction.answers_harm()
            && !(slot == Slot::Buried || colors != 0 || has_exits || is_hit_from_afar)
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.reactions)
            + size_of_val(&*self.from_afar)
            + size_of::<Pos>() * (self.exits.len() + self.path.len() + self.hiding_places.len())
    }
}
