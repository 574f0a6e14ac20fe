//! What screening found in a record.

use serde::Serialize;

/// The evidence that a game's player knew its refills. [`screen`](crate::screen) has an example.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
#[non_exhaustive]
pub struct Screen {
    /// The highest that the evidence stood after any move, from 0 up.
    /// An honest game reaches 3 at most once in 1,000, 4 once in 10,000, and so on, whatever the player's skill.
    pub evidence: f64,
    /// Whether the evidence reaches the threshold.
    pub flagged: bool,
    /// Only if the budget of work ran out: the index of the first move that was not weighed.
    pub over_budget_at: Option<u32>,
    /// An earlier record with this level, seed and moves: its `id`, or else `#` and its place from 1.
    pub copy_of: Option<String>,
    /// From `played_at`. An offline game has none.
    pub pace: Option<Pace>,
    /// Up to five moves that added to the evidence, those that added most first.
    pub top_moves: Vec<MoveEvidence>,
    /// If they are asked for, as by `?steps=true`: all moves but grants and those that drew nothing.
    pub moves: Option<Vec<MoveEvidence>>,
}

/// One move of a [`Screen`].
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
#[non_exhaustive]
pub struct MoveEvidence {
    /// Its place in the record, from 0.
    pub index: u32,
    /// How far it raised or lowered the game's evidence.
    pub evidence: f64,
    /// What it scored.
    pub points: Earned,
    /// How many things it took off the goals, if the level has any besides a score.
    pub goals: Option<Earned>,
}

/// What a move earned, against what it earns on made-up streams.
#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
#[non_exhaustive]
pub struct Earned {
    /// In the game.
    pub real: i64,
    /// The 5th percentile on the made-up streams.
    pub low: i64,
    /// Their median.
    pub usual: i64,
    /// Their 95th percentile.
    pub high: i64,
    /// On how many of them it earns at least `real`.
    pub as_good: u32,
    /// How many there are.
    pub streams: u32,
}

impl Earned {
    pub(crate) fn among(real: i64, mut others: Vec<i64>) -> Self {
        others.sort_unstable();
        let [low, usual, high] = [5, 50, 95].map(|percent| others[others.len() * percent / 100]);
        let as_good = others.iter().filter(|&&other| other >= real).count() as u32;
        Self { real, low, usual, high, as_good, streams: others.len() as u32 }
    }
}

/// The times from each of a player's moves to the next, in a [`Screen`].
#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
#[non_exhaustive]
pub struct Pace {
    /// The shortest.
    pub least_ms: u64,
    /// The middle one.
    pub median_ms: u64,
    /// The longest.
    pub most_ms: u64,
}
