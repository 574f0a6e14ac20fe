//! Specials and pieces firing, one after another.

use super::assess::{Chain, Shot};
use crate::engine::grid::{Bitboard, Pos};
use crate::engine::pieces::{BlastKind, CoatFrom, Color, Effect, Piece, Slot, Special, Stroke};
use crate::engine::rules::Switch;

impl<B: Bitboard> Chain<'_, B> {
    /// Fires every special that is hit, and the blasts with which hurt pieces answer at once.
    #[inline]
    pub fn run(&mut self) {
        let mut spent = [B::EMPTY; 2];
        // Each round spends a special or a piece, so there are at most three for each cell.
        loop {
            while let Some(at) = (self.hit & self.armed).first_leaning(self.context.lean) {
                self.armed.flip_if(at, true);
                if let Some(special) = Special::from_code(self.codes.get(at)) {
                    self.count_fired(special);
                    self.fire(at, B::only(at), special.blast(), self.board.color_at(at));
                }
            }
            if self.context.level.plan.blasting_kinds == 0 || !self.fire_a_piece(&mut spent) {
                return;
            }
        }
    }

    /// Returns whether a hurt piece was still to have its turn. `spent` has the cells of the top pieces, and of the marks, that have had it.
    #[inline(never)]
    fn fire_a_piece(&mut self, spent: &mut [B; 2]) -> bool {
        let (pieces, level) = (self.pieces, self.context.level);
        for (stack, kind) in pieces.stacks.iter().zip(&*level.options.kinds) {
            if level.plan.blasting_kinds >> stack.kind.0 & 1 == 0 {
                continue;
            }
            let (is_mark, exposed) = (stack.traits.is_mark, pieces.exposed(stack));
            let spent = &mut spent[usize::from(is_mark)];
            let hurt = (if is_mark { self.hit } else { self.damage.hurt } & exposed) - *spent;
            let Some(pos) = stack.whole(hurt).first_leaning(self.context.lean) else { continue };
            let piece @ Piece { corner: at, size, layers, times_hit, .. } = stack.piece_at(pos);
            *spent = *spent | (piece.area::<B>() & exposed);
            let breaks = layers == 1 && !stack.traits.endless;
            for reaction in kind.reactions.iter().filter(|it| kind.fires_at_once(it)) {
                if let Effect::Blast(kind) = reaction.effect
                    && reaction.answers(times_hit, 1, breaks)
                {
                    self.shoot(Shot { at, size, kind });
                }
            }
            return true;
        }
        false
    }

    /// Fires a piece's blast, unless the turn is spent.
    pub fn shoot(&mut self, Shot { at, size, kind }: Shot) {
        if self.damage.effort < self.effort_for_pieces {
            self.fire(at, B::rectangle(at, size), kind, None);
            if self.context.level.rules().has(Switch::EffortGrowsWithKinds) {
                let further_cells = size.area() as u64 - 1;
                self.damage.effort += further_cells * self.context.effort_of_blast(B::EMPTY);
            }
        }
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
            _ => {
                let reach = self.reach(kind, origin);
                self.blast(at, kind, reach, color, &[]);
            }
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
        self.damage.effort += self.context.effort_of_blast(cells);
        if self.damage.extras.is_some() {
            self.carry_coats(at, cells);
        }
        self.observer.blast(at, kind, cells, targets);
    }

    /// Adds to each coat's set what a blast from `at` carries it to, and forgets the blast's lines.
    #[inline(never)]
    fn carry_coats(&mut self, at: Pos, cells: B) {
        let Some(extras) = &mut self.damage.extras else { return };
        for (kind, coated) in &mut extras.coats {
            let before = *coated;
            match self.pieces.stack(*kind).traits.coats_from {
                CoatFrom::Touching => {}
                _ if before.contains(at) => *coated = before | cells,
                CoatFrom::Crossing => {
                    for &(origin, line) in
                        extras.lines.iter().filter(|(_, line)| line.meets(before))
                    {
                        *coated = *coated | beyond(before, origin, line & cells);
                    }
                }
                CoatFrom::Start => {}
            }
        }
        extras.lines.clear();
    }

    /// A rainbow's blast, which covers `origin` and every tile of `color`.
    pub fn take_color(&mut self, at: Pos, origin: B, kind: BlastKind, color: Option<Color>) {
        let tiles = color.map_or(B::EMPTY, |color| self.board.tiles_of(color));
        self.blast(at, kind, tiles | origin, color, &[]);
        self.strike_beside(tiles);
    }

    fn strike_beside(&mut self, taken: B) {
        if self.context.level.rules().has(Switch::RainbowsStrikeBeside) {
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
        let mut cells = origin.with_neighbours();
        let (mut targets, mut found) = ([at; TARGETS], 0);
        while found < TARGETS
            && let Some(target) = self.target(at, cells, color)
        {
            cells = cells | self.reach(payload, B::only(target));
            targets[found] = target;
            found += 1;
        }
        self.blast(at, kind, cells, color, &targets[..found]);
    }

    /// Where a seeker from `at` flies next, having covered `covered`.
    #[inline(never)]
    fn target(&mut self, at: Pos, covered: B, color: Option<Color>) -> Option<Pos> {
        if self.aims.is_empty() {
            self.aims = self.board.seeker_aims(self.pieces, self.context);
        }
        let coats = self.damage.extras.iter().flat_map(|extras| &extras.coats);
        let carries = |coat| coats.clone().any(|(kind, set)| *kind == coat && set.contains(at));
        let prey = self.prey(covered, color);
        let mut aims = self.aims.iter().filter(|aim| aim.coat.is_none_or(carries));
        aims.find_map(|aim| {
            ((aim.cells | (aim.prey & prey)) - self.hit - covered).last_leaning(self.context.lean)
        })
    }

    /// The cells on which a blast would hurt a piece that neither it nor an earlier stroke has hurt.
    fn prey(&self, covered: B, color: Option<Color>) -> B {
        let pieces = self.pieces;
        let mut prey = pieces.masks.hurt_by[Stroke::Blast as usize];
        if pieces.masks.has_colour_sensitive {
            for stack in pieces.stacks.iter().filter(|stack| stack.traits.is_colour_sensitive()) {
                prey = prey | pieces.hurt_by(stack, Stroke::Blast, color);
            }
        }
        let mut taken = self.damage.hurt | (prey & covered);
        for stack in &pieces.stacks {
            if stack.has_large_pieces() && stack.traits.slot != Slot::Buried {
                let exposed = pieces.exposed(stack);
                taken = taken | (stack.whole(taken & exposed) & exposed);
            }
        }
        prey - taken
    }

    /// What a blast of a fixed shape covers from each of `origin`.
    fn reach(&mut self, kind: BlastKind, origin: B) -> B {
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
        let mut add = |origin, whole, way| {
            let line = self.line(origin, whole, way, stoppers);
            cells = cells | line;
            if let Some(extras) = self.damage.extras.as_mut().filter(|it| !it.coats.is_empty()) {
                extras.lines.push((origin, line));
            }
        };
        across.for_each(|pos| add(pos, B::row(pos.row), (0, 1)));
        down.for_each(|pos| add(pos, B::column(pos.col), (1, 0)));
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

/// The cells of a row or column that are at or beyond one of `crossed`, seen from its origin.
fn beyond<B: Bitboard>(crossed: B, origin: Pos, line: B) -> B {
    let [start, end] = [0, i32::from(B::SIDE) - 1].map(|edge| Pos::new(edge, edge));
    let up_to = |pos: Pos| B::rectangle(start, start.size_up_to(pos));
    let on_from = |pos: Pos| B::rectangle(pos, pos.size_up_to(end));
    let crossed = crossed & line;
    let back = (crossed & up_to(origin)).last().map_or(B::EMPTY, up_to);
    let on = (crossed & on_from(origin)).first().map_or(B::EMPTY, on_from);
    line & (back | on)
}
