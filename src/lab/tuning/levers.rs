//! What a designer changes to make a level easier or harder, besides its moves.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde_json::{Value, json};

use crate::engine::{Goal, Kind, KindId, Piece};
use crate::lab::lint::{lint_unplayed, supplies};
use crate::wire::json;
use crate::wire::level::{Level, NewGame};

/// The fields of the built-in kinds, in their order.
pub const GRIDS: [&str; 3] = ["jelly", "locks", "crates"];
/// What one notch multiplies counts by, and layers; and how many notches there are each way.
const COUNT_NOTCH: f64 = 1.02;
const COUNT_NOTCHES: i32 = 100;
const LAYER_NOTCH: f64 = 1.26;
const LAYER_NOTCHES: i32 = 6;
const USUAL_COLORS: RangeInclusive<u8> = 4..=6;
const MOST_LAYERS_ADDED: u16 = 2;

/// Something to change, the least drastic first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lever {
    /// The goals' counts, but for those of all that the level has.
    Counts,
    /// The layers of the kind with this index.
    Layers(usize),
    /// The counts of all that the level has. They can only fall.
    Totals,
    Colors,
}

/// How far each lever is from where it was. Higher is harder.
type Notches = BTreeMap<Lever, i32>;

/// How far the levers may go.
#[derive(Clone)]
pub struct Bounds {
    pub colors: RangeInclusive<u8>,
    /// By a kind's name, the most layers of one piece.
    pub layers: BTreeMap<String, u16>,
}

/// A level to make variants of.
pub struct Original {
    pub level: Level,
    /// As its designer wrote it.
    json: Value,
    bounds: Bounds,
    supplies: Vec<u32>,
    advice: usize,
}

#[derive(Clone)]
pub struct Variant {
    pub level: Level,
    notches: Notches,
    /// The new values, each under its JSON Pointer in the original.
    pub edits: Vec<(String, Value)>,
    /// The same, for people.
    pub changes: Vec<String>,
}

impl Original {
    /// With no `bounds`, a piece may gain two layers, and there may be four to six colours.
    pub fn new(level: Level, json: Value, bounds: Option<Bounds>) -> Self {
        let (supplies, advice) = (supplies(&level), lint_unplayed(&level).len());
        let bounds = bounds.unwrap_or(Bounds { colors: USUAL_COLORS, layers: BTreeMap::new() });
        Self { level, json, bounds, supplies, advice }
    }

    pub fn unchanged(&self) -> Variant {
        let (edits, changes) = (Vec::new(), Vec::new());
        Variant { level: self.level.clone(), notches: Notches::new(), edits, changes }
    }

    pub fn levers(&self) -> Vec<Lever> {
        let level = self.level.compiled();
        let has_layers = |(id, Kind { traits, .. }): &(KindId, &Kind)| {
            let is_fixed = traits.is_mark || traits.endless || traits.coats || traits.colors != 0;
            level.can_have(*id) && traits.can_be_hurt() && !is_fixed
        };
        let kinds = KindId::all().zip(&*level.options.kinds).filter(has_layers);
        let layers = kinds.map(|(id, _)| Lever::Layers(id.index()));
        [Lever::Counts].into_iter().chain(layers).chain([Lever::Totals, Lever::Colors]).collect()
    }

    /// Moves one lever, so that a game takes about `factor` times as long. Gives `None` if it goes no further, or if
    /// the level would be refused or get more advice.
    pub fn pull(&self, from: &Variant, lever: Lever, factor: f64) -> Option<Variant> {
        let way = if factor > 1.0 { 1 } else { -1 };
        let of_counts = (factor.clamp(0.5, 2.0).log(COUNT_NOTCH).abs().round() as i32).max(1);
        let (first, range) = match lever {
            Lever::Counts => (of_counts, -COUNT_NOTCHES..=COUNT_NOTCHES),
            Lever::Layers(_) => (1, -LAYER_NOTCHES..=LAYER_NOTCHES),
            // The last of anything takes longest, so a small cut does much.
            Lever::Totals => (1 + of_counts / 3, -COUNT_NOTCHES / 2..=0),
            Lever::Colors => (1, -2..=2),
        };
        let mut notches = from.notches.clone();
        let now = notches.get(&lever).copied().unwrap_or(0);
        // A small number changes only after several notches.
        let mut tries = (first..=first + COUNT_NOTCHES / 2).map(|far| {
            notches.insert(lever, (now + way * far).clamp(*range.start(), *range.end()));
            self.edits(&notches)
        });
        let (edits, changes) = tries.find(|(edits, _)| *edits != from.edits)?;
        let mut json = self.json.clone();
        for (pointer, value) in &edits {
            let (parent, name) = pointer.rsplit_once('/')?;
            match json.pointer_mut(parent)? {
                Value::Array(items) => items[name.parse::<usize>().ok()?] = value.clone(),
                object => object[name] = value.clone(),
            }
        }
        let mut new: NewGame = json::parse_loosely(json.to_string().as_bytes()).ok()?;
        let level = Level::accept(new.take_level()).ok()?;
        (lint_unplayed(&level).len() <= self.advice).then_some(Variant {
            level,
            notches,
            edits,
            changes,
        })
    }

