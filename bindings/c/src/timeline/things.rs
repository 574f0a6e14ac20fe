//! What stands on a board, each with an id and with words in place of the board's notation.

use match3::internal::device::Position;
use match3::{Board, Color, Piece, Pos, Slot, Tile};
use serde::{Deserialize, Serialize};

use crate::json::object;

/// No board has a longer side.
pub const MAX_SIDE: i32 = 32;
pub const MAX_CELLS: usize = (MAX_SIDE * MAX_SIDE) as usize;

const COLORS: [&str; 8] = ["red", "green", "blue", "yellow", "purple", "orange", "white", "brown"];

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Position", into = "Position")]
pub struct Cell {
    pub row: i32,
    pub col: i32,
}

impl Cell {
    pub fn is_in_range(self) -> bool {
        (0..MAX_SIDE).contains(&self.row) && (0..MAX_SIDE).contains(&self.col)
    }

    /// Its place in a table of [`MAX_CELLS`].
    pub fn index(self) -> usize {
        (self.row * MAX_SIDE + self.col) as usize % MAX_CELLS
    }

    pub fn is_around(self, other: Self) -> bool {
        self.row.abs_diff(other.row) <= 1 && self.col.abs_diff(other.col) <= 1
    }
}

impl TryFrom<Position> for Cell {
    type Error = &'static str;

    fn try_from(Position { row, col }: Position) -> Result<Self, Self::Error> {
        Some(Self { row, col }).filter(|cell| cell.is_in_range()).ok_or("is off the board")
    }
}

impl From<Cell> for Position {
    fn from(Cell { row, col }: Cell) -> Self {
        Self { row, col }
    }
}

impl From<Pos> for Cell {
    fn from(Pos { row, col }: Pos) -> Self {
        Self { row, col }
    }
}

/// A thing's `slot`, from the bottom up. A cell has at most one thing in each, and never both a tile and a body.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Layer {
    Buried,
    Floor,
    #[default]
    Tile,
    Body,
    Cover,
}

impl Layer {
    pub fn of(slot: Slot) -> Self {
        match slot {
            Slot::Buried => Self::Buried,
            Slot::Floor => Self::Floor,
            Slot::Cover => Self::Cover,
            _ => Self::Body,
        }
    }

    pub fn displaces(self, other: Self) -> bool {
        let is_main = |layer| matches!(layer, Self::Tile | Self::Body);
        self == other || (is_main(self) && is_main(other))
    }
}

object! {
    #[derive(Clone, PartialEq)]
    pub struct Thing requiring "id at slot name" {
        /// It is 0 until the thing appears.
        pub id: u32,
        /// Its top left cell.
        pub at: Cell,
        pub slot: Layer,
        pub name: String,
        pub color: Option<String>,
        pub special: Option<String>,
        pub layers: Option<u32>,
        pub rows: Option<u32>,
        pub cols: Option<u32>,
        pub countdown: Option<u32>,
        pub colors: Option<Vec<String>>,
        pub times_hit: Option<u32>,
    }
}

impl Thing {
    /// Nothing, if the cell shows a body or is empty.
    pub fn tile(at: Cell, tile: Tile, special: Option<&str>) -> Option<Self> {
        let (name, special) = match tile {
            Tile::Colored(_) => ("tile", special),
            Tile::PowerUp => ("power_up", special),
            Tile::Rainbow => ("power_up", Some("rainbow")),
            Tile::Drop => ("drop", None),
            _ => return None,
        };
        let (color, special) = (tile.color().map(name_of), special.map(String::from));
        Some(Self { at, name: name.into(), color, special, ..Self::default() })
    }

    /// The same for a tile as a step writes it.
    pub fn written(at: Cell, character: &str, special: Option<&str>) -> Option<Self> {
        Self::tile(at, Tile::from_character(character.chars().next()?)?, special)
    }

    pub fn piece(piece: Piece) -> Self {
        let is_large = (piece.rows, piece.cols) != (1, 1);
        Self {
            at: piece.at.into(),
            slot: Layer::of(piece.slot),
            name: piece.name,
            layers: Some(piece.layers),
            rows: is_large.then_some(piece.rows),
            cols: is_large.then_some(piece.cols),
            countdown: piece.countdown,
            colors: (!piece.colors.is_empty()).then(|| names_of(&piece.colors)),
            times_hit: (piece.times_hit > 0).then_some(piece.times_hit),
            ..Self::default()
        }
    }

    pub fn all_on(board: &Board) -> Vec<Self> {
        let mut things = Vec::new();
        for cell in board.cells() {
            things.extend(Self::tile(cell.at.into(), cell.tile, cell.special.map(|it| it.name())));
            for piece in cell.pieces {
                if piece.at == cell.at {
                    things.push(Self::piece(piece));
                }
            }
        }
        things
    }

    pub fn covers(&self, cell: Cell) -> bool {
        let within = |side: Option<u32>, from: i32, to: i32| {
            from <= to && from.abs_diff(to) < side.unwrap_or(1)
        };
        within(self.rows, self.at.row, cell.row) && within(self.cols, self.at.col, cell.col)
    }

    /// Whether only their ids differ.
    pub fn is_like(&self, other: &Self) -> bool {
        self.at == other.at && *self == Self { id: self.id, ..other.clone() }
    }
}

fn name_of(color: Color) -> String {
    COLORS[usize::from(color.index())].into()
}

fn names_of(colors: &[Color]) -> Vec<String> {
    colors.iter().map(|&color| name_of(color)).collect()
}

/// The names of a step's `colors`.
pub fn colors_named(letters: Option<&Vec<String>>) -> Option<Vec<String>> {
    Some(letters?.concat().chars().filter_map(Color::from_letter).map(name_of).collect())
}
