//! "Board": a plain grid of cells.

use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};

use serde_json::{Value, json};

pub const COLORS: [char; 8] = ['R', 'G', 'B', 'Y', 'P', 'O', 'W', 'N'];

/// Row and column, so that positions sort in reading order.
pub type Pos = (i32, i32);
pub type Cells = BTreeSet<Pos>;

pub fn pos_json((row, col): Pos) -> Value {
    json!({"row": row, "col": col})
}

pub fn pos_from_json(pos: &Value) -> Pos {
    let number = |name: &str| pos[name].as_i64().unwrap() as i32;
    (number("row"), number("col"))
}

pub fn cells_json<'a>(cells: impl IntoIterator<Item = &'a Pos>) -> Value {
    cells.into_iter().copied().map(pos_json).collect()
}

/// Above, left, right, below.
pub fn beside((row, col): Pos) -> [Pos; 4] {
    [(row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)]
}

pub fn color_of(letter: char) -> usize {
    COLORS.iter().position(|&known| known == letter).unwrap()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Piece {
    Hole,
    Empty,
    Color(usize),
    Rainbow,
    Drop,
    Crate,
}

impl Piece {
    pub fn letter(self) -> char {
        match self {
            Self::Hole => '.',
            Self::Empty => '#',
            Self::Color(color) => COLORS[color],
            Self::Rainbow => '*',
            Self::Drop => '@',
            Self::Crate => '=',
        }
    }
}

/// Numbered as in a digest.
#[derive(Clone, Copy, PartialEq)]
pub enum Special {
    Row = 1,
    Column = 2,
    Bomb = 3,
    Seeker = 4,
    Rainbow = 5,
}

impl Special {
    pub const ALL: [Self; 5] = [Self::Row, Self::Column, Self::Bomb, Self::Seeker, Self::Rainbow];

    pub fn name(self) -> &'static str {
        match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Bomb => "bomb",
            Self::Seeker => "seeker",
            Self::Rainbow => "rainbow",
        }
    }

    /// Its name in `allow_specials` and in combinations.
    pub fn sort(self) -> &'static str {
        if matches!(self, Self::Row | Self::Column) { "line" } else { self.name() }
    }
}

#[derive(Clone, Copy)]
pub struct Cell {
    pub piece: Piece,
    pub special: Option<Special>,
    pub jelly: u8,
    pub locks: u8,
    pub crates: u8,
}

impl Cell {
    pub const HOLE: Self =
        Self { piece: Piece::Hole, special: None, jelly: 0, locks: 0, crates: 0 };

    pub fn color(&self) -> Option<usize> {
        match self.piece {
            Piece::Color(color) => Some(color),
            _ => None,
        }
    }

    pub fn is_unlocked_tile(&self) -> bool {
        matches!(self.piece, Piece::Color(_) | Piece::Rainbow | Piece::Drop) && self.locks == 0
    }

    pub fn is_plain(&self) -> bool {
        self.color().is_some() && self.special.is_none() && self.locks == 0
    }

    pub fn is_blocked(&self) -> bool {
        self.locks > 0 || self.crates > 0
    }

    /// The cell's digit in `specials`, `jelly`, `locks` or `crates`.
    pub fn digit(&self, layer: &str) -> u8 {
        match layer {
            "specials" => self.special.map_or(0, |special| special as u8),
            "jelly" => self.jelly,
            "locks" => self.locks,
            "crates" => self.crates,
            _ => panic!("no layer {layer}"),
        }
    }
}

/// Whatever is off the board reads as a hole.
#[derive(Clone)]
pub struct Board {
    pub rows: i32,
    pub cols: i32,
    cells: Vec<Cell>,
}

impl Board {
    pub fn of_holes(rows: usize, cols: usize) -> Self {
        Self { rows: rows as i32, cols: cols as i32, cells: vec![Cell::HOLE; rows * cols] }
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
                if cell.piece != Piece::Hole && test((row, col), cell) {
                    found.push((row, col));
                }
            }
        }
        found
    }

    pub fn holding(&self, piece: Piece) -> Vec<Pos> {
        self.select(|_, cell| cell.piece == piece)
    }

    pub fn drops_on_exits(&self) -> Vec<Pos> {
        self.select(|(row, col), cell| {
            cell.piece == Piece::Drop
                && (row + 1..self.rows).all(|below| self[(below, col)].piece == Piece::Hole)
        })
    }

    /// Tiles take their specials with them, and leave the layers behind.
    pub fn exchange(&mut self, a: Pos, b: Pos) {
        let (first, second) = (self[a], self[b]);
        self[a] = Cell { piece: second.piece, special: second.special, ..first };
        self[b] = Cell { piece: first.piece, special: first.special, ..second };
    }

    pub fn draw(&self, character: impl Fn(&Cell) -> char) -> Vec<String> {
        self.cells
            .chunks(self.cols as usize)
            .map(|row| row.iter().map(&character).collect())
            .collect()
    }

    pub fn tiles(&self) -> Vec<String> {
        self.draw(|cell| cell.piece.letter())
    }

    pub fn has(&self, layer: &str) -> bool {
        self.cells.iter().any(|cell| cell.digit(layer) > 0)
    }

    pub fn digits(&self, layer: &str) -> Vec<String> {
        self.draw(|cell| char::from(b'0' + cell.digit(layer)))
    }

    pub fn specials_json(&self) -> Value {
        let describe = |(row, col): Pos| json!({"row": row, "col": col, "kind": self[(row, col)].special.unwrap().name()});
        self.select(|_, cell| cell.special.is_some()).into_iter().map(describe).collect()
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
