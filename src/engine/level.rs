//! A level that is known to work.

use super::deal::{Dealer, WORK_A_UNIT_OF_EFFORT};
use super::search::Unplayable;
use super::{
    Allowed, AnyBoard, Bitboard, Board, Color, Error, ErrorKind, Goal, Setup, Stock, on_board,
};

/// Everything about a level but its board.
#[derive(Clone, Default)]
pub struct Options {
    /// How many colours are dealt: 3 to 8.
    pub colors: u8,
    pub move_limit: Option<u32>,
    pub refills: Box<[Color]>,
    pub allowed: Allowed,
    pub goals: Box<[Goal]>,
    pub play_to_limit: bool,
    /// Ascending.
    pub stars: Box<[u64]>,
    pub boosters: Stock,
    pub continues: u32,
}

#[derive(Clone)]
pub struct Level {
    /// The board before the deal.
    pub start: AnyBoard,
    pub options: Options,
    /// Of the search that accepted it.
    pub(super) effort: u64,
}

impl Level {
    /// Accepts the level if it can work. No seed has a say in that.
    pub fn new(setup: Setup, options: Options) -> Result<Self, Error> {
        let start = setup.into_board(options.allowed);
        let (dealable, effort) = on_board!(&start, board => board.check_dealable(options.colors));
        dealable
            .and_then(|()| on_board!(&start, board => board.check_winnable(&options)))
            .map_err(|error| Error { work: effort * WORK_A_UNIT_OF_EFFORT, ..error })?;
        Ok(Self { start, options, effort })
    }
}

impl<B: Bitboard> Board<B> {
    /// Also returns the search's effort.
    fn check_dealable(&self, colors: u8) -> (Result<(), Error>, u64) {
        let mut board = self.clone();
        let mut dealer = Dealer::new(&mut board, self.open(), colors);
        let (kind, detail) = match dealer.search() {
            Ok(()) => return (Ok(()), dealer.effort),
            Err(Unplayable::FixedMatch(pos)) => (
                ErrorKind::BoardHasMatches,
                format!("the fixed tiles already make a match at {pos}; change one of them"),
            ),
            Err(Unplayable::ForcedMatch) => (
                ErrorKind::BoardHasMatches,
                format!("no way was found to fill the # cells from {colors} colours without a match; fix fewer tiles, or raise colors"),
            ),
            Err(Unplayable::NoSwap) => (
                ErrorKind::NoLegalSwap,
                "no board with a legal swap was found; it needs three cells in a line, and a tile that can be swapped in to match them".to_owned(),
            ),
        };
        (Err(Error::new(kind, detail).in_field("shape")), dealer.effort)
    }
}
