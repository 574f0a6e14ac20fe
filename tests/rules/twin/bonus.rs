//! "The bonus", and the step of a grant: the steps that put specials and have no gravity.

use serde_json::{Value, json};

use super::clearing::Cause;
use super::entries::Entry;
use super::json::set_unless_empty;
use super::state::State;
use super::stream::Stream;
use super::tiles::Special;

impl State {
    pub fn bonus(&mut self) {
        let (points, fires) = (self.level.bonus_points, self.level.bonus_fires);
        let (moves_left, steps_before) = (self.moves_left.unwrap_or(0), self.turn.steps.len());
        if moves_left > 0 && (points > 0 || fires) {
            let line = |stream: &mut Stream| [Special::Row, Special::Column][stream.draw(2)];
            let tries = if fires { moves_left } else { 0 };
            let placed = (0..tries).map_while(|_| self.put_special(line)).collect();
            let mut step = json!({});
            set_unless_empty(&mut step, "placed", placed);
            self.report(step, moves_left * points);
        }
        if fires {
            self.cascade(None, Cause::Bonus);
        }
        for step in &mut self.turn.steps[steps_before..] {
            step["phase"] = "bonus".into();
        }
    }

    /// Whether the bonus is under way, by rules in which it cannot feed itself.
    pub fn is_in_plain_bonus(&self) -> bool {
        self.has_won && self.level.rules >= 3
    }

    pub fn grant(&mut self, specials: &[Special], countdown: u64) {
        let mut step = json!({});
        let countdowns = self.change_countdowns(|_, before| (before + countdown).min(9999));
        set_unless_empty(&mut step, "countdowns", countdowns.into());
        let placed = specials.iter().map(|&special| self.put_special(|_| special).unwrap());
        set_unless_empty(&mut step, "placed", placed.collect());
        if step != json!({}) {
            self.report(step, 0);
        }
    }

    /// The special is chosen after its cell.
    fn put_special(&mut self, choose: impl Fn(&mut Stream) -> Special) -> Option<Value> {
        let pos = self.stream.pick(self.board.plain_tiles())?;
        let entry = Entry::of_special(choose(&mut self.stream));
        self.spend(30);
        Some(self.put(&entry, pos))
    }
}
