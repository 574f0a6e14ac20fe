//! The rules of the game, as `docs/rules.md` and `docs/rules-2.md` state them. No clock, I/O or wire format.
//!
//! Each part uses only those before it: grid, pieces, action, status, board, deal, level, turn, state.

mod action;
mod board;
mod deal;
mod grid;
mod level;
mod named;
mod order;
mod pieces;
mod state;
mod status;
mod turn;

pub use action::{Action, Boost, Booster, Grant, Refusal, Stock};
pub use board::{AnyBoard, Board, Matches, Pieces, Stack};
pub use deal::{Stream, Unplayable, Weights};
pub use grid::{Bitboard, Course, Direction, Gravity, Journey, Lean, Pos, Size, Swap, Tangle};
pub use level::{
    Conflict, EndBonus, Fired, Flaw, Goal, Level, MAX_GOALS, Options, Region, Rules, Scorecard,
    Setup, Table,
};
pub use pieces::{
    Allowed, BlastKind, Color, Emits, Entry, Kind, KindId, Leaves, Limits, Piece, Reach, Slot,
    Special, SpecialFamily, Stroke, Tile, Traits, Trigger,
};
pub use state::{MAX_TURNS, State};
pub use status::{EndReason, Status};
pub use turn::{AnyObserver, Context, Damage, Observer, Opening, Outcome, Phase, Ranking, StepEnd};

pub(crate) use board::on_board;
pub(crate) use named::named;
pub(crate) use order::sort_by_rank;
