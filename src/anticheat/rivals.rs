//! What else a player could have played.

use std::collections::BTreeSet;

use crate::engine::{Action, Bitboard, Boost, Pos, State, Stream, Swap, on_board};

/// The most rivals that a move is compared with. More are cut to a random sample.
const MAX_MOVES: usize = 48;

/// The legal swaps and taps.
pub fn moves_of(state: &State, dice: &mut Stream) -> Vec<Action> {
    let swaps = state.board.legal_swaps().into_iter().map(Action::Swap);
    sampled(swaps.chain(state.taps().into_iter().map(Action::Tap)).collect(), dice)
}

/// The rivals of an aimed booster are its other targets. Those of any other move are the swaps and taps.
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

/// Turns a swap to the direction in which hints list it. Other actions stay as they are.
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
