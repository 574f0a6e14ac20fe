//! How things move in mixed levels, checked without the twin.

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
        // What grows does not fall before the next step, and what has gone far is fixed till then.
        let has_gone_far = Path::all_of(step).any(|(_, path)| path.cells.len() > 255);
        if !has_gravity || step.get("grown").is_some() || has_gone_far {
            return Ok(());
        }
        let (level, occupants) = (&terrain.level, terrain.occupants(&step["board"]));
        let is_empty = |pos: Pos| occupants[&pos] == Occupant::Nothing;
        let is_passed = |pos: &Pos| occupants[pos] == Occupant::Fixed { is_passed: true };
        // Whether a thing that comes to this cell would find an empty one, before any of its exits.
        let has_room = |pos: Option<Pos>, exits: &[Pos]| {
            let mut onward = pos.into_iter().flat_map(|pos| terrain.onward(pos));
            onward.find(|at| !is_passed(at) || exits.contains(at)).is_some_and(is_empty)
        };
        // Only with a bend can a slide be forbidden for going round. A thing that is kept from
        // passing its exit holds a cell open.
        let must_slide = level.get("portals").or(level.get("directions")).is_none()
            && !terrain.has_kind_with("passes");

        for (&pos, occupant) in &occupants {
            let could_spawn = terrain.is_spawner(pos) && has_room(Some(pos), &[]);
            require(!could_spawn, || format!("{pos:?} could make a thing"))?;
            match occupant {
                Occupant::Loose { exits } if !exits.contains(&pos) => {
                    require(!has_room(terrain.next(pos), exits), || format!("{pos:?} could fall"))?;
                    let could_slide = must_slide && terrain.slides(pos).into_iter().any(is_empty);
                    require(!could_slide, || format!("{pos:?} could slide"))?;
                }
                Occupant::Nothing => {
                    coverage.note("left_empty", level["gravity"].as_str().unwrap_or("through"))
                }
                _ => {}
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
            let steady = || (event["tick"].as_u64().unwrap_or(0)..).take(cells.len()).collect();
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
        } else if terrain.slides(from).contains(&to) {
            Some("slide")
        } else {
            (terrain.has_kind_with("passes") && terrain.onward(from).any(|it| it == to))
                .then_some("pass")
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
                (terrain.is_spawner(first) || terrain.has_kind_with("passes"))
                    && last == pos_from_json(&event["at"])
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
    coverage.assert_has("link: fall leap slide pass conveyor");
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
            let has_grown = list(&step["grown"]).iter().any(|it| pos_from_json(&it["at"]) == *pos);
            *occupant != Occupant::Nothing
                && !has_grown
                && paths.iter().all(|it| it.cells.last() != Some(pos))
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
