//! The matches and legal moves of any board.

use serde::Serialize;
use utoipa::ToSchema;

use crate::engine::{
    self, Bitboard, Context, Kind, KindId, Lean, Options, Piece, Pos, Rules, Slot, SpecialFamily,
    Swap, Tally, Tile, on_board,
};
use crate::wire::Error;
use crate::wire::board::{PieceJson, PlacedSpecial, with_board_fields};
use crate::wire::json::{Blank, each, given, optional_within, within};
use crate::wire::level::{Contents, LevelJson, MAX_KINDS, explain, read_allowed, read_size};
use crate::wire::notation::{self, Grid};
use crate::wire::position::Position;
use crate::wire::rows::Rows;
use crate::wire::step::Match;

/// One in each slot of each cell.
const MAX_PIECES: usize = 4096;

with_board_fields! {
    /// A board, with or without matches standing. A game's `board` can be sent as it is.
    #[derive(Default)]
    #[schema(as = AnalyzeRequest)]
    pub struct BoardQuestion {
        /// As in a level. With `seeker`, a 2 x 2 is a match.
        #[schema(value_type = Option<Vec<String>>)]
        allow_specials: Option<Vec<SpecialFamily>>,
        /// The board's level, for its `allow_specials`, walls and kinds of piece. Without it, a piece has the
        /// traits of the built-in kind in its slot.
        level: Option<LevelJson>,
    }
}

/// A legal swap.
#[derive(Serialize, ToSchema)]
pub struct Hint {
    pub from: Position,
    pub to: Position,
}

/// A power-up that can be tapped.
#[derive(Serialize, ToSchema)]
pub struct TapHint {
    pub at: Position,
}

#[derive(Serialize, ToSchema)]
pub struct Hints {
    /// Those that clear most at once come first.
    pub swaps: Vec<Hint>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub taps: Vec<TapHint>,
}

impl Hints {
    pub fn new(swaps: Vec<Swap>, taps: Vec<Pos>) -> Self {
        let swaps =
            swaps.into_iter().map(|Swap { from, to }| Hint { from: from.into(), to: to.into() });
        Self {
            swaps: swaps.collect(),
            taps: taps.into_iter().map(|at| TapHint { at: at.into() }).collect(),
        }
    }
}

#[derive(Serialize, ToSchema)]
pub struct Analysis {
    pub matches: Vec<Match>,
    #[serde(flatten)]
    pub hints: Hints,
    /// As they were read, in output notation.
    #[serde(skip)]
    pub tiles: Rows,
}

impl BoardQuestion {
    pub fn of_tiles(tiles: Rows) -> Self {
        Self { tiles, ..Self::default() }
    }

    pub fn answer(self) -> Result<Analysis, Error> {
        let mut level = self.compile()?;
        on_board!(&mut level.start, board => board.find_swaps_given(true));
        let context = Context { level: &level, tally: &Tally::default(), lean: Lean::Left };
        Ok(on_board!(&level.start, board => Analysis {
            matches: Match::list(board, &board.matches()),
            hints: Hints::new(board.hints(context), board.taps().in_reading_order()),
            tiles: Rows::written(board.size, |out| board.write_tiles(out)),
        }))
    }

    /// A level that starts with this board.
    pub fn compile(mut self) -> Result<engine::Level, Error> {
        let tiles = self.tiles.read("tiles", notation::tiles)?;
        let mut options = self.options(&tiles)?;
        let pieces = each("pieces", self.pieces.take(), MAX_PIECES, |piece| {
            read_piece(piece, &mut options)
        })?;
        let mut contents = Contents::new(&tiles, &options);
        contents.add_layers(self.layers())?;
        each("pieces", Some(pieces), MAX_PIECES, |piece| contents.add_piece(piece))?;
        let setup = contents.finish("tiles", self.specials, None)?;
        engine::Level::compile(&setup).map_err(|flaw| explain(flaw, &options).in_field("level"))
    }

    fn options(&mut self, tiles: &Grid<Tile>) -> Result<Options, Error> {
        let mut level = self.level.take().unwrap_or_default();
        let mut options = level.read_options(tiles).map_err(|error| error.in_field("level"))?;
        if let Some(allowed) = given(self.allow_specials.take()) {
            options.allowed = read_allowed(Some(allowed))?;
        }
        options.power_ups |= tiles.cells.contains(&Tile::PowerUp);
        if !self.pieces.is_blank() || options.power_ups {
            options.rules = Rules::Two;
        }
        Ok(options)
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
    Ok(Piece {
        kind: KindId(kind as u8),
        corner: Pos::new(json.row, json.col),
        size: read_size(json.rows, json.cols, 1)?,
        layers: within("layers", json.layers, 1..=Piece::MAX_LAYERS)?,
        countdown: optional_within("countdown", json.countdown, 1..=u16::MAX)?,
    })
}
