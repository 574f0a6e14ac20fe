//! The rules of the game, as `docs/rules.md` states them. No clock, I/O or wire format.
//!
//! Each part uses only those before it: rules, grid, pieces, action, status, board, deal, level, turn, state.

mod action;
mod board;
mod deal;
mod grid;
mod level;
mod named;
mod order;
mod pieces;
mod rules;
mod state;
mod status;
mod turn;

pub use action::{Action, Boost, Booster, Grant, Refusal, Stock};
pub use board::{AnyBoard, Board, Matches, Stack};
pub use deal::{Stream, Unplayable, Weights};
pub use grid::{
    Bitboard, Course, Direction, Gravity, Journey, Lean, Pos, Size, Spawner, Swap, Tangle, Wide,
};
pub use level::{
    Conflict, EndBonus, Fired, Flaw, Goal, Level, MAX_GOALS, Options, Region, Scatter, Scorecard,
    Setup, Table, Within,
};
pub use pieces::{
    Allowed, BlastKind, CoatFrom, Color, Counted, Effect, Entry, Form, FromAfar, Heading, Kind,
    KindId, Limits, Palette, Piece, Pin, Reach, Reaction, Relative, Slot, Special, SpecialFamily,
    Stroke, Tile, Traits, Trigger,
};
pub use rules::{Rules, Switch};
pub use state::{MAX_TURNS, State, WaitingFor};
pub use status::{EndReason, Status};
pub use turn::{
    Context, Damage, MAX_EFFORT_A_TURN, Observer, Opening, Outcome, Phase, Ranking, StepEnd,
};

pub(crate) use board::on_board;
pub(crate) use named::named;
pub(crate) use order::sort_by_rank;
