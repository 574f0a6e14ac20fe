//! Putting things on the cells of a level, or of a board sent for analysis.

use super::parts::{KindJson, Placement};
use super::read_kinds::MAX_COUNTDOWN;
use crate::engine::{Conflict, Kind, KindId, Options, Piece, Pos, Setup, Size, Tile};
use crate::wire::board::{LAYER_FIELDS, PlacedSpecial};
use crate::wire::json::{Blank, each, optional_within};
use crate::wire::notation::{self, Grid};
use crate::wire::position::LevelPosition;
use crate::wire::rows::Rows;
use crate::wire::{Error, Reason};

pub(super) const MAX_CELLS: usize = (Size::MAX_SIDE as usize).pow(2);

pub fn read_size(rows: Option<i64>, cols: Option<i64>, default: u8) -> Result<Size, Error> {
    let side = |field, side| {
        Ok::<_, Error>(optional_within(field, side, 1..=Size::MAX_SIDE)?.unwrap_or(default))
    };
    Ok(Size { rows: side("rows", rows)?, cols: side("cols", cols)? })
}

/// For something that a position puts on the board.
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

/// Call its methods in the order in which they are declared.
pub struct Contents<'a>(Setup<'a>);

impl<'a> Contents<'a> {
    pub fn new(tiles: &Grid<Tile>, options: &'a Options) -> Self {
        Self(Setup::new(tiles.size, &tiles.cells, options))
    }

    /// Those of the built-in kinds.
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
                Piece { countdown: self.countdown_of(kind), ..Piece::single(kind, pos, layers) };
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

    fn countdown_of(&self, kind: KindId) -> Option<u16> {
        Some(self.0.options.kinds[kind.index()].countdown).filter(|&countdown| countdown > 0)
    }

    pub(super) fn add_declared(&mut self, declared: Vec<KindJson>) -> Result<(), Error> {
        let mut kinds = KindId::all().skip(Kind::BUILT_IN.len());
        let added = each("pieces", Some(declared), usize::MAX, |json| {
            let kind = kinds.next().expect("the kinds have been counted");
            self.add_grid(kind, "layers", json.layers.as_ref())?;
            each("at", json.at, MAX_CELLS, |at| {
                self.add_placed(kind, &at).map_err(|error| error.on([Pos::new(at.row, at.col)]))
            })
        });
        added.map(drop)
    }

    fn add_placed(&mut self, kind: KindId, placement: &Placement) -> Result<(), Error> {
        let &Placement { row, col, rows, cols, layers, countdown } = placement;
        let countdown = match (
            optional_within("countdown", countdown, 1..=MAX_COUNTDOWN)?,
            self.countdown_of(kind),
        ) {
            (Some(_), None) => {
                return Err(Reason::NoMeaning
                    .of_field("countdown", "its kind has none; give the kind one too"));
            }
            (own, of_kind) => own.or(of_kind),
        };
        let layers = optional_within("layers", layers, 1..=Piece::MAX_LAYERS)?.unwrap_or(1);
        self.add_piece(Piece {
            kind,
            corner: Pos::new(row, col),
            size: read_size(rows, cols, 1)?,
            layers,
            countdown,
        })
    }

    pub fn add_piece(&mut self, piece: Piece) -> Result<(), Error> {
        self.0.add_piece(piece).map_err(misplaced)?;
        let Options { kinds, course, .. } = self.0.options;
        let traits = kinds[piece.kind.index()].traits;
        let is_conveyed = |pos| course.conveyors.iter().any(|belt| belt.contains(&pos));
        if piece.size != Size::ONE
            && (traits.falls
                || traits.swaps
                || (traits.slot.travels() && piece.cells().any(is_conveyed)))
        {
            let detail = format!(
                "the piece at {} has several cells, so it cannot fall, swap or be on a conveyor",
                piece.corner
            );
            return Err(Reason::CannotMove.of_cells(Vec::from_iter(piece.cells()), detail));
        }
        Ok(())
    }

    /// `field` is that of the tiles.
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
