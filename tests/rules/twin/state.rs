//! All that steps read and change.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::rc::Rc;

use serde_json::Value;

use super::board::Board;
use super::goals::{Goal, Tally};
use super::level::Level;
use super::positions::{Lean, Pos, refill_order};
use super::putting::Usage;
use super::stream::Stream;
use super::tiles::color_of;

#[derive(Clone)]
pub struct State {
    pub level: Rc<Level>,
    pub board: Board,
    pub stream: Stream,
    pub refills: VecDeque<usize>,
    pub tally: Tally,
    /// By the id of an entry.
    pub usage: BTreeMap<String, Usage>,
    pub effort: usize,
    /// M.
    pub moves: u64,
    /// That of the turn under way, or else of the next.
    pub lean: Lean,
    pub has_won: bool,
    pub turn: TurnNotes,
}

/// What is remembered for the length of a turn.
#[derive(Clone, Default)]
pub struct TurnNotes {
    pub effort_before: usize,
    /// A piece with this id or a higher one came in this turn.
    pub pieces_before: usize,
    pub kinds_hurt: BTreeSet<usize>,
    pub steps: Vec<Value>,
}

impl State {
    pub fn new(level: &Rc<Level>, board: Board, stream: Stream, effort: usize) -> Self {
        Self {
            level: level.clone(),
            board,
            stream,
            refills: level.refills.chars().map(color_of).collect(),
            tally: Tally::default(),
            usage: BTreeMap::new(),
            effort,
            moves: 0,
            lean: Lean(0),
            has_won: false,
            turn: TurnNotes::default(),
        }
    }

    /// Effort that only rules 2 counts.
    pub fn spend(&mut self, effort: usize) {
        if self.level.rules == 2 {
            self.effort += effort;
        }
    }

    pub fn pick(&mut self, mut cells: Vec<Pos>) -> Option<Pos> {
        cells.sort_by_key(refill_order);
        (!cells.is_empty()).then(|| cells[self.stream.draw(cells.len())])
    }

    fn remaining(&self, goal: &Goal) -> u64 {
        if self.has_won { 0 } else { goal.remaining(&self.board, &self.tally) }
    }

    pub fn unmet_goals(&self) -> Vec<&Goal> {
        self.level.goals.iter().filter(|goal| self.remaining(goal) > 0).collect()
    }

    pub fn goals_met(&self) -> bool {
        !self.level.goals.is_empty() && self.unmet_goals().is_empty()
    }

    pub fn goals_json(&self) -> Option<Value> {
        let progress = |goal: &Goal| {
            let mut shown = goal.to_json();
            shown["remaining"] = self.remaining(goal).into();
            shown
        };
        (!self.level.goals.is_empty()).then(|| self.level.goals.iter().map(progress).collect())
    }
}
