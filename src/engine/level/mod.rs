//! Compiling a level, and deciding whether it is valid.
//!
//! Stored games and records pass through here, so what a version of the rules accepts is frozen with it.
//! Advice for designers belongs in the lab's lint, which may grow.

mod first_rules;
mod goals;
mod options;
mod setup;

use std::borrow::Cow;

pub use goals::{Fired, Goal, MAX_GOALS, Scorecard};
pub use options::{EndBonus, Options, Region, Rules, Table};
pub use setup::{Conflict, Setup};

use super::board::{AnyBoard, Board, on_board};
use super::deal::{Dealer, Dealing, Unplayable, Weights};
use super::grid::{Bitboard, Course, Flow, Gravity, Pos, Tangle};
use super::pieces::{KindId, Tile};

/// Putting down one tile in a deal takes about as long as this many cells of a step.
pub const WORK_A_UNIT_OF_EFFORT: u64 = 4;

/// Why a level is refused. Lists of cells are in reading order, and not empty.
#[derive(Clone, Debug)]
pub enum Flaw {
    Tangled(Tangle),
    Unplayable(Unplayable),
    // The rest are of rules 1 alone.
    DropOnExit(Vec<Pos>),
    /// The goal with this index.
    NothingToCount(usize),
    TooFewTiles {
        goal: usize,
        supply: u32,
    },
    OutOfReach(KindId, Vec<Pos>),
}

#[derive(Clone)]
pub struct Level {
    /// The board before the deal.
    pub start: AnyBoard,
    pub options: Options,
    /// The cells with no tile that the deal leaves so.
    empty: Box<[Pos]>,
    pub dealing: Dealing,
    /// Absent where whole columns fall, and are always filled again.
    pub flow: Option<Box<Flow>>,
    pub default_table: Option<u8>,
    /// Whether some table has a limit, which the first cell to draw would otherwise always meet.
    pub draws_in_random_order: bool,
    /// Of the search that accepted it.
    pub effort: u64,
}

impl Level {
    /// Compiles a level, which may still have no playable board.
    pub fn compile(setup: &Setup<'_>) -> Result<Self, Flaw> {
        let options = setup.options.clone();
        let empty: Box<[_]> = setup
            .cells()
            .filter(|&(_, tile, _)| tile == Tile::Empty)
            .map(|(pos, ..)| pos)
            .collect();
        let flows = options.course != Course::default()
            || !empty.is_empty()
            || options.declared().iter().any(|kind| kind.traits.falls);
        let flow = flows.then(|| Flow::new(&options.course, setup.size, |pos| setup.is_hole(pos)));
        let flow = flow.transpose().map_err(Flaw::Tangled)?.map(Box::new);

        let regions = options.deals.iter().flat_map(|(table, cells)| {
            let weights = options.tables[usize::from(*table)].colors();
            cells.iter().map(move |&pos| (pos, weights))
        });
        let weights = options.weights.unwrap_or(Weights::even(options.colors));
        Ok(Self {
            start: setup.board(flow.as_deref()),
            empty,
            dealing: Dealing::new(weights, regions.collect()),
            flow,
            default_table: (0..)
                .zip(&options.tables)
                .find(|(_, table)| table.name == Table::DEFAULT)
                .map(|(index, _)| index),
            draws_in_random_order: options.tables.iter().any(Table::has_limits),
            effort: 0,
            options,
        })
    }

    /// Decides whether the level can work. No seed has a say in that.
    pub fn validate(&mut self) -> Result<(), Flaw> {
        let found;
        (found, self.effort) = on_board!(&self.start, start => {
            let open = self.undealt(start) - start.among_pieces(|pieces| pieces.masks.hidden);
            let mut board = Board::clone(start);
            let mut dealer = Dealer::new(&mut board, open, &self.dealing);
            (dealer.search(), dealer.effort)
        });
        found.map_err(Flaw::Unplayable)?;
        match self.options.rules {
            Rules::One => on_board!(&self.start, start => first_rules::check(start, &self.options)),
            Rules::Two => Ok(()),
        }
    }

    /// Its flow, which is worked out here if whole columns fall.
    pub fn flow_or_columns(&self) -> Cow<'_, Flow> {
        let is_hole = |pos| on_board!(&self.start, start => !start.cells.contains(pos));
        self.flow.as_deref().map(Cow::Borrowed).unwrap_or_else(|| {
            let columns = Flow::new(&self.options.course, self.start.size(), is_hole);
            Cow::Owned(columns.expect("columns neither circle nor are long"))
        })
    }

    /// The cells of the starting board that wait for the deal.
    pub fn undealt<B: Bitboard>(&self, start: &Board<B>) -> B {
        start.vacant() - B::of(self.empty.iter().copied())
    }

    #[inline]
    pub fn rules(&self) -> Rules {
        self.options.rules
    }

    #[inline]
    pub fn leans(&self) -> bool {
        self.options.course.gravity != Gravity::Through
    }

    /// Whether a game of it can ever have a piece of this kind.
    pub fn can_have(&self, kind: KindId) -> bool {
        on_board!(&self.start, start => !start.cells_of(kind).is_empty())
            || self.options.entries().any(|entry| entry.piece.is_some_and(|(made, _)| made == kind))
    }

    /// What it cost to accept, in cells stepped.
    pub fn work(&self) -> u64 {
        // Finding the slides that would close a circle walks the board once for each cell.
        let flow = self.flow.as_ref().map_or(0, |_| (self.start.size().area() as u64).pow(2));
        self.effort * WORK_A_UNIT_OF_EFFORT + flow
    }

    /// The memory that it holds beyond its own size.
    pub fn heap_bytes(&self) -> usize {
        self.start.heap_bytes()
            + self.options.heap_bytes()
            + size_of_val(&*self.empty)
            + self.dealing.heap_bytes()
            + self.flow.as_deref().map_or(0, Flow::heap_bytes)
    }
}
