//! What a renderer is told.

use match3::Phase;
use serde::Serialize;

use super::things::{Cell, Thing};
use crate::json::Raw;

/// Times are in milliseconds.
#[derive(Serialize)]
pub struct Event {
    pub time: u32,
    pub duration: u32,
    /// Boxed, so that an event is quick to insert among thousands.
    #[serde(flatten)]
    pub change: Box<Change>,
}

#[serde_with::skip_serializing_none]
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Change {
    Appear {
        id: u32,
        thing: Thing,
        cause: Cause,
        from: Option<Cell>,
    },
    Move {
        id: u32,
        from: Cell,
        to: Cell,
        how: How,
    },
    Hit {
        id: u32,
        thing: Thing,
    },
    Transform {
        id: u32,
        thing: Thing,
    },
    Burst {
        id: u32,
        thing: Thing,
        cause: Cause,
        by: Option<u32>,
    },
    Collect {
        id: u32,
        thing: Thing,
    },
    Fire {
        /// Counts the blasts of a timeline from 1. Another event's `by` names it.
        blast: u32,
        /// The special or the piece that fires.
        id: Option<u32>,
        kind: String,
        at: Cell,
        cells: Vec<Cell>,
        targets: Vec<Cell>,
        cause: Cause,
        by: Option<u32>,
    },
    Score {
        step: u32,
        at: Option<Cell>,
        points: i64,
        goals: Option<Raw>,
        phase: Option<Phase>,
        added: Option<Raw>,
    },
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum How {
    Swap,
    Fall,
    Slide,
    Portal,
    Belt,
    Walk,
    Shuffle,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Match,
    Blast,
    Hit,
    Swap,
    Tap,
    Booster,
    Piece,
    Bonus,
    Spawn,
    Placed,
    Revealed,
    Replaced,
    Redraw,
}
