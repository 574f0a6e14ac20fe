//! A new level from some of an example's ingredients. It is not tuned, and may be no good.

use serde_json::{Value, json};

use super::picture::DROPS;
use super::placing::Easel;
use super::shapes::Canvas;
use super::style::{Example, Ingredient, Recipe, USUAL_MOVES};
use crate::engine::{Bitboard, Color, Piece, Pos, Size, Slot, Stream, Wide};
use crate::lab::lint::lint_unplayed;
use crate::lab::tuning::levers::GRIDS;
use crate::wire::level::Level;

/// The fields that hold on any board.
const SETTINGS: [&str; 13] = [
    "allow_specials",
    "boosters",
    "colors",
    "continues",
    "end_bonus",
    "gravity",
    "holes_stop",
    "pace_ms",
    "play_to_limit",
    "power_ups",
    "rules",
    "time_limit",
    "weights",
];
/// The fields that shape the flow of one board. A level that has some is kept as a stage for new pieces.
const STAGE: [&str; 4] = ["portals", "conveyors", "directions", "walls"];
/// The share of a board that one kind is multiplied up to, where it has few others beside it.
const FULL_ENOUGH: f64 = 0.28;
const USUAL_COLOR_GOAL: u32 = 40;

pub struct Draft<'a> {
    pub examples: &'a [Example],
    pub example: &'a Example,
    pub recipe: &'a Recipe,
    /// Whether it brings in a new piece, which then has the board to itself.
    pub is_a_lesson: bool,
    /// From 0 to 1: how far it may stray from the example, since others that kept close have failed.
    pub strain: f64,
}

