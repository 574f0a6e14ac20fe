//! The first half of a step: what is hit, and what that will do. It needs no chance, and changes nothing.

use super::aims::Aim;
use super::damage::{Damage, Extras};
use super::{Context, Opening, Watch};
use crate::engine::board::{Board, Matches, Pieces, Stack};
use crate::engine::grid::{Bitboard, ExitsOf, Planes, Pos, Size};
use crate::engine::pieces::{BlastKind, CoatFrom, Color, KindId, Slot, Special, Stroke};

/// A piece's blast that has been put off to the next step.
#[derive(Clone, Copy)]
pub(super) struct Shot {
    pub at: Pos,
    pub size: Size,
    pub kind: BlastKind,
}

/// What a step starts from, besides the board.
#[derive(Clone, Copy)]
pub(super) struct Start<'a> {
    pub opening: Option<&'a Opening>,
    pub shots: &'a [Shot],
    /// Pieces fire no more once the step's blasts have added this much effort.
    pub effort_for_pieces: u64,
}

/// The strokes and blasts of one step. The board stays as it is until all have fired.
pub(super) struct Chain<'a, B> {
    pub board: &'a Board<B>,
    pub pieces: &'a Pieces<B>,
    pub context: Context<'a>,
    pub observer: Watch<'a, B>,
    pub effort_for_pieces: u64,
    pub hit: B,
    pub damage: Damage<B>,
    /// The codes of the board's specials, and of those that a rainbow makes for this step only.
    pub codes: Planes<B, 3>,
    /// The specials that will fire if they are hit.
    pub armed: B,
    /// Where seekers fly, best first. Worked out for the first of them.
    pub aims: Vec<Aim<B>>,
}

impl<B: Bitboard> Board<B> {
    /// The same as [`Board::assess`], on a board of plain tiles.
    #[inline(always)]
    pub(super) fn assess_plain(
        &self,
        matches: &Matches<B>,
        opening: Option<&Opening>,
        context: Context<'_>,
        observer: Watch<'_, B>,
    ) -> Damage<B> {
        match opening {
            Some(&Opening::Booster(at, kind)) => {
                self.assess_booster(matches, at, kind, context, observer)
            }
            _ => Damage::of_tiles(matches.cells()),
        }
    }

    #[cold]
    fn assess_booster(
        &self,
        matches: &Matches<B>,
        at: Pos,
        kind: BlastKind,
        context: Context<'_>,
        mut observer: Watch<'_, B>,
    ) -> Damage<B> {
        let cells = self.cells
            & match kind {
                BlastKind::Row => B::row(at.row),
                BlastKind::Column => B::column(at.col),
                _ => B::only(at),
            };
        observer.blast(at, kind, cells, &[]);
        Damage {
            effort: context.effort_of_blast(cells),
            ..Damage::of_tiles(matches.cells() | cells)
        }
    }

    #[inline(never)]
    pub(super) fn assess(
        &self,
        pieces: &Pieces<B>,
        matches: &Matches<B>,
        start: Start<'_>,
        context: Context<'_>,
        mut observer: Watch<'_, B>,
    ) -> Damage<B> {
        let chain = Chain {
            board: self,
            pieces,
            context,
            observer: observer.reborrow(),
            effort_for_pieces: start.effort_for_pieces,
            hit: matches.cells(),
            damage: Damage::of_tiles(B::EMPTY),
            codes: pieces.codes,
            armed: pieces.specials() - pieces.masks.covers,
            aims: Vec::new(),
        };
        chain.resolve(matches, start)
    }
}

