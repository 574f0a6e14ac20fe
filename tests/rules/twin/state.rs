//! All that steps read and change.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::rc::Rc;

use serde_json::Value;

use super::board::Board;
use super::goals::{Goal, Tally};
use super::level::Level;
use super::positions::{Lean, Pos};
use super::putting::Usage;
use super::reacting::Effects;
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
    /// By the name of a table.
    pub draws: BTreeMap<String, u64>,
    pub effort: usize,
    pub moves_left: Option<u64>,
    /// M.
    pub moves: u64,
    /// That of the turn under way, or else of the next.
    pub lean: Lean,
    pub has_won: bool,
    pub turn: TurnNotes,
    pub effects: Effects,
}

/// What is remembered for the length of a turn.
#[derive(Clone, Default)]
pub struct TurnNotes {
    /// None between turns.
    pub effort_before: Option<usize>,
    /// A piece with this id or a higher one came in this turn.
    pub pieces_before: usize,
    /// Those of which a piece was hurt or broke.
    pub kinds_disturbed: BTreeSet<usize>,
    /// Each blast with the cells that it fires from.
    pub put_off: Vec<(String, Vec<Pos>)>,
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
            draws: BTreeMap::new(),
            effort,
            moves_left: level.move_limit,
            moves: 0,
            lean: Lean(0),
            has_won: false,
            turn: TurnNotes::default(),
            effects: Effects::default(),
        }
    }

    /// Effort that rules 1 does not count.
    pub fn spend(&mut self, effort: usize) {
        if self.level.rules >= 2 {
            self.effort += effort;
        }
    }

    /// What the turn may still add before it is spent.
    pub fn effort_left(&self) -> usize {
        (self.turn.effort_before.unwrap_or(self.effort) + 500_000).saturating_sub(self.effort)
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
