//! Things moving along the flow table, a tick at a time. It knows what is loose, and not what anything is.
//!
//! The table has no circle and every move goes downstream, so the ticks end.

use super::flow::{Flow, Index};
use super::{Gravity, Lean, Pos};
use crate::engine::sort_by_rank;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occupant {
    Nothing,
    Loose,
    /// Loose, but it stays on an exit.
    Drop,
    Fixed,
}

/// The whole of one thing's travel in a step.
pub struct Journey {
    /// For a new thing, the first cell that it is on.
    pub from: Pos,
    pub to: Pos,
    pub is_new: bool,
    /// For a new thing, the table that its spawner names.
    pub table: Option<u8>,
    /// Each cell, and the time at which the thing is there. Kept only if it was asked for.
    pub stops: Vec<(Pos, u16)>,
}

#[derive(Clone, Copy)]
struct Spot {
    occupant: Occupant,
    /// The occupant's, once it has moved.
    journey: Option<u16>,
    /// When the occupant came.
    arrived: u16,
    /// When the cell was last found to be starved or not, and which.
    starved: (u16, bool),
}

enum Source {
    Cell(usize),
    Spawner(usize),
}

pub struct Traffic<'a> {
    flow: &'a Flow,
    spots: Vec<Spot>,
    empty: Vec<Index>,
    journeys: Vec<Journey>,
    keeps_stops: bool,
    lean: Lean,
    time: u16,
    moved: bool,
}

impl<'a> Traffic<'a> {
    const LOOSE: Spot =
        Spot { occupant: Occupant::Loose, journey: None, arrived: 0, starved: (0, false) };

    /// Every cell starts with something loose.
    pub fn new(flow: &'a Flow, keeps_stops: bool) -> Self {
        Self {
            flow,
            spots: vec![Self::LOOSE; flow.nodes.len()],
            empty: Vec::with_capacity(32),
            journeys: Vec::with_capacity(32),
            keeps_stops,
            lean: Lean::Left,
            time: 0,
            moved: false,
        }
    }

    /// At most once for each cell.
    #[inline]
    pub fn set(&mut self, pos: Pos, occupant: Occupant) {
        let cell = self.flow.size.index(pos);
        self.spots[cell].occupant = occupant;
        if occupant == Occupant::Nothing {
            self.empty.push(cell as Index);
        }
    }

    /// Moves every conveyor one cell on.
    pub fn convey(&mut self) {
        self.time += u16::from(self.flow.has_conveyors());
        for belt in &self.flow.conveyors {
            let mut from = usize::from(belt[belt.len() - 1]);
            let mut carried = self.spots[from];
            for to in belt.iter().map(|&cell| usize::from(cell)) {
                let waiting = std::mem::replace(&mut self.spots[to], carried);
                if carried.occupant != Occupant::Nothing {
                    self.arrive(from, to);
                }
                (from, carried) = (to, waiting);
            }
        }
        let empty = (0..).zip(&self.spots).filter(|(_, spot)| spot.occupant == Occupant::Nothing);
        self.empty = empty.map(|(cell, _)| cell).collect();
    }

    /// Runs until nothing moves. Returns the journeys, and how many ticks there were.
    pub fn settle(mut self, lean: Lean) -> (Vec<Journey>, u32) {
        let mut ticks = 0;
        self.moved = true;
        while std::mem::take(&mut self.moved) {
            (ticks, self.time) = (ticks + 1, self.time + 1);
            if self.flow.gravity != Gravity::Through {
                self.lean = lean.flipped(ticks);
            }
            self.fall();
            if self.flow.gravity == Gravity::Slide && self.slide() {
                self.fall();
            }
        }
        (self.journeys, ticks)
    }

    fn fall(&mut self) {
        let mut empty = std::mem::take(&mut self.empty);
        empty.retain_mut(|gap| {
            // The gap goes upstream, until a spawner fills it or nothing can.
            loop {
                match self.source(usize::from(*gap)) {
                    None => return true,
                    Some(Source::Cell(from)) => {
                        self.shift(from, usize::from(*gap));
                        *gap = from as Index;
                    }
                    Some(Source::Spawner(spawner)) => {
                        self.spawn(spawner, usize::from(*gap));
                        return false;
                    }
                }
            }
        });
        self.empty = empty;
    }

