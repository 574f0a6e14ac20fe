//! Where things may go in a level, and what stands where. Read from JSON, with no help from the twin.

use std::collections::BTreeMap;
use std::iter::successors;

use serde_json::{Value, json};

use super::engine::{characters, list};
use crate::twin::{Pos, pos_from_json};

#[derive(PartialEq)]
pub enum Occupant {
    Nothing,
    Loose { exits: Vec<Pos> },
    Fixed { is_passed: bool },
}

pub struct Terrain {
    /// In canonical form.
    pub level: Value,
    directions: BTreeMap<Pos, Pos>,
    /// Where each cell leads on to, and whether the way is open.
    ways: BTreeMap<Pos, (Pos, bool)>,
}

impl Terrain {
    pub fn of(level: Value) -> Self {
        let arrows: BTreeMap<Pos, char> = characters(&level["directions"]).collect();
        let direction = |pos| match arrows.get(&pos) {
            Some('^') => (-1, 0),
            Some('<') => (0, -1),
            Some('>') => (0, 1),
            _ => (1, 0),
        };
        let cells = characters(&level["shape"]).filter(|&(_, tile)| tile != '.');
        let directions = cells.map(|(pos, _)| (pos, direction(pos))).collect();
        let mut terrain = Self { level, directions, ways: BTreeMap::new() };
        let way = |&pos: &Pos| Some((pos, terrain.way_from(pos)?));
        terrain.ways = terrain.directions.keys().filter_map(way).collect();
        terrain
    }

    fn way_from(&self, from: Pos) -> Option<(Pos, bool)> {
        if let Some((_, to)) = self.links("portals").find(|portal| portal.0 == from) {
            return Some((to, true));
        }
        let (down, across) = self.directions[&from];
        let line = |cells: i32| (from.0 + cells * down, from.1 + cells * across);
        let far = (1..32).find(|&cells| self.directions.contains_key(&line(cells)))?;
        let is_walled = (0..far).any(|cells| self.has_wall(line(cells), line(cells + 1)));
        Some((line(far), !is_walled && (far == 1 || self.level["holes_stop"] != true)))
    }

    fn links(&self, field: &str) -> impl Iterator<Item = (Pos, Pos)> {
        let ends = |link: &Value| (pos_from_json(&link["from"]), pos_from_json(&link["to"]));
        list(&self.level[field]).iter().map(ends)
    }

    fn has_wall(&self, a: Pos, b: Pos) -> bool {
        self.links("walls").any(|wall| wall == (a, b) || wall == (b, a))
    }

    /// None if the level leaves the field to its default.
    fn is_listed(&self, field: &str, pos: Pos) -> Option<bool> {
        self.level.get(field).map(|cells| list(cells).iter().any(|it| pos_from_json(it) == pos))
    }

    pub fn next(&self, pos: Pos) -> Option<Pos> {
        self.ways.get(&pos).and_then(|&(to, is_open)| is_open.then_some(to))
    }

    pub fn is_spawner(&self, pos: Pos) -> bool {
        self.is_listed("spawners", pos)
            .unwrap_or_else(|| self.ways.values().all(|way| way.0 != pos))
    }

    /// The cells to which a thing may slide, unless that would close a circle.
    pub fn slides(&self, from @ (row, col): Pos) -> Vec<Pos> {
        let way @ (down, across) = self.directions[&from];
        let slide = |side: i32| {
            let aside = (row + side * across, col + side * down);
            let to = (aside.0 + down, aside.1 + across);
            let is_open = |corner| !self.has_wall(from, corner) && !self.has_wall(corner, to);
            let rounds_a_corner = is_open(aside) || is_open((row + down, col + across));
            (self.directions.get(&to) == Some(&way) && rounds_a_corner).then_some(to)
        };
        let sides = if self.level["gravity"] == "slide" { &[-1, 1][..] } else { &[] };
        sides.iter().copied().filter_map(slide).collect()
    }

    pub fn conveys(&self, from: Pos, to: Pos) -> bool {
        list(&self.level["conveyors"]).iter().any(|conveyor| {
            let cells: Vec<Pos> = list(&conveyor["cells"]).iter().map(pos_from_json).collect();
            (0..cells.len()).any(|n| (cells[n], cells[(n + 1) % cells.len()]) == (from, to))
        })
    }

    /// What is on each cell that is not a hole.
    pub fn occupants(&self, board: &Value) -> BTreeMap<Pos, Occupant> {
        let mut kinds: BTreeMap<Pos, Vec<&Value>> = BTreeMap::new();
        let built_in = [("locks", json!({"slot": "cover"})), ("crates", json!({"slot": "body"}))];
        for (grid, kind) in &built_in {
            for (pos, _) in characters(&board[grid]).filter(|&(_, digit)| digit != '0') {
                kinds.entry(pos).or_default().push(kind);
            }
        }
        for piece in list(&board["pieces"]) {
            let kind = list(&self.level["pieces"]).iter().find(|it| it["name"] == piece["name"]);
            let [rows, cols] =
                ["rows", "cols"].map(|side| piece[side].as_i64().unwrap_or(1) as i32);
            let (top, left) = pos_from_json(piece);
            for n in 0..rows * cols {
                kinds.entry((top + n / cols, left + n % cols)).or_default().extend(kind);
            }
        }
        let cells = characters(&board["tiles"]).filter(|&(_, tile)| tile != '.');
        let on = |pos| kinds.get(&pos).map_or(&[][..], Vec::as_slice);
        cells.map(|(pos, tile)| (pos, self.occupant(tile, on(pos)))).collect()
    }

    fn occupant(&self, tile: char, kinds: &[&Value]) -> Occupant {
        let in_slot = |slot: &str| kinds.iter().find(|kind| kind["slot"] == slot);
        let fixes = |kind: &&&Value| match kind["slot"].as_str() {
            Some("body" | "cover") => kind["falls"] != true && kind["shields"] != false,
            _ => list(&kind["pins"]).contains(&"fall".into()),
        };
        let own_exits = ["cover", "body"].into_iter().find_map(|slot| in_slot(slot)?.get("exits"));
        let is_exit =
            |&pos: &Pos| self.is_listed("exits", pos).unwrap_or(!self.ways.contains_key(&pos));

        if tile == '_' && in_slot("cover").is_none() {
            Occupant::Nothing
        } else if kinds.iter().any(|kind| fixes(&kind)) {
            let all_pass = kinds.iter().filter(fixes).all(|kind| kind["passes"] == true);
            Occupant::Fixed { is_passed: all_pass || self.level.get("gravity").is_none() }
        } else if let Some(exits) = own_exits {
            Occupant::Loose { exits: list(exits).iter().map(pos_from_json).collect() }
        } else if tile == '@' && (self.level["rules"] == 3 || in_slot("cover").is_none()) {
            Occupant::Loose { exits: self.directions.keys().copied().filter(is_exit).collect() }
        } else {
            Occupant::Loose { exits: Vec::new() }
        }
    }

    /// The cell and each next one.
    pub fn onward(&self, start: Pos) -> impl Iterator<Item = Pos> {
        successors(Some(start), |&pos| self.next(pos))
    }

    pub fn has_kind_with(&self, name: &str) -> bool {
        list(&self.level["pieces"]).iter().any(|kind| kind.get(name).is_some())
    }
}
