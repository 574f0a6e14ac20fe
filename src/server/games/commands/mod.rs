//! The operations that change a game or a pass, such as creating, playing and erasing.

mod batch;
mod create;
mod erase;
mod finish;
mod pass;
mod play;
mod start;

pub use batch::Batch;
pub use create::{Creation, LevelChoice};
pub use erase::Erased;
pub use finish::Finish;
pub use pass::{NewPass, PassGame};
pub use play::Play;
