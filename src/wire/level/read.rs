//! From a level's JSON to a level that the engine has accepted.

use super::fields::{GoalJson, GoalKind, LevelJson};
use crate::engine::notation::{self, Grid};
use crate::engine::{Allowed, Error, Goal, Level, Options, Size, SpecialFamily, Symbol};
use crate::wire::board::set_up;
use crate::wire::json::{at_most, within};

const DEFAULT_SIDE: i64 = 8;
const DEFAULT_COLORS: i64 = 5;
const MAX_MOVE_LIMIT: u32 = 10_000;
const MAX_REFILLS: usize = 10_000;
const MAX_CONTINUES: u32 = 100;
/// One of each kind, and of each colour.
const MAX_GOALS: usize = 12;
const MAX_STARS: usize = 10;
const MAX_ALLOWED: usize = 16;
const MAX_TILE_COUNT: u32 = 1_000_000_000;
const MAX_SCORE: u64 = 1_000_000_000_000;

impl LevelJson {
    pub(super) fn accept(self) -> Result<Level, Error> {
        let shape = self.read_shape()?;
        let options = Options {
            colors: within("colors", self.colors.unwrap_or(DEFAULT_COLORS), 3..=8)?,
            move_limit: self
                .move_limit
                .map(|moves| within("move_limit", moves, 1..=MAX_MOVE_LIMIT))
                .transpose()?,
            refills: notation::colors("refills", self.refills.as_deref().unwrap_or_default())?,
            allowed: read_allowed(self.allow_specials)?,
            goals: read_goals(at_most("goals", self.goals, MAX_GOALS)?)?,
            play_to_limit: self.play_to_limit.unwrap_or(false),
            stars: read_stars(&at_most("stars", self.stars, MAX_STARS)?)?,
            boosters: self.boosters.unwrap_or_default().read()?,
            continues: within("continues", self.continues.unwrap_or(0), 0..=MAX_CONTINUES)?,
        };
        if options.refills.len() > MAX_REFILLS {
            return Err(Error::request(
                "refills",
                format!("has {} colours, and the limit is {MAX_REFILLS}", options.refills.len()),
            ));
        }
        let setup =
            set_up(shape, [self.jelly, self.locks, self.crates], self.specials, self.drops)?;
        Level::new(setup, options)
    }

    fn read_shape(&self) -> Result<Grid<Symbol>, Error> {
        let Some(shape) = &self.shape else {
            let side = |field, side: Option<i64>| {
                within(field, side.unwrap_or(DEFAULT_SIDE), 1..=Size::MAX_SIDE)
            };
            let size = Size { rows: side("rows", self.rows)?, cols: side("cols", self.cols)? };
            return Ok(Grid { size, cells: vec![Symbol::Open; size.area()] });
        };
        match (self.rows, self.cols) {
            (None, None) => shape.read("shape", notation::shape),
            (rows, _) => Err(Error::request(
                if rows.is_some() { "rows" } else { "cols" },
                "give either shape, or rows and cols, not both",
            )),
        }
    }
}

pub fn read_allowed(sorts: Option<Vec<SpecialFamily>>) -> Result<Allowed, Error> {
    Ok(at_most("allow_specials", sorts, MAX_ALLOWED)?.into_iter().collect())
}

fn read_stars(stars: &[i64]) -> Result<Box<[u64]>, Error> {
    if !stars.is_sorted_by(|a, b| a < b) {
        return Err(Error::request("stars", "each score must be higher than the one before"));
    }
    stars.iter().map(|&score| within("stars", score, 0..=MAX_SCORE)).collect()
}

fn read_goals(list: Vec<GoalJson>) -> Result<Box<[Goal]>, Error> {
    let mut goals = Vec::with_capacity(list.len());
    for (index, json) in list.iter().enumerate() {
        let field = format!("goals[{index}]");
        let goal = json.read().map_err(|error| error.in_field(&field))?;
        let repeats = |&earlier: &Goal| match (earlier, goal) {
            (Goal::Score(_), Goal::Score(_)) => true,
            (Goal::Color(earlier, _), Goal::Color(color, _)) => earlier == color,
            _ => earlier == goal,
        };
        if goals.iter().any(repeats) {
            return Err(Error::request(
                &field,
                "counts the same thing as an earlier goal; keep one of them",
            ));
        }
        goals.push(goal);
    }
    Ok(goals.into())
}

impl GoalJson {
    fn read(&self) -> Result<Goal, Error> {
        let kind = self.kind.name();
        let required = |field| Error::request(field, format!("is required for a {kind} goal"));
        let count = || self.count.ok_or_else(|| required("count"));
        if self.color.is_some() && self.kind != GoalKind::Color {
            return Err(Error::request("color", format!("a {kind} goal has none; leave it out")));
        }
        match self.kind {
            GoalKind::Score => Ok(Goal::Score(within("count", count()?, 1..=MAX_SCORE)?)),
            GoalKind::Color => {
                let letter = self.color.as_ref().ok_or_else(|| required("color"))?;
                let Ok(&[color]) = notation::colors("color", letter).as_deref() else {
                    return Err(Error::request("color", "must be one letter of R G B Y P O W N"));
                };
                Ok(Goal::Color(color, within("count", count()?, 1..=MAX_TILE_COUNT)?))
            }
            _ if self.count.is_some() => Err(Error::request(
                "count",
                format!("a {kind} goal counts all of them; leave it out"),
            )),
            GoalKind::Jelly => Ok(Goal::Jelly),
            GoalKind::Crates => Ok(Goal::Crates),
            GoalKind::Drops => Ok(Goal::Drops),
        }
    }
}
