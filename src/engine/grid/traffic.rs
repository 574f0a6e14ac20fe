//! Things moving along the flow table, a tick at a time. It knows what is loose, and not what anything is.
//!
//! The ticks end, since every move goes downstream, or else the travel of each thing is watched and bounded.

use super::flow::{ExitsOf, Flow, Index, MAX_TRAVEL};
use super::{Gravity, Lean, Pos, Size};
use crate::engine::sort_by_rank;

const USUAL_STOPS: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occupant {
    Nothing,
    Loose,
    /// Loose, but it neither leaves nor passes one of these exits.
    Leaving(ExitsOf),
    Fixed,
    /// Fixed, and other things fall past it.
    Passed,
}

/// The whole of one thing's travel in a step.
pub struct Journey {
    /// For a new thing, the first cell that it is on.
    pub from: Pos,
    pub to: Pos,
    pub is_new: bool,
    /// For a new thing, the table that its spawner names.
    pub table: Option<u8>,
    /// Whose exits it has left or come through, as a set of [`ExitsOf`]. Kept only if travel is watched.
    pub exits_behind: u64,
    /// Each cell, and the time at which the thing is there. Kept only if it was asked for.
    pub stops: Vec<(Pos, u16)>,
}

#[derive(Clone, Copy)]
struct Spot {
    occupant: Occupant,
    /// The index of the occupant's journey, once it has moved.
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

/// What few levels need to be kept track of, move by move.
#[derive(Default)]
struct Watch {
    /// For each cell, what its floor makes of a thing that comes on to it. Empty if no floor pins.
    pins: Vec<Option<Occupant>>,
    /// For each journey: its moves, and one bit for each cell that it has left.
    trails: Vec<(u16, [u32; Size::MAX_SIDE as usize])>,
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
    watch: Option<Box<Watch>>,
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
            watch: flow.is_unbounded.then(Box::default),
        }
    }

    /// Says what is on a cell. A cell that is said to be empty must stay so.
    #[inline]
    pub fn set(&mut self, pos: Pos, occupant: Occupant) {
        let cell = self.flow.size.index(pos);
        self.spots[cell].occupant = occupant;
        if occupant == Occupant::Nothing {
            self.empty.push(cell as Index);
        }
    }

    /// Keeps each journey's `exits_behind`.
    pub fn watch_exits(&mut self) {
        self.watch.get_or_insert_default();
    }

    /// Says that a floor makes whatever is on a cell `Fixed` or `Passed`.
    pub fn pin(&mut self, pos: Pos, pinned: Occupant) {
        let pins = &mut self.watch.get_or_insert_default().pins;
        pins.resize(self.spots.len(), None);
        pins[self.flow.size.index(pos)] = Some(pinned);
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

    /// Runs ticks until nothing moves. Returns the journeys, and how many ticks there were.
    pub fn settle(mut self, lean: Lean) -> (Vec<Journey>, u32) {
        let mut ticks = 0;
        let pinned_cells = self.watch.as_ref().map_or(0, |watch| watch.pins.len());
        (0..pinned_cells).for_each(|cell| self.apply_pin(cell));
        self.moved = true;
        while std::mem::take(&mut self.moved) && ticks < self.flow.max_ticks {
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
                match self.source(usize::from(*gap), 0) {
                    None => return true,
                    Some((Source::Cell(from), through)) => {
                        self.shift(from, usize::from(*gap), through);
                        *gap = from as Index;
                    }
                    Some((Source::Spawner(spawner), through)) => {
                        self.spawn(spawner, usize::from(*gap), through);
                        return false;
                    }
                }
            }
        });
        self.empty = empty;
    }

    /// What fills an empty cell. `through` is whose exits the search has come through, and is returned as it is at the source.
    #[inline]
    fn source(&self, cell: usize, through: u64) -> Option<(Source, u64)> {
        let node = &self.flow.nodes[cell];
        if !node.spawns_first {
            for feeder in self.flow.feeders(cell, self.lean) {
                if self.is_ready(feeder, through) {
                    return Some((Source::Cell(feeder), through));
                }
                if self.spots[feeder].occupant == Occupant::Passed
                    && let Some(source) = self.source_beyond(feeder, through)
                {
                    return Some(source);
                }
            }
        }
        node.is_spawner.then_some((Source::Spawner(cell), through))
    }

    #[inline(never)]
    fn source_beyond(&self, passed: usize, through: u64) -> Option<(Source, u64)> {
        if self.spots[passed].arrived == self.time {
            return None;
        }
        self.source(passed, through | (self.flow.nodes[passed].exits & self.flow.impassable_exits))
    }

    /// Fills the starved cells from their donors. Returns whether anything slid.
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
                self.shift(donor, cell, 0);
                self.forget_starvation_after(donor);
                (*gap, slid) = (donor as Index, true);
            }
        }
        self.empty = empty;
        slid
    }

    #[inline]
    fn ready_donor(&self, cell: usize) -> Option<usize> {
        let donors = self.flow.nodes[cell].donors[self.lean as usize];
        let mut donors = donors.into_iter().flatten().map(usize::from);
        donors.find(|&donor| self.is_ready(donor, 0) && !self.has_been_on(donor, cell))
    }

    /// Whether the thing on `donor` has been on `cell` in this step.
    #[inline]
    fn has_been_on(&self, donor: usize, cell: usize) -> bool {
        let Some(watch) = &self.watch else { return false };
        let Pos { row, col } = self.flow.nodes[cell].pos;
        let trail = self.spots[donor].journey.and_then(|it| watch.trails.get(usize::from(it)));
        trail.is_some_and(|(_, left)| left[row as usize] >> col & 1 == 1)
    }

    /// A thing that could not fall, and has slid away, no longer feeds the cells downstream of it.
    fn forget_starvation_after(&mut self, mut cell: usize) {
        while let Some(next) = self.flow.nodes[cell].next.map(usize::from)
            && matches!(self.spots[next].occupant, Occupant::Nothing | Occupant::Passed)
        {
            (self.spots[next].starved.0, cell) = (0, next);
        }
    }

    /// Whether nothing is on its way to an empty cell. The answer holds for the tick, since the cells upstream have had their turn to slide.
    fn is_starved(&mut self, cell: usize) -> bool {
        if self.spots[cell].starved.0 != self.time {
            let starved = self.flow.feeders(cell, self.lean).all(|feeder| {
                match self.spots[feeder].occupant {
                    Occupant::Nothing | Occupant::Passed => self.is_starved(feeder),
                    _ => !self.can_leave(feeder, 0),
                }
            });
            self.spots[cell].starved = (self.time, starved);
        }
        self.spots[cell].starved.1
    }

    #[inline]
    fn can_leave(&self, cell: usize, through: u64) -> bool {
        match self.spots[cell].occupant {
            Occupant::Loose => true,
            Occupant::Leaving(own) => (self.flow.nodes[cell].exits | through) & own.bit() == 0,
            Occupant::Nothing | Occupant::Fixed | Occupant::Passed => false,
        }
    }

    #[inline]
    fn is_ready(&self, cell: usize, through: u64) -> bool {
        self.can_leave(cell, through) && self.spots[cell].arrived != self.time
    }

    #[inline]
    fn shift(&mut self, from: usize, to: usize, through: u64) {
        let vacated = Spot { occupant: Occupant::Nothing, ..Self::LOOSE };
        self.spots[to] = std::mem::replace(&mut self.spots[from], vacated);
        self.arrive(from, to);
        if self.watch.is_some() {
            self.extend_trail(from, to, through);
        }
    }

    #[inline(never)]
    fn extend_trail(&mut self, from: usize, to: usize, through: u64) {
        let (Some(watch), Some(journey)) = (&mut self.watch, self.spots[to].journey) else {
            return;
        };
        let (journey, left) = (usize::from(journey), &self.flow.nodes[from]);
        self.journeys[journey].exits_behind |= left.exits | through;
        if journey >= watch.trails.len() {
            watch.trails.resize(self.journeys.capacity(), (0, [0; _]));
        }
        let (moves, cells) = &mut watch.trails[journey];
        cells[left.pos.row as usize] |= 1 << left.pos.col;
        *moves += 1;
        if *moves == MAX_TRAVEL - 1 {
            self.spots[to].occupant = Occupant::Fixed;
        }
        self.apply_pin(to);
    }

    fn apply_pin(&mut self, cell: usize) {
        let occupant = &mut self.spots[cell].occupant;
        if let Some(&Some(pinned)) = self.watch.as_ref().and_then(|watch| watch.pins.get(cell))
            && !matches!(occupant, Occupant::Nothing | Occupant::Fixed)
        {
            *occupant = pinned;
        }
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

    fn spawn(&mut self, spawner: usize, to: usize, through: u64) {
        let journey = self.begin(to, true, self.time);
        self.journeys[usize::from(journey)].table = self.flow.nodes[spawner].table;
        self.spots[to] = Spot { journey: Some(journey), arrived: self.time, ..Self::LOOSE };
        self.moved = true;
        if self.watch.is_some() {
            self.journeys[usize::from(journey)].exits_behind = through;
            self.apply_pin(to);
        }
    }

    #[inline]
    fn begin(&mut self, cell: usize, is_new: bool, time: u16) -> u16 {
        let node = &self.flow.nodes[cell];
        let mut stops = Vec::new();
        if self.keeps_stops {
            stops.reserve_exact(USUAL_STOPS);
            stops.push((node.pos, time));
        }
        self.journeys.push(Journey {
            from: node.pos,
            to: node.pos,
            is_new,
            table: None,
            exits_behind: 0,
            stops,
        });
        self.journeys.len() as u16 - 1
    }
}
