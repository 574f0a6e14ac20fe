//! A level.

use std::rc::Rc;

use serde_json::{Value, json};

use super::board::Board;
use super::canonical;
use super::chance::{Item, fallback};
use super::digest::{Hash, sha256};
use super::entries::{Entry, Table, table_named};
use super::flow::Flow;
use super::goals::Goal;
use super::json::{list, text};
use super::kinds::{BUILT_IN, Kind, read_kinds};
use super::moves::Boosters;
use super::positions::{Cells, Pos, cells_from_json};
use super::search::search;
use super::start::read_start;

const SORTS: [&str; 4] = ["line", "bomb", "rainbow", "seeker"];

pub struct Level {
    pub rules: u32,
    /// Its `#` cells are undecided.
    pub start: Board,
    pub by_chance: Vec<Item>,
    pub colors: usize,
    pub move_limit: Option<u64>,
    /// `time_limit` and `pace_ms`, which only the level's hash depends on.
    pub clock: [Option<u64>; 2],
    pub refills: String,
    pub allowed: Vec<&'static str>,
    pub goals: Vec<Goal>,
    pub play_to_limit: bool,
    pub stars: Vec<u64>,
    pub boosters: Boosters,
    pub continues: u64,
    pub kinds: Vec<Rc<Kind>>,
    pub flow: Flow,
    pub flows: bool,
    pub weights: Option<Vec<usize>>,
    pub tables: Vec<Table>,
    /// The name of a table, and the cells that are dealt from it.
    pub deals: Vec<(String, Cells)>,
    pub power_ups: bool,
    pub bonus_points: u64,
    pub bonus_fires: bool,
    pub canonical: Value,
}

impl Level {
    /// Reads a well-formed level whose rows are arrays of strings. The error is that of the flow, the
    /// pieces placed by chance or the search.
    pub fn from_json(level: &Value) -> Result<Rc<Self>, &'static str> {
        let allows = |sort: &&str| list(&level["allow_specials"]).contains(&json!(sort));
        let deal = |deal: &Value| (text(&deal["table"]).unwrap(), cells_from_json(&deal["cells"]));
        let rules = level["rules"].as_u64().unwrap_or(3) as u32;
        let tables: Vec<Table> = list(&level["tables"]).iter().map(Table::from_json).collect();
        let kinds = read_kinds(level, &tables, rules);
        let (start, by_chance) = read_start(level, &kinds);
        let mut level = Self {
            colors: level["colors"].as_u64().unwrap_or(5) as usize,
            move_limit: level["move_limit"].as_u64(),
            clock: ["time_limit", "pace_ms"].map(|field| level[field].as_u64()),
            refills: level["refills"].as_str().unwrap_or("").to_uppercase(),
            allowed: SORTS.into_iter().filter(allows).collect(),
            goals: list(&level["goals"]).iter().map(|goal| Goal::from_json(goal, &kinds)).collect(),
            play_to_limit: level["play_to_limit"] == true,
            stars: list(&level["stars"]).iter().map(|score| score.as_u64().unwrap()).collect(),
            boosters: Boosters::from_json(&level["boosters"]),
            continues: level["continues"].as_u64().unwrap_or(0),
            flow: Flow::from_json(level, &start, rules)?,
            flows: false,
            weights: serde_json::from_value(level["weights"].clone()).unwrap(),
            deals: list(&level["deals"]).iter().map(deal).collect(),
            power_ups: level["power_ups"] == true,
            bonus_points: level["end_bonus"]["points"].as_u64().unwrap_or(0),
            bonus_fires: level["end_bonus"]["fire"] == true,
            canonical: Value::Null,
            rules,
            tables,
            by_chance,
            kinds,
            start,
        };
        level.canonical = canonical::form(&level);
        level.flows = canonical::flows(&level);
        let placed = fallback(&level, true).and(fallback(&level, false)).ok_or("no_room")?;
        search(&level, &placed, &mut 0)?;
        Ok(Rc::new(level))
    }

    pub fn hash(&self) -> Hash {
        sha256(self.canonical.to_string().as_bytes())
    }

    pub fn allows(&self, sort: &str) -> bool {
        self.allowed.contains(&sort)
    }

    pub fn squares_match(&self) -> bool {
        self.allows("seeker")
    }

    pub fn area(&self) -> usize {
        self.start.cells.len()
    }

    pub fn declared_kinds(&self) -> &[Rc<Kind>] {
        &self.kinds[BUILT_IN.len()..]
    }

    pub fn kind_of(&self, entry: &Entry) -> Option<&Rc<Kind>> {
        entry.piece.as_ref().map(|name| self.kind_named(name))
    }

    pub fn kind_named(&self, name: &str) -> &Rc<Kind> {
        self.kinds.iter().find(|kind| kind.name == name).unwrap()
    }

    pub fn table(&self, name: &str) -> Option<&Table> {
        table_named(&self.tables, name)
    }

    /// Those of its tables and its reactions.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        let reactions = self.kinds.iter().flat_map(|kind| &kind.reactions);
        let put = reactions.flat_map(|reaction| reaction.entries(&self.tables));
        self.tables.iter().flat_map(|table| &table.entries).chain(put)
    }

    pub fn color_weights(&self) -> Vec<usize> {
        self.weights.clone().unwrap_or_else(|| vec![1; self.colors])
    }

    /// The weight of each colour in the deal of a cell.
    pub fn weights_at(&self, pos: Pos) -> Vec<usize> {
        match self.deals.iter().find(|(_, cells)| cells.contains(&pos)) {
            Some((table, _)) => self.table(table).unwrap().color_weights(),
            None => self.color_weights(),
        }
    }

    pub fn palette(&self, pos: Pos) -> Vec<usize> {
        let weights = self.weights_at(pos);
        (0..weights.len()).filter(|&color| weights[color] > 0).collect()
    }
}
