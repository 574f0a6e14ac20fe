//! "Deal" and "Shuffle".

use super::board::{Board, Piece};
use super::level::Level;
use super::matches::fits;
use super::search::search;
use super::stream::Stream;
use super::swaps::is_playable;

const TRIES: usize = 64;

/// How a deal or a shuffle came by its board. The engine does not tell, so tests ask the twin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    SameTiles,
    FreshColors,
    Search,
    Failed,
}

/// Fills the empty cells of `open`.
pub fn deal(
    level: &Level,
    open: &Board,
    stream: &mut Stream,
    effort: &mut usize,
) -> Option<(Board, Method)> {
    let colors: Vec<usize> = (0..level.colors).collect();
    (0..TRIES)
        .find_map(|_| try_to_fill(level, open, Supply::Endless(colors.clone()), stream, effort))
        .map(|board| (board, Method::FreshColors))
        .or_else(|| Some((search(level, open, effort).ok()?, Method::Search)))
}

pub fn shuffle(
    level: &Level,
    board: &Board,
    stream: &mut Stream,
    effort: &mut usize,
) -> (Board, Method) {
    let mut open = board.clone();
    let mut bag = Vec::new();
    for pos in board.select(|_, cell| cell.is_plain()) {
        bag.extend(board[pos].color());
        open[pos].piece = Piece::Empty;
    }
    bag.sort();
    (0..TRIES)
        .find_map(|_| try_to_fill(level, &open, Supply::Bag(bag.clone()), stream, effort))
        .map(|board| (board, Method::SameTiles))
        .or_else(|| deal(level, &open, stream, effort))
        .unwrap_or_else(|| (board.clone(), Method::Failed))
}

/// The colours that a try chooses from, in order.
enum Supply {
    Endless(Vec<usize>),
    Bag(Vec<usize>),
}

fn try_to_fill(
    level: &Level,
    open: &Board,
    mut supply: Supply,
    stream: &mut Stream,
    effort: &mut usize,
) -> Option<Board> {
    *effort += open.holding(Piece::Empty).len();
    let mut board = open.clone();
    for pos in open.holding(Piece::Empty) {
        let fitting: [bool; 8] = std::array::from_fn(|color| fits(level, &mut board, pos, color));
        let (Supply::Endless(colors) | Supply::Bag(colors)) = &supply;
        let list: Vec<usize> = colors.iter().copied().filter(|&color| fitting[color]).collect();
        if list.is_empty() {
            return None;
        }
        let color = list[stream.draw(list.len())];
        board[pos].piece = Piece::Color(color);
        if let Supply::Bag(tiles) = &mut supply {
            tiles.remove(tiles.binary_search(&color).unwrap());
        }
    }
    is_playable(level, &board).then_some(board)
}
