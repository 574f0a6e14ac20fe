//! What a timeline reads of the server's turns.

use match3::internal::device::PieceJson;
use match3::{Phase, Slot, Special};

use super::things::Cell;
use crate::json::{Raw, object};

object! {
    pub struct Turn requiring "move steps" {
        pub played as "move": Played,
        pub steps: Vec<Step>,
        pub shuffle: Vec<Entry>,
    }

    /// A move of any kind.
    pub struct Played {
        pub from: Option<Cell>,
        pub to: Option<Cell>,
        pub at: Option<Cell>,
        pub booster: Option<String>,
    }

    pub struct Step {
        pub phase: Option<Phase>,
        pub matches: Vec<Entry>,
        pub blasts: Vec<Entry>,
        pub converted: Vec<Entry>,
        pub countdowns: Vec<Entry>,
        pub revealed: Option<Vec<PieceJson>>,
        pub hits: Vec<Entry>,
        pub cleared: Vec<Cell>,
        pub collected: Vec<Cell>,
        pub created: Vec<Entry>,
        pub placed: Vec<Entry>,
        pub walks: Vec<Entry>,
        pub falls: Vec<Entry>,
        pub spawns: Vec<Entry>,
        pub grown: Vec<Entry>,
        pub added: Option<Raw>,
        pub goals: Option<Raw>,
        pub points: i64,
    }

    /// An entry of any of a step's lists. They agree on what a field means, so one reader serves them all.
    pub struct Entry {
        pub at: Cell,
        pub from: Option<Cell>,
        pub to: Cell,
        pub kind: String,
        pub cells: Vec<Cell>,
        pub targets: Vec<Cell>,
        pub tile: String,
        pub special: Option<Special>,
        pub piece: Option<String>,
        pub slot: Option<Slot>,
        pub layers: Option<u32>,
        pub layers_left: Option<u32>,
        pub countdown: Option<u32>,
        pub times_hit: Option<u32>,
        pub colors: Option<Vec<String>>,
        pub path: Vec<Cell>,
        pub tick: u16,
        pub ticks: Vec<u16>,
    }
}

impl Entry {
    /// The `from` of a fall, a walk or a shuffle, which always have one.
    pub fn start(&self) -> Cell {
        self.from.unwrap_or(self.to)
    }
}
