//! "Reactions", as a level gives them.

use std::slice;

use serde_json::{Value, json};

use super::entries::{Entry, Table, table_named};
use super::json::{list, positive, text};

pub struct Reaction {
    /// The trait that it was written as: `leaves`, `emits`, `spreads` or `reactions`.
    pub form: &'static str,
    pub on: String,
    pub every: u64,
    pub to: String,
    pub count: u64,
    pub effect: Effect,
}

pub enum Effect {
    Put(Entry),
    /// The name of a table.
    PutFrom(String),
    Blast(String),
    Step(String),
    Add {
        moves: u64,
        points: u64,
    },
}

/// The short forms written out, and then those that are listed.
pub fn read_reactions(kind: &Value) -> Vec<Reaction> {
    let is_given = |field: &Value| field.as_object().is_some_and(|it| !it.is_empty());
    let (leaves, emits) = (&kind["leaves"], &kind["emits"]);
    let mut written = Vec::new();
    if is_given(leaves) {
        written.push(("leaves", json!({"on": "break", "put": leaves, "blast": leaves["blast"]})));
    }
    if is_given(emits) {
        let mut reaction = json!({
            "on": emits["on"].as_str().unwrap_or("hit"),
            "to": emits["to"].as_str().unwrap_or("beside"),
            "count": emits["count"],
            "put": emits,
        });
        // Here `every` is the period, and no limit of the entry.
        reaction["every"] = reaction["put"]["every"].take();
        written.push(("emits", reaction));
    }
    if kind["spreads"] == true {
        let reaction = json!({"on": "quiet_move", "put": {"piece": kind["name"]}, "to": "beside"});
        written.push(("spreads", reaction));
    }
    written.extend(list(&kind["reactions"]).iter().map(|it| ("reactions", it.clone())));

    let read = |(number, (form, reaction)): (usize, (&'static str, Value))| Reaction {
        form,
        on: text(&reaction["on"]).unwrap(),
        every: positive(&reaction["every"]).unwrap_or(1),
        to: text(&reaction["to"]).unwrap_or("self".into()),
        count: positive(&reaction["count"]).unwrap_or(1),
        effect: read_effect(format!("reaction {number} {}", kind["name"]), &reaction),
    };
    written.into_iter().enumerate().map(read).collect()
}

fn read_effect(id: String, reaction: &Value) -> Effect {
    let added = |what: &str| reaction["add"][what].as_u64().unwrap_or(0);
    if let Some(blast) = text(&reaction["blast"]) {
        Effect::Blast(blast)
    } else if let Some(way) = text(&reaction["step"]) {
        Effect::Step(way)
    } else if reaction["add"].is_object() {
        Effect::Add { moves: added("moves"), points: added("points") }
    } else if let Some(table) = text(&reaction["put"]["table"]) {
        Effect::PutFrom(table)
    } else {
        Effect::Put(Entry::from_json(id, &reaction["put"]))
    }
}

impl Reaction {
    pub fn is_on_hit_or_break(&self) -> bool {
        self.on == "hit" || self.on == "break"
    }

    pub fn is_after_move(&self) -> bool {
        self.on == "move" || self.on == "quiet_move"
    }

    pub fn is_step(&self) -> bool {
        matches!(self.effect, Effect::Step(_))
    }

    pub fn is_for_whole_kind(&self) -> bool {
        self.on == "quiet_move" && self.to != "self"
    }

    /// Whether a `times_hit` that went from one number to the other sets it off.
    pub fn is_on_hits(&self, before: u64, after: u64) -> bool {
        self.on == "hit" && (before + 1..=after).any(|times| times.is_multiple_of(self.every))
    }

    /// Its entry, or those of its table.
    pub fn entries<'a>(&'a self, tables: &'a [Table]) -> &'a [Entry] {
        match &self.effect {
            Effect::Put(entry) => slice::from_ref(entry),
            Effect::PutFrom(name) => &table_named(tables, name).unwrap().entries,
            _ => &[],
        }
    }
}
