//! The hashes that chain a game's turns together.

use std::cell::RefCell;

use crate::engine::{Action, AnyBoard, Bitboard, Layer, Swap, on_board};
use crate::wire::RULES;
use crate::wire::hash::Hash;

impl Hash {
    pub fn of_deal(commitment: Self, level_hash: Self, board: &AnyBoard) -> Self {
        Self::ending_with(board, |bytes| {
            bytes.extend_from_slice(b"match3/digest:");
            bytes.extend_from_slice(&RULES.to_be_bytes());
            bytes.extend_from_slice(&commitment.0);
            bytes.extend_from_slice(&level_hash.0);
        })
    }

    pub fn of_turn(previous: Self, action: &Action, score: u64, board: &AnyBoard) -> Self {
        Self::ending_with(board, |bytes| {
            bytes.extend_from_slice(&previous.0);
            write_action(action, bytes);
            bytes.extend_from_slice(&score.to_be_bytes());
        })
    }

    fn ending_with(board: &AnyBoard, write_start: impl FnOnce(&mut Vec<u8>)) -> Self {
        thread_local! {
            // At most five layers of 1,024 cells and a grant.
            static SCRATCH: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
        }
        SCRATCH.with_borrow_mut(|bytes| {
            bytes.clear();
            write_start(bytes);
            write_board(board, bytes);
            Self::of(bytes)
        })
    }
}

fn write_action(action: &Action, bytes: &mut Vec<u8>) {
    match action {
        Action::Swap(Swap { from, to }) => {
            bytes.extend_from_slice(&[
                b'S',
                from.row as u8,
                from.col as u8,
                to.row as u8,
                to.col as u8,
            ]);
        }
        Action::Hammer(at) => bytes.extend_from_slice(&[b'H', at.row as u8, at.col as u8]),
        Action::Shuffle => bytes.push(b'X'),
        Action::Grant(grant) => {
            bytes.push(b'G');
            for number in
                [grant.moves, grant.boosters.hammer, grant.boosters.shuffle, grant.id.len() as u32]
            {
                bytes.extend_from_slice(&number.to_be_bytes());
            }
            bytes.extend_from_slice(grant.id.as_bytes());
        }
    }
}

fn write_board(board: &AnyBoard, bytes: &mut Vec<u8>) {
    on_board!(board, board => {
        board.write_tiles(bytes);
        if !board.specials().is_empty() {
            bytes.extend_from_slice(b"specials");
            board.write_specials(bytes);
        }
        for &layer in Layer::ALL {
            if !board.covered_by(layer).is_empty() {
                bytes.extend_from_slice(layer.field().as_bytes());
                board.write_layer(layer, bytes);
            }
        }
    });
}
