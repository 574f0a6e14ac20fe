//! What can be on a cell: tiles, specials, and kinds of piece as rows of data.

mod entry;
mod kind;
mod piece;
mod reaction;
mod special;
mod tile;
mod traits;

pub use entry::{Entry, Limits, Relative};
pub use kind::{Counted, FromAfar, Kind};
pub use piece::{KindId, Piece};
pub use reaction::{Effect, Form, Heading, Reach, Reaction, Trigger};
pub use special::{Allowed, BlastKind, Special, SpecialFamily};
pub use tile::{Color, Palette, Tile};
pub use traits::{CoatFrom, Pin, Slot, Stroke, Traits};