    #[inline]
    fn source(&self, cell: usize) -> Option<Source> {
        for feeder in self.flow.feeders(cell, self.lean) {
            if self.is_ready(feeder) {
                return Some(Source::Cell(feeder));
            }
            if self.flow.gravity == Gravity::Through
                && self.spots[feeder].occupant == Occupant::Fixed
                && let Some(source) = self.source(feeder)
            {
                return Some(source);
            }
        }
        self.flow.nodes[cell].is_spawner.then_some(Source::Spawner(cell))
    }

    /// Returns whether anything slid.
    fn slide(&mut self) -> bool {
        let (flow, lean, mut slid) = (self.flow, self.lean, false);
        let mut empty = std::mem::take(&mut self.empty);
        let mut hopeful: Vec<_> =
            empty.iter_mut().filter(|gap| self.ready_donor(usize::from(**gap)).is_some()).collect();
        sort_by_rank(&mut hopeful, |gap| {
            let node = &flow.nodes[usize::from(**gap)];
            u64::from(!node.depth) << 16 | lean.rank(node.pos)
        });
        for gap in hopeful {
            let cell = usize::from(*gap);
            if self.is_starved(cell)
                && let Some(donor) = self.ready_donor(cell)
            {
                self.shift(donor, cell);
                (*gap, slid) = (donor as Index, true);
            }
        }
        self.empty = empty;
        slid
    }

    #[inline]
    fn ready_donor(&self, cell: usize) -> Option<usize> {
        let donors = self.flow.nodes[cell].donors[self.lean as usize];
        donors.into_iter().flatten().map(usize::from).find(|&donor| self.is_ready(donor))
    }

    /// The answer holds for the tick, since the cells upstream have had their turn to slide.
    fn is_starved(&mut self, cell: usize) -> bool {
        if self.spots[cell].starved.0 != self.time {
            let starved = self.flow.feeders(cell, self.lean).all(|feeder| {
                match self.spots[feeder].occupant {
                    Occupant::Nothing => self.is_starved(feeder),
                    _ => !self.can_leave(feeder),
                }
            });
            self.spots[cell].starved = (self.time, starved);
        }
        self.spots[cell].starved.1
    }

    #[inline]
    fn can_leave(&self, cell: usize) -> bool {
        match self.spots[cell].occupant {
            Occupant::Loose => true,
            Occupant::Drop => !self.flow.nodes[cell].is_exit,
            Occupant::Nothing | Occupant::Fixed => false,
        }
    }

    #[inline]
    fn is_ready(&self, cell: usize) -> bool {
        self.can_leave(cell) && self.spots[cell].arrived != self.time
    }

    #[inline]
    fn shift(&mut self, from: usize, to: usize) {
        let vacated = Spot { occupant: Occupant::Nothing, ..Self::LOOSE };
        self.spots[to] = std::mem::replace(&mut self.spots[from], vacated);
        self.arrive(from, to);
    }

    /// Notes the move of the thing that is now on `to`.
    #[inline]
    fn arrive(&mut self, from: usize, to: usize) {
        let journey = match self.spots[to].journey {
            Some(journey) => journey,
            None => self.begin(from, false, self.time - 1),
        };
        let (spot, travel) = (&mut self.spots[to], &mut self.journeys[usize::from(journey)]);
        (spot.journey, spot.arrived, self.moved) = (Some(journey), self.time, true);
        travel.to = self.flow.nodes[to].pos;
        if self.keeps_stops {
            travel.stops.push((travel.to, self.time));
        }
    }

    fn spawn(&mut self, spawner: usize, to: usize) {
        let journey = self.begin(to, true, self.time);
        self.journeys[usize::from(journey)].table = self.flow.nodes[spawner].table;
        self.spots[to] = Spot { journey: Some(journey), arrived: self.time, ..Self::LOOSE };
        self.moved = true;
    }

    #[inline]
    fn begin(&mut self, cell: usize, is_new: bool, time: u16) -> u16 {
        let node = &self.flow.nodes[cell];
        let stops = if self.keeps_stops { vec![(node.pos, time)] } else { Vec::new() };
        self.journeys.push(Journey { from: node.pos, to: node.pos, is_new, table: None, stops });
        self.journeys.len() as u16 - 1
    }
}
