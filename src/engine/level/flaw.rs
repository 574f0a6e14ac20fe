//! Why a level is refused.

use crate::engine::deal::Unplayable;
use crate::engine::grid::{Pos, Tangle};
use crate::engine::pieces::KindId;

/// Lists of cells are in reading order, and not empty.
#[derive(Clone, Debug)]
pub enum Flaw {
    Tangled(Tangle),
    Unplayable(Unplayable),
    /// The pieces of this kind that chance places do not all fit.
    NoRoom(KindId),
    /// These pieces of a cover have nothing to lie on, or of a mark, no tile that can be destroyed.
    CoverOnNothing(KindId, Vec<Pos>),
    // The rest are of rules 1 alone.
    DropOnExit(Vec<Pos>),
    /// The goal with this index has nothing to count.
    NothingToCount(usize),
    TooFewTiles {
        goal: usize,
        supply: u32,
    },
    OutOfReach(KindId, Vec<Pos>),
}
