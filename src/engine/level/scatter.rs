//! Pieces that are placed afresh in each game. Boards of every width share this code, on the widest bitboard.

use crate::engine::deal::Stream;
use crate::engine::grid::{Bitboard, Pos, Wide};
use crate::engine::pieces::{KindId, Piece, Slot};

const MAX_TRIES: u32 = 64;

/// Where a level lets chance put a piece.
#[derive(Clone, PartialEq)]
pub enum Within {
    Anywhere,
    Floor(KindId),
    /// In reading order.
    Cells(Vec<Pos>),
}

/// Some pieces that are all alike, as a level asks for them.
#[derive(Clone)]
pub struct Scatter {
    /// Its corner means nothing.
    pub piece: Piece,
    pub count: u16,
    pub within: Within,
}

/// One piece that chance places, and the cells that it may lie on.
#[derive(Clone)]
pub struct Unplaced {
    pub piece: Piece,
    pub slot: Slot,
    pub room: Wide,
}

/// Places the pieces in order, each on the corner that `choose` takes from those that are free. Returns how far it got.
fn place(pieces: &[Unplaced], choose: &mut dyn FnMut(Wide) -> Option<Pos>) -> Vec<Piece> {
    let (mut placed, mut taken) = (Vec::new(), [Wide::EMPTY; 2]);
    for Unplaced { piece, slot, room } in pieces {
        // Chance puts no body and cover on one cell.
        let taken = &mut taken[usize::from(slot.travels())];
        let mut corners = *room - *taken;
        (1..piece.size.cols).for_each(|_| corners = corners & corners.at(0, 1));
        (1..piece.size.rows).for_each(|_| corners = corners & corners.at(1, 0));
        let Some(corner) = choose(corners) else { break };
        let piece = Piece { corner, ..*piece };
        *taken = *taken | piece.area();
        placed.push(piece);
    }
    placed
}

/// Places each piece on its first free corner. The list is short if one has none.
pub fn place_in_order(pieces: &[Unplaced]) -> Vec<Piece> {
    place(pieces, &mut Wide::first)
}

/// The first try that finds room for all, and how many pieces the tries sought room for.
pub fn place_by_chance(pieces: &[Unplaced], stream: &mut Stream) -> (Option<Vec<Piece>>, u64) {
    let mut sought = 0;
    let mut pick = |corners| {
        sought += 1;
        stream.pick(corners)
    };
    let mut tries = (0..MAX_TRIES).map(|_| place(pieces, &mut pick));
    (tries.find(|placed| placed.len() == pieces.len()), sought)
}
