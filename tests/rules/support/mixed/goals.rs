//! Goals, most of them about something that the level has.

use serde_json::{Value, json};

use super::Sketch;
use crate::twin::COLORS;

impl Sketch<'_> {
    pub fn add_goals(&mut self) {
        let color = self.pick(&COLORS[..self.colors]);
        let special = if self.chance(25) { "line" } else { self.special() };
        let mut goals = vec![
            json!({"kind": "score", "count": self.rng.u32(1..4000)}),
            json!({"kind": "color", "color": color, "count": self.rng.u32(1..20)}),
            json!({"kind": "special", "special": special, "count": self.rng.u32(1..=4)}),
        ];
        if self.chance_3(40) {
            let mut goal = json!({"kind": "combination", "count": 1});
            if self.chance(40) {
                goal["name"] = self.pick(&["line_line", "line_bomb", "line_rainbow"]).into();
            }
            goals.push(goal);
        }
        for kind in self.kinds() {
            goals.push(if kind.get("coats").is_some() && self.chance(80) {
                json!({"kind": "coat", "name": kind["name"]})
            } else if kind["endless"] != true && self.chance_3(30) {
                self.maybe_counted(json!({"kind": "layers", "name": kind["name"]}))
            } else {
                self.maybe_counted(json!({"kind": "piece", "name": kind["name"]}))
            });
        }
        for (field, name) in [("jelly", "jelly"), ("locks", "lock"), ("crates", "crate")] {
            if self.level.get(field).is_some() {
                let spellings = [json!({"kind": field}), json!({"kind": "piece", "name": name})];
                let layers = self.chance_3(25).then(|| json!({"kind": "layers", "name": name}));
                let goal = layers.or(self.rng.choice(spellings)).unwrap();
                goals.push(self.maybe_counted(goal));
            }
        }
        if self.level["drops"] != json!([]) || self.level.to_string().contains('@') {
            goals.push(self.maybe_counted(json!({"kind": "drops"})));
        }
        self.rng.shuffle(&mut goals);
        goals.truncate(self.pick(&[0, 1, 1, 2, 3, 12]));
        if self.level.get("move_limit").is_some() {
            self.level["play_to_limit"] = (!goals.is_empty() && self.chance(25)).into();
        }
        self.level["goals"] = goals.into();
    }

    fn maybe_counted(&mut self, mut goal: Value) -> Value {
        if self.chance(45) {
            goal["count"] = self.rng.u32(1..=5).into();
        }
        goal
    }
}
