//! The engine, spoken to in JSON values as the twin is.

use match3::{Game, Level, Move, verify};
use serde_json::{Value, json};

use crate::twin::{Pos, pos_json};

pub fn parse(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// A list that is left out is empty.
pub fn list(field: &Value) -> &[Value] {
    field.as_array().map_or(&[], Vec::as_slice)
}

/// Each character of a grid. One that is left out has none.
pub fn characters(rows: &Value) -> impl Iterator<Item = (Pos, char)> {
    (0..).zip(list(rows)).flat_map(|(row, line)| {
        (0..)
            .zip(line.as_str().unwrap().chars())
            .map(move |(col, character)| ((row, col), character))
    })
}

/// The canonical form, but that it always names its rules.
pub fn canonical(level: &Value) -> Value {
    let mut served = parse(&Level::from_json(level.to_string()).unwrap().to_json());
    served.as_object_mut().unwrap().remove("meta");
    served
}

pub fn swap((from, to): (Pos, Pos)) -> Value {
    json!({"kind": "swap", "from": pos_json(from), "to": pos_json(to)})
}

pub fn to_move(played: &Value) -> Move {
    Move::from_json(played.to_string()).unwrap()
}

pub fn verdict(record: &Value) -> Value {
    parse(&verify(record.to_string()).to_json())
}

#[derive(Clone)]
pub struct Engine(pub Game);

impl Engine {
    /// The error is the code of a level that has no playable board, or names what is wrong with
    /// its flow or its pieces placed by chance. Any other fault is the test's.
    pub fn deal(level: &Value, seed: &str, deal: Option<&str>) -> Result<Self, &'static str> {
        match Level::from_json(level.to_string()) {
            Ok(level) => Ok(Self(Game::with_deal(&level, seed, deal).unwrap())),
            Err(error) => match error.code() {
                code @ ("board_has_matches" | "no_legal_swap") => Err(code),
                _ if error.to_string().contains("circle") => Err("circle"),
                _ if error.to_string().contains("256 cells") => Err("long_way"),
                _ if error.to_string().contains("room") => Err("no_room"),
                _ => panic!("{error}\nlevel {level}"),
            },
        }
    }

    /// Gives the turn, or the code of the refusal.
    pub fn play(&mut self, played: &Value) -> Result<Value, &'static str> {
        self.0
            .play(to_move(played))
            .map(|turn| parse(&turn.to_json()))
            .map_err(|refusal| refusal.code())
    }

    /// Sorted, so that no random game depends on their order, which is advice.
    pub fn hints(&self) -> Vec<(Pos, Pos)> {
        let cells =
            |swap: match3::Swap| ((swap.from.row, swap.from.col), (swap.to.row, swap.to.col));
        let mut hints: Vec<_> = self.0.hints().into_iter().map(cells).collect();
        hints.sort();
        hints
    }

    pub fn taps(&self) -> Vec<Pos> {
        self.0.taps().into_iter().map(|pos| (pos.row, pos.col)).collect()
    }

    pub fn to_json(&self) -> Value {
        parse(&self.0.to_json())
    }

    pub fn has_ended(&self) -> bool {
        self.0.view().end_reason().is_some()
    }
}
