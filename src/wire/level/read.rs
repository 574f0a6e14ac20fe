//! From a level's JSON to a level that the engine has accepted.

use super::fields::LevelJson;
use super::parts::EndBonusJson;
use super::read_entries::EntryReader;
use super::read_kinds::{read_kinds, read_traits};
use super::set_up::{Contents, read_size};
use super::{canonical, features, flaws};
use crate::engine::{
    Allowed, Course, Effect, EndBonus, Goal, Kind, Level, MAX_GOALS, Options, Rules, SpecialFamily,
    Tile, Weights,
};
use crate::wire::goal::{GoalJson, MAX_SCORE};
use crate::wire::json::{at_most, each, given, optional_within, within};
use crate::wire::notation::{self, Grid};
use crate::wire::{Error, Reason};

const DEFAULT_SIDE: u8 = 8;
const DEFAULT_COLORS: u8 = 5;
const MAX_MOVE_LIMIT: u32 = 10_000;
const MAX_TIME_LIMIT: u32 = 86_400;
const MAX_PACE_MS: u32 = 60_000;
const MAX_REFILLS: usize = 10_000;
const MAX_CONTINUES: u32 = 100;
const MAX_STARS: usize = 10;
const MAX_ALLOWED: usize = 16;
const MAX_BONUS_POINTS: u64 = 1_000_000;

impl LevelJson {
    /// The level, and its canonical form.
    pub(super) fn compile(self) -> Result<(Level, Self), Error> {
        let (mut level, canonical) = self.lay_out()?;
        let checked = level.validate();
        checked.map_err(|flaw| flaws::explain(flaw, &level.options).after_work(level.work()))?;
        Ok((level, canonical))
    }

    /// The same for a level that may have no playable board.
    pub(super) fn lay_out(mut self) -> Result<(Level, Self), Error> {
        features::check_rules(self.rules)?;
        let shape = self.read_shape()?;
        let options = self.read_options(&shape)?;

        let mut contents = Contents::new(&shape, &options);
        contents.add_layers([&self.jelly, &self.locks, &self.crates].map(Option::as_ref))?;
        contents.add_declared(self.pieces.unwrap_or_default())?;
        let setup = contents.finish("shape", self.specials, self.drops)?;
        features::check_pieces(&setup)?;

        let level = Level::compile(&setup).map_err(|flaw| flaws::explain(flaw, &options))?;
        Ok((level, canonical::of(&setup)))
    }

    fn read_shape(&mut self) -> Result<Grid<Tile>, Error> {
        let Some(shape) = given(self.shape.take()) else {
            let size = read_size(self.rows, self.cols, DEFAULT_SIDE)?;
            return Ok(Grid { size, cells: vec![Tile::Undealt; size.area()] });
        };
        match (given(self.rows), given(self.cols)) {
            (None, None) => shape.read("shape", notation::shape),
            (rows, _) => Err(Reason::Contradiction.of_field(
                if rows.is_some() { "rows" } else { "cols" },
                "give either shape, or rows and cols, not both",
            )),
        }
    }

