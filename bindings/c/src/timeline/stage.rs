//! The things of a scene, and the events that change them. No change is made without its event.

use super::events::{Cause, Change, Event, How};
use super::scene::Scene;
use super::things::{Cell, Layer, Thing};

// How long each event lasts, in milliseconds.
pub const APPEAR: u32 = 220;
pub const EXCHANGE: u32 = 170;
const BURST: u32 = 180;
const CHANGE: u32 = 180;
const COLLECT: u32 = 400;

pub struct Stage {
    pub things: Vec<Thing>,
    pub next_id: u32,
    /// In order of time.
    pub events: Vec<Event>,
    /// When whatever comes next may begin.
    pub end: u32,
    /// How many blasts have fired.
    pub blasts: u32,
}

impl Stage {
    pub fn of(scene: &Scene) -> Self {
        let (things, next_id) = (scene.things.clone(), scene.next_id);
        Self { things, next_id, events: Vec::new(), end: 0, blasts: 0 }
    }

    pub fn emit(&mut self, time: u32, duration: u32, change: Change) {
        let index = self.events.partition_point(|event| event.time <= time);
        self.events.insert(index, Event { time, duration, change: Box::new(change) });
        self.end = self.end.max(time + duration);
    }

    /// The index of the thing that has this cell as its top left one, and leaves no room there for that layer.
    pub fn find(&self, at: Cell, layer: Layer) -> Option<usize> {
        self.things.iter().position(|thing| thing.at == at && thing.slot.displaces(layer))
    }

    pub fn find_piece(&self, at: Cell, name: &str) -> Option<usize> {
        let is_it =
            |thing: &Thing| thing.at == at && thing.slot != Layer::Tile && thing.name == name;
        self.things.iter().position(is_it)
    }

    /// The indices of what moves as one: a cell's tile or body, and its cover.
    pub fn travellers(&self, at: Cell) -> [Option<usize>; 2] {
        [self.find(at, Layer::Tile), self.find(at, Layer::Cover)]
    }

    /// Gives the new thing's index.
    pub fn appear(
        &mut self,
        mut thing: Thing,
        time: u32,
        duration: u32,
        cause: Cause,
        from: Option<Cell>,
    ) -> usize {
        thing.id = self.next_id;
        self.next_id += 1;
        self.emit(
            time,
            duration,
            Change::Appear { id: thing.id, thing: thing.clone(), cause, from },
        );
        self.things.push(thing);
        self.things.len() - 1
    }

    /// Indices above this one change.
    pub fn burst(&mut self, index: usize, time: u32, cause: Cause, by: Option<u32>) {
        let thing = self.things.remove(index);
        self.emit(time, BURST, Change::Burst { id: thing.id, thing, cause, by });
    }

    /// Indices above this one change.
    pub fn collect(&mut self, index: usize, time: u32) {
        let thing = self.things.remove(index);
        self.emit(time, COLLECT, Change::Collect { id: thing.id, thing });
    }

    /// Tells of a piece that has been hurt, once it has its new look.
    pub fn tell_hit(&mut self, index: usize, time: u32) {
        let thing = self.things[index].clone();
        self.emit(time, CHANGE, Change::Hit { id: thing.id, thing });
    }

    /// Tells of any other new look.
    pub fn tell_transform(&mut self, index: usize, time: u32) {
        let thing = self.things[index].clone();
        self.emit(time, CHANGE, Change::Transform { id: thing.id, thing });
    }

    pub fn hop(&mut self, index: usize, to: Cell, how: How, time: u32, duration: u32) {
        let Thing { id, at: from, .. } = self.things[index];
        self.emit(time, duration, Change::Move { id, from, to, how });
        self.things[index].at = to;
    }

    pub fn exchange(&mut self, from: Cell, to: Cell, how: How, time: u32) {
        for (lifted, to) in [(self.travellers(from), to), (self.travellers(to), from)] {
            for &index in lifted.iter().flatten() {
                self.hop(index, to, how, time, EXCHANGE);
            }
        }
    }

    /// Replaces whatever differs from these things, where no turn tells how it came about.
    pub fn redraw(&mut self, wanted: &[Thing]) {
        let time = self.end;
        for index in (0..self.things.len()).rev() {
            if !wanted.iter().any(|thing| thing.is_like(&self.things[index])) {
                self.burst(index, time, Cause::Redraw, None);
            }
        }
        let time = self.end;
        for thing in wanted {
            if !self.things.iter().any(|shown| shown.is_like(thing)) {
                self.appear(thing.clone(), time, APPEAR, Cause::Redraw, None);
            }
        }
    }
}
