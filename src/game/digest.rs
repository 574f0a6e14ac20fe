//! The hashes that chain a game's turns together.

use std::cell::RefCell;

use crate::engine::{
    Action, AnyBoard, Bitboard, Boost, Booster, Grant, KindId, Piece, Pos, Rules, State, Swap,
    Switch, Traits, on_board,
};
use crate::wire::board::LAYER_FIELDS;
use crate::wire::hash::Hash;
use crate::wire::level::Level;

pub fn of_deal(commitment: Hash, level: &Level, board: &AnyBoard) -> Hash {
    ending_with(board, level.compiled().rules(), |bytes| {
        bytes.extend_from_slice(b"match3/digest:");
        bytes.extend_from_slice(&level.rules().to_be_bytes());
        bytes.extend_from_slice(&commitment.0);
        bytes.extend_from_slice(&level.raw_hash().0);
    })
}

pub fn of_turn(previous: Hash, rules: Rules, action: &Action, after: &State) -> Hash {
    ending_with(&after.board, rules, |bytes| {
        bytes.extend_from_slice(&previous.0);
        write_action(action, rules, bytes);
        bytes.extend_from_slice(&after.score().to_be_bytes());
    })
}

fn ending_with(board: &AnyBoard, rules: Rules, write_start: impl FnOnce(&mut Vec<u8>)) -> Hash {
    thread_local! {
        // At most five layers of 1,024 cells, four pieces on each, and a grant.
        static SCRATCH: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    }
    SCRATCH.with_borrow_mut(|bytes| {
        bytes.clear();
        write_start(bytes);
        write_board(board, rules, bytes);
        Hash::of(bytes)
    })
}

fn write_action(action: &Action, rules: Rules, bytes: &mut Vec<u8>) {
    let mut write = |letter, cells: &[Pos]| {
        bytes.push(letter);
        cells.iter().for_each(|cell| bytes.extend_from_slice(&[cell.row as u8, cell.col as u8]));
    };
    match *action {
        Action::Swap(Swap { from, to }) => write(b'S', &[from, to]),
        Action::Tap(at) => write(b'T', &[at]),
        Action::Boost(Boost::Hammer(at)) => write(b'H', &[at]),
        Action::Boost(Boost::Shuffle) => write(b'X', &[]),
        Action::Boost(Boost::Row(at)) => write(b'R', &[at]),
        Action::Boost(Boost::Column(at)) => write(b'C', &[at]),
        Action::Boost(Boost::FreeSwap(Swap { from, to })) => write(b'F', &[from, to]),
        Action::Grant(ref grant) => write_grant(grant, rules, bytes),
    }
}

fn write_grant(grant: &Grant, rules: Rules, bytes: &mut Vec<u8>) {
    let Grant { id, moves, boosters, specials, countdown, continues } = grant;
    let (first, later) = Booster::BY_RULES;
    let counts = |list: &'static [Booster]| list.iter().map(|&booster| boosters[booster]);
    bytes.push(b'G');
    bytes.extend(
        [*moves]
            .into_iter()
            .chain(counts(first))
            .chain([id.len() as u32])
            .flat_map(u32::to_be_bytes),
    );
    bytes.extend_from_slice(id.as_bytes());
    if rules.has(Switch::MoreBoosters) {
        bytes.extend(counts(later).chain([specials.len() as u32]).flat_map(u32::to_be_bytes));
        bytes.extend(specials.iter().map(|special| b'0' + special.code()));
    }
    if rules.has(Switch::GamesWaitForAnyHelp) {
        bytes.extend([*countdown, *continues].into_iter().flat_map(u32::to_be_bytes));
    }
}

fn write_board(board: &AnyBoard, rules: Rules, bytes: &mut Vec<u8>) {
    on_board!(board, board => {
        board.write_tiles(bytes);
        let Some(pieces) = &board.pieces else { return };
        if !board.specials().is_empty() {
            bytes.extend_from_slice(b"specials");
            board.write_specials(bytes);
        }
        for (kind, field) in KindId::all().zip(LAYER_FIELDS) {
            if !board.cells_of(kind).is_empty() {
                bytes.extend_from_slice(field.as_bytes());
                board.write_layers(kind, bytes);
            }
        }
        for (number, piece) in pieces.declared().enumerate() {
            if number == 0 {
                bytes.extend_from_slice(b"pieces");
            }
            write_piece(&piece, &pieces.stack(piece.kind).traits, rules, bytes);
        }
    });
}

#[inline]
fn write_piece(piece: &Piece, traits: &Traits, rules: Rules, bytes: &mut Vec<u8>) {
    let Piece { corner: Pos { row, col }, size, .. } = *piece;
    let (kind, row, col) = (piece.kind.declared().unwrap_or(0) as u8, row as u8, col as u8);
    let ([many, layers], [high, low]) =
        (piece.layers.to_be_bytes(), piece.countdown.unwrap_or(0).to_be_bytes());
    if !rules.has(Switch::DigestsHoldManyLayers) {
        return bytes
            .extend_from_slice(&[kind, row, col, size.rows, size.cols, layers, 0, 0, high, low]);
    }
    bytes.extend_from_slice(&[kind, row, col, size.rows, size.cols, many, layers, high, low]);
    if traits.colors != 0 {
        bytes.push(piece.colors);
    }
    if traits.counts_hits {
        bytes.extend_from_slice(&piece.times_hit.to_be_bytes());
    }
}
