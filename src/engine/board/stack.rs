//! The pieces of one kind on a board.

use std::collections::BTreeMap;

use crate::engine::grid::{Bitboard, Edges, Planes, Pos, Size, Swap};
use crate::engine::pieces::{Color, Kind, KindId, Piece, Traits};

/// The most that four planes hold.
const LAYERS_IN_PLANES: u16 = 15;

#[derive(Clone)]
pub struct Stack<B> {
    pub kind: KindId,
    pub traits: Traits,
    pub cells: B,
    /// Each piece's layers, up to 15, on each of its cells.
    pub layers: Planes<B, 4>,
    /// The cells that are no piece's corner.
    tails: B,
    /// For the few pieces that planes cannot describe. One of several cells is listed under each.
    details: BTreeMap<Pos, Detail>,
    /// Whether some piece has had more layers than the planes hold.
    has_spare_layers: bool,
    /// Absent from most kinds, which then pay nothing for it.
    rare: Option<Box<Rare<B>>>,
}

#[derive(Clone)]
struct Rare<B> {
    /// For each colour, the cells of the pieces that have a layer left for it.
    colors: Planes<B, { Color::COUNT as usize }>,
    exits: B,
    hiding_places: B,
    /// Between the cells of each piece that has several.
    seams: Edges<B>,
}

impl<B: Bitboard> Rare<B> {
    const NONE: Self =
        Self { colors: Planes::ZERO, exits: B::EMPTY, hiding_places: B::EMPTY, seams: Edges::NONE };
}

/// The rest of a piece. Only the detail on its corner is kept current.
#[derive(Clone, Copy)]
struct Detail {
    /// From this cell to the corner.
    to_corner: (i32, i32),
    size: Size,
    countdown: Option<u16>,
    /// The piece came in this turn, and its countdown has not begun.
    is_new: bool,
    times_hit: u32,
    /// The layers beyond those in the planes.
    spare_layers: u16,
}

impl Detail {
    const PLAIN: Self = Self {
        to_corner: (0, 0),
        size: Size::ONE,
        countdown: None,
        is_new: false,
        times_hit: 0,
        spare_layers: 0,
    };
}

impl<B: Bitboard> Stack<B> {
    pub fn new(id: KindId, kind: &Kind) -> Self {
        let Kind { traits, exits, hiding_places, .. } = kind;
        let is_rare = traits.colors != 0 || !exits.is_empty() || !hiding_places.is_empty();
        let set = |cells: &[Pos]| B::of(cells.iter().copied());
        let rare = || Rare { exits: set(exits), hiding_places: set(hiding_places), ..Rare::NONE };
        Self {
            kind: id,
            traits: *traits,
            cells: B::EMPTY,
            layers: Planes::ZERO,
            tails: B::EMPTY,
            details: BTreeMap::new(),
            has_spare_layers: false,
            rare: is_rare.then(|| Box::new(rare())),
        }
    }

    /// The kind's own exits.
    pub fn exits(&self) -> B {
        self.rare.as_ref().map_or(B::EMPTY, |rare| rare.exits)
    }

    /// The cells on which chance may have buried one of the kind.
    pub fn hiding_places(&self) -> B {
        self.rare.as_ref().map_or(B::EMPTY, |rare| rare.hiding_places)
    }

