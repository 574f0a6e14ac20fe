//! A second implementation of the rules, written from `docs/rules.md` and `docs/earlier-rules.md`,
//! and sharing no code with the engine. It is slow and literal on purpose: read each file beside its
//! section of those pages.

mod after_move;
mod arrivals;
mod blasts;
mod board;
mod bonus;
mod canonical;
mod chance;
mod clearing;
mod coats;
mod combinations;
mod damage;
mod deal;
mod digest;
mod earlier_seekers;
mod entries;
mod exits;
mod flow;
mod game;
mod goals;
mod gravity;
mod json;
mod kinds;
mod level;
mod matches;
mod moves;
mod positions;
mod putting;
mod reached;
mod reacting;
mod reactions;
mod refusals;
mod search;
mod seeker;
mod shown;
mod slides;
mod specials;
mod start;
mod state;
mod step;
mod stream;
mod strokes;
mod swaps;
mod ticks;
mod tiles;
mod turn;
mod walking;

pub use game::Game;
pub use level::Level;
pub use positions::{Pos, pos_from_json, pos_json};
pub use reached::take_reached;
pub use tiles::COLORS;
