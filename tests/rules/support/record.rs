//! Honest records, written as the server writes them.

use serde_json::{Value, json};

use super::engine::{Engine, canonical, to_move, verdict};
use super::levels::Case;
use super::player::legal_move;

pub struct Recorded {
    /// With every claim.
    pub record: Value,
    /// The game before each move, and then after the last.
    pub history: Vec<Engine>,
    pub steps: u32,
}

impl Recorded {
    /// Plays at random until the game ends, or has had that many turns.
    pub fn play(case: &mut Case, turns: usize) -> Self {
        let mut engine = case.deal();
        let mut history = vec![engine.clone()];
        let (mut moves, mut steps) = (Vec::new(), 0);
        while moves.len() < turns && !engine.has_ended() {
            let mut played = legal_move(&mut case.rng, &engine);
            let outcome = engine.0.advance(to_move(&played));
            steps += outcome.unwrap_or_else(|why| panic!("{played} is {why}: {case}")).steps;
            played["score"] = engine.0.score().into();
            played["digest"] = engine.0.digest().into();
            moves.push(played);
            history.push(engine.clone());
        }
        let game = engine.to_json();
        let mut record = json!({
            "id": case.seed,
            "rules": game["rules"],
            "level": canonical(&case.level),
            "seed": case.seed,
            "commitment": game["commitment"],
            "moves": moves,
            "score": game["score"],
            "status": game["status"],
            "digest": game["digest"],
        });
        if let Some(deal) = &case.deal {
            record["deal"] = deal.as_str().into();
        }
        Self { record, history, steps }
    }

    pub fn turns(&self) -> usize {
        self.history.len() - 1
    }

    pub fn last(&self) -> &Engine {
        &self.history[self.turns()]
    }
}

pub fn remove(object: &mut Value, field: &str) {
    object.as_object_mut().unwrap().remove(field);
}

/// A recorded move as a player would send it.
pub fn without_claims(recorded_move: &Value) -> Value {
    let mut played = recorded_move.clone();
    remove(&mut played, "score");
    remove(&mut played, "digest");
    played
}

#[track_caller]
pub fn assert_shows(verdict: &Value, game: &Engine, record: &Value) {
    let game = game.to_json();
    for field in
        ["rules", "level_hash", "commitment", "turn", "score", "status", "stars", "digest", "board"]
    {
        assert_eq!(verdict[field], game[field], "the verdict's {field}, for {record}");
    }
    assert_eq!(verdict["id"], record["id"]);
}

#[track_caller]
pub fn assert_valid(record: &Value, game: &Engine) {
    let verdict = verdict(record);
    assert_eq!(verdict["result"], "valid", "{}, for {record}", verdict["divergence"]);
    assert_eq!(verdict.get("divergence"), None);
    assert_shows(&verdict, game, record);
}
