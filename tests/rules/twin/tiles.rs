//! Tiles and their specials.

use serde_json::Value;

pub const COLORS: [char; 8] = ['R', 'G', 'B', 'Y', 'P', 'O', 'W', 'N'];

pub fn color_of(letter: char) -> usize {
    COLORS.iter().position(|&known| known == letter).unwrap()
}

pub fn color_from_json(letter: &Value) -> Option<usize> {
    letter.as_str().map(|letter| color_of(letter.parse().unwrap()))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tile {
    Hole,
    /// The cell has no tile, though it may have a body.
    Absent,
    /// A deal, a shuffle or the draw of a new thing has yet to decide it.
    Undecided,
    Color(usize),
    Rainbow,
    /// One other than the rainbow.
    PowerUp,
    Drop,
}

impl Tile {
    pub fn letter(self) -> char {
        match self {
            Self::Hole => '.',
            Self::Absent => '_',
            Self::Undecided => '#',
            Self::Color(color) => COLORS[color],
            Self::Rainbow => '*',
            Self::PowerUp => '!',
            Self::Drop => '@',
        }
    }

    pub fn from_letter(letter: char) -> Self {
        match letter {
            '.' => Self::Hole,
            '_' | '&' | '=' => Self::Absent,
            '#' => Self::Undecided,
            '*' => Self::Rainbow,
            '@' => Self::Drop,
            _ => Self::Color(color_of(letter)),
        }
    }

    pub fn color(self) -> Option<usize> {
        match self {
            Self::Color(color) => Some(color),
            _ => None,
        }
    }
}

/// Numbered as in a digest.
#[derive(Clone, Copy, PartialEq)]
pub enum Special {
    Row = 1,
    Column = 2,
    Bomb = 3,
    Seeker = 4,
    Rainbow = 5,
}

impl Special {
    const ALL: [Self; 5] = [Self::Row, Self::Column, Self::Bomb, Self::Seeker, Self::Rainbow];

    pub fn from_json(name: &Value) -> Option<Self> {
        Self::ALL.into_iter().find(|special| name == special.name())
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Bomb => "bomb",
            Self::Seeker => "seeker",
            Self::Rainbow => "rainbow",
        }
    }

    /// Its name in `allow_specials` and in combinations.
    pub fn sort(self) -> &'static str {
        if matches!(self, Self::Row | Self::Column) { "line" } else { self.name() }
    }

    /// Whether a goal of that name counts it.
    pub fn is_called(self, name: &str) -> bool {
        self.name() == name || self.sort() == name
    }

    /// The tile that it shows as, unless it goes on one with a colour.
    pub fn colorless_tile(self, power_ups: bool) -> Option<Tile> {
        if self == Self::Rainbow { Some(Tile::Rainbow) } else { power_ups.then_some(Tile::PowerUp) }
    }
}
