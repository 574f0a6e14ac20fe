//! Everything about a level but its board, as it was asked for.

use std::borrow::Cow;

use super::goals::Goal;
use crate::engine::action::Stock;
use crate::engine::deal::Weights;
use crate::engine::grid::{Course, Pos};
use crate::engine::pieces::{Allowed, Color, Effect, Entry, Kind, Limits, Reach, Reaction, Tile};
use crate::engine::rules::Rules;

#[derive(Clone)]
pub struct Options {
    pub rules: Rules,
    /// How many colours are dealt: 3 to 8.
    pub colors: u8,
    pub weights: Option<Weights>,
    pub move_limit: Option<u32>,
    /// How many seconds a game lasts. The rules have no clock: this and `pace_ms` are for whoever keeps one.
    pub time_limit: Option<u32>,
    pub pace_ms: Option<u32>,
    pub refills: Box<[Color]>,
    pub allowed: Allowed,
    pub power_ups: bool,
    pub goals: Box<[Goal]>,
    pub play_to_limit: bool,
    /// The scores that earn a star, ascending.
    pub stars: Box<[u64]>,
    pub boosters: Stock,
    pub continues: u32,
    pub end_bonus: Option<EndBonus>,
    /// The built-in kinds come first.
    pub kinds: Cow<'static, [Kind]>,
    pub tables: Box<[Table]>,
    pub deals: Box<[Region]>,
    pub course: Course,
}

/// The index of a table, and the cells that are dealt from it.
pub type Region = (u8, Vec<Pos>);

#[derive(Clone, Copy)]
pub struct EndBonus {
    pub points: u64,
    pub fire: bool,
}

#[derive(Clone)]
pub struct Table {
    pub name: String,
    pub entries: Box<[Entry]>,
}

impl Table {
    /// The table of every spawner that names none.
    pub const DEFAULT: &str = "default";
    pub const MAX_ENTRIES: usize = 32;

    /// The weights of its entries that are just a colour.
    pub fn colors(&self) -> Weights {
        let mut weights = Weights::default();
        for entry in &self.entries {
            if let (Tile::Colored(color), None, None) = (entry.tile, entry.special, entry.piece) {
                weights.0[usize::from(color.index())] += entry.weight;
            }
        }
        weights
    }

    pub(super) fn has_limits(&self) -> bool {
        self.entries.iter().any(|entry| entry.limits != Limits::NONE)
    }
}

impl Options {
    /// Every entry of the tables and of the reactions.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        let in_tables = self.tables.iter().flat_map(|table| &table.entries);
        in_tables.chain(self.kinds.iter().flat_map(Kind::entries))
    }

    /// What a reaction can put: its entry, or those of its table.
    pub fn put_by<'a>(&'a self, reaction: &'a Reaction) -> &'a [Entry] {
        match &reaction.effect {
            Effect::Put(entry) => std::slice::from_ref(entry),
            Effect::Draw(table) => &self.tables[usize::from(*table)].entries,
            _ => &[],
        }
    }

    /// Sets `renews` on each cover from which covers can go on putting covers on their own cell.
    pub(super) fn find_renewing_covers(&mut self) {
        let puts_on_itself = |kind: &Kind, covers: u64| {
            let own = kind.reactions.iter().filter(|it| it.answers_harm() && it.to == Reach::Own);
            let mut put = own.flat_map(|it| self.put_by(it)).filter_map(Entry::kind);
            put.any(|kind| covers >> kind.0 & 1 == 1)
        };
        // Each round drops the covers that lead to none of those that are left.
        let mut renewing = self.kinds_where(&|kind| kind.traits.shields());
        for _ in self.kinds.iter() {
            renewing &= self.kinds_where(&|kind| puts_on_itself(kind, renewing));
        }
        for index in (0..self.kinds.len()).filter(|index| renewing >> index & 1 == 1) {
            self.kinds.to_mut()[index].traits.renews = true;
        }
    }

    /// A set of kinds, with one bit for each.
    pub(super) fn kinds_where(&self, wanted: &dyn Fn(&Kind) -> bool) -> u64 {
        (0..).zip(&*self.kinds).fold(0, |all, (index, kind)| all | u64::from(wanted(kind)) << index)
    }

    /// The level's own kinds.
    pub fn declared(&self) -> &[Kind] {
        &self.kinds[Kind::BUILT_IN.len()..]
    }

    pub(super) fn heap_bytes(&self) -> usize {
        let Course { directions, portals, walls, spawners, exits, conveyors, .. } = &self.course;
        let regions = self.deals.iter().map(|(_, cells)| cells);
        let cells: usize = regions.chain(conveyors).chain([exits]).map(Vec::len).sum();
        size_of_val(&*self.refills)
            + size_of_val(&*self.goals)
            + size_of_val(&*self.stars)
            + size_of_val(self.declared())
            + self.declared().iter().map(Kind::heap_bytes).sum::<usize>()
            + size_of::<Entry>() * self.entries().count()
            + size_of::<Pos>() * (cells + 2 * (portals.len() + walls.len() + spawners.len()))
            + directions.len()
    }
}
