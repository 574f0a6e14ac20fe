//! How a turn is watched. Play records every step; replay and simulation watch nothing.

use super::{Context, Damage};
use crate::engine::board::{Board, Matches, Stack};
use crate::engine::grid::{Journey, Medium, Pos, Small, Swap, Wide};
use crate::engine::named;
use crate::engine::pieces::{BlastKind, KindId, Piece, Special};

named! {
    /// The part of a turn that a step belongs to, where that is not a cascade.
    ///
    /// ```
    /// assert_eq!(match3::Phase::AfterMove.name(), "after_move");
    /// ```
    #[non_exhaustive]
    pub enum Phase {
        /// Countdowns, reactions to the move, and conveyors.
        AfterMove = "after_move",
        /// What a win earns for the moves left.
        Bonus = "bonus",
    }
}

/// Declares each event as a method of [`Observer`], and of [`Watch`] to pass it on.
macro_rules! events {
    ($($(#[$doc:meta])* fn $event:ident($($name:ident: $type:ty),*);)+) => {
        /// Hears of what happens in each step, in this order.
        #[allow(unused_variables, reason = "by default an event is ignored")]
        pub trait Observer<B> {
            $($(#[$doc])* fn $event(&mut self, $($name: $type),*) {})+
        }

        impl<B> Watch<'_, B> {$(
            #[inline(always)]
            pub fn $event(&mut self, $($name: $type),*) {
                if let Some(observer) = &mut self.0 {
                    observer.$event($($name),*);
                }
            }
        )+}
    };
}

events! {
    fn matched(board: &Board<B>, matches: &Matches<B>);
    fn converted(at: Pos, special: Special);
    fn blast(at: Pos, kind: BlastKind, cells: B, targets: &[Pos]);
    /// A secret has come on to the board.
    fn revealed(piece: &Piece);
    /// The pieces of `stack` with these corners have taken a hit, or been collected.
    fn hurt(stack: &Stack<B>, corners: B);
    /// `board` has taken the damage, and nothing has been placed or has fallen yet.
    fn damaged(board: &Board<B>, damage: &Damage<B>);
    fn counted_down(kind: KindId, corner: Pos, left: u16);
    fn placed(board: &Board<B>, at: Pos, piece: Option<KindId>, from: Option<Pos>);
    fn walked(kind: KindId, swap: Swap);
    fn added(piece: &Piece, moves: u32, points: u32);
    /// Whole columns have fallen. In refill order, each cell of `from` went to that of `to`.
    fn fell(from: B, to: B);
    /// Things have moved along the flow, or are about to come in by it.
    fn travelled(journeys: Vec<Journey>);
    /// New things have been drawn on `spawned`, and what is placed from now on has grown. Only where something can grow.
    fn arrived(board: &Board<B>, spawned: B);
    /// The step is over.
    fn stepped(board: &Board<B>, context: Context<'_>, end: StepEnd<B>);
    /// The tiles on `open` have changed places.
    fn shuffled(before: &Board<B>, after: &Board<B>, open: B);
}

/// An observer of a board of any width.
#[cfg(not(target_family = "wasm"))]
pub trait AnyObserver: Observer<Small> + Observer<Medium> + Observer<Wide> {}
/// WebAssembly has one width, and the others would add 8 KB to its download.
#[cfg(target_family = "wasm")]
pub trait AnyObserver: Observer<Wide> {}

impl<O: Observer<Small> + Observer<Medium> + Observer<Wide>> AnyObserver for O {}

/// Whoever watches a turn, if anyone does. It is no type parameter, so the rules are compiled once for each width.
pub struct Watch<'a, B>(pub Option<&'a mut dyn Observer<B>>);

impl<B> Watch<'_, B> {
    #[inline(always)]
    pub fn reborrow(&mut self) -> Watch<'_, B> {
        Watch(self.0.as_mut().map(|observer| &mut **observer as _))
    }
}

#[derive(Clone, Copy)]
pub struct StepEnd<B> {
    pub phase: Option<Phase>,
    /// The new things, unless the observer has heard that they `arrived`.
    pub spawned: B,
    /// The step's points, without those that reactions added.
    pub points: u64,
}
