//! What follows from a batch's changes once it is known which have landed, in SQL that both databases take.

use super::value::Value;
use super::{Advance, Change, Commit, GameKey};

/// Parameters must first appear in the order `$1`, `$2`…, which is how SQLite numbers them.
pub type Statement = (&'static str, Vec<Value>);

const SET_CLOCK: &str =
    "INSERT INTO clocks (game_key, turn, ends_at, running) VALUES ($1, $2, $3, $4)
    ON CONFLICT (game_key) DO UPDATE SET running = excluded.running";

pub fn of(changes: &[&Change], results: &[Commit]) -> Vec<Statement> {
    let mut effects = Effects::default();
    for pair in changes.iter().zip(results) {
        if let (Change::Advance(advance), &Commit::Done(key)) = pair {
            effects.advance(key, advance);
        }
    }
    effects.of_games
}

#[derive(Default)]
struct Effects {
    /// On rows that hang from a game which this transaction has locked.
    of_games: Vec<Statement>,
}

impl Effects {
    fn advance(&mut self, key: GameKey, advance: &Advance) {
        if let Some(clock) = advance.clock {
            let row = [key, clock.turn.into(), clock.ends_at.0, advance.ending.is_none().into()];
            self.of_games.push((SET_CLOCK, row.map(Value::Integer).into()));
        }
    }
}
