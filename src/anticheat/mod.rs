//! Screening valid records for look-ahead. `docs/anti-cheat.md` proves the rate of false alarms.
//!
//! A `job` replays a record. A `trial` plays each move again on made-up streams of refills, and a
//! `metric` says what it earned there. `e_value` compares the real stream with those, and `evidence`
//! multiplies the moves' e-values as a gambler's `wealth`. `players` combines a player's games.

mod batch;
mod copies;
mod e_value;
mod evidence;
pub mod history;
mod job;
mod meta;
mod metric;
mod players;
mod rivals;
mod screened;
mod screening;
mod trial;
mod wealth;

pub use batch::Batch;
pub use copies::Copies;
pub use job::{Job, screen};
pub use meta::Meta;
pub use players::{PlayerEvidence, Players};
pub use screened::Screened;
pub use screening::Screening;
