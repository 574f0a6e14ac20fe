//! Boards as the tests draw them: the usual notation, with spaces between cells.
//!
//! A colour may carry a special: `R-` row, `R|` column, `R+` bomb, `R>` seeker. `_` is a tile that
//! plays no part. A `:` parts the board before a move from what is expected of it.

use serde_json::{Value, json};

/// A row and a column.
pub type At = (i32, i32);

/// The colours behind `_`. Laid out two by two they offer no match and no swap.
pub const FILLER: &str = "POWN";
pub const MARKS: [(&str, &str); 4] =
    [("-", "row"), ("|", "column"), ("+", "bomb"), (">", "seeker")];

fn panel(drawing: &str, index: usize) -> Vec<Vec<&str>> {
    let rows = drawing.trim().lines().map(|line| line.split(':').nth(index).expect("a panel"));
    rows.map(|row| row.split_whitespace().collect()).collect()
}

/// The left panel as a level that has `fields` too. Unless they say otherwise, refills are `_`.
pub fn level(drawing: &str, fields: Value) -> Value {
    let (mut shape, mut specials) = (Vec::new(), Vec::new());
    for (row, cells) in panel(drawing, 0).into_iter().enumerate() {
        let mut letters = String::new();
        for (col, cell) in cells.into_iter().enumerate() {
            let (tile, mark) = cell.split_at(1);
            letters += if tile == "_" { &FILLER[row % 2 * 2 + col % 2..][..1] } else { tile };
            if !mark.is_empty() {
                let (_, kind) = MARKS.iter().find(|(known, _)| *known == mark).expect("a mark");
                specials.push(json!({"row": row, "col": col, "kind": kind}));
            }
        }
        shape.push(letters);
    }
    let mut level = json!({"shape": shape, "specials": specials, "refills": FILLER.repeat(20)});
    for (name, value) in fields.as_object().expect("an object") {
        level[name] = value.clone();
    }
    level
}

/// Asserts that a step leaves the board in the right panel.
#[track_caller]
pub fn assert_leaves(step: &Value, drawing: &str) {
    let board = &step["board"];
    let cell = |tile| if FILLER.contains(tile) { "_".to_owned() } else { String::from(tile) };
    let mut drawn: Vec<Vec<String>> =
        list(&board["tiles"]).iter().map(|row| text(row).chars().map(cell).collect()).collect();
    for special in list(&board["specials"]) {
        if let Some((mark, _)) = MARKS.iter().find(|(_, kind)| special["kind"] == *kind) {
            let (row, col) = at(special);
            drawn[row as usize][col as usize] += mark;
        }
    }
    assert_eq!(drawn, panel(drawing, 1));
}

/// Asserts that a step clears exactly the cells with an `x` in the right panel.
#[track_caller]
pub fn assert_clears(step: &Value, drawing: &str) {
    let mut marked = Vec::new();
    for (row, line) in (0..).zip(panel(drawing, 1)) {
        marked.extend((0..).zip(line).filter(|&(_, cell)| cell == "x").map(|(col, _)| (row, col)));
    }
    assert_eq!(cells(&step["cleared"]), marked);
}

/// The API leaves an empty list out.
pub fn list(value: &Value) -> &[Value] {
    if value.is_null() { &[] } else { value.as_array().expect("an array") }
}

pub fn text(value: &Value) -> &str {
    value.as_str().expect("a string")
}

pub fn number(value: &Value) -> i64 {
    value.as_i64().expect("a number")
}

pub fn at(position: &Value) -> At {
    (number(&position["row"]) as i32, number(&position["col"]) as i32)
}

pub fn cells(positions: &Value) -> Vec<At> {
    list(positions).iter().map(at).collect()
}

/// The kind and cell of each of a step's `blasts` or `created`.
pub fn kinds(events: &Value) -> Vec<(&str, At)> {
    list(events).iter().map(|event| (text(&event["kind"]), at(&event["at"]))).collect()
}

/// The kind, cell and layers left of each of a step's hits.
pub fn hits(step: &Value) -> Vec<(&str, At, i64)> {
    list(&step["hits"])
        .iter()
        .map(|hit| (text(&hit["kind"]), at(&hit["at"]), number(&hit["layers_left"])))
        .collect()
}

/// What each step scored.
pub fn points(steps: &[Value]) -> Vec<i64> {
    steps.iter().map(|step| number(&step["points"])).collect()
}
