//! The first half of a step: what is hit, and what that will do. It needs no chance, and changes nothing.

use super::{Context, Opening, Watch};
use crate::engine::board::{Board, Matches, Pieces, Stack};
use crate::engine::grid::{Bitboard, Planes};
use crate::engine::level::{Rules, WORK_A_UNIT_OF_EFFORT};
use crate::engine::pieces::{Color, KindId, Slot, Special, Stroke, Traits};

/// What a step does before anything is placed or falls.
pub struct Damage<B> {
    /// The tiles that score, with those that a new special replaces.
    pub destroyed: B,
    /// The cells that lose their tile or body.
    pub cleared: B,
    pub collected: B,
    /// The code of each new special.
    pub made: Planes<B, 3>,
    /// The cells whose top piece is hurt.
    pub hurt: B,
    /// Only under rules 2.
    pub extras: Option<Box<Extras<B>>>,
}

pub struct Extras<B> {
    /// How many of each special fire.
    pub fired: [u32; Special::COUNT],
    /// For each kind that coats, the cells that it reaches.
    pub coats: Vec<(KindId, B)>,
    /// Of the blasts.
    pub(super) effort: u64,
}

impl<B> Extras<B> {
    /// What the blasts cost, in cells stepped.
    #[inline]
    pub fn work(&self) -> u64 {
        self.effort * WORK_A_UNIT_OF_EFFORT
    }
}

impl<B: Bitboard> Damage<B> {
    #[inline]
    fn of_tiles(tiles: B) -> Self {
        Self {
            destroyed: tiles,
            cleared: tiles,
            collected: B::EMPTY,
            made: Planes::ZERO,
            hurt: B::EMPTY,
            extras: None,
        }
    }

    /// Every cell of the pieces of `stack` that are hurt. `pieces` is as the step found it.
    #[inline]
    pub fn hurt_of(&self, pieces: &Pieces<B>, stack: &Stack<B>) -> B {
        if stack.traits.slot == Slot::Buried {
            B::EMPTY
        } else {
            stack.whole(self.hurt & pieces.exposed(stack))
        }
    }
}

/// The strokes and blasts of one step. The board stays as it is until all have fired.
pub(super) struct Chain<'a, B> {
    pub board: &'a Board<B>,
    pub pieces: &'a Pieces<B>,
    pub context: Context<'a>,
    pub observer: Watch<'a, B>,
    pub hit: B,
    pub damage: Damage<B>,
    /// The board's marks, and those of the specials that a rainbow makes for this step only.
    pub marks: Planes<B, 3>,
    /// The specials that will fire if they are hit.
    pub armed: B,
    /// Where seekers fly, best first. Worked out for the first of them.
    pub aims: Vec<B>,
}

impl<B: Bitboard> Board<B> {
    /// The cells that share a side with one of `tiles`, and are not one of its colour among them.
    #[inline(never)]
    fn beside_each_color(&self, tiles: B) -> B {
        let alike = Color::all()
            .map(|color| tiles & self.tiles_of(color))
            .filter(|alike| !alike.is_empty());
        alike.fold(B::EMPTY, |beside, alike| beside | (alike.with_neighbours() - alike))
    }

    #[inline(always)]
    pub(super) fn assess(
        &self,
        matches: &Matches<B>,
        opening: Option<&Opening>,
        context: Context<'_>,
        mut observer: Watch<'_, B>,
    ) -> Damage<B> {
        let Some(pieces) = &self.pieces else {
            let mut hit = matches.cells();
            if let Some(&Opening::Booster(at, kind)) = opening {
                hit.set(at, true);
                observer.blast(at, kind, B::only(at), &[]);
            }
            return Damage::of_tiles(hit);
        };
        self.assess_with(pieces, matches, opening, context, observer)
    }

    #[inline(never)]
    fn assess_with(
        &self,
        pieces: &Pieces<B>,
        matches: &Matches<B>,
        opening: Option<&Opening>,
        context: Context<'_>,
        mut observer: Watch<'_, B>,
    ) -> Damage<B> {
        let observer = observer.reborrow();
        let (marks, armed) = (pieces.marks, pieces.specials() - pieces.masks.covers);
        let (hit, damage, aims) = (matches.cells(), Damage::of_tiles(B::EMPTY), Vec::new());
        Chain { board: self, pieces, context, observer, hit, damage, marks, armed, aims }
            .resolve(matches, opening)
    }
}

