//! "A step in full" from end to end, and "What a step reports".

use serde_json::{Value, json};

use super::blasts::Blast;
use super::board::{Board, Located};
use super::clearing::{Cause, Clearing};
use super::gravity::fall_straight;
use super::json::set_unless_empty;
use super::kinds::Slot;
use super::positions::{cells_json, pos_json, refill_order};
use super::state::State;
use super::ticks::Ticks;
use super::tiles::COLORS;

impl State {
    /// Step `n` of a cascade.
    pub fn step(&mut self, n: u64, cause: Cause) {
        let (clearing, board) = self.clear(&self.board, cause);
        let coated = self.coated_cells(&clearing);
        self.board = board;
        self.count(&clearing);

        let mut step = clearing_json(&clearing, &self.board);
        set_unless_empty(&mut step, "placed", self.place(&clearing, &coated).into());
        self.apply_gravity(&mut step, false);
        self.report(step, 20 * clearing.destroyed.len() as u64 * n);
    }

    fn count(&mut self, clearing: &Clearing) {
        self.spend(clearing.blasts.iter().map(|blast| 100 + blast.cells.len()).sum());
        self.turn.kinds_hurt.extend(clearing.hurt.iter().map(|piece| piece.kind.index));
        let tally = &mut self.tally;
        for color in clearing.destroyed.iter().filter_map(|tile| tile.color()) {
            tally.destroyed[color] += 1;
        }
        for piece in clearing.hurt.iter().filter(|it| it.kind.endless).chain(&clearing.broken) {
            *tally.pieces.entry(piece.kind.index).or_default() += 1;
        }
        tally.collected += clearing.collected.len() as u64;
        tally.fired.extend(&clearing.fired);
    }

    /// Adds `falls` and `spawns` to the step.
    pub fn apply_gravity(&mut self, step: &mut Value, with_conveyors: bool) {
        let level = self.level.clone();
        let journeys = if level.flows {
            let mut ticks = Ticks::new(&level.flow, &mut self.board);
            if with_conveyors {
                ticks.convey();
            }
            self.effort += ticks.settle(self.lean) * level.area();
            ticks.journeys
        } else {
            fall_straight(&mut self.board)
        };
        let mut new_things = self.draw_new_things(&journeys);

        let mut journeys: Vec<_> = journeys.into_iter().collect();
        journeys.sort_by_key(|(to, _)| refill_order(to));
        let (mut falls, mut spawns) = (Vec::new(), Vec::new());
        for (to, journey) in journeys {
            let fall = || json!({"from": pos_json(journey.path[0]), "to": pos_json(to)});
            let mut event = new_things.remove(&to).unwrap_or_else(fall);
            if !journey.times.is_empty() {
                journey.add_timing(&mut event);
            }
            if journey.spawner.is_some() { spawns.push(event) } else { falls.push(event) }
        }
        (step["falls"], step["spawns"]) = (falls.into(), spawns.into());
    }

    /// Scores a step of any phase, completes it and adds it to the turn.
    pub fn report(&mut self, mut step: Value, points: u64) {
        self.tally.score += points;
        self.spend(self.level.area() * (1 + self.level.declared_kinds().len()));
        for always_there in ["matches", "cleared", "falls", "spawns"] {
            step.as_object_mut().unwrap().entry(always_there).or_insert(json!([]));
        }
        step["points"] = points.into();
        step["board"] = self.board.to_json(&self.level);
        if let Some(goals) = self.goals_json() {
            step["goals"] = goals;
        }
        self.turn.steps.push(step);
    }
}

fn clearing_json(clearing: &Clearing, after: &Board) -> Value {
    let matches = (clearing.matches.iter())
        .map(|found| json!({"color": COLORS[found.color], "cells": cells_json(&found.cells)}));
    let unearthed = clearing.broken.iter().filter(|piece| piece.kind.slot == Slot::Buried);
    let mut hits: Vec<&Located> = clearing.hurt.iter().chain(unearthed).collect();
    hits.sort_by_key(|piece| (piece.corner, piece.kind.index));
    let hits = hits.into_iter().map(|piece| {
        let left = after.pieces[piece.id].layers;
        json!({"at": pos_json(piece.corner), "kind": piece.kind.name, "layers_left": left})
    });
    let converted = (clearing.converted.iter())
        .map(|(&at, special)| json!({"at": pos_json(at), "kind": special.name()}));
    let created = clearing.created.iter().map(|(&at, (special, tile))| {
        json!({"at": pos_json(at), "kind": special.name(), "tile": tile.letter()})
    });
    let mut step = json!({});
    step["matches"] = matches.collect();
    step["cleared"] = cells_json(&clearing.cleared);
    set_unless_empty(&mut step, "blasts", clearing.blasts.iter().map(blast_json).collect());
    set_unless_empty(&mut step, "converted", converted.collect());
    set_unless_empty(&mut step, "hits", hits.collect());
    set_unless_empty(&mut step, "collected", cells_json(&clearing.collected));
    set_unless_empty(&mut step, "created", created.collect());
    step
}

fn blast_json(blast: &Blast) -> Value {
    let mut fired = json!({"at": pos_json(blast.at), "kind": blast.kind});
    fired["cells"] = cells_json(&blast.cells);
    set_unless_empty(&mut fired, "targets", cells_json(&blast.targets));
    fired
}
