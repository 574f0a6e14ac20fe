//! A turn, as answers show it and as programs read it.

use serde::Serialize;

use super::json;
use super::moves::Move;
use super::step::{Shuffled, Step};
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

#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
pub struct TurnJson {
    #[serde(rename = "move")]
    #[schema(value_type = MoveJson)]
    pub action: Move,
    #[schema(value_type = Vec<StepJson>)]
    pub steps: Vec<Step>,
    /// The sum of the steps' points.
    pub points: u64,
    /// Whether the board was shuffled after the last step.
    pub shuffled: bool,
    /// Where that shuffle put each tile. Lift every `from`, then put down every `to`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shuffle: Vec<Shuffled>,
}

/// The start of a move's first step: all that a player can know of it. A shuffle or a grant shows nothing.
///
/// ```
/// use match3::{Game, Level, Pos, Swap};
///
/// let game = Game::new(&Level::from_json(r#"{"shape": ["BYB.", "RRGR"]}"#)?, "seed")?;
/// let preview = game.preview(Swap { from: Pos::new(1, 2), to: Pos::new(1, 3) })?;
/// assert!(preview.is_settled() && game.turn() == 0);
/// assert_eq!((preview.step().points(), preview.step().falls().len()), (60, 3));
/// assert_eq!(preview.step().board().to_string(), "___.\nBYBG\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct Preview {
    #[serde(flatten)]
    pub(crate) step: Step,
    pub(crate) settled: bool,
}

impl Preview {
    /// It has no `spawns`, and its board has `_` where they will land.
    pub fn step(&self) -> &Step {
        &self.step
    }

    /// Whether the step has its `placed` and `falls`. It lacks them where a piece answers the move by chance, or a secret may come to light.
    pub fn is_settled(&self) -> bool {
        self.settled
    }

    /// A step as the server sends it, with `settled`.
    pub fn to_json(&self) -> String {
        json::write(self)
    }
}
