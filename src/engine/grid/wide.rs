//! The bitboard for any board: one word a column, with row 0 lowest.
//!
//! Each operation is the same on every word, which the compiler turns into vector instructions. In WebAssembly
//! every board is of this width, and the operations are called, not inlined, to keep the module small.

use std::array;
use std::ops::{BitAnd, BitOr, BitXor, Sub};

use super::{Bitboard, Pos, Size};

const SIDE: usize = 32;

/// Boards up to 32 x 32.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(16))]
pub struct Wide([u32; SIDE]);

impl Wide {
    #[inline(always)]
    fn by_column(column: impl Fn(usize) -> u32) -> Self {
        macro_rules! written_out {
            ($($col:literal)+) => { Self([$(column($col)),+]) };
        }
        // A build that is optimised for size vectorises no loop.
        if cfg!(target_family = "wasm") {
            written_out!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31)
        } else {
            Self(array::from_fn(column))
        }
    }

    #[inline(always)]
    fn map(&self, change: impl Fn(u32) -> u32) -> Self {
        Self::by_column(|col| change(self.0[col]))
    }

    #[inline(always)]
    fn zip(&self, other: &Self, combine: impl Fn(u32, u32) -> u32) -> Self {
        Self::by_column(|col| combine(self.0[col], other.0[col]))
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline)]
    fn rows_moved<const DOWN: i32>(&self) -> Self {
        self.map(|column| if DOWN >= 0 { column >> DOWN } else { column << -DOWN })
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline)]
    fn columns_moved<const RIGHT: isize>(&self) -> Self {
        Self::by_column(|col| *self.0.get(col.wrapping_add_signed(RIGHT)).unwrap_or(&0))
    }

    /// One bit for each row that has a member.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline)]
    fn rows_in_use(&self) -> u32 {
        let of = |start: usize| {
            self.0[start] | self.0[start + 1] | self.0[start + 2] | self.0[start + 3]
        };
        of(0) | of(4) | of(8) | of(12) | of(16) | of(20) | of(24) | of(28)
    }
}

impl Bitboard for Wide {
    const SIDE: u8 = SIDE as u8;
    const EMPTY: Self = Self([0; SIDE]);
    const ALL: Self = Self([u32::MAX; SIDE]);

    #[inline]
    fn contains(&self, pos: Pos) -> bool {
        self.0[pos.col as usize] >> pos.row & 1 == 1
    }

    #[inline]
    fn flip_if(&mut self, pos: Pos, wanted: bool) {
        self.0[pos.col as usize] ^= u32::from(wanted) << pos.row;
    }

    #[inline]
    fn is_empty(&self) -> bool {
        self.rows_in_use() == 0
    }

    fn count(&self) -> u32 {
        self.0.iter().map(|column| column.count_ones()).sum()
    }

    fn row(row: i32) -> Self {
        Self([1 << row; SIDE])
    }

    fn column(col: i32) -> Self {
        Self(array::from_fn(|index| if index == col as usize { u32::MAX } else { 0 }))
    }

    fn rectangle(corner: Pos, size: Size) -> Self {
        let mut set = Self::EMPTY;
        let column = u32::MAX >> (32 - size.rows) << corner.row;
        set.0[corner.col as usize..][..size.cols.into()].fill(column);
        set
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline)]
    fn at(self, down: i32, right: i32) -> Self {
        // Only a move by a constant is vectorised.
        macro_rules! by_constant {
            ($set:ident.$moved:ident($distance:ident)) => {
                match $distance {
                    -3 => $set.$moved::<-3>(),
                    -2 => $set.$moved::<-2>(),
                    -1 => $set.$moved::<-1>(),
                    1 => $set.$moved::<1>(),
                    2 => $set.$moved::<2>(),
                    3 => $set.$moved::<3>(),
                    _ => unreachable!("no rule looks further than three cells"),
                }
            };
        }
        if right == 0 {
            return by_constant!(self.rows_moved(down));
        }
        if down == 0 {
            return by_constant!(self.columns_moved(right));
        }
        let across = by_constant!(self.columns_moved(right));
        by_constant!(across.rows_moved(down))
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline)]
    fn split_at_tops(self) -> (Self, Self) {
        let less = self.map(|column| column - u32::from(column != 0));
        (less - self, less & self)
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline)]
    fn above(self) -> Self {
        self.map(|column| [1, 2, 4, 8, 16].iter().fold(column >> 1, |up, by| up | up >> by))
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline)]
    fn fall_past(self, closed: Self) -> Self {
        self.zip(&closed, |column, closed| (column << 1).wrapping_add(closed) & !closed)
    }

    #[inline]
    fn for_each(self, mut visit: impl FnMut(Pos)) {
        // Most columns are empty, and a branch on each would be mispredicted.
        let mut in_use =
            (0..SIDE).fold(0_u32, |cols, col| cols | u32::from(self.0[col] != 0) << col);
        while in_use != 0 {
            let col = in_use.trailing_zeros();
            in_use &= in_use - 1;
            let mut left = self.0[col as usize];
            while let Some(row) = left.checked_ilog2() {
                left ^= 1 << row;
                visit(Pos::new(row as i32, col as i32));
            }
        }
    }

    fn nth(self, mut index: u32) -> Option<Pos> {
        for (col, (mut column, count)) in
            (0..).zip(self.0.into_iter().zip(self.map(u32::count_ones).0))
        {
            if index < count {
                for _ in index + 1..count {
                    column &= column - 1;
                }
                return Some(Pos::new(column.trailing_zeros() as i32, col));
            }
            index -= count;
        }
        None
    }

    fn any_one(self) -> Self {
        self.first().map_or(Self::EMPTY, Self::only)
    }

    fn first(self) -> Option<Pos> {
        let rows = self.rows_in_use();
        let top = rows & rows.wrapping_neg();
        let col = self.0.iter().position(|column| column & top != 0)?;
        Some(Pos::new(top.trailing_zeros() as i32, col as i32))
    }

    fn last(self) -> Option<Pos> {
        let row = self.rows_in_use().checked_ilog2()?;
        let col = self.0.iter().rposition(|column| column >> row != 0)?;
        Some(Pos::new(row as i32, col as i32))
    }

    #[inline]
    fn spell_row<const BITS: usize>(
        planes: &[Self; BITS],
        row: u8,
        letters: &mut [u8],
        spell: impl Fn(u8) -> u8,
    ) {
        for (col, letter) in (0..SIDE).zip(letters) {
            let bit =
                |bit: usize| planes.get(bit).map_or(0, |plane| plane.0[col] >> row & 1) << bit;
            *letter = spell((bit(0) | bit(1) | bit(2) | bit(3)) as u8);
        }
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident, $combine:expr) => {
        impl $trait for Wide {
            type Output = Self;

            #[cfg_attr(target_family = "wasm", inline(never))]
            #[cfg_attr(not(target_family = "wasm"), inline)]
            fn $method(self, other: Self) -> Self {
                self.zip(&other, $combine)
            }
        }
    };
}

operator!(BitAnd, bitand, |a, b| a & b);
operator!(BitOr, bitor, |a, b| a | b);
operator!(BitXor, bitxor, |a, b| a ^ b);
operator!(Sub, sub, |a, b| a & !b);
