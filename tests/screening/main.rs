//! Screening for look-ahead, through the library.

mod details;
#[path = "../../benches/screening/players.rs"]
mod players;
mod quitters;
mod rates;
#[path = "../../benches/screening/table.rs"]
mod table;
