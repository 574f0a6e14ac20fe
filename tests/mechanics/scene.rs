//! Boards with declared pieces, drawn as examples/pieces/README.md explains: before a move, an arrow, and after it.
//!
//! `[ ]` is the level's first kind of piece and `( )` its second. `!` with a mark is a power-up.

use match3::Move;
use serde_json::{Value, json};

use crate::drawing::{At, FILLER, MARKS, at, list, number, text};
use crate::table::Table;

const BRACKETS: [(char, char); 2] = [('[', ']'), ('(', ')')];

type Panel = Vec<Vec<String>>;

pub struct Scene {
    pub table: Table,
    after: Panel,
}

impl Scene {
    /// Unless `fields` say otherwise, every new tile is a `#`.
    #[track_caller]
    pub fn new(drawing: &str, fields: Value) -> Self {
        let (before, after) = panels(drawing);
        let table = Table::new(&level(&before, fields));
        let state = table.state();
        assert_eq!(draw(&state["board"], &table, has_goal(&before)), before, "{drawing}");
        Self { table, after }
    }

    /// Returns the steps, having checked that the last leaves the board on the right.
    #[track_caller]
    pub fn play(&mut self, played: Move) -> Vec<Value> {
        let steps = self.table.steps(played);
        let board = &steps.last().expect("a step")["board"];
        let drawn = draw(board, &self.table, has_goal(&self.after));
        assert!(drawn == self.after, "expected\n{}\ngot\n{}", lines(&self.after), lines(&drawn));
        steps
    }

    #[track_caller]
    pub fn play_the_only_swap(&mut self) -> Vec<Value> {
        let hints = self.table.game.hints();
        assert_eq!(hints.len(), 1, "{hints:?}");
        self.play(hints[0].into())
    }
}

/// Asserts that the only legal swap leads from the left board to the right one, and returns its steps.
#[track_caller]
pub fn assert_plays(drawing: &str, fields: Value) -> Vec<Value> {
    Scene::new(drawing, fields).play_the_only_swap()
}

/// A game on a drawing that has one board.
#[track_caller]
pub fn table(drawing: &str, fields: Value) -> Table {
    Scene::new(drawing, fields).table
}

pub fn position((row, col): At) -> Value {
    json!({"row": row, "col": col})
}

pub fn positions(cells: &[At]) -> Value {
    cells.iter().copied().map(position).collect()
}

/// A portal or a wall.
pub fn link(from: At, to: At) -> Value {
    json!({"from": position(from), "to": position(to)})
}

fn panels(drawing: &str) -> (Panel, Panel) {
    let arrow = drawing.lines().find_map(|line| line.find('→')).unwrap_or(usize::MAX);
    let cells = |part: &str| part.replace('→', "").split_whitespace().map(String::from).collect();
    let rows = drawing.lines().filter(|line| !line.trim().is_empty());
    rows.map(|line| line.split_at(arrow.min(line.len())))
        .map(|(left, right)| (cells(left), cells(right)))
        .unzip()
}

fn lines(panel: &Panel) -> String {
    Vec::from_iter(panel.iter().map(|row| row.join(" "))).join("\n")
}

fn has_goal(panel: &Panel) -> bool {
    panel.last().is_some_and(|row| row[0] == "goal")
}

fn level(panel: &Panel, fields: Value) -> Value {
    // The weights make a `#` of what a piece leaves or emits, which no refill decides.
    let mut level = json!({"refills": FILLER.repeat(20), "weights": [0, 0, 0, 0, 1]});
    for (name, value) in fields.as_object().expect("an object") {
        level[name] = value.clone();
    }
    let (rows, goal) = panel.split_at(panel.len() - usize::from(has_goal(panel)));
    if let [goal] = goal {
        let (name, count) = (&level["pieces"][0]["name"], goal[1].parse::<u32>().unwrap());
        level["goals"] = json!([{"kind": "piece", "name": name, "count": count}]);
    }

    let (mut shape, mut specials) = (Vec::new(), Vec::new());
    let mut placed = [Vec::new(), Vec::new()];
    for (row, cells) in rows.iter().enumerate() {
        let mut letters = String::new();
        for (col, cell) in cells.iter().enumerate() {
            let mut cell = cell.as_str();
            for (pieces, (open, close)) in placed.iter_mut().zip(BRACKETS).rev() {
                let Some(inside) = cell.strip_prefix(open) else { continue };
                let inside = inside.strip_suffix(close).expect("a closing bracket");
                cell = inside.trim_end_matches(|digit: char| digit.is_ascii_digit());
                pieces.push((row, col, inside[cell.len()..].parse().ok()));
            }
            let (tile, mark) = cell.split_at(1);
            letters += match tile {
                "#" => &FILLER[row % 2 * 2 + col % 2..][..1],
                "!" => "#",
                _ => tile,
            };
            if let Some((_, kind)) = MARKS.iter().find(|(known, _)| *known == mark) {
                specials.push(json!({"row": row, "col": col, "kind": kind}));
            }
        }
        shape.push(letters);
    }
    for (index, pieces) in placed.iter().enumerate().filter(|(_, pieces)| !pieces.is_empty()) {
        place(&mut level["pieces"][index], pieces);
    }
    (level["shape"], level["specials"]) = (json!(shape), json!(specials));
    level
}

/// A kind that comes with an `at` is drawn as one piece of that size.
fn place(kind: &mut Value, cells: &[(usize, usize, Option<u32>)]) {
    let counted = if kind["countdown"].is_null() { "layers" } else { "countdown" };
    let sized = &kind["at"][0];
    let corners = if sized.is_null() { cells } else { &cells[..1] };
    let piece = |(row, col, digit): &_| {
        let (rows, cols) = (&sized["rows"], &sized["cols"]);
        json!({"row": row, "col": col, "rows": rows, "cols": cols, counted: digit})
    };
    kind["at"] = corners.iter().map(piece).collect();
}

fn draw(board: &Value, table: &Table, with_goal: bool) -> Panel {
    let cell = |tile| String::from(if FILLER.contains(tile) { '#' } else { tile });
    let mut drawn: Panel =
        list(&board["tiles"]).iter().map(|row| text(row).chars().map(cell).collect()).collect();
    for special in list(&board["specials"]) {
        if let Some((mark, _)) = MARKS.iter().find(|(_, kind)| special["kind"] == *kind) {
            let (row, col) = at(special);
            drawn[row as usize][col as usize] += mark;
        }
    }
    for (kind, (open, close)) in list(&table.level["pieces"]).iter().zip(BRACKETS) {
        for piece in list(&board["pieces"]).iter().filter(|piece| piece["name"] == kind["name"]) {
            let layers = Some(number(&piece["layers"])).filter(|&layers| layers > 1);
            let digit = piece["countdown"].as_i64().or(layers);
            let digit = digit.map(|digit| digit.to_string()).unwrap_or_default();
            let (row, col) = at(piece);
            let side = |name: &str| piece[name].as_u64().unwrap_or(1) as usize;
            for cells in &mut drawn[row as usize..][..side("rows")] {
                for cell in &mut cells[col as usize..][..side("cols")] {
                    *cell = format!("{open}{cell}{digit}{close}");
                }
            }
        }
    }
    if with_goal {
        drawn.push(vec!["goal".into(), table.remaining()[0].to_string()]);
    }
    drawn
}
