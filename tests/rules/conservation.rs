//! Nothing comes or goes unless a step says so. Checked without the twin.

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

/// All that a step puts on the board.
fn arrivals(step: &Value) -> Value {
    ["placed", "spawns", "grown"].iter().flat_map(|it| list(&step[it])).cloned().collect()
}

fn tiles(board: &Value, test: fn(char) -> bool) -> usize {
    characters(&board["tiles"]).filter(|&(_, tile)| test(tile)).count()
}

#[test]
fn tiles_and_bodies_are_conserved() {
    let mut coverage = Coverage::default();
    watch("things", 100, |&Watched { before, step, .. }| {
        // What is placed may fill a cell or replace a tile, and only a client can tell which.
        if step.get("placed").or(step.get("grown")).is_some() {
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
    watch("drops", 100, |&Watched { terrain, before, step, .. }| {
        let is_drop = |event: &Value| event["tile"] == "@";
        // A piece that is placed shows the drop under it, which may have been there already.
        if count(&step["placed"], |it| is_drop(it) && it.get("piece").is_some()) > 0 {
            return Ok(());
        }
        let has_exits = |hit: &Value| {
            count(&terrain.level["pieces"], |it| {
                it["name"] == hit["kind"] && it.get("exits").is_some()
            }) > 0
        };
        let pieces_collected = count(&step["hits"], |hit| {
            hit["layers_left"] == 0
                && has_exits(hit)
                && list(&step["collected"]).contains(&hit["at"])
        });
        let gone = list(&step["collected"]).len().saturating_sub(pieces_collected);
        let [before, after] = [before, &step["board"]].map(|it| tiles(it, |tile| tile == '@'));
        balance(&mut coverage, "drops", [before, gone, count(&arrivals(step), is_drop), after])
    });
    coverage.assert_has("drops: gone come");
}

#[test]
fn each_kind_of_piece_is_conserved_and_loses_one_layer_a_hit() {
    let mut coverage = Coverage::default();
    watch("pieces", 100, |&Watched { terrain, before, step, .. }| {
        for kind in list(&terrain.level["pieces"]) {
            let (name, slot) = (&kind["name"], kind["slot"].as_str().unwrap());
            // A piece that changes itself goes with no hit, and only a client can tell which did.
            let may_change_itself = |it: &Value| {
                it.get("put").is_some() && it.get("to").is_none() && it["on"] != "break"
            };
            let is_in_place = |it: &Value| it["slot"] == slot && it.get("from").is_none();
            let puts_in_place =
                ["placed", "grown"].iter().any(|it| count(&step[it], is_in_place) > 0);
            if puts_in_place && count(&kind["reactions"], may_change_itself) > 0 {
                continue;
            }
            // These may lose several layers at once, so they are counted whole.
            let goes_at_once = slot == "buried"
                || kind.get("colors").or(kind.get("exits")).is_some()
                || count(&kind["hit_by"], |way| way["by"] == "cleared") > 0;
            let amount = |piece: &Value| {
                if goes_at_once { 1 } else { piece["layers"].as_u64().unwrap() as usize }
            };
            let total = |pieces: &Value, name_field: &str| -> usize {
                list(pieces).iter().filter(|piece| piece[name_field] == *name).map(amount).sum()
            };
            let [before, after] = [before, &step["board"]].map(|it| total(&it["pieces"], "name"));
            let takes_one = |hit: &Value| {
                if goes_at_once { hit["layers_left"] == 0 } else { kind["endless"] != true }
            };
            let gone = count(&step["hits"], |hit| hit["kind"] == *name && takes_one(hit));
            let come = total(&arrivals(step), "piece") + total(&step["revealed"], "name");
            balance(&mut coverage, slot, [before, gone, come, after])?;
        }
        Ok(())
    });
    coverage.assert_has("body: gone come\ncover: gone come\nfloor: gone come\nburied: gone come");
}
