//! The promises of docs/rules.md, docs/rules-2.md and docs/levels.md, on boards small enough to check by eye.
//!
//! Expected results are worked out from those pages. `drawing` says how to read the boards, and `scene` those of rules 2.

mod arrivals;
mod blockers;
mod bonus;
mod boosters;
mod canonical;
mod catalogue;
mod changes;
mod classic;
mod combinations;
mod drawing;
mod drops;
mod ends;
mod example_levels;
mod firing;
mod for_editors;
mod gravity;
mod lab;
mod lint;
mod making;
mod more_boosters;
mod notation;
mod power_ups;
mod refused_levels;
mod refused_rules_2;
mod scene;
mod seekers;
mod table;
