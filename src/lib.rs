//! The rules, the verifier and the level lab of the match3 server, for a client, a bot or an anti-cheat service.
//!
//! With `default-features = false` this crate needs no runtime, database or HTTP.
//!
//! ```
//! use match3::{Game, Judgement, Level, Record, verify};
//!
//! let level = Level::from_json(r#"{"rows": 6, "cols": 6, "move_limit": 20}"#)?;
//! let (mut game, mut record) = (Game::new(&level, "any text")?, Record::new(&level, "any text")?);
//!
//! let swap = game.hints()[0];
//! for step in game.play(swap)?.steps() {
//!     println!("{} tiles clear, and {} fall:\n{}", step.cleared().len(), step.falls().len(), step.board());
//! }
//! assert_eq!(game.moves_left(), Some(19));
//!
//! record.push(swap);
//! record.claim(&game);
//! assert_eq!(verify(record.to_json()).result(), Judgement::Valid);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | play | [`Level`], [`Game`], [`Move`] |
//! | draw and animate | [`Board`], [`Turn`], [`Step`], [`Goal`] |
//! | predict, with no seed | [`Snapshot`], [`Preview`] |
//! | prove | [`Record`], [`verify()`] |
//! | catch look-ahead | [`screen`], [`Screening`], [`Players`], [`Copies`] |
//! | write a player | [`Bot`], [`View::preview`], [`View::fork`], [`Game::advance`] |
//! | judge a level | [`simulate`], [`Simulation`], [`SkilledBot`], [`lint`] |

// Imports point one way: cli → server → anticheat → lab → verify → game → wire → engine.
mod anticheat;
#[cfg(feature = "server")]
mod cli;
mod engine;
mod game;
#[doc(hidden)]
pub mod internal;
mod lab;
#[cfg(feature = "server")]
mod server;
mod verify;
mod wire;

pub use anticheat::{Copies, PlayerEvidence, Players, Screened, Screening, screen};
pub use engine::{
    BlastKind, Booster, Color, EndReason, Outcome, Phase, Pos, Refusal, Slot, Special, Status,
    Swap, Tile, WaitingFor,
};
pub use game::Game;
pub use game::snapshot::Snapshot;
pub use game::view::View;
pub use lab::bots::{Bot, RandomBot};
pub use lab::lint::{Advice, lint};
pub use lab::summary::{ChartPoint, GoalResult, Scores, Summary};
pub use lab::{GreedyBot, Simulation, SkilledBot, simulate};
pub use verify::record::Record;
pub use verify::verdict::{Judgement, Verdict};
pub use verify::verify;
pub use wire::Error;
pub use wire::board::{Board, Cell, Piece};
pub use wire::goal::{Goal, GoalKind};
pub use wire::level::Level;
pub use wire::moves::{Move, MoveKind};
pub use wire::screen::{Earned, MoveEvidence, Pace, Screen};
pub use wire::step::{
    Added, Blast, Converted, Countdown, Created, Fall, Hit, Match, Shuffled, Spawn, Step, Walk,
};
pub use wire::turn::{Preview, Turn};
