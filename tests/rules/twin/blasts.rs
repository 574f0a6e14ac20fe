//! "Firing" and "Combinations".

use std::cmp::Reverse;

use super::board::{Board, Cells, Piece, Pos, Special, beside};
use super::goals::Goal;
use super::seeker;

pub struct Blast {
    pub at: Pos,
    pub kind: String,
    pub cells: Cells,
    pub targets: Vec<Pos>,
}

/// The blasts of one step, and the cells hit so far.
pub struct Firing<'a> {
    board: &'a mut Board,
    unmet: &'a [Goal],
    fired: Cells,
    pub hit: Cells,
    pub blasts: Vec<Blast>,
}

impl<'a> Firing<'a> {
    pub fn new(board: &'a mut Board, unmet: &'a [Goal], hit: Cells) -> Self {
        Self { board, unmet, fired: Cells::new(), hit, blasts: Vec::new() }
    }

    pub fn hammer(&mut self, at: Pos) {
        self.begin(at, "hammer");
    }

    /// The tiles have been exchanged already.
    pub fn combination(&mut self, from: Pos, to: Pos) {
        match (self.board[from].special, self.board[to].special) {
            (Some(a), Some(b)) => self.two_specials(from, to, a, b),
            (Some(_), None) => self.rainbow_and_plain(from, to),
            (None, _) => self.rainbow_and_plain(to, from),
        }
    }

    pub fn chain(&mut self) {
        while let Some((at, special)) = self.next_to_fire() {
            self.fired.insert(at);
            self.begin(at, special.name());
            match special {
                Special::Row | Special::Column | Special::Bomb => self.cover_as(special, at),
                Special::Seeker => {
                    self.cover(beside(at));
                    self.seek();
                }
                Special::Rainbow => {
                    if let Some(color) = self.commonest_color() {
                        self.cover(self.board.holding(color));
                    }
                }
            }
        }
    }

    fn next_to_fire(&self) -> Option<(Pos, Special)> {
        self.hit.iter().find_map(|&pos| {
            let special = self.board[pos].special?;
            (self.board[pos].locks == 0 && !self.fired.contains(&pos)).then_some((pos, special))
        })
    }

    fn commonest_color(&self) -> Option<Piece> {
        let not_hit = |color| {
            self.board.select(|pos, cell| cell.color() == Some(color) && !self.hit.contains(&pos))
        };
        let (count, Reverse(color)) =
            (0..8).map(|color| (not_hit(color).len(), Reverse(color))).max()?;
        (count > 0).then_some(Piece::Color(color))
    }

    fn rainbow_and_plain(&mut self, rainbow: Pos, plain: Pos) {
        self.fired.insert(rainbow);
        self.begin(rainbow, "rainbow");
        self.cover(self.board.holding(self.board[plain].piece));
    }

    fn two_specials(&mut self, from: Pos, to: Pos, at_from: Special, at_to: Special) {
        let mut pair = [(at_from, from), (at_to, to)];
        pair.sort_by_key(|&(special, _)| special as u8);
        let [(lesser, lesser_at), (greater, _)] = pair;
        self.fired.extend([from, to]);
        self.begin(to, &format!("{}_{}", lesser.sort(), greater.sort()));
        self.cover([from]);
        match (lesser.sort(), greater.sort()) {
            ("line", "line") => self.cover_near(to, |rows, cols| rows == 0 || cols == 0),
            ("line", "bomb") => self.cover_near(to, |rows, cols| rows <= 1 || cols <= 1),
            ("bomb", "bomb") => self.cover_near(to, |rows, cols| rows <= 2 && cols <= 2),
            ("seeker", "seeker") => {
                self.cover(beside(to));
                for _ in 0..3 {
                    self.seek();
                }
            }
            (_, "seeker") => {
                self.cover(beside(to));
                if let Some(target) = self.seek() {
                    self.cover_as(lesser, target);
                }
            }
            ("rainbow", "rainbow") => self.cover_near(to, |_, _| true),
            _ => self.spread(lesser, lesser_at),
        }
    }

    /// A rainbow gives the special at `origin` to every plain tile of its colour.
    fn spread(&mut self, special: Special, origin: Pos) {
        self.fired.remove(&origin);
        let tiles = self.board.holding(self.board[origin].piece);
        for &pos in &tiles {
            if self.board[pos].is_plain() {
                self.board[pos].special = Some(match special.sort() {
                    "line" if (pos.0 + pos.1) % 2 == 0 => Special::Row,
                    "line" => Special::Column,
                    _ => special,
                });
            }
        }
        self.cover(tiles);
    }

    fn begin(&mut self, at: Pos, kind: &str) {
        self.blasts.push(Blast { at, kind: kind.into(), cells: Cells::new(), targets: Vec::new() });
        self.cover([at]);
    }

    /// Adds cells to the latest blast.
    fn cover(&mut self, cells: impl IntoIterator<Item = Pos>) {
        for pos in cells.into_iter().filter(|&pos| self.board[pos].piece != Piece::Hole) {
            self.blasts.last_mut().unwrap().cells.insert(pos);
            self.hit.insert(pos);
        }
    }

    /// Covers cells by how many rows and columns they are from `center`.
    fn cover_near(&mut self, center: Pos, reaches: fn(i32, i32) -> bool) {
        let near = |(row, col): Pos| reaches((row - center.0).abs(), (col - center.1).abs());
        self.cover(self.board.select(|pos, _| near(pos)));
    }

    fn cover_as(&mut self, line_or_bomb: Special, at: Pos) {
        match line_or_bomb {
            Special::Row => self.cover_near(at, |rows, _| rows == 0),
            Special::Column => self.cover_near(at, |_, cols| cols == 0),
            _ => self.cover_near(at, |rows, cols| rows <= 1 && cols <= 1),
        }
    }

    fn seek(&mut self) -> Option<Pos> {
        let target = seeker::target(self.board, self.unmet, &self.hit)?;
        self.blasts.last_mut().unwrap().targets.push(target);
        self.cover([target]);
        Some(target)
    }
}
