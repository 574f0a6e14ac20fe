//! What a cell shows.

/// A set of colours, one bit each.
pub type Palette = u8;

/// One of the eight colours.
///
/// ```
/// let blue = match3::Color::from_letter('B').unwrap();
/// assert_eq!((blue.index(), blue.letter()), (2, 'B'));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(u8);

impl Color {
    pub(crate) const COUNT: u8 = 8;

    pub(crate) const fn new(index: u8) -> Self {
        Self(index % Self::COUNT)
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }

    /// The palette of this colour alone.
    pub(crate) const fn bit(self) -> Palette {
        1 << self.0
    }

    pub(crate) fn all_in(palette: Palette) -> impl Iterator<Item = Self> {
        Self::all().filter(move |color| palette & color.bit() != 0)
    }

    /// The colour with this letter of `RGBYPOWN`.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::all().find(|color| color.letter() == letter)
    }

    /// Its place in `RGBYPOWN`.
    pub const fn index(self) -> u8 {
        self.0
    }

    /// Its letter in a board's rows.
    pub fn letter(self) -> char {
        Tile::Colored(self).character()
    }
}

/// What a cell shows: one character of a board's rows.
///
/// ```
/// use match3::Tile;
///
/// assert_eq!(Tile::Drop.character(), '@');
/// assert_eq!(Tile::Drop.color(), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tile {
    /// A tile with a colour, which may be a special too.
    Colored(Color),
    /// No part of the board.
    Hole,
    /// In a level, a cell that waits for the deal.
    Undealt,
    /// The special that takes a whole colour.
    Rainbow,
    /// A tile to bring to an exit.
    Drop,
    /// A crate, in place of a tile.
    Crate,
    /// No tile, for now.
    Empty,
    /// A piece of the level's own, in place of a tile.
    Body,
    /// A special with no colour.
    PowerUp,
}

impl Tile {
    /// Indexed by [`Tile::code`].
    pub(crate) const CHARACTERS: &'static [u8; 16] = b"RGBYPOWN.#*@=_&!";

    pub(crate) const fn code(self) -> u8 {
        match self {
            Self::Colored(color) => color.0,
            Self::Hole => 8,
            Self::Undealt => 9,
            Self::Rainbow => 10,
            Self::Drop => 11,
            Self::Crate => 12,
            Self::Empty => 13,
            Self::Body => 14,
            Self::PowerUp => 15,
        }
    }

    /// The tile that shows as this character.
    pub fn from_character(character: char) -> Option<Self> {
        use Tile::*;
        let colorless = [Hole, Undealt, Rainbow, Drop, Crate, Empty, Body, PowerUp];
        Color::all().map(Colored).chain(colorless).find(|tile| tile.character() == character)
    }

    /// Its character in a board's rows.
    pub fn character(self) -> char {
        Self::CHARACTERS[usize::from(self.code())].into()
    }

    /// Its colour, if it has one.
    pub fn color(self) -> Option<Color> {
        match self {
            Self::Colored(color) => Some(color),
            _ => None,
        }
    }
}
