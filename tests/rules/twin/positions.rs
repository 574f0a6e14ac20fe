//! Positions, and the orders in which the rules list them.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::json::list;

/// Row and column, so that positions sort in reading order.
pub type Pos = (i32, i32);
pub type Cells = BTreeSet<Pos>;

pub const ACROSS: Pos = (0, 1);
pub const DOWN: Pos = (1, 0);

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

pub fn cells_from_json<T: FromIterator<Pos>>(cells: &Value) -> T {
    list(cells).iter().map(pos_from_json).collect()
}

/// Above, left, right, below.
pub fn beside((row, col): Pos) -> [Pos; 4] {
    [(row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)]
}

/// The position so many cells on in a direction.
pub fn along((row, col): Pos, (down, across): Pos, cells: i32) -> Pos {
    (row + cells * down, col + cells * across)
}

pub fn rectangle((top, left): Pos, rows: i32, cols: i32) -> Vec<Pos> {
    (top..top + rows).flat_map(|row| (left..left + cols).map(move |col| (row, col))).collect()
}

/// A key that sorts in refill order.
pub fn refill_order(&(row, col): &Pos) -> (i32, i32) {
    (col, -row)
}

/// "Lean": 0 or 1.
#[derive(Clone, Copy)]
pub struct Lean(pub u64);

impl Lean {
    /// A key that sorts in leaning order.
    pub fn order(self, (row, col): Pos) -> (i32, i32) {
        (row, if self.0 == 0 { col } else { -col })
    }
}
