//! The moves of a record.

use std::ops::{Index, IndexMut};

use serde_json::Value;

use super::json::{list, text};
use super::positions::{Pos, pos_from_json};
use super::tiles::Special;

/// The first two are those of rules 1.
const BOOSTERS: [&str; 5] = ["hammer", "shuffle", "row", "column", "free_swap"];

/// A count for each name.
#[derive(Clone, Copy, Default)]
pub struct Boosters([u64; 5]);

impl Boosters {
    pub fn from_json(boosters: &Value) -> Self {
        Self(BOOSTERS.map(|name| boosters[name].as_u64().unwrap_or(0)))
    }

    pub fn to_json(self, rules: u32) -> Value {
        BOOSTERS.into_iter().zip(self.0).take(if rules == 1 { 2 } else { 5 }).collect()
    }

    pub fn any(self) -> bool {
        self.0 != [0; 5]
    }

    pub fn any_of_rules_2(self) -> bool {
        self.0[2..] != [0; 3]
    }

    pub fn add(&mut self, more: Self) {
        for name in BOOSTERS {
            self[name] += more[name];
        }
    }
}

fn place_of(name: &str) -> usize {
    BOOSTERS.iter().position(|&known| known == name).unwrap()
}

impl Index<&str> for Boosters {
    type Output = u64;

    fn index(&self, name: &str) -> &u64 {
        &self.0[place_of(name)]
    }
}

impl IndexMut<&str> for Boosters {
    fn index_mut(&mut self, name: &str) -> &mut u64 {
        &mut self.0[place_of(name)]
    }
}

pub enum Move {
    Swap {
        from: Pos,
        to: Pos,
    },
    Tap {
        at: Pos,
    },
    /// A hammer, a row or a column.
    Blast {
        booster: &'static str,
        at: Pos,
    },
    FreeSwap {
        from: Pos,
        to: Pos,
    },
    Shuffle,
    Grant {
        id: String,
        moves: u64,
        boosters: Boosters,
        specials: Vec<Special>,
        countdown: u64,
        continues: u64,
    },
}

impl Move {
    pub fn from_json(played: &Value) -> Self {
        let pos = |name: &str| pos_from_json(&played[name]);
        match (played["kind"].as_str().unwrap_or("swap"), played["booster"].as_str()) {
            ("swap", None) => Self::Swap { from: pos("from"), to: pos("to") },
            ("tap", None) => Self::Tap { at: pos("at") },
            ("boost", Some("shuffle")) => Self::Shuffle,
            ("boost", Some("free_swap")) => Self::FreeSwap { from: pos("from"), to: pos("to") },
            ("boost", Some(name)) => {
                Self::Blast { booster: BOOSTERS[place_of(name)], at: pos("at") }
            }
            ("grant", None) => Self::Grant {
                id: text(&played["grant_id"]).unwrap(),
                moves: played["moves"].as_u64().unwrap_or(0),
                boosters: Boosters::from_json(&played["boosters"]),
                specials: list(&played["specials"]).iter().filter_map(Special::from_json).collect(),
                countdown: played["countdown"].as_u64().unwrap_or(0),
                continues: played["continues"].as_u64().unwrap_or(0),
            },
            _ => panic!("not a move: {played}"),
        }
    }

    pub fn costs_a_move(&self) -> bool {
        matches!(self, Self::Swap { .. } | Self::Tap { .. })
    }

    /// The booster that it spends.
    pub fn booster(&self) -> Option<&'static str> {
        match self {
            Self::Blast { booster, .. } => Some(booster),
            Self::FreeSwap { .. } => Some("free_swap"),
            Self::Shuffle => Some("shuffle"),
            _ => None,
        }
    }
}