    /// The cells of the pieces that have a layer left for this colour.
    pub fn with_color(&self, color: Color) -> B {
        self.rare.as_ref().map_or(B::EMPTY, |rare| rare.colors.0[usize::from(color.index())])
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

    /// The sum of the layers of the pieces that lie wholly within `cells`.
    pub fn count_layers(&self, cells: B) -> u32 {
        self.pieces(cells).map(|piece| u32::from(piece.layers)).sum()
    }

    pub fn has_large_pieces(&self) -> bool {
        !self.tails.is_empty()
    }

    /// The piece on a cell that has one.
    pub fn piece_at(&self, pos: Pos) -> Piece {
        let corner = self.details.get(&pos).map_or(pos, |detail| pos.offset(detail.to_corner));
        self.describe(corner, self.details.get(&corner).unwrap_or(&Detail::PLAIN))
    }

    /// The pieces that lie wholly within `cells`, in reading order.
    pub fn pieces(&self, cells: B) -> impl Iterator<Item = Piece> {
        // Every digest lists them all, so the details are walked beside them, and not searched.
        let mut details = self.details.iter().peekable();
        self.corners(cells).in_reading_order().into_iter().map(move |corner| {
            while details.next_if(|&(&pos, _)| pos < corner).is_some() {}
            let own = details.next_if(|&(&pos, _)| pos == corner);
            self.describe(corner, own.map_or(&Detail::PLAIN, |(_, detail)| detail))
        })
    }

    #[inline]
    fn describe(&self, corner: Pos, detail: &Detail) -> Piece {
        let Detail { size, countdown, times_hit, spare_layers, .. } = *detail;
        let layers = u16::from(self.layers.get(corner)) + spare_layers;
        let colors = self.rare.as_ref().map_or(0, |rare| rare.colors.get(corner));
        Piece { kind: self.kind, corner, size, layers, countdown, colors, times_hit }
    }

    /// Every cell of each piece that has one in `touched`.
    #[inline]
    pub fn whole(&self, touched: B) -> B {
        let cells = touched & self.cells;
        if self.tails.is_empty() { cells } else { self.rectangles(cells) }
    }

    #[inline(never)]
    fn rectangles(&self, mut cells: B) -> B {
        let Some(Edges { rightward, downward }) = self.rare.as_ref().map(|rare| rare.seams) else {
            return cells;
        };
        // Each round adds a cell, or is the last.
        loop {
            let across = cells | (cells & rightward).at(0, -1) | (cells.at(0, 1) & rightward);
            let grown = across | (across & downward).at(-1, 0) | (across.at(1, 0) & downward);
            if grown == cells {
                return cells;
            }
            cells = grown;
        }
    }

    /// The cells of `hurt` whose piece would break at the loss of one layer.
    #[inline]
    pub fn breaking(&self, hurt: B) -> B {
        if self.traits.endless { B::EMPTY } else { self.layers.holding(1, hurt) }
    }

    pub(super) fn add(&mut self, piece: &Piece, is_new: bool) {
        let Piece { corner, size, countdown, times_hit, .. } = *piece;
        let cells = piece.area();
        self.cells = self.cells | cells;
        if size != Size::ONE || countdown.is_some() || times_hit > 0 {
            self.tails = self.tails | (cells - B::only(corner));
            self.details.extend(piece.cells().map(|pos| {
                let to_corner = (corner.row - pos.row, corner.col - pos.col);
                (pos, Detail { to_corner, size, countdown, is_new, times_hit, spare_layers: 0 })
            }));
        }
        if size != Size::ONE {
            let seams = &mut self.rare.get_or_insert_with(|| Box::new(Rare::NONE)).seams;
            seams.rightward = seams.rightward | (cells & cells.at(0, 1));
            seams.downward = seams.downward | (cells & cells.at(1, 0));
        }
        self.set_layers(piece, piece.layers);
        if let Some(rare) = &mut self.rare {
            rare.colors.fill(cells, piece.colors);
        }
    }

    fn set_layers(&mut self, piece: &Piece, layers: u16) {
        let in_planes = layers.min(LAYERS_IN_PLANES);
        self.layers.fill(piece.area(), in_planes as u8);
        if piece.layers > LAYERS_IN_PLANES {
            self.detail_mut(piece.corner).spare_layers = layers - in_planes;
            self.has_spare_layers = true;
        }
    }

    fn detail_mut(&mut self, corner: Pos) -> &mut Detail {
        self.details.entry(corner).or_insert(Detail::PLAIN)
    }

    /// Hurts each piece on `cells` so many times. It must have more layers than that, or be endless.
    #[inline]
    pub fn wear(&mut self, cells: B, times: u32) {
        if times != 1 || self.has_spare_layers || self.traits.counts_hits {
            self.wear_each(cells, times);
        } else if !self.traits.endless {
            self.layers.decrement(cells);
        }
    }

    #[inline(never)]
    fn wear_each(&mut self, cells: B, times: u32) {
        self.corners(cells).for_each(|corner| {
            if !self.traits.endless {
                let piece = self.piece_at(corner);
                self.set_layers(&piece, piece.layers - times as u16);
            }
            if self.traits.counts_hits {
                self.detail_mut(corner).times_hit += times;
            }
        });
    }

    /// Takes a colour from the pieces on `cells`. Their layers are for [`Stack::wear`] to take.
    pub fn lose_color(&mut self, color: Color, cells: B) {
        if let Some(rare) = &mut self.rare {
            let plane = &mut rare.colors.0[usize::from(color.index())];
            *plane = *plane - cells;
        }
    }

    /// Takes away the pieces that lie wholly within `cells`.
    #[inline]
    pub fn remove(&mut self, cells: B) {
        self.layers.fill(cells, 0);
        (self.cells, self.tails) = (self.cells - cells, self.tails - cells);
        if !self.details.is_empty() {
            cells.for_each(|pos| _ = self.details.remove(&pos));
        }
        if let Some(rare) = &mut self.rare {
            rare.colors.fill(cells, 0);
            rare.seams.rightward = rare.seams.rightward - cells;
            rare.seams.downward = rare.seams.downward - cells;
        }
    }

    /// Changes each countdown that has begun, and shows `visit` those that changed, in reading order.
    pub fn change_countdowns(&mut self, by: i16, visit: &mut dyn FnMut(Pos, u16)) {
        for (&pos, detail) in &mut self.details {
            if let (Some(left), (0, 0), false) =
                (&mut detail.countdown, detail.to_corner, detail.is_new)
            {
                let changed = left.saturating_add_signed(by).min(Piece::MAX_COUNTDOWN);
                if std::mem::replace(left, changed) != changed {
                    visit(pos, changed);
                }
            }
        }
    }

    /// Begins the countdowns of the turn's new pieces.
    pub fn begin_countdowns(&mut self) {
        self.details.values_mut().for_each(|detail| detail.is_new = false);
    }

    pub fn least_countdown(&self) -> Option<u16> {
        let corners = self.details.values().filter(|detail| detail.to_corner == (0, 0));
        corners.filter_map(|detail| detail.countdown).min()
    }

    /// Lifts the piece on each `from`, all of which are in `lifted`, and puts it down on `to`.
    pub(super) fn relocate(&mut self, lifted: B, moves: impl Iterator<Item = Swap> + Clone) {
        let (layers, cells) = (self.layers, self.cells);
        let moves = moves.filter(|one| cells.contains(one.from));
        self.layers.fill(lifted, 0);
        let mut details = Vec::new();
        for Swap { from, to } in moves.clone() {
            self.layers.put(to, layers.get(from));
            details.extend(self.details.remove(&from).map(|detail| (to, detail)));
        }
        self.cells = self.layers.nonzero();
        self.details.extend(details);
        if let Some(rare) = &mut self.rare {
            let colors = rare.colors;
            rare.colors.fill(lifted, 0);
            moves.for_each(|Swap { from, to }| rare.colors.put(to, colors.get(from)));
        }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        // A node of the map is at least half full.
        2 * self.details.len() * size_of::<(Pos, Detail)>()
            + self.rare.as_deref().map_or(0, size_of_val)
    }
}
