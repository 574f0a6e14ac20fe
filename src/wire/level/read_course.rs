//! Reading the fields that list cells: gravity's, and the regions of the deal.

use super::fields::LevelJson;
use super::parts::Link;
use super::read_entries;
use super::set_up::{MAX_CELLS, misplaced};
use crate::engine::sort_by_rank;
use crate::engine::{
    Conflict, Course, Direction, Entry, Limits, Pos, Region, Rules, Spawner, Swap, Switch, Table,
    Tile,
};
use crate::wire::json::{each, given};
use crate::wire::notation::{self, Grid};
use crate::wire::position::LevelPosition;
use crate::wire::{Error, Reason};

const MAX_CONVEYORS: usize = 64;
const MAX_DEALS: usize = 32;

impl Grid<Tile> {
    fn position(&self, pos: LevelPosition) -> Result<Pos, Error> {
        let pos = pos.into();
        if self.size.contains(pos) {
            Ok(pos)
        } else {
            Err(misplaced((pos, Conflict::OffBoard(self.size))))
        }
    }

    pub(super) fn cell(&self, pos: LevelPosition) -> Result<Pos, Error> {
        let pos = self.position(pos)?;
        if self.cells[self.size.index(pos)] == Tile::Hole {
            Err(misplaced((pos, Conflict::Hole)))
        } else {
            Ok(pos)
        }
    }

    /// A list of cells, in reading order and without repeats.
    pub(super) fn cells_in_order(
        &self,
        field: &str,
        list: Option<Vec<LevelPosition>>,
    ) -> Result<Vec<Pos>, Error> {
        Ok(in_order(each(field, list, MAX_CELLS, |pos| self.cell(pos))?, Pos::rank))
    }
}

/// Sorts a list, and takes out its repeats.
fn in_order<T: Copy + PartialEq>(mut list: Vec<T>, rank: fn(T) -> u64) -> Vec<T> {
    sort_by_rank(&mut list, |&item| rank(item));
    list.dedup();
    list
}

/// Tells of each cell that it is given whether that is the first time.
fn first_uses(shape: &Grid<Tile>) -> impl FnMut(Pos) -> bool {
    let (size, mut unused) = (shape.size, vec![true; shape.size.area()]);
    move |pos| std::mem::take(&mut unused[size.index(pos)])
}

fn table_named(name: &str, tables: &[Table]) -> Result<u8, Error> {
    read_entries::table_named(name, tables.iter().map(|table| &*table.name))
}

