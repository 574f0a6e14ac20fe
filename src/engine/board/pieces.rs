//! All that a board has besides plain tiles.

use super::Stack;
use crate::engine::grid::{Bitboard, Edges, Planes};
use crate::engine::pieces::{Kind, KindId, Piece, Slot, Special, Stroke, Traits};

#[derive(Clone)]
pub struct Pieces<B> {
    /// Each special's code. Marks move with tiles.
    pub marks: Planes<B, 3>,
    pub drops: B,
    /// One for each of the level's kinds.
    pub stacks: Box<[Stack<B>]>,
    pub masks: Masks<B>,
    pub exits: B,
    pub walls: Edges<B>,
    /// Whether specials have no colour.
    pub power_ups: bool,
}

/// What the kinds' traits make of each cell. The rules read these, and never ask for a kind by name.
#[derive(Clone, Copy)]
pub struct Masks<B> {
    pub bodies: B,
    pub covers: B,
    pub floors: B,
    /// What does not fall.
    pub fixed: B,
    /// What does not swap.
    pub held: B,
    pub hidden: B,
    pub sealed: B,
    /// For each stroke, the cells whose top piece it hurts, whatever its colour.
    pub hurt_by: [B; Stroke::ALL.len()],
    /// Whether some piece is choosier than `hurt_by` can say.
    pub has_colour_sensitive: bool,
}

impl<B: Bitboard> Masks<B> {
    const NONE: Self = {
        let none = B::EMPTY;
        Self {
            bodies: none,
            covers: none,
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
            Slot::Floor => return include(&mut self.floors, true),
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

    /// The cells with a cover or a body.
    #[inline]
    pub fn blockers(&self) -> B {
        self.covers | self.bodies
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
    pub fn new(kinds: &[Kind], exits: B, walls: Edges<B>, power_ups: bool) -> Self {
        let stacks =
            KindId::all().zip(kinds).map(|(id, kind)| Stack::new(id, kind.traits)).collect();
        Self {
            marks: Planes::ZERO,
            drops: B::EMPTY,
            stacks,
            masks: Masks::NONE,
            exits,
            walls,
            power_ups,
        }
    }

    #[inline]
    pub fn specials(&self) -> B {
        self.marks.nonzero()
    }

    #[inline]
    pub fn with_special(&self, special: Special) -> B {
        self.marks.holding(special.code(), B::ALL)
    }

    #[inline]
    pub fn rainbows(&self) -> B {
        self.with_special(Special::Rainbow)
    }

    #[inline]
    pub fn colorless_specials(&self) -> B {
        if self.power_ups { self.specials() } else { self.rainbows() }
    }

    /// The drops that the next step collects.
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

    /// The cells on which this kind is the top piece.
    #[inline]
    pub fn exposed(&self, stack: &Stack<B>) -> B {
        stack.cells - self.masks.over(stack.traits.slot)
    }

    /// Adds a piece where its slot is free. A body's cells must have no tile.
    pub fn add(&mut self, piece: &Piece, is_new: bool) {
        self.stacks[piece.kind.index()].add(piece, is_new);
        self.update_masks();
    }

    /// After any piece has gone or moved.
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
