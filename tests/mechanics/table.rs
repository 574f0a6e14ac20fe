//! A game under test, seen through its JSON as a client sees it.

use match3::{Error, Game, Level, Move, Pos, Swap};
use serde_json::{Value, json};

use crate::drawing::{self, At, list, number, text};

pub struct Table {
    pub game: Game,
    pub level: Value,
}

impl Table {
    #[track_caller]
    pub fn new(level: &Value) -> Self {
        Self { game: Game::new(&accepted(level), "mechanics").unwrap(), level: level.clone() }
    }

    #[track_caller]
    pub fn drawn(drawing: &str, fields: Value) -> Self {
        Self::new(&drawing::level(drawing, fields))
    }

    /// A single row on which [`lap`] always scores 60, for three red tiles and three green by turns.
    pub fn treadmill(mut fields: Value) -> Self {
        fields["refills"] = json!("GGRRRG".repeat(10));
        Self::drawn("R R G R", fields)
    }

    /// Returns the turn.
    #[track_caller]
    pub fn play(&mut self, played: Move) -> Value {
        parse(&self.game.play(played).unwrap().to_json())
    }

    #[track_caller]
    pub fn steps(&mut self, played: Move) -> Vec<Value> {
        list(&self.play(played)["steps"]).to_vec()
    }

    /// Returns the code, having checked that the move changed and spent nothing.
    #[track_caller]
    pub fn refusal(&mut self, played: Move) -> &'static str {
        let before = self.state();
        let Err(refusal) = self.game.play(played) else { panic!("the move was accepted") };
        assert_eq!(self.state(), before);
        refusal.code()
    }

    pub fn state(&self) -> Value {
        parse(&self.game.to_json())
    }

    /// The status, and any end reason after it.
    pub fn standing(&self) -> String {
        let state = self.state();
        match state["end_reason"].as_str() {
            Some(reason) => format!("{}: {reason}", text(&state["status"])),
            None => text(&state["status"]).to_owned(),
        }
    }

    /// What is left of each goal.
    pub fn remaining(&self) -> Vec<i64> {
        list(&self.state()["goals"]).iter().map(|goal| number(&goal["remaining"])).collect()
    }
}

/// The steps of one move on a drawn board. The level comes with a hammer.
#[track_caller]
pub fn steps(drawing: &str, mut fields: Value, played: Move) -> Vec<Value> {
    fields["boosters"] = json!({"hammer": 1});
    Table::drawn(drawing, fields).steps(played)
}

#[track_caller]
pub fn first_step(drawing: &str, fields: Value, played: Move) -> Value {
    steps(drawing, fields, played).remove(0)
}

pub fn swap(from: At, to: At) -> Move {
    Swap { from: Pos::new(from.0, from.1), to: Pos::new(to.0, to.1) }.into()
}

/// The swap of [`Table::treadmill`].
pub fn lap() -> Move {
    swap((0, 3), (0, 2))
}

pub fn hammer((row, col): At) -> Move {
    Move::hammer(Pos::new(row, col))
}

pub fn grant(id: &str, mut amounts: Value) -> Move {
    amounts["kind"] = json!("grant");
    amounts["grant_id"] = json!(id);
    Move::from_json(amounts.to_string()).unwrap()
}

#[track_caller]
pub fn accepted(level: &Value) -> Level {
    match Level::from_json(level.to_string()) {
        Ok(accepted) => accepted,
        Err(error) => panic!("{level} was refused: {error}"),
    }
}

#[track_caller]
pub fn refused(level: &Value) -> Error {
    let Err(error) = Level::from_json(level.to_string()) else { panic!("{level} was accepted") };
    assert!(error.reason().is_some(), "{error} has no reason");
    error
}

/// The same fields, under an earlier version of the rules.
pub fn under(rules: u32, mut fields: Value) -> Value {
    fields["rules"] = json!(rules);
    fields
}

pub fn parse(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}
