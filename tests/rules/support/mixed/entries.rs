//! Weights, tables and their entries, and the regions and spawners that use them.

use serde_json::{Value, json};

use super::Sketch;
use super::kinds::has_free_layers;
use crate::support::engine::list;
use crate::twin::COLORS;

impl Sketch<'_> {
    pub fn add_tables(&mut self) {
        if self.chance(30) {
            let mut weights: Vec<u32> = (0..self.colors).map(|_| self.rng.u32(2..=5)).collect();
            weights[self.rng.usize(..self.colors)] = self.pick(&[0, 1, 8]);
            self.level["weights"] = weights.into();
        }
        if self.chance(50) {
            return;
        }
        let mut names = vec!["north", "south"];
        names.insert(self.pick(&[0, 0, 1, 2]), "default");
        names.truncate(self.rng.usize(1..=3));
        self.level["tables"] = names.iter().map(|name| self.table(name)).collect();
        for spawner in 0..list(&self.level["spawners"]).len() {
            if self.chance(50) {
                self.level["spawners"][spawner]["table"] = self.pick(&names).into();
            }
        }
        if self.chance(40) {
            // Rules 3 deals only from a table of bare colours, and rules 2 ignores the rest.
            if self.rules == 3 {
                let entries = self.color_entries(&[3, 4, 5]);
                self.level["tables"]
                    .as_array_mut()
                    .unwrap()
                    .push(json!({"name": "dealt", "entries": entries}));
                names = vec!["dealt"];
            }
            let cells = self.cell_list(2..=16);
            let region = |cells: &[Value]| json!({"table": self.pick(&names), "cells": cells});
            self.level["deals"] = list(&cells).chunks(9).map(region).collect();
        }
    }

    fn color_entries(&mut self, counts: &[usize]) -> Vec<Value> {
        let mut colors = COLORS[..=self.colors].to_vec();
        self.rng.shuffle(&mut colors);
        colors.truncate(self.pick(counts));
        colors.iter().map(|tile| json!({"tile": tile, "weight": self.rng.u32(2..=5)})).collect()
    }

    /// It has at least one colour, so it can be dealt from.
    fn table(&mut self, name: &str) -> Value {
        let mut entries = self.color_entries(&[1, 4, 5, 6]);
        let has_one_color = entries.len() == 1;
        if has_one_color {
            // Once that is used up, the table may have nothing left to give.
            entries[0]["total"] = self.rng.u32(1..=6).into();
        }
        for _ in 0..self.rng.usize(..=3) {
            let mut entry = self.entry(false);
            if self.chance_3(30) {
                entry["once_in"] = self.pick(&[3, 6, 6, 12]).into();
                if self.chance(50) {
                    entry["first"] = self.pick(&[1, 3, 15]).into();
                }
            } else {
                if has_one_color || self.chance(50) {
                    entry["weight"] = if has_one_color { 0 } else { self.rng.u32(..=3) }.into();
                }
                if self.chance(25) {
                    entry["least_on_board"] = self.rng.u32(1..=2).into();
                }
            }
            entries.push(entry);
        }
        self.rng.shuffle(&mut entries);
        json!({"name": name, "entries": entries})
    }

    pub fn entry(&mut self, may_be_floor: bool) -> Value {
        let mut kinds = self.kinds_with_built_in();
        kinds.retain(|kind| kind["slot"] != "buried" && (may_be_floor || kind["slot"] != "floor"));
        let kind = self.rng.choice(kinds).filter(|_| self.chance(50));

        let has_tile = kind.as_ref().is_none_or(|kind| kind["slot"] == "cover");
        let mut entry = if has_tile { self.tile_entry() } else { json!({}) };
        if let Some(kind) = kind {
            entry["piece"] = kind["name"].clone();
            if kind["shields"] == false && entry["tile"] == "@" {
                entry["tile"] = "#".into();
            }
            if has_free_layers(&kind) && self.chance(40) {
                entry["layers"] = self.rng.u32(1..=3).into();
            }
        }
        for (limit, bounds) in [("total", 1..=4), ("most_on_board", 2..=6), ("every", 1..=3)] {
            if self.chance(20) {
                entry[limit] = self.rng.u32(bounds).into();
            }
        }
        entry
    }

    fn tile_entry(&mut self) -> Value {
        match self.rng.u32(..10) {
            0 => json!({}),
            1 => json!({"tile": "#"}),
            2..=3 => json!({"tile": "@"}),
            4 => json!({"tile": "*"}),
            5..=6 => json!({"special": self.special()}),
            7 => json!({"tile": self.color(), "special": self.pick(&["row", "bomb", "seeker"])}),
            _ => json!({"tile": self.color()}),
        }
    }
}
