//! "Level hash": a level's canonical form, and what follows from it.

use serde_json::{Value, json};

use super::board::{Located, Piece};
use super::entries::{Entry, Table};
use super::flow::{DIRECTIONS, Gravity, Spawner};
use super::goals::Goal;
use super::kinds::{BUILT_IN, Kind, Slot};
use super::level::Level;
use super::positions::{Cells, DOWN, Pos, cells_from_json, cells_json, pos_json};
use super::reactions::{Effect, Reaction};
use super::tiles::{COLORS, Special, Tile};

const FLOW_FIELDS: [&str; 8] =
    ["gravity", "holes_stop", "directions", "portals", "walls", "spawners", "exits", "conveyors"];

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
    let spawner = |(&(row, col), Spawner { table, first }): (&Pos, &Spawner)| json!({"row": row, "col": col, "table": table, "first": first});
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
    form["pieces"] = level.declared_kinds().iter().map(|kind| kind_form(level, kind)).collect();
    form["tables"] = level.tables.iter().map(|table| table_form(level, table)).collect();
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
    if level.rules > 1 {
        form["rules"] = level.rules.into();
    }
    form.sort_all_objects();
    form
}

/// "Gravity".
pub fn flows(level: &Level) -> bool {
    let moves = |kind: &Kind| {
        kind.falls || !kind.exits.is_empty() || kind.pins.contains(&"fall") || kind.steps()
    };
    FLOW_FIELDS.iter().any(|field| level.canonical.get(field).is_some())
        || level.canonical["shape"].to_string().contains('_')
        || level.kinds.iter().any(|kind| moves(kind))
}

fn kind_form(level: &Level, kind: &Kind) -> Value {
    let is_mark = kind.slot == Slot::Mark;
    let mut form = json!({
        "name": kind.name,
        "slot": kind.slot.name(),
        "shields": is_mark.then_some(false),
        "hit_by": hit_by_form(kind),
        "color": kind.color.map(|color| COLORS[color]),
        "colors": Piece::new(&level.kinds[kind.index], 1).colors_shown(),
        "falls": kind.falls && !is_mark,
        "swaps": kind.swaps && !is_mark,
        "hides": kind.hides,
        "stops_blasts": kind.stops_blasts,
        "endless": kind.endless,
        "passes": kind.passes,
        "pins": kind.pins,
        "coats": kind.coats.as_ref().map(|from| if from == "start" { json!(true) } else { json!({"from": from}) }),
        "countdown": kind.countdown,
        "exits": cells_json(&kind.exits),
        "path": cells_json(&kind.path),
        "reactions": [],
    });
    (form["layers"], form["at"]) = places_form(level, kind);
    for reaction in &kind.reactions {
        let written = reaction_form(level, reaction);
        match reaction.form {
            "reactions" => form["reactions"].as_array_mut().unwrap().push(written),
            short_form => form[short_form] = written,
        }
    }
    form
}

fn hit_by_form(kind: &Kind) -> Vec<Value> {
    let mut ways = Vec::new();
    for (by, colors) in &kind.hit_by {
        match colors.len() {
            8 => ways.push(json!(by)),
            _ => ways.extend(colors.iter().map(|&color| json!({"by": by, "color": COLORS[color]}))),
        }
    }
    for way in &kind.cleared_ways {
        let (color, to) = (way.color.map(|color| COLORS[color]), way.to_one.then_some("one"));
        ways.push(json!({"by": "cleared", "color": color, "piece": way.piece, "to": to}));
    }
    ways
}

/// A kind's `layers` and `at`.
fn places_form(level: &Level, kind: &Kind) -> (Value, Value) {
    let start = &level.start;
    let (in_grid, listed): (Vec<Located>, _) =
        start.of_kind(kind.index).into_iter().partition(|it| {
            let piece = &start.pieces[it.id];
            it.cells.len() == 1 && piece.layers <= 9 && piece.countdown == kind.countdown
        });
    let layers = start.digits(|pos| {
        in_grid.iter().find(|piece| piece.corner == pos).map(|it| start.pieces[it.id].layers)
    });
    let item = |piece: &Piece, mut form: Value| {
        (form["layers"], form["rows"], form["cols"]) =
            (json!(piece.layers), json!(piece.rows), json!(piece.cols));
        form["countdown"] = piece.countdown.filter(|_| piece.countdown != kind.countdown).into();
        form
    };
    let mut at: Vec<Value> =
        listed.iter().map(|it| item(&start.pieces[it.id], pos_json(it.corner))).collect();
    for by_chance in level.by_chance.iter().filter(|it| it.piece.kind.index == kind.index) {
        let within = match &by_chance.within {
            cells @ Value::Array(_) => cells_json(&cells_from_json::<Cells>(cells)),
            floor => floor.clone(),
        };
        at.push(item(&by_chance.piece, json!({"count": by_chance.count, "within": within})));
    }
    (unless_zeros(layers), at.into())
}

fn reaction_form(level: &Level, reaction: &Reaction) -> Value {
    let Reaction { on, every, to, count, .. } = reaction;
    let (name, mut effect) = match &reaction.effect {
        Effect::Put(entry) => ("put", lone_entry_form(level, entry)),
        Effect::PutFrom(table) => ("put", json!({"table": table})),
        Effect::Blast(blast) => ("blast", json!(blast)),
        Effect::Step(way) => ("step", json!(way)),
        Effect::Add { moves, points } => ("add", json!({"moves": moves, "points": points})),
    };
    match reaction.form {
        "leaves" if name == "blast" => json!({"blast": effect}),
        "leaves" => effect,
        "emits" => {
            (effect["on"], effect["to"]) = (json!(on), json!(to));
            (effect["every"], effect["count"]) = (json!(every), json!(count));
            effect
        }
        "spreads" => true.into(),
        _ => json!({
            "on": on,
            "every": (*every > 1).then_some(every),
            "count": (*count > 1).then_some(count),
            "to": (to != "self").then_some(to),
            name: effect,
        }),
    }
}

fn table_form(level: &Level, table: &Table) -> Value {
    let weighed = |entry: &Entry| {
        let mut form = entry_form(level, entry);
        form["weight"] = entry.weight.into();
        form
    };
    json!({"name": table.name, "entries": table.entries.iter().map(weighed).collect::<Value>()})
}

/// That of a reaction.
fn lone_entry_form(level: &Level, entry: &Entry) -> Value {
    let mut form = entry_form(level, entry);
    if ["tile", "special", "piece"].iter().all(|field| form[field].is_null()) {
        form["tile"] = "#".into();
    }
    form
}

fn entry_form(level: &Level, entry: &Entry) -> Value {
    json!({
        "tile": entry.relative_tile.map_or(json!(entry.tile.map(Tile::letter)), Value::from),
        "special": entry.special.map(Special::name),
        "piece": entry.piece,
        "layers": level.kind_of(entry).map(|kind| Piece::new(kind, entry.layers).layers),
        "total": entry.total,
        "most_on_board": entry.most_on_board,
        "least_on_board": entry.least_on_board,
        "every": entry.every,
        "once_in": entry.once_in,
        "first": entry.first,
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
            // The `row` of `boosters` is a count, and no position.
            let has_position = fields.contains_key("col");
            fields.retain(|name, value| match name.as_str() {
                "row" if has_position => true,
                "col" | "weight" => true,
                "shields" => !value.is_null(),
                _ => !blank.contains(value),
            });
        }
        _ => {}
    }
}
