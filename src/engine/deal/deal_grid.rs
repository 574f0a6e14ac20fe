//! A board being filled one cell at a time, for the deal, the search and the shuffle.

use crate::engine::board::Board;
use crate::engine::grid::{Bitboard, Pos, Size};
use crate::engine::pieces::{Color, Palette};

/// The margin lets a cell look two steps in any direction without a test for the edge.
const MARGIN: usize = 2;
const STRIDE: usize = Size::MAX_SIDE as usize + 2 * MARGIN;

pub struct DealGrid {
    /// Each cell's colour as a palette of one, or of none.
    paint: [Palette; STRIDE * STRIDE],
    squares_match: bool,
    /// The cells to fill, in reading order.
    pub open: Vec<Pos>,
}

impl DealGrid {
    /// The board's tiles, without hidden ones and those on the `open` cells.
    pub fn new<B: Bitboard>(board: &Board<B>, open: B) -> Self {
        let mut grid = Self {
            paint: [0; STRIDE * STRIDE],
            squares_match: board.squares_match,
            open: Vec::with_capacity(board.size.area()),
        };
        board
            .size
            .positions()
            .filter(|&pos| open.contains(pos))
            .for_each(|pos| grid.open.push(pos));
        (board.shown() - open).for_each(|pos| grid.set(pos, board.color_at(pos)));
        grid
    }

    #[inline]
    fn index(pos: Pos) -> usize {
        (pos.row + MARGIN as i32) as usize * STRIDE + (pos.col + MARGIN as i32) as usize
    }

    /// `pos` may be up to two cells off the board.
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<Color> {
        self.paint[Self::index(pos)].checked_ilog2().map(|index| Color::new(index as u8))
    }

    #[inline]
    pub fn set(&mut self, pos: Pos, color: Option<Color>) {
        self.paint[Self::index(pos)] = color.map_or(0, |color| 1 << color.index());
    }

    pub fn empty_open_cells(&mut self) {
        for &pos in &self.open {
            self.paint[Self::index(pos)] = 0;
        }
    }

    /// The colours that would make no match at `pos`.
    #[inline]
    pub fn fitting(&self, pos: Pos) -> Palette {
        let around = &self.paint[Self::index(pos) - 2 * STRIDE..][..=4 * STRIDE];
        let at =
            |down: isize, right: isize| around[((down + 2) * STRIDE as isize + right) as usize];
        let (up, down, left, right) = (at(-1, 0), at(1, 0), at(0, -1), at(0, 1));
        let mut matching = (left & (at(0, -2) | right))
            | (right & at(0, 2))
            | (up & (at(-2, 0) | down))
            | (down & at(2, 0));
        if self.squares_match {
            matching |= up & ((left & at(-1, -1)) | (right & at(-1, 1)));
            matching |= down & ((left & at(1, -1)) | (right & at(1, 1)));
        }
        !matching
    }

    pub fn fits(&self, pos: Pos, color: Color) -> bool {
        self.fitting(pos) >> color.index() & 1 == 1
    }

    /// Gives the open cells of `board` their colours here. All of them must have one.
    pub fn copy_to<B: Bitboard>(&self, board: &mut Board<B>, open: B) {
        board.remove_colors(open);
        // A copy stays in registers, where the board's own planes would be stored after every cell.
        let mut colors = board.colors;
        for &pos in &self.open {
            colors.put(pos, self.paint[Self::index(pos)].trailing_zeros() as u8);
        }
        (board.colors, board.colored) = (colors, board.colored | open);
    }
}
