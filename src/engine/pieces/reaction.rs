//! What a piece does by itself: when this happens, do that, there.

use super::entry::Entry;
use super::special::BlastKind;
use crate::engine::named;

named! {
    pub enum Trigger {
        Hit = "hit",
        Break = "break",
        Move = "move",
        QuietMove = "quiet_move",
        Empty = "empty",
    }
}

named! {
    pub enum Reach {
        Own = "self",
        Beside = "beside",
        Anywhere = "anywhere",
    }
}

named! {
    /// The way that a piece steps.
    pub enum Heading {
        Upstream = "upstream",
        Downstream = "downstream",
        Ahead = "ahead",
        Random = "random",
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Effect {
    Put(Entry),
    /// Puts what the table with this index gives.
    Draw(u8),
    Blast(BlastKind),
    Step(Heading),
    Add {
        moves: u32,
        points: u32,
    },
}

/// How a level wrote a reaction. Only its canonical form minds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Leaves,
    Emits,
    Spreads,
    Long,
}

#[derive(Clone, Copy, Debug)]
pub struct Reaction {
    pub on: Trigger,
    /// It acts once in so many hits, or moves.
    pub every: u16,
    pub effect: Effect,
    pub to: Reach,
    pub count: u8,
    pub form: Form,
}

impl Reaction {
    pub const fn new(on: Trigger, effect: Effect, form: Form) -> Self {
        Self { on, every: 1, effect, to: Reach::Own, count: 1, form }
    }

    /// Whether it is on `hit` or `break`.
    pub fn answers_harm(&self) -> bool {
        matches!(self.on, Trigger::Hit | Trigger::Break)
    }

    /// Whether a step sets it off, by hurting a piece `times` after `earlier` hits, or by breaking it.
    pub fn answers(&self, earlier: u32, times: u32, broke: bool) -> bool {
        let every = u32::from(self.every);
        match self.on {
            Trigger::Hit => (earlier + times) / every > earlier / every,
            Trigger::Break => broke,
            _ => false,
        }
    }

    /// Whether it acts once for all the pieces of its kind together, as spreading does.
    pub fn is_of_the_whole_kind(&self) -> bool {
        self.on == Trigger::QuietMove && self.to != Reach::Own
    }

    pub fn is_a_step(&self) -> bool {
        matches!(self.effect, Effect::Step(_))
    }
}
