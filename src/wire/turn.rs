//! A turn, as answers show it and as programs read it.

use serde::Serialize;

use super::json;
use super::moves::Move;
use super::step::{Shuffled, Step};
#[cfg(feature = "server")]
use super::{moves::MoveJson, step::StepJson};

/// Everything that happened in one turn. [`Step`] has an example.
#[derive(Clone, Debug)]
pub struct Turn(pub(crate) TurnJson);

impl Turn {
    /// The move that took it.
    pub fn played(&self) -> &Move {
        &self.0.action
    }

    /// Its steps, in order.
    pub fn steps(&self) -> &[Step] {
        &self.0.steps
    }

    /// What the turn scored.
    pub fn points(&self) -> u64 {
        self.0.points
    }

    /// Whether the board was shuffled after the last step.
    pub fn shuffled(&self) -> bool {
        self.0.shuffled
    }

    /// Where that shuffle put each tile.
    pub fn shuffle(&self) -> &[Shuffled] {
        &self.0.shuffle
    }

    /// The turn as the server sends it, without `game`.
    pub fn to_json(&self) -> String {
        json::write(&self.0)
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct TurnJson {
    #[serde(rename = "move")]
    #[cfg_attr(feature = "server", schema(value_type = MoveJson))]
    pub action: Move,
    #[cfg_attr(feature = "server", schema(value_type = Vec<StepJson>))]
    pub steps: Vec<Step>,
    /// The sum of the steps' points.
    pub points: u64,
    /// Whether the board was shuffled after the last step.
    pub shuffled: bool,
    /// Where that shuffle put each tile. Lift every `from`, then put down every `to`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shuffle: Vec<Shuffled>,
}
