//! All that a board has besides plain tiles.

use super::Stack;
use crate::engine::grid::{Bitboard, Edges, Planes};
use crate::engine::pieces::{Color, Kind, KindId, Piece, Slot, Special, Stroke, Traits};

#[derive(Clone)]
pub struct Pieces<B> {
    /// Each special's code, which moves with its tile.
    pub codes: Planes<B, 3>,
    pub drops: B,
    /// One stack for each of the level's kinds.
    pub stacks: Box<[Stack<B>]>,
    pub masks: Masks<B>,
    pub exits: B,
    pub walls: Edges<B>,
    /// Whether specials have no colour.
    pub power_ups: bool,
    /// Whether a swap is legal if it makes only a run that is all sealed.
    pub sealed_runs_count: bool,
    /// The cells on which no reaction puts a piece that does not fall, unless that is on its own cell.
    pub kept_clear: B,
}

/// What the kinds' traits make of each cell. The rules read these, and never ask for a kind by name.
#[derive(Clone, Copy)]
pub struct Masks<B> {
    pub bodies: B,
    /// The covers that shield their tiles.
    pub covers: B,
    pub marks: B,
    pub floors: B,
    /// The bodies and covers that do not fall.
    pub fixed: B,
    /// The cells that cannot be swapped.
    pub held: B,
    pub hidden: B,
    pub sealed: B,
    /// For each stroke, the cells whose top piece it hurts, whatever its colour.
    pub hurt_by: [B; Stroke::ALL.len()],
    /// Whether some piece minds a stroke's colour, and so is left out of `hurt_by`.
    pub has_colour_sensitive: bool,
}

impl<B: Bitboard> Masks<B> {
    const NONE: Self = {
        let none = B::EMPTY;
        Self {
            bodies: none,
            covers: none,
            marks: none,
            floors: none,
            fixed: none,
            held: none,
            hidden: none,
            sealed: none,
            hurt_by: [none; _],
            has_colour_sensitive: false,
        }
    };

    #[inline]
    fn add(&mut self, traits: &Traits, cells: B) {
        let include = |mask: &mut B, wanted| {
            if wanted {
                *mask = *mask | cells;
            }
        };
        match traits.slot {
            Slot::Buried => return,
            Slot::Floor => {
                include(&mut self.held, traits.pins_swap);
                return include(&mut self.floors, true);
            }
            Slot::Cover if traits.is_mark => return include(&mut self.marks, true),
            Slot::Body => include(&mut self.bodies, true),
            Slot::Cover => {
                include(&mut self.covers, true);
                include(&mut self.hidden, traits.hides);
                include(&mut self.sealed, traits.seals());
            }
        }
        include(&mut self.fixed, !traits.falls);
        include(&mut self.held, !traits.swaps);
    }

    /// The cells with a body, or a cover that shields.
    #[inline]
    pub fn blockers(&self) -> B {
        self.covers | self.bodies
    }

    /// The cells with a piece that goes where their tile goes.
    #[inline]
    pub fn travellers(&self) -> B {
        self.blockers() | self.marks
    }

    /// The cells on which something lies over this slot.
    #[inline]
    pub fn over(&self, slot: Slot) -> B {
        match slot {
            Slot::Cover => B::EMPTY,
            Slot::Body => self.covers,
            Slot::Floor => self.blockers(),
            Slot::Buried => self.floors,
        }
    }
}

impl<B: Bitboard> Pieces<B> {
    /// None yet, on a board of these cells whose columns fall straight down.
    pub fn new(kinds: &[Kind], cells: B) -> Self {
        Self {
            codes: Planes::ZERO,
            drops: B::EMPTY,
            stacks: KindId::all().zip(kinds).map(|(id, kind)| Stack::new(id, kind)).collect(),
            masks: Masks::NONE,
            exits: cells - cells.above(),
            walls: Edges::NONE,
            power_ups: false,
            sealed_runs_count: false,
            kept_clear: B::EMPTY,
        }
    }

