//! JSON in and out: the notation, levels, moves, turns and records. It is what is stored, hashed and verified.

pub mod board;
pub mod boosters;
pub mod claims;
mod code;
mod error;
pub mod goal;
pub mod goods;
pub mod hash;
pub mod hints;
pub mod json;
pub mod level;
pub mod moves;
pub mod notation;
pub mod position;
mod reason;
pub mod record;
pub mod recorder;
pub mod rows;
pub mod screen;
pub mod seed;
pub mod step;
pub mod turn;

pub use code::Code;
pub use error::Error;
pub use reason::Reason;
