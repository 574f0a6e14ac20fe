//! Grids as JSON: one string a row.

use std::fmt;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::json::Blank;
use super::notation::Grid;
use super::{Error, Reason};
use crate::engine::{Pos, Size};

const MAX_ROWS_BYTES: usize = 32 * 1024;

/// The rows of a board. They are read from an array or from one string, and written as an array.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rows(String);

impl Rows {
    /// Makes rows from what `write` appends: one ASCII character a cell.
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

    pub fn from_text(text: String) -> Self {
        Self(text)
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    /// The size of rows that [`Rows::written`] made. Rows that were read may be of any shape.
    pub fn size(&self) -> Size {
        let cols = self.0.find('\n').unwrap_or(0);
        Size { rows: (self.0.len() / (cols + 1)) as u8, cols: cols as u8 }
    }

    /// One character of rows that [`Rows::written`] made.
    pub fn at(&self, pos: Pos) -> char {
        self.0.as_bytes()[self.size().index(pos) + pos.row as usize].into()
    }
}

impl Blank for Rows {
    fn is_blank(&self) -> bool {
        self.0.is_empty()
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
    /// Reads the rows with one of the readers in [`notation`](super::notation).
    pub fn read<T>(
        &self,
        field: &str,
        reader: fn(&str, &str) -> Result<Grid<T>, Error>,
    ) -> Result<Grid<T>, Error> {
        if self.0.len() > MAX_ROWS_BYTES {
            return Err(Error::board(
                field,
                format!("is over {MAX_ROWS_BYTES} bytes long; the limit is 32 x 32 cells"),
            )
            .because(Reason::TooMany));
        }
        reader(field, &self.0)
    }

    /// The same for a grid that lies over a board.
    pub fn read_over<T>(
        &self,
        wanted: Size,
        field: &str,
        reader: fn(&str, &str) -> Result<Grid<T>, Error>,
        each: &str,
    ) -> Result<Vec<T>, Error> {
        match self.read(field, reader)? {
            Grid { size, cells } if size == wanted => Ok(cells),
            Grid { size, .. } => Err(Error::board(
                field,
                format!("is {size}, but the board is {wanted}; give one {each} for every cell"),
            )
            .because(Reason::WrongSize)),
        }
    }
}
