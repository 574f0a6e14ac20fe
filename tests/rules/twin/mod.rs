//! A second implementation of the rules, written from `docs/rules.md` and sharing no code with the
//! engine. It is slow and literal on purpose: read each file beside its section of that page.

mod blasts;
mod board;
mod deal;
mod digest;
mod game;
mod goals;
mod gravity;
mod level;
mod matches;
mod moves;
mod search;
mod seeker;
mod specials;
mod step;
mod stream;
mod swaps;

pub use board::{COLORS, Pos, pos_from_json, pos_json};
pub use game::Game;
pub use level::Level;
