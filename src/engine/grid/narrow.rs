//! Bitboards that fit one integer.
//!
//! A column is `SIDE` consecutive bits with row 0 lowest, so that a carry runs downward as a tile
//! does. Column 0 is the highest, so that descending bits are the order of refills.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, BitXor, Sub};

use super::{Bitboard, Pos, Size};

macro_rules! narrow {
    ($(#[$doc:meta])* $name:ident, $word:ty, $side:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub struct $name($word);

        impl $name {
            const SQUARE: $word = <$word>::MAX >> (<$word>::BITS - $side * $side);
            const LAST_COLUMN: $word = (1 << $side) - 1;
            const TOP_ROW: $word = Self::SQUARE / Self::LAST_COLUMN;

            #[inline(always)]
            fn bit(pos: Pos) -> u32 {
                (($side - 1 - pos.col) * $side + pos.row) as u32
            }

            #[inline(always)]
            fn pos(bit: u32) -> Pos {
                Pos::new((bit % $side) as i32, $side - 1 - (bit / $side) as i32)
            }

            /// One bit for each row that has a member.
            #[inline]
            fn rows_in_use(self) -> $word {
                let mut folded = self.0;
                for columns in [8, 4, 2, 1] {
                    folded |= folded.checked_shr(columns * $side).unwrap_or(0);
                }
                folded & Self::LAST_COLUMN
            }
        }

        impl Bitboard for $name {
            const SIDE: u8 = $side;
            const EMPTY: Self = Self(0);
            const ALL: Self = Self(Self::SQUARE);

            #[inline(always)]
            fn contains(&self, pos: Pos) -> bool {
                self.0 >> Self::bit(pos) & 1 == 1
            }

            #[inline(always)]
            fn flip_if(&mut self, pos: Pos, wanted: bool) {
                self.0 ^= (1 << Self::bit(pos)) & <$word>::from(wanted).wrapping_neg();
            }

            #[inline(always)]
            fn is_empty(&self) -> bool {
                self.0 == 0
            }

            #[inline(always)]
            fn count(&self) -> u32 {
                self.0.count_ones()
            }

            #[inline]
            fn row(row: i32) -> Self {
                Self(Self::TOP_ROW << row)
            }

            #[inline]
            fn column(col: i32) -> Self {
                Self(Self::LAST_COLUMN << Self::bit(Pos::new(0, col)))
            }

            fn rectangle(corner: Pos, size: Size) -> Self {
                let column: $word = (1 << size.rows) - 1;
                let columns = (0..size.cols.into()).map(|right| column << Self::bit(corner.offset((0, right))));
                Self(columns.fold(0, BitOr::bitor))
            }

            #[inline(always)]
            fn at(self, down: i32, right: i32) -> Self {
                let rows_kept = match down {
                    0.. => Self::LAST_COLUMN >> down,
                    _ => Self::LAST_COLUMN << -down & Self::LAST_COLUMN,
                };
                let shifted = match down - right * $side {
                    distance @ 0.. => self.0 >> distance,
                    distance => self.0 << -distance,
                };
                Self(shifted & (rows_kept * Self::TOP_ROW))
            }

            #[inline(always)]
            fn above(self) -> Self {
                let mut above = self.at(1, 0);
                above = above | above.at(1, 0);
                above = above | above.at(2, 0);
                above = above | above.at(4, 0);
                if $side > 9 { above | above.at(8, 0) } else { above }
            }

            #[inline(always)]
            fn split_at_tops(self) -> (Self, Self) {
                let bottom = Self::TOP_ROW << ($side - 1);
                let rest = Self::SQUARE ^ bottom;
                // A member's carry reaches the bottom of its column, and only a column that has one may borrow.
                let in_use = (((self.0 & rest) + rest) | self.0) & bottom;
                let less = self.0 - (in_use >> ($side - 1));
                (Self(less & !self.0), Self(less & self.0))
            }

            #[inline(always)]
            fn fall_past(self, closed: Self) -> Self {
                Self((self.0 << 1).wrapping_add(closed.0) & !closed.0)
            }

            #[inline(always)]
            fn for_each(self, mut visit: impl FnMut(Pos)) {
                let mut left = self.0;
                while let Some(bit) = left.checked_ilog2() {
                    left ^= 1 << bit;
                    visit(Self::pos(bit));
                }
            }

            #[inline]
            fn nth(self, index: u32) -> Option<Pos> {
                // Whatever is a matter of chance here is chosen without a branch, which would be mispredicted.
                let (low, high) = (self.0 as u64, self.0.checked_shr(64).unwrap_or(0) as u64);
                let (mut left, first_bit, from_top) = select_unpredictable(
                    index < high.count_ones(),
                    (high, 64, index),
                    (low, 0, index.wrapping_sub(high.count_ones())),
                );
                let mut below = left.count_ones().checked_sub(from_top + 1)?;
                loop {
                    for _ in 0..6 {
                        left &= left - u64::from(below > 0);
                        below = below.saturating_sub(1);
                    }
                    if below == 0 {
                        return Some(Self::pos(first_bit + left.trailing_zeros()));
                    }
                }
            }

            #[inline(always)]
            fn any_one(self) -> Self {
                Self(self.0 & self.0.wrapping_neg())
            }

            #[inline]
            fn first(self) -> Option<Pos> {
                (self.0 != 0).then(|| {
                    let row = Self::TOP_ROW << self.rows_in_use().trailing_zeros();
                    Self::pos((self.0 & row).ilog2())
                })
            }

            #[inline]
            fn last(self) -> Option<Pos> {
                let row = Self::TOP_ROW << self.rows_in_use().checked_ilog2()?;
                Some(Self::pos((self.0 & row).trailing_zeros()))
            }

            #[inline(always)]
            fn spell_row<const BITS: usize>(planes: &[Self; BITS], row: u8, letters: &mut [u8], spell: impl Fn(u8) -> u8) {
                // Each column's bits have room for its whole number.
                let numbers = (0..BITS).fold(0, |all, bit| all | (planes[bit].0 >> row & Self::TOP_ROW) << bit);
                for col in 0..$side {
                    let Some(letter) = letters.get_mut(col as usize) else { return };
                    *letter = spell((numbers >> Self::bit(Pos::new(0, col))) as u8);
                }
            }

            #[inline(always)]
            fn number_each<const BITS: usize>(self, planes: &mut [Self; BITS], next: impl FnMut() -> u8) {
                // The lowest member is far quicker to find than the highest, so the numbers are given out last first.
                let (mut left, mut numbers) = (self.0, [0; $side * $side]);
                let numbers = &mut numbers[..self.count() as usize];
                numbers.fill_with(next);
                for &number in numbers.iter().rev() {
                    let member = Self(left).any_one().0;
                    left ^= member;
                    for (bit, plane) in planes.iter_mut().enumerate() {
                        plane.0 |= member & <$word>::from(number >> bit & 1).wrapping_neg();
                    }
                }
            }

            #[inline(always)]
            fn exchange<const BITS: usize>(planes: &mut [Self; BITS], a: Pos, b: Pos) {
                let (a, b): ($word, $word) = (1 << Self::bit(a), 1 << Self::bit(b));
                for plane in planes {
                    let differs = (plane.0 & a == 0) != (plane.0 & b == 0);
                    plane.0 ^= (a | b) & <$word>::from(differs).wrapping_neg();
                }
            }
        }

        narrow!(@operator $name, BitAnd, bitand, |a, b| a & b);
        narrow!(@operator $name, BitOr, bitor, |a, b| a | b);
        narrow!(@operator $name, BitXor, bitxor, |a, b| a ^ b);
        narrow!(@operator $name, Sub, sub, |a, b| a & !b);
    };
    (@operator $name:ident, $trait:ident, $method:ident, |$a:ident, $b:ident| $result:expr) => {
        impl $trait for $name {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($result)
            }
        }
    };
}

narrow! {
    /// Boards up to 8 x 8.
    Small, u64, 8
}
narrow! {
    /// Boards up to 11 x 11.
    Medium, u128, 11
}
