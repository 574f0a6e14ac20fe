//! Reactions, and their three short forms.

use serde_json::{Value, json};

use super::Sketch;
use crate::support::engine::list;
use crate::support::record::remove;
use crate::twin::pos_json;

const BLASTS: [&str; 10] = [
    "row",
    "column",
    "bomb",
    "seeker",
    "rainbow",
    "line_line",
    "line_bomb",
    "bomb_bomb",
    "seeker_seeker",
    "rainbow_rainbow",
];

impl Sketch<'_> {
    pub fn add_reactions(&mut self) {
        for (number, mut kind) in self.kinds().into_iter().enumerate() {
            let is_buried = kind["slot"] == "buried";
            let can_be_hurt = kind["hit_by"] != json!([]) || kind["shields"] == false;
            let can_break =
                is_buried || kind.get("exits").is_some() || can_be_hurt && kind["endless"] != true;
            let percent = if self.rules == 3 { 15 } else { 30 };

            if can_break && self.chance(percent + 10) {
                let blasts = (self.rules == 3 || !is_buried) && self.chance(45);
                kind["leaves"] =
                    if blasts { json!({"blast": self.pick(&BLASTS)}) } else { self.put(&kind) };
            }
            if self.chance(percent - 5) {
                kind["emits"] = self.emits(&kind, can_be_hurt);
            }
            if !is_buried && self.chance(percent - 8) {
                kind["spreads"] = true.into();
            }
            if self.chance_3(70) {
                let triggers = [
                    ("hit", if can_be_hurt { 3 } else { 0 }),
                    ("break", if is_buried { 12 } else { 2 * usize::from(can_break) }),
                    ("move", 2),
                    ("quiet_move", 1),
                    ("empty", if kind["slot"] == "floor" { 3 } else { 0 }),
                ];
                let triggers: Vec<&str> =
                    triggers.iter().flat_map(|&(on, n)| vec![on; n]).collect();
                let count = self.pick(&[1, 1, 2, 3]);
                kind["reactions"] =
                    (0..count).map(|_| self.reaction(&mut kind, &triggers)).collect();
            }
            self.level["pieces"][number] = kind;
        }
    }

    fn emits(&mut self, kind: &Value, can_be_hurt: bool) -> Value {
        let mut emits = self.put(kind);
        remove(&mut emits, "every");
        if !can_be_hurt || self.chance(70) {
            emits["on"] = if can_be_hurt && self.chance(40) { "hit" } else { "move" }.into();
        }
        for field in ["every", "count"] {
            if self.chance(50) {
                emits[field] = self.rng.u32(1..=3).into();
            }
        }
        if self.chance(60) {
            emits["to"] = self.pick(&["beside", "anywhere"]).into();
        }
        emits
    }

    /// An entry, or a table to draw one from.
    fn put(&mut self, kind: &Value) -> Value {
        if self.chance_3(35)
            && let Some(table) = self.rng.choice(list(&self.level["tables"]))
        {
            return json!({"table": table["name"]});
        }
        if kind["slot"] != "buried" && self.chance_3(15) {
            return json!({"piece": kind["name"]});
        }
        let mut entry = self.entry(true);
        if entry.get("piece").is_none() && entry["special"] != "rainbow" && self.chance_3(45) {
            entry["tile"] = self.pick(&["same", "next"]).into();
        }
        // An empty object would count as absent.
        if entry == json!({}) { json!({"tile": "#"}) } else { entry }
    }

    fn reaction(&mut self, kind: &mut Value, triggers: &[&str]) -> Value {
        let on = self.pick(triggers);
        let mut reaction = json!({"on": on});
        if on != "break" && self.chance(35) {
            reaction["every"] = self.rng.u32(1..=3).into();
        }
        let can_step = on != "break" && (kind["slot"] == "body" || kind["slot"] == "cover");
        if can_step && self.chance(35) {
            reaction["step"] = self.way_to_step(kind).into();
            reaction["count"] = self.pick(&[1, 1, 2, 3]).into();
        } else if self.chance(18) {
            let moves = u32::from(self.level.get("move_limit").is_some() && self.chance(60));
            let points = if moves == 0 { 35 } else { self.pick(&[0, 100]) };
            reaction["add"] = json!({"moves": moves, "points": points});
        } else {
            match self.chance(30) {
                // The greatest blasts would leave little of a game.
                true => reaction["blast"] = self.pick(&[&BLASTS[..5], &BLASTS].concat()).into(),
                false => reaction["put"] = self.put(kind),
            }
            if self.chance(45) {
                reaction["to"] = self.pick(&["beside", "anywhere"]).into();
                reaction["count"] = self.pick(&[1, 1, 2, 3]).into();
            }
        }
        reaction
    }

    fn way_to_step(&mut self, kind: &mut Value) -> &'static str {
        let way = self.pick(&["upstream", "downstream", "random", "ahead", "ahead"]);
        if way == "ahead" && (kind.get("exits").is_none() || self.chance(20)) {
            // A round, so that one cell is mentioned twice.
            let mut path = self.some_cells(3..=20);
            path.push(path[0]);
            kind["path"] = path.into_iter().map(pos_json).collect();
        }
        way
    }
}
