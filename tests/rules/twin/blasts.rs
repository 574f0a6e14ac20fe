//! "Firing", and the chain.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::board::{Board, Located, Piece, PieceId};
use super::earlier_seekers;
use super::goals::Goal;
use super::level::Level;
use super::matches::Match;
use super::positions::{ACROSS, Cells, DOWN, Lean, Pos, along, beside, rectangle};
use super::reached::reached;
use super::state::State;
use super::strokes::Strokes;
use super::tiles::{Special, Tile};

pub struct Blast {
    pub at: Pos,
    pub kind: String,
    pub color: Option<usize>,
    /// How many cells it fires from.
    origins: usize,
    pub cells: Cells,
    /// Each half of each of its lines, from the origin outward.
    pub rays: Vec<Vec<Pos>>,
    pub targets: Vec<Pos>,
}

/// The blasts of one step, on the board as the step found it.
pub struct Firing<'a> {
    pub level: &'a Level,
    pub board: &'a Board,
    pub matches: &'a [Match],
    pub unmet: Vec<&'a Goal>,
    lean: Lean,
    /// What the turn could still add to the effort when the step began.
    effort_left: usize,
    pieces_fired: BTreeSet<PieceId>,
    /// The uncovered specials that have not fired, in leaning order.
    unfired: BTreeMap<(i32, i32), (Pos, Special)>,
    pub fired: Vec<Special>,
    pub combination: Option<String>,
    pub converted: BTreeMap<Pos, Special>,
    pub strokes: Strokes,
    pub blasts: Vec<Blast>,
}

impl<'a> Firing<'a> {
    pub fn new(state: &'a State, board: &'a Board, matches: &'a [Match]) -> Self {
        let mut firing = Self {
            level: &state.level,
            board,
            matches,
            unmet: state.unmet_goals(),
            lean: state.lean,
            effort_left: state.effort_left(),
            combination: None,
            pieces_fired: BTreeSet::new(),
            unfired: BTreeMap::new(),
            fired: Vec::new(),
            converted: BTreeMap::new(),
            strokes: Strokes::default(),
            blasts: Vec::new(),
        };
        for pos in board.select(|_, cell| cell.uncovered_special().is_some()) {
            firing.arm(pos, board[pos].special.unwrap());
        }
        firing
    }

    pub fn chain(&mut self) {
        loop {
            if let Some((at, special)) = self.next_special() {
                self.count_as_fired(at);
                self.fire(special.name(), &[at], self.board.color(at));
            } else if let Some(piece) = self.next_piece() {
                self.pieces_fired.insert(piece.id);
                for blast in self.blasts_at_once(piece.id) {
                    self.fire_for_piece(blast, &piece.cells);
                }
            } else {
                return;
            }
        }
    }

    fn next_special(&self) -> Option<(Pos, Special)> {
        self.unfired.values().copied().find(|(pos, _)| self.strokes.hit.contains(pos))
    }

    /// Has the special fire in the chain, once its cell is hit.
    pub fn arm(&mut self, pos: Pos, special: Special) {
        self.unfired.insert(self.lean.order(pos), (pos, special));
    }

    pub fn count_as_fired(&mut self, pos: Pos) {
        let (_, special) = self.unfired.remove(&self.lean.order(pos)).unwrap();
        self.fired.push(special);
    }

    fn next_piece(&self) -> Option<Located> {
        let waiting = self.board.locate(|id, _| {
            self.strokes.hurt.contains_key(&id)
                && !self.pieces_fired.contains(&id)
                && !self.blasts_at_once(id).is_empty()
        });
        let first_cell = |it: &Located| it.cells.iter().map(|&pos| self.lean.order(pos)).min();
        waiting.into_iter().min_by_key(|piece| (piece.kind.index, first_cell(piece)))
    }

