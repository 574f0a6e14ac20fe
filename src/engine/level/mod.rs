//! Compiling a level, and deciding whether it is valid.
//!
//! Stored games and records pass through here, so what a version of the rules accepts is frozen with it.
//! Advice for designers belongs in the lab's lint, which may grow.

mod first_rules;
mod flaw;
mod goals;
mod options;
mod plan;
mod scatter;
mod setup;

use std::borrow::Cow;

pub use flaw::Flaw;
pub use goals::{Fired, Goal, MAX_GOALS, Scorecard};
pub use options::{EndBonus, Options, Region, Table};
pub use scatter::{Scatter, Unplaced, Within, place_by_chance, place_in_order};
pub use setup::{Conflict, Setup};

use self::plan::Plan;
use super::board::{AnyBoard, Board, on_board};
use super::deal::{Dealer, Dealing, Weights};
use super::grid::{Bitboard, Course, ExitsOf, Flow, Gravity, Pos};
use super::pieces::{Kind, KindId, Slot, Tile, Traits};
use super::rules::{Rules, Switch};

/// Putting down one tile in a deal takes about as long as this many cells of a step.
pub const WORK_A_UNIT_OF_EFFORT: u64 = 4;

#[derive(Clone)]
pub struct Level {
    /// The board before the deal, without the pieces that chance places.
    pub start: AnyBoard,
    pub options: Options,
    /// The cells with no tile that the deal leaves so.
    empty: Box<[Pos]>,
    /// The pieces that chance places in plain sight.
    pub scattered: Box<[Unplaced]>,
    /// The pieces that chance buries.
    pub secrets: Box<[Unplaced]>,
    pub dealing: Dealing,
    /// Absent where whole columns fall, and are always filled again.
    pub flow: Option<Box<Flow>>,
    pub plan: Plan,
    /// The effort of the search that accepted it.
    pub effort: u64,
}

impl Level {
    /// Compiles a level, which may still have no playable board.
    pub fn compile(setup: &Setup<'_>) -> Result<Self, Flaw> {
        let mut options = setup.options.clone();
        if options.rules.has(Switch::RenewingCoversSeal) {
            options.find_renewing_covers();
        }
        for Scatter { piece, within, .. } in &setup.scatters {
            let kind = &mut options.kinds.to_mut()[piece.kind.index()];
            if kind.traits.slot == Slot::Buried {
                let known = Bitboard::of(kind.hiding_places.iter().copied());
                kind.hiding_places = (setup.cells_within(within) | known).in_reading_order();
            }
        }
        let empty = setup.cells().filter(|&(_, tile, _)| tile == Tile::Empty);
        let empty: Box<[_]> = empty.map(|(pos, ..)| pos).collect();
        let moves_things =
            |&Kind { traits: Traits { falls, has_exits, pins_fall, steps, .. }, .. }| {
                falls || has_exits || pins_fall || steps
            };
        let flows = options.course != Course::default()
            || !empty.is_empty()
            || options.declared().iter().any(moves_things);
        let flow = flows.then(|| Self::compile_flow(setup)).transpose()?;

        let regions = options.deals.iter().flat_map(|(table, cells)| {
            let weights = options.tables[usize::from(*table)].colors();
            cells.iter().map(move |&pos| (pos, weights))
        });
        let weights = options.weights.unwrap_or(Weights::even(options.colors));
        let start = setup.board(&options.kinds, flow.as_deref());
        let (secrets, scattered): (Vec<_>, Vec<_>) =
            setup.unplaced().into_iter().partition(|it| it.slot == Slot::Buried);
        Ok(Self {
            plan: on_board!(&start, start => Plan::new(&options, start, flows)),
            start,
            empty,
            scattered: scattered.into(),
            secrets: secrets.into(),
            dealing: Dealing::new(weights, regions.collect()),
            flow,
            effort: 0,
            options,
        })
    }

