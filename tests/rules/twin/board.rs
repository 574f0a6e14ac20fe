//! "Board" and "Words": a plain grid of cells, and the pieces on it.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};
use std::rc::Rc;

use super::kinds::{Kind, Slot};
use super::positions::{Pos, rectangle};
use super::tiles::{Special, Tile};

/// A piece's index in [`Board::pieces`].
pub type PieceId = usize;

#[derive(Clone)]
pub struct Piece {
    pub kind: Rc<Kind>,
    pub layers: u8,
    pub rows: i32,
    pub cols: i32,
    pub countdown: Option<u64>,
    pub times_hurt: u64,
}

impl Piece {
    pub fn new(kind: &Rc<Kind>, layers: u8) -> Self {
        let countdown = kind.countdown;
        Self { kind: kind.clone(), layers, rows: 1, cols: 1, countdown, times_hurt: 0 }
    }
}

/// A piece, and where it was when it was looked for.
#[derive(Clone)]
pub struct Located {
    pub id: PieceId,
    pub kind: Rc<Kind>,
    pub corner: Pos,
    pub cells: Vec<Pos>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Cell {
    pub tile: Tile,
    pub special: Option<Special>,
    slots: [Option<PieceId>; 4],
}

impl Cell {
    const HOLE: Self = Self { tile: Tile::Hole, special: None, slots: [None; 4] };

    pub fn has(&self, slot: Slot) -> bool {
        self.slots[slot as usize].is_some()
    }

    pub fn top_piece(&self) -> Option<PieceId> {
        let [cover, body, floor, _] = self.slots;
        cover.or(body).or(floor)
    }

    pub fn is_covered(&self) -> bool {
        self.has(Slot::Cover)
    }

    pub fn is_blocker(&self) -> bool {
        self.is_covered() || self.has(Slot::Body)
    }

    pub fn is_empty(&self) -> bool {
        self.tile == Tile::Absent && !self.is_blocker()
    }

    pub fn is_plain(&self) -> bool {
        self.tile.color().is_some() && self.special.is_none() && !self.is_covered()
    }

    /// Whether it has a tile other than a drop.
    pub fn has_destructible_tile(&self) -> bool {
        matches!(self.tile, Tile::Color(_) | Tile::Rainbow | Tile::PowerUp)
    }

    /// Whether a hit would destroy a tile here.
    pub fn is_exposed(&self) -> bool {
        self.has_destructible_tile() && !self.is_covered()
    }

    pub fn uncovered_special(&self) -> Option<Special> {
        self.special.filter(|_| !self.is_covered())
    }

    pub fn remove_tile(&mut self) {
        (self.tile, self.special) = (Tile::Absent, None);
    }

    /// Takes the thing of another cell, and keeps its own floor and what is buried.
    pub fn take_thing_of(&mut self, other: Cell) {
        let ([cover, body, ..], [.., floor, buried]) = (other.slots, self.slots);
        *self = Self { slots: [cover, body, floor, buried], ..other };
    }
}

/// Whatever is off the board reads as a hole.
#[derive(Clone)]
pub struct Board {
    pub rows: i32,
    pub cols: i32,
    pub cells: Vec<Cell>,
    /// Every piece that there has been, the oldest first.
    pub pieces: Vec<Piece>,
}

impl Board {
    pub fn of_holes(rows: usize, cols: usize) -> Self {
        let cells = vec![Cell::HOLE; rows * cols];
        Self { rows: rows as i32, cols: cols as i32, cells, pieces: Vec::new() }
    }

    pub fn contains(&self, (row, col): Pos) -> bool {
        0 <= row && row < self.rows && 0 <= col && col < self.cols
    }

    /// The cells, other than holes, that pass the test, in reading order.
    pub fn select(&self, test: impl Fn(Pos, &Cell) -> bool) -> Vec<Pos> {
        let mut found = Vec::new();
        for row in 0..self.rows {
            for col in 0..self.cols {
                let cell = &self[(row, col)];
                if cell.tile != Tile::Hole && test((row, col), cell) {
                    found.push((row, col));
                }
            }
        }
        found
    }

