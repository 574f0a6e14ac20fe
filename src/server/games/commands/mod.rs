//! What a request can do to a game.

mod batch;
mod create;
mod erase;
mod finish;
mod play;
mod start;

pub use batch::Batch;
pub use create::{Creation, LevelChoice};
pub use erase::Erased;
pub use finish::Finish;
pub use play::Play;
