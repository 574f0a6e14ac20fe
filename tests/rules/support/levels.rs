//! Random levels. All are well formed, but some have no playable board.

use std::fmt;
use std::ops::RangeInclusive;

use fastrand::Rng;
use serde_json::{Value, json};

use super::engine::Engine;
use super::mixed;
use crate::twin::COLORS;

/// A level, a seed, any deal, and the source of its player's choices.
pub struct Case {
    pub level: Value,
    pub seed: String,
    pub deal: Option<String>,
    pub rng: Rng,
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "seed {:?}, deal {:?}, level {}", self.seed, self.deal, self.level)
    }
}

impl Case {
    pub fn new(level: Value, seed: &str) -> Self {
        Self { level, seed: seed.to_owned(), deal: None, rng: rng_for(seed) }
    }

    pub fn of_record(record: &Value) -> Self {
        let mut case = Self::new(record["level"].clone(), record["seed"].as_str().unwrap());
        case.level["rules"] = record["rules"].clone();
        case.deal = record["deal"].as_str().map(str::to_owned);
        case
    }

    pub fn try_to_deal(&self) -> Result<Engine, &'static str> {
        Engine::deal(&self.level, &self.seed, self.deal.as_deref())
    }

    pub fn deal(&self) -> Engine {
        self.try_to_deal().unwrap_or_else(|code| panic!("{code}: {self}"))
    }
}

fn rng_for(text: &str) -> Rng {
    Rng::with_seed(text.bytes().fold(0, |sum: u64, byte| sum.wrapping_mul(131) ^ u64::from(byte)))
}

/// Endless cases, each decided by the name and its number. One in five has a `deal`.
pub fn cases(name: &str, level: impl Fn(&mut Rng) -> Value) -> impl Iterator<Item = Case> {
    (0..).map(move |number| {
        let seed = format!("{name}-{number}");
        let mut rng = rng_for(&seed);
        let deal = (number % 5 == 4).then(|| format!("dónde {number}"));
        Case { level: level(&mut rng), seed, deal, rng }
    })
}

pub fn playable(name: &str, level: impl Fn(&mut Rng) -> Value) -> impl Iterator<Item = Case> {
    cases(name, level).filter(|case| case.try_to_deal().is_ok())
}

pub fn chance(rng: &mut Rng, percent: u32) -> bool {
    rng.u32(..100) < percent
}

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// Rows and columns, of which the greater is in `longest`. A quarter of all boards are thin.
fn size(rng: &mut Rng, longest: RangeInclusive<usize>) -> (usize, usize) {
    let long = rng.usize(longest);
    let short = if chance(rng, 25) { rng.usize(1..=2) } else { rng.usize(long / 2..=long) };
    if rng.bool() { (long, short) } else { (short, long) }
}

pub fn classic(rng: &mut Rng, longest: RangeInclusive<usize>) -> Value {
    let (rows, cols) = size(rng, longest);
    let holes = pick(rng, &[0, 0, 10, 30, 45]);
    let mut row = || (0..cols).map(|_| if chance(rng, holes) { '.' } else { '#' }).collect();
    let mut shape: Vec<String> = (0..rows).map(|_| row()).collect();
    // A shape of holes alone is malformed.
    shape[0].replace_range(..1, "#");
    // With few colours, every turn on a big board would run to 100 steps.
    let fewest = if rows * cols > 150 { 5 } else { 3 };
    let mut level = json!({"shape": shape, "colors": rng.usize(fewest..=8)});
    if chance(rng, 30) {
        level["move_limit"] = rng.u32(1..=12).into();
    }
    level
}

pub fn under(rules: u32, mut level: Value) -> Value {
    level["rules"] = rules.into();
    level
}

/// A level of any sort, under any rules, of a size that is quick to play.
pub fn any(rng: &mut Rng) -> Value {
    match rng.u32(..10) {
        0..=2 => under(1, simple(rng)),
        3..=4 => simple(rng),
        5 => mixed::any(rng, 2),
        _ => mixed::any(rng, 3),
    }
}

/// A level with only the fields of rules 1, which it does not ask for: one in four is classic.
pub fn simple(rng: &mut Rng) -> Value {
    let longest = pick(rng, &[(3, 5), (5, 8), (5, 8), (9, 12)]);
    let longest = longest.0..=longest.1;
    if chance(rng, 25) { classic(rng, longest) } else { with_mechanics(rng, longest) }
}

