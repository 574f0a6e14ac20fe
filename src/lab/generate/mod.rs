//! New levels in the style of a studio's own: drafts are drawn and tuned until one passes every check.
//!
//! `style` takes the examples apart, and `curriculum` says which pieces come next. A `draft` puts them on one of the
//! `shapes`, by `placing` them in `figures`.

mod curriculum;
mod draft;
mod figures;
mod picture;
mod placing;
pub mod request;
mod shapes;
pub mod style;

use std::ops::RangeInclusive;

use serde_json::Value;

use self::curriculum::Curriculum;
use self::draft::Draft;
use self::picture::Picture;
use self::style::{Example, Recipe, bounds_of};
use super::bots::Skill;
use super::lint::lint;
use super::run::Run;
use super::runner::{OverBudget, Runner, pause};
use super::tuning::Done;
use super::tuning::levers::{Bounds, Original};
use super::tuning::reshape::Reshaping;
use crate::engine::Stream;
use crate::wire::level::Level;

/// How many drafts are drawn for one level, and how many of those are played.
const MOST_DRAFTS: u32 = 600;
const MOST_PLAYED: u32 = 40;
/// What a draft costs to draw and check, in cells stepped for each of its cells.
const WORK_A_CELL: u64 = 1 << 13;
/// Another seed then seldom gives a rate more than 5 points from the target.
const TOLERANCE: f64 = 0.022;
/// The planner must win 30 points more than random play. The fewer its games, the wider the gap that they must show.
const GAPS: [(u32, f64); 2] = [(10, 0.6), (50, 0.42)];
const RANDOM_GAMES: u32 = 200;
const MOST_SHUFFLES_A_GAME: f64 = 0.5;
const MOST_DEAD_BOARDS: f64 = 0.01;

/// Makes a set of levels, one after another.
pub struct Generator {
    examples: Vec<Example>,
    curriculum: Curriculum,
    bounds: Option<Bounds>,
    moves: RangeInclusive<u32>,
    /// How a draft is measured. Its level is not used.
    full: Run,
    dice: Stream,
    made: Vec<Picture>,
}

/// A new level that has passed every check.
pub struct Generated {
    /// The tuned level, and its games.
    pub done: Done,
    /// The level, with its target in `meta`.
    pub json: Value,
    /// The name of its example.
    pub like: String,
    /// The planner's win rate, less that of random play.
    pub skill_gap: f64,
}

impl Generator {
    /// The default number of games that a level is measured by.
    pub fn usual_games(skill: Skill) -> u32 {
        if skill.plans() { 1500 } else { 2500 }
    }

    /// With only one example, the levels are variations of it. `allowed` are the ingredients that may be used, if not all.
    pub fn new(
        examples: Vec<Example>,
        allowed: Option<&Recipe>,
        moves: RangeInclusive<u32>,
        full: Run,
    ) -> Self {
        let (curriculum, bounds) = (Curriculum::new(&examples, allowed), bounds_of(&examples));
        let dice = Stream::new(&format!("{}/generate", full.seed));
        Self { examples, curriculum, bounds, moves, full, dice, made: Vec::new() }
    }

    /// Makes the next level, or gives `None` if no draft passes. `along` is how far it is through the set, from 0 to 1.
    pub async fn next(
        &mut self,
        along: f64,
        asked: f64,
        runner: &mut dyn Runner,
    ) -> Result<Option<Generated>, OverBudget> {
        let mut played = 0;
        for drawn in 0..MOST_DRAFTS {
            pause().await;
            // The longer it takes, the further it strays from the examples.
            let strain = (f64::from(played) / 16.0 + f64::from(drawn) / 200.0).min(1.0);
            let chosen = self.curriculum.choose(along, 0.15 + strain, &mut self.dice);
            let Some((index, recipe)) = chosen.filter(|_| played < MOST_PLAYED) else { break };
            let (example, is_a_lesson) = (&self.examples[index], self.curriculum.is_new(&recipe));
            runner.charge(WORK_A_CELL * example.picture.size.area() as u64)?;
            let draft =
                Draft { examples: &self.examples, example, recipe: &recipe, is_a_lesson, strain };
            let Some(level) = draft.draw(&mut self.dice) else { continue };
            let picture = Picture::of(&level);
            let mut others = self.examples.iter().map(|example| &example.picture).chain(&self.made);
            if others.any(|other| picture.is_near_copy_of(other)) {
                continue;
            }
            played += 1;
            let Some((done, skill_gap)) = self.finish(level, asked, runner).await? else {
                continue;
            };
            self.made.push(picture);
            self.curriculum.add(index, recipe);
            let mut json = done.level.to_value();
            json["meta"]["win_rate"] = asked.into();
            return Ok(Some(Generated {
                done,
                json,
                like: self.examples[index].name.clone(),
                skill_gap,
            }));
        }
        Ok(None)
    }

    /// Tunes a draft, and keeps it if it is on target, plays smoothly and is decided by skill. Also gives its skill gap.
    async fn finish(
        &mut self,
        level: Level,
        asked: f64,
        runner: &mut dyn Runner,
    ) -> Result<Option<(Done, f64)>, OverBudget> {
        // Each level makes for a limit of its own, or most would end up at one end of the range.
        let aim = self.moves.start() + self.dice.draw(self.moves.end() - self.moves.start() + 1);
        let json = level.to_value();
        let reshaping = Reshaping {
            original: Original::new(level, json, self.bounds.clone()),
            full: self.full.clone(),
            asked,
            moves: self.moves.clone(),
            aim: Some(aim),
            tolerance: TOLERANCE,
            most_tunings: 2,
        };
        let (_, Some(done)) = reshaping.search(runner).await? else { return Ok(None) };
        if (done.tuned.win_rate - asked).abs() > TOLERANCE
            || done.findings.summary.shuffles_per_game > MOST_SHUFFLES_A_GAME
            || done.findings.summary.no_moves_rate > MOST_DEAD_BOARDS
            || !lint(&done.level).is_empty()
        {
            return Ok(None);
        }
        let run =
            |skill, games| Run { level: done.level.clone(), skill, games, ..self.full.clone() };
        let by_luck = runner.play(&run(Skill::RANDOM, RANDOM_GAMES)).await?.totals.win_rate();
        for (games, least) in GAPS.into_iter().filter(|&(_, least)| by_luck + least <= 1.0) {
            let skill_gap =
                runner.play(&run(Skill::PLANNER, games)).await?.totals.win_rate() - by_luck;
            if skill_gap >= least {
                return Ok(Some((done, skill_gap)));
            }
        }
        Ok(None)
    }
}
