//! Holds the engine to `docs/rules.md` and `docs/earlier-rules.md`, through the public API, and
//! `internal` for the effort.
//!
//! Every random choice is seeded, so a failure repeats, and names its level and seed.

mod support;
mod twin;

mod acceptance;
mod agreement;
mod agreement_mixed;
mod conservation;
mod golden;
mod honest_records;
mod limits;
mod motion;
mod previews;
mod promises;
mod quick_turns;
mod secrets;
mod tampering;
mod uniformity;
mod versions;
