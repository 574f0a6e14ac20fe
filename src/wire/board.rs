//! Positions and boards in JSON.

use std::fmt;
use std::sync::LazyLock;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

use super::json::{at_most, strict_object};
use crate::engine::notation::{self, Grid};
use crate::engine::{
    Bitboard, Board, Error, Layer, Level, Matches, Pos, Setup, Size, Special, Symbol, on_board,
};

const MAX_PIECES: usize = (Size::MAX_SIDE as usize).pow(2);
const MAX_ROWS_BYTES: usize = 32 * 1024;

strict_object! {
    /// A cell, counted from 0 with row 0 on top.
    #[derive(Clone, Copy, Debug)]
    pub struct Position {
        pub row: i32,
        pub col: i32,
    }
}

impl From<Pos> for Position {
    fn from(Pos { row, col }: Pos) -> Self {
        Self { row, col }
    }
}

impl From<Position> for Pos {
    fn from(Position { row, col }: Position) -> Self {
        Self { row, col }
    }
}

/// A position on a board, to be written. A turn is mostly these, so their JSON is made once for all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell(pub Pos);

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        const SIDE: u8 = Size::MAX_SIDE;
        static WRITTEN: LazyLock<Vec<Box<RawValue>>> = LazyLock::new(|| {
            let write =
                |pos| to_raw_value(&Position::from(pos)).expect("two numbers are valid JSON");
            Size { rows: SIDE, cols: SIDE }.positions().map(write).collect()
        });
        WRITTEN[(self.0.row * i32::from(SIDE) + self.0.col) as usize].serialize(output)
    }
}

pub fn positions(cells: impl Bitboard) -> Vec<Cell> {
    cells.in_reading_order().into_iter().map(Cell).collect()
}

strict_object! {
    /// A special on the board.
    #[derive(Clone, Debug)]
    pub struct PlacedSpecial {
        pub col: i32,
        /// `row`, `column`, `bomb`, `seeker` or `rainbow`. The list may grow.
        #[cfg_attr(feature = "server", schema(value_type = String))]
        pub kind: Special,
        pub row: i32,
    }
}

strict_object! {
    /// Where a drop starts. It is a position, with its keys in the order of the canonical form.
    #[derive(Clone, Copy, Debug)]
    pub struct PlacedDrop {
        pub col: i32,
        pub row: i32,
    }
}

/// The rows of a board. They are read from an array or from one string, and written as an array.
#[derive(Clone, Debug)]
pub struct Rows(String);

impl Rows {
    /// From what `write` appends: one ASCII character a cell.
    pub fn written(size: Size, write: impl FnOnce(&mut Vec<u8>)) -> Self {
        let (rows, cols) = (usize::from(size.rows), usize::from(size.cols));
        let mut text = Vec::with_capacity(size.area() + rows + 8);
        write(&mut text);
        text.resize(size.area() + rows, 0);
        // From the last row back, each moves along to make room for the line breaks before it.
        for row in (0..rows).rev() {
            text.copy_within(row * cols..(row + 1) * cols, row * (cols + 1));
            text[row * (cols + 1) + cols] = b'\n';
        }
        Self(String::from_utf8(text).expect("the notation is ASCII"))
    }

    #[cfg(feature = "server")]
    pub fn from_text(text: String) -> Self {
        Self(text)
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    pub fn replacing(&self, characters: &[char], with: &str) -> Self {
        Self(self.0.replace(characters, with))
    }
}

impl Serialize for Rows {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_seq(self.0.split_terminator('\n'))
    }
}

impl<'de> Deserialize<'de> for Rows {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(RowsVisitor)
    }
}

struct RowsVisitor;