    pub fn holding(&self, tile: Tile) -> Vec<Pos> {
        self.select(|_, cell| cell.tile == tile)
    }

    pub fn plain_tiles(&self) -> Vec<Pos> {
        self.select(|_, cell| cell.is_plain())
    }

    pub fn piece_at(&self, pos: Pos, slot: Slot) -> Option<&Piece> {
        self[pos].slots[slot as usize].map(|id| &self.pieces[id])
    }

    /// Whether the cell has a piece in that slot, of a kind that passes the test.
    pub fn has(&self, pos: Pos, slot: Slot, test: impl Fn(&Kind) -> bool) -> bool {
        self.piece_at(pos, slot).is_some_and(|piece| test(&piece.kind))
    }

    pub fn has_kind(&self, pos: Pos, kind: &Kind) -> bool {
        self.has(pos, kind.slot, |other| other.index == kind.index)
    }

    /// Whether the cell has a body or a cover that passes the test.
    pub fn has_blocker(&self, pos: Pos, test: fn(&Kind) -> bool) -> bool {
        self.has(pos, Slot::Body, test) || self.has(pos, Slot::Cover, test)
    }

    pub fn is_fixed(&self, pos: Pos) -> bool {
        self.has_blocker(pos, |kind| !kind.falls)
    }

    pub fn is_hidden(&self, pos: Pos) -> bool {
        self.has(pos, Slot::Cover, |kind| kind.hides)
    }

    /// The colour that counts for runs, squares, rainbows and seekers.
    pub fn color(&self, pos: Pos) -> Option<usize> {
        match self[pos] {
            Cell { tile: Tile::Color(color), slots: [None, ..], .. } => Some(color),
            Cell { tile: Tile::Color(color), .. } if !self.is_hidden(pos) => Some(color),
            _ => None,
        }
    }

    pub fn showing(&self, color: usize) -> Vec<Pos> {
        self.select(|pos, _| self.color(pos) == Some(color))
    }

    pub fn exchange(&mut self, a: Pos, b: Pos) {
        let (first, second) = (self[a], self[b]);
        self[a].take_thing_of(second);
        self[b].take_thing_of(first);
    }

    /// A body takes the place of any tile.
    pub fn add_piece(&mut self, corner: Pos, piece: Piece) {
        for pos in rectangle(corner, piece.rows, piece.cols) {
            self[pos].slots[piece.kind.slot as usize] = Some(self.pieces.len());
            if piece.kind.slot == Slot::Body {
                self[pos].remove_tile();
            }
        }
        self.pieces.push(piece);
    }

    pub fn remove_piece(&mut self, piece: &Located) {
        for &pos in &piece.cells {
            self[pos].slots[piece.kind.slot as usize] = None;
        }
    }

    /// The pieces on the board that pass the test, in piece order.
    pub fn locate(&self, test: impl Fn(PieceId, &Kind) -> bool) -> Vec<Located> {
        let mut found = BTreeMap::new();
        for pos in self.select(|_, cell| cell.slots != [None; 4]) {
            for id in self[pos].slots.into_iter().flatten() {
                let kind = &self.pieces[id].kind;
                if test(id, kind) {
                    let first = || Located { id, kind: kind.clone(), corner: pos, cells: vec![] };
                    found.entry(id).or_insert_with(first).cells.push(pos);
                }
            }
        }
        let mut found: Vec<Located> = found.into_values().collect();
        found.sort_by_key(|piece| (piece.kind.index, piece.corner));
        found
    }

    pub fn of_kind(&self, index: usize) -> Vec<Located> {
        self.locate(|_, kind| kind.index == index)
    }
}

impl Index<Pos> for Board {
    type Output = Cell;

    fn index(&self, pos @ (row, col): Pos) -> &Cell {
        if self.contains(pos) { &self.cells[(row * self.cols + col) as usize] } else { &Cell::HOLE }
    }
}

impl IndexMut<Pos> for Board {
    fn index_mut(&mut self, pos @ (row, col): Pos) -> &mut Cell {
        assert!(self.contains(pos));
        &mut self.cells[(row * self.cols + col) as usize]
    }
}
