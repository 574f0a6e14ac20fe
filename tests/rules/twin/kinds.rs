//! "Pieces", "Seals" and "Strokes": the kinds, and their traits.

use std::collections::BTreeSet;
use std::rc::Rc;

use serde_json::{Value, json};

use super::entries::Table;
use super::json::{list, positive, text};
use super::positions::{Cells, Pos, cells_from_json};
use super::reactions::{Effect, Reaction, read_reactions};
use super::tiles::color_from_json;

/// The level's field for each built-in kind, in the order of kinds.
pub const BUILT_IN: [&str; 3] = ["jelly", "locks", "crates"];
pub const JELLY: usize = 0;
pub const CRATE: usize = 2;

pub type Colors = BTreeSet<usize>;

#[derive(Clone, Copy, PartialEq)]
pub enum Slot {
    Cover,
    /// It shares the cover's slot in the rules. It has its own here, since it covers nothing.
    Mark,
    Body,
    Floor,
    Buried,
}

impl Slot {
    /// Those that travel.
    pub const OF_A_THING: [Self; 3] = [Self::Cover, Self::Mark, Self::Body];

    pub fn name(self) -> &'static str {
        ["cover", "cover", "body", "floor", "buried"][self as usize]
    }
}

pub struct Kind {
    /// Its place in the order of kinds.
    pub index: usize,
    pub name: String,
    pub slot: Slot,
    /// Each way with the colours in which it hurts: all eight, unless it is bound.
    pub hit_by: Vec<(&'static str, Colors)>,
    pub cleared_ways: Vec<ClearedWay>,
    pub color: Option<usize>,
    pub colors: Colors,
    pub falls: bool,
    pub swaps: bool,
    pub hides: bool,
    pub stops_blasts: bool,
    pub endless: bool,
    pub passes: bool,
    pub pins: Vec<&'static str>,
    /// Its `from`.
    pub coats: Option<String>,
    pub countdown: Option<u64>,
    pub exits: Cells,
    pub path: Vec<Pos>,
    pub reactions: Vec<Reaction>,
    pub renews: bool,
}

pub struct ClearedWay {
    pub color: Option<usize>,
    pub piece: Option<String>,
    pub to_one: bool,
}

/// The built-in kinds, and then the level's.
pub fn read_kinds(level: &Value, tables: &[Table], rules: u32) -> Vec<Rc<Kind>> {
    let built_in = [
        json!({"name": "jelly", "slot": "floor", "hit_by": ["match", "blast"]}),
        json!({"name": "lock", "slot": "cover", "hit_by": ["match", "blast"]}),
        json!({"name": "crate", "slot": "body", "hit_by": ["beside", "blast"]}),
    ];
    let kinds = built_in.iter().chain(list(&level["pieces"])).enumerate();
    let kinds: Vec<Kind> = kinds.map(|(index, kind)| Kind::from_json(index, kind)).collect();
    let renewing = if rules >= 3 { renewing_covers(&kinds, tables) } else { Vec::new() };
    let finish = |kind: Kind| Rc::new(Kind { renews: renewing.contains(&kind.name), ..kind });
    kinds.into_iter().map(finish).collect()
}

/// Those that remain when, over and over, each cover that leads to no remaining one is dropped.
fn renewing_covers(kinds: &[Kind], tables: &[Table]) -> Vec<String> {
    let mut remaining: Vec<&Kind> = kinds.iter().filter(|it| it.slot == Slot::Cover).collect();
    let names = |kinds: &[&Kind]| kinds.iter().map(|it| it.name.clone()).collect::<Vec<_>>();
    for _ in kinds {
        let names = names(&remaining);
        remaining.retain(|cover| {
            (cover.reactions.iter())
                .filter(|it| it.is_on_hit_or_break() && it.to == "self")
                .flat_map(|it| it.entries(tables))
                .any(|entry| entry.piece.as_ref().is_some_and(|name| names.contains(name)))
        });
    }
    names(&remaining)
}

impl Kind {
    fn from_json(index: usize, kind: &Value) -> Self {
        let is_mark = kind["shields"] == false;
        let slots = [Slot::Cover, Slot::Body, Slot::Floor, Slot::Buried];
        let slot = slots.into_iter().find(|slot| kind["slot"] == slot.name()).unwrap();
        let listed = |by: &'static str| {
            list(&kind["hit_by"]).iter().filter(move |way| **way == by || way["by"] == by)
        };
        let colors_of = |way: &Value| color_from_json(&way["color"]).map_or(0..8, |it| it..it + 1);
        let ways = ["match", "beside", "blast"]
            .map(|by| (by, listed(by).flat_map(colors_of).collect::<Colors>()));
        let cleared_way = |way: &Value| ClearedWay {
            color: color_from_json(&way["color"]),
            piece: text(&way["piece"]),
            to_one: way["to"] == "one",
        };
        let is_pinned = |what: &&str| list(&kind["pins"]).contains(&json!(what));
        Self {
            index,
            name: text(&kind["name"]).unwrap(),
            slot: if is_mark { Slot::Mark } else { slot },
            hit_by: ways.into_iter().filter(|(_, colors)| !colors.is_empty() && !is_mark).collect(),
            cleared_ways: listed("cleared").map(cleared_way).collect(),
            color: color_from_json(&kind["color"]),
            colors: list(&kind["colors"]).iter().filter_map(color_from_json).collect(),
            falls: kind["falls"] == true || is_mark,
            swaps: kind["swaps"] == true || is_mark,
            hides: kind["hides"] == true,
            stops_blasts: kind["stops_blasts"] == true,
            endless: kind["endless"] == true,
            passes: kind["passes"] == true,
            pins: ["swap", "fall"].into_iter().filter(is_pinned).collect(),
            coats: text(&kind["coats"]["from"]).or((kind["coats"] == true).then(|| "start".into())),
            countdown: positive(&kind["countdown"]),
            exits: cells_from_json(&kind["exits"]),
            path: cells_from_json(&kind["path"]),
            reactions: read_reactions(kind),
            renews: false,
        }
    }

    pub fn is_built_in(&self) -> bool {
        self.index < BUILT_IN.len()
    }

    /// The colours in which a way hurts, if it is listed.
    pub fn way(&self, by: &str) -> Option<&Colors> {
        self.hit_by.iter().find(|(listed, _)| *listed == by).map(|(_, colors)| colors)
    }

    pub fn seals(&self) -> bool {
        self.way("match").is_none_or(|colors| colors.len() < 8)
            || self.endless
            || self.color.is_some()
            || !self.colors.is_empty()
            || self.renews
    }

    pub fn is_lasting(&self) -> bool {
        let has_no_hit_by = self.hit_by.is_empty() && self.cleared_ways.is_empty();
        self.exits.is_empty() && (self.endless || has_no_hit_by && self.slot != Slot::Mark)
    }

    pub fn steps(&self) -> bool {
        self.reactions.iter().any(Reaction::is_step)
    }

    pub fn counts_hits(&self) -> bool {
        self.reactions.iter().any(|it| it.on == "hit" && it.every > 1)
    }

    /// The reaction's blast, if that fires at once.
    pub fn blast_at_once<'a>(&self, reaction: &'a Reaction) -> Option<&'a str> {
        let Effect::Blast(blast) = &reaction.effect else { return None };
        (reaction.to == "self"
            && reaction.is_on_hit_or_break()
            && self.slot != Slot::Buried
            && self.colors.is_empty()
            && self.exits.is_empty()
            && self.cleared_ways.is_empty())
        .then_some(blast)
    }
}