impl<'de> Visitor<'de> for RowsVisitor {
    type Value = Rows;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array with one string a row, or one string with line breaks")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Rows, E> {
        Ok(Rows(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rows: A) -> Result<Rows, A::Error> {
        let mut text = String::new();
        while let Some(row) = rows.next_element::<String>()? {
            text.push_str(row.strip_suffix('\n').unwrap_or(&row));
            text.push('\n');
        }
        Ok(Rows(text))
    }
}

impl Rows {
    /// Reads the rows with one of the readers in [`notation`].
    pub fn read<T>(
        &self,
        field: &str,
        reader: fn(&str, &str) -> Result<Grid<T>, Error>,
    ) -> Result<Grid<T>, Error> {
        if self.0.len() > MAX_ROWS_BYTES {
            return Err(Error::board(
                field,
                format!("is over {MAX_ROWS_BYTES} bytes long; the limit is 32 x 32 cells"),
            ));
        }
        reader(field, &self.0)
    }
}

/// Puts the pieces of a level, or of a board sent for analysis, on its tiles.
pub fn set_up(
    tiles: Grid<Symbol>,
    layers: [Option<Rows>; 3],
    specials: Option<Vec<PlacedSpecial>>,
    drops: Option<Vec<PlacedDrop>>,
) -> Result<Setup, Error> {
    let mut setup = Setup::new(tiles);
    for (&layer, rows) in Layer::ALL.iter().zip(layers) {
        if let Some(rows) = rows {
            setup.add_layer(layer, &rows.read(layer.field(), notation::layers)?)?;
        }
    }
    for (index, special) in at_most("specials", specials, MAX_PIECES)?.into_iter().enumerate() {
        setup.add_special(
            &format!("specials[{index}]"),
            Pos::new(special.row, special.col),
            special.kind,
        )?;
    }
    for (index, drop) in at_most("drops", drops, MAX_PIECES)?.into_iter().enumerate() {
        setup.add_drop(&format!("drops[{index}]"), Pos::new(drop.row, drop.col))?;
    }
    Ok(setup)
}

/// A board. Besides `tiles`, it has the fields of the mechanics that its level uses.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema), schema(as = Board))]
pub struct BoardJson {
    /// One string a row: a colour's letter, `.` hole, `*` rainbow, `@` drop, `=` crate.
    #[cfg_attr(feature = "server", schema(value_type = Vec<String>))]
    pub tiles: Rows,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub specials: Option<Vec<PlacedSpecial>>,
    /// Rows of digits: each cell's layers.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "server", schema(value_type = Option<Vec<String>>))]
    pub jelly: Option<Rows>,
    /// Rows of digits: each cell's layers.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "server", schema(value_type = Option<Vec<String>>))]
    pub locks: Option<Rows>,
    /// Rows of digits: each cell's layers.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "server", schema(value_type = Option<Vec<String>>))]
    pub crates: Option<Rows>,
}

impl BoardJson {
    pub fn of<B: Bitboard>(board: &Board<B>, level: &Level) -> Self {
        let layer = |layer| {
            let used = on_board!(&level.start, start => !start.covered_by(layer).is_empty());
            used.then(|| Rows::written(board.size, |out| board.write_layer(layer, out)))
        };
        let has_specials = !level.options.allowed.is_empty()
            || on_board!(&level.start, start => !start.specials().is_empty());
        let placed =
            |pos @ Pos { row, col }| Some(PlacedSpecial { row, col, kind: board.special_at(pos)? });
        Self {
            tiles: Rows::written(board.size, |out| board.write_tiles(out)),
            specials: has_specials.then(|| {
                board.specials().in_reading_order().into_iter().filter_map(placed).collect()
            }),
            jelly: layer(Layer::Jelly),
            locks: layer(Layer::Lock),
            crates: layer(Layer::Crate),
        }
    }

    /// At least the length of its JSON.
    pub fn most_bytes(&self) -> usize {
        let layers = [&self.jelly, &self.locks, &self.crates].into_iter().flatten().count();
        (1 + layers) * (self.tiles.0.len() + 80)
            + self.specials.as_ref().map_or(0, |list| 16 + 40 * list.len())
    }
}

/// Tiles of one colour that clear together.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct Match {
    /// The colour's letter.
    #[cfg_attr(feature = "server", schema(value_type = String))]
    pub color: char,
    #[cfg_attr(feature = "server", schema(value_type = Vec<Position>))]
    pub cells: Vec<Cell>,
}

impl Match {
    /// In the order of their first cells.
    pub fn list<B: Bitboard>(board: &Board<B>, matches: &Matches<B>) -> Vec<Self> {
        let describe = |cells: B| {
            Some(Self { color: board.color_at(cells.first()?)?.letter(), cells: positions(cells) })
        };
        let mut list: Vec<_> = matches.merged().filter_map(describe).collect();
        list.sort_unstable_by_key(|found| found.cells[0]);
        list
    }
}
