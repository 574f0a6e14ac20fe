//! "Ticks": gravity in a level that flows.

use std::cmp::Reverse;

use super::board::Board;
use super::flow::{Flow, Gravity};
use super::gravity::{Journey, Journeys};
use super::level::Level;
use super::positions::{Lean, Pos};
use super::reached::reached;
use super::slides::is_removed_by_bends;
use super::tiles::Tile;

enum Source {
    Thing(Pos),
    Spawner(Pos),
}

pub struct Ticks<'a> {
    level: &'a Level,
    flow: &'a Flow,
    board: &'a mut Board,
    lean: Lean,
    /// At the end of the tick that is under way.
    time: u64,
    pub journeys: Journeys,
}

impl<'a> Ticks<'a> {
    pub fn new(level: &'a Level, board: &'a mut Board) -> Self {
        Self { level, flow: &level.flow, board, lean: Lean(0), time: 0, journeys: Journeys::new() }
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
                        Journey { path: vec![from, to], times: vec![0, 1], ..Journey::default() };
                    self.journeys.insert(to, journey);
                }
            }
        }
    }

    /// Gives the number of ticks, with the last one, which moves nothing.
    pub fn settle(&mut self, lean_of_turn: Lean) -> usize {
        for tick in 1..=4096 {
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
        4096
    }

    fn fall(&mut self) {
        let mut empty = self.board.select(|_, cell| cell.is_empty());
        while let Some(to) = empty.pop() {
            match self.source(to, &[]) {
                Some((Source::Thing(from), through)) => {
                    self.carry(from, to, through);
                    empty.push(from);
                }
                Some((Source::Spawner(spawner), left_behind)) => {
                    self.board[to].tile = Tile::Undecided;
                    let (spawner, path, times) = (Some(spawner), vec![to], vec![self.time]);
                    let journey =
                        Journey { spawner, path, times, left_behind, ..Journey::default() };
                    self.journeys.insert(to, journey);
                }
                None => {}
            }
        }
    }

    /// Gives it with all the cells that the search has come through.
    fn source(&self, pos: Pos, through: &[Pos]) -> Option<(Source, Vec<Pos>)> {
        let new_thing = || (Source::Spawner(pos), through.to_vec());
        let feeders = self.flow.feeders_in_order(pos, self.lean);
        if self.flow.listed_spawners.get(&pos).is_some_and(|spawner| spawner.first) {
            reached(feeders.iter().any(|&it| self.is_ready(it)), "spawner", "before_its_feeder");
            return Some(new_thing());
        }
        let from_feeder = feeders.into_iter().find_map(|feeder| {
            if self.is_ready(feeder) {
                let exits = self.level.exits_of_thing(self.board, feeder);
                let stays = self.level.rules >= 3 && through.iter().any(|it| exits.contains(it));
                (!stays).then(|| (Source::Thing(feeder), through.to_vec()))
            } else if self.is_passed(feeder) && !self.has_moved(feeder) {
                let source = self.source(feeder, &[through, &[feeder]].concat());
                reached(
                    source.is_some() && self.flow.gravity != Gravity::Through,
                    "passed",
                    "passes",
                );
                reached(source.is_some() && !self.board[feeder].is_blocker(), "passed", "pins");
                source
            } else {
                None
            }
        });
        from_feeder.or_else(|| self.flow.is_spawner(pos).then(new_thing))
    }

    fn slide(&mut self) {
        let mut empty = self.board.select(|_, cell| cell.is_empty());
        empty
            .sort_by_cached_key(|&it| (Reverse(self.flow.onward(it).count()), self.lean.order(it)));
        for to in empty {
            let was_here =
                |donor| reached(self.moved_from(donor).contains(&to), "mend", "no_slide_back");
            let donors = self.flow.donors.get(&to).into_iter().flatten().copied();
            let first = donors
                .filter(|&it| self.is_ready(it) && !was_here(it))
                .min_by_key(|&it| self.lean.order(it));
            if let Some(from) = first
                && !self.is_fed(to)
            {
                let has_portals = !self.flow.portals.is_empty();
                reached(
                    has_portals && is_removed_by_bends(self.flow, from, to),
                    "mend",
                    "slide_beside_a_portal",
                );
                self.carry(from, to, Vec::new());
            }
        }
    }

    /// A cell that is not fed is starved.
    fn is_fed(&self, pos: Pos) -> bool {
        self.flow.feeders(pos).iter().any(|&feeder| {
            self.can_leave(feeder)
                || (self.board[feeder].is_empty() || self.is_passed(feeder)) && self.is_fed(feeder)
        })
    }

    fn moved_from(&self, pos: Pos) -> &[Pos] {
        self.journeys.get(&pos).map_or(&[], |journey| &journey.moved_from)
    }

    fn is_worn_out(&self, pos: Pos) -> bool {
        reached(self.moved_from(pos).len() == 255, "stopped", "after_255_cells")
    }

    fn is_passed(&self, pos: Pos) -> bool {
        self.flow.is_passed(self.board, pos) && !self.is_worn_out(pos)
    }

    fn can_leave(&self, pos: Pos) -> bool {
        !self.board[pos].is_empty()
            && !self.board.is_fixed(pos)
            && !self.is_worn_out(pos)
            && !self.level.exits_of_thing(self.board, pos).contains(&pos)
    }

    fn has_moved(&self, pos: Pos) -> bool {
        self.journeys.get(&pos).is_some_and(|journey| journey.times.last() == Some(&self.time))
    }

    fn is_ready(&self, pos: Pos) -> bool {
        self.can_leave(pos) && !self.has_moved(pos)
    }

    fn carry(&mut self, from: Pos, to: Pos, through: Vec<Pos>) {
        self.board.exchange(from, to);
        let start =
            || Journey { path: vec![from], times: vec![self.time - 1], ..Journey::default() };
        let mut journey = self.journeys.remove(&from).unwrap_or_else(start);
        journey.path.push(to);
        journey.times.push(self.time);
        journey.moved_from.push(from);
        journey.left_behind.extend(through.into_iter().chain([from]));
        self.journeys.insert(to, journey);
    }
}
