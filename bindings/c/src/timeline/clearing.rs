//! The first half of a step, which a preview knows: what fires, what is hurt, and what bursts.

use match3::Phase;

use super::events::{Cause, Change};
use super::stage::{APPEAR, Stage};
use super::steps::{Entry, Played, Step};
use super::things::{Cell, Layer, Thing, colors_named};

/// How long a blast takes to reach its cells, and a seeker its targets, in milliseconds.
const REACH: u32 = 110;
const FLIGHT: u32 = 380;
/// A chain of blasts takes no longer than this to be set off.
const MAX_CHAIN: u32 = 1200;

/// The first match or blast to reach a cell.
#[derive(Clone, Copy)]
struct Blow {
    at: Cell,
    time: u32,
    cause: Cause,
    by: Option<u32>,
}

impl Stage {
    /// `played` is the move in a turn's first step, and is empty in any other.
    pub fn clear(&mut self, step: &Step, played: &Played) {
        self.transform(step);
        let start = self.end;
        let blows = self.fire(step, played);
        // What no match or blast covers was hurt by one beside it.
        let blow_on = |thing: &Thing| {
            let beside = Blow { at: thing.at, time: start, cause: Cause::Hit, by: None };
            blows.iter().copied().find(|blow| thing.covers(blow.at)).unwrap_or(beside)
        };
        for hit in &step.hits {
            if let Some(index) = self.find_piece(hit.at, &hit.kind) {
                let blow = blow_on(&self.things[index]);
                self.hurt(index, hit, blow, step.collected.contains(&hit.at));
            }
        }
        for &at in step.cleared.iter().chain(step.created.iter().map(|made| &made.at)) {
            let Some(index) = self.find(at, Layer::Tile) else { continue };
            let Blow { time, cause, by, .. } = blow_on(&self.things[index]);
            if self.things[index].name == "drop" {
                self.collect(index, start);
            } else {
                self.burst(index, time, cause, by);
            }
        }
        let time = self.end;
        for made in &step.created {
            if let Some(tile) = Thing::written(made.at, &made.tile, Some(&made.kind)) {
                self.appear(tile, time, APPEAR, Cause::Match, None);
            }
        }
    }

    /// Shows the secrets that came to light, and then what the step did to them.
    pub fn reveal(&mut self, step: &Step) {
        let time = self.end;
        for piece in step.revealed.iter().flatten() {
            let thing = Thing::piece(piece.to_piece());
            let hit = step.hits.iter().find(|hit| hit.at == thing.at && hit.kind == thing.name);
            let blow = Blow { at: thing.at, time: time + APPEAR, cause: Cause::Hit, by: None };
            let index = self.appear(thing, time, APPEAR, Cause::Revealed, None);
            if let Some(hit) = hit {
                self.hurt(index, hit, blow, false);
            }
        }
    }

    fn transform(&mut self, step: &Step) {
        let time = self.end;
        for ticked in &step.countdowns {
            if let Some(index) = self.find_piece(ticked.at, ticked.piece.as_deref().unwrap_or("")) {
                self.things[index].countdown = ticked.countdown;
                self.tell_transform(index, time);
            }
        }
        for converted in &step.converted {
            if let Some(index) = self.find(converted.at, Layer::Tile) {
                self.things[index].special = Some(converted.kind.clone());
                self.tell_transform(index, time);
            }
        }
    }

    /// Fires each blast once what sets it off has reached it.
    fn fire(&mut self, step: &Step, played: &Played) -> Vec<Blow> {
        let (start, mut blows) = (self.end, Vec::<Blow>::new());
        for &at in step.matches.iter().flat_map(|found| &found.cells) {
            blows.push(Blow { at, time: start, cause: Cause::Match, by: None });
        }
        for (order, Entry { at, kind, cells, targets, .. }) in step.blasts.iter().enumerate() {
            let (at, is_first) = (*at, order == 0);
            let is_booster = is_first && played.booster.as_ref() == Some(kind);
            let is_swapped = [played.from, played.to].contains(&Some(at));
            let main = self.find(at, Layer::Tile).map(|index| &self.things[index]);
            let source = main.filter(|it| it.special.is_some() || it.slot == Layer::Body);
            let is_special = source.is_some_and(|it| it.special.is_some());
            let at_once = |cause| Blow { at, time: start, cause, by: None };
            let Blow { time, cause, by, .. } = match blows.iter().find(|blow| blow.at == at) {
                _ if is_booster => at_once(Cause::Booster),
                // A combination, whose name joins two, fires for the swap even if that makes a match too.
                _ if is_first && is_swapped && kind.contains('_') => at_once(Cause::Swap),
                Some(&blow) => blow,
                None if !is_special => at_once(Cause::Piece),
                None if is_swapped => at_once(Cause::Swap),
                None if played.at == Some(at) => at_once(Cause::Tap),
                None if step.phase == Some(Phase::Bonus) => at_once(Cause::Bonus),
                None => at_once(Cause::Piece),
            };
            let id = source.filter(|_| !is_booster).map(|thing| thing.id);
            self.blasts += 1;
            let (blast, farthest) = (self.blasts, if targets.is_empty() { REACH } else { FLIGHT });
            for &cell in cells {
                if blows.iter().all(|blow| blow.at != cell) {
                    let reached = time + if cell.is_around(at) { REACH } else { farthest };
                    let time = reached.min(start + MAX_CHAIN);
                    blows.push(Blow { at: cell, time, cause: Cause::Blast, by: Some(blast) });
                }
            }
            let (kind, cells, targets) = (kind.clone(), cells.clone(), targets.clone());
            let fire = Change::Fire { blast, id, kind, at, cells, targets, cause, by };
            self.emit(time, farthest + REACH, fire);
        }
        blows
    }

    /// `leaves` tells that something on its cell has reached an exit.
    fn hurt(&mut self, index: usize, hit: &Entry, blow: Blow, leaves: bool) {
        let piece = &mut self.things[index];
        if hit.layers_left > Some(0) {
            (piece.layers, piece.times_hit) = (hit.layers_left, hit.times_hit);
            piece.colors = colors_named(hit.colors.as_ref());
            self.tell_hit(index, blow.time);
        } else if piece.slot == Layer::Buried || (leaves && piece.slot != Layer::Floor) {
            self.collect(index, blow.time);
        } else {
            self.burst(index, blow.time, blow.cause, blow.by);
        }
    }
}
