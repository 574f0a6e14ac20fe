//! A board of any width. Each width is a copy of the rules, so a module that is downloaded has only the widest.

use super::{Board, Pieces};
#[cfg(not(target_family = "wasm"))]
use crate::engine::grid::Medium;
use crate::engine::grid::{Bitboard, Size, Small, Swap, Wide};

/// A board on the narrowest bitboard that fits it.
#[derive(Clone)]
pub enum AnyBoard {
    #[cfg(not(target_family = "wasm"))]
    Small(Board<Small>),
    #[cfg(not(target_family = "wasm"))]
    Medium(Box<Board<Medium>>),
    Wide(Box<Board<Wide>>),
}

/// Runs `$body`, compiled once for each width, on a reference to the board in an [`AnyBoard`].
macro_rules! on_board {
    ($any:expr, $board:ident => $body:expr) => {
        match $any {
            #[cfg(not(target_family = "wasm"))]
            $crate::engine::AnyBoard::Small($board) => $body,
            #[cfg(not(target_family = "wasm"))]
            $crate::engine::AnyBoard::Medium($board) => $body,
            $crate::engine::AnyBoard::Wide($board) => $body,
        }
    };
}
pub(crate) use on_board;

impl AnyBoard {
    pub fn size(&self) -> Size {
        on_board!(self, board => board.size)
    }

    pub fn legal_swaps(&self) -> Vec<Swap> {
        let mut swaps = Vec::new();
        on_board!(self, board => board.swaps.for_each(|swap| swaps.push(swap)));
        swaps
    }

    /// What a step costs, in cells: a bitboard works on all of its own, used or not.
    pub fn step_cost(&self) -> u64 {
        fn of<B: Bitboard>(_: &Board<B>) -> u64 {
            u64::from(B::SIDE).pow(2)
        }
        on_board!(self, board => of(board))
    }

    /// The memory that it holds beyond its own size.
    pub fn heap_bytes(&self) -> usize {
        fn of<B: Bitboard>(board: &Board<B>) -> usize {
            let boxed = if B::SIDE > Small::SIDE { size_of_val(board) } else { 0 };
            boxed + board.pieces.as_deref().map_or(0, Pieces::heap_bytes)
        }
        on_board!(self, board => of(board))
    }
}
