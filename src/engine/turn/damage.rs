//! What a step does to a board, as it is known before any of it is done.

use crate::engine::board::{Pieces, Stack};
use crate::engine::grid::{Bitboard, Planes, Pos};
use crate::engine::level::WORK_A_UNIT_OF_EFFORT;
use crate::engine::pieces::{BlastKind, Color, KindId, Slot, Special};

pub struct Damage<B> {
    /// The tiles that score, with those that a new special replaces.
    pub destroyed: B,
    /// The cells that lose their tile or body. Bodies that go by no single stroke are added as the damage is done.
    pub cleared: B,
    /// The drops that leave.
    pub collected: B,
    /// The code of each new special.
    pub made: Planes<B, 3>,
    /// The cells whose top piece is hurt.
    pub hurt: B,
    /// The effort of the blasts.
    pub(super) effort: u64,
    /// Only for a level that has a use for them.
    pub extras: Option<Box<Extras<B>>>,
}

pub struct Extras<B> {
    /// How many of each special fire.
    pub fired: [u32; Special::COUNT],
    pub combination: Option<BlastKind>,
    /// For each kind that coats, the cells that it reaches. One that floods has only the cells that it is on.
    pub coats: Vec<(KindId, B)>,
    /// For each kind with exits, the pieces that leave.
    pub leaving: Vec<(KindId, B)>,
    /// For each colour, the cells on which a stroke in it hurts a piece with `colors`.
    pub(super) struck: [B; Color::COUNT as usize],
    /// The origin and the cells of each line of the blast that is about to fire, where a coat may cross it.
    pub(super) lines: Vec<(Pos, B)>,
}

impl<B: Bitboard> Damage<B> {
    #[inline]
    pub(super) fn of_tiles(tiles: B) -> Self {
        Self {
            destroyed: tiles,
            cleared: tiles,
            collected: B::EMPTY,
            made: Planes::ZERO,
            hurt: B::EMPTY,
            effort: 0,
            extras: None,
        }
    }

    /// What the blasts cost, in cells stepped.
    #[inline]
    pub fn work(&self) -> u64 {
        self.effort * WORK_A_UNIT_OF_EFFORT
    }

    /// Every cell of the pieces of `stack` that strokes hurt. `pieces` is as the step found it.
    #[inline]
    pub fn hurt_of(&self, pieces: &Pieces<B>, stack: &Stack<B>) -> B {
        match stack.traits.slot {
            Slot::Buried => B::EMPTY,
            Slot::Cover if stack.traits.is_mark => stack.cells & self.destroyed,
            _ => stack.whole(self.hurt & pieces.exposed(stack)),
        }
    }
}