impl Draft<'_> {
    /// Gives `None` if the level is refused, or gets advice.
    pub fn draw(&self, dice: &mut Stream) -> Option<Level> {
        let (old, own) = (&self.example.json, &self.example.picture);
        let is_bound =
            |it: &Ingredient| self.kind(&it.name).is_some_and(|kind| kind.get("path").is_some());
        let has_a_stage = STAGE.iter().any(|field| old.get(field).is_some()) && !self.is_a_lesson;
        let chance_of_stage = if self.examples.len() == 1 { 1.0 - self.strain / 2.0 } else { 0.5 };
        let keeps_stage =
            self.ingredients().any(is_bound) || (has_a_stage && fraction(dice) < chance_of_stage);
        let models =
            Vec::from_iter(self.examples.iter().filter(|it| it.has_goals()).map(|it| &it.picture));
        let outline = match keeps_stage || dice.draw(3) > 0 {
            true => own,
            false => models[dice.draw(models.len().min(1 << 16) as u32) as usize],
        };
        let canvas @ Canvas { size, .. } =
            Canvas { size: outline.size, symmetry: outline.symmetry };
        let holes = 1.0 - f64::from(outline.cells.count()) / size.area() as f64;
        let holes = holes.min(0.22) + (0.08 + 0.12 * self.strain) * fraction(dice);
        let cells = if keeps_stage { own.cells } else { canvas.shape(holes, &models, dice) };
        let mut easel = Easel::new(canvas, cells, own, &models, dice);

        let mut new = json!({"shape": grid(size, &|pos| if cells.contains(pos) { '#' } else { '.' }), "move_limit": USUAL_MOVES.end()});
        let stage = STAGE.iter().chain(&["exits"]).filter(|_| keeps_stage);
        for &field in SETTINGS.iter().chain(stage).filter(|field| old.get(field).is_some()) {
            new[field] = old[field].clone();
        }
        let mut ingredients = Vec::from_iter(self.ingredients());
        // What has least choice of place goes first. A floor follows the blockers, and what it buries follows the floor.
        ingredients.sort_by_key(|it| {
            let pieces = own.pieces_of(&it.name);
            let is_small = pieces.iter().all(|piece| piece.size.area() == 1);
            let slot = (it.traits.slot == Slot::Buried, it.traits.slot == Slot::Floor);
            (!is_bound(it), slot, !it.traits.has_exits, is_small, std::cmp::Reverse(pieces.len()))
        });
        let mut kinds = Vec::new();
        for ingredient in ingredients {
            let stays = keeps_stage && (is_bound(ingredient) || ingredient.traits.has_exits);
            kinds.extend(self.place(ingredient, stays, &mut easel, &mut new)?);
        }
        new["pieces"] = kinds.into();
        new["specials"] = self.specials(&mut easel);
        self.add_tables(keeps_stage, &mut easel, &mut new);
        new["goals"] = self.goals(easel.dice).into();
        let help = old["meta"]["help"].as_object().into_iter().flatten();
        let help = Value::from_iter(
            help.filter(|(name, _)| self.recipe.contains(*name))
                .map(|(name, text)| (name.clone(), text.clone())),
        );
        new["meta"] = json!({"notes": format!("Generated like {}.", self.example.name)});
        if help != json!({}) {
            new["meta"]["help"] = help;
        }
        sound(new)
    }

    fn ingredients(&self) -> impl Iterator<Item = &Ingredient> {
        self.example.ingredients.iter().filter(|it| self.recipe.contains(&it.name))
    }

    fn kind(&self, name: &str) -> Option<&Value> {
        list(&self.example.json["pieces"]).find(|kind| kind["name"] == name)
    }

    /// A pair of the example's first special, if it starts with one.
    fn specials(&self, easel: &mut Easel<'_>) -> Value {
        let (kind, free) = (&self.example.json["specials"][0]["kind"], easel.free());
        let at =
            easel.dice.pick(free - easel.tops()).filter(|_| !kind.is_null() && !self.is_a_lesson);
        let pair = Wide::of(at.into_iter().flat_map(|at| [at, easel.canvas.twin(at)])) & free;
        let special = |Pos { row, col }| json!({"row": row, "col": col, "kind": kind});
        pair.in_reading_order().into_iter().map(special).collect()
    }

    /// How many times as many of a kind to draw as the example has. With fewer kinds, there are more of each.
    fn plenty(&self, like: &[Piece], dice: &mut Stream) -> f64 {
        let own = &self.example.picture;
        let share =
            like.iter().map(|it| it.size.area() as f64).sum::<f64>() / f64::from(own.cells.count());
        let fewer = self.example.ingredients.len() as f64 / self.recipe.len() as f64;
        let filling = fewer.min(FULL_ENOUGH / share).clamp(1.0, 2.5);
        filling * (1.0 + (0.5 + self.strain) * (fraction(dice) - 0.4))
    }

    /// Puts drops and built-in pieces into `new`, and returns any other kind. Gives `None` if there is no room.
    fn place(
        &self,
        ingredient: &Ingredient,
        stays: bool,
        easel: &mut Easel<'_>,
        new: &mut Value,
    ) -> Option<Option<Value>> {
        let Ingredient { name, traits, .. } = ingredient;
        let like = self.example.picture.pieces_of(name);
        let pieces = if stays || like.is_empty() {
            easel.take(traits.slot, &like);
            like
        } else {
            let plenty = self.plenty(&like, easel.dice);
            Some(easel.draw(*traits, &like, plenty)).filter(|pieces| !pieces.is_empty())?
        };
        let Some(mut kind) = self.kind(name).cloned() else {
            let layers = |pos| {
                pieces.iter().find(|piece| piece.corner == pos).map_or(0, |piece| piece.layers)
            };
            match GRIDS.iter().find(|field| field.starts_with(&**name)) {
                Some(&field) => {
                    new[field] =
                        grid(easel.canvas.size, &|pos| char::from(b'0' + layers(pos) as u8))
                }
                None => new[DROPS] = pieces.iter().map(|piece| position(piece.corner)).collect(),
            }
            return Some(None);
        };
        let placement = |piece: &Piece| {
            let Piece {
                corner: Pos { row, col },
                size: Size { rows, cols },
                layers,
                countdown,
                ..
            } = *piece;
            json!({"row": row, "col": col, "rows": rows, "cols": cols, "layers": layers, "countdown": countdown})
        };
        let by_chance = list(&kind["at"]).filter(|item| item.get("count").is_some()).cloned().map(
            |mut item| {
                item["within"] = json!(item["within"].as_str());
                item
            },
        );
        kind["at"] = pieces.iter().map(placement).chain(by_chance).collect();
        kind["layers"] = Value::Null;
        if traits.has_exits && !stays {
            let exits = if traits.falls { easel.bottoms() } else { easel.tops() };
            kind["exits"] = exits.in_reading_order().into_iter().map(position).collect();
        }
        Some(Some(kind))
    }

    /// Keeps the tables that have something to give, and the spawners that name them.
    fn add_tables(&self, keeps_stage: bool, easel: &mut Easel<'_>, new: &mut Value) {
        let old = &self.example.json;
        let is_wanted = |entry: &&Value| {
            let name = entry["piece"].as_str().or((entry["tile"] == "@").then_some(DROPS));
            name.is_none_or(|name| self.recipe.contains(name))
        };
        let (kinds, mut tables) = (new["pieces"].to_string(), Vec::new());
        for table in list(&old["tables"]) {
            let (name, entries) =
                (&table["name"], Vec::from_iter(list(&table["entries"]).filter(is_wanted)));
            let is_used = name == "default"
                || kinds.contains(&format!(r#""table":{name}"#))
                || list(&old["spawners"]).any(|spawner| spawner["table"] == *name);
            let gives = |entry: &&Value| {
                ["piece", "tile", "special"].iter().any(|it| entry.get(it).is_some())
            };
            if is_used && entries.iter().any(gives) {
                tables.push(json!({"name": name, "entries": entries}));
            }
        }
        let kept = |spawner: &Value| {
            tables
                .iter()
                .map(|table| &table["name"])
                .find(|name| **name == spawner["table"])
                .cloned()
        };
        let mut named = Vec::from_iter(list(&old["spawners"]).filter_map(kept));
        named.sort_by_key(Value::to_string);
        named.dedup();
        if keeps_stage {
            let spawner = |old: &Value| json!({"row": old["row"], "col": old["col"], "first": old["first"], "table": kept(old)});
            new["spawners"] = list(&old["spawners"]).map(spawner).collect();
        } else if old.get("spawners").is_some() {
            let (canvas, lanes) = (easel.canvas, easel.canvas.across(0) + 1);
            let first = easel.dice.draw(lanes as u32) as i32;
            let table =
                |pos: Pos| named.get((canvas.across(pos.col) - first).rem_euclid(lanes) as usize);
            let spawner = |pos: Pos| json!({"row": pos.row, "col": pos.col, "table": table(pos)});
            // Where tiles come only through the top row and slide to the rest, they do so here too.
            let slide_in =
                old["gravity"] == "slide" && list(&old["spawners"]).all(|it| it["row"] == 0);
            let tops = if slide_in { easel.tops() & Wide::row(0) } else { easel.tops() };
            new["spawners"] = tops.in_reading_order().into_iter().map(spawner).collect();
        }
        new["tables"] = tables.into();
    }

    /// The example's goals for what is kept. A level is always about one of its pieces, if any can be got rid of.
    fn goals(&self, dice: &mut Stream) -> Vec<Value> {
        let piece_of = |goal: &Value| match goal["kind"].as_str() {
            Some("piece" | "layers" | "coat") => goal["name"].as_str().map(String::from),
            Some("locks") => Some("lock".into()),
            Some("crates") => Some("crate".into()),
            Some(kind @ ("jelly" | DROPS)) => Some(kind.into()),
            _ => None,
        };
        let is_kept = |goal: &&Value| piece_of(goal).is_none_or(|name| self.recipe.contains(&name));
        let mut goals = Vec::from_iter(list(&self.example.json["goals"]).filter(is_kept).cloned());
        // With nothing that minds a colour, any colours will do.
        let (old, turn) = (&self.example.json, dice.draw(8) as u8);
        if ["pieces", "tables", "weights"].iter().all(|field| old.get(field).is_none()) {
            let colors = old["colors"].as_u64().unwrap_or(3) as u8;
            for (index, goal) in
                (turn..).zip(goals.iter_mut().filter(|goal| goal["kind"] == "color"))
            {
                goal["color"] = json!(Color::new(index % colors).letter());
            }
        }
        let can_go = |it: &&Ingredient| !it.traits.lasts() && it.name != DROPS;
        if !goals.iter().any(|goal| piece_of(goal).is_some())
            && let Some(Ingredient { name, .. }) = self.ingredients().find(can_go)
        {
            let placed = self.example.picture.pieces_of(name).len();
            let keeps_coming = self.example.json["tables"]
                .to_string()
                .contains(&format!(r#""piece":{}"#, json!(name)));
            goals.push(json!({"kind": "piece", "name": name, "count": keeps_coming.then_some(placed.max(4) * 2)}));
        }
        // A few pieces alone make a short game, and give nothing to tune finely.
        let has_a_count = goals.iter().any(|goal| !goal["count"].is_null());
        if goals.is_empty() || (!has_a_count && goals.len() < 3 && fraction(dice) < self.strain) {
            let color = Color::new(dice.draw(3) as u8).letter();
            goals.push(json!({"kind": "color", "color": color, "count": USUAL_COLOR_GOAL}));
        }
        goals
    }
}

/// Accepts the level, if lint has no advice on it. A goal that counts more than there are becomes one for all.
fn sound(mut json: Value) -> Option<Level> {
    for advice in lint_unplayed(&Level::from_json(json.to_string()).ok()?) {
        let index: usize = advice.field.strip_prefix("goals[")?.strip_suffix(']')?.parse().ok()?;
        json["goals"][index]["count"] = Value::Null;
    }
    Level::from_json(json.to_string()).ok().filter(|level| lint_unplayed(level).is_empty())
}

/// A number from 0 to 1.
fn fraction(dice: &mut Stream) -> f64 {
    f64::from(dice.draw(1000)) / 1000.0
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn position(Pos { row, col }: Pos) -> Value {
    json!({"row": row, "col": col})
}

fn grid(size: Size, letter: &dyn Fn(Pos) -> char) -> Value {
    let row = |row| String::from_iter((0..size.cols.into()).map(|col| letter(Pos::new(row, col))));
    (0..size.rows.into()).map(row).collect()
}
