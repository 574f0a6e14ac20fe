//! Positions in JSON.

use std::sync::LazyLock;

use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

use super::json::{Blank, strict_object};
use crate::engine::{Pos, Size};

strict_object! {
    /// A cell, counted from 0 with row 0 on top.
    #[derive(Clone, Copy, Debug)]
    pub struct Position {
        pub row: i32,
        pub col: i32,
    }
}

strict_object! {
    /// Where a drop starts. It is a position, with its keys in the order of the canonical form.
    #[derive(Clone, Copy, Debug)]
    #[schema(as = PlacedDrop)]
    pub struct LevelPosition {
        pub col: i32,
        pub row: i32,
    }
}

macro_rules! same_as_pos {
    ($($spelling:ident),+) => {$(
        impl From<Pos> for $spelling {
            fn from(Pos { row, col }: Pos) -> Self {
                Self { row, col }
            }
        }

        impl From<$spelling> for Pos {
            fn from($spelling { row, col }: $spelling) -> Self {
                Self { row, col }
            }
        }
    )+};
}
same_as_pos!(Position, LevelPosition);

impl Blank for Position {
    fn is_blank(&self) -> bool {
        (self.row, self.col) == (0, 0)
    }
}

/// A position is written as `{"row": 0, "col": 0}`.
impl Serialize for Pos {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        Position::from(*self).serialize(output)
    }
}

/// Writes a position that is on a board. A turn is mostly these, so their JSON is made once for all.
pub fn write_cell<S: Serializer>(pos: &Pos, output: S) -> Result<S::Ok, S::Error> {
    written(pos).serialize(output)
}

pub fn write_cells<S: Serializer>(cells: &[Pos], output: S) -> Result<S::Ok, S::Error> {
    output.collect_seq(cells.iter().map(written))
}

fn written(pos: &Pos) -> &'static RawValue {
    const LARGEST: Size = Size { rows: Size::MAX_SIDE, cols: Size::MAX_SIDE };
    static WRITTEN: LazyLock<Vec<Box<RawValue>>> = LazyLock::new(|| {
        LARGEST
            .positions()
            .map(|pos| to_raw_value(&pos).expect("two numbers are valid JSON"))
            .collect()
    });
    &WRITTEN[LARGEST.index(*pos)]
}
