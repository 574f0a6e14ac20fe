//! "What arrives": the new things are drawn once nothing moves.

use std::collections::BTreeMap;

use serde_json::Value;

use super::entries::{Entry, Table};
use super::gravity::Journeys;
use super::positions::{Pos, refill_order};
use super::state::State;
use super::tiles::Tile;

impl State {
    /// Gives what a step reports of each, by its cell.
    pub fn draw_new_things(&mut self, journeys: &Journeys) -> BTreeMap<Pos, Value> {
        let level = self.level.clone();
        let has_limits = level.tables.iter().flat_map(|it| &it.entries).any(Entry::has_limit);
        let mut waiting = self.board.holding(Tile::Undecided);
        waiting.sort_by_key(refill_order);

        let mut drawn = BTreeMap::new();
        while !waiting.is_empty() {
            let scripted = self.refills.pop_front().map(Tile::Color);
            let in_order = scripted.is_some() || !has_limits;
            let pos = waiting.remove(if in_order { 0 } else { self.stream.draw(waiting.len()) });
            let named = level.flow.listed_spawners.get(&journeys[&pos].spawner.unwrap());
            let table = level.table(named.and_then(Option::as_deref).unwrap_or("default"));
            let entry = table.filter(|_| scripted.is_none()).and_then(|it| self.draw_entry(it));

            self.board[pos].remove_tile();
            let plain_tile = Entry { tile: scripted, ..Entry::default() };
            drawn.insert(pos, self.put(entry.unwrap_or(&plain_tile), pos));
        }
        drawn
    }

    fn draw_entry<'a>(&mut self, table: &'a Table) -> Option<&'a Entry> {
        self.spend(10 * table.entries.len());
        table.entries.iter().find(|entry| self.is_due(entry)).or_else(|| {
            let weight = |entry: &Entry| if self.is_held_back(entry) { 0 } else { entry.weight };
            let weights: Vec<usize> = table.entries.iter().map(weight).collect();
            Some(&table.entries[self.stream.draw_weighted(&weights)?])
        })
    }
}