    fn compile_flow(setup: &Setup<'_>) -> Result<Box<Flow>, Flaw> {
        let Options { course, rules, kinds, .. } = setup.options;
        let flow = Flow::new(course, setup.size, *rules, &|pos| setup.is_hole(pos));
        let mut flow = Box::new(flow.map_err(Flaw::Tangled)?);
        (0..).zip(&**kinds).for_each(|(index, kind)| flow.add_exits(ExitsOf(index), &kind.exits));
        Ok(flow)
    }

    /// Decides whether the level can work. No seed has a say in that.
    pub fn validate(&mut self) -> Result<(), Flaw> {
        for unplaced in [&self.scattered, &self.secrets] {
            if let Some(left_out) = unplaced.get(place_in_order(unplaced).len()) {
                return Err(Flaw::NoRoom(left_out.piece.kind));
            }
        }
        if self.rules().has(Switch::CoversNeedATile) {
            on_board!(&self.start, start => self.check_covers(start))?;
        }
        let found;
        (found, self.effort) = on_board!(&self.start, start => {
            let mut board = Board::clone(start);
            board.add_pieces(&place_in_order(&self.scattered));
            let open = self.undealt(&board) - board.among_pieces(|pieces| pieces.masks.hidden);
            let mut dealer = Dealer::new(&mut board, open, &self.dealing);
            (dealer.search(), dealer.effort)
        });
        found.map_err(Flaw::Unplayable)?;
        if self.rules().has(Switch::UnwinnableLevelsAreAccepted) {
            return Ok(());
        }
        on_board!(&self.start, start => first_rules::check(start, &self.options))
    }

    fn check_covers<B: Bitboard>(&self, start: &Board<B>) -> Result<(), Flaw> {
        let nothing = start.vacant() - self.undealt(start);
        let no_tile = nothing | start.among_pieces(|pieces| pieces.drops | pieces.masks.bodies);
        let stacks = start.pieces.iter().flat_map(|pieces| &pieces.stacks);
        for stack in stacks.filter(|stack| stack.traits.slot == Slot::Cover) {
            let astray = stack.cells & if stack.traits.is_mark { no_tile } else { nothing };
            if !astray.is_empty() {
                return Err(Flaw::CoverOnNothing(stack.kind, astray.in_reading_order()));
            }
        }
        Ok(())
    }

    /// Its flow, which is worked out here if whole columns fall.
    pub fn flow_or_columns(&self) -> Cow<'_, Flow> {
        let is_hole = |pos| on_board!(&self.start, start => !start.cells.contains(pos));
        self.flow.as_deref().map(Cow::Borrowed).unwrap_or_else(|| {
            let columns =
                Flow::new(&self.options.course, self.start.size(), self.rules(), &is_hole);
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

    /// Whether a step of it can take far longer than one of plain columns and built-in pieces.
    pub fn has_slow_steps(&self) -> bool {
        let Options { tables, end_bonus, .. } = &self.options;
        !self.options.declared().is_empty()
            || (self.flow.is_some() || !tables.is_empty() || end_bonus.is_some())
    }

    /// Whether a game of it can ever have a piece of this kind.
    pub fn can_have(&self, kind: KindId) -> bool {
        on_board!(&self.start, start => !start.cells_of(kind).is_empty())
            || self.options.entries().any(|entry| entry.kind() == Some(kind))
            || self.placed_by_chance(kind) > 0
    }

    /// How many pieces of a kind each game starts with, besides those of `start`.
    pub fn placed_by_chance(&self, kind: KindId) -> usize {
        self.scattered.iter().chain(&self.secrets).filter(|it| it.piece.kind == kind).count()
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
            + size_of_val(&*self.scattered)
            + size_of_val(&*self.secrets)
            + self.plan.heap_bytes()
            + self.dealing.heap_bytes()
            + self.flow.as_deref().map_or(0, Flow::heap_bytes)
    }
}
