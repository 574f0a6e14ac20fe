//! How a turn is watched. Play records every step; replay and simulation watch nothing.

use super::{Bitboard, BlastKind, Board, Damage, Matches, Pos};

/// Called in this order for each step. What an observer ignores is not computed.
pub trait Observer {
    /// A step begins on `board`.
    fn matched<B: Bitboard>(&mut self, _board: &Board<B>, _matches: &Matches<B>) {}

    fn blast<B: Bitboard>(&mut self, _at: Pos, _kind: BlastKind, _cells: B, _targets: &[Pos]) {}

    /// `board` has taken the damage, and nothing has fallen yet.
    fn damaged<B: Bitboard>(&mut self, _board: &Board<B>, _damage: &Damage<B>) {}

    /// The step is over.
    fn refilled<B: Bitboard>(&mut self, _board: &Board<B>, _spawned: B, _points: u64) {}
}

impl Observer for () {}