pub fn with_mechanics(rng: &mut Rng, longest: RangeInclusive<usize>) -> Value {
    let mut level = classic(rng, longest);
    let colors = level["colors"].as_u64().unwrap() as usize;
    place_pieces(rng, &mut level, colors);

    let mut allowed = vec!["line", "bomb", "rainbow", "seeker"];
    rng.shuffle(&mut allowed);
    allowed.truncate(pick(rng, &[0, 1, 2, 3, 4, 4, 4]));
    level["allow_specials"] = json!(allowed);
    if chance(rng, 25) {
        let refills: String = (0..rng.usize(..40)).map(|_| any_color(rng, colors)).collect();
        level["refills"] = refills.into();
    }
    // With no specials and no hammer, rules 1 refuses jelly or a crate that no match can reach.
    if allowed.is_empty() && level["shape"].to_string().contains('.') {
        level["boosters"] = json!({"hammer": 1});
    } else if chance(rng, 50) {
        level["boosters"] = json!({"hammer": rng.u32(..4), "shuffle": rng.u32(..3)});
    }
    if chance(rng, 30) {
        level["stars"] = json!([rng.u32(1..500), rng.u32(500..3000), rng.u32(3000..20_000)]);
    }
    let goals = goals(rng, &level, colors);
    if level.get("move_limit").is_some() {
        level["continues"] = rng.u32(..3).into();
        level["play_to_limit"] = (!goals.is_empty() && chance(rng, 40)).into();
    }
    level["goals"] = goals.into();
    level
}

/// Now and then, one that the level does not deal.
pub fn any_color(rng: &mut Rng, colors: usize) -> char {
    let known = if chance(rng, 15) { 8 } else { colors };
    pick(rng, &COLORS[..known])
}

fn place_pieces(rng: &mut Rng, level: &mut Value, colors: usize) {
    let shape: Vec<String> = serde_json::from_value(level["shape"].take()).unwrap();
    let [fixed, specials, jelly] = [(); 3].map(|()| pick(rng, &[0, 0, 10, 40]));
    let [locks, crates, drops] = [(); 3].map(|()| pick(rng, &[0, 0, 0, 6, 20]));
    let mut grids = [(); 4].map(|()| vec![String::new(); shape.len()]);
    let (mut placed_specials, mut placed_drops) = (Vec::new(), Vec::new());

    for (row, letters) in shape.iter().enumerate() {
        for (col, mut tile) in letters.chars().enumerate() {
            let [mut jelly_here, mut lock_here, mut crate_here] = ['0'; 3];
            let above_exit = shape[row + 1..].iter().any(|below| &below[col..=col] == "#");
            if tile == '#' {
                jelly_here = layers(rng, jelly);
                crate_here = layers(rng, crates);
            }
            if tile == '.' || crate_here != '0' {
                // It holds no tile.
            } else if above_exit && chance(rng, drops) {
                placed_drops.push(json!({"row": row, "col": col}));
            } else {
                let kind = chance(rng, specials)
                    .then(|| pick(rng, &["row", "column", "bomb", "seeker", "rainbow"]));
                placed_specials
                    .extend(kind.map(|kind| json!({"row": row, "col": col, "kind": kind})));
                lock_here = layers(rng, locks);
                if kind != Some("rainbow") && chance(rng, fixed) {
                    tile = any_color(rng, colors);
                }
            }
            for (grid, character) in grids.iter_mut().zip([tile, jelly_here, lock_here, crate_here])
            {
                grid[row].push(character);
            }
        }
    }

    for (field, grid) in ["shape", "jelly", "locks", "crates"].into_iter().zip(grids) {
        level[field] = grid.into();
    }
    for (field, mut pieces) in [("specials", placed_specials), ("drops", placed_drops)] {
        rng.shuffle(&mut pieces);
        level[field] = pieces.into();
    }
}

fn layers(rng: &mut Rng, percent: u32) -> char {
    if chance(rng, percent) { pick(rng, &['1', '1', '1', '2', '2', '3']) } else { '0' }
}

fn goals(rng: &mut Rng, level: &Value, colors: usize) -> Vec<Value> {
    let mut goals = vec![
        json!({"kind": "score", "count": rng.u32(1..20_000)}),
        json!({"kind": "color", "color": pick(rng, &COLORS[..colors]), "count": rng.u32(1..40)}),
    ];
    for layer in ["jelly", "crates"] {
        if level[layer].to_string().contains(['1', '2', '3']) {
            goals.push(json!({"kind": layer}));
        }
    }
    if level["drops"] != json!([]) {
        goals.push(json!({"kind": "drops"}));
    }
    rng.shuffle(&mut goals);
    goals.truncate(rng.usize(..=goals.len()));
    goals
}
