//! What is on the board at the start.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::Sketch;
use crate::support::engine::list;
use crate::twin::{Pos, pos_from_json, pos_json};

/// The slots of cells that hold a piece already.
type Taken = BTreeSet<(Pos, String)>;

impl Sketch<'_> {
    pub fn place_everything(&mut self) {
        let mut taken = Taken::new();
        for (number, kind) in self.kinds().iter().enumerate() {
            let at = (0..self.rng.usize(..=3)).filter_map(|_| self.listed_piece(kind, &mut taken));
            self.level["pieces"][number]["at"] = at.collect();
            let percent = self.pick(&[0, 5, 10, if kind["slot"] == "body" { 15 } else { 35 }]);
            let grid = self.layers(kind["slot"].as_str().unwrap(), percent, &mut taken);
            self.level["pieces"][number]["layers"] = grid;
        }
        for (field, slot, percent) in
            [("jelly", "floor", 40), ("locks", "cover", 10), ("crates", "body", 10)]
        {
            if self.chance(30) {
                self.level[field] = self.layers(slot, percent, &mut taken);
            }
        }
        self.place_tiles(&taken);
    }

    fn layers(&mut self, slot: &str, percent: u32, taken: &mut Taken) -> Value {
        let mut digits = BTreeMap::new();
        for pos in self.cells.clone() {
            if self.chance(percent) && taken.insert((pos, slot.into())) {
                digits.insert(pos, self.pick(&['1', '1', '1', '2', '3']));
            }
        }
        self.draw(|pos| digits.get(&pos).copied().unwrap_or('0'))
    }

    /// Gives nothing if the place that it tries will not do.
    fn listed_piece(&mut self, kind: &Value, taken: &mut Taken) -> Option<Value> {
        let slot = kind["slot"].as_str().unwrap();
        let moves = kind["falls"] == true || kind["swaps"] == true;
        let sizes = [(1, 1), (1, 1), (2, 2), (1, 2), (2, 1), (1, 3)];
        let (rows, cols) = if moves { (1, 1) } else { self.pick(&sizes) };
        let (top, left) = self.cell();
        let cells: Vec<Pos> = (0..rows * cols).map(|n| (top + n / cols, left + n % cols)).collect();

        let conveyors = list(&self.level["conveyors"]);
        let conveyed: Vec<Pos> =
            conveyors.iter().flat_map(|it| list(&it["cells"])).map(pos_from_json).collect();
        let is_torn =
            |pos| cells.len() > 1 && ["body", "cover"].contains(&slot) && conveyed.contains(pos);
        let is_free = |pos: &Pos| self.cells.contains(pos) && !taken.contains(&(*pos, slot.into()));
        if !cells.iter().all(|pos| is_free(pos) && !is_torn(pos)) {
            return None;
        }
        taken.extend(cells.iter().map(|&pos| (pos, slot.into())));

        let mut at = pos_json((top, left));
        for (field, number) in
            [("rows", rows), ("cols", cols), ("layers", self.pick(&[1, 1, 2, 3]))]
        {
            if number > 1 || self.chance(20) {
                at[field] = number.into();
            }
        }
        if kind.get("countdown").is_some() && self.chance(50) {
            at["countdown"] = self.rng.u32(1..=12).into();
        }
        Some(at)
    }

    fn place_tiles(&mut self, taken: &Taken) {
        let [empty, fixed, drops] = [(); 3].map(|()| self.pick(&[0, 0, 0, 5, 15]));
        let specials = self.pick(&[0, 5, 15, 35]);
        let (mut shape, mut placed_specials, mut placed_drops) = (BTreeMap::new(), vec![], vec![]);
        for pos @ (row, col) in self.cells.clone() {
            let tile = if taken.contains(&(pos, "body".into())) {
                self.pick(&['#', '#', '_', 'R'])
            } else if self.chance(empty) {
                '_'
            } else if self.chance(drops) {
                placed_drops.push(pos_json(pos));
                '#'
            } else {
                if self.chance(specials) {
                    placed_specials.push(json!({"row": row, "col": col, "kind": self.special()}));
                }
                if self.chance(fixed) { self.color() } else { '#' }
            };
            shape.insert(pos, tile);
        }
        self.level["shape"] = self.draw(|pos| shape.get(&pos).copied().unwrap_or('.'));
        self.level["specials"] = placed_specials.into();
        self.level["drops"] = placed_drops.into();
    }
}
