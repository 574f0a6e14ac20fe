//! The second half of a step: what is put, what walks, what falls and what comes in.

use match3::{Phase, Special};

use super::events::{Cause, How};
use super::scene::Terrain;
use super::stage::{APPEAR, EXCHANGE, Stage};
use super::steps::{Entry, Step};
use super::things::{Cell, Layer, MAX_CELLS, MAX_SIDE, Thing, colors_named};

/// How long a hop takes, in milliseconds, unless all of a step's would then take more than `MAX_TRAVEL`.
const TICK: u32 = 60;
const MAX_TRAVEL: u32 = 1800;
/// A conveyor's hop takes this much longer.
const SHOVE: u32 = 200;
const SHUFFLE: u32 = 600;

/// Each cell of a way, with the tick at which a thing reaches it.
type Stops = Vec<(Cell, u32)>;

/// When the ticks of a step come.
struct Clock {
    start: u32,
    hop: u32,
    /// Whether the first tick is the conveyors'.
    conveys: bool,
}

impl Clock {
    fn time_of(&self, tick: u32) -> u32 {
        self.start + tick * self.hop + if self.conveys && tick > 0 { SHOVE } else { 0 }
    }
}

impl Stage {
    pub fn fill(&mut self, step: &Step, terrain: &Terrain) {
        self.place(&step.placed);
        // Only walks that share a cell wait for each other.
        let mut free_at = vec![self.end; MAX_CELLS];
        for walk in &step.walks {
            let (from, to) = (walk.start().index(), walk.to.index());
            let time = free_at[from].max(free_at[to]);
            self.exchange(walk.start(), walk.to, How::Walk, time);
            (free_at[from], free_at[to]) = (time + EXCHANGE, time + EXCHANGE);
        }
        self.travel(step, terrain);
        self.place(&step.grown);
    }

    pub fn shuffle(&mut self, moves: &[Entry]) {
        let time = self.end;
        for (moved, [tile, _]) in moves.iter().zip(self.lift(moves)) {
            let Some(index) = tile else { continue };
            self.hop(index, moved.to, How::Shuffle, time, SHUFFLE);
            if let Some(tile) = Thing::written(moved.to, &moved.tile, None) {
                self.restyle(index, tile, time + SHUFFLE);
            }
        }
    }

    /// Finds the things of every move before any is put down, since one may land where another was.
    fn lift(&self, moves: &[Entry]) -> Vec<[Option<usize>; 2]> {
        moves.iter().map(|moved| self.travellers(moved.start())).collect()
    }

    fn restyle(&mut self, index: usize, tile: Thing, time: u32) {
        let old = &mut self.things[index];
        if !old.is_like(&tile) {
            *old = Thing { id: old.id, ..tile };
            self.tell_transform(index, time);
        }
    }

    fn place(&mut self, entries: &[Entry]) {
        let mut free_at = vec![self.end; MAX_CELLS];
        for entry in entries {
            let time = free_at[entry.at.index()];
            free_at[entry.at.index()] += APPEAR;
            for thing in brought_by(entry) {
                let old = self.find(entry.at, thing.slot);
                if let Some(old) = old {
                    if [thing.slot, self.things[old].slot] == [Layer::Tile; 2] {
                        self.restyle(old, thing, time);
                        continue;
                    }
                    self.burst(old, time, Cause::Replaced, None);
                }
                self.appear(thing, time, APPEAR, Cause::Placed, entry.from);
            }
        }
    }

    fn travel(&mut self, step: &Step, terrain: &Terrain) {
        let ways = self.ways(step, terrain);
        let ticks = ways.iter().flatten().map(|&(_, tick)| tick).max().unwrap_or(0);
        let clock = Clock {
            start: self.end,
            hop: (MAX_TRAVEL / ticks.max(1)).clamp(1, TICK),
            conveys: terrain.has_conveyors && step.phase == Some(Phase::AfterMove),
        };
        for (lifted, stops) in self.lift(&step.falls).iter().zip(&ways) {
            for &index in lifted.iter().flatten() {
                self.follow(index, stops, &clock, terrain);
            }
        }
        for (spawn, stops) in step.spawns.iter().zip(&ways[step.falls.len()..]) {
            let (first, tick) = stops[0];
            for thing in brought_by(spawn) {
                // Under rules 1 and 2 a cover can be left on an empty cell, and a spawn then names it.
                if self.find(spawn.at, thing.slot).is_none() {
                    let (time, from) =
                        (clock.time_of(tick.saturating_sub(1)), terrain.along(first, -1));
                    let thing = Thing { at: first, ..thing };
                    let index = self.appear(thing, time, clock.hop, Cause::Spawn, Some(from));
                    self.follow(index, stops, &clock, terrain);
                }
            }
        }
    }

    fn follow(&mut self, index: usize, stops: &Stops, clock: &Clock, terrain: &Terrain) {
        for &(to, tick) in &stops[1..] {
            let rides = clock.conveys && tick == 1;
            let how = if rides { How::Belt } else { terrain.hop(self.things[index].at, to) };
            let time = clock.time_of(tick.saturating_sub(1));
            self.hop(index, to, how, time, clock.time_of(tick) - time);
        }
    }

    /// The stops of each fall, and then of each spawn. Where columns fall straight down, the server sends none.
    fn ways(&self, step: &Step, terrain: &Terrain) -> Vec<Stops> {
        let stays = |thing: &Thing| step.falls.iter().all(|fall| fall.from != Some(thing.at));
        let is_open = |cell: Cell| {
            let blocks =
                |it: &Thing| it.covers(cell) && it.slot.displaces(Layer::Tile) && stays(it);
            terrain.has(cell) && !self.things.iter().any(blocks)
        };
        let (mut ways, mut queued) = (Vec::new(), [0; MAX_SIDE as usize]);
        for (index, journey) in step.falls.iter().chain(&step.spawns).enumerate() {
            let (mut cells, mut first) = (journey.path.clone(), u32::from(journey.tick));
            if cells.is_empty() {
                let (mut top, mut end) = (journey.start().row, journey.to);
                if index >= step.falls.len() {
                    // A column's lowest spawn is listed first, and the others queue behind it.
                    (top, end) = (0, journey.at);
                    queued[end.col as usize] += 1;
                    first = queued[end.col as usize];
                }
                cells.extend(
                    (top..end.row).map(|row| Cell { row, ..end }).filter(|&it| is_open(it)),
                );
                cells.push(end);
            }
            let tick =
                |stop: usize| journey.ticks.get(stop).map_or(first + stop as u32, |&it| it.into());
            ways.push(cells.iter().enumerate().map(|(stop, &cell)| (cell, tick(stop))).collect());
        }
        ways
    }
}

/// The tile that a cell shows after an entry of `placed`, `spawns` or `grown`, and the entry's piece.
fn brought_by(entry: &Entry) -> Vec<Thing> {
    let mut things = Vec::new();
    things.extend(Thing::written(entry.at, &entry.tile, entry.special.map(Special::name)));
    if let (Some(name), Some(slot)) = (&entry.piece, entry.slot) {
        things.push(Thing {
            at: entry.at,
            slot: Layer::of(slot),
            name: name.clone(),
            layers: entry.layers,
            countdown: entry.countdown,
            colors: colors_named(entry.colors.as_ref()),
            ..Thing::default()
        });
    }
    things
}
