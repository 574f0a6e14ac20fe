//! A board as it is described, cell by cell, before it becomes bitboards.

use super::bitboard::{Medium, Small};
use super::board::{DROP, Pieces};
use super::notation::Grid;
use super::planes::Planes;
use super::swaps::Swaps;
use super::{
    Allowed, AnyBoard, Bitboard, Board, Error, Layer, Pos, Size, Special, SpecialFamily, Symbol,
};

#[derive(Clone, Copy)]
struct Cell {
    symbol: Symbol,
    special: Option<Special>,
    /// Indexed by `Layer`.
    layers: [u8; 3],
}

/// Add the layers first, then specials, then drops: each checks itself against those before.
pub struct Setup {
    size: Size,
    cells: Vec<Cell>,
}

impl Setup {
    pub fn new(shape: Grid<Symbol>) -> Self {
        let cell = |symbol| Cell { symbol, special: None, layers: [0; 3] };
        Self { size: shape.size, cells: shape.cells.into_iter().map(cell).collect() }
    }

    pub fn add_layer(&mut self, layer: Layer, counts: &Grid<u8>) -> Result<(), Error> {
        let field = layer.field();
        if counts.size != self.size {
            let (given, wanted) = (counts.size, self.size);
            return Err(Error::board(
                field,
                format!("is {given}, but the board is {wanted}; give one digit for every cell"),
            ));
        }
        for ((pos, cell), &count) in self.size.positions().zip(&mut self.cells).zip(&counts.cells) {
            if count == 0 {
                continue;
            }
            let taken = cell.layers[Layer::Lock as usize] > 0;
            let obstacle = match (layer, cell.symbol) {
                (_, Symbol::Hole) => Some("is a hole"),
                (Layer::Lock | Layer::Crate, Symbol::Drop) => Some("holds a drop"),
                (Layer::Lock, Symbol::Crate) => Some("holds a crate"),
                (Layer::Crate, Symbol::Rainbow) => Some("holds a rainbow"),
                (Layer::Crate, _) if taken => Some("has a lock"),
                _ => None,
            };
            if let Some(obstacle) = obstacle {
                return Err(Error::board(field, format!("{pos} {obstacle}; write 0 there")));
            }
            cell.layers[layer as usize] = count;
            if layer == Layer::Crate {
                cell.symbol = Symbol::Crate;
            }
        }
        Ok(())
    }

    pub fn add_special(&mut self, field: &str, pos: Pos, special: Special) -> Result<(), Error> {
        let cell = self.cell_for(field, pos)?;
        match cell.symbol {
            Symbol::Drop => return Err(occupied(field, pos, "a drop")),
            Symbol::Rainbow if special != Special::Rainbow => {
                return Err(occupied(field, pos, "a rainbow"));
            }
            _ if special == Special::Rainbow => cell.symbol = Symbol::Rainbow,
            _ => {}
        }
        cell.special = Some(special);
        Ok(())
    }

    pub fn add_drop(&mut self, field: &str, pos: Pos) -> Result<(), Error> {
        let cell = self.cell_for(field, pos)?;
        if cell.symbol == Symbol::Rainbow {
            return Err(occupied(field, pos, "a rainbow"));
        }
        if cell.layers[Layer::Lock as usize] > 0 {
            return Err(occupied(field, pos, "a lock"));
        }
        cell.symbol = Symbol::Drop;
        Ok(())
    }

    /// A cell that a special or a drop could go on.
    fn cell_for(&mut self, field: &str, pos: Pos) -> Result<&mut Cell, Error> {
        if !self.size.contains(pos) {
            return Err(Error::board(
                field,
                format!("{pos} is off the {} board; positions count from 0", self.size),
            ));
        }
        let cell =
            &mut self.cells[pos.row as usize * usize::from(self.size.cols) + pos.col as usize];
        match cell.symbol {
            Symbol::Hole => {
                Err(Error::board(field, format!("{pos} is a hole; choose another cell")))
            }
            Symbol::Crate => Err(occupied(field, pos, "a crate")),
            _ if cell.special.is_some() => Err(occupied(field, pos, "a special")),
            _ => Ok(cell),
        }
    }

    pub fn into_board(self, allowed: Allowed) -> AnyBoard {
        if Small::fits(self.size) {
            AnyBoard::Small(self.on_bitboards(allowed))
        } else if Medium::fits(self.size) {
            AnyBoard::Medium(Box::new(self.on_bitboards(allowed)))
        } else {
            AnyBoard::Wide(Box::new(self.on_bitboards(allowed)))
        }
    }

    fn on_bitboards<B: Bitboard>(&self, allowed: Allowed) -> Board<B> {
        let mut board = Board {
            size: self.size,
            squares_match: allowed.has(SpecialFamily::Seeker),
            cells: B::EMPTY,
            colored: B::EMPTY,
            colors: Planes::ZERO,
            swaps: Swaps::NONE,
            pieces: None,
        };
        let mut needs_pieces = !allowed.is_empty();
        for (pos, cell) in self.size.positions().zip(&self.cells) {
            board.cells.flip_if(pos, cell.symbol != Symbol::Hole);
            if let Symbol::Tile(color) = cell.symbol {
                board.colored.flip_if(pos, true);
                board.colors.put(pos, color.index());
            }
            needs_pieces |=
                cell.mark() != 0 || cell.layers != [0; 3] || cell.symbol == Symbol::Crate;
        }
        if needs_pieces {
            let mut pieces = Pieces::none_on(board.cells);
            for (pos, cell) in self.size.positions().zip(&self.cells) {
                let [jelly, locks, crates] = cell.layers;
                pieces.marks.put(pos, cell.mark());
                pieces.jelly.put(pos, jelly);
                pieces.locks.put(pos, locks);
                // A crate that only the shape shows has one layer.
                pieces.crates.put(pos, crates.max(u8::from(cell.symbol == Symbol::Crate)));
            }
            board.pieces = Some(Box::new(pieces));
        }
        board
    }
}

impl Cell {
    fn mark(&self) -> u8 {
        match self.symbol {
            Symbol::Drop => DROP,
            Symbol::Rainbow => Special::Rainbow.code(),
            _ => self.special.map_or(0, Special::code),
        }
    }
}

fn occupied(field: &str, pos: Pos, by: &str) -> Error {
    Error::board(field, format!("{pos} already has {by}; choose another cell"))
}
