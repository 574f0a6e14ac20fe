//! The second half of a step: the damage is done and counted.

use super::answers::{Aftermath, Harm};
use super::{Damage, Turn};
use crate::engine::board::Board;
use crate::engine::grid::Bitboard;
use crate::engine::level::Goal;
use crate::engine::pieces::{Color, KindId, Reaction, Slot, Special};

impl<B: Bitboard> Turn<'_, B> {
    /// Does the damage, and lets the pieces answer it.
    #[inline(always)]
    pub(super) fn take(&mut self, damage: &mut Damage<B>) {
        if self.board.pieces.is_some() {
            return self.take_with_pieces(damage);
        }
        self.clear_tiles(damage);
    }

    #[inline(never)]
    fn take_with_pieces(&mut self, damage: &mut Damage<B>) {
        let aftermath = self.suffer(damage);
        self.react(&aftermath);
    }

    /// Does the damage, which draws nothing. Returns what the pieces have to answer.
    #[inline(always)]
    pub(super) fn suffer(&mut self, damage: &mut Damage<B>) -> Aftermath<B> {
        let mut aftermath = Aftermath::new();
        let touched =
            damage.hurt | (damage.destroyed & self.board.among_pieces(|it| it.masks.marks));
        if let Some(extras) = &mut damage.extras {
            aftermath.coats = std::mem::take(&mut extras.coats);
        }
        let plan = &self.level.plan;
        if !touched.is_empty() || plan.has_extras || plan.has_buried || plan.is_hit_from_afar {
            self.wear_pieces(damage, touched, &mut aftermath);
        }
        self.clear_tiles(damage);
        aftermath
    }

    #[inline(always)]
    fn clear_tiles(&mut self, damage: &Damage<B>) {
        self.supply.effort += damage.effort;
        if !self.level.options.goals.is_empty() {
            self.count_tiles(damage);
        }
        self.board.clear_tiles(damage);
        self.observer.damaged(self.board, damage);
    }

    /// Counts towards the goals all that is not a piece.
    #[inline(always)]
    fn count_tiles(&mut self, damage: &Damage<B>) {
        for (goal, counted) in self.level.options.goals.iter().zip(&mut self.scorecard.counted) {
            *counted += match (*goal, &damage.extras) {
                (Goal::Color(color, _), _) => self.board.count_of(color, damage.destroyed),
                (Goal::Drops(Some(_)), _) => damage.collected.count(),
                (Goal::Special(wanted, _), Some(extras)) => {
                    let fired = Special::ALL.iter().zip(extras.fired);
                    fired.filter(|(special, _)| wanted.includes(**special)).map(|(_, n)| n).sum()
                }
                (Goal::Combination(wanted, _), Some(extras)) => {
                    let fired = extras.combination;
                    (fired.is_some() && (wanted.is_none() || wanted == fired)).into()
                }
                _ => continue,
            };
        }
    }

    #[inline(never)]
    fn wear_pieces(&mut self, damage: &mut Damage<B>, touched: B, aftermath: &mut Aftermath<B>) {
        for kind in KindId::all().take(self.level.options.kinds.len()) {
            let pieces = &*self.board.pieces_mut();
            let stack = pieces.stack(kind);
            if !stack.cells.meets(touched) {
                continue;
            }
            let hurt = damage.hurt_of(pieces, stack);
            if stack.traits.colors != 0 {
                self.wear_colors(kind, hurt, damage, aftermath);
            } else if !hurt.is_empty() {
                self.wear(kind, hurt, 1, aftermath);
            }
        }
        for &(kind, cells) in damage.extras.iter().flat_map(|extras| &extras.leaving) {
            let left = cells & self.board.cells_of(kind);
            self.wear(kind, left, 0, aftermath);
        }
        if aftermath.any_broke {
            self.board.pieces_mut().update_masks();
        }
        if self.level.plan.has_buried || self.level.plan.is_hit_from_afar {
            self.take_rounds(damage.destroyed, aftermath);
        }
        damage.cleared = damage.cleared | aftermath.bodies_broken;
        aftermath.destroyed = damage.destroyed;
        aftermath.merge_harms();
    }

    /// Each piece loses the colours that it was struck in, or if there is none, its lowest.
    #[inline(never)]
    fn wear_colors(&mut self, kind: KindId, hurt: B, damage: &Damage<B>, after: &mut Aftermath<B>) {
        let Some(extras) = &damage.extras else { return };
        let pieces = &*self.board.pieces_mut();
        let (stack, exposed) = (pieces.stack(kind), pieces.exposed(pieces.stack(kind)));
        let struck = extras.struck.map(|cells| stack.whole(cells & exposed));
        let mut by_no_color = struck.iter().fold(hurt, |rest, &cells| rest - cells);
        for (color, struck) in Color::all().zip(struck) {
            let stack = &mut self.board.pieces_mut().stacks[kind.index()];
            let losing = struck | (by_no_color & stack.with_color(color));
            if !losing.is_empty() {
                by_no_color = by_no_color - losing;
                stack.lose_color(color, losing);
                self.wear(kind, losing, 1, after);
            }
        }
    }

    /// Hurts the pieces on `cells` so many times, or with 0, collects them. Above 1 there must be only one
    /// piece, with that many layers or endless. The board's masks are left as they were.
    #[inline(never)]
    pub(super) fn wear(&mut self, id: KindId, cells: B, times: u32, after: &mut Aftermath<B>) {
        let (kind, board) = (self.kind(id), &*self.board);
        let Some(stack) = board.pieces.as_ref().map(|pieces| pieces.stack(id)) else { return };
        let broken = match times {
            0 => cells,
            1 => stack.breaking(cells),
            _ if !kind.traits.endless && stack.count_layers(cells) == times => cells,
            _ => B::EMPTY,
        };
        let corners = stack.corners(cells);
        for (goal, counted) in self.level.options.goals.iter().zip(&mut self.scorecard.counted) {
            *counted += match *goal {
                Goal::Pieces(wanted, Some(_)) if wanted == id && !kind.traits.never_breaks() => {
                    (corners & broken).count()
                }
                Goal::Layers(wanted, Some(_)) if wanted == id && times == 0 => {
                    stack.count_layers(cells)
                }
                Goal::Pieces(wanted, Some(_)) | Goal::Layers(wanted, Some(_)) if wanted == id => {
                    corners.count() * times
                }
                _ => continue,
            };
        }
        if kind.reactions.iter().any(Reaction::answers_harm) {
            corners.for_each(|corner| {
                let (piece, color) = (stack.piece_at(corner), board.color_at(corner));
                after.harms.push(Harm { piece, color, times, broke: broken.contains(corner) });
            });
        }
        self.kinds_hurt |= 1 << id.0;

        let stack = &mut self.board.pieces_mut().stacks[id.index()];
        stack.wear(cells - broken, times);
        if !broken.is_empty() {
            stack.remove(broken);
            after.any_broke = true;
            after.floor_broke |= kind.traits.slot == Slot::Floor;
            if kind.traits.slot == Slot::Body {
                after.bodies_broken = after.bodies_broken | broken;
            }
            if self.level.plan.is_hit_from_afar {
                after.gone.push((id, (corners & broken).count()));
            }
        }
        self.observer.hurt(stack, corners);
    }
}

impl<B: Bitboard> Board<B> {
    /// How many of `cells` have a tile of this colour, hidden or not.
    #[inline]
    pub(super) fn count_of(&self, color: Color, cells: B) -> u32 {
        self.colors.holding(color.index(), self.colored & cells).count()
    }

    /// Takes away the tiles that are destroyed or collected, and makes the new specials.
    #[inline(always)]
    fn clear_tiles(&mut self, damage: &Damage<B>) {
        let mut colorless = damage.cleared;
        if let Some(pieces) = &mut self.pieces {
            for (codes, made) in pieces.codes.0.iter_mut().zip(damage.made.0) {
                *codes = (*codes - damage.destroyed) | made;
            }
            pieces.drops = pieces.drops - damage.collected;
            colorless = colorless | pieces.colorless_specials();
        }
        self.remove_colors(colorless);
    }
}
