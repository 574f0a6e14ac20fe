//! Screening valid records for look-ahead. `docs/anti-cheat.md` has the argument for its rate of false alarms.

mod batch;
mod copies;
mod e_value;
mod evidence;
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

/// One that no player can know.
#[cfg(feature = "server")]
pub fn random_seed() -> String {
    uuid::Uuid::new_v4().simple().to_string()
}