impl LevelJson {
    pub(super) fn read_course(
        &mut self,
        shape: &Grid<Tile>,
        tables: &[Table],
    ) -> Result<Course, Error> {
        let mut directions = match given(self.directions.take()) {
            Some(rows) => {
                rows.read_over(shape.size, "directions", notation::directions, "arrow")?
            }
            None => Vec::new(),
        };
        let on_holes =
            directions.iter_mut().zip(&shape.cells).filter(|(_, tile)| **tile == Tile::Hole);
        on_holes.for_each(|(direction, _)| *direction = Direction::Down);
        if directions.iter().all(|&direction| direction == Direction::Down) {
            directions.clear();
        }

        let portals = in_order(
            each("portals", self.portals.take(), MAX_CELLS, |Link { from, to }| {
                let end =
                    |field, pos| shape.cell(pos).map_err(|error: Error| error.in_field(field));
                Ok(Swap { from: end("from", from)?, to: end("to", to)? })
            })?,
            Swap::rank,
        );
        if let Some(pair) = portals.windows(2).find(|pair| pair[0].from == pair[1].from) {
            let detail = format!("two of them leave {}; keep one", pair[0].from);
            return Err(Reason::Duplicate.of_cells([pair[0].from], detail).in_field("portals"));
        }

        let spawners = in_order(
            each("spawners", self.spawners.take(), MAX_CELLS, |spawner| {
                let table = given(spawner.table)
                    .map(|name| table_named(&name, tables))
                    .transpose()
                    .map_err(|error| error.on([Pos::new(spawner.row, spawner.col)]))?;
                let at = shape.cell(LevelPosition { row: spawner.row, col: spawner.col })?;
                Ok(Spawner { at, table, is_first: spawner.first.unwrap_or(false) })
            })?,
            |spawner| spawner.at.rank(),
        );
        if let Some(pair) = spawners.windows(2).find(|pair| pair[0].at == pair[1].at) {
            let detail = format!("{} has two that differ; keep one", pair[0].at);
            return Err(Reason::Duplicate.of_cells([pair[0].at], detail).in_field("spawners"));
        }

        let walls = in_order(
            each("walls", self.walls.take(), 2 * MAX_CELLS, |Link { from, to }| {
                let (from, to) = (shape.position(from)?, shape.position(to)?);
                let wall = Swap { from: from.min(to), to: from.max(to) };
                wall.is_adjacent().then_some(wall).ok_or_else(|| {
                    Reason::NotAdjacent.of_cells(
                        [wall.from, wall.to],
                        format!("{from} and {to} are not side by side"),
                    )
                })
            })?,
            Swap::rank,
        );

        let mut is_first_use = first_uses(shape);
        let conveyors = each("conveyors", self.conveyors.take(), MAX_CONVEYORS, |conveyor| {
            if conveyor.cells.len() < 2 {
                return Err(Reason::Required.of_field("cells", "a loop needs at least two"));
            }
            each("cells", Some(conveyor.cells), MAX_CELLS, |pos| {
                match shape.cell(pos)? {
                pos if is_first_use(pos) => Ok(pos),
                pos => Err(Reason::Duplicate.of_cells([pos], format!(
                    "{pos} is on a conveyor already; the last cell leads back to the first by itself"
                ))),
            }
            })
        })?;

        Ok(Course {
            gravity: self.gravity.unwrap_or_default(),
            holes_stop: self.holes_stop.unwrap_or(false),
            exits: shape.cells_in_order("exits", self.exits.take())?,
            directions,
            portals,
            walls,
            spawners,
            conveyors,
        })
    }

    pub(super) fn read_deals(
        &mut self,
        shape: &Grid<Tile>,
        tables: &[Table],
        rules: Rules,
    ) -> Result<Box<[Region]>, Error> {
        let mut is_first_use = first_uses(shape);
        let deals = each("deals", self.deals.take(), MAX_DEALS, |deal| {
            let table = table_named(&deal.table, tables)?;
            if tables[usize::from(table)].colors().palette() == 0 {
                return Err(Reason::Contradiction.of_field(
                    "table",
                    "has no entry that is just a colour, and so nothing to deal",
                ));
            }
            let is_a_color = |entry: &Entry| {
                (entry.tile.color().is_some() && entry.limits == Limits::NONE)
                    && (entry.special.is_none() && entry.piece.is_none())
            };
            let other = tables[usize::from(table)].entries.iter().position(|it| !is_a_color(it));
            if let Some(index) = other.filter(|_| rules.has(Switch::IgnoredValuesAreRefused)) {
                let detail = format!(
                    "its entries[{index}] is not just a colour and a weight, which is all that a deal uses; give the deal a table of its own, and place pieces with a count in at"
                );
                return Err(Reason::NoMeaning.of_field("table", detail));
            }
            let cells = shape.cells_in_order("cells", Some(deal.cells))?;
            match cells.iter().find(|&&pos| !is_first_use(pos)) {
                Some(&pos) => {
                    let detail = format!("{pos} is in an earlier deal; keep it in one");
                    Err(Reason::Duplicate.of_cells([pos], detail).in_field("cells"))
                }
                None => Ok((table, cells)),
            }
        })?;
        Ok(deals.into_iter().filter(|(_, cells)| !cells.is_empty()).collect())
    }
}
