//! The level lab: what can be learnt of a level or a board without serving it.

pub mod analyze;
pub mod bots;
pub mod generate;
pub mod job;
pub mod lint;
mod reach;
mod route;
pub mod run;
pub mod runner;
mod simulation;
pub mod summary;
mod totals;
pub mod trouble;
pub mod tuning;

pub use bots::{GreedyBot, SkilledBot};
pub use simulation::{Simulation, simulate};
