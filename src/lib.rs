//! The rules and the verifier of the match3 server, for a game client or an anti-cheat service.
//!
//! With `default-features = false` this crate needs no runtime, database or HTTP.
//!
//! ```
//! use match3::{Game, Judgement, Level, Move, verify};
//!
//! let level = Level::from_json(r#"{"rows": 6, "cols": 6, "move_limit": 20}"#)?;
//! let mut game = Game::new(&level, "any text")?;
//! let swap = game.hints()[0];
//! let turn = game.play(swap)?;
//! assert!(turn.points() >= 60);
//!
//! let record = format!(
//!     r#"{{"level": {}, "seed": "any text", "moves": [{}], "digest": "{}"}}"#,
//!     level.to_json(),
//!     Move::from(swap).to_json(),
//!     game.digest(),
//! );
//! assert_eq!(verify(&record).result(), Judgement::Valid);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Imports point one way: cli → http → games → store → audit → wire → engine.
mod audit;
#[cfg(feature = "server")]
mod cli;
mod engine;
#[cfg(feature = "server")]
mod games;
#[cfg(feature = "server")]
mod http;
#[cfg(feature = "server")]
#[doc(hidden)]
pub mod internal;
#[cfg(feature = "server")]
mod lane;
#[cfg(feature = "server")]
mod metrics;
#[cfg(feature = "server")]
mod share;
#[cfg(feature = "server")]
mod store;
mod wire;

pub use audit::game::Game;
pub use audit::verdict::{Judgement, Verdict};
pub use audit::verify::verify;
pub use engine::{Error, Pos, Refusal, Status, Swap};
pub use wire::level::Level;
pub use wire::moves::Move;
pub use wire::turn::Turn;
