//! Random levels that mix the fields of rules 2, or of rules 3. All are well formed, but some flow in a
//! circle, have no room for their pieces or have no playable board.

mod entries;
mod flow;
mod goals;
mod kinds;
mod placement;
mod reactions;

use std::ops::RangeInclusive;

use fastrand::Rng;
use serde_json::{Value, json};

use super::engine::list;
use super::levels::{any_color, chance, pick};
use crate::twin::{Pos, pos_json};

/// A level in the making.
struct Sketch<'a> {
    rng: &'a mut Rng,
    rules: u32,
    level: Value,
    rows: i32,
    cols: i32,
    colors: usize,
    /// Those that are not holes.
    cells: Vec<Pos>,
}

/// A level of a size that is quick to play.
pub fn any(rng: &mut Rng, rules: u32) -> Value {
    let longest = pick(rng, &[(4, 5), (5, 7), (5, 7), (8, 9)]);
    mixed(rng, rules, longest.0..=longest.1)
}

/// Two in three are of rules 3.
pub fn of_any_rules(rng: &mut Rng) -> Value {
    let rules = pick(rng, &[2, 3, 3]);
    any(rng, rules)
}

pub fn mixed(rng: &mut Rng, rules: u32, longest: RangeInclusive<usize>) -> Value {
    let long = rng.usize(longest) as i32;
    let short = rng.i32(3..=long.min(9));
    let (rows, cols) = if rng.bool() { (long, short) } else { (short, long) };
    let holes = pick(rng, &[0, 0, 8, 20]);
    let grid = (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)));
    // The first row has no holes, so that there are always cells to choose from.
    let cells = grid.filter(|&(row, _)| row == 0 || !chance(rng, holes)).collect();
    // With few colours, most turns on a big board would run to 100 steps.
    let colors = rng.usize(if rows * cols > 30 { 5..=7 } else { 3..=6 });

    let level = json!({"rules": rules, "colors": colors});
    let mut sketch = Sketch { rng, rules, level, rows, cols, colors, cells };
    sketch.add_flow();
    sketch.add_play();
    sketch.add_kinds();
    sketch.add_tables();
    sketch.add_reactions();
    sketch.place_everything();
    sketch.add_goals();
    if sketch.chance_3(50) {
        sketch.level.as_object_mut().unwrap().remove("rules");
    }
    sketch.level
}

impl Sketch<'_> {
    fn chance(&mut self, percent: u32) -> bool {
        chance(self.rng, percent)
    }

    /// The chance of something that only rules 3 has.
    fn chance_3(&mut self, percent: u32) -> bool {
        self.rules == 3 && self.chance(percent)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        pick(self.rng, choices)
    }

    fn color(&mut self) -> char {
        any_color(self.rng, self.colors)
    }

    fn special(&mut self) -> &'static str {
        self.pick(&["row", "column", "bomb", "seeker", "rainbow"])
    }

    fn cell(&mut self) -> Pos {
        pick(self.rng, &self.cells)
    }

    /// Different cells in random order, or all if there are too few.
    fn some_cells(&mut self, count: RangeInclusive<usize>) -> Vec<Pos> {
        let mut cells = self.cells.clone();
        self.rng.shuffle(&mut cells);
        cells.truncate(self.rng.usize(count));
        cells
    }

    fn cell_list(&mut self, count: RangeInclusive<usize>) -> Value {
        self.some_cells(count).into_iter().map(pos_json).collect()
    }

    fn kinds(&self) -> Vec<Value> {
        list(&self.level["pieces"]).to_vec()
    }

    fn kinds_with_built_in(&self) -> Vec<Value> {
        let built_in = [("jelly", "floor"), ("lock", "cover"), ("crate", "body")];
        let built_in = built_in.map(|(name, slot)| json!({"name": name, "slot": slot}));
        self.kinds().into_iter().chain(built_in).collect()
    }

    fn draw(&self, character: impl Fn(Pos) -> char) -> Value {
        let line = |row| (0..self.cols).map(|col| character((row, col))).collect::<String>();
        (0..self.rows).map(line).collect()
    }

    fn add_play(&mut self) {
        let mut allowed = vec!["line", "bomb", "rainbow", "seeker"];
        self.rng.shuffle(&mut allowed);
        allowed.truncate(self.pick(&[0, 1, 2, 3, 4, 4]));
        self.level["allow_specials"] = json!(allowed);
        self.level["power_ups"] = self.chance(35).into();
        if self.chance(15) {
            let refills: String = (0..self.rng.usize(..20)).map(|_| self.color()).collect();
            self.level["refills"] = refills.into();
        }
        if self.chance(70) {
            for booster in ["hammer", "shuffle", "row", "column", "free_swap"] {
                self.level["boosters"][booster] = self.rng.u32(..3).into();
            }
        }
        if self.chance(50) {
            self.level["move_limit"] = self.rng.u32(2..=12).into();
            self.level["continues"] = self.rng.u32(..3).into();
        }
        if self.chance(40) {
            let points = self.pick(&[0, 70, 1000]);
            self.level["end_bonus"] = json!({"points": points, "fire": self.chance(70)});
        }
        if self.chance(35) {
            self.level["stars"] = json!([self.rng.u32(..1500), self.rng.u32(1500..5000)]);
        }
        if self.chance(10) {
            self.level["meta"] = json!({"title": "In no hash"});
        }
    }
}
