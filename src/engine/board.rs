//! A position: which cells exist and what each holds.

use super::bitboard::{Medium, Small, Wide};
use super::planes::Planes;
use super::swaps::Swaps;
use super::{Bitboard, Color, Pos, Size, Special, Swap, Symbol, named};

named! {
    /// The pieces that come in layers, by the name that a step's `hits` give them.
    pub enum Layer {
        Jelly = "jelly",
        Lock = "lock",
        Crate = "crate",
    }
}

impl Layer {
    /// The field of a level or a board that holds it.
    pub const fn field(self) -> &'static str {
        match self {
            Self::Jelly => "jelly",
            Self::Lock => "locks",
            Self::Crate => "crates",
        }
    }
}

#[derive(Clone)]
pub struct Board<B> {
    pub size: Size,
    pub(super) squares_match: bool,
    /// Everything but the holes.
    pub(super) cells: B,
    pub(super) colored: B,
    /// 0 outside `colored`.
    pub(super) colors: Planes<B, 3>,
    /// Kept current between turns, since ending one turn and checking the next both need it.
    pub(super) swaps: Swaps<B>,
    /// Absent from a board of plain tiles, which then pays nothing for them.
    pub(super) pieces: Option<Box<Pieces<B>>>,
}

#[derive(Clone)]
pub(super) struct Pieces<B> {
    /// What a tile is besides its colour: a special's code, or [`DROP`]. Marks move with tiles.
    pub marks: Planes<B, 3>,
    pub jelly: Planes<B, 4>,
    pub locks: Planes<B, 4>,
    pub crates: Planes<B, 4>,
    /// The lowest cell of each column.
    pub exits: B,
}

pub(super) const DROP: u8 = 6;

impl<B: Bitboard> Pieces<B> {
    pub fn none_on(cells: B) -> Self {
        Self {
            marks: Planes::ZERO,
            jelly: Planes::ZERO,
            locks: Planes::ZERO,
            crates: Planes::ZERO,
            exits: cells - cells.above(),
        }
    }

    #[inline]
    pub fn drops(&self) -> B {
        // No special's code has both high bits.
        self.marks.0[1] & self.marks.0[2]
    }

    #[inline]
    pub fn specials(&self) -> B {
        self.marks.nonzero() - self.drops()
    }

    #[inline]
    pub fn rainbows(&self) -> B {
        self.marks.holding(Special::Rainbow.code(), self.marks.0[0])
    }

    /// The cells whose content neither swaps nor falls.
    #[inline]
    pub fn immovable(&self) -> B {
        self.locks.nonzero() | self.crates.nonzero()
    }

    pub fn layer(&self, layer: Layer) -> &Planes<B, 4> {
        match layer {
            Layer::Jelly => &self.jelly,
            Layer::Lock => &self.locks,
            Layer::Crate => &self.crates,
        }
    }
}

impl<B: Bitboard> Board<B> {
    #[inline]
    pub(super) fn among_pieces(&self, cells: impl FnOnce(&Pieces<B>) -> B) -> B {
        self.pieces.as_deref().map_or(B::EMPTY, cells)
    }

    /// The cells whose content can swap and fall.
    #[inline]
    pub fn movable(&self) -> B {
        self.cells - self.among_pieces(Pieces::immovable)
    }

    /// The cells that hold nothing: those of a level that wait for the deal.
    pub(super) fn open(&self) -> B {
        let colorless = self.among_pieces(|p| p.rainbows() | p.drops() | p.crates.nonzero());
        self.cells - self.colored - colorless
    }

    pub fn drops(&self) -> B {
        self.among_pieces(Pieces::drops)
    }

    pub fn specials(&self) -> B {
        self.among_pieces(Pieces::specials)
    }

    pub fn covered_by(&self, layer: Layer) -> B {
        self.among_pieces(|pieces| pieces.layer(layer).nonzero())
    }

    pub fn layers_at(&self, layer: Layer, pos: Pos) -> u8 {
        self.pieces.as_ref().map_or(0, |pieces| pieces.layer(layer).get(pos))
    }

