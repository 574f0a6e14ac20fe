//! What is on the board at the start.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::Sketch;
use super::kinds::has_free_layers;
use crate::support::engine::list;
use crate::twin::{Pos, pos_from_json, pos_json};

/// The slots of cells that hold a piece already.
type Taken = BTreeSet<(Pos, String)>;

/// Claims the cells for a piece, if they are all free. A mark also keeps bodies and drops off them.
fn take(taken: &mut Taken, kind: &Value, cells: &[Pos]) -> bool {
    let slot = kind["slot"].as_str().unwrap();
    let claims = match slot {
        _ if kind["shields"] == false => vec![slot, "all but a tile"],
        "body" => vec![slot, "all but a tile"],
        _ => vec![slot],
    };
    let claims: Taken =
        cells.iter().flat_map(|&pos| claims.iter().map(move |&it| (pos, it.into()))).collect();
    let is_free = taken.is_disjoint(&claims);
    taken.extend(claims.into_iter().filter(|_| is_free));
    is_free
}

impl Sketch<'_> {
    pub fn place_everything(&mut self) {
        let mut taken = Taken::new();
        for (number, kind) in self.kinds().iter().enumerate() {
            let at = (0..self.rng.usize(..=3)).filter_map(|_| self.listed_piece(kind, &mut taken));
            self.level["pieces"][number]["at"] = at.collect();
            let percent = self.pick(&[0, 5, 10, if kind["slot"] == "body" { 15 } else { 35 }]);
            let grid = self.layers(kind, percent, &mut taken);
            self.level["pieces"][number]["layers"] = grid;
        }
        for (field, slot, percent) in
            [("jelly", "floor", 40), ("locks", "cover", 10), ("crates", "body", 10)]
        {
            let hides_figures =
                field == "jelly" && self.kinds().iter().any(|it| it["slot"] == "buried");
            if hides_figures || self.chance(30) {
                let percent = if hides_figures { 70 } else { percent };
                self.level[field] = self.layers(&json!({"slot": slot}), percent, &mut taken);
            }
        }
        self.place_tiles(&taken);
        for (number, kind) in self.kinds().iter().enumerate() {
            if self.chance_3(if kind["slot"] == "buried" { 80 } else { 20 })
                && let Some(item) = self.item_by_chance(kind)
            {
                self.level["pieces"][number]["at"].as_array_mut().unwrap().insert(0, item);
            }
        }
    }

    fn layers(&mut self, kind: &Value, percent: u32, taken: &mut Taken) -> Value {
        let mut digits = BTreeMap::new();
        for pos in self.cells.clone() {
            if self.chance(percent) && take(taken, kind, &[pos]) {
                digits.insert(
                    pos,
                    if has_free_layers(kind) { self.pick(&['1', '1', '1', '2', '3']) } else { '1' },
                );
            }
        }
        self.draw(|pos| digits.get(&pos).copied().unwrap_or('0'))
    }

    /// Gives nothing if the place that it tries will not do.
    fn listed_piece(&mut self, kind: &Value, taken: &mut Taken) -> Option<Value> {
        let slot = kind["slot"].as_str().unwrap();
        let (mut at, rows, cols) = self.item(kind);
        let (top, left) = self.cell();
        let cells: Vec<Pos> = (0..rows * cols).map(|n| (top + n / cols, left + n % cols)).collect();

        let conveyors = list(&self.level["conveyors"]);
        let conveyed: Vec<Pos> =
            conveyors.iter().flat_map(|it| list(&it["cells"])).map(pos_from_json).collect();
        let is_torn =
            |pos| cells.len() > 1 && ["body", "cover"].contains(&slot) && conveyed.contains(pos);
        let may_cover = |pos| self.cells.contains(pos) && !is_torn(pos);
        (at["row"], at["col"]) = (top.into(), left.into());
        (cells.iter().all(may_cover) && take(taken, kind, &cells)).then_some(at)
    }

    /// Gives nothing for a kind that cannot be a secret.
    fn item_by_chance(&mut self, kind: &Value) -> Option<Value> {
        let acts_unseen = kind.get("countdown").or(kind.get("emits")).is_some()
            || list(&kind["reactions"]).iter().any(|reaction| reaction["on"] != "break");
        let (mut item, rows, cols) = self.item(kind);
        item["count"] = self.rng.i32(1..=if rows * cols > 1 { 2 } else { 3 }).into();
        if self.chance(25) {
            item["within"] = self.cell_list(self.cells.len() / 2..=self.cells.len());
        } else if self.level.get("jelly").is_some() && self.chance(40) {
            item["within"] = "jelly".into();
        }
        (kind["slot"] != "buried" || !acts_unseen).then_some(item)
    }

    /// An item of `at` with no place yet, and its rows and columns.
    fn item(&mut self, kind: &Value) -> (Value, i32, i32) {
        let moves = ["falls", "swaps", "exits", "shields"].iter().any(|it| kind.get(it).is_some())
            || list(&kind["reactions"]).iter().any(|reaction| reaction.get("step").is_some());
        let sizes = [(1, 1), (1, 1), (2, 2), (1, 2), (2, 1), (1, 3)];
        let (rows, cols) = if moves { (1, 1) } else { self.pick(&sizes) };
        let layers = match has_free_layers(kind) {
            true if kind["slot"] != "cover" && self.chance_3(10) => self.pick(&[10, 12, 300]),
            true => self.pick(&[1, 1, 2, 3]),
            false => 1,
        };
        let mut item = json!({});
        for (field, number) in [("rows", rows), ("cols", cols), ("layers", layers)] {
            if number > 1 || self.chance(20) {
                item[field] = number.into();
            }
        }
        if kind.get("countdown").is_some() && self.chance(50) {
            item["countdown"] = self.rng.u32(1..=12).into();
        }
        (item, rows, cols)
    }

    fn place_tiles(&mut self, taken: &Taken) {
        let [empty, fixed, drops] = [(); 3].map(|()| self.pick(&[0, 0, 0, 5, 15]));
        let specials = self.pick(&[0, 5, 15, 35]);
        let (mut shape, mut placed_specials, mut placed_drops) = (BTreeMap::new(), vec![], vec![]);
        for pos @ (row, col) in self.cells.clone() {
            let has = |claim: &str| taken.contains(&(pos, claim.into()));
            let tile = if has("body") {
                self.pick(&['#', '#', '_', 'R'])
            } else if !(self.rules == 3 && has("cover")) && self.chance(empty) {
                '_'
            } else if !has("all but a tile") && self.chance(drops) {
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
