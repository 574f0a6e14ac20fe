//! Under rules 2, nothing comes or goes unless a step says so. Checked without the twin.

use serde_json::Value;

use crate::support::coverage::Coverage;
use crate::support::engine::{characters, list};
use crate::support::watching::{Watched, require, watch};

/// Checks a count across a step, and notes which ways it changed.
fn balance(
    coverage: &mut Coverage,
    subject: &str,
    [before, gone, come, after]: [usize; 4],
) -> Result<(), String> {
    for (way, _) in [("gone", gone), ("come", come)].into_iter().filter(|&(_, count)| count > 0) {
        coverage.note(subject, way);
    }
    require(before + come == after + gone, || {
        format!("{subject}: {before} before, {gone} gone and {come} come, but {after} after")
    })
}

fn count(events: &Value, test: impl Fn(&Value) -> bool) -> usize {
    list(events).iter().filter(|event| test(event)).count()
}

fn tiles(board: &Value, test: fn(char) -> bool) -> usize {
    characters(&board["tiles"]).filter(|&(_, tile)| test(tile)).count()
}

#[test]
fn tiles_and_bodies_are_conserved() {
    let mut coverage = Coverage::default();
    watch("things", 100, |&Watched { before, step, .. }| {
        // What is placed may fill a cell or replace a tile, and only a client can tell which.
        if step.get("placed").is_some() {
            return Ok(());
        }
        let [before, after] = [before, &step["board"]].map(|it| tiles(it, |it| !"._".contains(it)));
        let [gone, come] = ["cleared", "spawns"].map(|field| list(&step[field]).len());
        balance(&mut coverage, "things", [before, gone, come, after])
    });
    coverage.assert_has("things: gone come");
}

#[test]
fn a_drop_only_leaves_by_being_collected() {
    let mut coverage = Coverage::default();
    watch("drops", 100, |&Watched { before, step, .. }| {
        let is_drop = |event: &Value| event["tile"] == "@";
        // A piece that is placed shows the drop under it, which may have been there already.
        if count(&step["placed"], |it| is_drop(it) && it.get("piece").is_some()) > 0 {
            return Ok(());
        }
        let [before, after] = [before, &step["board"]].map(|it| tiles(it, |tile| tile == '@'));
        let come = count(&step["placed"], is_drop) + count(&step["spawns"], is_drop);
        balance(&mut coverage, "drops", [before, list(&step["collected"]).len(), come, after])
    });
    coverage.assert_has("drops: gone come");
}

#[test]
fn each_kind_of_piece_is_conserved_and_loses_one_layer_a_hit() {
    let mut coverage = Coverage::default();
    watch("pieces", 100, |&Watched { terrain, before, step, .. }| {
        for kind in list(&terrain.level["pieces"]) {
            let (name, slot) = (&kind["name"], kind["slot"].as_str().unwrap());
            let amount = |piece: &Value| match slot {
                "buried" => 1,
                _ => piece["layers"].as_u64().unwrap() as usize,
            };
            let total = |pieces: &Value, name_field: &str| -> usize {
                list(pieces).iter().filter(|piece| piece[name_field] == *name).map(amount).sum()
            };
            let [before, after] = [before, &step["board"]].map(|it| total(&it["pieces"], "name"));
            let gone = count(&step["hits"], |hit| hit["kind"] == *name && kind["endless"] != true);
            let come = total(&step["placed"], "piece") + total(&step["spawns"], "piece");
            balance(&mut coverage, slot, [before, gone, come, after])?;
        }
        Ok(())
    });
    coverage.assert_has("body: gone come\ncover: gone come\nfloor: gone come\nburied: gone");
}
