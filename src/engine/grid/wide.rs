//! The bitboard for any board: one word a column, with row 0 lowest.
//!
//! Each operation is the same on every word, which the compiler turns into vector instructions.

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
    fn map(mut self, change: impl Fn(u32) -> u32) -> Self {
        for column in &mut self.0 {
            *column = change(*column);
        }
        self
    }

    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(u32, u32) -> u32) -> Self {
        for (column, other) in self.0.iter_mut().zip(&other.0) {
            *column = combine(*column, *other);
        }
        self
    }

    /// One bit for each row that has a member.
    #[inline]
    fn rows_in_use(&self) -> u32 {
        self.0.iter().fold(0, |rows, column| rows | column)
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

    #[inline]
    fn at(self, down: i32, right: i32) -> Self {
        let (ahead, behind) = (right.max(0) as usize, (-right).max(0) as usize);
        let mut moved = Self::EMPTY;
        moved.0[behind..SIDE - ahead].copy_from_slice(&self.0[ahead..SIDE - behind]);
        moved.map(|column| if down >= 0 { column >> down } else { column << -down })
    }

    #[inline]
    fn above(self) -> Self {
        self.map(|column| [1, 2, 4, 8, 16].iter().fold(column >> 1, |up, by| up | up >> by))
    }

    #[inline]
    fn fall_past(self, closed: Self) -> Self {
        self.zip(closed, |column, closed| (column << 1).wrapping_add(closed) & !closed)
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

    /// A thousand cells are too many to sort.
    fn in_reading_order(self) -> Vec<Pos> {
        let (mut rows, mut cells) = ([0_u32; SIDE], Vec::with_capacity(self.count() as usize));
        self.for_each(|pos| rows[pos.row as usize] |= 1 << pos.col);
        for (row, mut left) in (0..).zip(rows) {
            while left != 0 {
                cells.push(Pos::new(row, left.trailing_zeros() as i32));
                left &= left - 1;
            }
        }
        cells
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
    fn eight_from(&self, start: Pos) -> u64 {
        let columns = &self.0[start.col as usize..][..8];
        u64::from_le_bytes(array::from_fn(|index| (columns[index] >> start.row & 1) as u8))
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident, $combine:expr) => {
        impl $trait for Wide {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                self.zip(other, $combine)
            }
        }
    };
}

operator!(BitAnd, bitand, |a, b| a & b);
operator!(BitOr, bitor, |a, b| a | b);
operator!(BitXor, bitxor, |a, b| a ^ b);
operator!(Sub, sub, |a, b| a & !b);
