//! A random player of rules 2.

use fastrand::Rng;
use serde_json::{Value, json};

use super::engine::{Engine, swap};
use super::player::{any_cell, grant, hinted_swap, shuffle};
use crate::twin::{Pos, pos_json};

/// Whether a booster has an effect is found by trying it on a copy of the game.
pub fn legal_move(rng: &mut Rng, engine: &Engine) -> Value {
    let game = engine.to_json();
    if game["status"] == "out_of_moves" {
        return grant(rng, &game, true);
    }
    if rng.u32(..4) == 0 {
        let at = any_cell(rng, &game);
        let played = booster_or_grant(rng, &game, at);
        if engine.clone().play(&played).is_ok() {
            return played;
        }
    }
    match rng.choice(engine.taps()) {
        Some(at) if rng.u32(..3) == 0 || engine.hints().is_empty() => tap(at),
        _ => hinted_swap(rng, engine, &game),
    }
}

/// A well-formed move that is often illegal. A game of rules 1 may be given one too.
pub fn wild_move(rng: &mut Rng, engine: &Engine) -> Value {
    let game = engine.to_json();
    let side = |name: &str| game[name].as_i64().unwrap() as i32;
    let anywhere = (rng.i32(-1..=side("rows")), rng.i32(-1..=side("cols")));
    let at = if rng.u32(..4) == 0 { anywhere } else { any_cell(rng, &game) };
    match rng.u32(..8) {
        0..=1 => tap(at),
        2..=4 => booster_or_grant(rng, &game, at),
        _ => swap((at, near(rng, at))),
    }
}

fn near(rng: &mut Rng, (row, col): Pos) -> Pos {
    let sides = [(row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)];
    if rng.u32(..10) == 0 { (row + 1, col + 1) } else { rng.choice(sides).unwrap() }
}

fn tap(at: Pos) -> Value {
    json!({"kind": "tap", "at": pos_json(at)})
}

fn booster_or_grant(rng: &mut Rng, game: &Value, at: Pos) -> Value {
    match rng.choice(["hammer", "row", "column", "free_swap", "shuffle", "grant"]).unwrap() {
        "grant" => rich_grant(rng, game),
        "shuffle" => shuffle(),
        "free_swap" => {
            let (from, to) = (pos_json(at), pos_json(near(rng, at)));
            json!({"kind": "boost", "booster": "free_swap", "from": from, "to": to})
        }
        booster => json!({"kind": "boost", "booster": booster, "at": pos_json(at)}),
    }
}

fn rich_grant(rng: &mut Rng, game: &Value) -> Value {
    let may_add_moves = rng.u32(..4) == 0;
    let mut played = grant(rng, game, may_add_moves);
    for booster in ["row", "column", "free_swap"] {
        if rng.bool() {
            played["boosters"][booster] = rng.u32(1..=3).into();
        }
    }
    if let Some(count @ 1..) = rng.choice([0, 0, 1, 2, 4, 12]) {
        let special = |_| rng.choice(["row", "column", "bomb", "seeker", "rainbow"]).unwrap();
        played["specials"] = (0..count).map(special).collect();
    }
    played
}
