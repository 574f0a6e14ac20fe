//! "What arrives": the new things are drawn once nothing moves.

use std::collections::BTreeMap;

use serde_json::Value;

use super::entries::{Entry, Table};
use super::gravity::Journeys;
use super::positions::{Pos, refill_order};
use super::reached::reached;
use super::state::State;
use super::tiles::Tile;

impl State {
    /// Gives what a step reports of each, by its cell.
    pub fn draw_new_things(&mut self, journeys: &Journeys) -> BTreeMap<Pos, Value> {
        let level = self.level.clone();
        let is_plain = self.is_in_plain_bonus();
        let has_limits = level.tables.iter().flat_map(|it| &it.entries).any(Entry::has_limit);
        let mut waiting = self.board.holding(Tile::Undecided);
        waiting.sort_by_key(refill_order);

        let mut drawn = BTreeMap::new();
        while !waiting.is_empty() {
            let scripted = self.refills.pop_front().map(Tile::Color);
            let in_order = scripted.is_some() || !has_limits || is_plain;
            let pos = waiting.remove(if in_order { 0 } else { self.stream.draw(waiting.len()) });
            let journey = &journeys[&pos];
            let spawner = level.flow.listed_spawners.get(&journey.spawner.unwrap());
            let table =
                level.table(spawner.and_then(|it| it.table.as_deref()).unwrap_or("default"));
            let entry = match table {
                Some(table) if scripted.is_none() && !reached(is_plain, "mend", "plain_bonus") => {
                    self.draw_entry(table, &journey.left_behind)
                }
                _ => Entry { tile: scripted, ..Entry::default() },
            };
            self.board[pos].remove_tile();
            drawn.insert(pos, self.put(&entry, pos));
        }
        drawn
    }

    /// `left_behind` is the cells that a new thing has left or come through.
    pub fn draw_entry(&mut self, table: &Table, left_behind: &[Pos]) -> Entry {
        self.spend(10 * table.entries.len());
        let draws = self.draws.entry(table.name.clone()).or_default();
        *draws += 1;
        let n = *draws;

        let level = self.level.clone();
        let is_beyond_exit = |entry: &Entry| {
            let has_left_one =
                left_behind.iter().any(|it| level.exits_of_entry(entry).contains(it));
            reached(level.rules >= 3 && has_left_one, "mend", "no_drop_beyond_its_exit")
        };
        let draw_among = |state: &mut Self, is_candidate: &dyn Fn(&Entry) -> bool| {
            let is_in =
                |it: &Entry| is_candidate(it) && !state.is_held_back(it) && !is_beyond_exit(it);
            let weight = |entry: &Entry| if is_in(entry) { entry.weight } else { 0 };
            let weights: Vec<usize> = table.entries.iter().map(weight).collect();
            Some(&table.entries[state.stream.draw_weighted(&weights)?])
        };
        draw_among(self, &|entry| entry.has_turn(n))
            .inspect(|_| _ = reached(true, "drawn", "in_its_turn"))
            .or_else(|| table.entries.iter().find(|it| self.is_due(it) && !is_beyond_exit(it)))
            .or_else(|| draw_among(self, &|entry| entry.once_in.is_none()))
            .cloned()
            .unwrap_or_default()
    }
}
