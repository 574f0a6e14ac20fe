//! How often each colour comes.

use super::Stream;
use crate::engine::grid::Pos;
use crate::engine::pieces::{Color, Palette};
use crate::engine::sort_by_rank;

/// A weight for each colour. Their sum is at most [`Weights::MAX_SUM`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Weights(pub [u32; Color::COUNT as usize]);

impl Weights {
    /// The most that one draw can choose among.
    pub const MAX_SUM: u32 = 1 << 16;

    pub fn even(colors: u8) -> Self {
        Self(std::array::from_fn(|index| u32::from(index < colors.into())))
    }

    pub fn of(&self, color: Color) -> u32 {
        self.0[usize::from(color.index())]
    }

    /// The colours that can come.
    #[inline]
    pub fn palette(&self) -> Palette {
        (0..Color::COUNT)
            .fold(0, |all, index| all | u8::from(self.0[usize::from(index)] > 0) << index)
    }

    #[inline]
    pub(super) fn draw_among(&self, allowed: Palette, stream: &mut Stream) -> Option<Color> {
        let weight = |index: usize| self.0[index] * u32::from(allowed >> index & 1);
        stream.weighted((0..self.0.len()).map(weight)).map(|index| Color::new(index as u8))
    }
}

/// The weights of a level, and of the regions that have their own deal. Each has some colour.
#[derive(Clone)]
pub struct Dealing {
    weights: Weights,
    /// How many colours there are, if they are the first ones and all weigh 1.
    even: Option<u8>,
    /// Each cell that has weights of its own, in reading order.
    regions: Box<[(Pos, Weights)]>,
}

impl Dealing {
    pub fn new(weights: Weights, mut regions: Vec<(Pos, Weights)>) -> Self {
        let colors = weights.palette().count_ones() as u8;
        sort_by_rank(&mut regions, |(pos, _)| pos.rank());
        let even = (weights == Weights::even(colors)).then_some(colors);
        Self { weights, even, regions: regions.into() }
    }

    #[inline]
    pub fn at(&self, pos: Pos) -> &Weights {
        let found = self.regions.binary_search_by_key(&pos, |&(pos, _)| pos);
        found.map_or(&self.weights, |index| &self.regions[index].1)
    }

    /// The colours that are dealt, if every cell takes each as often as any other.
    pub(super) fn even_palette(&self) -> Option<Palette> {
        (self.even.is_some() && self.regions.is_empty()).then(|| self.weights.palette())
    }

    /// A colour for a cell that no neighbour constrains.
    pub fn draw_at(&self, pos: Pos, stream: &mut Stream) -> Color {
        self.at(pos).draw_among(Palette::MAX, stream).expect("some colour has a weight")
    }

    /// How many colours the level has, if a draw of that many is a draw by its weights.
    #[inline]
    pub fn even(&self) -> Option<u8> {
        self.even
    }

    /// One of the level's colours.
    pub fn draw(&self, stream: &mut Stream) -> Color {
        self.weights.draw_among(Palette::MAX, stream).expect("some colour has a weight")
    }

    /// The first of the level's colours after this one, going round.
    pub fn after(&self, color: Color) -> Color {
        let mut later = (1..=Color::COUNT).map(|ahead| Color::new(color.index() + ahead));
        later.find(|&next| self.weights.of(next) > 0).expect("some colour has a weight")
    }

    /// Whether a new tile, or a dealt one, can have this colour.
    pub fn has(&self, color: Color) -> bool {
        self.weights.of(color) > 0 || self.regions.iter().any(|(_, own)| own.of(color) > 0)
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.regions)
    }
}
