//! Drawing the new things that gravity has brought in.

use super::Turn;
use crate::engine::grid::{Bitboard, Pos};

/// A new thing that has come to rest, and has yet to be drawn.
pub(super) struct Arrival {
    pub at: Pos,
    /// The table that its spawner names.
    pub table: Option<u8>,
    /// Whose exits it has gone beyond.
    pub exits_behind: u64,
}

impl<B: Bitboard> Turn<'_, B> {
    /// The same as [`Turn::refill`], for a level with no table.
    #[inline(always)]
    pub(super) fn refill_with_colors(&mut self, empty: B) {
        let (level, supply) = (self.level, &mut *self.supply);
        // A copy stays in registers, where the board's own planes would be stored after every cell.
        let mut colors = self.board.colors;
        match level.dealing.even().filter(|_| supply.script_is_spent(level)) {
            Some(count) => {
                empty.number_each(&mut colors.0, || supply.stream.draw(count.into()) as u8)
            }
            None => empty.number_each(&mut colors.0, || supply.next_color(level).index()),
        }
        (self.board.colors, self.board.colored) = (colors, self.board.colored | empty);
    }

    /// Draws a new thing for each empty cell. `arrivals` are in reading order.
    #[inline(never)]
    pub(super) fn refill(&mut self, empty: B, arrivals: &[Arrival]) {
        if self.is_plain_bonus() {
            return self.refill_with_colors(empty);
        }
        let (level, mut new) = (self.level, empty.in_refill_order());
        new.retain(|&pos| {
            self.supply.next_scripted(level).map(|color| self.board.paint(pos, color)).is_none()
        });
        while !new.is_empty() {
            let shuffled =
                level.plan.draws_in_random_order.then(|| self.supply.stream.draw(new.len() as u32));
            let pos = new.remove(shuffled.unwrap_or(0) as usize);
            let found = arrivals.binary_search_by_key(&pos, |arrival| arrival.at);
            let (table, exits_behind) =
                found.map_or((None, 0), |at| (arrivals[at].table, arrivals[at].exits_behind));
            let entry = table.or(level.plan.default_table).and_then(|table| {
                self.supply.draw_from(
                    (level, table),
                    self.board,
                    self.scorecard.moves,
                    exits_behind,
                )
            });
            match entry {
                Some(entry) => self.put(entry, pos),
                None => self.board.paint(pos, level.dealing.draw(&mut self.supply.stream)),
            }
        }
    }
}
