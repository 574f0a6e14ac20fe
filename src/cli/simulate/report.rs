//! What `match3 simulate` found, as it is printed.

use serde::Serialize;

use crate::lab::lint::Advice;
use crate::lab::run::Findings;
use crate::lab::tuning::ladder::Ladder;

/// One level's results, with the settings that gave them.
#[serde_with::skip_serializing_none]
#[derive(Serialize)]
pub struct Report {
    pub level: String,
    #[serde(flatten)]
    pub findings: Findings,
    #[serde(flatten)]
    pub skills: Option<Skills>,
    pub advice: Option<Vec<Advice>>,
    pub seconds: f64,
}

#[derive(Serialize)]
pub struct Skills {
    pub skill_gap: f64,
    pub win_rate_by_skill: Ladder,
}
