//! The bot that plays the move whose first step does most for the goals.

use super::bot::{Bot, move_of, work_of_a_look};
use crate::engine::{
    Bitboard, Board, Color, Context, Counted, Damage, Goal, Kind, KindId, Level, Opening, Slot,
    Special, Stream, on_board,
};
use crate::game::view::View;
use crate::lab::reach::falls_to_an_exit;
use crate::wire::moves::Move;

// What each thing is worth to the bot, against 1 for any tile.
const GOAL_TILE: u32 = 4;
const GOAL_LAYER: u32 = 8;
const CELL_UNDER_DROP: u32 = 6;
const BLOCKER_LAYER: u32 = 2;
const NEW_SPECIAL: u32 = 8;
/// A layer of what covers a goal, blocks a drop's way, or gives what a goal counts.
const HELPFUL_LAYER: u32 = 6;
const DROP_OVER_AN_EXIT: u32 = 24;
/// A hit on a countdown is worth this, divided by the moves that it has left.
const LAST_MOVE_OF_A_COUNTDOWN: u32 = 200;

/// Plays the move whose first step does most for the unmet goals, and likes making specials.
/// [`simulate`](crate::simulate) has an example.
#[derive(Clone)]
pub struct GreedyBot {
    dice: Stream,
    /// What its choices have cost, in cells stepped.
    pub(super) work: u64,
}

impl GreedyBot {
    /// `seed` is for the bot's own dice, which settle ties.
    pub fn new(seed: &str) -> Self {
        Self { dice: Stream::new(seed), work: 0 }
    }

    fn best<B: Bitboard>(&mut self, board: &Board<B>, context: Context<'_>) -> Option<Opening> {
        let (mut best, mut best_worth, mut ties) = (None, 0, 0);
        self.work += Wants::of(board, context).appraise(board, context, |opening, worth| {
            if worth > best_worth {
                (best_worth, ties) = (worth, 0);
            }
            if worth == best_worth {
                ties += 1;
                if self.dice.draw(ties) == 0 {
                    best = Some(opening);
                }
            }
        });
        best
    }
}

impl Bot for GreedyBot {
    fn choose(&mut self, game: View<'_>) -> Option<Move> {
        let context = game.state.context(game.level.compiled());
        let best = on_board!(&game.state.board, board => self.best(board, context))?;
        move_of(best, &mut self.dice)
    }
}

/// Each legal swap and tap with what this bot thinks of it, and what it cost to find out.
pub(super) fn appraised(game: View<'_>) -> (Vec<(Opening, u32)>, u64) {
    let (context, mut moves) = (game.state.context(game.level.compiled()), Vec::new());
    let work = on_board!(&game.state.board, board => {
        Wants::of(board, context).appraise(board, context, |opening, worth| moves.push((opening, worth)))
    });
    (moves, work)
}

/// What on a board serves the goals that are not yet met.
struct Wants<B> {
    colors: Vec<Color>,
    under_drops: B,
    /// What it is worth to hit a layer of each kind of piece.
    layer_worth: Vec<u32>,
    /// The cells whose top piece is in a goal's way.
    obstacles: B,
    /// The cells from which a drop falls to an exit.
    over_exits: B,
    coats: Vec<KindId>,
    specials: [bool; Special::COUNT],
    combines: bool,
}

impl<B: Bitboard> Wants<B> {
    fn of(board: &Board<B>, context: Context<'_>) -> Self {
        let stacks = board.pieces.iter().flat_map(|pieces| &pieces.stacks);
        let in_the_way =
            |slot: Slot, lasts: bool| if slot.travels() && !lasts { BLOCKER_LAYER } else { 0 };
        let mut wants = Self {
            colors: Vec::new(),
            under_drops: B::EMPTY,
            layer_worth: stacks
                .map(|stack| in_the_way(stack.traits.slot, stack.traits.lasts()))
                .collect(),
            obstacles: B::EMPTY,
            over_exits: B::EMPTY,
            coats: Vec::new(),
            specials: [false; _],
            combines: false,
        };
        for goal in context.unmet_goals(board) {
            wants.add(goal, board, context.level);
        }
        wants
    }

