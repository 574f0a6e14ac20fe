//! The moves of a record.

use serde_json::{Value, json};

use super::board::{Pos, pos_from_json};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Boosters {
    pub hammer: u64,
    pub shuffle: u64,
}

impl Boosters {
    pub fn from_json(boosters: &Value) -> Self {
        let count = |name: &str| boosters[name].as_u64().unwrap_or(0);
        Self { hammer: count("hammer"), shuffle: count("shuffle") }
    }

    pub fn to_json(self) -> Value {
        json!({"hammer": self.hammer, "shuffle": self.shuffle})
    }

    pub fn without_zeros(self) -> Value {
        let mut counts = self.to_json();
        counts.as_object_mut().unwrap().retain(|_, count| *count != 0);
        counts
    }

    pub fn any(self) -> bool {
        self != Self::default()
    }
}

pub enum Move {
    Swap { from: Pos, to: Pos },
    Hammer { at: Pos },
    Shuffle,
    Grant { id: String, moves: u64, boosters: Boosters },
}

impl Move {
    pub fn from_json(played: &Value) -> Self {
        let pos = |name: &str| pos_from_json(&played[name]);
        match (played["kind"].as_str().unwrap_or("swap"), played["booster"].as_str()) {
            ("swap", None) => Self::Swap { from: pos("from"), to: pos("to") },
            ("boost", Some("hammer")) => Self::Hammer { at: pos("at") },
            ("boost", Some("shuffle")) => Self::Shuffle,
            ("grant", None) => Self::Grant {
                id: played["grant_id"].as_str().unwrap().to_owned(),
                moves: played["moves"].as_u64().unwrap_or(0),
                boosters: Boosters::from_json(&played["boosters"]),
            },
            _ => panic!("not a move: {played}"),
        }
    }
}