    /// Takes every field but those that put something on the board.
    pub(crate) fn read_options(&mut self, shape: &Grid<Tile>) -> Result<Options, Error> {
        let colors = optional_within("colors", self.colors, 3..=8)?.unwrap_or(DEFAULT_COLORS);
        let declared = self.pieces.as_deref().unwrap_or_default();
        let rules = features::check_rules(self.rules)?.unwrap_or(Rules::NEWEST);
        let listed = self.tables.as_deref().unwrap_or_default();
        let mut entries = EntryReader::new(rules, declared, read_traits(declared)?, listed);
        let kinds = read_kinds(declared, shape, &mut entries)?;
        let tables = entries.read_tables()?;
        let mut options = Options {
            rules,
            colors,
            weights: given(self.weights.take())
                .map(|weights| read_weights(&weights, colors))
                .transpose()?,
            move_limit: optional_within("move_limit", self.move_limit, 1..=MAX_MOVE_LIMIT)?,
            time_limit: optional_within("time_limit", self.time_limit, 1..=MAX_TIME_LIMIT)?,
            pace_ms: optional_within("pace_ms", self.pace_ms, 1..=MAX_PACE_MS)?,
            refills: notation::colors("refills", self.refills.as_deref().unwrap_or_default())?,
            allowed: read_allowed(self.allow_specials.take())?,
            power_ups: self.power_ups.unwrap_or(false),
            goals: read_goals(self.goals.take(), &kinds)?,
            play_to_limit: self.play_to_limit.unwrap_or(false),
            stars: read_stars(&at_most("stars", self.stars.take(), MAX_STARS)?)?,
            boosters: self.boosters.unwrap_or_default().read()?,
            continues: within("continues", self.continues.unwrap_or(0), 0..=MAX_CONTINUES)?,
            end_bonus: self.end_bonus.take().map_or(Ok(None), read_end_bonus)?,
            deals: self.read_deals(shape, &tables, rules)?,
            course: Course::default(),
            kinds,
            tables,
        };
        options.course = self.read_course(shape, &options.tables)?;
        if options.refills.len() > MAX_REFILLS {
            let detail =
                format!("has {} colours, and the limit is {MAX_REFILLS}", options.refills.len());
            return Err(Reason::TooMany.of_field("refills", detail));
        }
        features::check_options(&options, &shape.cells)?;
        let adds_moves = |kind: &Kind| {
            kind.reactions.iter().any(|it| matches!(it.effect, Effect::Add { moves: 1.., .. }))
        };
        if let (Some(index), None) =
            (options.declared().iter().position(adds_moves), options.move_limit)
        {
            let detail = "one adds moves, and the level has no move limit; give it one";
            return Err(
                Reason::Contradiction.of_field(&format!("pieces[{index}].reactions"), detail)
            );
        }
        Ok(options)
    }
}

pub fn read_allowed(families: Option<Vec<SpecialFamily>>) -> Result<Allowed, Error> {
    Ok(at_most("allow_specials", families, MAX_ALLOWED)?.into_iter().collect())
}

fn read_weights(list: &[i64], colors: u8) -> Result<Weights, Error> {
    if list.len() != usize::from(colors) {
        let detail = format!(
            "has {} numbers, and the level has {colors} colours; give one for each",
            list.len()
        );
        return Err(Reason::WrongSize.of_field("weights", detail));
    }
    let mut weights = Weights::default();
    for (weight, &given) in weights.0.iter_mut().zip(list) {
        *weight = within("weights", given, 0..=Weights::MAX_SUM)?;
    }
    match weights.0.iter().sum() {
        1..=Weights::MAX_SUM => Ok(weights),
        sum => Err(Reason::OutOfRange.of_field(
            "weights",
            format!("their sum must be from 1 to {}, not {sum}", Weights::MAX_SUM),
        )),
    }
}

fn read_end_bonus(EndBonusJson { fire, points }: EndBonusJson) -> Result<Option<EndBonus>, Error> {
    let (points, fire) = (
        within("end_bonus.points", points.unwrap_or(0), 0..=MAX_BONUS_POINTS)?,
        fire.unwrap_or(false),
    );
    Ok((points > 0 || fire).then_some(EndBonus { points, fire }))
}

fn read_stars(stars: &[i64]) -> Result<Box<[u64]>, Error> {
    if !stars.is_sorted_by(|a, b| a < b) {
        return Err(Reason::Contradiction
            .of_field("stars", "each score must be higher than the one before"));
    }
    stars.iter().map(|&score| within("stars", score, 0..=MAX_SCORE)).collect()
}

fn read_goals(list: Option<Vec<GoalJson>>, kinds: &[Kind]) -> Result<Box<[Goal]>, Error> {
    let mut goals: Vec<Goal> = Vec::new();
    each("goals", list, MAX_GOALS, |json| {
        let goal = json.read(kinds)?;
        if goals.iter().any(|earlier| earlier.counts_the_same_as(goal)) {
            return Err(Error::invalid(
                "counts the same thing as an earlier goal; keep one of them",
            )
            .because(Reason::Duplicate));
        }
        goals.push(goal);
        Ok(())
    })?;
    Ok(goals.into())
}
