//! Specials and pieces firing, one after another.

use super::assess::Chain;
use crate::engine::grid::{Bitboard, Pos};
use crate::engine::level::Rules;
use crate::engine::pieces::{BlastKind, Color, Kind, Leaves, Special};

const EFFORT_A_BLAST: u64 = 100;

impl<B: Bitboard> Chain<'_, B> {
    /// Fires every special that is hit, and every piece that breaks with a blast.
    #[inline]
    pub fn run(&mut self) {
        let mut exploded = B::EMPTY;
        // Each round spends a special or a piece, so there are at most two for each cell.
        loop {
            while let Some(at) = (self.hit & self.armed).first_leaning(self.context.lean) {
                self.armed.flip_if(at, true);
                if let Some(special) = Special::from_code(self.marks.get(at)) {
                    self.count_fired(special);
                    self.fire(at, B::only(at), special.blast(), self.board.color_at(at));
                }
            }
            if self.pieces.stacks.len() == Kind::BUILT_IN.len()
                || !self.explode_a_piece(&mut exploded)
            {
                return;
            }
        }
    }

    /// Returns whether there was one. `spent` has the cells on which the top piece has fired.
    fn explode_a_piece(&mut self, spent: &mut B) -> bool {
        let pieces = self.pieces;
        for (stack, kind) in pieces.stacks.iter().zip(&*self.context.level.options.kinds) {
            let Some(Leaves::Blast(blast)) = kind.leaves else { continue };
            if !stack.cells.meets(self.damage.hurt) {
                continue;
            }
            let breaking = stack.breaking((self.damage.hurt & pieces.exposed(stack)) - *spent);
            if let Some(pos) = stack.whole(breaking).first_leaning(self.context.lean) {
                let piece = stack.piece_at(pos);
                let cells = B::rectangle(piece.corner, piece.size);
                *spent = *spent | (cells & pieces.exposed(stack));
                self.fire(piece.corner, cells, blast, None);
                return true;
            }
        }
        false
    }

    /// Fires a blast that needs no partner, from each of `origin`.
    pub fn fire(&mut self, at: Pos, origin: B, kind: BlastKind, color: Option<Color>) {
        match kind {
            BlastKind::Seeker => self.seek::<1>(at, origin, kind, BlastKind::Hammer, color),
            BlastKind::SeekerSeeker => self.seek::<3>(at, origin, kind, BlastKind::Hammer, None),
            BlastKind::Rainbow => self.take_color(at, origin, kind, self.commonest_color()),
            BlastKind::RainbowRainbow => {
                self.blast(at, kind, self.board.cells, None, &[]);
                self.strike_beside(self.board.colored);
            }
            _ => self.blast(at, kind, self.reach(kind, origin), color, &[]),
        }
    }

    pub fn blast(
        &mut self,
        at: Pos,
        kind: BlastKind,
        reach: B,
        color: Option<Color>,
        targets: &[Pos],
    ) {
        let cells = (reach | B::only(at)) & self.board.cells;
        self.strike_by_blast(cells, color);
        if let Some(extras) = &mut self.damage.extras {
            extras.effort += EFFORT_A_BLAST + u64::from(cells.count());
            for (_, coated) in extras.coats.iter_mut().filter(|(_, coated)| coated.contains(at)) {
                *coated = *coated | cells;
            }
        }
        self.observer.blast(at, kind, cells, targets);
    }

    /// A rainbow's blast, which covers `origin` and every tile of `color`.
    pub fn take_color(&mut self, at: Pos, origin: B, kind: BlastKind, color: Option<Color>) {
        let tiles = color.map_or(B::EMPTY, |color| self.board.tiles_of(color));
        self.blast(at, kind, tiles | origin, color, &[]);
        self.strike_beside(tiles);
    }

    fn strike_beside(&mut self, taken: B) {
        if self.context.level.rules() != Rules::One {
            self.strike_as_a_match(taken - self.pieces.masks.covers, false);
        }
    }

    /// The colour that has most tiles left to hit.
    pub fn commonest_color(&self) -> Option<Color> {
        if (self.board.colored - self.hit).is_empty() {
            return None;
        }
        let mut best = (0, None);
        for color in Color::all() {
            let left = (self.board.tiles_of(color) - self.hit).count();
            if left > best.0 {
                best = (left, Some(color));
            }
        }
        best.1
    }

    /// Hits the cells beside `origin`, then what `payload` covers from each of `TARGETS` targets.
    pub fn seek<const TARGETS: usize>(
        &mut self,
        at: Pos,
        origin: B,
        kind: BlastKind,
        payload: BlastKind,
        color: Option<Color>,
    ) {
        if self.aims.is_empty() {
            self.aims = self.board.seeker_aims(self.pieces, self.context);
        }
        let mut cells = origin.with_neighbours();
        let (mut targets, mut found) = ([at; TARGETS], 0);
        while found < TARGETS
            && let Some(target) = self
                .aims
                .iter()
                .find_map(|&aim| (aim - self.hit - cells).last_leaning(self.context.lean))
        {
            cells = cells | self.reach(payload, B::only(target));
            targets[found] = target;
            found += 1;
        }
        self.blast(at, kind, cells, color, &targets[..found]);
    }

    /// What a blast of a fixed shape covers from each of `origin`.
    fn reach(&self, kind: BlastKind, origin: B) -> B {
        let (across, down) = match kind {
            BlastKind::Bomb => return origin.with_surroundings(),
            BlastKind::BombBomb => return origin.with_surroundings().with_surroundings(),
            BlastKind::Row => (origin, B::EMPTY),
            BlastKind::Column => (B::EMPTY, origin),
            BlastKind::LineLine => (origin, origin),
            BlastKind::LineBomb => (
                origin | origin.at(1, 0) | origin.at(-1, 0),
                origin | origin.at(0, 1) | origin.at(0, -1),
            ),
            _ => return origin,
        };
        let stoppers = self.pieces.having(|traits| traits.stops_blasts);
        let mut cells = B::EMPTY;
        across.for_each(|pos| cells = cells | self.line(pos, B::row(pos.row), (0, 1), stoppers));
        down.for_each(|pos| cells = cells | self.line(pos, B::column(pos.col), (1, 0), stoppers));
        cells
    }

    /// The part of `whole` that a line reaches from `origin`, which may be just off the board.
    #[inline]
    fn line(&self, origin: Pos, whole: B, (down, right): (i32, i32), stoppers: B) -> B {
        if !whole.meets(stoppers) {
            return whole;
        }
        let [first, last] = [-1, 1].map(|way| {
            let onward = |pos: &Pos| {
                Some(pos.offset((way * down, way * right)))
                    .filter(|&pos| self.board.size.contains(pos))
            };
            let passed = std::iter::successors(onward(&origin), |pos| {
                onward(pos).filter(|_| !stoppers.contains(*pos))
            });
            passed.last().unwrap_or(origin)
        });
        B::rectangle(first, first.size_up_to(last))
    }
}