    /// Those of a piece that is hurt.
    fn blasts_at_once(&self, id: PieceId) -> Vec<&'a str> {
        let Piece { kind, layers, times_hit, .. } = &self.board.pieces[id];
        let breaks = *layers == 1 && !kind.endless;
        (kind.reactions.iter())
            .filter(|it| it.on == "break" && breaks || it.is_on_hits(*times_hit, times_hit + 1))
            .filter_map(|it| {
                kind.blast_at_once(it).inspect(|_| _ = reached(true, "at_once", &it.on))
            })
            .collect()
    }

    pub fn fire_for_piece(&mut self, kind: &str, cells: &[Pos]) {
        let is_spent = self.level.rules >= 3 && self.effort() >= self.effort_left;
        if !reached(is_spent, "stopped", "blast_when_spent") {
            self.fire(kind, cells, None);
        }
    }

    pub fn effort(&self) -> usize {
        let of_firing = |blast: &Blast| match self.level.rules {
            1 | 2 => 100,
            _ => (100 + 10 * self.level.declared_kinds().len()) * blast.origins,
        };
        self.blasts.iter().map(|blast| of_firing(blast) + blast.cells.len()).sum()
    }

    /// Fires a blast from each of the cells, as one.
    pub fn fire(&mut self, kind: &str, origins: &[Pos], color: Option<usize>) {
        let color = if kind == "rainbow" { self.commonest_color() } else { color };
        self.begin(kind, origins, color);
        self.blasts.last_mut().unwrap().origins = origins.len();
        for &origin in origins {
            self.cover_shape(kind, origin);
        }
        match kind {
            "seeker" => _ = self.seek(),
            "seeker_seeker" => (0..3).for_each(|_| _ = self.seek()),
            "rainbow" => self.take_color(color),
            "rainbow_rainbow" => self.take(self.board.select(|_, _| true)),
            _ => {}
        }
    }

    /// Starts a blast at the first of the cells, which covers them all.
    pub fn begin(&mut self, kind: &str, cells: &[Pos], color: Option<usize>) {
        let (at, kind) = (cells[0], kind.into());
        let (rays, targets) = Default::default();
        self.blasts.push(Blast { at, kind, color, origins: 1, cells: Cells::new(), rays, targets });
        self.cover(cells.to_vec());
    }

    /// Adds cells to the latest blast.
    pub fn cover(&mut self, cells: Vec<Pos>) {
        let blast = self.blasts.last_mut().unwrap();
        for pos in cells.into_iter().filter(|&pos| self.board[pos].tile != Tile::Hole) {
            blast.cells.insert(pos);
            self.strokes.hit(self.board, pos, "blast", blast.color);
        }
    }

    /// Adds what a kind of blast covers from a cell by its shape alone.
    pub fn cover_shape(&mut self, kind: &str, at @ (row, col): Pos) {
        match kind {
            "row" => self.cover_line(at, ACROSS),
            "column" => self.cover_line(at, DOWN),
            "line_line" => [ACROSS, DOWN].into_iter().for_each(|way| self.cover_line(at, way)),
            "line_bomb" => (-1..=1).for_each(|n| {
                self.cover_line(along(at, DOWN, n), ACROSS);
                self.cover_line(along(at, ACROSS, n), DOWN);
            }),
            "bomb" => self.cover(rectangle((row - 1, col - 1), 3, 3)),
            "bomb_bomb" => self.cover(rectangle((row - 2, col - 2), 5, 5)),
            "seeker" | "seeker_seeker" => self.cover(beside(at).to_vec()),
            _ => {}
        }
    }

    fn cover_line(&mut self, origin: Pos, way: Pos) {
        for sign in [-1, 1] {
            let mut ray = vec![origin];
            let onward = (1..).map(|n| along(origin, way, sign * n));
            for pos in onward.take_while(|&pos| self.board.contains(pos)) {
                ray.push(pos);
                if self.board.thing_has(pos, |kind| kind.stops_blasts) {
                    break;
                }
            }
            self.cover(ray.clone());
            self.blasts.last_mut().unwrap().rays.push(ray);
        }
    }

    pub fn seek(&mut self) -> Option<Pos> {
        let groups = match self.level.rules {
            1 | 2 => earlier_seekers::groups(self.level, self.board, &self.unmet),
            _ => self.seeker_groups(),
        };
        let target = groups.into_iter().find_map(|(name, mut group)| {
            group.retain(|pos| !self.strokes.hit.contains(pos));
            reached(!group.is_empty(), "sought", name);
            group.into_iter().max_by_key(|&pos| self.lean.order(pos))
        })?;
        self.blasts.last_mut().unwrap().targets.push(target);
        self.cover(vec![target]);
        Some(target)
    }

    pub fn commonest_color(&self) -> Option<usize> {
        let is_left = |pos: &Pos| !self.strokes.hit.contains(pos);
        let left = |color| self.board.showing(color).into_iter().filter(is_left).count();
        let (count, Reverse(color)) = (0..8).map(|color| (left(color), Reverse(color))).max()?;
        (count > 0).then_some(color)
    }

    pub fn take_color(&mut self, color: Option<usize>) {
        if let Some(color) = color {
            self.take(self.board.showing(color));
        }
    }

    /// Covers cells as a rainbow does.
    fn take(&mut self, cells: Vec<Pos>) {
        let counts_as_matched =
            |pos: &Pos| self.board.color(*pos).is_some() && !self.board[*pos].is_covered();
        if self.level.rules >= 2 {
            let tiles = cells.iter().copied().filter(counts_as_matched).collect();
            self.strokes.strike_around(self.board, &tiles);
        }
        self.cover(cells);
    }
}
