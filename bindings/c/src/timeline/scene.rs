//! A board as its things, on the cells and the ways that never change.

use match3::internal::device::spawners_and_exits;
use match3::{Tile, View};
use serde::{Deserialize, Serialize};

use super::events::How;
use super::things::{Cell, MAX_CELLS, Thing};
use crate::failure::Failure;
use crate::json::{Raw, object, parse, raw, write};

object! {
    pub struct Scene requiring "cells things next_id" {
        rows: u32,
        cols: u32,
        cells: Vec<Ground>,
        gravity: String,
        spawners: Raw,
        exits: Raw,
        portals: Vec<Link>,
        walls: Raw,
        conveyors: Raw,
        routes: Raw,
        pub things: Vec<Thing>,
        pub next_id: u32,
    }
}

object! {
    struct Ground requiring "at direction" {
        at: Cell,
        direction: Direction,
    }
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Direction {
    #[default]
    Down,
    Up,
    Left,
    Right,
}

object! {
    struct Link requiring "from to" {
        from: Cell,
        to: Cell,
    }
}

object! {
    /// Of a kind of piece.
    struct Route {
        name: String,
        exits: Option<Raw>,
        path: Option<Raw>,
    }

    /// What a scene takes from a level's JSON.
    struct Layout {
        directions: Option<Vec<String>>,
        gravity: Option<String>,
        holes_stop: bool,
        portals: Vec<Link>,
        walls: Option<Raw>,
        conveyors: Option<Raw>,
        pieces: Vec<Route>,
    }
}

impl Scene {
    pub fn of(view: View<'_>) -> Result<Self, Failure> {
        let (board, mut level) = (view.board(), parse::<Layout>(view.level().canonical_json())?);
        let (spawners, exits) = spawners_and_exits(view.level());
        let mut cells = Vec::new();
        for cell in board.cells().filter(|cell| cell.tile != Tile::Hole) {
            let row = level.directions.as_ref().and_then(|rows| rows.get(cell.at.row as usize));
            let direction = match row.and_then(|row| row.as_bytes().get(cell.at.col as usize)) {
                Some(b'^') => Direction::Up,
                Some(b'<') => Direction::Left,
                Some(b'>') => Direction::Right,
                _ => Direction::Down,
            };
            cells.push(Ground { at: cell.at.into(), direction });
        }
        let mut things = Thing::all_on(&board);
        things.iter_mut().zip(1..).for_each(|(thing, id)| thing.id = id);
        level.pieces.retain(|kind| kind.exits.is_some() || kind.path.is_some());
        let list = |given: Option<Raw>| given.unwrap_or_else(|| raw("[]".into()));
        let usual = if level.holes_stop { "stop" } else { "through" };
        Ok(Self {
            rows: board.rows(),
            cols: board.cols(),
            cells,
            gravity: level.gravity.unwrap_or_else(|| usual.into()),
            spawners: raw(write(&spawners)),
            exits: raw(write(&exits)),
            portals: level.portals,
            walls: list(level.walls),
            conveyors: list(level.conveyors),
            routes: raw(write(&level.pieces)),
            next_id: things.len() as u32 + 1,
            things,
        })
    }
}

/// A scene's ways, by cell.
pub struct Terrain {
    /// A hole has none.
    directions: Vec<Option<Direction>>,
    portals: Vec<Option<Cell>>,
    slides: bool,
    pub has_conveyors: bool,
}

impl Terrain {
    pub fn of(scene: &Scene) -> Self {
        let (mut directions, mut portals) = (vec![None; MAX_CELLS], vec![None; MAX_CELLS]);
        for ground in &scene.cells {
            directions[ground.at.index()] = Some(ground.direction);
        }
        for portal in &scene.portals {
            portals[portal.from.index()] = Some(portal.to);
        }
        let has_conveyors = scene.conveyors.get().contains('{');
        Self { directions, portals, slides: scene.gravity == "slide", has_conveyors }
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.directions[cell.index()].is_some()
    }

    /// The position that is so many cells downstream of a cell, in its own direction. It may be off the board.
    pub fn along(&self, cell: Cell, distance: i32) -> Cell {
        let Cell { row, col } = cell;
        match self.directions[cell.index()].unwrap_or_default() {
            Direction::Down => Cell { row: row + distance, col },
            Direction::Up => Cell { row: row - distance, col },
            Direction::Left => Cell { row, col: col - distance },
            Direction::Right => Cell { row, col: col + distance },
        }
    }

    /// How gravity takes a thing between two cells of its path, which may pass holes and fixed things.
    pub fn hop(&self, from: Cell, to: Cell) -> How {
        let is_diagonal = from.is_around(to) && from.row != to.row && from.col != to.col;
        let (mut here, mut how) = (from, How::Fall);
        for _ in 0..if self.slides && is_diagonal { 1 } else { MAX_CELLS } {
            let portal = self.portals[here.index()];
            let Some(next) = portal.or_else(|| self.ahead(here)) else { break };
            (here, how) = (next, if portal.is_some() { How::Portal } else { how });
            if here == to {
                return how;
            }
        }
        How::Slide
    }

    /// The next cell downstream, past any holes.
    fn ahead(&self, cell: Cell) -> Option<Cell> {
        let onward = (1..).map(|distance| self.along(cell, distance));
        onward.take_while(|next| next.is_in_range()).find(|&next| self.has(next))
    }
}
