//! What the tests share: random levels, a random player, and ways to watch a game.

pub mod client;
pub mod coverage;
pub mod coverage_mixed;
pub mod engine;
pub mod levels;
pub mod lockstep;
pub mod mixed;
pub mod player;
pub mod rare_levels;
pub mod record;
pub mod terrain;
pub mod watching;
