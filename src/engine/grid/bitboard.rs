//! Sets of cells. The rules are written once over [`Bitboard`]; all shifting stays in here.

use std::ops::{BitAnd, BitOr, BitXor, Sub};

use super::{Lean, Pos, Size};

/// A set of cells on a square of `SIDE` x `SIDE`. `a - b` is the cells of `a` that are not in `b`.
/// A position given to a method must be on that square.
pub trait Bitboard:
    Copy
    + Eq
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Sub<Output = Self>
{
    const SIDE: u8;
    const EMPTY: Self;
    const ALL: Self;

    fn contains(&self, pos: Pos) -> bool;
    /// Flips the cell if `wanted`, without a branch.
    fn flip_if(&mut self, pos: Pos, wanted: bool);
    fn is_empty(&self) -> bool;
    fn count(&self) -> u32;
    fn row(row: i32) -> Self;
    fn column(col: i32) -> Self;
    /// The cells from `corner` down and to the right.
    fn rectangle(corner: Pos, size: Size) -> Self;

    /// The cells whose neighbour at this offset is in the set. It is another cell, at most three away each way.
    fn at(self, down: i32, right: i32) -> Self;
    /// The cells that have a member anywhere below them in their column.
    fn above(self) -> Self;
    /// The cells over the top member of each column, and the members under it.
    fn split_at_tops(self) -> (Self, Self);
    /// Moves each member to the next cell down that is not in `closed`. There must be one.
    fn fall_past(self, closed: Self) -> Self;

    /// Visits columns from left to right, each from the bottom up: the order of refills.
    fn for_each(self, visit: impl FnMut(Pos));
    /// Member number `index` in the order of [`Bitboard::for_each`].
    fn nth(self, index: u32) -> Option<Pos>;
    /// One member alone, whichever is cheapest to find; empty if the set is.
    fn any_one(self) -> Self;
    /// The first member in reading order.
    fn first(self) -> Option<Pos>;
    /// The last member in reading order.
    fn last(self) -> Option<Pos>;
    /// Fills `letters` with the numbers that `planes` have on a row, from column 0 on, as `spell` gives them.
    fn spell_row<const BITS: usize>(
        planes: &[Self; BITS],
        row: u8,
        letters: &mut [u8],
        spell: impl Fn(u8) -> u8,
    );

    fn fits(size: Size) -> bool {
        size.rows <= Self::SIDE && size.cols <= Self::SIDE
    }

    #[inline]
    fn only(pos: Pos) -> Self {
        let mut set = Self::EMPTY;
        set.flip_if(pos, true);
        set
    }

    /// Gives each member, in refill order, the next of some numbers. `planes` must hold 0 there.
    #[inline(always)]
    fn number_each<const BITS: usize>(
        self,
        planes: &mut [Self; BITS],
        mut next: impl FnMut() -> u8,
    ) {
        self.for_each(|pos| {
            let number = next();
            for (bit, plane) in planes.iter_mut().enumerate() {
                plane.flip_if(pos, number >> bit & 1 == 1);
            }
        });
    }

    /// Exchanges what two cells have in each of `planes`.
    #[inline]
    fn exchange<const BITS: usize>(planes: &mut [Self; BITS], a: Pos, b: Pos) {
        for plane in planes {
            let differs = plane.contains(a) != plane.contains(b);
            plane.flip_if(a, differs);
            plane.flip_if(b, differs);
        }
    }

    fn of(cells: impl IntoIterator<Item = Pos>) -> Self {
        let mut set = Self::EMPTY;
        cells.into_iter().for_each(|pos| set.set(pos, true));
        set
    }

    /// The first member in leaning order.
    #[inline]
    fn first_leaning(self, lean: Lean) -> Option<Pos> {
        let first = self.first()?;
        if lean == Lean::Left { Some(first) } else { (self & Self::row(first.row)).last() }
    }

    /// The last member in leaning order.
    #[inline]
    fn last_leaning(self, lean: Lean) -> Option<Pos> {
        let last = self.last()?;
        if lean == Lean::Left { Some(last) } else { (self & Self::row(last.row)).first() }
    }

    #[inline]
    fn set(&mut self, pos: Pos, member: bool) {
        self.flip_if(pos, self.contains(pos) != member);
    }

    #[inline]
    fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// The set and the cells that share a side with it.
    #[inline]
    fn with_neighbours(self) -> Self {
        self | self.at(0, 1) | self.at(0, -1) | self.at(1, 0) | self.at(-1, 0)
    }

    /// The set and the cells that share a side or a corner with it.
    #[inline]
    fn with_surroundings(self) -> Self {
        let widened = self | self.at(0, 1) | self.at(0, -1);
        widened | widened.at(1, 0) | widened.at(-1, 0)
    }

    /// The members that lie in a straight line of three members.
    fn in_a_line_of_three(self) -> Self {
        let across = self & self.at(0, 1) & self.at(0, -1);
        let down = self & self.at(1, 0) & self.at(-1, 0);
        across | across.at(0, 1) | across.at(0, -1) | down | down.at(1, 0) | down.at(-1, 0)
    }

    /// The cells that have a member anywhere above them in their column.
    fn below(self) -> Self {
        (1..Self::SIDE).fold(Self::EMPTY, |below, _| (below | self).at(-1, 0))
    }

    fn in_refill_order(self) -> Vec<Pos> {
        let mut cells = Vec::with_capacity(self.count() as usize);
        self.for_each(|pos| cells.push(pos));
        cells
    }

    fn in_reading_order(self) -> Vec<Pos> {
        let (mut rows, mut cells) = ([0_u32; 32], Vec::with_capacity(self.count() as usize));
        self.for_each(|pos| rows[pos.row as usize] |= 1 << pos.col);
        for (row, mut left) in (0..Self::SIDE.into()).zip(rows) {
            while left != 0 {
                cells.push(Pos::new(row, left.trailing_zeros() as i32));
                left &= left - 1;
            }
        }
        cells
    }
}
