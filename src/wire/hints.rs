//! The legal moves, as JSON.

use serde::Serialize;

use super::position::Position;
use crate::engine::{self, Pos, Swap};

/// A legal swap.
#[derive(Serialize, utoipa::ToSchema)]
pub struct Hint {
    pub from: Position,
    pub to: Position,
}

/// A power-up that can be tapped.
#[derive(Serialize, utoipa::ToSchema)]
pub struct TapHint {
    pub at: Position,
}

#[serde_with::skip_serializing_none]
#[derive(Serialize, utoipa::ToSchema)]
pub struct Hints {
    /// Best first: a win, then what avoids a loss, serves the goals, makes specials and clears most.
    pub swaps: Vec<Hint>,
    /// Only with `power_ups`.
    pub taps: Option<Vec<TapHint>>,
}

impl Hints {
    pub fn of(level: &engine::Level, swaps: Vec<Swap>, taps: Vec<Pos>) -> Self {
        let swaps =
            swaps.into_iter().map(|Swap { from, to }| Hint { from: from.into(), to: to.into() });
        Self {
            swaps: swaps.collect(),
            taps: level
                .options
                .power_ups
                .then(|| taps.into_iter().map(|at| TapHint { at: at.into() }).collect()),
        }
    }
}
