//! Kinds of piece, with traits that do not contradict each other.

use serde_json::{Value, json};

use super::Sketch;
use crate::support::engine::list;

/// Whether a piece of the kind may be given any number of layers.
pub fn has_free_layers(kind: &Value) -> bool {
    kind.get("shields").or(kind.get("colors")).is_none()
}

impl Sketch<'_> {
    pub fn add_kinds(&mut self) {
        let count = self.pick(&[0, 1, 2, 2, 3, 4, 6]);
        self.level["pieces"] = (0..count).map(|number| self.kind(number)).collect();
        // These may name any kind, so they come once all are there.
        for (number, kind) in self.kinds().iter().enumerate() {
            if kind["slot"] != "buried" && has_free_layers(kind) && self.chance_3(25) {
                let ways = [list(&kind["hit_by"]), &self.cleared_ways()].concat();
                self.level["pieces"][number]["hit_by"] = ways.into();
            }
        }
    }

    fn kind(&mut self, number: usize) -> Value {
        let slot =
            self.pick(&["body", "body", "body", "cover", "cover", "floor", "floor", "buried"]);
        // Names sort the other way from their kinds, which must not matter.
        let name = format!("{} {slot}{}", 9 - number, if self.chance_3(20) { " é箱" } else { "" });
        let mut kind = json!({"name": name, "slot": slot, "hit_by": []});
        if self.chance(if slot == "buried" { 5 } else { 15 }) {
            kind["countdown"] = self.rng.u32(1..=12).into();
        }
        let blocks = ["body", "cover"].contains(&slot);
        if blocks && self.chance_3(25) {
            kind["exits"] = self.cell_list(1..=8);
        }
        if slot == "cover" && self.chance_3(30) {
            (kind["shields"], kind["stops_blasts"]) = (false.into(), self.chance(15).into());
            return kind;
        }

        self.add_ways(&mut kind);
        let may_be_endless = kind["hit_by"] != json!([]) && has_free_layers(&kind);
        for (name, is_possible, percent) in [
            ("falls", blocks, 35),
            ("swaps", blocks, 35),
            ("stops_blasts", blocks, 30),
            ("hides", slot == "cover", 40),
            ("coats", slot == "floor", 45),
            ("endless", may_be_endless, 15),
        ] {
            if is_possible && self.chance(percent) {
                kind[name] = true.into();
            }
        }
        if kind["coats"] == true && self.chance_3(75) {
            kind["coats"] = json!({"from": self.pick(&["start", "crossing", "crossing", "touching", "touching"])});
        }
        if slot == "floor" && self.chance_3(35) {
            kind["pins"] = json!(self.pick(&[&["swap"][..], &["fall"], &["fall", "swap"]]));
        }
        let fixes = blocks && kind["falls"] != true || list(&kind["pins"]).contains(&json!("fall"));
        if fixes && self.chance_3(35) {
            kind["passes"] = true.into();
        }
        kind
    }

    /// The ways of being struck, and at most one of the three means of turning a colour away.
    fn add_ways(&mut self, kind: &mut Value) {
        let mut ways = match kind["slot"].as_str().unwrap() {
            "buried" => vec![],
            "body" => vec![json!("beside"), json!("blast")],
            _ => vec![json!("match"), json!("beside"), json!("blast")],
        };
        ways.retain(|_| self.chance(70));
        self.rng.shuffle(&mut ways);
        if ways.is_empty() {
            return;
        }
        if self.chance(20) {
            kind["color"] = json!(self.color());
        } else if self.chance_3(20) {
            let mut colors = vec!['R', 'G', 'B', 'Y'];
            self.rng.shuffle(&mut colors);
            kind["colors"] = json!(colors[..self.rng.usize(1..=4)]);
        } else if self.chance_3(25) {
            let by = if self.chance(90) { ways.pop().unwrap() } else { ways[0].clone() };
            ways.extend(
                (0..self.rng.usize(1..=3)).map(|_| json!({"by": by, "color": self.color()})),
            );
        }
        kind["hit_by"] = ways.into();
    }

    fn cleared_ways(&mut self) -> Vec<Value> {
        let counted = self.rng.choice(self.kinds_with_built_in()).unwrap();
        let mut ways = vec![
            json!({"by": "cleared", "color": self.color()}),
            json!({"by": "cleared", "piece": counted["name"]}),
        ];
        self.rng.shuffle(&mut ways);
        ways.truncate(self.rng.usize(1..=2));
        for way in &mut ways {
            if self.chance(60) {
                way["to"] = self.pick(&["one", "one", "all"]).into();
            }
        }
        ways
    }
}
