//! "A step in full" from end to end, and "What a step reports".

use std::mem::{replace, take};

use serde_json::{Value, json};

use super::blasts::Blast;
use super::board::{Board, Located};
use super::clearing::{Cause, Clearing};
use super::gravity::{Journeys, fall_straight};
use super::json::{set_unless_empty, without_nulls};
use super::level::Level;
use super::positions::{cells_json, pos_json, refill_order};
use super::state::State;
use super::ticks::Ticks;
use super::tiles::COLORS;

impl State {
    /// Step `n` of a cascade.
    pub fn step(&mut self, n: u64, cause: Cause) {
        let (clearing, mut step) = self.clear_and_react(cause);
        self.settle(&mut step, false);
        self.report(step, 20 * clearing.destroyed.len() as u64 * n);
    }

    /// Stages 1 to 8. Gives the step as far as stage 7.
    pub fn clear_and_react(&mut self, cause: Cause) -> (Clearing, Value) {
        let (clearing, board) = self.clear(&self.board, cause);
        let found = replace(&mut self.board, board);
        self.turn.put_off.clear();
        self.count(&clearing, &found);
        let step = clearing_json(&self.level, &clearing, &found, &self.board);
        self.react(&clearing, &found);
        (clearing, step)
    }

    fn count(&mut self, clearing: &Clearing, found: &Board) {
        self.spend(clearing.effort);
        let tally = &mut self.tally;
        for color in clearing.destroyed.values().filter_map(|tile| tile.color()) {
            tally.destroyed[color] += 1;
        }
        for Located { id, kind, .. } in hurt_or_broken(clearing) {
            let (before, after) = (&found.pieces[*id], &self.board.pieces[*id]);
            let times_hurt = after.times_hit - before.times_hit;
            *tally.pieces.entry(kind.index).or_default() += if kind.is_lasting() && kind.endless {
                times_hurt
            } else {
                u64::from(after.layers == 0)
            };
            *tally.layers_lost.entry(kind.index).or_default() += before.layers - after.layers;
            self.turn.kinds_disturbed.insert(kind.index);
        }
        tally.collected += clearing.drops_collected;
        tally.fired.extend(&clearing.fired);
        tally.combinations.extend(clearing.combination.clone());
    }

    /// Stages 10 and 11. Adds them to the step, with all that reactions did.
    pub fn settle(&mut self, step: &mut Value, with_conveyors: bool) {
        set_unless_empty(step, "placed", take(&mut self.effects.placed).into());
        set_unless_empty(step, "walks", take(&mut self.effects.walks).into());
        self.apply_gravity(step, with_conveyors);
        self.grow();
        set_unless_empty(step, "grown", take(&mut self.effects.placed).into());
        set_unless_empty(step, "added", take(&mut self.effects.added).into());
    }

    /// Leaves the new things undecided.
    pub fn move_things(&mut self, with_conveyors: bool) -> Journeys {
        if !self.level.flows {
            return fall_straight(&mut self.board);
        }
        let mut ticks = Ticks::new(&self.level, &mut self.board);
        if with_conveyors {
            ticks.convey();
        }
        self.effort += ticks.settle(self.lean) * self.level.area();
        ticks.journeys
    }

    fn apply_gravity(&mut self, step: &mut Value, with_conveyors: bool) {
        let journeys = self.move_things(with_conveyors);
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
        let points = points + take(&mut self.effects.points);
        self.tally.score += points;
        let kinds = self.level.declared_kinds().len() + usize::from(self.level.rules == 2);
        self.spend(self.level.area() * kinds);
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

/// Each once, in the order of `hits`.
fn hurt_or_broken(clearing: &Clearing) -> Vec<&Located> {
    let mut pieces: Vec<&Located> = clearing.hurt.iter().chain(&clearing.broken).collect();
    pieces.sort_by_key(|piece| (piece.corner, piece.kind.index));
    pieces.dedup_by_key(|piece| piece.id);
    pieces
}

fn clearing_json(level: &Level, clearing: &Clearing, found: &Board, after: &Board) -> Value {
    let matches = (clearing.matches.iter())
        .map(|found| json!({"color": COLORS[found.color], "cells": cells_json(&found.cells)}));
    let revealed = clearing.revealed.iter().map(|secret| found.piece_json(level, secret));
    let hits = hurt_or_broken(clearing).into_iter().map(|located| {
        let piece = &after.pieces[located.id];
        without_nulls(json!({
            "at": pos_json(located.corner),
            "kind": piece.kind.name,
            "layers_left": piece.layers,
            "colors": piece.colors_shown().filter(|_| piece.layers > 0),
            "times_hit": piece.times_hit_shown(level).filter(|_| piece.layers > 0),
        }))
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
    set_unless_empty(&mut step, "revealed", revealed.collect());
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
