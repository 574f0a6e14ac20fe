//! Cells, sets of cells, and the ways between them.

mod bitboard;
mod course;
mod edges;
mod flow;
mod narrow;
mod planes;
mod pos;
mod slides;
mod traffic;
mod wide;

pub use bitboard::Bitboard;
pub use course::{Course, Direction, Gravity, Spawner};
pub use edges::Edges;
pub use flow::{ExitsOf, Flow, Tangle};
pub use narrow::{Medium, Small};
pub use planes::Planes;
pub use pos::{Lean, Pos, Size, Swap};
pub use traffic::{Journey, Occupant, Traffic};
pub use wide::Wide;
