//! The steps of random games of mixed levels, each with what a check of it needs.

use serde_json::Value;

use super::engine::{canonical, list};
use super::levels::playable;
use super::mixed;
use super::player::legal_move;
use super::terrain::Terrain;

pub struct Watched<'a> {
    pub terrain: &'a Terrain,
    /// The board after the step before, or else before the move.
    pub before: &'a Value,
    pub step: &'a Value,
    pub has_gravity: bool,
}

/// Fails with the first step that the check finds fault with.
pub fn watch(name: &str, games: usize, mut check: impl FnMut(&Watched) -> Result<(), String>) {
    for mut case in playable(name, mixed::of_any_rules).take(games) {
        let (terrain, mut engine) = (Terrain::of(canonical(&case.level)), case.deal());
        while engine.0.turn() < 10 && !engine.has_ended() {
            let game = engine.to_json();
            let turn = engine.play(&legal_move(&mut case.rng, &engine)).unwrap();
            let mut before = &game["board"];
            for step in list(&turn["steps"]) {
                let pays_for_moves = step["phase"] == "bonus"
                    && ["matches", "blasts", "collected"]
                        .iter()
                        .all(|it| list(&step[it]).is_empty());
                let has_gravity = turn["move"]["kind"] != "grant" && !pays_for_moves;
                if let Err(fault) = check(&Watched { terrain: &terrain, before, step, has_gravity })
                {
                    panic!("{fault}\nin {step}\nturn {} of {case}", engine.0.turn());
                }
                before = &step["board"];
            }
        }
    }
}

pub fn require(holds: bool, fault: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault()) }
}
