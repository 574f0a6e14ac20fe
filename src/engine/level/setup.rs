//! A board as it is described, cell by cell, before it becomes bitboards.

use std::fmt;

use super::options::Options;
use super::scatter::{Scatter, Unplaced, Within};
use crate::engine::board::{AnyBoard, Board, Pieces};
use crate::engine::grid::{Bitboard, Edges, Flow, Planes, Pos, Size, Wide};
#[cfg(not(target_family = "wasm"))]
use crate::engine::grid::{Medium, Small};
use crate::engine::pieces::{Kind, KindId, Piece, Slot, Special, SpecialFamily, Tile};
use crate::engine::rules::Switch;

/// Why something cannot go on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conflict {
    OffBoard(Size),
    Hole,
    Tile(Tile),
    Special,
    Piece(KindId),
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Self::OffBoard(size) => return write!(f, "off the {size} board"),
            Self::Hole => "a hole",
            Self::Tile(Tile::Drop) => "a drop",
            Self::Tile(Tile::Rainbow) => "a rainbow",
            Self::Tile(Tile::Crate) => "a crate",
            Self::Tile(Tile::Body) => "a body",
            Self::Tile(_) | Self::Special => "a special",
            Self::Piece(KindId::JELLY) => "jelly",
            Self::Piece(KindId::LOCK) => "a lock",
            Self::Piece(KindId::CRATE) => "a crate",
            Self::Piece(_) => "a piece in that slot",
        })
    }
}

#[derive(Clone, Copy)]
struct Cell {
    tile: Tile,
    special: Option<Special>,
    slots: [Option<KindId>; Slot::ALL.len()],
}

/// A level's cells. Add the pieces first, then specials, then drops: each checks itself against those before.
pub struct Setup<'a> {
    pub options: &'a Options,
    pub size: Size,
    cells: Vec<Cell>,
    pub pieces: Vec<Piece>,
    /// By kind, and then as they were listed.
    pub scatters: Vec<Scatter>,
}

type Placing = Result<(), (Pos, Conflict)>;

impl<'a> Setup<'a> {
    /// `tiles` are in reading order.
    pub fn new(size: Size, tiles: &[Tile], options: &'a Options) -> Self {
        let cell = |&tile| Cell { tile, special: None, slots: [None; _] };
        let cells = tiles.iter().map(cell).collect();
        Self { options, size, cells, pieces: Vec::new(), scatters: Vec::new() }
    }

    fn cell(&mut self, pos: Pos) -> Result<&mut Cell, (Pos, Conflict)> {
        if !self.size.contains(pos) {
            return Err((pos, Conflict::OffBoard(self.size)));
        }
        match &mut self.cells[self.size.index(pos)] {
            Cell { tile: Tile::Hole, .. } => Err((pos, Conflict::Hole)),
            cell => Ok(cell),
        }
    }

    pub fn add_piece(&mut self, piece: Piece) -> Placing {
        let slot = self.options.kinds[piece.kind.index()].traits.slot;
        let covers_only_tiles = !self.options.rules.has(Switch::CoversLieOnAnything);
        let shows = if piece.kind == KindId::CRATE { Tile::Crate } else { Tile::Body };
        self.cell(piece.corner)?;
        for pos in piece.cells() {
            let cell = self.cell(pos)?;
            let conflict = match (slot, cell.tile, cell.slots[Slot::Cover as usize]) {
                (Slot::Body, Tile::Drop | Tile::Rainbow | Tile::PowerUp, _) => {
                    Some(Conflict::Tile(cell.tile))
                }
                (Slot::Body, Tile::Crate, _) if shows != Tile::Crate => {
                    Some(Conflict::Tile(cell.tile))
                }
                (Slot::Body, _, Some(cover)) if covers_only_tiles => Some(Conflict::Piece(cover)),
                (Slot::Cover, Tile::Drop | Tile::Crate, _) if covers_only_tiles => {
                    Some(Conflict::Tile(cell.tile))
                }
                _ => cell.slots[slot as usize].map(Conflict::Piece),
            };
            conflict.map_or(Ok(()), |conflict| Err((pos, conflict)))?;
            cell.slots[slot as usize] = Some(piece.kind);
            if slot == Slot::Body {
                cell.tile = shows;
            }
        }
        self.pieces.push(piece);
        Ok(())
    }

    pub fn add_special(&mut self, pos: Pos, special: Special) -> Placing {
        let power_ups = self.options.power_ups;
        let cell = self.cell_for_a_tile(pos)?;
        cell.tile = match (cell.tile, special) {
            (Tile::Drop, _) => return Err((pos, Conflict::Tile(cell.tile))),
            (_, Special::Rainbow) => Tile::Rainbow,
            (Tile::Rainbow, _) => return Err((pos, Conflict::Tile(cell.tile))),
            _ if power_ups => Tile::PowerUp,
            (Tile::Empty, _) => Tile::Undealt,
            (tile, _) => tile,
        };
        cell.special = Some(special);
        Ok(())
    }

    pub fn add_drop(&mut self, pos: Pos) -> Placing {
        let covers_only_tiles = !self.options.rules.has(Switch::CoversLieOnAnything);
        let cell = self.cell_for_a_tile(pos)?;
        match (cell.tile, cell.slots[Slot::Cover as usize]) {
            (Tile::Rainbow | Tile::PowerUp, _) => return Err((pos, Conflict::Tile(cell.tile))),
            (_, Some(cover)) if covers_only_tiles => return Err((pos, Conflict::Piece(cover))),
            _ => cell.tile = Tile::Drop,
        }
        Ok(())
    }

