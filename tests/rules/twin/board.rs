//! "Board" and "Words": a plain grid of cells, and the pieces on it.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};
use std::rc::Rc;

use super::kinds::{Colors, Kind, Slot};
use super::positions::{Pos, rectangle};
use super::tiles::{Special, Tile};

/// A piece's index in [`Board::pieces`].
pub type PieceId = usize;

#[derive(Clone)]
pub struct Piece {
    pub kind: Rc<Kind>,
    pub layers: u64,
    pub rows: i32,
    pub cols: i32,
    pub countdown: Option<u64>,
    /// Those that it has left.
    pub colors: Colors,
    pub times_hit: u64,
}

impl Piece {
    pub fn new(kind: &Rc<Kind>, layers: u64) -> Self {
        let (countdown, colors) = (kind.countdown, kind.colors.clone());
        let layers = if colors.is_empty() { layers } else { colors.len() as u64 };
        Self { kind: kind.clone(), layers, rows: 1, cols: 1, countdown, colors, times_hit: 0 }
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

impl Located {
    /// A key that sorts in piece order.
    pub fn order(&self) -> (usize, Pos) {
        (self.kind.index, self.corner)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Cell {
    pub tile: Tile,
    pub special: Option<Special>,
    slots: [Option<PieceId>; 5],
}

impl Cell {
    const HOLE: Self = Self { tile: Tile::Hole, special: None, slots: [None; 5] };

    pub fn has(&self, slot: Slot) -> bool {
        self.piece(slot).is_some()
    }

    pub fn piece(&self, slot: Slot) -> Option<PieceId> {
        self.slots[slot as usize]
    }

    pub fn top_piece(&self) -> Option<PieceId> {
        let [cover, _, body, floor, _] = self.slots;
        cover.or(body).or(floor)
    }

    pub fn is_covered(&self) -> bool {
        self.has(Slot::Cover)
    }

    pub fn has_cover_or_mark(&self) -> bool {
        self.is_covered() || self.has(Slot::Mark)
    }

    /// Whether it has no tile or body.
    pub fn is_bare(&self) -> bool {
        self.tile == Tile::Absent && !self.has(Slot::Body)
    }

    pub fn is_blocker(&self) -> bool {
        self.is_covered() || self.has(Slot::Body)
    }

    pub fn is_empty(&self) -> bool {
        self.is_bare() && !self.is_covered()
    }

    pub fn is_plain(&self) -> bool {
        self.tile.color().is_some() && self.special.is_none() && !self.has_cover_or_mark()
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
        let ([cover, mark, body, ..], [.., floor, buried]) = (other.slots, self.slots);
        *self = Self { slots: [cover, mark, body, floor, buried], ..other };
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
    /// The pieces that are in no cell yet.
    pub secrets: Vec<Located>,
}

impl Board {
    pub fn of_holes(rows: usize, cols: usize) -> Self {
        let cells = vec![Cell::HOLE; rows * cols];
        Self {
            rows: rows as i32,
            cols: cols as i32,
            cells,
            pieces: Vec::new(),
            secrets: Vec::new(),
        }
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

    pub fn open_to_a_shuffle(&self) -> Vec<Pos> {
        self.select(|pos, cell| cell.is_plain() && !self.is_on_pins(pos))
    }

    pub fn piece_at(&self, pos: Pos, slot: Slot) -> Option<&Piece> {
        self[pos].piece(slot).map(|id| &self.pieces[id])
    }

    /// Whether the cell has a piece in that slot, of a kind that passes the test.
    pub fn has(&self, pos: Pos, slot: Slot, test: impl Fn(&Kind) -> bool) -> bool {
        self.piece_at(pos, slot).is_some_and(|piece| test(&piece.kind))
    }

    pub fn has_kind(&self, pos: Pos, kind: &Kind) -> bool {
        self.has(pos, kind.slot, |other| other.index == kind.index)
    }

    /// Whether the cell has a body, a cover or a mark that passes the test.
    pub fn thing_has(&self, pos: Pos, test: fn(&Kind) -> bool) -> bool {
        Slot::OF_A_THING.into_iter().any(|slot| self.has(pos, slot, test))
    }

    pub fn is_on_pins(&self, pos: Pos) -> bool {
        self.has(pos, Slot::Floor, |floor| !floor.pins.is_empty())
    }

    pub fn is_held(&self, pos: Pos) -> bool {
        self.thing_has(pos, |kind| !kind.swaps)
            || self.has(pos, Slot::Floor, |floor| floor.pins.contains(&"swap"))
    }

    /// Whether the cell holds a thing, which a piece that passes the test makes fixed.
    pub fn is_fixed_by(&self, pos: Pos, test: fn(&Kind) -> bool) -> bool {
        let by_own = |slot| self.has(pos, slot, |kind| !kind.falls && test(kind));
        let by_floor = self.has(pos, Slot::Floor, |it| it.pins.contains(&"fall") && test(it));
        by_own(Slot::Cover) || by_own(Slot::Body) || by_floor && !self[pos].is_empty()
    }

    pub fn is_fixed(&self, pos: Pos) -> bool {
        self.is_fixed_by(pos, |_| true)
    }

    /// Whether a piece of that kind on the cell is a body under a cover.
    pub fn is_smothered(&self, pos: Pos, kind: &Kind) -> bool {
        kind.slot == Slot::Body && self[pos].is_covered()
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

    pub fn reveal(&mut self, secret: &Located) {
        self.secrets.retain(|other| other.id != secret.id);
        for &pos in &secret.cells {
            self[pos].slots[Slot::Buried as usize] = Some(secret.id);
        }
    }

    pub fn remove_piece(&mut self, piece: &Located) {
        for &pos in &piece.cells {
            self[pos].slots[piece.kind.slot as usize] = None;
        }
    }

    /// The pieces on the board that pass the test, in piece order.
    pub fn locate(&self, test: impl Fn(PieceId, &Kind) -> bool) -> Vec<Located> {
        let mut found = BTreeMap::new();
        for pos in self.select(|_, cell| cell.slots != [None; 5]) {
            for id in self[pos].slots.into_iter().flatten() {
                let kind = &self.pieces[id].kind;
                if test(id, kind) {
                    let first = || Located { id, kind: kind.clone(), corner: pos, cells: vec![] };
                    found.entry(id).or_insert_with(first).cells.push(pos);
                }
            }
        }
        let mut found: Vec<Located> = found.into_values().collect();
        found.sort_by_key(Located::order);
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
