//! "Goals and ends": what remains of a goal.

use serde_json::{Value, json};

use super::board::{Board, COLORS, Piece, color_of};

#[derive(Clone, Copy)]
pub enum Goal {
    Score { count: u64 },
    Color { color: usize, count: u64 },
    Jelly,
    Crates,
    Drops,
}

/// What a game has achieved that its board does not show.
#[derive(Default)]
pub struct Tally {
    pub score: u64,
    pub destroyed: [u64; 8],
}

impl Goal {
    pub fn from_json(goal: &Value) -> Self {
        let count = || goal["count"].as_u64().unwrap();
        let color = || color_of(goal["color"].as_str().unwrap().parse().unwrap());
        match goal["kind"].as_str().unwrap() {
            "score" => Self::Score { count: count() },
            "color" => Self::Color { color: color(), count: count() },
            "jelly" => Self::Jelly,
            "crates" => Self::Crates,
            "drops" => Self::Drops,
            kind => panic!("no goal {kind}"),
        }
    }

    pub fn to_json(self) -> Value {
        match self {
            Self::Score { count } => json!({"kind": "score", "count": count}),
            Self::Color { color, count } => {
                json!({"kind": "color", "color": COLORS[color], "count": count})
            }
            Self::Jelly => json!({"kind": "jelly"}),
            Self::Crates => json!({"kind": "crates"}),
            Self::Drops => json!({"kind": "drops"}),
        }
    }

    pub fn remaining(self, board: &Board, tally: &Tally) -> u64 {
        match self {
            Self::Score { count } => count.saturating_sub(tally.score),
            Self::Color { color, count } => count.saturating_sub(tally.destroyed[color]),
            Self::Jelly => board.select(|_, cell| cell.jelly > 0).len() as u64,
            Self::Crates => board.holding(Piece::Crate).len() as u64,
            Self::Drops => board.holding(Piece::Drop).len() as u64,
        }
    }
}
