//! "Firing", "Blasts" and the chain.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::board::{Board, Located, PieceId};
use super::goals::Goal;
use super::level::Level;
use super::positions::{ACROSS, Cells, DOWN, Lean, Pos, along, beside, rectangle};
use super::seeker;
use super::strokes::Strokes;
use super::tiles::{Special, Tile};

pub struct Blast {
    pub at: Pos,
    pub kind: String,
    color: Option<usize>,
    pub cells: Cells,
    pub targets: Vec<Pos>,
}

/// The blasts of one step, on the board as the step found it.
pub struct Firing<'a> {
    pub level: &'a Level,
    pub board: &'a Board,
    unmet: Vec<&'a Goal>,
    lean: Lean,
    pieces_fired: BTreeSet<PieceId>,
    /// The uncovered specials that have not fired, in leaning order.
    unfired: BTreeMap<(i32, i32), (Pos, Special)>,
    pub fired: Vec<Special>,
    pub converted: BTreeMap<Pos, Special>,
    pub strokes: Strokes,
    pub blasts: Vec<Blast>,
}

impl<'a> Firing<'a> {
    pub fn new(level: &'a Level, board: &'a Board, unmet: Vec<&'a Goal>, lean: Lean) -> Self {
        let mut firing = Self {
            level,
            board,
            unmet,
            lean,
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
                self.fire(piece.kind.leaves_blast.as_ref().unwrap(), &piece.cells, None);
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
        let waiting = self.board.locate(|id, kind| {
            kind.leaves_blast.is_some()
                && !kind.endless
                && self.strokes.hurt.contains(&id)
                && self.board.pieces[id].layers == 1
                && !self.pieces_fired.contains(&id)
        });
        let first_cell = |it: &Located| it.cells.iter().map(|&pos| self.lean.order(pos)).min();
        waiting.into_iter().min_by_key(|piece| (piece.kind.index, first_cell(piece)))
    }

    /// Fires a blast from each of the cells, as one.
    pub fn fire(&mut self, kind: &str, origins: &[Pos], color: Option<usize>) {
        let color = if kind == "rainbow" { self.commonest_color() } else { color };
        self.begin(kind, origins, color);
        for &origin in origins {
            self.cover(self.reach(kind, origin));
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
        self.blasts.push(Blast { at, kind, color, cells: Cells::new(), targets: Vec::new() });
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

    /// What a blast covers by its shape alone, holes and cells off the board among it.
    pub fn reach(&self, kind: &str, at @ (row, col): Pos) -> Vec<Pos> {
        let lines = |way, side| (-1..=1).flat_map(move |n| self.line(along(at, side, n), way));
        match kind {
            "row" => self.line(at, ACROSS),
            "column" => self.line(at, DOWN),
            "line_line" => [self.line(at, ACROSS), self.line(at, DOWN)].concat(),
            "line_bomb" => lines(ACROSS, DOWN).chain(lines(DOWN, ACROSS)).collect(),
            "bomb" => rectangle((row - 1, col - 1), 3, 3),
            "bomb_bomb" => rectangle((row - 2, col - 2), 5, 5),
            "seeker" | "seeker_seeker" => beside(at).to_vec(),
            _ => Vec::new(),
        }
    }

    fn line(&self, origin: Pos, way: Pos) -> Vec<Pos> {
        let mut cells = vec![origin];
        for sign in [-1, 1] {
            let onward = (1..).map(|n| along(origin, way, sign * n));
            for pos in onward.take_while(|&pos| self.board.contains(pos)) {
                cells.push(pos);
                if self.board.has_blocker(pos, |kind| kind.stops_blasts) {
                    break;
                }
            }
        }
        cells
    }

    pub fn seek(&mut self) -> Option<Pos> {
        let groups = seeker::groups(self.level, self.board, &self.unmet);
        let target = groups.into_iter().find_map(|mut group| {
            group.sort_by_key(|&pos| self.lean.order(pos));
            group
                .into_iter()
                .rfind(|&pos| !self.strokes.hit.contains(&pos) && seeker::yields(self.board, pos))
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
        if self.level.rules == 2 {
            let tiles = cells.iter().copied().filter(counts_as_matched).collect();
            self.strokes.strike_around(self.board, &tiles);
        }
        self.cover(cells);
    }
}
