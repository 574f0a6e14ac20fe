//! The second half of a step: the damage is done and counted, and pieces answer it.

use super::{Damage, Turn};
use crate::engine::board::{Board, Stack};
use crate::engine::grid::Bitboard;
use crate::engine::level::Goal;
use crate::engine::pieces::{
    Entry, Kind, KindId, Leaves, Limits, Piece, Slot, Special, Tile, Trigger,
};

/// The pieces that have something to do once a step's damage is done, in piece order.
#[derive(Default)]
pub(super) struct Reactions {
    leaving: Vec<Piece>,
    emitting: Vec<Piece>,
}

impl Reactions {
    /// Before the pieces are worn.
    #[inline(never)]
    fn note<B: Bitboard>(&mut self, kind: &Kind, stack: &mut Stack<B>, hurt: B, broken: B) {
        if let Some(Leaves::Entry(_)) = kind.leaves {
            // The buried come last, whatever their place among the kinds.
            let place = self.leaving.partition_point(|piece| piece.kind < stack.kind);
            self.leaving.splice(place..place, stack.pieces(broken));
        }
        if let Some(emits) = kind.emits.as_ref().filter(|emits| emits.on == Trigger::Hit) {
            let mut hit: Vec<_> = stack.pieces(hurt).collect();
            hit.retain(|piece| stack.count_hit(piece.corner, emits.every));
            self.emitting.extend(hit);
        }
    }
}

