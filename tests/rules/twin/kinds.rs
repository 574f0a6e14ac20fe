//! "Pieces": the kinds, and their traits.

use std::rc::Rc;

use serde_json::{Value, json};

use super::entries::Entry;
use super::json::{list, positive, text};
use super::tiles::color_from_json;

/// The level's field for each built-in kind, in the order of kinds.
pub const BUILT_IN: [&str; 3] = ["jelly", "locks", "crates"];
pub const JELLY: usize = 0;
pub const CRATE: usize = 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Slot {
    Cover,
    Body,
    Floor,
    Buried,
}

impl Slot {
    const ALL: [Self; 4] = [Self::Cover, Self::Body, Self::Floor, Self::Buried];

    pub fn name(self) -> &'static str {
        ["cover", "body", "floor", "buried"][self as usize]
    }
}

pub struct Kind {
    /// Its place in the order of kinds.
    pub index: usize,
    pub name: String,
    pub slot: Slot,
    pub hit_by: Vec<&'static str>,
    pub color: Option<usize>,
    pub falls: bool,
    pub swaps: bool,
    pub hides: bool,
    pub stops_blasts: bool,
    pub endless: bool,
    pub spreads: bool,
    pub coats: bool,
    pub countdown: Option<u64>,
    pub leaves_blast: Option<String>,
    pub leaves_entry: Option<Entry>,
    pub emits: Option<Emits>,
}

pub struct Emits {
    pub entry: Entry,
    pub on: String,
    pub every: u64,
    pub count: u64,
    pub to: String,
}

/// The built-in kinds, and then the level's.
pub fn read_kinds(level: &Value) -> Vec<Rc<Kind>> {
    let built_in = [
        json!({"name": "jelly", "slot": "floor", "hit_by": ["match", "blast"]}),
        json!({"name": "lock", "slot": "cover", "hit_by": ["match", "blast"]}),
        json!({"name": "crate", "slot": "body", "hit_by": ["beside", "blast"]}),
    ];
    let kinds = built_in.iter().chain(list(&level["pieces"])).enumerate();
    kinds.map(|(index, kind)| Rc::new(Kind::from_json(index, kind))).collect()
}

impl Kind {
    fn from_json(index: usize, kind: &Value) -> Self {
        let is_listed = |way: &&str| list(&kind["hit_by"]).contains(&json!(way));
        let is_given = |field: &Value| field.as_object().is_some_and(|it| !it.is_empty());
        let (leaves, emits) = (&kind["leaves"], &kind["emits"]);
        Self {
            index,
            name: text(&kind["name"]).unwrap(),
            slot: Slot::ALL.into_iter().find(|slot| kind["slot"] == slot.name()).unwrap(),
            hit_by: ["match", "beside", "blast"].into_iter().filter(is_listed).collect(),
            color: color_from_json(&kind["color"]),
            falls: kind["falls"] == true,
            swaps: kind["swaps"] == true,
            hides: kind["hides"] == true,
            stops_blasts: kind["stops_blasts"] == true,
            endless: kind["endless"] == true,
            spreads: kind["spreads"] == true,
            coats: kind["coats"] == true,
            countdown: positive(&kind["countdown"]),
            leaves_blast: text(&leaves["blast"]),
            leaves_entry: (is_given(leaves) && leaves["blast"].is_null())
                .then(|| Entry::from_json(format!("leaves {index}"), leaves)),
            emits: is_given(emits).then(|| Emits::from_json(index, emits)),
        }
    }

    pub fn is_built_in(&self) -> bool {
        self.index < BUILT_IN.len()
    }

    pub fn is_hit_by(&self, way: &str) -> bool {
        self.hit_by.contains(&way)
    }

    pub fn seals(&self) -> bool {
        !self.is_hit_by("match") || self.endless || self.color.is_some()
    }

    pub fn is_lasting(&self) -> bool {
        self.endless || self.hit_by.is_empty()
    }
}

impl Emits {
    fn from_json(kind: usize, emits: &Value) -> Self {
        Self {
            // Here `every` is the period, and no limit of the entry.
            entry: Entry { every: None, ..Entry::from_json(format!("emits {kind}"), emits) },
            on: text(&emits["on"]).unwrap_or("hit".into()),
            every: positive(&emits["every"]).unwrap_or(1),
            count: positive(&emits["count"]).unwrap_or(1),
            to: text(&emits["to"]).unwrap_or("beside".into()),
        }
    }
}
