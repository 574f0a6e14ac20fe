//! "The flow": where each cell leads.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::successors;

use serde_json::Value;

use super::board::Board;
use super::json::{character, list, text};
use super::positions::{Cells, DOWN, Pos, along, cells_from_json, pos_from_json};
use super::slides;
use super::tiles::Tile;

pub const DIRECTIONS: [(char, Pos); 4] =
    [('v', DOWN), ('^', (-1, 0)), ('<', (0, -1)), ('>', (0, 1))];

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Gravity {
    #[default]
    Through,
    Stop,
    Slide,
}

#[derive(Default)]
pub struct Flow {
    pub gravity: Gravity,
    pub holes_stop: bool,
    /// Of each cell that is not a hole.
    pub directions: BTreeMap<Pos, Pos>,
    pub portals: BTreeMap<Pos, Pos>,
    /// Each with the earlier cell first.
    pub walls: BTreeSet<(Pos, Pos)>,
    /// Each with the name of its table.
    pub listed_spawners: BTreeMap<Pos, Option<String>>,
    pub listed_exits: Cells,
    pub conveyors: Vec<Vec<Pos>>,
    leads_on: BTreeMap<Pos, Pos>,
    pub next: BTreeMap<Pos, Pos>,
    feeders: BTreeMap<Pos, Vec<Pos>>,
    pub donors: BTreeMap<Pos, Vec<Pos>>,
}

impl Flow {
    pub fn from_json(level: &Value, board: &Board) -> Result<Self, &'static str> {
        let direction = |pos| {
            let arrow = character(&level["directions"], pos);
            DIRECTIONS.iter().find(|(known, _)| Some(*known) == arrow).map_or(DOWN, |it| it.1)
        };
        let link = |link: &Value| (pos_from_json(&link["from"]), pos_from_json(&link["to"]));
        let spawner = |spawner: &Value| (pos_from_json(spawner), text(&spawner["table"]));
        let conveyor = |conveyor: &Value| cells_from_json(&conveyor["cells"]);
        let cells = board.select(|_, _| true);
        let mut flow = Self {
            gravity: match level["gravity"].as_str() {
                Some("stop") => Gravity::Stop,
                Some("slide") => Gravity::Slide,
                _ => Gravity::Through,
            },
            holes_stop: level["holes_stop"] == true,
            directions: cells.iter().map(|&pos| (pos, direction(pos))).collect(),
            portals: list(&level["portals"]).iter().map(link).collect(),
            walls: list(&level["walls"]).iter().map(link).map(|(a, b)| edge(a, b)).collect(),
            listed_spawners: list(&level["spawners"]).iter().map(spawner).collect(),
            listed_exits: cells_from_json(&level["exits"]),
            conveyors: list(&level["conveyors"]).iter().map(conveyor).collect(),
            ..Self::default()
        };
        for &pos in &cells {
            flow.connect(board, pos);
        }
        let lane = |start| successors(Some(start), |pos| flow.leads_on.get(pos).copied());
        if cells.iter().any(|&start| lane(start).nth(cells.len()).is_some()) {
            return Err("circle");
        }
        if flow.gravity == Gravity::Slide {
            flow.donors = slides::donors(&flow);
        }
        if slides::longest_travel(&flow) > 256 {
            return Err("long_way");
        }
        Ok(flow)
    }

    fn connect(&mut self, board: &Board, from: Pos) {
        let (to, is_open) = if let Some(&to) = self.portals.get(&from) {
            (to, true)
        } else {
            let on = |cells| along(from, self.direction(from), cells);
            let Some(far) = (1..32).find(|&n| board[on(n)].tile != Tile::Hole) else { return };
            let crosses_wall = (0..far).any(|n| self.has_wall(on(n), on(n + 1)));
            (on(far), !(crosses_wall || self.holes_stop && far > 1))
        };
        self.leads_on.insert(from, to);
        if is_open {
            self.next.insert(from, to);
            self.feeders.entry(to).or_default().push(from);
        }
    }

    pub fn direction(&self, pos: Pos) -> Pos {
        self.directions.get(&pos).copied().unwrap_or(DOWN)
    }

    pub fn has_wall(&self, a: Pos, b: Pos) -> bool {
        self.walls.contains(&edge(a, b))
    }

    pub fn feeders(&self, pos: Pos) -> &[Pos] {
        self.feeders.get(&pos).map_or(&[], Vec::as_slice)
    }

    /// The cell itself, and each next one.
    pub fn onward(&self, start: Pos) -> impl Iterator<Item = Pos> {
        successors(Some(start), |pos| self.next.get(pos).copied())
    }

    pub fn is_spawner(&self, pos: Pos) -> bool {
        if self.listed_spawners.is_empty() {
            !self.leads_on.values().any(|&to| to == pos)
        } else {
            self.listed_spawners.contains_key(&pos)
        }
    }

    pub fn is_exit(&self, pos: Pos) -> bool {
        if self.listed_exits.is_empty() {
            !self.leads_on.contains_key(&pos)
        } else {
            self.listed_exits.contains(&pos)
        }
    }

    /// Whether the cell holds an uncovered drop, and is an exit.
    pub fn has_leaving_drop(&self, board: &Board, pos: Pos) -> bool {
        board[pos].tile == Tile::Drop && !board[pos].is_covered() && self.is_exit(pos)
    }

    pub fn leaving_drops(&self, board: &Board) -> Vec<Pos> {
        board.select(|pos, _| self.has_leaving_drop(board, pos))
    }
}

fn edge(a: Pos, b: Pos) -> (Pos, Pos) {
    (a.min(b), a.max(b))
}