impl<B: Bitboard> Chain<'_, B> {
    #[inline(always)]
    fn resolve(mut self, matches: &Matches<B>, opening: Option<&Opening>) -> Damage<B> {
        let (pieces, matched) = (self.pieces, self.hit);
        self.strike_as_a_match(matched, true);
        if self.context.level.rules() != Rules::One {
            let reached = |stack: &Stack<B>| {
                (
                    stack.kind,
                    matches
                        .merged_through(matched & stack.cells)
                        .fold(stack.cells, |all, one| all | one),
                )
            };
            let coats =
                pieces.stacks.iter().filter(|stack| stack.traits.coats).map(reached).collect();
            self.damage.extras = Some(Box::new(Extras { fired: [0; _], coats, effort: 0 }));
        }
        let mut swap = None;
        match opening.copied() {
            Some(Opening::Swap(swapped)) => {
                swap = Some(swapped);
                self.fire_swapped(swapped);
            }
            Some(Opening::Tap(at)) => self.strike_by_blast(B::only(at), None),
            Some(Opening::Booster(at, kind)) => self.fire(at, B::only(at), kind, None),
            Some(Opening::Finale) => self.strike_by_blast(self.armed, None),
            None => {}
        }
        self.run();

        let Self { board, context, hit, mut damage, .. } = self;
        let covers = pieces.masks.covers;
        damage.made =
            matches.specials_made(context.level.options.allowed, swap, covers, context.lean);
        damage.destroyed = (hit & (board.colored | pieces.specials())) - covers;
        damage.collected = pieces.leaving();
        damage.cleared = (damage.destroyed - damage.made.nonzero()) | damage.collected;
        if damage.hurt.meets(pieces.masks.bodies) {
            for stack in pieces.stacks.iter().filter(|stack| stack.traits.slot == Slot::Body) {
                damage.cleared = damage.cleared | stack.breaking(damage.hurt_of(pieces, stack));
            }
        }
        damage
    }

    #[inline]
    pub fn count_fired(&mut self, special: Special) {
        if let Some(extras) = &mut self.damage.extras {
            extras.fired[special as usize] += 1;
        }
    }

    /// Strikes what is beside `tiles` and, `with_own_cells`, what is on them.
    #[inline(always)]
    pub fn strike_as_a_match(&mut self, tiles: B, with_own_cells: bool) {
        let masks = &self.pieces.masks;
        let on = if with_own_cells { tiles } else { B::EMPTY };
        let mut hurt = (on & masks.hurt_by[Stroke::Match as usize])
            | (tiles.with_neighbours() & masks.hurt_by[Stroke::Beside as usize]);
        if masks.has_colour_sensitive && !tiles.is_empty() {
            hurt = hurt | self.colour_sensitive_hurt_by_match(tiles, on);
        }
        self.hurt(hurt);
    }

    #[inline(never)]
    fn colour_sensitive_hurt_by_match(&self, tiles: B, on: B) -> B {
        let mut beside_own_color = None;
        self.colour_sensitive_hurt_by(&mut |traits| {
            let own = traits.color.map_or(tiles, |color| tiles & self.board.tiles_of(color));
            let on = if traits.hit_by.has(Stroke::Match) { own & on } else { B::EMPTY };
            on | match traits.color {
                _ if !traits.hit_by.has(Stroke::Beside) => B::EMPTY,
                Some(_) => own.with_neighbours() - own,
                None => {
                    *beside_own_color.get_or_insert_with(|| self.board.beside_each_color(tiles))
                }
            }
        })
    }

    #[inline]
    pub fn strike_by_blast(&mut self, cells: B, color: Option<Color>) {
        self.hit = self.hit | cells;
        let mut hurt = cells & self.pieces.masks.hurt_by[Stroke::Blast as usize];
        if self.pieces.masks.has_colour_sensitive {
            hurt = hurt
                | self.colour_sensitive_hurt_by(&mut |traits| {
                    let in_its_color =
                        traits.color.zip(color).is_none_or(|(own, color)| own == color);
                    if in_its_color && traits.hit_by.has(Stroke::Blast) { cells } else { B::EMPTY }
                });
        }
        self.hurt(hurt);
    }

    /// `struck` gives the cells that are struck in a way that hurts a kind.
    #[inline(never)]
    fn colour_sensitive_hurt_by(&self, struck: &mut dyn FnMut(&Traits) -> B) -> B {
        let stacks = self.pieces.stacks.iter();
        stacks
            .filter(|stack| stack.traits.is_colour_sensitive() && !stack.cells.is_empty())
            .fold(B::EMPTY, |hurt, stack| {
                hurt | (struck(&stack.traits) & self.pieces.exposed(stack))
            })
    }

    #[inline(always)]
    fn hurt(&mut self, cells: B) {
        self.damage.hurt = self.damage.hurt | cells;
        self.hit = self.hit | (cells & self.pieces.masks.blockers());
    }
}
