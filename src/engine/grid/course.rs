//! What a level says about how things move.

use super::{Pos, Swap};
use crate::engine::named;

named! {
    #[derive(Default)]
    pub enum Gravity {
        /// Things fall past whatever is fixed.
        #[default]
        Through = "through",
        Stop = "stop",
        Slide = "slide",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Down,
    Up,
    Left,
    Right,
}

impl Direction {
    pub const fn offset(self) -> (i32, i32) {
        match self {
            Self::Down => (1, 0),
            Self::Up => (-1, 0),
            Self::Left => (0, -1),
            Self::Right => (0, 1),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Spawner {
    pub at: Pos,
    /// The index of the table that it names.
    pub table: Option<u8>,
    /// It fills its own cell before a feeder may.
    pub is_first: bool,
}

/// A level's gravity. Every position is on the board, and none but a wall's is a hole. An empty list is the default.
#[derive(Clone, Default, PartialEq)]
pub struct Course {
    pub gravity: Gravity,
    pub holes_stop: bool,
    /// One for each position, in reading order.
    pub directions: Vec<Direction>,
    pub portals: Vec<Swap>,
    /// Sorted, each with `from` before `to`.
    pub walls: Vec<Swap>,
    pub spawners: Vec<Spawner>,
    pub exits: Vec<Pos>,
    pub conveyors: Vec<Vec<Pos>>,
}

impl Course {
    pub(super) fn has_wall(&self, a: Pos, b: Pos) -> bool {
        self.walls.binary_search(&Swap { from: a.min(b), to: a.max(b) }).is_ok()
    }
}
