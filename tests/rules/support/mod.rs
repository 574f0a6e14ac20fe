//! What the tests share: random levels, a random player, and ways to watch a game.

pub mod client;
pub mod coverage;
pub mod engine;
pub mod levels;
pub mod lockstep;
pub mod player;
pub mod record;
