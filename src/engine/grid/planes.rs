//! A small number for every cell, kept as one bitboard for each of its bits.

use super::{Bitboard, Pos, Size};

#[derive(Clone, Copy)]
pub struct Planes<B, const BITS: usize>(pub [B; BITS]);

impl<B: Bitboard, const BITS: usize> Planes<B, BITS> {
    pub const ZERO: Self = Self([B::EMPTY; BITS]);

    #[inline]
    pub fn get(&self, pos: Pos) -> u8 {
        (0..BITS).fold(0, |value, bit| value | u8::from(self.0[bit].contains(pos)) << bit)
    }

    /// Gives `value` to a cell that holds 0.
    #[inline]
    pub fn put(&mut self, pos: Pos, value: u8) {
        for (bit, plane) in self.0.iter_mut().enumerate() {
            plane.flip_if(pos, value >> bit & 1 == 1);
        }
    }

    #[inline]
    pub fn exchange(&mut self, a: Pos, b: Pos) {
        B::exchange(&mut self.0, a, b);
    }

    #[inline]
    pub fn fill(&mut self, cells: B, value: u8) {
        for (bit, plane) in self.0.iter_mut().enumerate() {
            *plane = if value >> bit & 1 == 1 { *plane | cells } else { *plane - cells };
        }
    }

    #[inline]
    pub fn nonzero(&self) -> B {
        self.0.iter().fold(B::EMPTY, |cells, &plane| cells | plane)
    }

    /// The cells of `among` that hold `value`.
    #[inline]
    pub fn holding(&self, value: u8, among: B) -> B {
        (0..BITS).fold(among, |cells, bit| {
            if value >> bit & 1 == 1 { cells & self.0[bit] } else { cells - self.0[bit] }
        })
    }

    /// Takes one from each of `cells`, none of which may hold 0.
    #[inline]
    pub fn decrement(&mut self, cells: B) {
        let mut borrow = cells;
        for plane in &mut self.0 {
            *plane = *plane ^ borrow;
            borrow = borrow & *plane;
        }
    }

    /// Appends every cell's value, spelled in `alphabet`, in reading order.
    pub fn spell(&self, size: Size, alphabet: &[u8; 16], out: &mut Vec<u8>) {
        const { assert!(BITS <= 4) };
        let start = out.len();
        out.resize(start + size.area(), 0);
        for (row, letters) in (0..).zip(out[start..].chunks_exact_mut(size.cols.into())) {
            B::spell_row(&self.0, row, letters, |value| alphabet[usize::from(value & 15)]);
        }
    }
}
