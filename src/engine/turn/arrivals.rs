//! Drawing the new things that gravity has brought in.

use super::Turn;
use crate::engine::grid::{Bitboard, Pos};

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

    /// `named` has the cells whose spawner names a table, sorted.
    #[inline(never)]
    pub(super) fn refill(&mut self, empty: B, named: &[(Pos, u8)]) {
        let (level, mut new) = (self.level, empty.in_refill_order());
        new.retain(|&pos| {
            self.supply.next_scripted(level).map(|color| self.board.paint(pos, color)).is_none()
        });
        while !new.is_empty() {
            let shuffled =
                level.draws_in_random_order.then(|| self.supply.stream.draw(new.len() as u32));
            let pos = new.remove(shuffled.unwrap_or(0) as usize);
            let own =
                named.binary_search_by_key(&pos, |&(pos, _)| pos).ok().map(|found| named[found].1);
            let table =
                own.or(level.default_table).map(|index| &level.options.tables[usize::from(index)]);
            match table
                .and_then(|table| self.supply.draw_from(table, self.board, self.scorecard.moves))
            {
                Some(entry) => self.put(entry, pos),
                None => self.board.paint(pos, level.dealing.draw(&mut self.supply.stream)),
            }
        }
    }
}
