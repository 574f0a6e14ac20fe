//! The fields of gravity.

use serde_json::{Value, json};

use super::Sketch;
use crate::twin::{Pos, pos_json};

fn link(from: Pos, to: Pos) -> Value {
    json!({"from": pos_json(from), "to": pos_json(to)})
}

impl Sketch<'_> {
    pub fn add_flow(&mut self) {
        if self.chance(15) {
            return;
        }
        self.level["gravity"] = self.pick(&["through", "stop", "slide", "slide"]).into();
        self.level["holes_stop"] = self.chance(30).into();
        if self.chance(35) {
            self.level["directions"] = self.directions();
        }
        if self.chance(30) {
            let entrances = self.some_cells(1..=3);
            self.level["portals"] = entrances.into_iter().map(|at| link(at, self.cell())).collect();
        }
        if self.chance(30) {
            self.level["walls"] = (0..self.rng.usize(1..=8)).map(|_| self.wall()).collect();
        }
        if self.chance(30) {
            let (cells, first) = (self.spawners(), self.chance_3(50));
            let spawner = |(row, col)| match first {
                true => json!({"row": row, "col": col, "first": true}),
                false => pos_json((row, col)),
            };
            self.level["spawners"] = cells.into_iter().map(spawner).collect();
        }
        if self.chance(25) {
            let exits = (0..self.rng.usize(1..=8)).map(|_| pos_json(self.cell())).collect();
            self.level["exits"] = exits;
        }
        if self.chance(20) {
            self.level["conveyors"] = self.conveyors();
        }
    }

    /// One direction, and a rectangle that has another.
    fn directions(&mut self) -> Value {
        let outside = self.pick(&['v', '.', '^', '<', '>']);
        let inside = self.pick(&['v', '^', '<', '>']);
        let (top, left) = self.cell();
        let [bottom, right] = [top, left].map(|start| start + self.pick(&[1, 2, 3, 32]));
        let [top, left] = [top, left].map(|start| if self.chance(40) { 0 } else { start });
        let is_inside = |(row, col)| (top..bottom).contains(&row) && (left..right).contains(&col);
        self.draw(|pos| if is_inside(pos) { inside } else { outside })
    }

    /// It may be beside a hole.
    fn wall(&mut self) -> Value {
        let (down, across) = self.pick(&[(0, 1), (1, 0)]);
        let from = (self.rng.i32(0..self.rows - down), self.rng.i32(0..self.cols - across));
        let to = (from.0 + down, from.1 + across);
        if self.rng.bool() { link(from, to) } else { link(to, from) }
    }

    fn spawners(&mut self) -> Vec<Pos> {
        let mut spawners = self.some_cells(1..=3);
        for col in 0..self.cols {
            if self.chance(70) && !spawners.contains(&(0, col)) {
                spawners.push((0, col));
            }
        }
        spawners
    }

    /// Part of the first row, or one or two loops of cells from anywhere.
    fn conveyors(&mut self) -> Value {
        let cells: Vec<Pos> = if self.chance(30) {
            (0..self.rng.i32(2..=self.cols)).map(|col| (0, col)).collect()
        } else {
            self.some_cells(2..=8)
        };
        let conveyor = |cells: &[Pos]| json!({"cells": cells.iter().copied().map(pos_json).collect::<Value>()});
        cells.chunks(5).filter(|cells| cells.len() >= 2).map(conveyor).collect()
    }
}
