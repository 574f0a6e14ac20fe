//! "Level hash": a level's canonical form, and what follows from it.

use serde_json::{Value, json};

use super::board::{Board, Located};
use super::entries::{Entry, Table};
use super::flow::{DIRECTIONS, Gravity};
use super::goals::Goal;
use super::json::list;
use super::kinds::{BUILT_IN, Kind, Slot};
use super::level::Level;
use super::positions::{DOWN, Pos, cells_json, pos_json};
use super::tiles::{COLORS, Special, Tile};

const FLOW_FIELDS: [&str; 8] =
    ["gravity", "holes_stop", "directions", "portals", "walls", "spawners", "exits", "conveyors"];
const OTHER_FIELDS_OF_RULES_2: [&str; 8] =
    ["pieces", "weights", "tables", "deals", "power_ups", "end_bonus", "time_limit", "pace_ms"];

pub fn form(level: &Level) -> Value {
    let (start, flow) = (&level.start, &level.flow);
    let shape = start.draw(|pos| match start[pos].tile {
        _ if start[pos].has(Slot::Body) => '#',
        Tile::Drop | Tile::Rainbow | Tile::PowerUp => '#',
        tile => tile.letter(),
    });
    let arrow = |pos| DIRECTIONS.iter().find(|(_, way)| *way == flow.direction(pos)).unwrap().0;
    let turns = flow.directions.values().any(|&way| way != DOWN);
    let link = |from: Pos, to: Pos| json!({"from": pos_json(from), "to": pos_json(to)});
    let spawner = |(&(row, col), table): (&Pos, _)| json!({"row": row, "col": col, "table": table});
    let mut form = json!({
        "allow_specials": level.allowed,
        "boosters": level.boosters.to_json(2),
        "colors": level.colors,
        "continues": level.continues,
        "drops": cells_json(&start.holding(Tile::Drop)),
        "end_bonus": {"points": level.bonus_points, "fire": level.bonus_fires},
        "move_limit": level.move_limit,
        "time_limit": level.clock[0],
        "pace_ms": level.clock[1],
        "play_to_limit": level.play_to_limit,
        "power_ups": level.power_ups,
        "refills": level.refills,
        "shape": shape,
        "specials": start.specials_json(),
        "stars": level.stars,
        "weights": level.weights,
    });
    for (field, kind) in BUILT_IN.into_iter().zip(&level.kinds) {
        form[field] = unless_zeros(start.layers(kind));
    }
    form["goals"] = level.goals.iter().map(Goal::to_json).collect();
    form["pieces"] = level.declared_kinds().iter().map(|kind| kind_form(start, kind)).collect();
    form["tables"] = level.tables.iter().map(table_form).collect();
    let deals = level.deals.iter();
    form["deals"] =
        deals.map(|(name, at)| json!({"table": name, "cells": cells_json(at)})).collect();
    form["gravity"] = match flow.gravity {
        Gravity::Through => Value::Null,
        Gravity::Stop => "stop".into(),
        Gravity::Slide => "slide".into(),
    };
    form["holes_stop"] = flow.holes_stop.into();
    form["directions"] = turns.then(|| start.draw(arrow)).into();
    form["portals"] = flow.portals.iter().map(|(&from, &to)| link(from, to)).collect();
    form["walls"] = flow.walls.iter().map(|&(from, to)| link(from, to)).collect();
    form["spawners"] = flow.listed_spawners.iter().map(spawner).collect();
    form["exits"] = cells_json(&flow.listed_exits);
    form["conveyors"] = flow.conveyors.iter().map(|at| json!({"cells": cells_json(at)})).collect();
    leave_out_blanks(&mut form);
    if level.rules == 2 || needs_rules_2(&form) {
        form["rules"] = 2.into();
    }
    form.sort_all_objects();
    form
}

/// "Gravity".
pub fn flows(form: &Value) -> bool {
    FLOW_FIELDS.iter().any(|field| form.get(field).is_some())
        || form["shape"].to_string().contains('_')
        || list(&form["pieces"]).iter().any(|kind| kind["falls"] == true)
}

