//! "The bonus", and the specials of a grant: the steps that put specials and have no gravity.

use serde_json::{Value, json};

use super::clearing::Cause;
use super::entries::Entry;
use super::json::set_unless_empty;
use super::state::State;
use super::stream::Stream;
use super::tiles::Special;

impl State {
    pub fn bonus(&mut self, moves_left: u64) {
        let (points, fires) = (self.level.bonus_points, self.level.bonus_fires);
        let steps_before = self.turn.steps.len();
        if moves_left > 0 && (points > 0 || fires) {
            let line = |stream: &mut Stream| [Special::Row, Special::Column][stream.draw(2)];
            let tries = if fires { moves_left } else { 0 };
            let placed = (0..tries).map_while(|_| self.put_special(line)).collect();
            self.report_placed(placed, moves_left * points);
        }
        if fires {
            self.cascade(None, Cause::Bonus);
        }
        for step in &mut self.turn.steps[steps_before..] {
            step["phase"] = "bonus".into();
        }
    }

    pub fn grant_specials(&mut self, specials: &[Special]) {
        let placed = specials.iter().map(|&special| self.put_special(|_| special).unwrap());
        let placed = placed.collect();
        self.report_placed(placed, 0);
    }

    /// The special is chosen after its cell.
    fn put_special(&mut self, choose: impl Fn(&mut Stream) -> Special) -> Option<Value> {
        let pos = self.pick(self.board.plain_tiles())?;
        let entry = Entry::of_special(choose(&mut self.stream));
        self.spend(30);
        Some(self.put(&entry, pos))
    }

    fn report_placed(&mut self, placed: Value, points: u64) {
        let mut step = json!({});
        set_unless_empty(&mut step, "placed", placed);
        self.report(step, points);
    }
}
