//! The matches and legal moves of any board.

use serde::Serialize;
use utoipa::ToSchema;

use crate::engine::{
    self, Bitboard, Context, Lean, Ranking, Scorecard, SpecialFamily, Tile, on_board,
};
use crate::wire::board::{BoardJson, PieceJson, PlacedSpecial, with_board_fields};
use crate::wire::hints::Hints;
use crate::wire::json::Blank;
use crate::wire::level::{LevelJson, LevelText, read_allowed};
use crate::wire::rows::Rows;
use crate::wire::step::Match;
use crate::wire::{Error, notation};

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
        #[schema(value_type = Option<LevelJson>)]
        level: Option<LevelText>,
    }
}

#[derive(Serialize, ToSchema)]
pub struct Analysis {
    pub matches: Vec<Match>,
    #[serde(flatten)]
    pub hints: Hints,
    /// The board's tiles, in output notation.
    #[serde(skip)]
    pub tiles: Rows,
}

impl BoardQuestion {
    /// Asks about a board that has nothing but tiles.
    pub fn of_tiles(tiles: Rows) -> Self {
        Self { tiles, ..Self::default() }
    }

    /// Answers in one go.
    pub fn answer(self) -> Result<Analysis, Error> {
        let mut next = self.answer_in_parts()?;
        loop {
            if let Some(analysis) = next() {
                return Ok(analysis);
            }
        }
    }

    /// Returns a function to call until it gives the answer. Each call does little work, so that a
    /// server can pause between calls.
    pub fn answer_in_parts(self) -> Result<impl FnMut() -> Option<Analysis> + Send, Error> {
        let mut level = self.compile()?;
        on_board!(&mut level.start, board => board.find_swaps_given(true));
        let mut ranking = Ranking::new(&level.start, level.start.legal_swaps());
        Ok(move || {
            let swaps = ranking.advance(Context {
                level: &level,
                scorecard: &Scorecard::default(),
                lean: Lean::Left,
            })?;
            Some(on_board!(&level.start, board => Analysis {
                matches: Match::list(board, &board.matches()),
                hints: Hints::of(&level, swaps, board.taps().in_reading_order()),
                tiles: Rows::written(board.size, |out| board.write_tiles(out)),
            }))
        })
    }

    /// Makes a level that starts with this board.
    pub fn compile(self) -> Result<engine::Level, Error> {
        let Self { tiles, specials, jelly, locks, crates, pieces, allow_specials, level } = self;
        let grid = tiles.read("tiles", notation::tiles)?;
        let mut options = level
            .unwrap_or_default()
            .parse()?
            .read_options(&grid)
            .map_err(|error| error.in_field("level"))?;
        if !allow_specials.is_blank() {
            options.allowed = read_allowed(allow_specials)?;
        }
        options.power_ups |= grid.cells.contains(&Tile::PowerUp);
        BoardJson { tiles, specials, jelly, locks, crates, pieces }.compile(&grid, options)
    }
}
