//! A client that knows no rules, and does only what a turn tells it to.

use std::collections::BTreeMap;

use serde_json::Value;

use super::engine::{characters, list};
use crate::twin::{Pos, pos_from_json};

const BUILT_IN: [(&str, &str, &str); 3] =
    [("jelly", "jelly", "floor"), ("locks", "lock", "cover"), ("crates", "crate", "body")];

#[derive(Debug, PartialEq)]
struct Sprite {
    tile: char,
    special: Option<String>,
}

#[derive(Debug, Default, PartialEq)]
struct Piece {
    name: String,
    layers: u64,
    size: [Option<u64>; 2],
    countdown: Option<u64>,
    colors: Value,
    times_hit: Value,
}

/// All that travels from one cell.
struct Thing {
    sprite: Option<Sprite>,
    pieces: Vec<(String, Piece)>,
}

/// What is drawn. Holes and cells that show `_` have no sprite.
#[derive(Debug, Default, PartialEq)]
pub struct Screen {
    sprites: BTreeMap<Pos, Sprite>,
    /// By corner and slot.
    pieces: BTreeMap<(Pos, String), Piece>,
}

impl Screen {
    pub fn of(board: &Value) -> Self {
        let mut screen = Self::default();
        for (pos, tile) in characters(&board["tiles"]).filter(|&(_, tile)| !"._".contains(tile)) {
            screen.sprites.insert(pos, Sprite { tile, special: None });
        }
        for special in list(&board["specials"]) {
            let sprite = screen.sprites.get_mut(&pos_from_json(special)).unwrap();
            sprite.special = Some(text(&special["kind"]));
        }
        for (field, name, slot) in BUILT_IN {
            for (pos, digit) in characters(&board[field]).filter(|&(_, digit)| digit != '0') {
                let layers = digit.to_digit(10).unwrap().into();
                let piece = Piece { name: name.into(), layers, ..Piece::default() };
                screen.pieces.insert((pos, slot.into()), piece);
            }
        }
        screen.show(&board["pieces"]);
        screen
    }

    fn show(&mut self, pieces: &Value) {
        for shown in list(pieces) {
            self.pieces.insert((pos_from_json(shown), text(&shown["slot"])), piece(shown, "name"));
        }
    }

    pub fn begin(&mut self, played: &Value) -> Result<(), String> {
        if played["kind"] == "swap" || played["booster"] == "free_swap" {
            self.exchange(played)?;
        }
        Ok(())
    }

    fn exchange(&mut self, pair: &Value) -> Result<(), String> {
        let (from, to) = (&pair["from"], &pair["to"]);
        let (moving, displaced) = (self.lift(from), self.lift(to));
        self.put_down(to, moving)?;
        self.put_down(from, displaced)
    }

    /// Fails if the step asks for something that cannot be animated.
    pub fn apply(&mut self, step: &Value) -> Result<(), String> {
        for change in list(&step["countdowns"]) {
            let place = self.find(&change["at"], &change["piece"])?;
            self.pieces.get_mut(&place).unwrap().countdown = change["countdown"].as_u64();
        }
        self.show(&step["revealed"]);
        for hit in list(&step["hits"]) {
            self.hurt(hit)?;
        }
        for pos in list(&step["cleared"]) {
            if self.take_sprite(pos)?.tile == '@' && !list(&step["collected"]).contains(pos) {
                return Err(format!("`collected` is wrong about {pos}"));
            }
        }
        for created in list(&step["created"]) {
            self.take_sprite(&created["at"])?;
            self.sprites.insert(pos_from_json(&created["at"]), sprite(created, "kind"));
        }
        for placed in list(&step["placed"]) {
            self.place(placed)?;
        }
        for walk in list(&step["walks"]) {
            self.find(&walk["from"], &walk["piece"])?;
            self.exchange(walk)?;
        }
        let falls = list(&step["falls"]);
        let lifted: Vec<Thing> = falls.iter().map(|fall| self.lift(&fall["from"])).collect();
        for (fall, thing) in falls.iter().zip(lifted) {
            if thing.sprite.is_none() && thing.pieces.is_empty() {
                return Err(format!("{fall} moves nothing"));
            }
            self.put_down(&fall["to"], thing)?;
        }
        for spawn in list(&step["spawns"]) {
            self.expect_empty(&spawn["at"])?;
            self.place(spawn)?;
        }
        list(&step["grown"]).iter().try_for_each(|grown| self.place(grown))
    }