    #[inline]
    pub fn specials(&self) -> B {
        self.codes.nonzero()
    }

    #[inline]
    pub fn with_special(&self, special: Special) -> B {
        self.codes.holding(special.code(), B::ALL)
    }

    #[inline]
    pub fn rainbows(&self) -> B {
        self.with_special(Special::Rainbow)
    }

    #[inline]
    pub fn colorless_specials(&self) -> B {
        if self.power_ups { self.specials() } else { self.rainbows() }
    }

    /// The uncovered drops that are on an exit.
    #[inline]
    pub fn leaving(&self) -> B {
        (self.drops & self.exits) - self.masks.covers
    }

    #[inline]
    pub fn stack(&self, kind: KindId) -> &Stack<B> {
        &self.stacks[kind.index()]
    }

    /// The cells that have a piece with such traits.
    #[inline]
    pub fn having(&self, wanted: impl Fn(&Traits) -> bool) -> B {
        let stacks = self.stacks.iter().filter(|stack| wanted(&stack.traits));
        stacks.fold(B::EMPTY, |cells, stack| cells | stack.cells)
    }

    /// The cells on which nothing lies over this kind.
    #[inline]
    pub fn exposed(&self, stack: &Stack<B>) -> B {
        stack.cells - self.masks.over(stack.traits.slot)
    }

    /// The cells on which a stroke would hurt a piece of this kind, which is no mark.
    #[inline]
    pub fn hurt_by(&self, stack: &Stack<B>, stroke: Stroke, color: Option<Color>) -> B {
        match color.filter(|_| stack.traits.colors != 0) {
            _ if !stack.traits.is_hurt_by(stroke, color) => B::EMPTY,
            Some(color) => self.exposed(stack) & stack.with_color(color),
            None => self.exposed(stack),
        }
    }

    /// Adds a piece that comes in this turn, where its slot is free. A body's cells must have no tile.
    pub fn add(&mut self, piece: &Piece) {
        self.stacks[piece.kind.index()].add(piece, true);
        self.update_masks();
    }

    /// Brings the masks up to date, after any piece has gone or moved.
    #[inline]
    pub fn update_masks(&mut self) {
        let mut masks = Masks::NONE;
        self.stacks
            .iter()
            .filter(|stack| !stack.cells.is_empty())
            .for_each(|stack| masks.add(&stack.traits, stack.cells));
        let over =
            std::array::from_fn::<_, { Slot::ALL.len() }, _>(|slot| masks.over(Slot::ALL[slot]));
        for stack in self.stacks.iter().filter(|stack| !stack.cells.is_empty()) {
            if stack.traits.is_mark {
                continue;
            }
            if stack.traits.is_colour_sensitive() {
                masks.has_colour_sensitive = true;
                continue;
            }
            let exposed = stack.cells - over[stack.traits.slot as usize];
            for (&stroke, hurt) in Stroke::ALL.iter().zip(&mut masks.hurt_by) {
                if stack.traits.hit_by.has(stroke) {
                    *hurt = *hurt | exposed;
                }
            }
        }
        self.masks = masks;
    }

    /// The cells whose floor pins the thing on it in any way.
    pub fn pinned(&self) -> B {
        self.having(|traits| traits.pins_swap || traits.pins_fall)
    }

    pub fn least_countdown(&self) -> Option<u16> {
        self.stacks.iter().filter_map(Stack::least_countdown).min()
    }

    pub fn count_declared(&self) -> u32 {
        self.stacks[Kind::BUILT_IN.len()..].iter().map(Stack::count).sum()
    }

    /// The pieces of the level's own kinds, in piece order.
    pub fn declared(&self) -> impl Iterator<Item = Piece> {
        self.stacks[Kind::BUILT_IN.len()..].iter().flat_map(|stack| stack.pieces(stack.cells))
    }

    pub(super) fn heap_bytes(&self) -> usize {
        let details: usize = self.stacks.iter().map(Stack::heap_bytes).sum();
        size_of::<Self>() + size_of_val(&*self.stacks) + details
    }
}
