//! Kinds of piece, with traits that do not contradict each other.

use serde_json::{Value, json};

use super::Sketch;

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
    pub fn add_kinds(&mut self) {
        let count = self.pick(&[0, 1, 2, 2, 3, 4, 6]);
        self.level["pieces"] = (0..count).map(|number| self.kind(number)).collect();
        // These may name any kind, so they come once all are there.
        for (number, kind) in self.kinds().iter().enumerate() {
            if kind["endless"] != true && self.chance(40) {
                self.level["pieces"][number]["leaves"] =
                    if kind["slot"] != "buried" && self.chance(45) {
                        json!({"blast": self.pick(&BLASTS)})
                    } else {
                        self.entry(true)
                    };
            }
            if self.chance(25) {
                self.level["pieces"][number]["emits"] = self.emits(kind["hit_by"] != json!([]));
            }
        }
    }

    fn kind(&mut self, number: usize) -> Value {
        let slot =
            self.pick(&["body", "body", "body", "cover", "cover", "floor", "floor", "buried"]);
        let mut hit_by = match slot {
            "buried" => vec![],
            "body" => vec!["beside", "blast"],
            _ => vec!["match", "beside", "blast"],
        };
        hit_by.retain(|_| self.chance(70));
        self.rng.shuffle(&mut hit_by);

        // Names sort the other way from their kinds, which must not matter.
        let mut kind =
            json!({"name": format!("{} {slot}", 9 - number), "slot": slot, "hit_by": hit_by});
        let blocks = ["body", "cover"].contains(&slot);
        for (name, is_possible, percent) in [
            ("falls", blocks, 35),
            ("swaps", blocks, 35),
            ("stops_blasts", blocks, 30),
            ("hides", slot == "cover", 40),
            ("coats", slot == "floor", 45),
            ("endless", !hit_by.is_empty(), 15),
            ("spreads", slot != "buried", 20),
        ] {
            if is_possible && self.chance(percent) {
                kind[name] = true.into();
            }
        }
        if !hit_by.is_empty() && self.chance(20) {
            kind["color"] = json!(self.color());
        }
        if self.chance(15) {
            kind["countdown"] = self.rng.u32(1..=12).into();
        }
        kind
    }

    fn emits(&mut self, can_be_hurt: bool) -> Value {
        let mut emits = self.entry(true);
        emits.as_object_mut().unwrap().remove("every");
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
}