impl<B: Bitboard> Turn<'_, B> {
    #[inline(always)]
    pub(super) fn take(&mut self, damage: &Damage<B>) {
        let mut reactions = None;
        self.suffer(damage, &mut reactions);
        if let Some(extras) = &damage.extras {
            self.supply.effort += extras.effort;
            self.react(&reactions.unwrap_or_default(), &extras.coats);
        }
    }

    /// The part that draws nothing.
    #[inline(always)]
    pub(super) fn suffer(&mut self, damage: &Damage<B>, reactions: &mut Option<Reactions>) {
        if !self.level.options.goals.is_empty() {
            self.count_towards_goals(damage);
        }
        if !damage.hurt.is_empty() || damage.extras.is_some() {
            self.wear_pieces(damage, reactions);
        }
        self.board.clear_tiles(damage);
        self.observer.damaged(self.board, damage);
    }

    /// All but pieces.
    #[inline(always)]
    fn count_towards_goals(&mut self, damage: &Damage<B>) {
        let goals = &self.level.options.goals;
        for (goal, counted) in goals.iter().zip(&mut self.scorecard.counted) {
            if let Goal::Color(color, _) = goal {
                *counted += self
                    .board
                    .colors
                    .holding(color.index(), self.board.colored & damage.destroyed)
                    .count();
            }
        }
        let Some(extras) = &damage.extras else { return };
        for (goal, counted) in goals.iter().zip(&mut self.scorecard.counted) {
            *counted += match *goal {
                Goal::Drops(Some(_)) => damage.collected.count(),
                Goal::Special(wanted, _) => {
                    let fired = Special::ALL.iter().zip(extras.fired);
                    fired
                        .filter(|(special, _)| wanted.includes(**special))
                        .map(|(_, count)| count)
                        .sum()
                }
                _ => continue,
            };
        }
    }

    #[inline(never)]
    fn wear_pieces(&mut self, damage: &Damage<B>, reactions: &mut Option<Reactions>) {
        let options = &self.level.options;
        let pieces = self.board.pieces_mut();
        let (mut floors, mut any_broke) = (pieces.masks.floors, false);
        let mut wear = |stack: &mut Stack<B>, hurt: B, broken: B| {
            if damage.extras.is_some() {
                let kind = &options.kinds[stack.kind.index()];
                reactions.get_or_insert_default().note(kind, stack, hurt, broken);
                let counts = stack.corners(if kind.traits.endless { hurt } else { broken });
                for (goal, counted) in options.goals.iter().zip(&mut self.scorecard.counted) {
                    if matches!(*goal, Goal::Pieces(wanted, Some(_)) if wanted == stack.kind) {
                        *counted += counts.count();
                    }
                }
                self.kinds_hurt |= 1 << stack.kind.0;
            }
            let corners = stack.corners(hurt);
            stack.wear(hurt, broken);
            self.observer.hurt(stack, corners);
            any_broke |= !broken.is_empty();
        };
        for index in 0..pieces.stacks.len() {
            if pieces.stacks[index].cells.meets(damage.hurt) {
                let hurt = damage.hurt_of(pieces, &pieces.stacks[index]);
                let stack = &mut pieces.stacks[index];
                let broken = stack.breaking(hurt);
                if stack.traits.slot == Slot::Floor {
                    floors = floors - broken;
                }
                if !hurt.is_empty() {
                    wear(stack, hurt, broken);
                }
            }
        }
        for stack in pieces
            .stacks
            .iter_mut()
            .skip(Kind::BUILT_IN.len())
            .filter(|stack| stack.traits.slot == Slot::Buried)
        {
            let bare = stack.cells - stack.whole(floors);
            if !bare.is_empty() {
                wear(stack, bare, bare);
            }
        }
        if any_broke {
            pieces.update_masks();
        }
    }

    /// Whether a player can tell what the pieces will do, without the stream or any count that no board shows.
    pub(super) fn is_certain(&self, reactions: &Reactions) -> bool {
        let options = &self.level.options;
        let emits_on_hit = |kind: &Kind| kind.emits.is_some_and(|emits| emits.on == Trigger::Hit);
        let may_emit = (0..)
            .zip(&*options.kinds)
            .any(|(index, kind)| self.kinds_hurt >> index & 1 == 1 && emits_on_hit(kind));
        let is_fixed = |entry: &Entry| {
            let is_no_cover =
                |(kind, _): (KindId, u8)| options.kinds[kind.index()].traits.slot != Slot::Cover;
            let needs_no_color = entry.piece.is_some_and(is_no_cover)
                || (options.power_ups && entry.special.is_some());
            entry.limits == Limits::NONE && (entry.tile != Tile::Undealt || needs_no_color)
        };
        !may_emit
            && reactions.leaving.iter().all(|piece| {
                options.kinds[piece.kind.index()].entries().next().is_some_and(is_fixed)
            })
    }

    #[inline(never)]
    pub(super) fn react(&mut self, reactions: &Reactions, coats: &[(KindId, B)]) {
        let kinds = &self.level.options.kinds;
        for piece in &reactions.leaving {
            if let Some(Leaves::Entry(entry)) = &kinds[piece.kind.index()].leaves {
                self.leave(piece, entry);
            }
        }
        for &(kind, reached) in coats {
            let entry = Entry::of(None, Some((kind, 1)));
            let bare = reached & self.board.uncoated(kind) & self.board.room_for(&entry);
            bare.in_reading_order().into_iter().for_each(|pos| self.place(&entry, pos, None));
        }
        for piece in &reactions.emitting {
            if let Some(emits) = &kinds[piece.kind.index()].emits {
                self.emit(piece, emits);
            }
        }
    }
}

impl<B: Bitboard> Board<B> {
    /// Takes away the tiles that are destroyed or collected, and makes the new specials.
    #[inline(always)]
    fn clear_tiles(&mut self, damage: &Damage<B>) {
        let mut colorless = damage.cleared;
        if let Some(pieces) = &mut self.pieces {
            for (marks, made) in pieces.marks.0.iter_mut().zip(damage.made.0) {
                *marks = (*marks - damage.destroyed) | made;
            }
            pieces.drops = pieces.drops - damage.collected;
            colorless = colorless | pieces.colorless_specials();
        }
        self.remove_colors(colorless);
    }
}