    fn cell_for_a_tile(&mut self, pos: Pos) -> Result<&mut Cell, (Pos, Conflict)> {
        let cell = self.cell(pos)?;
        match cell.tile {
            Tile::Crate | Tile::Body => Err((pos, Conflict::Tile(cell.tile))),
            _ if cell.special.is_some() => Err((pos, Conflict::Special)),
            _ => Ok(cell),
        }
    }

    /// Adds what the shape alone implies. The error is a cell that shows something which nothing describes.
    pub fn complete(&mut self) -> Result<(), (Pos, Tile)> {
        for (pos, cell) in self.size.positions().zip(&mut self.cells) {
            match (cell.tile, cell.slots[Slot::Body as usize]) {
                (Tile::Crate, None) => self.pieces.push(Piece::single(KindId::CRATE, pos, 1)),
                (Tile::Rainbow, _) => cell.special = Some(Special::Rainbow),
                (Tile::Body, None) => return Err((pos, cell.tile)),
                (Tile::PowerUp, _) if cell.special.is_none() || !self.options.power_ups => {
                    return Err((pos, cell.tile));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Every cell's position, tile and special, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Pos, Tile, Option<Special>)> {
        self.size.positions().zip(&self.cells).map(|(pos, cell)| (pos, cell.tile, cell.special))
    }

    pub(super) fn is_hole(&self, pos: Pos) -> bool {
        self.cells[self.size.index(pos)].tile == Tile::Hole
    }

    /// The cells that chance may choose among, whatever is on them.
    pub(super) fn cells_within(&self, within: &Within) -> Wide {
        match within {
            Within::Anywhere => self.cells_where(&|_| true),
            Within::Floor(kind) => {
                self.cells_where(&|cell| cell.slots[Slot::Floor as usize] == Some(*kind))
            }
            Within::Cells(cells) => Wide::of(cells.iter().copied()),
        }
    }

    fn cells_where(&self, wanted: &dyn Fn(&Cell) -> bool) -> Wide {
        let cells = self.size.positions().zip(&self.cells);
        Wide::of(
            cells.filter(|(_, cell)| cell.tile != Tile::Hole && wanted(cell)).map(|(pos, _)| pos),
        )
    }

    /// Each piece that chance places, with the room that the fixed ones leave it.
    pub(super) fn unplaced(&self) -> Vec<Unplaced> {
        let mut all = Vec::new();
        for &Scatter { piece, count, ref within } in &self.scatters {
            let slot = self.options.kinds[piece.kind.index()].traits.slot;
            let free = self.cells_where(&|cell| {
                let has = |slot: Slot| cell.slots[slot as usize].is_some();
                !has(slot)
                    && match slot {
                        Slot::Body => {
                            cell.tile == Tile::Undealt
                                && cell.special.is_none()
                                && !has(Slot::Cover)
                        }
                        Slot::Cover => !matches!(
                            cell.tile,
                            Tile::Body | Tile::Crate | Tile::Drop | Tile::Empty
                        ),
                        Slot::Floor => true,
                        Slot::Buried => has(Slot::Floor),
                    }
            });
            let mut room = free & self.cells_within(within);
            if slot.travels() && piece.size != Size::ONE {
                room = room - Wide::of(self.options.course.conveyors.iter().flatten().copied());
            }
            all.extend(std::iter::repeat_n(Unplaced { piece, slot, room }, count.into()));
        }
        all
    }

    /// `kinds` are the level's, with what compiling has added to them.
    pub(super) fn board(&self, kinds: &[Kind], flow: Option<&Flow>) -> AnyBoard {
        #[cfg(not(target_family = "wasm"))]
        if Small::fits(self.size) {
            return AnyBoard::Small(self.on_bitboards(kinds, flow));
        } else if Medium::fits(self.size) {
            return AnyBoard::Medium(Box::new(self.on_bitboards(kinds, flow)));
        }
        AnyBoard::Wide(Box::new(self.on_bitboards(kinds, flow)))
    }

    fn on_bitboards<B: Bitboard>(&self, kinds: &[Kind], flow: Option<&Flow>) -> Board<B> {
        let Options { rules, allowed, power_ups, course, .. } = self.options;
        let mut board = Board {
            size: self.size,
            squares_match: allowed.has(SpecialFamily::Seeker),
            cells: B::EMPTY,
            colored: B::EMPTY,
            colors: Planes::ZERO,
            swaps: Edges::NONE,
            pieces: None,
        };
        let mut needs_pieces = !allowed.is_empty()
            || !self.pieces.is_empty()
            || kinds.len() > Kind::BUILT_IN.len()
            || flow.is_some()
            || !self.options.tables.is_empty()
            || *power_ups;
        for (pos, tile, special) in self.cells() {
            board.cells.flip_if(pos, tile != Tile::Hole);
            if let Tile::Colored(color) = tile {
                board.paint(pos, color);
            }
            needs_pieces |= special.is_some() || tile == Tile::Drop;
        }
        if needs_pieces {
            let mut pieces = Pieces::new(kinds, board.cells);
            pieces.exits = flow.map_or(pieces.exits, |flow| B::of(flow.exits()));
            course.walls.iter().for_each(|&wall| pieces.walls.insert(wall));
            pieces.power_ups = *power_ups;
            pieces.sealed_runs_count = !rules.has(Switch::SealedRunsMakeNoLegalSwap);
            if rules.has(Switch::ConveyorsStayClear) {
                pieces.kept_clear = B::of(course.conveyors.iter().flatten().copied());
            }
            for (pos, tile, special) in self.cells() {
                pieces.codes.put(pos, special.map_or(0, Special::code));
                pieces.drops.flip_if(pos, tile == Tile::Drop);
            }
            board.pieces = Some(Box::new(pieces));
            board.add_pieces(&self.pieces);
        }
        board
    }
}
