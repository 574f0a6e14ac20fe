//! The cells that serve a goal: where seekers fly, and what bots and hints go for.

use super::Context;
use crate::engine::board::{Board, Pieces, Stack};
use crate::engine::grid::Bitboard;
use crate::engine::level::{Goal, Level};
use crate::engine::pieces::{CoatFrom, Counted, KindId, Slot, Stroke};
use crate::engine::rules::Switch;

/// One of the groups that a seeker takes its target from.
#[derive(Clone, Copy)]
pub(super) struct Aim<B> {
    /// The cells that will do as they are.
    pub cells: B,
    /// The cells that will do if the seeker would hurt their top piece.
    pub prey: B,
    /// The group is only for a seeker that carries this coat.
    pub coat: Option<KindId>,
}

impl<B: Bitboard> Aim<B> {
    fn at(cells: B) -> Self {
        Self { cells, prey: B::EMPTY, coat: None }
    }

    fn at_prey(prey: B) -> Self {
        Self { cells: B::EMPTY, prey, coat: None }
    }

    fn or(self, other: Self) -> Self {
        Self { cells: self.cells | other.cells, prey: self.prey | other.prey, coat: None }
    }
}

impl<B: Bitboard> Board<B> {
    /// The groups that a seeker takes its target from, best first. Never empty.
    #[inline(never)]
    pub(super) fn seeker_aims(&self, pieces: &Pieces<B>, context: Context<'_>) -> Vec<Aim<B>> {
        let (level, mut aims) = (context.level, Vec::with_capacity(12));
        let tiles = (self.colored | pieces.specials()) - pieces.masks.covers;
        let tops = |wanted: &dyn Fn(&Stack<B>) -> bool| {
            let stacks = pieces.stacks.iter().filter(|stack| wanted(stack));
            stacks.fold(B::EMPTY, |cells, stack| cells | pieces.exposed(stack))
        };
        let does_most_good = level.rules().has(Switch::SeekersDoMostGood);
        let (blockers, yielding) = if does_most_good {
            let obstacles = B::ALL - tops(&|stack| stack.traits.endless);
            (Aim::at_prey(obstacles & pieces.masks.blockers()), obstacles)
        } else {
            let yielding = tiles | tops(&|stack| stack.traits.hit_by.has(Stroke::Blast));
            (Aim::at(yielding & pieces.masks.blockers()), yielding)
        };

        let mut needs_score = false;
        for (index, &goal) in level.options.goals.iter().enumerate() {
            if goal.is_met(index, self, context.scorecard) {
                continue;
            }
            match goal {
                Goal::Score(_) => needs_score = true,
                _ if does_most_good => {
                    let seeker = Seeker { board: self, pieces, level, tiles, obstacles: yielding };
                    seeker.aim_at(goal, level.plan.sources[index], &mut aims);
                }
                _ if level.rules().has(Switch::SeekersClearTheWay) => {
                    let serving = self.serving(goal, level) & yielding;
                    if let Goal::Drops(_) = goal {
                        aims.push(Aim::at(serving & blockers.cells));
                        aims.push(Aim::at(serving & tiles));
                    } else {
                        aims.push(Aim::at(serving));
                    }
                }
                Goal::Pieces(kind, _) => aims.push(Aim::at(pieces.exposed(pieces.stack(kind)))),
                _ => aims.push(Aim::at(self.serving(goal, level) & tiles)),
            }
        }
        let tiles = Aim::at(tiles);
        aims.extend(if needs_score { [tiles, blockers] } else { [blockers, tiles] });
        aims
    }

    /// The cells on which a hit brings the goal nearer, or takes away what is in its way.
    pub fn serving(&self, goal: Goal, level: &Level) -> B {
        match goal {
            Goal::Score(_) | Goal::Special(..) | Goal::Combination(..) => B::EMPTY,
            Goal::Color(color, _) => self.tiles_of(color),
            Goal::Coat(kind) => self.uncoated(kind),
            Goal::Drops(_) => self.among_pieces(|it| way_of(it.drops, it.exits, level)),
            Goal::Pieces(kind, _) | Goal::Layers(kind, _) => self.among_pieces(|pieces| {
                let stack = pieces.stack(kind);
                let in_reach =
                    stack.traits.slot != Slot::Buried && stack.traits.hit_by.has(Stroke::Blast);
                let own = if in_reach { stack.cells } else { stack.cells - pieces.exposed(stack) };
                let falling = stack.traits.has_exits && stack.traits.falls;
                own | (stack.hiding_places() & pieces.masks.floors)
                    | if falling { way_of(stack.cells, stack.exits(), level) } else { B::EMPTY }
            }),
        }
    }
}

