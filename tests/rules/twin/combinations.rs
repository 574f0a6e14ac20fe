//! "Combinations".

use super::blasts::Firing;
use super::positions::{Pos, beside};
use super::tiles::Special;

impl Firing<'_> {
    /// The tiles have been exchanged already.
    pub fn combination(&mut self, from: Pos, to: Pos) {
        match (self.board[from].special, self.board[to].special) {
            (Some(a), Some(b)) => self.two_specials(from, to, a, b),
            (Some(_), None) => self.rainbow_and_plain(from, to),
            (None, _) => self.rainbow_and_plain(to, from),
        }
    }

    fn rainbow_and_plain(&mut self, rainbow: Pos, plain: Pos) {
        let color = self.board.color(plain);
        self.count_as_fired(rainbow);
        self.begin("rainbow", &[rainbow], color);
        self.take_color(color);
    }

    fn two_specials(&mut self, from: Pos, to: Pos, at_from: Special, at_to: Special) {
        let mut pair = [(from, at_from), (to, at_to)];
        pair.sort_by_key(|&(_, special)| special as u8);
        let [(lesser_at, lesser), (greater_at, greater)] = pair;
        self.count_as_fired(greater_at);
        let kind = format!("{}_{}", lesser.sort(), greater.sort());
        self.combination = Some(kind.clone());
        match kind.as_str() {
            "line_seeker" | "bomb_seeker" => {
                self.count_as_fired(lesser_at);
                self.begin(&kind, &[to, from], None);
                self.cover(beside(to).to_vec());
                if let Some(target) = self.seek() {
                    self.cover_shape(lesser.name(), target);
                }
            }
            "line_rainbow" | "bomb_rainbow" | "seeker_rainbow" => {
                let color = self.board.color(lesser_at).or_else(|| self.commonest_color());
                self.begin(&kind, &[to, from], color);
                self.take_color(color);
                self.convert(color, lesser);
            }
            // `from` is beside `to`, so each of the others covers it anyway.
            _ => {
                self.count_as_fired(lesser_at);
                self.fire(&kind, &[to], None);
            }
        }
    }

    fn convert(&mut self, color: Option<usize>, special: Special) {
        for pos in self.board.select(|_, cell| cell.is_plain() && cell.tile.color() == color) {
            let converted = match special.sort() {
                "line" if (pos.0 + pos.1) % 2 == 0 => Special::Row,
                "line" => Special::Column,
                _ => special,
            };
            self.converted.insert(pos, converted);
            self.arm(pos, converted);
        }
    }
}
