//! How things move under rules 2, checked without the twin.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::coverage::Coverage;
use crate::support::engine::list;
use crate::support::terrain::{Occupant, Terrain};
use crate::support::watching::{Watched, require, watch};
use crate::twin::{Pos, pos_from_json};

#[test]
fn nothing_could_move_after_a_step_that_has_gravity() {
    let mut coverage = Coverage::default();
    watch("at rest", 250, |&Watched { terrain, step, has_gravity, .. }| {
        let (level, occupants) = (&terrain.level, terrain.occupants(&step["board"]));
        let gravity = level["gravity"].as_str().unwrap_or("through");
        let is_empty = |pos: Pos| occupants[&pos] == Occupant::Nothing;
        // The first cell from here on that a falling thing would not pass.
        let landing = |mut pos: Option<Pos>| {
            while gravity == "through" && pos.is_some_and(|at| occupants[&at] == Occupant::Obstacle)
            {
                pos = terrain.next(pos?);
            }
            pos
        };
        // Only with a bend can a slide be forbidden for closing a circle.
        let has_bends = level.get("portals").or(level.get("directions")).is_some();

        for (&pos, &occupant) in occupants.iter().filter(|_| has_gravity) {
            let could_spawn = terrain.is_spawner(pos) && landing(Some(pos)).is_some_and(is_empty);
            require(!could_spawn, || format!("{pos:?} could make a thing"))?;
            if occupant == Occupant::Loose {
                let could_fall = landing(terrain.next(pos)).is_some_and(is_empty);
                require(!could_fall, || format!("{pos:?} could fall"))?;
                let could_slide = !has_bends && terrain.slides(pos).into_iter().any(is_empty);
                require(!could_slide, || format!("{pos:?} could slide"))?;
            } else if occupant == Occupant::Nothing {
                coverage.note("left_empty", gravity);
            }
        }
        Ok(())
    });
    coverage.assert_has("left_empty: through stop slide");
}

/// The way of a fall or a spawn.
struct Path {
    is_new: bool,
    cells: Vec<Pos>,
    times: Vec<u64>,
}

impl Path {
    fn all_of(step: &Value) -> impl Iterator<Item = (&Value, Self)> {
        list(&step["falls"]).iter().chain(list(&step["spawns"])).map(|event| {
            let cells: Vec<Pos> = list(&event["path"]).iter().map(pos_from_json).collect();
            let steady = || (event["tick"].as_u64().unwrap()..).take(cells.len()).collect();
            let times = serde_json::from_value(event["ticks"].clone()).unwrap_or_else(|_| steady());
            (event, Self { is_new: event.get("at").is_some(), cells, times })
        })
    }

    fn cell_at(&self, time: u64) -> Option<Pos> {
        let reached = self.times.iter().rposition(|&first| first <= time);
        reached.or((!self.is_new).then_some(0)).map(|index| self.cells[index])
    }

    /// How it gets from cell `n` of the path to the one after.
    fn link(&self, terrain: &Terrain, n: usize, after_move: bool) -> Option<&'static str> {
        let (from, to) = (self.cells[n], self.cells[n + 1]);
        let is_conveyors_tick = after_move && terrain.level.get("conveyors").is_some();
        if is_conveyors_tick && self.times[n + 1] == 1 {
            terrain.conveys(from, to).then_some("conveyor")
        } else if terrain.next(from) == Some(to) {
            Some(if (from.0 - to.0).abs() + (from.1 - to.1).abs() == 1 { "fall" } else { "leap" })
        } else {
            terrain.slides(from).contains(&to).then_some("slide")
        }
    }
}

#[test]
fn paths_are_joined_up_from_end_to_end() {
    let mut coverage = Coverage::default();
    watch("paths", 120, |&Watched { terrain, step, .. }| {
        // Under `through` a path leaps over what is fixed. The twin checks those.
        if terrain.level.get("gravity").is_none() {
            return Ok(());
        }
        for (event, path) in Path::all_of(step) {
            let (first, last) = (path.cells[0], path.cells[path.cells.len() - 1]);
            let has_its_ends = if path.is_new {
                terrain.is_spawner(first) && last == pos_from_json(&event["at"])
            } else {
                [first, last] == ["from", "to"].map(|end| pos_from_json(&event[end]))
            };
            require(has_its_ends, || format!("the ends of {event}"))?;
            let keeps_time = path.times.len() == path.cells.len()
                && event["tick"] == path.times[0]
                && path.times.is_sorted_by(|earlier, later| earlier < later);
            require(keeps_time, || format!("the times of {event}"))?;
            for n in 0..path.cells.len() - 1 {
                let link = path.link(terrain, n, step["phase"] == "after_move");
                coverage.note("link", link.ok_or_else(|| format!("link {n} of {event}"))?);
            }
        }
        Ok(())
    });
    coverage.assert_has("link: fall leap slide conveyor");
}

#[test]
fn no_two_things_are_on_one_cell_at_one_time() {
    let mut waits = 0;
    watch("collisions", 120, |&Watched { terrain, step, .. }| {
        if terrain.level.get("gravity").is_none() {
            return Ok(());
        }
        let paths: Vec<Path> = Path::all_of(step).map(|(_, path)| path).collect();
        waits += list(&step["falls"]).iter().filter(|fall| fall.get("ticks").is_some()).count();
        let mut still = terrain.occupants(&step["board"]);
        still.retain(|pos, occupant| {
            *occupant != Occupant::Nothing && paths.iter().all(|it| it.cells.last() != Some(pos))
        });
        let end = paths.iter().flat_map(|path| &path.times).copied().max().unwrap_or(0);
        for time in 0..=end {
            let mut taken: BTreeSet<Pos> = still.keys().copied().collect();
            for pos in paths.iter().filter_map(|path| path.cell_at(time)) {
                require(taken.insert(pos), || format!("two things on {pos:?} at time {time}"))?;
            }
        }
        Ok(())
    });
    assert!(waits > 0, "nothing ever had to wait");
}
