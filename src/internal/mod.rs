//! The way in for this package's own binary, bindings, tests, benchmarks and fuzz targets. Nothing here is promised.

pub mod device;
#[cfg(feature = "server")]
pub mod fuzz;
pub mod served;

#[cfg(feature = "server")]
pub use crate::cli::run;
use crate::engine::{AnyBoard, Bitboard, on_board};
use crate::lab::analyze::BoardQuestion;
use crate::wire::Error;
use crate::wire::rows::Rows;

/// A game's effort. A player sees it only when it ends the game.
pub fn effort(game: &crate::Game) -> u64 {
    game.state.effort()
}

/// The same game, stream and all, with its secrets moved to other places that its board allows.
pub fn with_secrets_moved(game: &crate::Game, seed: &str) -> crate::Game {
    let mut moved = game.clone();
    moved.state.bury_anew(game.level.compiled(), &mut crate::engine::Stream::new(seed));
    moved
}

/// A board that may have matches standing.
pub struct RawBoard(AnyBoard);

impl RawBoard {
    /// Reads one line a row.
    pub fn read(text: &str) -> Result<Self, Error> {
        Ok(Self(BoardQuestion::of_tiles(Rows::from_text(text.into())).compile()?.start))
    }

    /// How many merged matches there are, and how many cells they have between them.
    pub fn count_matches(&self) -> (u32, u32) {
        on_board!(&self.0, board => {
            board.matches().merged().fold((0, 0), |(matches, cells), found| (matches + 1, cells + found.count()))
        })
    }
}
