//! Putting things on the cells of a level, or of a board sent for analysis.

use super::kind_parts::{KindJson, Placement, WithinJson};
use super::read_entries::{read_layers, refuse_any};
use crate::engine::{
    Conflict, Kind, KindId, Options, Piece, Pos, Scatter, Setup, Size, Slot, Tile, Trigger, Within,
};
use crate::wire::board::{LAYER_FIELDS, PlacedSpecial};
use crate::wire::goal::kind_named;
use crate::wire::json::{Blank, each, optional_within};
use crate::wire::notation::{self, Grid};
use crate::wire::position::LevelPosition;
use crate::wire::rows::Rows;
use crate::wire::{Error, Reason};

pub(super) const MAX_CELLS: usize = (Size::MAX_SIDE as usize).pow(2);
pub(super) const MAX_COUNTDOWN: u16 = 999;

pub fn read_size(rows: Option<i64>, cols: Option<i64>, default: u8) -> Result<Size, Error> {
    let side = |field, side| {
        Ok::<_, Error>(optional_within(field, side, 1..=Size::MAX_SIDE)?.unwrap_or(default))
    };
    Ok(Size { rows: side("rows", rows)?, cols: side("cols", cols)? })
}

/// The error for something that cannot go on a cell.
pub(super) fn misplaced((pos, conflict): (Pos, Conflict)) -> Error {
    let detail = match conflict {
        Conflict::OffBoard(_) => format!(
            "{pos} is {conflict}; move it, or make the board larger. Rows and columns count from 0"
        ),
        Conflict::Hole => format!("{pos} is a hole; put it on another cell"),
        _ => format!("{pos} already has {conflict}; put it on another cell"),
    };
    reason_for(conflict).of_cells([pos], detail)
}

fn reason_for(conflict: Conflict) -> Reason {
    match conflict {
        Conflict::OffBoard(_) => Reason::OffBoard,
        Conflict::Hole => Reason::Hole,
        _ => Reason::Occupied,
    }
}

/// What is on a board's cells so far. Call its methods in the order in which they are declared.
pub struct Contents<'a>(Setup<'a>, &'a Grid<Tile>);

impl<'a> Contents<'a> {
    pub fn new(tiles: &'a Grid<Tile>, options: &'a Options) -> Self {
        Self(Setup::new(tiles.size, &tiles.cells, options), tiles)
    }

    /// Adds the pieces of the built-in kinds.
    pub fn add_layers(&mut self, layers: [Option<&Rows>; LAYER_FIELDS.len()]) -> Result<(), Error> {
        KindId::all()
            .zip(LAYER_FIELDS)
            .zip(layers)
            .try_for_each(|((kind, field), rows)| self.add_grid(kind, field, rows))
    }

    fn add_grid(&mut self, kind: KindId, field: &str, rows: Option<&Rows>) -> Result<(), Error> {
        let Some(rows) = rows.filter(|rows| !rows.is_blank()) else { return Ok(()) };
        let size = self.0.size;
        let counts =
            size.positions().zip(rows.read_over(size, field, notation::layers, "digit")?);
        for (pos, layers) in counts.filter(|&(_, layers)| layers > 0) {
            let piece =
                self.new_piece(kind, pos, Some(layers.into())).map_err(|error| error.on([pos]))?;
            self.0.add_piece(piece).map_err(|(_, conflict)| {
                let verb = match conflict {
                    Conflict::OffBoard(_) | Conflict::Hole => "is",
                    Conflict::Piece(_) => "has",
                    Conflict::Tile(_) | Conflict::Special => "holds",
                };
                let detail = format!("{pos} {verb} {conflict}; remove it there");
                reason_for(conflict).of_cells([pos], detail).in_field(field)
            })?;
        }
        Ok(())
    }

    fn new_piece(&self, id: KindId, corner: Pos, layers: Option<i64>) -> Result<Piece, Error> {
        let Options { kinds, rules, .. } = self.0.options;
        let kind = &kinds[id.index()];
        Ok(kind.new_piece(id, corner, read_layers(layers, (id, &kind.traits), *rules)?))
    }

    pub(super) fn add_declared(&mut self, declared: Vec<KindJson>) -> Result<(), Error> {
        let mut kinds = KindId::all().skip(Kind::BUILT_IN.len());
        let added = each("pieces", Some(declared), usize::MAX, |json| {
            let kind = kinds.next().expect("the kinds have been counted");
            self.add_grid(kind, "layers", json.layers.as_ref())?;
            each("at", json.at, MAX_CELLS, |at| {
                let corner = at.row.zip(at.col).map(|(row, col)| Pos::new(row, col));
                self.add_placed(kind, at).map_err(|error| error.on(Vec::from_iter(corner)))
            })
        });
        added.map(drop)
    }

