//! "The flow": where each cell leads.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::successors;

use serde_json::Value;

use super::board::Board;
use super::json::{character, list, text};
use super::positions::{Cells, DOWN, Lean, Pos, along, beside, cells_from_json, pos_from_json};
use super::reached::reached;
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

pub struct Spawner {
    pub table: Option<String>,
    pub first: bool,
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
    pub listed_spawners: BTreeMap<Pos, Spawner>,
    pub listed_exits: Cells,
    /// The listed ones, or else the default.
    pub exits: Cells,
    pub conveyors: Vec<Vec<Pos>>,
    leads_on: BTreeMap<Pos, Pos>,
    pub next: BTreeMap<Pos, Pos>,
    feeders: BTreeMap<Pos, Vec<Pos>>,
    pub donors: BTreeMap<Pos, Vec<Pos>>,
}

impl Flow {
    pub fn from_json(level: &Value, board: &Board, rules: u32) -> Result<Self, &'static str> {
        let direction = |pos| {
            let arrow = character(&level["directions"], pos);
            DIRECTIONS.iter().find(|(known, _)| Some(*known) == arrow).map_or(DOWN, |it| it.1)
        };
        let link = |link: &Value| (pos_from_json(&link["from"]), pos_from_json(&link["to"]));
        let spawner = |it: &Value| {
            (pos_from_json(it), Spawner { table: text(&it["table"]), first: it["first"] == true })
        };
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
        let is_exit = |pos: &Pos| match flow.listed_exits.len() {
            0 => !flow.leads_on.contains_key(pos),
            _ => flow.listed_exits.contains(pos),
        };
        flow.exits = cells.iter().copied().filter(is_exit).collect();

        let has_circle = |links: &BTreeMap<Pos, Pos>| {
            let lane = |start| successors(Some(start), |pos| links.get(pos).copied());
            cells.iter().any(|&start| lane(start).nth(cells.len()).is_some())
        };
        if has_circle(&flow.next)
            || has_circle(&flow.leads_on) && !reached(rules >= 3, "mend", "circle_that_is_cut")
        {
            return Err("circle");
        }
        if flow.gravity == Gravity::Slide {
            flow.donors = slides::donors(&flow, rules);
        }
        let longest = match rules {
            1 | 2 => slides::longest_travel(&flow),
            _ => cells.iter().map(|&start| flow.onward(start).count()).max().unwrap_or(0),
        };
        if longest > 256 {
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

    /// Those with a portal first.
    pub fn feeders_in_order(&self, pos: Pos, lean: Lean) -> Vec<Pos> {
        let mut feeders = self.feeders(pos).to_vec();
        feeders.sort_by_key(|&it| (!self.portals.contains_key(&it), lean.order(it)));
        feeders
    }

    /// The cells, other than holes, that are next to one, in reading order.
    pub fn neighbours(&self, pos: Pos) -> impl Iterator<Item = Pos> {
        let is_next_to =
            move |&side: &Pos| self.directions.contains_key(&side) && !self.has_wall(pos, side);
        beside(pos).into_iter().filter(is_next_to)
    }

    pub fn conveys(&self, pos: Pos) -> bool {
        self.conveyors.iter().any(|cells| cells.contains(&pos))
    }

    pub fn is_passed(&self, board: &Board, pos: Pos) -> bool {
        board.is_fixed(pos)
            && (self.gravity == Gravity::Through || !board.is_fixed_by(pos, |kind| !kind.passes))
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

    /// Each cell and each next one, up to and including the first exit.
    pub fn ways(&self, starts: &[Pos], exits: &Cells) -> Cells {
        let on = |pos: &Pos| self.next.get(pos).copied().filter(|_| !exits.contains(pos));
        starts.iter().flat_map(|&start| successors(Some(start), on)).collect()
    }
}

fn edge(a: Pos, b: Pos) -> (Pos, Pos) {
    (a.min(b), a.max(b))
}
