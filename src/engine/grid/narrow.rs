//! Bitboards that fit one integer.
//!
//! A column is `SIDE` consecutive bits with row 0 lowest, so that a carry runs downward as a tile
//! does. Column 0 is the highest, so that descending bits are the order of refills.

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
                let mut left = self.0;
                for _ in 0..self.count().checked_sub(index + 1)? {
                    left &= left - 1;
                }
                Some(Self::pos(left.trailing_zeros()))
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
            fn eight_from(&self, start: Pos) -> u64 {
                let row = self.0 >> start.row & Self::TOP_ROW;
                if $side == 8 {
                    return (row as u64).swap_bytes();
                }
                (start.col..$side.min(start.col + 8)).fold(0, |bytes, col| {
                    let member = u64::from(Self(row).contains(Pos::new(0, col)));
                    bytes | member << (8 * (col - start.col))
                })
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

#[cfg(not(target_family = "wasm"))]
narrow! {
    /// Boards up to 8 x 8.
    Small, u64, 8
}
narrow! {
    /// Boards up to 11 x 11.
    Medium, u128, 11
}
