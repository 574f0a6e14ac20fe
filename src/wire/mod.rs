//! The versioned JSON form of levels, moves and turns: what is stored, hashed and verified.

pub mod board;
pub mod hash;
pub mod json;
pub mod level;
pub mod moves;
pub mod record;
pub mod seed;
pub mod turn;

pub use crate::engine::{Error, ErrorKind};

/// The version of the rules. A later one will be played beside it, never in its place.
pub const RULES: u32 = 1;

pub fn check_rules(rules: Option<i64>) -> Result<(), Error> {
    match rules {
        Some(rules) if rules != i64::from(RULES) => {
            let detail = format!(
                "this release knows rules {RULES}, not {rules}; send a version that it knows"
            );
            Err(Error::new(ErrorKind::UnknownRules, detail).in_field("rules"))
        }
        _ => Ok(()),
    }
}
