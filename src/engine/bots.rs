//! Players for the level lab. They see the board and the goals, and never the game's stream.

use super::step::Context;
use super::stream::Stream;
use super::{Bitboard, Board, Damage, Goal, Layer, Level, State, Swap, named, on_board};

named! {
    pub enum Strategy {
        Random = "random",
        Greedy = "greedy",
    }
}

// What the greedy bot thinks each thing is worth, against 1 for any tile.
const GOAL_TILE: u32 = 4;
const GOAL_LAYER: u32 = 8;
const CELL_UNDER_DROP: u32 = 6;
const BLOCKER_LAYER: u32 = 2;
const NEW_SPECIAL: u32 = 8;

pub struct Bot {
    strategy: Strategy,
    /// The bot's own dice.
    chance: Stream,
}

impl Bot {
    pub fn new(strategy: Strategy, seed: &str) -> Self {
        Self { strategy, chance: Stream::new(seed) }
    }

    /// A legal swap, if the board has one.
    #[inline]
    pub fn choose(&mut self, state: &State, level: &Level) -> Option<Swap> {
        on_board!(&state.board, board => match self.strategy {
            Strategy::Random => board.swaps.pick(|count| self.chance.draw(count)),
            Strategy::Greedy => self.best_swap(board, state.context(level)),
        })
    }

    /// The swap whose first step is worth most, with ties settled by chance.
    fn best_swap<B: Bitboard>(&mut self, board: &Board<B>, context: Context<'_>) -> Option<Swap> {
        let wants = Wants::of(board, context);
        let (mut best, mut best_worth, mut ties) = (None, 0, 0);
        board.preview_swaps(context, |swap, damage| {
            let worth = wants.worth(swap, damage);
            if worth > best_worth {
                (best_worth, ties) = (worth, 0);
            }
            if worth == best_worth {
                ties += 1;
                if self.chance.draw(ties) == 0 {
                    best = Some(swap);
                }
            }
        });
        best
    }
}

/// The cells that serve the goals not yet met.
struct Wants<B> {
    tiles: B,
    under_drops: B,
    /// Indexed by `Layer`.
    layer_worth: [u32; 3],
}

impl<B: Bitboard> Wants<B> {
    fn of(board: &Board<B>, context: Context<'_>) -> Self {
        let mut wants = Self {
            tiles: B::EMPTY,
            under_drops: B::EMPTY,
            layer_worth: [0, BLOCKER_LAYER, BLOCKER_LAYER],
        };
        for goal in context
            .level
            .options
            .goals
            .iter()
            .filter(|goal| goal.remaining(board, context.tally) > 0)
        {
            match *goal {
                Goal::Score(_) => {}
                Goal::Color(color, _) => wants.tiles = wants.tiles | board.tiles_of(color),
                Goal::Jelly => wants.layer_worth[Layer::Jelly as usize] = GOAL_LAYER,
                Goal::Crates => wants.layer_worth[Layer::Crate as usize] = GOAL_LAYER,
                Goal::Drops => wants.under_drops = board.drops().below(),
            }
        }
        wants
    }

    fn worth(&self, Swap { from, to }: Swap, damage: &Damage<B>) -> u32 {
        let mut tiles = self.tiles;
        tiles.set(from, self.tiles.contains(to));
        tiles.set(to, self.tiles.contains(from));
        let layers = damage.layers_lost.iter().zip(self.layer_worth);
        damage.destroyed.count()
            + GOAL_TILE * (damage.destroyed & tiles).count()
            + CELL_UNDER_DROP * (damage.cleared & self.under_drops).count()
            + NEW_SPECIAL * damage.created.count()
            + layers.map(|(cells, worth)| cells.count() * worth).sum::<u32>()
    }
}
