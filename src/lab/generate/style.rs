//! What a studio's levels are made of.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use serde_json::Value;

use super::picture::{DROPS, Picture};
use crate::engine::{Counted, KindId, Slot, Tile, Traits};
use crate::lab::lint::supplies;
use crate::lab::tuning::levers::Bounds;
use crate::wire::level::Level;

pub const USUAL_MOVES: RangeInclusive<u32> = 20..=30;

/// One of a studio's levels, taken apart.
pub struct Example {
    /// What a new level calls it.
    pub name: String,
    /// In canonical form, with its `meta`. A goal that counts all that there is has no `count`.
    pub json: Value,
    pub(super) picture: Picture,
    /// What it is made of.
    pub ingredients: Vec<Ingredient>,
}

/// A kind of piece that an example uses, or its drops.
pub struct Ingredient {
    pub name: String,
    pub traits: Traits,
    /// Whether it is on the first board or comes from a table, and not only from other pieces.
    stands_alone: bool,
    /// The others that it means nothing without.
    needs: Vec<String>,
}

/// The names of the ingredients of one level.
pub type Recipe = BTreeSet<String>;

impl Example {
    /// Takes a level apart.
    pub fn new(name: String, level: &Level) -> Self {
        let (picture, mut json, compiled) =
            (Picture::of(level), level.to_value(), level.compiled());
        let options = &compiled.options;
        for (index, supply) in supplies(level).into_iter().enumerate() {
            let goal = &mut json["goals"][index];
            let can_be_all = !["color", "special", "combination", "score"]
                .iter()
                .any(|kind| goal["kind"] == *kind);
            if can_be_all && goal["count"] == supply {
                goal.as_object_mut().map(|goal| goal.remove("count"));
            }
        }

        let name_of = |kind: KindId| options.kinds[kind.index()].name.to_string();
        let is_placed = |name: &str| picture.things.iter().any(|thing| thing.name == name);
        let in_tables = || options.tables.iter().flat_map(|table| &table.entries);
        let kinds = || KindId::all().zip(&*options.kinds).filter(|&(id, _)| compiled.can_have(id));
        let mut ingredients = Vec::from_iter(kinds().map(|(id, kind)| {
            let put = kind.reactions.iter().flat_map(|reaction| options.put_by(reaction));
            let put = put.filter_map(|entry| {
                entry.kind().map(name_of).or((entry.tile == Tile::Drop).then(|| DROPS.into()))
            });
            let keys = kind.from_afar.iter().filter_map(|way| match way.counts {
                Counted::Pieces(key) => Some(name_of(key)),
                Counted::Tiles(_) => None,
            });
            let buries = |over: Traits| {
                kind.traits.slot == Slot::Buried && over.slot == Slot::Floor && over.can_be_hurt()
            };
            let floors =
                kinds().filter(|(_, over)| buries(over.traits)).map(|(over, _)| name_of(over));
            Ingredient {
                name: name_of(id),
                traits: kind.traits,
                stands_alone: is_placed(&kind.name)
                    || compiled.placed_by_chance(id) > 0
                    || in_tables().any(|entry| entry.kind() == Some(id)),
                needs: put.chain(keys).chain(floors).collect(),
            }
        }));
        let stands_alone = is_placed(DROPS) || in_tables().any(|entry| entry.tile == Tile::Drop);
        if stands_alone || options.entries().any(|entry| entry.tile == Tile::Drop) {
            let traits = Traits {
                falls: true,
                swaps: true,
                has_exits: true,
                ..Traits::new(Slot::Body, &[])
            };
            ingredients.push(Ingredient {
                name: DROPS.into(),
                traits,
                stands_alone,
                needs: Vec::new(),
            });
        }
        Self { name, json, picture, ingredients }
    }

    /// Each ingredient that stands alone, with all that it needs.
    pub fn recipes(&self) -> Vec<Recipe> {
        self.ingredients.iter().filter(|it| it.stands_alone).map(|it| self.recipe_of(it)).collect()
    }

    /// An ingredient, and all that it needs.
    pub fn recipe_of(&self, ingredient: &Ingredient) -> Recipe {
        let mut recipe = Recipe::from([ingredient.name.clone()]);
        for _ in &self.ingredients {
            let own = self.ingredients.iter().filter(|one| recipe.contains(&one.name));
            let needed = Vec::from_iter(own.flat_map(|one| one.needs.iter().cloned()));
            recipe.extend(needed);
        }
        recipe
    }

    /// A level with none cannot be a model.
    pub fn has_goals(&self) -> bool {
        self.json.get("goals").is_some()
    }
}

/// The colours and the layers that the examples keep within. A single example shows too little of that.
pub fn bounds_of(examples: &[Example]) -> Option<Bounds> {
    let colors = examples.iter().filter_map(|example| Some(example.json["colors"].as_u64()? as u8));
    let mut layers = BTreeMap::new();
    for thing in examples.iter().flat_map(|example| &example.picture.things) {
        let most = layers.entry(thing.name.clone()).or_default();
        *most = thing.piece.layers.max(*most);
    }
    let colors = colors.clone().min()?..=colors.max()?;
    (examples.len() > 1).then_some(Bounds { colors, layers })
}
