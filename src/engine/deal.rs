//! Making a playable board by chance: the deal and the shuffle.

use super::canvas::{Canvas, Palette};
use super::stream::Stream;
use super::{Bitboard, Board, Color, Layer};

const MAX_TRIES: u32 = 64;
/// Putting down one tile in a deal takes about as long as this many cells of a step.
pub(super) const WORK_A_UNIT_OF_EFFORT: u64 = 4;

/// Fills the open cells of a board.
pub(super) struct Dealer<'a, B> {
    pub board: &'a mut Board<B>,
    pub open: B,
    pub canvas: Canvas,
    pub colors: u8,
    /// About how many tiles it has put down. The exact count is a rule, since it can end a game.
    pub effort: u64,
}

impl<'a, B: Bitboard> Dealer<'a, B> {
    pub fn new(board: &'a mut Board<B>, open: B, colors: u8) -> Self {
        Self { canvas: Canvas::new(board, open), board, open, colors, effort: 0 }
    }

    /// A dealer for the plain tiles of a board in play.
    pub fn for_shuffle(board: &'a mut Board<B>, colors: u8) -> Self {
        let plain = board.colored - board.specials() - board.covered_by(Layer::Lock);
        Self::new(board, plain, colors)
    }

    /// Gives the open cells fresh colours. Returns whether the board is playable.
    pub fn deal(&mut self, stream: &mut Stream) -> bool {
        let dealt = Palette::MAX >> (Color::COUNT - self.colors);
        (0..MAX_TRIES).any(|_| self.try_once(|fitting| draw_color(fitting & dealt, stream)))
            || self.search().is_ok()
    }

    /// Rearranges the open cells' tiles, or failing that deals. Leaves the board alone if it fails.
    pub fn shuffle(&mut self, stream: &mut Stream) -> bool {
        let before = self.board.clone();
        let bag: [u32; Color::COUNT as usize] = std::array::from_fn(|index| {
            (before.tiles_of(Color::new(index as u8)) & self.open).count()
        });
        let rearranged = (0..MAX_TRIES).any(|_| {
            let mut bag = bag;
            self.try_once(|fitting| draw_from_bag(&mut bag, fitting, stream))
        });
        let playable = rearranged || self.deal(stream);
        if !playable {
            *self.board = before;
        }
        playable
    }

    fn try_once(&mut self, mut choose: impl FnMut(Palette) -> Option<Color>) -> bool {
        self.canvas.empty_open_cells();
        self.effort += self.canvas.open.len() as u64;
        for index in 0..self.canvas.open.len() {
            let pos = self.canvas.open[index];
            let Some(color) = choose(self.canvas.fitting(pos)) else { return false };
            self.canvas.set(pos, Some(color));
        }
        self.canvas_is_playable()
    }

    /// Puts the full canvas on the board, and judges it.
    pub fn canvas_is_playable(&mut self) -> bool {
        self.canvas.copy_to(self.board, self.open);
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

fn draw_from_bag(bag: &mut [u32], palette: Palette, stream: &mut Stream) -> Option<Color> {
    let available = |bag: &[u32], index: usize| bag[index] * u32::from(palette >> index & 1);
    let total: u32 = (0..bag.len()).map(|index| available(bag, index)).sum();
    let drawn = (total > 0).then(|| stream.draw(total))?;
    let mut passed = 0;
    let index = (0..bag.len()).position(|index| {
        passed += available(bag, index);
        drawn < passed
    })?;
    bag[index] -= 1;
    Some(Color::new(index as u8))
}