    pub fn shuffle(&mut self, moved: &[Value]) -> Result<(), String> {
        for tile in moved {
            self.take_sprite(&tile["from"])?;
        }
        for tile in moved {
            self.expect_empty(&tile["to"])?;
            self.sprites.insert(pos_from_json(&tile["to"]), sprite(tile, "special"));
        }
        Ok(())
    }

    fn find(&self, corner: &Value, name: &Value) -> Result<(Pos, String), String> {
        let mut pieces = self.pieces.iter();
        let found = pieces.find(|(at, piece)| at.0 == pos_from_json(corner) && *name == piece.name);
        found.map(|(at, _)| at.clone()).ok_or_else(|| format!("{corner} has no {name}"))
    }

    fn hurt(&mut self, hit: &Value) -> Result<(), String> {
        let place = self.find(&hit["at"], &hit["kind"])?;
        let (piece, left) =
            (self.pieces.remove(&place).unwrap(), hit["layers_left"].as_u64().unwrap());
        // A declared piece may be endless, or be unearthed whole.
        let is_built_in = BUILT_IN.iter().any(|&(_, name, _)| name == piece.name);
        if is_built_in && left + 1 != piece.layers || left > piece.layers {
            return Err(format!("{hit} is wrong for {} layers", piece.layers));
        }
        if left > 0 {
            let (colors, times_hit) = (hit["colors"].clone(), hit["times_hit"].clone());
            self.pieces.insert(place, Piece { layers: left, colors, times_hit, ..piece });
        }
        Ok(())
    }

    fn place(&mut self, event: &Value) -> Result<(), String> {
        let pos = pos_from_json(&event["at"]);
        if event["tile"] != "_" {
            self.sprites.insert(pos, sprite(event, "special"));
        }
        if event.get("piece").is_some() {
            let replaced = self.pieces.insert((pos, text(&event["slot"])), piece(event, "piece"));
            // Only a piece that changes itself replaces one, and that has no `from`.
            if replaced.is_some() && event.get("from").is_some() {
                return Err(format!("the slot of {event} is taken"));
            }
        }
        Ok(())
    }

    fn take_sprite(&mut self, pos: &Value) -> Result<Sprite, String> {
        self.sprites.remove(&pos_from_json(pos)).ok_or_else(|| format!("{pos} is empty"))
    }

    fn lift(&mut self, pos: &Value) -> Thing {
        let pos = pos_from_json(pos);
        let lift_slot = |slot: &str| self.pieces.remove_entry(&(pos, slot.into()));
        let pieces = ["body", "cover"].into_iter().filter_map(lift_slot);
        let pieces = pieces.map(|((_, slot), piece)| (slot, piece)).collect();
        Thing { sprite: self.sprites.remove(&pos), pieces }
    }

    fn put_down(&mut self, pos: &Value, thing: Thing) -> Result<(), String> {
        self.expect_empty(pos)?;
        let pos = pos_from_json(pos);
        self.sprites.extend(thing.sprite.map(|sprite| (pos, sprite)));
        self.pieces.extend(thing.pieces.into_iter().map(|(slot, piece)| ((pos, slot), piece)));
        Ok(())
    }

    fn expect_empty(&self, pos: &Value) -> Result<(), String> {
        let at = pos_from_json(pos);
        if self.sprites.contains_key(&at) || self.pieces.contains_key(&(at, "cover".into())) {
            return Err(format!("{pos} is taken"));
        }
        Ok(())
    }
}

fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}

fn sprite(event: &Value, special_field: &str) -> Sprite {
    Sprite {
        tile: text(&event["tile"]).parse().unwrap(),
        special: event.get(special_field).map(text),
    }
}

fn piece(shown: &Value, name_field: &str) -> Piece {
    Piece {
        name: text(&shown[name_field]),
        layers: shown["layers"].as_u64().unwrap(),
        size: ["rows", "cols"].map(|side| shown[side].as_u64()),
        countdown: shown["countdown"].as_u64(),
        colors: shown["colors"].clone(),
        times_hit: shown["times_hit"].clone(),
    }
}
