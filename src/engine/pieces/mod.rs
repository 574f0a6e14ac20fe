//! What can be on a cell: tiles, specials, and kinds of piece as rows of data.

mod entry;
mod kind;
mod piece;
mod special;
mod tile;

pub use entry::{Emits, Entry, Leaves, Limits, Reach, Trigger};
pub use kind::{Kind, Slot, Stroke, Traits};
pub use piece::{KindId, Piece};
pub use special::{Allowed, BlastKind, Special, SpecialFamily};
pub use tile::{Color, Tile};
