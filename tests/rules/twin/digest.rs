//! "Digests".

use sha2::{Digest, Sha256};

use super::board::{Board, Pos};
use super::moves::Move;

pub type Hash = [u8; 32];

pub fn sha256(bytes: &[u8]) -> Hash {
    Sha256::digest(bytes).into()
}

pub fn of_deal(commitment: Hash, level_hash: Hash, board: &Board) -> Hash {
    let rules = 1_u32.to_be_bytes();
    sha256(
        &[&b"match3/digest:"[..], &rules, &commitment, &level_hash, &board_bytes(board)].concat(),
    )
}

pub fn of_turn(previous: Hash, played: &Move, score: u64, board: &Board) -> Hash {
    sha256(
        &[&previous[..], &move_bytes(played), &score.to_be_bytes(), &board_bytes(board)].concat(),
    )
}

fn move_bytes(played: &Move) -> Vec<u8> {
    let cell = |&(row, col): &Pos| [row as u8, col as u8];
    match played {
        Move::Swap { from, to } => [&b"S"[..], &cell(from), &cell(to)].concat(),
        Move::Hammer { at } => [&b"H"[..], &cell(at)].concat(),
        Move::Shuffle => b"X".to_vec(),
        Move::Grant { id, moves, boosters } => {
            let counts = [*moves, boosters.hammer, boosters.shuffle, id.len() as u64];
            let counts = counts.map(|count| (count as u32).to_be_bytes()).concat();
            [&b"G"[..], &counts, id.as_bytes()].concat()
        }
    }
}

fn board_bytes(board: &Board) -> Vec<u8> {
    let mut text = board.tiles().concat();
    for layer in ["specials", "jelly", "locks", "crates"] {
        if board.has(layer) {
            text += layer;
            text += &board.digits(layer).concat();
        }
    }
    text.into_bytes()
}
