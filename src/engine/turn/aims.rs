//! The cells that serve a goal: where seekers fly, and what bots go for.

use super::Context;
use crate::engine::board::{Board, Pieces};
use crate::engine::grid::Bitboard;
use crate::engine::level::{Goal, Level, Rules};
use crate::engine::pieces::{Slot, Stroke};

impl<B: Bitboard> Board<B> {
    /// The groups of cells that a seeker takes its target from, best first. Never empty.
    pub(super) fn seeker_aims(&self, pieces: &Pieces<B>, context: Context<'_>) -> Vec<B> {
        let tiles = (self.colored | pieces.specials()) - pieces.masks.covers;
        let breakable = pieces.stacks.iter().filter(|stack| stack.traits.hit_by.has(Stroke::Blast));
        let yielding = breakable.fold(tiles, |cells, stack| cells | pieces.exposed(stack));
        let blockers = pieces.masks.blockers() & yielding;

        let (mut aims, mut needs_score) = (Vec::with_capacity(8), false);
        for goal in context.unmet_goals(self) {
            match (goal, context.level.rules()) {
                (Goal::Score(_), _) => needs_score = true,
                (Goal::Pieces(kind, _), Rules::One) => {
                    aims.push(pieces.exposed(pieces.stack(kind)))
                }
                (_, Rules::One) => aims.push(self.serving(goal, context.level) & tiles),
                (Goal::Drops(_), _) => {
                    let way = self.serving(goal, context.level);
                    aims.extend([way & blockers, way & tiles]);
                }
                _ => aims.push(self.serving(goal, context.level) & yielding),
            }
        }
        aims.extend(if needs_score { [tiles, blockers] } else { [blockers, tiles] });
        aims
    }

    /// The cells on which a hit brings the goal nearer, or takes away what is in its way.
    pub fn serving(&self, goal: Goal, level: &Level) -> B {
        match goal {
            Goal::Score(_) | Goal::Special(..) => B::EMPTY,
            Goal::Color(color, _) => self.tiles_of(color),
            Goal::Coat(kind) => self.uncoated(kind),
            Goal::Drops(_) => self.way_of_drops(level),
            Goal::Pieces(kind, _) => self.among_pieces(|pieces| {
                let stack = pieces.stack(kind);
                let in_reach =
                    stack.traits.slot != Slot::Buried && stack.traits.hit_by.has(Stroke::Blast);
                if in_reach { stack.cells } else { stack.cells - pieces.exposed(stack) }
            }),
        }
    }

    /// The drops, and the cells between each and its exit.
    fn way_of_drops(&self, level: &Level) -> B {
        let drops = self.drops();
        let Some(flow) = &level.flow else { return drops | drops.below() };
        let (exits, mut way) = (self.among_pieces(|pieces| pieces.exits), B::EMPTY);
        drops.for_each(|drop| {
            let mut ahead = Some(drop);
            while let Some(pos) = ahead.filter(|&pos| !way.contains(pos)) {
                way.set(pos, true);
                ahead = flow.next(pos).filter(|_| !exits.contains(pos));
            }
        });
        way
    }
}
