//! Specials, and the blasts that they make.

use crate::engine::named;

named! {
    /// A tile that fires when it is hit.
    ///
    /// ```
    /// assert_eq!(match3::Special::Bomb.name(), "bomb");
    /// ```
    #[non_exhaustive]
    pub enum Special {
        /// Covers its row.
        Row = "row",
        /// Covers its column.
        Column = "column",
        /// Covers the 3 x 3 around it.
        Bomb = "bomb",
        /// Covers the cells beside it, and flies to one more.
        Seeker = "seeker",
        /// Covers every tile of one colour.
        Rainbow = "rainbow",
    }
}

impl Special {
    pub(crate) const COUNT: usize = Self::ALL.len();

    /// Its digit in a digest, and its code on a board, which has room for seven.
    pub(crate) const fn code(self) -> u8 {
        self as u8 + 1
    }

    pub(crate) fn from_code(code: u8) -> Option<Self> {
        Self::ALL.get(usize::from(code).wrapping_sub(1)).copied()
    }

    pub(crate) const fn family(self) -> SpecialFamily {
        match self {
            Self::Row | Self::Column => SpecialFamily::Line,
            Self::Bomb => SpecialFamily::Bomb,
            Self::Seeker => SpecialFamily::Seeker,
            Self::Rainbow => SpecialFamily::Rainbow,
        }
    }

    /// What it fires alone.
    pub(crate) const fn blast(self) -> BlastKind {
        match self {
            Self::Row => BlastKind::Row,
            Self::Column => BlastKind::Column,
            Self::Bomb => BlastKind::Bomb,
            Self::Seeker => BlastKind::Seeker,
            Self::Rainbow => BlastKind::Rainbow,
        }
    }
}

named! {
    /// A special, with `row` and `column` taken as one.
    pub enum SpecialFamily {
        Line = "line",
        Bomb = "bomb",
        Rainbow = "rainbow",
        Seeker = "seeker",
    }
}

/// The families of special that a level's matches can make.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Allowed(u8);

impl Allowed {
    pub fn has(self, family: SpecialFamily) -> bool {
        self.0 >> family as u8 & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl FromIterator<SpecialFamily> for Allowed {
    fn from_iter<I: IntoIterator<Item = SpecialFamily>>(families: I) -> Self {
        Self(families.into_iter().fold(0, |bits, family| bits | 1 << family as u8))
    }
}

named! {
    /// What fired: a special, a hammer, or two specials that were swapped.
    ///
    /// ```
    /// assert_eq!(match3::BlastKind::LineBomb.name(), "line_bomb");
    /// ```
    #[non_exhaustive]
    #[allow(missing_docs, reason = "the rules have a table of them")]
    pub enum BlastKind {
        Row = "row",
        Column = "column",
        Bomb = "bomb",
        Seeker = "seeker",
        Rainbow = "rainbow",
        Hammer = "hammer",
        LineLine = "line_line",
        LineBomb = "line_bomb",
        LineSeeker = "line_seeker",
        LineRainbow = "line_rainbow",
        BombBomb = "bomb_bomb",
        BombSeeker = "bomb_seeker",
        BombRainbow = "bomb_rainbow",
        SeekerSeeker = "seeker_seeker",
        SeekerRainbow = "seeker_rainbow",
        RainbowRainbow = "rainbow_rainbow",
    }
}

impl BlastKind {
    /// Whether two specials make it, by being swapped.
    pub(crate) fn is_a_combination(self) -> bool {
        self as u8 >= Self::LineLine as u8
    }

    /// Those that a piece can fire: they need no partner, and reach beyond their own cell.
    pub(crate) const OF_PIECES: [Self; 10] = {
        use BlastKind::*;
        [
            Row,
            Column,
            Bomb,
            Seeker,
            Rainbow,
            LineLine,
            LineBomb,
            BombBomb,
            SeekerSeeker,
            RainbowRainbow,
        ]
    };
}