    fn add(&mut self, goal: Goal, board: &Board<B>, level: &Level) {
        let (serving, mut own) = (board.serving(goal, level), B::EMPTY);
        match goal {
            Goal::Score(_) => {}
            Goal::Combination(..) => self.combines = true,
            Goal::Color(color, _) => self.colors.push(color),
            Goal::Pieces(kind, _) | Goal::Layers(kind, _) => {
                self.layer_worth[kind.index()] = GOAL_LAYER;
                own = board.among_pieces(|pieces| pieces.exposed(pieces.stack(kind)));
                let Kind { traits, from_afar, .. } = &level.options.kinds[kind.index()];
                for way in from_afar {
                    match way.counts {
                        Counted::Tiles(color) => self.colors.push(color),
                        Counted::Pieces(key) => self.layer_worth[key.index()] = GOAL_LAYER,
                    }
                }
                if traits.has_exits && traits.falls {
                    self.under_drops = self.under_drops | (serving - board.cells_of(kind));
                }
            }
            Goal::Drops(_) => {
                self.under_drops = self.under_drops | (serving - board.drops());
                self.over_exits = falls_to_an_exit(board, level);
            }
            Goal::Coat(kind) => self.coats.push(kind),
            Goal::Special(fired, _) => Special::ALL
                .iter()
                .for_each(|&one| self.specials[one as usize] |= fired.includes(one)),
        }
        self.obstacles = self.obstacles | (serving - own);
        for (kind, worth) in level.options.kinds.iter().zip(&mut self.layer_worth) {
            // If every piece of a kind must go, hitting their source only brings more.
            let mut put = kind.reactions.iter().flat_map(|it| level.options.put_by(it));
            let gives = put.any(|entry| goal.is_brought_by(entry))
                && !matches!(goal, Goal::Pieces(_, None));
            if gives || kind.traits.spreads || kind.blasts() {
                *worth = HELPFUL_LAYER.max(*worth);
            }
        }
    }

    /// Visits each legal swap and tap with its worth. Returns what that cost.
    #[inline]
    fn appraise(
        &self,
        board: &Board<B>,
        context: Context<'_>,
        mut visit: impl FnMut(Opening, u32),
    ) -> u64 {
        let mut work = 0;
        let mut consider = |opening, board: &Board<B>, damage: &Damage<B>| {
            work += work_of_a_look(damage);
            visit(opening, self.worth(board, damage));
        };
        board.preview_swaps(context, |swap, swapped, damage| {
            consider(Opening::Swap(swap), swapped, damage)
        });
        board.taps().for_each(|at| {
            consider(Opening::Tap(at), board, &board.damage_of(Opening::Tap(at), context))
        });
        work
    }

    /// What a move's first step is worth. If the move is a swap, `board` has it made already.
    #[inline]
    fn worth(&self, board: &Board<B>, damage: &Damage<B>) -> u32 {
        let wanted =
            self.colors.iter().fold(B::EMPTY, |tiles, &color| tiles | board.tiles_of(color));
        let mut worth = damage.destroyed.count() + GOAL_TILE * (damage.destroyed & wanted).count();
        let Some(pieces) = &board.pieces else { return worth };
        worth += CELL_UNDER_DROP * (damage.cleared & self.under_drops).count()
            + NEW_SPECIAL * damage.made.nonzero().count();
        let touched = damage.hurt | (damage.destroyed & pieces.masks.marks);
        let stacks = pieces.stacks.iter().zip(&self.layer_worth);
        for (stack, layer_worth) in stacks.filter(|(stack, _)| stack.cells.meets(touched)) {
            worth += layer_worth * stack.corners(damage.hurt_of(pieces, stack)).count();
        }
        worth += HELPFUL_LAYER * (damage.hurt & self.obstacles).count()
            + DROP_OVER_AN_EXIT * (pieces.drops & self.over_exits).count();
        for stack in pieces.stacks.iter().filter(|stack| stack.cells.meets(touched)) {
            stack.corners(damage.hurt_of(pieces, stack)).for_each(|corner| {
                let left = stack.piece_at(corner).countdown;
                worth += left.map_or(0, |left| LAST_MOVE_OF_A_COUNTDOWN / u32::from(left.max(1)));
            });
        }
        // The engine tracks coats and fired specials only where the level has a use for them.
        let Some(extras) = &damage.extras else { return worth };
        for &(kind, reached) in extras.coats.iter().filter(|(kind, _)| self.coats.contains(kind)) {
            worth += GOAL_LAYER * ((reached & board.uncoated(kind)) - pieces.masks.floors).count();
        }
        worth += 8 * GOAL_LAYER * u32::from(self.combines && extras.combination.is_some());
        for &special in Special::ALL.iter().filter(|&&special| self.specials[special as usize]) {
            let made = damage.made.holding(special.code(), B::ALL).count();
            worth += 2 * GOAL_LAYER * (extras.fired[special as usize] + made);
        }
        worth
    }
}
