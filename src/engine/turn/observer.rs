//! How a turn is watched. Play records every step; replay and simulation watch nothing.

use super::{Context, Damage};
use crate::engine::board::{Board, Matches, Stack};
use crate::engine::grid::{Bitboard, Journey, Pos};
use crate::engine::named;
use crate::engine::pieces::{BlastKind, KindId, Special};

named! {
    /// The part of a turn that a step belongs to, where that is not a cascade.
    ///
    /// ```
    /// assert_eq!(match3::Phase::AfterMove.name(), "after_move");
    /// ```
    #[non_exhaustive]
    pub enum Phase {
        /// Countdowns, spreading, emitting and conveyors.
        AfterMove = "after_move",
        /// What a win earns for the moves left.
        Bonus = "bonus",
    }
}

/// Called in this order for each step. What an observer ignores is not computed.
pub trait Observer {
    /// Whether it reads a journey's stops.
    const WANTS_STOPS: bool = false;

    fn matched<B: Bitboard>(&mut self, _board: &Board<B>, _matches: &Matches<B>) {}

    fn converted(&mut self, _at: Pos, _special: Special) {}

    fn blast<B: Bitboard>(&mut self, _at: Pos, _kind: BlastKind, _cells: B, _targets: &[Pos]) {}

    /// The pieces of `stack` with these corners have taken a hit.
    fn hurt<B: Bitboard>(&mut self, _stack: &Stack<B>, _corners: B) {}

    /// `board` has taken the damage, and nothing has been placed or has fallen yet.
    fn damaged<B: Bitboard>(&mut self, _board: &Board<B>, _damage: &Damage<B>) {}

    fn counted_down(&mut self, _kind: KindId, _corner: Pos, _left: u16) {}

    fn placed<B: Bitboard>(
        &mut self,
        _board: &Board<B>,
        _at: Pos,
        _piece: Option<KindId>,
        _from: Option<Pos>,
    ) {
    }

    /// Whole columns have fallen. In refill order, each cell of `from` went to that of `to`.
    fn fell<B: Bitboard>(&mut self, _from: B, _to: B) {}

    /// Things have moved along the flow, or are about to come in by it.
    fn travelled(&mut self, _journeys: Vec<Journey>) {}

    /// The step is over.
    fn stepped<B: Bitboard>(&mut self, _board: &Board<B>, _context: Context<'_>, _end: StepEnd<B>) {
    }

    /// The tiles on `open` have changed places.
    fn shuffled<B: Bitboard>(&mut self, _before: &Board<B>, _after: &Board<B>, _open: B) {}
}

#[derive(Clone, Copy)]
pub struct StepEnd<B> {
    pub phase: Option<Phase>,
    pub spawned: B,
    pub points: u64,
}

impl Observer for () {}
