//! The promises of docs/rules.md, docs/earlier-rules.md and docs/levels.md, on boards small enough to check by eye.
//!
//! Expected results are worked out from those pages. `drawing` says how to read the boards, and `scene` those with declared pieces.

mod additions;
mod arrivals;
mod blockers;
mod bonus;
mod boosters;
mod canonical;
mod catalogue;
mod chance;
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
mod hints;
mod lab;
mod lint;
mod making;
mod mends;
mod more_boosters;
mod notation;
mod power_ups;
mod reactions;
mod refused_levels;
mod refused_rules_2;
mod refused_rules_3;
mod scene;
mod seekers;
mod table;
