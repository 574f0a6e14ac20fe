//! Specials firing: alone, in chains and in combinations.

use super::board::Pieces;
use super::planes::Planes;
use super::step::Context;
use super::{Bitboard, Board, Color, Observer, Pos, Special, SpecialFamily, Swap, named};

named! {
    pub enum BlastKind {
        Row = "row",
        Column = "column",
        Bomb = "bomb",
        Seeker = "seeker",
        Rainbow = "rainbow",
        Hammer = "hammer",
        LineLine = "line_line",
        LineBomb = "line_bomb",
        LineSeeker = "line_seeker",
        LineRainbow = "line_rainbow",
        BombBomb = "bomb_bomb",
        BombSeeker = "bomb_seeker",
        BombRainbow = "bomb_rainbow",
        SeekerSeeker = "seeker_seeker",
        SeekerRainbow = "seeker_rainbow",
        RainbowRainbow = "rainbow_rainbow",
    }
}

/// The blasts of one step. The board stays as it is until all have fired.
pub(super) struct Chain<'a, B, O> {
    pub board: &'a Board<B>,
    pub pieces: &'a Pieces<B>,
    pub context: Context<'a>,
    pub observer: &'a mut O,
    pub hit: B,
    /// The board's marks, and those of the specials that a rainbow makes for this step only.
    marks: Planes<B, 3>,
    /// The specials that will fire if they are hit.
    armed: B,
}

impl<'a, B: Bitboard, O: Observer> Chain<'a, B, O> {
    pub fn new(
        board: &'a Board<B>,
        pieces: &'a Pieces<B>,
        context: Context<'a>,
        observer: &'a mut O,
        hit: B,
    ) -> Self {
        let armed = pieces.specials() - pieces.locks.nonzero();
        Self { board, pieces, context, observer, hit, marks: pieces.marks, armed }
    }

    /// Fires every special that is hit, and returns all the cells that end up hit.
    #[inline]
    pub fn run(mut self) -> B {
        // Each round disarms one special, so there are at most as many rounds as cells.
        while let Some(at) = (self.hit & self.armed).first() {
            self.armed.flip_if(at, true);
            if let Some(special) = Special::from_code(self.marks.get(at)) {
                self.fire(at, special);
            }
        }
        self.hit
    }

    pub fn blast(&mut self, at: Pos, kind: BlastKind, reach: B, targets: &[Pos]) {
        let cells = (reach | B::only(at)) & self.board.cells;
        self.hit = self.hit | cells;
        self.observer.blast(at, kind, cells, targets);
    }

    fn fire(&mut self, at: Pos, special: Special) {
        match special {
            Special::Row => self.blast(at, BlastKind::Row, reach(special, at), &[]),
            Special::Column => self.blast(at, BlastKind::Column, reach(special, at), &[]),
            Special::Bomb => self.blast(at, BlastKind::Bomb, reach(special, at), &[]),
            Special::Seeker => self.seek::<1>(at, BlastKind::Seeker, B::only),
            Special::Rainbow => self.blast(at, BlastKind::Rainbow, self.commonest_color(), &[]),
        }
    }

    /// The tiles of the colour that has most left to hit.
    fn commonest_color(&self) -> B {
        let mut best = (0, B::EMPTY);
        for tiles in Color::all().map(|color| self.board.tiles_of(color)) {
            let left = (tiles - self.hit).count();
            if left > best.0 {
                best = (left, tiles);
            }
        }
        best.1
    }

    /// Hits the cells beside `at`, then what `payload` covers from each of `TARGETS` targets.
    fn seek<const TARGETS: usize>(&mut self, at: Pos, kind: BlastKind, payload: impl Fn(Pos) -> B) {
        let mut cells = B::only(at).with_neighbours();
        let (mut targets, mut found) = ([at; TARGETS], 0);
        while found < TARGETS
            && let Some(target) = self.seeker_target(self.hit | cells)
        {
            cells = cells | payload(target);
            targets[found] = target;
            found += 1;
        }
        self.blast(at, kind, cells, &targets[..found]);
    }

