//! The second half of a step: the damage is done and counted, and pieces answer it.

use super::{Damage, Turn};
use crate::engine::board::Board;
use crate::engine::grid::Bitboard;
use crate::engine::level::{Goal, Rules};
use crate::engine::pieces::{
    Entry, Kind, KindId, Leaves, Limits, Piece, Slot, Special, Tile, Trigger,
};

/// The pieces that have something to do once a step's damage is done, in piece order.
#[derive(Default)]
pub(super) struct Reactions {
    leaving: Vec<Piece>,
    emitting: Vec<Piece>,
}

impl<B: Bitboard> Turn<'_, B> {
    #[inline]
    pub(super) fn take(&mut self, damage: Damage<B>) {
        let reactions = self.suffer(&damage);
        if self.level.rules() != Rules::One {
            self.supply.effort += damage.effort;
            self.react(&reactions, &damage.coats);
        }
    }

    /// The part that draws nothing.
    #[inline]
    pub(super) fn suffer(&mut self, damage: &Damage<B>) -> Reactions {
        let board = &*self.board;
        for (goal, counted) in self.level.options.goals.iter().zip(&mut self.tally.counted) {
            *counted += match *goal {
                Goal::Color(color, _) => (board.tiles_of(color) & damage.destroyed).count(),
                Goal::Drops(Some(_)) => damage.collected.count(),
                Goal::Special(wanted, _) => {
                    let fired = Special::ALL.iter().zip(damage.fired);
                    fired
                        .filter(|(special, _)| wanted.includes(**special))
                        .map(|(_, count)| count)
                        .sum()
                }
                _ => continue,
            };
        }
        let mut reactions = Reactions::default();
        if self.board.pieces.is_some()
            && (!damage.hurt.is_empty() || self.level.rules() != Rules::One)
        {
            self.wear_pieces(damage, &mut reactions);
        }
        self.board.clear_tiles(damage);
        self.observer.damaged(self.board, damage);
        reactions
    }

    fn wear_pieces(&mut self, damage: &Damage<B>, reactions: &mut Reactions) {
        let options = &self.level.options;
        let pieces = self.board.pieces_mut();
        let (mut floors, mut any_broke) = (pieces.masks.floors, false);
        // The buried wait until the floors are known.
        for is_buried in [false, true] {
            for (index, kind) in options.kinds.iter().enumerate() {
                let stack = &pieces.stacks[index];
                if (kind.traits.slot == Slot::Buried) != is_buried || stack.cells.is_empty() {
                    continue;
                }
                let hurt = if is_buried {
                    stack.cells - stack.whole(floors)
                } else {
                    damage.hurt_of(pieces, stack)
                };
                if hurt.is_empty() {
                    continue;
                }
                let stack = &mut pieces.stacks[index];
                let broken = if is_buried { hurt } else { stack.breaking(hurt) };
                let corners = stack.corners(hurt);

                if let Some(Leaves::Entry(_)) = kind.leaves {
                    reactions.leaving.extend(stack.pieces(broken));
                }
                if let Some(emits) = kind.emits.as_ref().filter(|emits| emits.on == Trigger::Hit) {
                    let mut hit: Vec<_> = stack.pieces(hurt).collect();
                    hit.retain(|piece| stack.count_hit(piece.corner, emits.every));
                    reactions.emitting.extend(hit);
                }
                for (goal, counted) in options.goals.iter().zip(&mut self.tally.counted) {
                    if matches!(*goal, Goal::Pieces(wanted, Some(_)) if wanted == stack.kind) {
                        *counted +=
                            if kind.traits.endless { corners } else { corners & broken }.count();
                    }
                }
                stack.wear(hurt, broken);
                self.observer.hurt(stack, corners);
                self.kinds_hurt |= 1 << index;
                any_broke |= !broken.is_empty();
                if kind.traits.slot == Slot::Floor {
                    floors = floors - broken;
                }
            }
        }
        if any_broke {
            pieces.update_masks();
        }
        reactions.leaving.sort_by_key(|piece| piece.kind);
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
    #[inline]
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