/// The cells of some things, and those between each and the first of its exits.
fn way_of<B: Bitboard>(things: B, exits: B, level: &Level) -> B {
    let Some(flow) = &level.flow else { return things | things.below() };
    let mut way = B::EMPTY;
    things.for_each(|start| {
        let mut ahead = Some(start);
        while let Some(pos) = ahead.filter(|&pos| !way.contains(pos)) {
            way.set(pos, true);
            ahead = flow.next(pos).filter(|_| !exits.contains(pos));
        }
    });
    way
}

/// Lists the groups that do a goal most good.
struct Seeker<'a, B> {
    board: &'a Board<B>,
    pieces: &'a Pieces<B>,
    level: &'a Level,
    /// The uncovered tiles other than drops.
    tiles: B,
    /// The cells whose top piece is not endless.
    obstacles: B,
}

impl<B: Bitboard> Seeker<'_, B> {
    fn aim_at(&self, goal: Goal, sources: u64, aims: &mut Vec<Aim<B>>) {
        let Self { board, pieces, tiles, .. } = *self;
        match goal {
            Goal::Color(color, _) => {
                let own = board.tiles_of(color);
                aims.extend([Aim::at(own & tiles), self.obstacles_on(own & pieces.masks.covers)]);
            }
            Goal::Pieces(kind, _) | Goal::Layers(kind, _) => self.aim_at_kind(kind, aims),
            Goal::Drops(_) => aims.extend(self.way(pieces.drops, pieces.exits)),
            Goal::Coat(kind) => {
                let remaining = board.uncoated(kind);
                if pieces.stack(kind).traits.coats_from != CoatFrom::Touching {
                    let bare = (remaining & tiles) - pieces.masks.floors;
                    aims.push(Aim { coat: Some(kind), ..Aim::at(bare) });
                }
                aims.push(self.obstacles_on(remaining));
            }
            Goal::Score(_) | Goal::Special(..) | Goal::Combination(..) => {}
        }
        let sources = pieces.stacks.iter().filter(|stack| sources >> stack.kind.0 & 1 == 1);
        aims.extend(sources.map(|stack| self.targets(stack)).reduce(Aim::or));
    }

    fn aim_at_kind(&self, kind: KindId, aims: &mut Vec<Aim<B>>) {
        let (pieces, stack) = (self.pieces, self.pieces.stack(kind));
        let beneath = self.obstacles_on(stack.cells - pieces.exposed(stack));
        if stack.traits.slot == Slot::Buried {
            let unknown = self.obstacles_on(stack.hiding_places() & pieces.masks.floors);
            return aims.extend([beneath, unknown]);
        }
        aims.extend([self.targets(stack), beneath]);
        let keys =
            self.level.options.kinds[kind.index()].from_afar.iter().map(|way| match way.counts {
                Counted::Tiles(color) => Aim::at(self.board.tiles_of(color) & self.tiles),
                Counted::Pieces(key) => self.targets(pieces.stack(key)),
            });
        aims.extend(keys.reduce(Aim::or));
        if stack.traits.falls && stack.traits.has_exits {
            aims.extend(self.way(stack.cells, stack.exits()));
        }
    }

    fn obstacles_on(&self, cells: B) -> Aim<B> {
        Aim::at_prey(cells & self.obstacles)
    }

    fn targets(&self, stack: &Stack<B>) -> Aim<B> {
        match stack.traits.slot {
            Slot::Buried => Aim::at(B::EMPTY),
            Slot::Cover if stack.traits.is_mark => Aim::at(stack.cells),
            _ => Aim::at_prey(self.pieces.exposed(stack)),
        }
    }

    /// What keeps some things from their exits: blockers, and then tiles.
    fn way(&self, things: B, exits: B) -> [Aim<B>; 2] {
        let way = way_of(things, exits, self.level);
        let harmless = self.board.passed(self.level.options.course.gravity) - exits - things;
        let blockers = (way & self.pieces.masks.blockers()) - harmless;
        [self.obstacles_on(blockers), Aim::at(way & self.tiles)]
    }
}