    fn add_placed(&mut self, kind: KindId, placement: Placement) -> Result<(), Error> {
        let Placement { row, col, rows, cols, layers, countdown, count, within } = placement;
        let mut piece = self.new_piece(kind, Pos::new(0, 0), layers)?;
        piece.size = read_size(rows, cols, 1)?;
        if let Some(own) = optional_within("countdown", countdown, 1..=MAX_COUNTDOWN)? {
            let detail = "its kind has none; give the kind one too";
            piece
                .countdown
                .replace(own)
                .ok_or_else(|| Reason::NoMeaning.of_field("countdown", detail))?;
        }
        let Some(count) = optional_within("count", count, 1..=MAX_CELLS as u16)? else {
            refuse_any(&[(within.is_some(), "within", "needs a count of pieces to place there")])?;
            let required =
                |field| Reason::Required.of_field(field, "is required, unless there is a count");
            piece.corner =
                Pos::new(row.ok_or_else(|| required("row"))?, col.ok_or_else(|| required("col"))?);
            return self.add_piece(piece);
        };
        let is_set = |side: Option<i32>| side.is_some_and(|side| side != 0);
        const BY_CHANCE: &str =
            "pieces with a count are placed by chance; leave it out, or list cells in within";
        refuse_any(&[(is_set(row), "row", BY_CHANCE), (is_set(col), "col", BY_CHANCE)])?;
        let within = self.read_within(within)?;
        self.add_scatter(Scatter { piece, count, within })
    }

    fn read_within(&self, json: Option<WithinJson>) -> Result<Within, Error> {
        let kinds = &self.0.options.kinds;
        match json {
            None => Ok(Within::Anywhere),
            Some(WithinJson::Long(cells)) => {
                self.1.cells_in_order("within", Some(cells)).map(Within::Cells)
            }
            Some(WithinJson::Short(name)) => {
                let floor = kind_named("within", &name, kinds.iter().map(|kind| &*kind.name))?;
                let is_a_floor = kinds[floor.index()].traits.slot == Slot::Floor;
                refuse_any(&[(!is_a_floor, "within", "must name a floor, or list cells")])?;
                Ok(Within::Floor(floor))
            }
        }
    }

    fn add_scatter(&mut self, scatter: Scatter) -> Result<(), Error> {
        let kind = &self.0.options.kinds[scatter.piece.kind.index()];
        let would_show = kind.traits.slot == Slot::Buried
            && (kind.countdown > 0 || kind.reactions.iter().any(|it| it.on != Trigger::Break));
        let detail = "a buried piece that chance places is a secret, which a countdown or a reaction to a move would give away";
        refuse_any(&[(would_show, "count", detail)])?;
        if scatter.piece.size != Size::ONE && can_move(kind) {
            let detail =
                "the pieces have several cells, so they cannot fall, swap, step or have exits";
            return Err(Reason::CannotMove.of_cells([], detail));
        }
        self.0.scatters.push(scatter);
        if self.0.scatters.iter().map(|it| usize::from(it.count)).sum::<usize>() > MAX_CELLS {
            let detail = format!("chance may place at most {MAX_CELLS} pieces in all");
            return Err(Reason::TooMany.of_field("count", detail));
        }
        Ok(())
    }

    pub fn add_piece(&mut self, piece: Piece) -> Result<(), Error> {
        self.0.add_piece(piece).map_err(misplaced)?;
        let Options { kinds, course, .. } = self.0.options;
        let kind = &kinds[piece.kind.index()];
        let is_conveyed = |pos| course.conveyors.iter().any(|belt| belt.contains(&pos));
        if piece.size != Size::ONE
            && (can_move(kind) || (kind.traits.slot.travels() && piece.cells().any(is_conveyed)))
        {
            let detail = format!(
                "the piece at {} has several cells, so it cannot fall, swap, step, have exits or be on a conveyor",
                piece.corner
            );
            return Err(Reason::CannotMove.of_cells(Vec::from_iter(piece.cells()), detail));
        }
        Ok(())
    }

    /// Adds the specials and the drops. `field` is that of the tiles.
    pub fn finish(
        self,
        field: &str,
        specials: Option<Vec<PlacedSpecial>>,
        drops: Option<Vec<LevelPosition>>,
    ) -> Result<Setup<'a>, Error> {
        let mut setup = self.0;
        each("specials", specials, MAX_CELLS, |PlacedSpecial { row, col, kind }| {
            setup.add_special(Pos::new(row, col), kind).map_err(misplaced)
        })?;
        each("drops", drops, MAX_CELLS, |drop| setup.add_drop(drop.into()).map_err(misplaced))?;
        setup.complete().map_err(|(pos, tile)| {
            let needs = if tile == Tile::Body {
                "a body among pieces"
            } else {
                "one of specials, and power_ups"
            };
            let detail = format!("{pos}: {:?} needs {needs}", tile.character());
            Reason::Required.of_cells([pos], detail).in_field(field)
        })?;
        Ok(setup)
    }
}

fn can_move(Kind { traits, .. }: &Kind) -> bool {
    traits.falls || traits.swaps || traits.steps || traits.has_exits
}
