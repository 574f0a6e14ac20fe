//! "Ticks": gravity in a level that flows.

use std::cmp::Reverse;

use super::board::Board;
use super::flow::{Flow, Gravity};
use super::gravity::{Journey, Journeys};
use super::positions::{Lean, Pos};
use super::tiles::Tile;

enum Source {
    Thing(Pos),
    Spawner(Pos),
}

pub struct Ticks<'a> {
    flow: &'a Flow,
    board: &'a mut Board,
    lean: Lean,
    /// At the end of the tick that is under way.
    time: u64,
    pub journeys: Journeys,
}

impl<'a> Ticks<'a> {
    pub fn new(flow: &'a Flow, board: &'a mut Board) -> Self {
        Self { flow, board, lean: Lean(0), time: 0, journeys: Journeys::new() }
    }

    /// The conveyors' tick, if there are any.
    pub fn convey(&mut self) {
        let before = self.board.clone();
        for cells in &self.flow.conveyors {
            self.time = 1;
            for (&from, &to) in cells.iter().zip(cells.iter().cycle().skip(1)) {
                self.board[to].take_thing_of(before[from]);
                if !before[from].is_empty() {
                    let journey =
                        Journey { spawner: None, path: vec![from, to], times: vec![0, 1] };
                    self.journeys.insert(to, journey);
                }
            }
        }
    }

    /// Gives the number of ticks, with the last one, which moves nothing.
    pub fn settle(&mut self, lean_of_turn: Lean) -> usize {
        for tick in 1.. {
            if self.flow.gravity != Gravity::Through {
                self.lean = Lean((lean_of_turn.0 + tick) % 2);
            }
            self.time += 1;
            self.fall();
            self.slide();
            self.fall();
            if !self.journeys.keys().any(|&pos| self.has_moved(pos)) {
                return tick as usize;
            }
        }
        unreachable!()
    }

    fn fall(&mut self) {
        let mut empty = self.board.select(|_, cell| cell.is_empty());
        while let Some(to) = empty.pop() {
            match self.source(to) {
                Some(Source::Thing(from)) => {
                    self.carry(from, to);
                    empty.push(from);
                }
                Some(Source::Spawner(spawner)) => {
                    self.board[to].tile = Tile::Undecided;
                    let (path, times) = (vec![to], vec![self.time]);
                    self.journeys.insert(to, Journey { spawner: Some(spawner), path, times });
                }
                None => {}
            }
        }
    }

    fn source(&self, pos: Pos) -> Option<Source> {
        let mut feeders = self.flow.feeders(pos).to_vec();
        feeders.sort_by_key(|&it| (!self.flow.portals.contains_key(&it), self.lean.order(it)));
        let from_feeder = feeders.into_iter().find_map(|feeder| {
            if self.is_ready(feeder) {
                Some(Source::Thing(feeder))
            } else if self.flow.gravity == Gravity::Through && self.board.is_fixed(feeder) {
                self.source(feeder)
            } else {
                None
            }
        });
        from_feeder.or_else(|| self.flow.is_spawner(pos).then_some(Source::Spawner(pos)))
    }

    fn slide(&mut self) {
        let mut empty = self.board.select(|_, cell| cell.is_empty());
        empty
            .sort_by_cached_key(|&it| (Reverse(self.flow.onward(it).count()), self.lean.order(it)));
        for to in empty {
            let donors = self.flow.donors.get(&to).into_iter().flatten().copied();
            let first =
                donors.filter(|&it| self.is_ready(it)).min_by_key(|&it| self.lean.order(it));
            if let Some(from) = first
                && !self.is_fed(to)
            {
                self.carry(from, to);
            }
        }
    }

    /// A cell that is not fed is starved.
    fn is_fed(&self, pos: Pos) -> bool {
        self.flow.feeders(pos).iter().any(|&feeder| {
            self.can_travel(feeder) || self.board[feeder].is_empty() && self.is_fed(feeder)
        })
    }

    fn can_travel(&self, pos: Pos) -> bool {
        !self.board[pos].is_empty()
            && !self.board.is_fixed(pos)
            && !self.flow.has_leaving_drop(self.board, pos)
    }

    fn has_moved(&self, pos: Pos) -> bool {
        self.journeys.get(&pos).is_some_and(|journey| journey.times.last() == Some(&self.time))
    }

    fn is_ready(&self, pos: Pos) -> bool {
        self.can_travel(pos) && !self.has_moved(pos)
    }

    fn carry(&mut self, from: Pos, to: Pos) {
        self.board.exchange(from, to);
        let start = || Journey { spawner: None, path: vec![from], times: vec![self.time - 1] };
        let mut journey = self.journeys.remove(&from).unwrap_or_else(start);
        journey.path.push(to);
        journey.times.push(self.time);
        self.journeys.insert(to, journey);
    }
}
