//! The promises of docs/rules.md and docs/levels.md, on boards small enough to check by eye.
//!
//! Expected results are worked out from those pages. `drawing` says how to read the boards.

mod blockers;
mod boosters;
mod canonical;
mod classic;
mod combinations;
mod drawing;
mod drops;
mod ends;
mod example_levels;
mod firing;
mod making;
mod notation;
mod refused_levels;
mod seekers;
mod table;
