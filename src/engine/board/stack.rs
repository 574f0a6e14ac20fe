//! The pieces of one kind on a board.

use std::collections::BTreeMap;

use crate::engine::grid::{Bitboard, Planes, Pos, Size, Swap};
use crate::engine::pieces::{KindId, Piece, Traits};

#[derive(Clone)]
pub struct Stack<B> {
    pub kind: KindId,
    pub traits: Traits,
    pub cells: B,
    /// A piece of several cells has its layers on each.
    pub layers: Planes<B, 4>,
    /// The cells that are no piece's corner.
    tails: B,
    /// For the few pieces that planes cannot describe. One of several cells is listed under each.
    details: BTreeMap<Pos, Detail>,
}

/// Only the one on a piece's corner is kept current.
#[derive(Clone, Copy)]
struct Detail {
    /// From this cell to the corner.
    to_corner: (i32, i32),
    size: Size,
    countdown: Option<u16>,
    /// It came in this turn, and its countdown has not begun.
    is_new: bool,
    /// Since it last emitted.
    hits: u16,
}

impl Detail {
    const PLAIN: Self =
        Self { to_corner: (0, 0), size: Size::ONE, countdown: None, is_new: false, hits: 0 };
}

impl<B: Bitboard> Stack<B> {
    pub fn new(kind: KindId, traits: Traits) -> Self {
        Self {
            kind,
            traits,
            cells: B::EMPTY,
            layers: Planes::ZERO,
            tails: B::EMPTY,
            details: BTreeMap::new(),
        }
    }

    /// One cell for each piece that lies wholly within `cells`.
    #[inline]
    pub fn corners(&self, cells: B) -> B {
        cells - self.tails
    }

    #[inline]
    pub fn count(&self) -> u32 {
        self.corners(self.cells).count()
    }

    /// The piece on a cell that has one.
    pub fn piece_at(&self, pos: Pos) -> Piece {
        let corner = self.details.get(&pos).map_or(pos, |detail| pos.offset(detail.to_corner));
        let Detail { size, countdown, .. } = *self.details.get(&corner).unwrap_or(&Detail::PLAIN);
        Piece { kind: self.kind, corner, size, layers: self.layers.get(pos), countdown }
    }

    /// The pieces that lie wholly within `cells`, in reading order.
    pub fn pieces(&self, cells: B) -> impl Iterator<Item = Piece> {
        // Every digest lists them all, so the details are walked beside them, and not searched.
        let mut details = self.details.iter().peekable();
        self.corners(cells).in_reading_order().into_iter().map(move |corner| {
            while details.next_if(|&(&pos, _)| pos < corner).is_some() {}
            let Detail { size, countdown, .. } = details
                .next_if(|&(&pos, _)| pos == corner)
                .map_or(Detail::PLAIN, |(_, detail)| *detail);
            Piece { kind: self.kind, corner, size, layers: self.layers.get(corner), countdown }
        })
    }

    /// Every cell of each piece that has one in `touched`.
    #[inline]
    pub fn whole(&self, touched: B) -> B {
        let cells = touched & self.cells;
        if self.tails.is_empty() { cells } else { self.rectangles(cells) }
    }

    #[inline(never)]
    fn rectangles(&self, touched: B) -> B {
        let mut cells = B::EMPTY;
        touched.for_each(|pos| {
            if !cells.contains(pos) {
                let Piece { corner, size, .. } = self.piece_at(pos);
                cells = cells | B::rectangle(corner, size);
            }
        });
        cells
    }

    /// The cells of `hurt` whose piece would break.
    #[inline]
    pub fn breaking(&self, hurt: B) -> B {
        if self.traits.endless { B::EMPTY } else { self.layers.holding(1, hurt) }
    }

    pub(super) fn add(&mut self, piece: &Piece, is_new: bool) {
        let Piece { corner, size, countdown, .. } = *piece;
        let cells = B::rectangle(corner, size);
        self.layers.fill(cells, piece.layers);
        self.cells = self.cells | cells;
        if size != Size::ONE || countdown.is_some() {
            self.tails = self.tails | (cells - B::only(corner));
            self.details.extend(piece.cells().map(|pos| {
                let to_corner = (corner.row - pos.row, corner.col - pos.col);
                (pos, Detail { to_corner, size, countdown, is_new, hits: 0 })
            }));
        }
    }

    /// Takes a layer from each piece in `hurt`, and all of them from each in `broken`.
    #[inline]
    pub fn wear(&mut self, hurt: B, broken: B) {
        if !self.traits.endless {
            self.layers.decrement(hurt);
        }
        if !broken.is_empty() {
            self.layers.fill(broken, 0);
            (self.cells, self.tails) = (self.cells - broken, self.tails - broken);
            if !self.details.is_empty() {
                broken.for_each(|pos| _ = self.details.remove(&pos));
            }
        }
    }

    /// Counts a hit on the piece at `corner`, and returns whether it is an `every`-th.
    pub fn count_hit(&mut self, corner: Pos, every: u16) -> bool {
        every == 1 || {
            let hits = &mut self.details.entry(corner).or_insert(Detail::PLAIN).hits;
            *hits = (*hits + 1) % every;
            *hits == 0
        }
    }

    /// Takes one from each countdown that has begun, and shows each to `visit` in reading order.
    pub fn count_down(&mut self, mut visit: impl FnMut(Pos, u16)) {
        for (&pos, detail) in &mut self.details {
            if let (Some(left), (0, 0), false) =
                (&mut detail.countdown, detail.to_corner, detail.is_new)
            {
                *left = left.saturating_sub(1);
                visit(pos, *left);
            }
        }
    }

    /// Begins the countdowns of the turn's new pieces, and returns whether any has run out.
    pub fn end_turn(&mut self) -> bool {
        self.details.values_mut().fold(false, |run_out, detail| {
            detail.is_new = false;
            run_out || detail.countdown == Some(0)
        })
    }

    /// Lifts the piece on each `from`, all of which are in `lifted`, and puts it down on `to`.
    pub(super) fn relocate(&mut self, lifted: B, moves: impl Iterator<Item = Swap>) {
        let (layers, cells) = (self.layers, self.cells);
        self.layers.fill(lifted, 0);
        let mut details = Vec::new();
        for Swap { from, to } in moves.filter(|one| cells.contains(one.from)) {
            self.layers.put(to, layers.get(from));
            details.extend(self.details.remove(&from).map(|detail| (to, detail)));
        }
        self.cells = self.layers.nonzero();
        self.details.extend(details);
    }

    pub(super) fn heap_bytes(&self) -> usize {
        // A node of the map is at least half full.
        2 * self.details.len() * size_of::<(Pos, Detail)>()
    }
}