fn needs_rules_2(form: &Value) -> bool {
    let is_new = |goal: &Value| match goal["kind"].as_str().unwrap() {
        "score" | "color" => false,
        "jelly" | "crates" | "drops" => goal.get("count").is_some(),
        _ => true,
    };
    flows(form)
        || OTHER_FIELDS_OF_RULES_2.iter().any(|field| form.get(field).is_some())
        || ["row", "column", "free_swap"].iter().any(|name| form["boosters"].get(name).is_some())
        || list(&form["goals"]).iter().any(is_new)
}

fn kind_form(start: &Board, kind: &Kind) -> Value {
    let own_countdown = |it: &Located| start.pieces[it.id].countdown == kind.countdown;
    let (in_grid, listed): (Vec<_>, Vec<_>) = start
        .of_kind(kind.index)
        .into_iter()
        .partition(|piece| piece.cells.len() == 1 && own_countdown(piece));
    let layers = start.digits(|pos| {
        in_grid.iter().find(|piece| piece.corner == pos).map(|it| start.pieces[it.id].layers)
    });
    let at = listed.iter().map(|located| {
        let piece = &start.pieces[located.id];
        json!({
            "row": located.corner.0,
            "col": located.corner.1,
            "layers": piece.layers,
            "rows": piece.rows,
            "cols": piece.cols,
            "countdown": piece.countdown.filter(|_| !own_countdown(located)),
        })
    });
    let blast = kind.leaves_blast.as_ref().map(|blast| json!({"blast": blast}));
    let emits = kind.emits.as_ref().map(|emits| {
        let mut form = lone_entry_form(&emits.entry);
        (form["on"], form["to"]) = (json!(emits.on), json!(emits.to));
        (form["every"], form["count"]) = (json!(emits.every), json!(emits.count));
        form
    });
    json!({
        "name": kind.name,
        "slot": kind.slot.name(),
        "hit_by": kind.hit_by,
        "color": kind.color.map(|color| COLORS[color]),
        "falls": kind.falls,
        "swaps": kind.swaps,
        "hides": kind.hides,
        "stops_blasts": kind.stops_blasts,
        "endless": kind.endless,
        "spreads": kind.spreads,
        "coats": kind.coats,
        "countdown": kind.countdown,
        "leaves": blast.or(kind.leaves_entry.as_ref().map(lone_entry_form)),
        "emits": emits,
        "layers": unless_zeros(layers),
        "at": at.collect::<Value>(),
    })
}

fn table_form(table: &Table) -> Value {
    let weighed = |entry: &Entry| {
        let mut form = entry_form(entry);
        form["weight"] = entry.weight.into();
        form
    };
    json!({"name": table.name, "entries": table.entries.iter().map(weighed).collect::<Value>()})
}

/// That of `leaves` or `emits`.
fn lone_entry_form(entry: &Entry) -> Value {
    let mut form = entry_form(entry);
    if ["tile", "special", "piece"].iter().all(|field| form[field].is_null()) {
        form["tile"] = "#".into();
    }
    form
}

fn entry_form(entry: &Entry) -> Value {
    json!({
        "tile": entry.tile.map(Tile::letter),
        "special": entry.special.map(Special::name),
        "piece": entry.piece,
        "layers": entry.piece.is_some().then_some(entry.layers),
        "total": entry.total,
        "most_on_board": entry.most_on_board,
        "least_on_board": entry.least_on_board,
        "every": entry.every,
    })
}

fn unless_zeros(digits: Vec<String>) -> Value {
    digits.concat().contains(|digit| digit != '0').then_some(digits).into()
}

fn leave_out_blanks(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(leave_out_blanks),
        Value::Object(fields) => {
            fields.values_mut().for_each(leave_out_blanks);
            let blank = [json!(null), json!(false), json!(0), json!(""), json!([]), json!({})];
            let stays = |name: &str| ["row", "col", "weight"].contains(&name);
            // The `row` of `boosters` is a count, and no position.
            let has_position = fields.contains_key("col");
            fields.retain(|name, value| {
                !blank.contains(value) || stays(name) && (name != "row" || has_position)
            });
        }
        _ => {}
    }
}
