//! A random player.

use fastrand::Rng;
use serde_json::{Value, json};

use super::engine::{Engine, list, swap};
use super::player_2;
use crate::twin::{Pos, pos_from_json, pos_json};

/// A legal move in a game that has not ended.
pub fn legal_move(rng: &mut Rng, engine: &Engine) -> Value {
    let game = engine.to_json();
    if game["rules"] == 2 {
        return player_2::legal_move(rng, engine);
    }
    let holds = |booster: &str| game["boosters"][booster].as_u64() > Some(0);
    match rng.u32(..16) {
        _ if game["status"] == "out_of_moves" => grant(rng, &game, game["moves_left"].is_u64()),
        0 => grant(rng, &game, game["moves_left"].is_u64()),
        1..=3 if holds("hammer") => hammer(any_cell(rng, &game)),
        4..=5 if holds("shuffle") => shuffle(),
        _ => hinted_swap(rng, engine, &game),
    }
}

/// Swaps of specials are favoured, since they are rare.
pub fn hinted_swap(rng: &mut Rng, engine: &Engine, game: &Value) -> Value {
    let specials: Vec<Pos> = list(&game["board"]["specials"]).iter().map(pos_from_json).collect();
    let hints = engine.hints();
    let combinations: Vec<_> = hints
        .iter()
        .filter(|(from, to)| specials.contains(from) && specials.contains(to))
        .collect();
    let &(a, b) = rng.choice(combinations).filter(|_| rng.bool()).or(rng.choice(&hints)).unwrap();
    swap(if rng.bool() { (a, b) } else { (b, a) })
}

/// A well-formed move that is most likely illegal.
pub fn wild_move(rng: &mut Rng, engine: &Engine) -> Value {
    let game = engine.to_json();
    if game["rules"] == 2 {
        return player_2::wild_move(rng, engine);
    }
    let side = |name: &str| game[name].as_i64().unwrap() as i32;
    let at @ (row, col) = (rng.i32(-1..=side("rows")), rng.i32(-1..=side("cols")));
    let beside = [(row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)];
    match rng.u32(..16) {
        0 => grant(rng, &game, true),
        1 => shuffle(),
        2..=3 => hammer(at),
        4..=6 => swap((at, (row + rng.i32(-2..=2), col + rng.i32(-2..=2)))),
        _ => swap((at, rng.choice(beside).unwrap())),
    }
}

pub fn any_cell(rng: &mut Rng, game: &Value) -> Pos {
    let mut cells = Vec::new();
    for (row, tiles) in (0..).zip(list(&game["board"]["tiles"])) {
        let tiles = (0..).zip(tiles.as_str().unwrap().chars());
        cells.extend(tiles.filter(|&(_, tile)| tile != '.').map(|(col, _)| (row, col)));
    }
    rng.choice(cells).unwrap()
}

fn hammer(at: Pos) -> Value {
    json!({"kind": "boost", "booster": "hammer", "at": pos_json(at)})
}

pub fn shuffle() -> Value {
    json!({"kind": "boost", "booster": "shuffle"})
}

pub fn grant(rng: &mut Rng, game: &Value, may_add_moves: bool) -> Value {
    // The digest counts an id's bytes, not its characters.
    let mut grant = json!({"kind": "grant", "grant_id": format!("café-{}", game["turn"])});
    let adds_moves = may_add_moves && rng.u32(..4) > 0;
    if adds_moves {
        grant["moves"] = rng.u32(1..=3).into();
    }
    if !adds_moves || rng.bool() {
        let boosters =
            [json!({"hammer": 1}), json!({"shuffle": 1}), json!({"hammer": 2, "shuffle": 1})];
        grant["boosters"] = rng.choice(boosters).unwrap();
    }
    grant
}
