//! The rules of the game, as `docs/rules.md` states them. No clock, I/O or wire format.

mod action;
mod bitboard;
mod blasts;
mod board;
#[cfg(feature = "server")]
pub mod bots;
mod canvas;
mod deal;
mod error;
mod goals;
mod gravity;
mod hints;
mod level;
mod level_checks;
mod matches;
pub mod notation;
mod observer;
mod planes;
mod pos;
mod search;
mod seeker;
mod setup;
mod specials;
mod state;
mod step;
mod stream;
mod swaps;
mod tile;
mod turn;

pub use action::{Action, Booster, Grant, Refusal, Stock};
pub use bitboard::Bitboard;
pub use blasts::BlastKind;
pub use board::{AnyBoard, Board, Layer};
pub use error::{Error, ErrorKind};
pub use goals::{EndReason, Goal, Status};
pub use gravity::falls;
pub use level::{Level, Options};
pub use matches::Matches;
pub use observer::Observer;
pub use pos::{Pos, Size, Swap};
pub use setup::Setup;
pub use specials::{Allowed, SpecialFamily};
pub use state::{MAX_TURNS, State};
pub use step::Damage;
pub use tile::{Color, Special, Symbol};
pub use turn::Outcome;

pub(crate) use board::on_board;
pub(crate) use tile::named;
