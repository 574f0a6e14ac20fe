//! What a level looks like before its deal.

use std::collections::BTreeMap;

use crate::engine::{Bitboard, KindId, Piece, Pos, Size, Slot, Wide, on_board};
use crate::wire::level::Level;

/// The name that stands for drops, among those of the kinds.
pub const DROPS: &str = "drops";
/// Two levels are near copies unless this share of their cells differs.
const LEAST_DIFFERENCE: f64 = 0.15;

#[derive(Clone, Copy, PartialEq)]
pub enum Symmetry {
    /// The left half is the right half's mirror image.
    Mirrored,
    /// It is the same after half a turn.
    Turned,
    None,
}

impl Symmetry {
    pub fn twin(self, size: Size, pos: Pos) -> Pos {
        let (row, col) = (i32::from(size.rows) - 1 - pos.row, i32::from(size.cols) - 1 - pos.col);
        match self {
            Self::Mirrored => Pos { col, ..pos },
            Self::Turned => Pos { row, col },
            Self::None => pos,
        }
    }
}

pub struct Picture {
    pub size: Size,
    pub symmetry: Symmetry,
    /// All but the holes.
    pub cells: Wide,
    pub things: Vec<Thing>,
    /// The names of what is on each cell, in order.
    names: BTreeMap<Pos, Vec<String>>,
}

/// A piece or a drop at a fixed place.
pub struct Thing {
    pub name: String,
    pub slot: Slot,
    pub piece: Piece,
}

impl Picture {
    pub fn of(level: &Level) -> Self {
        let (level, mut things) = (level.compiled(), Vec::new());
        let (size, cells) = on_board!(&level.start, board => {
            let stacks = board.pieces.iter().flat_map(|pieces| &pieces.stacks);
            for (stack, kind) in stacks.zip(&*level.options.kinds) {
                let thing = |piece| Thing { name: kind.name.to_string(), slot: kind.traits.slot, piece };
                things.extend(stack.pieces(stack.cells).map(thing));
            }
            things.extend(board.drops().in_reading_order().into_iter().map(|at| {
                Thing { name: DROPS.into(), slot: Slot::Body, piece: Piece::single(KindId::CRATE, at, 1) }
            }));
            (board.size, board.cells.in_reading_order())
        });
        let mut names = BTreeMap::from_iter(cells.iter().map(|&pos| (pos, Vec::new())));
        for Thing { name, piece, .. } in &things {
            piece.cells().for_each(|pos| names.entry(pos).or_default().push(name.clone()));
        }
        names.values_mut().for_each(|names| names.sort_unstable());
        // The shape must keep to a symmetry, and the pieces decide between two that it keeps to.
        let matches = |symmetry: &Symmetry| {
            let twins =
                names.iter().map(|(&pos, own)| Some(names.get(&symmetry.twin(size, pos))? == own));
            twins.map(|is_alike| is_alike.map(u32::from)).sum::<Option<u32>>()
        };
        let best = [Symmetry::Turned, Symmetry::Mirrored].into_iter().max_by_key(matches);
        let symmetry = best.filter(|it| matches(it).is_some()).unwrap_or(Symmetry::None);
        Self { size, symmetry, cells: Wide::of(cells), things, names }
    }

    pub fn pieces_of(&self, name: &str) -> Vec<Piece> {
        self.things.iter().filter(|thing| thing.name == name).map(|thing| thing.piece).collect()
    }

    pub fn cells_of(&self, name: &str) -> Wide {
        Wide::of(self.pieces_of(name).iter().flat_map(|piece| piece.cells()))
    }

    /// Whether a piece of another kind lies across from this one.
    pub fn has_a_counterpart(&self, piece: &Piece) -> bool {
        let across = Wide::of(piece.cells().map(|pos| self.symmetry.twin(self.size, pos)));
        self.things
            .iter()
            .any(|it| it.piece.kind != piece.kind && it.piece.area::<Wide>() == across)
    }

    /// The share of its cells that have a body or a cover.
    pub fn blocked_share(&self) -> f64 {
        let blockers = self.things.iter().filter(|thing| thing.slot.travels());
        f64::from(Wide::of(blockers.flat_map(|it| it.piece.cells())).count())
            / f64::from(self.cells.count())
    }

    /// Compares them centre on centre, as they are and with one mirrored. Layers make no difference.
    pub fn is_near_copy_of(&self, other: &Self) -> bool {
        let down = (i32::from(other.size.rows) - i32::from(self.size.rows)) / 2;
        let right = (i32::from(other.size.cols) - i32::from(self.size.cols)) / 2;
        [Symmetry::None, Symmetry::Mirrored].into_iter().any(|side| {
            let theirs =
                |pos: Pos| other.names.get(&side.twin(self.size, pos).offset((down, right)));
            let same = self.names.iter().filter(|&(&pos, own)| theirs(pos) == Some(own)).count();
            let shared = self.names.keys().filter(|&&pos| theirs(pos).is_some()).count();
            let all = self.names.len() + other.names.len() - shared;
            ((all - same) as f64) < LEAST_DIFFERENCE * all as f64
        })
    }
}
