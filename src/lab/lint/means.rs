//! What a level gives a player to meet its goals with.

use crate::engine::{
    Bitboard, Board, Booster, Color, Entry, Goal, KindId, Level, Limits, Slot, Special, Stroke,
    Tile,
};
use crate::lab::reach::Ways;

/// An advice's code, and its detail.
type Fault = (&'static str, String);

pub struct Means<'a, B> {
    board: &'a Board<B>,
    level: &'a Level,
    /// The cells that never hold a tile that can move.
    closed: B,
    /// The entries that a game can come to use.
    entries: Vec<&'a Entry>,
    /// Whether the level's own colours keep coming, and not only those of tables.
    draws_its_colors: bool,
}

impl<'a, B: Bitboard> Means<'a, B> {
    pub fn of(board: &'a Board<B>, level: &'a Level, ways: &Ways<'_, B>) -> Self {
        let options = &level.options;
        let drawn: Vec<_> = ways.spawners().into_iter().map(|(_, table)| table).collect();
        let tables = (0..)
            .zip(&options.tables)
            .filter(|(index, _)| drawn.contains(&Some(*index)))
            .map(|(_, table)| &table.entries);
        let can_come = |entry: &&Entry| entry.weight > 0 || entry.limits.least_on_board > 0;
        let kinds = KindId::all().zip(&*options.kinds).filter(|&(id, _)| level.can_have(id));
        let entries: Vec<_> = tables
            .clone()
            .flatten()
            .filter(can_come)
            .chain(kinds.flat_map(|(_, kind)| kind.entries()))
            .collect();

        let always_there = |entry: &Entry| entry.weight > 0 && entry.limits == Limits::NONE;
        let draws_its_colors = drawn.contains(&None)
            || tables.clone().any(|table| !table.iter().any(always_there))
            || entries.iter().any(|entry| entry.tile == Tile::Undealt && entry.piece.is_none());
        Self { board, level, closed: ways.closed, entries, draws_its_colors }
    }

    pub fn fault_in(&self, goal: Goal) -> Option<Fault> {
        let (board, options) = (self.board, &self.level.options);
        let impossible = |detail: String| Some(("goal_cannot_be_met", detail));
        let (at_start, needed) = match goal {
            Goal::Score(_) | Goal::Layers(..) | Goal::Combination(..) => return None,
            Goal::Color(color, count) => (self.tiles_without_entries(color), Some(count)),
            Goal::Drops(count) => (board.drops().count(), count),
            Goal::Coat(kind) => (board.cells_of(kind).count(), Some(1)),
            Goal::Special(fired, count) => {
                let wanted = Special::ALL.iter().filter(|&&special| fired.includes(special));
                if wanted.clone().any(|special| options.allowed.has(special.family())) {
                    return None;
                }
                (
                    wanted
                        .map(|&special| {
                            board.among_pieces(|pieces| pieces.with_special(special)).count()
                        })
                        .sum(),
                    Some(count),
                )
            }
            Goal::Pieces(kind, count) => {
                if let Some(obstacle) = self.obstacle_to(kind, count.is_none()) {
                    return impossible(obstacle);
                }
                let traits = options.kinds[kind.index()].traits;
                let at_start = board.pieces.as_ref().map_or(0, |pieces| pieces.stack(kind).count());
                (
                    at_start,
                    count.map(|count| if traits.endless || traits.spreads { 1 } else { count }),
                )
            }
        };
        match (needed, self.with_what_comes(at_start, goal)) {
            (Some(needed), supply) if supply < needed => {
                impossible(format!("it takes {needed}, and the level makes only {supply}"))
            }
            (None, _) if at_start == 0 => Some((
                "goal_met_at_start",
                "the board starts with none, so it is met already; add some, or a count".into(),
            )),
            _ => None,
        }
    }

    fn with_what_comes(&self, at_start: u32, goal: Goal) -> u32 {
        let totals = self
            .entries
            .iter()
            .filter(|entry| goal.is_brought_by(entry))
            .map(|entry| entry.limits.total);
        totals
            .map(|total| if total == 0 { u32::MAX } else { total })
            .fold(at_start, u32::saturating_add)
    }

    /// The most tiles of a colour that can be dealt, scripted or drawn, tables aside.
    fn tiles_without_entries(&self, color: Color) -> u32 {
        let (board, options) = (self.board, &self.level.options);
        let is_its_own =
            options.weights.map_or(color.index() < options.colors, |weights| weights.of(color) > 0);
        if is_its_own && self.draws_its_colors {
            return u32::MAX;
        }
        let dealt =
            if self.level.dealing.has(color) { self.level.undealt(board) } else { B::EMPTY };
        let scripted = options.refills.iter().filter(|&&refill| refill == color).count() as u32;
        (dealt | board.colors.holding(color.index(), board.colored)).count() + scripted
    }

    fn has_blasts(&self) -> bool {
        let options = &self.level.options;
        !options.allowed.is_empty()
            || !self.board.specials().is_empty()
            || [Booster::Hammer, Booster::Row, Booster::Column]
                .iter()
                .any(|&booster| options.boosters[booster] > 0)
            || self.entries.iter().any(|entry| entry.makes().is_some())
            || options.kinds.iter().any(|kind| kind.blasts())
    }

    /// Says why no piece of a kind can break or, with `every_one`, why at least one cannot.
    fn obstacle_to(&self, kind: KindId, every_one: bool) -> Option<String> {
        let (board, traits) = (self.board, self.level.options.kinds[kind.index()].traits);
        let pieces = board.pieces.as_ref()?;
        let blasted = traits.hit_by.has(Stroke::Blast) && self.has_blasts();
        let never_comes = |color| {
            self.with_what_comes(self.tiles_without_entries(color), Goal::Color(color, 1)) == 0
        };
        let stuck = match traits.slot {
            Slot::Buried => pieces.having(|over| over.slot == Slot::Floor && over.lasts()),
            _ if traits.hit_by.is_empty() => {
                return Some("nothing hurts this piece; choose what does".into());
            }
            _ if traits.endless && every_one => {
                return Some("an endless piece never goes; give the goal a count".into());
            }
            Slot::Floor if blasted => self.closed,
            _ if blasted => B::EMPTY,
            _ if !traits.hit_by.has(Stroke::Match) && !traits.hit_by.has(Stroke::Beside) => {
                return Some(
                    "only a blast hits this piece, and the level has no specials or hammers".into(),
                );
            }
            _ if traits.color.is_some_and(never_comes) => {
                return Some("no tile has the colour that hurts this piece".into());
            }
            _ if traits.falls
                || traits.swaps
                || !self.level.options.course.conveyors.is_empty() =>
            {
                B::EMPTY
            }
            _ => {
                let matchable = (board.cells - self.closed).in_a_line_of_three();
                let reach = if traits.hit_by.has(Stroke::Beside) {
                    matchable.with_neighbours()
                } else {
                    matchable
                };
                board.cells - pieces.stack(kind).whole(reach)
            }
        };
        let at = (board.cells_of(kind) & stuck).first().filter(|_| every_one)?;
        Some(format!("nothing can reach the one at {at}"))
    }
}