    fn edits(&self, notches: &Notches) -> (Vec<(String, Value)>, Vec<String>) {
        let (mut edits, mut changes) = (Vec::new(), Vec::new());
        for (&lever, &notch) in notches.iter().filter(|(_, notch)| **notch != 0) {
            changes.extend(match lever {
                Lever::Counts | Lever::Totals => self.scale_counts(lever, notch, &mut edits),
                Lever::Layers(kind) => Vec::from_iter(self.scale_layers(kind, notch, &mut edits)),
                Lever::Colors => Vec::from_iter(self.add_colors(notch, &mut edits)),
            });
        }
        (edits, changes)
    }

    fn scale_counts(
        &self,
        lever: Lever,
        notch: i32,
        edits: &mut Vec<(String, Value)>,
    ) -> Vec<String> {
        let goals = self.level.compiled().options.goals.iter().zip(&self.supplies);
        let change = |(index, (&goal, &supply)): (usize, (&Goal, &u32))| {
            let count = if let Goal::Score(count) = goal { count } else { goal.count()?.into() };
            let supply = if supply == u32::MAX { u64::MAX } else { supply.into() };
            let mut scaled = (count as f64 * COUNT_NOTCH.powi(notch)).round().max(1.0) as u64;
            scaled = supply.min(scaled - scaled % 10_u64.pow(scaled.max(100).ilog10() - 2));
            ((count >= supply) == (lever == Lever::Totals) && scaled != count).then(|| {
                edits.push((format!("/goals/{index}/count"), json!(scaled)));
                format!("goals[{index}].count from {count} to {scaled}")
            })
        };
        goals.enumerate().filter_map(change).collect()
    }

    /// Thick pieces change before thin ones, so a figure stays as it was drawn. No piece is taken away.
    fn scale_layers(
        &self,
        kind: usize,
        notch: i32,
        edits: &mut Vec<(String, Value)>,
    ) -> Option<String> {
        let own = kind.checked_sub(GRIDS.len()).map(|own| format!("/pieces/{own}"));
        let grid =
            own.as_ref().map_or_else(|| format!("/{}", GRIDS[kind]), |own| format!("{own}/layers"));
        let rows =
            Vec::from_iter(self.items(&grid).filter_map(|(at, row)| Some((at, row.as_str()?))));
        let placed = own
            .iter()
            .flat_map(|own| self.items(&format!("{own}/at")))
            .filter(|(_, it)| it.is_object());
        let placed = Vec::from_iter(
            placed.map(|(at, it)| (at, (it["layers"].as_f64().unwrap_or(1.0) as u16).max(1))),
        );

        let digit = |letter: char| {
            letter.to_digit(10).filter(|&layers| layers > 0).map(|layers| layers as u16)
        };
        let in_rows = rows.iter().flat_map(|(_, row)| row.chars().filter_map(digit));
        let thickest = in_rows.chain(placed.iter().map(|&(_, layers)| layers)).max()?;
        let name = &*self.level.compiled().options.kinds[kind].name;
        let usual = (thickest + MOST_LAYERS_ADDED.max(thickest / 2)).min(Piece::MAX_LAYERS);
        let most = self.bounds.layers.get(name).map_or(usual, |&most| most.max(thickest));
        let (mut before, mut after) = (0, 0);
        let mut scaled = |layers: u16, most: u16| {
            let new = ((f64::from(layers) * LAYER_NOTCH.powi(notch)).round() as u16).clamp(1, most);
            (before, after) = (before + u32::from(layers), after + u32::from(new));
            new
        };
        for (at, row) in rows {
            let most = most.min(Piece::MAX_LAYERS_IN_A_GRID);
            let letter = |old| {
                digit(old).map_or(old, |layers| char::from(b'0' + scaled(layers, most) as u8))
            };
            let new = String::from_iter(row.chars().map(letter));
            edits.extend((new != row).then(|| (at, json!(new))));
        }
        for (at, layers) in placed {
            let new = scaled(layers, most);
            edits.extend((new != layers).then(|| (at + "/layers", json!(new))));
        }
        (before != after).then(|| format!("{name} from {before} layers to {after}"))
    }

    fn add_colors(&self, notch: i32, edits: &mut Vec<(String, Value)>) -> Option<String> {
        let (own, bounds) = (self.level.compiled().options.colors, &self.bounds.colors);
        let colors = own
            .saturating_add_signed(notch as i8)
            .clamp(own.min(*bounds.start()), own.max(*bounds.end()));
        if colors == own {
            return None;
        }
        edits.push(("/colors".into(), json!(colors)));
        if let Some(weights @ [.., last]) = self.json["weights"].as_array().map(Vec::as_slice) {
            let weights = weights.iter().chain(std::iter::repeat(last)).take(colors.into());
            edits.push(("/weights".into(), weights.cloned().collect()));
        }
        Some(format!("colors from {own} to {colors}"))
    }

    /// The items of an array, or else the value itself, each with its pointer.
    fn items<'a>(&'a self, pointer: &str) -> impl Iterator<Item = (String, &'a Value)> + use<'a> {
        let items: Vec<_> = match self.json.pointer(pointer) {
            Some(Value::Array(items)) => {
                (0..).map(|index| format!("{pointer}/{index}")).zip(items).collect()
            }
            other => other.map(|value| (pointer.into(), value)).into_iter().collect(),
        };
        items.into_iter()
    }
}