impl<B: Bitboard> Chain<'_, B> {
    #[inline(always)]
    fn resolve(mut self, matches: &Matches<B>, start: Start<'_>) -> Damage<B> {
        let (pieces, matched, level) = (self.pieces, self.hit, self.context.level);
        if level.plan.has_extras {
            self.begin_extras(matches);
        }
        self.strike_as_a_match(matched, true);
        let mut swap = None;
        match start.opening.copied() {
            Some(Opening::Swap(swapped)) => {
                swap = Some(swapped);
                self.fire_swapped(swapped);
            }
            Some(Opening::Tap(at)) => self.strike_by_blast(B::only(at), None),
            Some(Opening::Booster(at, kind)) => self.fire(at, B::only(at), kind, None),
            Some(Opening::Finale) => self.strike_by_blast(self.armed, None),
            None => start.shots.iter().for_each(|&shot| self.shoot(shot)),
        }
        self.run();

        let Self { board, context, hit, mut damage, .. } = self;
        let covers = pieces.masks.covers;
        damage.made = matches.specials_made(level.options.allowed, swap, covers, context.lean);
        damage.destroyed = (hit & (board.colored | pieces.specials())) - covers;
        damage.collected = pieces.leaving();
        if level.plan.guards_exits {
            board.each_leaving(level, &mut |owner, cells| match &mut damage.extras {
                Some(extras) if owner != ExitsOf::DROPS => {
                    extras.leaving.push((KindId(owner.0), cells))
                }
                _ => damage.collected = cells,
            });
        }
        damage.cleared = (damage.destroyed - damage.made.nonzero()) | damage.collected;
        if damage.hurt.meets(pieces.masks.bodies) {
            for stack in pieces.stacks.iter().filter(|stack| stack.traits.slot == Slot::Body) {
                damage.cleared = damage.cleared | stack.breaking(damage.hurt_of(pieces, stack));
            }
        }
        damage
    }

    #[inline(never)]
    fn begin_extras(&mut self, matches: &Matches<B>) {
        let reached = |stack: &Stack<B>| {
            let floods = stack.traits.coats_from == CoatFrom::Touching;
            let touching =
                matches.merged_through(if floods { B::EMPTY } else { self.hit & stack.cells });
            (stack.kind, touching.fold(stack.cells, |all, one| all | one))
        };
        let coats = self.pieces.stacks.iter().filter(|it| it.traits.coats).map(reached).collect();
        let (leaving, struck, lines) = (Vec::new(), [B::EMPTY; _], Vec::new());
        let extras = Extras { fired: [0; _], combination: None, coats, leaving, struck, lines };
        self.damage.extras = Some(Box::new(extras));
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
        self.hurt(
            (on & masks.hurt_by[Stroke::Match as usize])
                | (tiles.with_neighbours() & masks.hurt_by[Stroke::Beside as usize]),
        );
        if masks.has_colour_sensitive && !tiles.is_empty() {
            self.strike_in_each_color(tiles, on);
        }
    }

    #[inline(never)]
    fn strike_in_each_color(&mut self, mut tiles: B, on: B) {
        while let Some(color) = tiles.first().and_then(|pos| self.board.color_at(pos)) {
            let alike = self.board.colors.holding(color.index(), tiles);
            self.strike_the_colour_sensitive(Stroke::Match, alike & on, Some(color));
            self.strike_the_colour_sensitive(
                Stroke::Beside,
                alike.with_neighbours() - alike,
                Some(color),
            );
            tiles = tiles - alike;
        }
    }

    #[inline]
    pub fn strike_by_blast(&mut self, cells: B, color: Option<Color>) {
        self.hit = self.hit | cells;
        self.hurt(cells & self.pieces.masks.hurt_by[Stroke::Blast as usize]);
        if self.pieces.masks.has_colour_sensitive {
            self.strike_the_colour_sensitive(Stroke::Blast, cells, color);
        }
    }

    #[inline(never)]
    fn strike_the_colour_sensitive(&mut self, stroke: Stroke, cells: B, color: Option<Color>) {
        let pieces = self.pieces;
        for stack in pieces.stacks.iter().filter(|stack| stack.traits.is_colour_sensitive()) {
            let hurt = cells & pieces.hurt_by(stack, stroke, color);
            if hurt.is_empty() {
                continue;
            }
            self.hurt(hurt);
            if stack.traits.colors != 0
                && let (Some(extras), Some(color)) = (&mut self.damage.extras, color)
            {
                let struck = &mut extras.struck[usize::from(color.index())];
                *struck = *struck | hurt;
            }
        }
    }

    #[inline(always)]
    fn hurt(&mut self, cells: B) {
        self.damage.hurt = self.damage.hurt | cells;
        self.hit = self.hit | (cells & self.pieces.masks.blockers());
    }
}
