//! The order in which a set of levels brings its pieces in. A new piece comes alone, with only what it needs.

use super::style::{Example, Recipe};
use crate::engine::Stream;

pub struct Curriculum {
    /// For each example, the recipes that may be used. It is `None` for an example that is of no use.
    recipes: Vec<Option<Vec<Recipe>>>,
    /// How many levels each example has been the model of, lessons aside.
    uses: Vec<u32>,
    /// The ingredients that the player has met.
    known: Recipe,
    /// Whether the last level brought a new one.
    has_just_taught: bool,
    /// The examples of the last two levels that brought none, the later first.
    recent: [Option<usize>; 2],
}

impl Curriculum {
    /// With only one example, none of its pieces is new. `allowed` are the ingredients that may be used, if not all.
    pub fn new(examples: &[Example], allowed: Option<&Recipe>) -> Self {
        let recipes = |example: &Example| {
            let mut recipes = example.recipes();
            recipes.retain(|recipe| allowed.is_none_or(|allowed| recipe.is_subset(allowed)));
            (example.has_goals() && (allowed.is_none() || !recipes.is_empty())).then_some(recipes)
        };
        let known = if let [only] = examples {
            only.recipes().into_iter().flatten().collect()
        } else {
            Recipe::new()
        };
        let (recipes, uses) = (examples.iter().map(recipes).collect(), vec![0; examples.len()]);
        Self { recipes, uses, known, has_just_taught: false, recent: [None; 2] }
    }

    /// Picks an example and which of its ingredients to use. `along` is how far the level is through its set, from 0
    /// to 1. The example is seldom more than `reach` from that place among the examples.
    pub fn choose(&self, along: f64, reach: f64, dice: &mut Stream) -> Option<(usize, Recipe)> {
        let all = self.recipes.iter().flatten().flatten();
        let unknown =
            std::collections::BTreeSet::from_iter(all.filter(|it| !it.is_subset(&self.known)));
        // What a piece needs is met first, if it ever comes without that piece.
        let is_ready = |recipe: &&Recipe| {
            unknown.contains(recipe)
                && !unknown.iter().any(|part| part != recipe && part.is_subset(recipe))
        };
        let (count, mut best) = (self.recipes.len() as f64, None::<(f64, usize, Recipe)>);
        for (index, recipes) in self.recipes.iter().enumerate() {
            let Some(recipes) = recipes else { continue };
            let known = Recipe::from_iter(
                recipes.iter().filter(|it| !unknown.contains(it)).flatten().cloned(),
            );
            let new = Vec::from_iter(recipes.iter().filter(is_ready));
            // After a lesson comes practice, once there are pieces to mix.
            let practises = new.is_empty() || (self.has_just_taught && known.len() > 1);
            if practises && known.is_empty() && !recipes.is_empty() {
                continue;
            }
            // An example is best used whole. Failing that, it is best to go on with one that is begun.
            let missing = recipes.iter().filter(|it| unknown.contains(it)).count() as f64
                / recipes.len().max(1) as f64;
            let remoteness = ((index as f64 + 0.5) / count - along).abs()
                + (0.02 + 0.5 / count) * f64::from(self.uses[index])
                + if practises {
                    0.2 * missing
                } else {
                    0.08 * (missing + f64::from(self.has_just_taught))
                }
                + 0.1 * f64::from(practises && self.recent.contains(&Some(index)))
                + 0.05 * f64::from(practises && known.len() < 2)
                + reach * f64::from(dice.draw(1000)) / 1000.0;
            if best.as_ref().is_none_or(|(least, ..)| remoteness < *least) {
                let recipe = if practises {
                    known
                } else {
                    new[dice.draw(new.len() as u32) as usize].clone()
                };
                best = Some((remoteness, index, recipe));
            }
        }
        best.map(|(_, index, recipe)| (index, recipe))
    }

    pub fn is_new(&self, recipe: &Recipe) -> bool {
        !recipe.is_subset(&self.known)
    }

    /// Notes that a level was made.
    pub fn add(&mut self, example: usize, recipe: Recipe) {
        self.has_just_taught = self.is_new(&recipe);
        self.known.extend(recipe);
        if !self.has_just_taught {
            self.uses[example] += 1;
            self.recent = [Some(example), self.recent[0]];
        }
    }
}