    /// Fires the two tiles that `swap` has just exchanged, if they make a combination.
    pub fn combine(&mut self, Swap { from, to }: Swap) {
        let board = self.board;
        match (board.special_at(from), board.special_at(to)) {
            (Some(Special::Rainbow), Some(Special::Rainbow)) => {
                self.spend(from, to);
                self.blast(to, BlastKind::RainbowRainbow, board.cells, &[]);
            }
            (Some(Special::Rainbow), _) => self.spread_rainbow(from, to, to),
            (_, Some(Special::Rainbow)) => self.spread_rainbow(to, from, to),
            (Some(first), Some(second)) => {
                self.spend(from, to);
                self.fire_pair(to, first, second);
            }
            _ => {}
        }
    }

    fn spend(&mut self, from: Pos, to: Pos) {
        self.armed = self.armed - B::only(from) - B::only(to);
    }

    /// Each of these blasts covers the cells beside `at`, and so the other swapped cell.
    fn fire_pair(&mut self, at: Pos, first: Special, second: Special) {
        let cross = B::row(at.row) | B::column(at.col);
        let carried = if first == Special::Seeker { second } else { first };
        match (first.sort(), second.sort()) {
            (SpecialFamily::Seeker, SpecialFamily::Seeker) => {
                self.seek::<3>(at, BlastKind::SeekerSeeker, B::only)
            }
            (SpecialFamily::Seeker, SpecialFamily::Bomb)
            | (SpecialFamily::Bomb, SpecialFamily::Seeker) => {
                self.seek::<1>(at, BlastKind::BombSeeker, |target| reach(carried, target));
            }
            (SpecialFamily::Seeker, _) | (_, SpecialFamily::Seeker) => {
                self.seek::<1>(at, BlastKind::LineSeeker, |target| reach(carried, target));
            }
            (SpecialFamily::Line, SpecialFamily::Line) => {
                self.blast(at, BlastKind::LineLine, cross, &[])
            }
            (SpecialFamily::Bomb, SpecialFamily::Bomb) => {
                let five_by_five = B::only(at).with_surroundings().with_surroundings();
                self.blast(at, BlastKind::BombBomb, five_by_five, &[]);
            }
            _ => self.blast(at, BlastKind::LineBomb, cross.with_neighbours(), &[]),
        }
    }

    /// A rainbow swapped with `partner`, which is not a rainbow.
    fn spread_rainbow(&mut self, rainbow: Pos, partner: Pos, centre: Pos) {
        let Some(color) = self.board.color_at(partner) else { return };
        let tiles = self.board.tiles_of(color);
        self.armed.set(rainbow, false);
        let Some(special) = self.board.special_at(partner) else {
            return self.blast(rainbow, BlastKind::Rainbow, tiles, &[]);
        };
        let plain = tiles - self.marks.nonzero() - self.pieces.locks.nonzero();
        plain.for_each(|pos| {
            let copy = match special.sort() {
                SpecialFamily::Line if (pos.row + pos.col) % 2 == 0 => Special::Row,
                SpecialFamily::Line => Special::Column,
                _ => special,
            };
            self.marks.put(pos, copy.code());
        });
        self.armed = self.armed | plain;
        let kind = match special.sort() {
            SpecialFamily::Line => BlastKind::LineRainbow,
            SpecialFamily::Bomb => BlastKind::BombRainbow,
            _ => BlastKind::SeekerRainbow,
        };
        self.blast(centre, kind, tiles | B::only(rainbow), &[]);
    }
}

/// What a line or a bomb covers from `at`.
fn reach<B: Bitboard>(special: Special, at: Pos) -> B {
    match special {
        Special::Row => B::row(at.row),
        Special::Column => B::column(at.col),
        _ => B::only(at).with_surroundings(),
    }
}
