//! Records of 30 moves, by a player who looks ahead or by one who does not.

use match3::{Game, Level, Record};
use serde_json::{Value, json};

pub fn played(id: &str, seed: &str, looks_ahead: bool) -> Value {
    let level = Level::from_json(r#"{"colors": 6, "move_limit": 30}"#).unwrap();
    let (mut game, mut record) =
        (Game::new(&level, seed).unwrap(), Record::new(&level, seed).unwrap());
    for _ in 0..30 {
        let future =
            if looks_ahead { game.clone() } else { game.fork(&format!("guess {}", game.turn())) };
        let swap = game
            .hints()
            .into_iter()
            .max_by_key(|&swap| future.clone().advance(swap).unwrap().points)
            .unwrap();
        game.advance(swap).unwrap();
        record.push(swap);
    }
    let mut record: Value = serde_json::from_str(&record.to_json()).unwrap();
    record["id"] = json!(id);
    record["meta"] = json!({"reference": if looks_ahead { "cheat" } else { "honest" }});
    record
}
