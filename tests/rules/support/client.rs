//! A client that knows no rules, and does only what a turn tells it to.

use std::collections::BTreeMap;

use serde_json::Value;

use super::engine::list;
use crate::twin::{Pos, pos_from_json};

#[derive(Debug, PartialEq)]
struct Sprite {
    tile: char,
    special: Option<String>,
}

/// What is drawn. Holes and empty cells have no sprite, and a cell with no layers has no entry.
#[derive(Debug, Default, PartialEq)]
pub struct Screen {
    sprites: BTreeMap<Pos, Sprite>,
    layers: BTreeMap<(Pos, String), u64>,
}

impl Screen {
    pub fn of(board: &Value) -> Self {
        let mut screen = Self::default();
        for (pos, tile) in characters(&board["tiles"]).filter(|&(_, tile)| tile != '.') {
            screen.sprites.insert(pos, Sprite { tile, special: None });
        }
        for special in list(&board["specials"]) {
            let sprite = screen.sprites.get_mut(&pos_from_json(special)).unwrap();
            sprite.special = Some(text(&special["kind"]));
        }
        for (kind, field) in [("jelly", "jelly"), ("lock", "locks"), ("crate", "crates")] {
            for (pos, digit) in characters(&board[field]).filter(|&(_, digit)| digit != '0') {
                screen.layers.insert((pos, kind.into()), digit.to_digit(10).unwrap().into());
            }
        }
        screen
    }

    pub fn begin(&mut self, played: &Value) -> Result<(), String> {
        if played["kind"] == "swap" {
            let (from, to) = (&played["from"], &played["to"]);
            let (moving, displaced) = (self.take(from)?, self.take(to)?);
            self.put(to, moving)?;
            self.put(from, displaced)?;
        }
        Ok(())
    }

    /// Fails if the step asks for something that cannot be animated.
    pub fn apply(&mut self, step: &Value) -> Result<(), String> {
        for hit in list(&step["hits"]) {
            let layer = (pos_from_json(&hit["at"]), text(&hit["kind"]));
            let left = hit["layers_left"].as_u64().unwrap();
            if self.layers.remove(&layer) != Some(left + 1) {
                return Err(format!("{hit} does not take exactly one layer"));
            }
            if left > 0 {
                self.layers.insert(layer, left);
            }
        }
        for pos in list(&step["cleared"]) {
            if (self.take(pos)?.tile == '@') != list(&step["collected"]).contains(pos) {
                return Err(format!("`collected` is wrong about {pos}"));
            }
        }
        for created in list(&step["created"]) {
            self.take(&created["at"])?;
            self.put(&created["at"], sprite(created, Some(text(&created["kind"]))))?;
        }
        for fall in list(&step["falls"]) {
            let falling = self.take(&fall["from"])?;
            self.put(&fall["to"], falling)?;
        }
        for spawn in list(&step["spawns"]) {
            self.put(&spawn["at"], sprite(spawn, None))?;
        }
        Ok(())
    }

    fn take(&mut self, pos: &Value) -> Result<Sprite, String> {
        self.sprites.remove(&pos_from_json(pos)).ok_or_else(|| format!("{pos} is empty"))
    }

    fn put(&mut self, pos: &Value, sprite: Sprite) -> Result<(), String> {
        match self.sprites.insert(pos_from_json(pos), sprite) {
            Some(_) => Err(format!("{pos} is taken")),
            None => Ok(()),
        }
    }
}

fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}

fn sprite(event: &Value, special: Option<String>) -> Sprite {
    Sprite { tile: text(&event["tile"]).parse().unwrap(), special }
}

fn characters(rows: &Value) -> impl Iterator<Item = (Pos, char)> {
    (0..).zip(list(rows)).flat_map(|(row, line)| {
        (0..)
            .zip(line.as_str().unwrap().chars())
            .map(move |(col, character)| ((row, col), character))
    })
}
