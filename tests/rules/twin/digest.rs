//! "Digests".

use sha2::{Digest, Sha256};

use super::board::Board;
use super::kinds::BUILT_IN;
use super::level::Level;
use super::moves::Move;
use super::positions::Pos;
use super::state::State;

pub type Hash = [u8; 32];

pub fn sha256(bytes: &[u8]) -> Hash {
    Sha256::digest(bytes).into()
}

pub fn of_deal(level: &Level, commitment: Hash, board: &Board) -> Hash {
    let (rules, board) = (level.rules.to_be_bytes(), board_bytes(level, board));
    sha256(&[&b"match3/digest:"[..], &rules, &commitment, &level.hash(), &board].concat())
}

pub fn of_turn(previous: Hash, played: &Move, after: &State) -> Hash {
    let (played, score) = (move_bytes(played, after.level.rules), after.tally.score.to_be_bytes());
    sha256(&[&previous[..], &played, &score, &board_bytes(&after.level, &after.board)].concat())
}

fn u32s(numbers: &[u64]) -> Vec<u8> {
    numbers.iter().flat_map(|&number| (number as u32).to_be_bytes()).collect()
}

fn move_bytes(played: &Move, rules: u32) -> Vec<u8> {
    let cell = |&(row, col): &Pos| [row as u8, col as u8];
    match played {
        Move::Swap { from, to } => [&b"S"[..], &cell(from), &cell(to)].concat(),
        Move::FreeSwap { from, to } => [&b"F"[..], &cell(from), &cell(to)].concat(),
        Move::Tap { at } => [&b"T"[..], &cell(at)].concat(),
        Move::Blast { booster: "hammer", at } => [&b"H"[..], &cell(at)].concat(),
        Move::Blast { booster: "row", at } => [&b"R"[..], &cell(at)].concat(),
        Move::Blast { at, .. } => [&b"C"[..], &cell(at)].concat(),
        Move::Shuffle => b"X".to_vec(),
        Move::Grant { id, moves, boosters, specials, countdown, continues } => {
            let counts = u32s(&[*moves, boosters["hammer"], boosters["shuffle"], id.len() as u64]);
            let mut bytes = [&b"G"[..], &counts, id.as_bytes()].concat();
            if rules >= 2 {
                bytes.extend(u32s(&["row", "column", "free_swap"].map(|name| boosters[name])));
                bytes.extend(u32s(&[specials.len() as u64]));
                bytes.extend(specials.iter().map(|&special| b'0' + special as u8));
            }
            if rules >= 3 {
                bytes.extend(u32s(&[*countdown, *continues]));
            }
            bytes
        }
    }
}

fn board_bytes(level: &Level, board: &Board) -> Vec<u8> {
    let specials = ("specials", board.digits(|pos| board[pos].special.map(|it| it as u64)));
    let layers = BUILT_IN.into_iter().zip(level.kinds.iter().map(|kind| board.layers(kind)));
    let mut bytes = board.tiles().concat().into_bytes();
    for (name, rows) in [specials].into_iter().chain(layers) {
        let digits = rows.concat();
        if digits.contains(|digit| digit != '0') {
            bytes.extend(name.bytes().chain(digits.bytes()));
        }
    }
    let pieces = board.declared_pieces();
    if !pieces.is_empty() {
        bytes.extend(b"pieces");
    }
    for located in pieces {
        let (piece, (row, col)) = (&board.pieces[located.id], located.corner);
        bytes.push((piece.kind.index - BUILT_IN.len()) as u8);
        bytes.extend([row, col, piece.rows, piece.cols].map(|number| number as u8));
        let countdown = piece.countdown.unwrap_or(0);
        if level.rules == 2 {
            bytes.push(piece.layers as u8);
            bytes.extend(u32s(&[countdown]));
            continue;
        }
        bytes.extend([piece.layers, countdown].iter().flat_map(|&it| (it as u16).to_be_bytes()));
        if !piece.kind.colors.is_empty() {
            bytes.push(piece.colors.iter().map(|color| 1_u8 << color).sum());
        }
        if piece.kind.counts_hits() {
            bytes.extend(u32s(&[piece.times_hit]));
        }
    }
    bytes
}
