//! What else a player could have played.

use std::collections::BTreeSet;

use crate::engine::{Action, Bitboard, Boost, Pos, State, Stream, Swap, on_board};

/// A longer list is sampled.
const MAX_MOVES: usize = 48;

/// The swaps and taps.
pub fn moves_of(state: &State, dice: &mut Stream) -> Vec<Action> {
    let swaps = state.board.legal_swaps().into_iter().map(Action::Swap);
    sampled(swaps.chain(state.taps().into_iter().map(Action::Tap)).collect(), dice)
}

/// For a booster that is aimed, the same one elsewhere. For anything else, the other moves.
pub fn rivals_of(played: &Action, state: &State, dice: &mut Stream) -> Vec<Action> {
    let aimed = |aim: &dyn Fn(Pos) -> Pos, boost: fn(Pos) -> Boost, dice| {
        let mut aims = BTreeSet::new();
        on_board!(&state.board, board => board.cells.for_each(|pos| _ = aims.insert(aim(pos))));
        sampled(aims.into_iter().map(boost).map(Action::Boost).collect(), dice)
    };
    let mut rivals = match *played {
        Action::Boost(Boost::Hammer(_)) => aimed(&|pos| pos, Boost::Hammer, dice),
        Action::Boost(Boost::Row(at)) => aimed(&|pos| Pos { row: pos.row, ..at }, Boost::Row, dice),
        Action::Boost(Boost::Column(at)) => {
            aimed(&|pos| Pos { col: pos.col, ..at }, Boost::Column, dice)
        }
        _ => moves_of(state, dice),
    };
    let played = undirected(played);
    rivals.retain(|rival| *rival != played);
    rivals
}

/// A swap as it is listed, whichever way it was dragged.
pub fn undirected(action: &Action) -> Action {
    match *action {
        Action::Swap(Swap { from, to }) => {
            Action::Swap(Swap { from: from.min(to), to: from.max(to) })
        }
        _ => action.clone(),
    }
}

fn sampled(mut moves: Vec<Action>, dice: &mut Stream) -> Vec<Action> {
    while moves.len() > MAX_MOVES {
        moves.swap_remove(dice.draw(moves.len() as u32) as usize);
    }
    moves
}
