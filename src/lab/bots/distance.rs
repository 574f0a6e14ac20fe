//! How far a position is from a win, more finely than the goals' own counts say.

use crate::engine::{Bitboard, Board, Context, Goal, Level, Scorecard, Slot, State, on_board};

pub struct Distance {
    /// For each goal, what there was to do before the deal.
    at_first: Vec<f64>,
}

impl Distance {
    pub fn new(level: &Level, state: &State) -> Self {
        let context = Context { scorecard: &Scorecard::default(), ..state.context(level) };
        let at_first = on_board!(&level.start, board => {
            context.goals(board).map(|(goal, left)| to_do(goal, left, board, level).max(1.0)).collect()
        });
        let mut distance = Self { at_first };
        // The board before the deal lacks the pieces that chance places.
        on_board!(&state.board, board => {
            for ((goal, left), at_first) in state.context(level).goals(board).zip(&mut distance.at_first) {
                *at_first = at_first.max(to_do(goal, left, board, level));
            }
        });
        distance
    }

    /// The distance from a win: about 1 at the deal, and 0 once the goals are met.
    pub fn of(&self, level: &Level, state: &State) -> f64 {
        on_board!(&state.board, board => {
            let goals = state.context(level).goals(board).zip(&self.at_first);
            let shares = goals.filter(|((_, left), _)| *left > 0).map(|((goal, left), at_first)| {
                to_do(goal, left, board, level) / at_first
            });
            shares.sum::<f64>() / self.at_first.len() as f64
        })
    }
}

/// The work that a goal still needs. `left` is the goal's own count of what remains.
fn to_do<B: Bitboard>(goal: Goal, left: u64, board: &Board<B>, level: &Level) -> f64 {
    match goal {
        Goal::Pieces(kind, None) => {
            let slot = level.options.kinds[kind.index()].traits.slot;
            let stack = board.pieces.as_ref().map(|pieces| pieces.stack(kind));
            let secrets = left - stack.map_or(0, |stack| stack.count()).min(left as u32) as u64;
            let hiding = stack.filter(|_| secrets > 0).map_or(B::EMPTY, |it| it.hiding_places());
            f64::from(layers_down_to(slot, board.cells_of(kind) | hiding, board)) + secrets as f64
        }
        Goal::Drops(_) => {
            let (way, drops) = (board.serving(goal, level), board.drops().count());
            let whole_way = f64::from(board.size.rows) + f64::from(board.size.cols);
            let of_those_here = f64::from(way.count() + layers_down_to(Slot::Body, way, board));
            let wanted_here = left.min(drops.into());
            (left - wanted_here) as f64 * whole_way
                + of_those_here * wanted_here as f64 / f64::from(drops.max(1))
        }
        _ => left as f64,
    }
}

/// The layers that can be broken on `cells`, in this slot and over it.
fn layers_down_to<B: Bitboard>(slot: Slot, cells: B, board: &Board<B>) -> u32 {
    let depth = |slot| match slot {
        Slot::Cover => 0,
        Slot::Body => 1,
        Slot::Floor => 2,
        Slot::Buried => 3,
    };
    let stacks = board.pieces.iter().flat_map(|pieces| &pieces.stacks);
    stacks
        .filter(|stack| depth(stack.traits.slot) <= depth(slot) && stack.cells.meets(cells))
        .filter(|stack| !stack.traits.lasts() || stack.traits.slot == slot)
        .flat_map(|stack| {
            let corners = stack.corners(cells);
            (0..).zip(stack.layers.0).map(move |(bit, plane)| (plane & corners).count() << bit)
        })
        .sum()
}
