//! What a cell can hold.

/// Declares an enum whose variants each have one name, shared by JSON, SQL and the docs.
macro_rules! named {
    ($(#[$meta:meta])* pub enum $enum:ident { $($(#[$doc:meta])* $variant:ident = $name:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $enum { $($(#[$doc])* $variant,)+ }

        // Not every enum is read back or listed.
        #[allow(dead_code)]
        impl $enum {
            pub(crate) const ALL: &'static [Self] = &[$(Self::$variant,)+];

            /// The name that JSON uses.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)+ }
            }

            pub(crate) fn named(name: &str) -> Option<Self> {
                match name { $($name => Some(Self::$variant),)+ _ => None }
            }
        }
    };
}
pub(crate) use named;

/// One of the eight colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(u8);

impl Color {
    pub const COUNT: u8 = 8;

    pub const fn new(index: u8) -> Self {
        Self(index % Self::COUNT)
    }

    pub const fn index(self) -> u8 {
        self.0
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }

    pub fn letter(self) -> char {
        Symbol::Tile(self).character()
    }
}

/// A cell as the notation shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Tile(Color),
    Hole,
    /// A cell that waits for the deal.
    Open,
    Rainbow,
    Drop,
    Crate,
}

impl Symbol {
    /// Indexed by [`Symbol::code`], and padded so that any four bits are in range.
    pub const CHARACTERS: &'static [u8; 16] = b"RGBYPOWN.#*@=???";

    pub const fn code(self) -> u8 {
        match self {
            Self::Tile(color) => color.0,
            Self::Hole => 8,
            Self::Open => 9,
            Self::Rainbow => 10,
            Self::Drop => 11,
            Self::Crate => 12,
        }
    }

    pub fn character(self) -> char {
        Self::CHARACTERS[usize::from(self.code())].into()
    }
}

named! {
    pub enum Special {
        Row = "row",
        Column = "column",
        Bomb = "bomb",
        Seeker = "seeker",
        Rainbow = "rainbow",
    }
}

impl Special {
    /// Its digit in a digest, and its mark on a board.
    pub const fn code(self) -> u8 {
        self as u8 + 1
    }

    pub fn from_code(code: u8) -> Option<Self> {
        Self::ALL.get(usize::from(code).wrapping_sub(1)).copied()
    }
}
