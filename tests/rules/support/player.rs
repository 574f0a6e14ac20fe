//! A random player.

use fastrand::Rng;
use serde_json::{Value, json};

use super::engine::{Engine, characters, list, swap, to_move};
use crate::twin::{Pos, pos_from_json, pos_json};

/// A legal move in a game that has not ended. Whether a booster or a grant is legal is found by
/// trying it on a copy of the game.
pub fn legal_move(rng: &mut Rng, engine: &Engine) -> Value {
    let game = engine.to_json();
    let tries = if game["waiting_for"] == "board" { 4 } else { usize::from(rng.u32(..4) == 0) };
    for _ in 0..tries {
        let at = any_cell(rng, &game);
        let played = booster_or_grant(rng, &game, at);
        if engine.clone().0.advance(to_move(&played)).is_ok() {
            return played;
        }
    }
    if let Some(lacking) = game["waiting_for"].as_str() {
        let mut played = grant(rng, &game, lacking == "moves");
        if lacking == "countdown" {
            played["countdown"] = rng.u32(1..=3).into();
        }
        return played;
    }
    match rng.choice(engine.taps()) {
        Some(at) if rng.u32(..3) == 0 || engine.hints().is_empty() => tap(at),
        _ => hinted_swap(rng, engine, &game),
    }
}

/// A well-formed move that is often illegal, and may be of later rules than the game's.
pub fn wild_move(rng: &mut Rng, engine: &Engine) -> Value {
    let game = engine.to_json();
    let side = |name: &str| game[name].as_i64().unwrap() as i32;
    let anywhere = (rng.i32(-1..=side("rows")), rng.i32(-1..=side("cols")));
    let at = if rng.u32(..4) == 0 { anywhere } else { any_cell(rng, &game) };
    match rng.u32(..8) {
        0 => tap(at),
        1..=4 => booster_or_grant(rng, &game, at),
        _ => swap((at, near(rng, at))),
    }
}

/// Swaps of specials are favoured, since they are rare.
fn hinted_swap(rng: &mut Rng, engine: &Engine, game: &Value) -> Value {
    let specials: Vec<Pos> = list(&game["board"]["specials"]).iter().map(pos_from_json).collect();
    let hints = engine.hints();
    let combinations: Vec<_> = hints
        .iter()
        .filter(|(from, to)| specials.contains(from) && specials.contains(to))
        .collect();
    let &(a, b) = rng.choice(combinations).filter(|_| rng.bool()).or(rng.choice(&hints)).unwrap();
    swap(if rng.bool() { (a, b) } else { (b, a) })
}

fn any_cell(rng: &mut Rng, game: &Value) -> Pos {
    let cells: Vec<_> = characters(&game["board"]["tiles"]).filter(|it| it.1 != '.').collect();
    rng.choice(cells).unwrap().0
}

fn near(rng: &mut Rng, (row, col): Pos) -> Pos {
    let sides = [(row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)];
    if rng.u32(..10) == 0 { (row + 1, col + 1) } else { rng.choice(sides).unwrap() }
}

fn tap(at: Pos) -> Value {
    json!({"kind": "tap", "at": pos_json(at)})
}

fn booster_or_grant(rng: &mut Rng, game: &Value, at: Pos) -> Value {
    let all = ["grant", "hammer", "shuffle", "row", "column", "free_swap", "free_swap"];
    let known = if has_rules(rng, game, 2) { &all[..] } else { &all[..3] };
    match *rng.choice(known).unwrap() {
        "grant" => rich_grant(rng, game),
        "shuffle" => json!({"kind": "boost", "booster": "shuffle"}),
        "free_swap" => {
            let (from, to) = (pos_json(at), pos_json(near(rng, at)));
            json!({"kind": "boost", "booster": "free_swap", "from": from, "to": to})
        }
        booster => json!({"kind": "boost", "booster": booster, "at": pos_json(at)}),
    }
}

/// Now and then true of a game whose rules are earlier.
fn has_rules(rng: &mut Rng, game: &Value, rules: u64) -> bool {
    game["rules"].as_u64() >= Some(rules) || rng.u32(..8) == 0
}

fn empty_grant(game: &Value) -> Value {
    // The digest counts an id's bytes, not its characters.
    json!({"kind": "grant", "grant_id": format!("café-{}", game["turn"])})
}

fn grant(rng: &mut Rng, game: &Value, may_add_moves: bool) -> Value {
    let mut grant = empty_grant(game);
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

fn rich_grant(rng: &mut Rng, game: &Value) -> Value {
    if rng.u32(..5) == 0 && has_rules(rng, game, 3) {
        let mut played = empty_grant(game);
        match rng.u32(..3) {
            0 => played["continues"] = 1.into(),
            _ => played["countdown"] = rng.choice([1, 5, 1000]).into(),
        }
        return played;
    }
    let may_add_moves = rng.u32(..3) == 0;
    let mut played = grant(rng, game, may_add_moves);
    if has_rules(rng, game, 2) {
        for booster in ["row", "column", "free_swap"] {
            if rng.bool() {
                played["boosters"][booster] = rng.u32(1..=3).into();
            }
        }
        if let Some(count @ 1..) = rng.choice([0, 0, 1, 2, 4, 12]) {
            let special = |_| rng.choice(["row", "column", "bomb", "seeker", "rainbow"]).unwrap();
            played["specials"] = (0..count).map(special).collect();
        }
    }
    played
}