    #[inline]
    pub(super) fn tiles_of(&self, color: Color) -> B {
        self.colors.holding(color.index(), self.colored)
    }

    pub fn color_at(&self, pos: Pos) -> Option<Color> {
        self.colored.contains(pos).then(|| Color::new(self.colors.get(pos)))
    }

    pub fn special_at(&self, pos: Pos) -> Option<Special> {
        Special::from_code(self.pieces.as_ref()?.marks.get(pos))
    }

    /// The tiles whose neighbour at this offset has their colour.
    #[inline(always)]
    pub(super) fn alike(&self, down: i32, right: i32) -> B {
        let [low, middle, high] = self.colors.0;
        let differ = (low ^ low.at(down, right))
            | (middle ^ middle.at(down, right))
            | (high ^ high.at(down, right));
        (self.colored & self.colored.at(down, right)) - differ
    }

    #[inline]
    pub(super) fn remove_colors(&mut self, cells: B) {
        self.colored = self.colored - cells;
        self.colors.fill(cells, 0);
    }

    #[inline]
    pub(super) fn exchange(&mut self, Swap { from, to }: Swap) {
        self.colors.exchange(from, to);
        if let Some(pieces) = &mut self.pieces {
            pieces.marks.exchange(from, to);
            let differ = self.colored.contains(from) != self.colored.contains(to);
            self.colored.flip_if(from, differ);
            self.colored.flip_if(to, differ);
        }
    }

    /// Appends every cell's character, in reading order.
    pub fn write_tiles(&self, out: &mut Vec<u8>) {
        let [low, middle, high] = self.colors.0;
        let mut symbols = Planes([low, middle, high, B::ALL - self.cells]);
        symbols.fill(self.open(), Symbol::Open.code());
        if let Some(pieces) = &self.pieces {
            symbols.fill(pieces.rainbows(), Symbol::Rainbow.code());
            symbols.fill(pieces.drops(), Symbol::Drop.code());
            symbols.fill(pieces.crates.nonzero(), Symbol::Crate.code());
        }
        symbols.spell(self.size, Symbol::CHARACTERS, out);
    }

    /// Appends every cell's count of layers as a digit, in reading order.
    pub fn write_layer(&self, layer: Layer, out: &mut Vec<u8>) {
        let layers = self.pieces.as_ref().map_or(Planes::ZERO, |pieces| *pieces.layer(layer));
        layers.spell(self.size, DIGITS, out);
    }

    /// Appends every cell's [`Special::code`] as a digit, in reading order.
    pub fn write_specials(&self, out: &mut Vec<u8>) {
        let mut marks = self.pieces.as_ref().map_or(Planes::ZERO, |pieces| pieces.marks);
        marks.fill(self.drops(), 0);
        marks.spell(self.size, DIGITS, out);
    }
}

const DIGITS: &[u8; 16] = b"0123456789??????";

/// A board on the narrowest bitboard that fits it.
#[derive(Clone)]
pub enum AnyBoard {
    Small(Board<Small>),
    Medium(Box<Board<Medium>>),
    Wide(Box<Board<Wide>>),
}

/// Runs `$body`, compiled once for each width, on a reference to the board in an [`AnyBoard`].
macro_rules! on_board {
    ($any:expr, $board:ident => $body:expr) => {
        match $any {
            $crate::engine::AnyBoard::Small($board) => $body,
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

    /// What a step costs, in cells: a bitboard works on all of its own, used or not.
    pub fn step_cost(&self) -> u64 {
        fn of<B: Bitboard>(_: &Board<B>) -> u64 {
            u64::from(B::SIDE).pow(2)
        }
        on_board!(self, board => of(board))
    }

    /// The memory that it holds beyond its own size.
    #[cfg(feature = "server")]
    pub fn heap_bytes(&self) -> usize {
        let pieces = on_board!(self, board => board.pieces.as_deref().map_or(0, size_of_val));
        match self {
            Self::Small(_) => pieces,
            Self::Medium(board) => pieces + size_of_val(&**board),
            Self::Wide(board) => pieces + size_of_val(&**board),
        }
    }
}
