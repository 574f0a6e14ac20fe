//! Reading a board in play, on which every cell is known.

use super::flaws::explain;
use super::read_kinds::MAX_KINDS;
use super::set_up::{Contents, MAX_CELLS, read_size};
use crate::engine::{Kind, KindId, Level, Options, Piece, Pos, Slot, Tile};
use crate::wire::Error;
use crate::wire::board::{BoardJson, PieceJson};
use crate::wire::json::{each, within};
use crate::wire::notation::{self, Grid};

impl BoardJson {
    /// A level that starts with this board, whose `tiles` have been read. It may have matches standing.
    pub fn compile(mut self, tiles: &Grid<Tile>, mut options: Options) -> Result<Level, Error> {
        let most = Slot::ALL.len() * MAX_CELLS;
        let pieces =
            each("pieces", self.pieces.take(), most, |piece| read_piece(piece, &mut options))?;
        let mut contents = Contents::new(tiles, &options);
        contents.add_layers(self.layers())?;
        each("pieces", Some(pieces), most, |piece| contents.add_piece(piece))?;
        let setup = contents.finish("tiles", self.specials, None)?;
        Level::compile(&setup).map_err(|flaw| explain(flaw, &options).in_field("level"))
    }
}

/// Declares the piece's kind too, if the level has not.
fn read_piece(json: PieceJson, options: &mut Options) -> Result<Piece, Error> {
    let kind = match options.kinds.iter().position(|kind| kind.name == json.name) {
        Some(known) => known,
        None if options.declared().len() == MAX_KINDS => {
            return Err(Error::invalid(format!("there are over {MAX_KINDS} kinds")));
        }
        None => {
            let alike = Kind::BUILT_IN.iter().find(|kind| kind.traits.slot == json.slot).cloned();
            let alike = alike.unwrap_or(Kind::simple("", Slot::Buried, &[]));
            options.kinds.to_mut().push(Kind { name: json.name, ..alike });
            options.kinds.len() - 1
        }
    };
    let letters = json.colors.unwrap_or_default().concat();
    let colors =
        notation::colors("colors", &letters)?.iter().fold(0, |all, color| all | color.bit());
    let Kind { traits, countdown: of_kind, .. } = &options.kinds[kind];
    // A game that waits for a grant shows a countdown of 0. For a kind with none, 0 is a field left unset.
    let countdown = json.countdown.filter(|&left| left != 0 || *of_kind > 0);
    let countdown = countdown.map(|left| within("countdown", left, 0..=u16::MAX)).transpose()?;
    // A built-in kind's layers are shown as one digit, and a piece with colours has one layer for each.
    let layers = match KindId(kind as u8).declared() {
        _ if traits.is_mark => 1..=1,
        _ if traits.colors != 0 => (colors.count_ones() as u16).max(1)..=colors.count_ones() as u16,
        Some(_) => 1..=Piece::MAX_LAYERS,
        None => 1..=Piece::MAX_LAYERS_IN_A_GRID,
    };
    Ok(Piece {
        colors: if traits.colors == 0 { 0 } else { colors },
        times_hit: within("times_hit", json.times_hit.unwrap_or(0), 0..=1 << 30)?,
        kind: KindId(kind as u8),
        corner: Pos::new(json.row, json.col),
        size: read_size(json.rows, json.cols, 1)?,
        layers: within("layers", json.layers, layers)?,
        countdown,
    })
}
