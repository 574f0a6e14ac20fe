//! "Seekers": the groups of cells from which a seeker takes its target.

use super::blasts::Firing;
use super::board::Cell;
use super::coats;
use super::entries::Entry;
use super::goals::{Goal, Subject, lacks_coat};
use super::kinds::{Kind, Slot};
use super::positions::{Cells, Pos};
use super::reached::reached;
use super::strokes::would_hurt;
use super::tiles::Tile;

/// The name is for a test's coverage.
pub type Group = (&'static str, Vec<Pos>);

impl Firing<'_> {
    /// Those of the latest blast.
    pub fn seeker_groups(&self) -> Vec<Group> {
        let mut groups = Vec::new();
        for goal in &self.unmet {
            groups.extend(self.groups_of_goal(goal));
            if goal.count.is_some() {
                let sources = self.sources(goal).into_iter();
                groups.push(("source", sources.flat_map(|kind| self.targets(kind)).collect()));
            }
        }
        let mut last = [
            ("blocker", self.obstacles(|_, cell| cell.is_blocker())),
            ("tile", self.tiles(|_, _| true)),
        ];
        if self.unmet.iter().any(|goal| matches!(goal.subject, Subject::Score)) {
            last.reverse();
        }
        groups.extend(last);
        groups
    }

    fn tiles(&self, test: impl Fn(Pos, &Cell) -> bool) -> Vec<Pos> {
        self.board.select(|pos, cell| cell.is_exposed() && test(pos, cell))
    }

    /// The kind of the cell's top piece, if the cell is prey.
    fn prey(&self, pos: Pos) -> Option<&Kind> {
        let id = self.board[pos].top_piece()?;
        let (piece, color) = (&self.board.pieces[id], self.blasts.last().unwrap().color);
        let is_prey = would_hurt(piece, "blast", color) && !self.strokes.hurt.contains_key(&id);
        let was_prey_under_rules_2 =
            piece.kind.way("blast").is_some() && !self.strokes.hit.contains(&pos);
        reached(was_prey_under_rules_2 && !is_prey, "mend", "no_prey");
        is_prey.then_some(&piece.kind)
    }

    fn obstacles(&self, test: impl Fn(Pos, &Cell) -> bool) -> Vec<Pos> {
        self.board
            .select(|pos, cell| test(pos, cell) && self.prey(pos).is_some_and(|it| !it.endless))
    }

    fn targets(&self, kind: &Kind) -> Vec<Pos> {
        if kind.slot == Slot::Mark {
            return self.tiles(|pos, _| self.board.has_kind(pos, kind));
        }
        self.board.select(|pos, _| self.prey(pos).is_some_and(|top| top.index == kind.index))
    }

    fn groups_of_goal(&self, goal: &Goal) -> Vec<Group> {
        let (level, board) = (self.level, self.board);
        match &goal.subject {
            &Subject::Color(color) => {
                let shows_it = |pos| board.color(pos) == Some(color);
                vec![
                    ("color", self.tiles(|pos, _| shows_it(pos))),
                    (
                        "over_a_color",
                        self.obstacles(|pos, cell| cell.is_covered() && shows_it(pos)),
                    ),
                ]
            }
            Subject::Pieces(kind) | Subject::Layers(kind) if kind.slot == Slot::Buried => {
                let items =
                    || level.by_chance.iter().filter(|it| it.piece.kind.index == kind.index);
                let may_hide_one = |pos| items().any(|item| item.is_within(level, pos));
                let over = |test: &dyn Fn(Pos) -> bool| {
                    self.obstacles(|pos, cell| cell.has(Slot::Floor) && test(pos))
                };
                vec![
                    ("over_the_buried", over(&|pos| board.has_kind(pos, kind))),
                    ("over_a_secret", over(&may_hide_one)),
                ]
            }
            Subject::Pieces(kind) | Subject::Layers(kind) => self.groups_of_kind(kind),
            Subject::Drops => self.groups_of_way(&board.holding(Tile::Drop), &level.flow.exits),
            Subject::Coat(coat) => {
                let at = self.blasts.last().unwrap().at;
                let lays_it = coat.coats.as_deref() != Some("touching")
                    && coats::carried(coat, board, self.matches, &self.blasts).contains(&at);
                let remains = |pos| lacks_coat(board, pos, coat);
                vec![
                    (
                        "coat",
                        self.tiles(|pos, cell| lays_it && remains(pos) && !cell.has(Slot::Floor)),
                    ),
                    ("against_a_coat", self.obstacles(|pos, _| remains(pos))),
                ]
            }
            Subject::Score | Subject::Special(_) | Subject::Combination(_) => Vec::new(),
        }
    }

    fn groups_of_kind(&self, kind: &Kind) -> Vec<Group> {
        let board = self.board;
        let is_beneath = |cell: &Cell| match kind.slot {
            Slot::Body => cell.is_covered(),
            Slot::Floor => cell.is_blocker(),
            _ => false,
        };
        let counted = kind.cleared_ways.iter().flat_map(|way| match &way.piece {
            Some(name) => self.targets(self.level.kind_named(name)),
            None => self.tiles(|pos, _| board.color(pos) == way.color),
        });
        let mut groups = vec![
            (if kind.slot == Slot::Mark { "mark" } else { "piece" }, self.targets(kind)),
            ("shell", self.obstacles(|pos, cell| board.has_kind(pos, kind) && is_beneath(cell))),
            ("counted", counted.collect()),
        ];
        if kind.falls && !kind.exits.is_empty() {
            let pieces = board.select(|pos, _| board.has_kind(pos, kind));
            groups.extend(self.groups_of_way(&pieces, &kind.exits));
        }
        groups
    }

    fn groups_of_way(&self, starts: &[Pos], exits: &Cells) -> Vec<Group> {
        let flow = &self.level.flow;
        let way = flow.ways(starts, exits);
        let is_in_the_way =
            |pos| !flow.is_passed(self.board, pos) || exits.contains(&pos) || starts.contains(&pos);
        let blocks =
            |pos, cell: &Cell| way.contains(&pos) && cell.is_blocker() && is_in_the_way(pos);
        vec![
            ("blocker_on_a_way", self.obstacles(blocks)),
            ("tile_on_a_way", self.tiles(|pos, _| way.contains(&pos))),
        ]
    }

    fn sources(&self, goal: &Goal) -> Vec<&Kind> {
        let is_piece = |entry: &Entry, kind: &Kind| entry.piece.as_ref() == Some(&kind.name);
        let serves = |entry: &Entry| match &goal.subject {
            Subject::Pieces(kind) | Subject::Layers(kind) => is_piece(entry, kind),
            Subject::Color(color) => entry.tile == Some(Tile::Color(*color)),
            Subject::Drops => entry.tile == Some(Tile::Drop),
            Subject::Special(name) => entry.any_special().is_some_and(|it| it.is_called(name)),
            _ => false,
        };
        // A chain of sources is no longer than there are kinds.
        let mut sources: Vec<&Kind> = Vec::new();
        for _ in &self.level.kinds {
            let is_source = |kind: &&Kind| {
                (kind.reactions.iter().filter(|it| it.is_on_hit_or_break()))
                    .flat_map(|reaction| reaction.entries(&self.level.tables))
                    .any(|entry| serves(entry) || sources.iter().any(|it| is_piece(entry, it)))
            };
            sources = self.level.kinds.iter().map(|kind| &**kind).filter(is_source).collect();
        }
        sources
    }
}
