//! Making a playable board: by chance in the deal and the shuffle, and without it in the search.

mod deal_grid;
mod search;
mod stream;
mod weights;

pub use search::Unplayable;
pub use stream::Stream;
pub use weights::{Dealing, Weights};

use self::deal_grid::DealGrid;
use super::board::Board;
use super::grid::{Bitboard, Pos};
use super::pieces::{Color, Palette};

const MAX_TRIES: u32 = 64;

/// Fills the open cells of a board.
pub struct Dealer<'a, B> {
    board: &'a mut Board<B>,
    open: B,
    grid: DealGrid,
    dealing: &'a Dealing,
    /// About how many tiles it has put down. The exact count is a rule, since it can end a game.
    pub effort: u64,
}

impl<'a, B: Bitboard> Dealer<'a, B> {
    pub fn new(board: &'a mut Board<B>, open: B, dealing: &'a Dealing) -> Self {
        Self { grid: DealGrid::new(board, open), board, open, dealing, effort: 0 }
    }

    /// Gives the open cells fresh colours. Returns whether the board is playable.
    pub fn deal(&mut self, stream: &mut Stream) -> bool {
        let dealing = self.dealing;
        let even = dealing.even_palette();
        let by_chance = (0..MAX_TRIES).any(|_| match even {
            Some(dealt) => self.try_once(|_, fitting| draw_color(fitting & dealt, stream)),
            None => self.try_once(|pos, fitting| dealing.at(pos).draw_among(fitting, stream)),
        });
        by_chance || self.search().is_ok()
    }

    /// Rearranges the open cells' tiles, or failing that deals. Returns whether the board is playable.
    pub fn shuffle(&mut self, stream: &mut Stream) -> bool {
        let count = |index| (self.board.tiles_of(Color::new(index as u8)) & self.open).count();
        let bag = Weights(std::array::from_fn(count));
        let rearranged = (0..MAX_TRIES).any(|_| {
            let mut bag = bag;
            self.try_once(|_, fitting| {
                let color = bag.draw_among(fitting, stream)?;
                bag.0[usize::from(color.index())] -= 1;
                Some(color)
            })
        });
        rearranged || self.deal(stream)
    }

    fn try_once(&mut self, mut choose: impl FnMut(Pos, Palette) -> Option<Color>) -> bool {
        self.grid.empty_open_cells();
        self.effort += self.grid.open.len() as u64;
        for index in 0..self.grid.open.len() {
            let pos = self.grid.open[index];
            let Some(color) = choose(pos, self.grid.fitting(pos)) else { return false };
            self.grid.set(pos, Some(color));
        }
        self.grid_is_playable()
    }

    /// Puts the full grid on the board, and judges it.
    fn grid_is_playable(&mut self) -> bool {
        self.grid.copy_to(self.board, self.open);
        self.board.check_playable()
    }
}

/// For each palette: its colours in order, and after them how many there are.
static PALETTES: [[u8; 9]; 256] = {
    let mut table = [[0; 9]; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        let (palette, color) = (entry / 8, entry % 8);
        if palette >> color & 1 == 1 {
            table[palette][table[palette][8] as usize] = color as u8;
            table[palette][8] += 1;
        }
        entry += 1;
    }
    table
};

#[inline]
fn draw_color(palette: Palette, stream: &mut Stream) -> Option<Color> {
    let [colors @ .., count] = &PALETTES[usize::from(palette)];
    (*count > 0).then(|| Color::new(colors[stream.draw((*count).into()) as usize]))
}
