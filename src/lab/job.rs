//! A simulation or a tuning as a server runs it: a game at a time, within a budget of work.

use std::mem::take;

use serde::Serialize;
use utoipa::ToSchema;

use super::bots::Skill;
use super::lint::{Advice, lint};
use super::run::{Counts, Findings, Run};
use super::simulation::Simulation;
use super::tuning::{Progress, Tuned, Tuning};
use crate::wire::Error;
use crate::wire::json::{check_optional_label, given, optional_within, strict_object};
use crate::wire::level::{Level, LevelJson, LevelText};

const USUAL_GAMES: u32 = 1000;
const MOST_GAMES: u32 = 100_000;
/// The work that one game and one request may cost, in cells stepped. A server cannot pause within a game.
const WORK_A_GAME: u64 = 1 << 29;
const WORK_A_REQUEST: u64 = 1 << 33;

strict_object! {
    /// A level, and how to have a bot play it.
    pub struct SimulationRequest {
        #[schema(value_type = LevelJson)]
        level: LevelText,
        /// 1,000 unless it is given.
        #[schema(value_type = Option<i32>, minimum = 1, maximum = 100_000)]
        games: Option<i64>,
        /// `random`, `greedy` or `planner`. With neither this nor `skill`, it is `greedy`.
        bot: Option<String>,
        /// In place of `bot`: 0 is `random`, 0.5 is `greedy` and 1 is `planner`.
        #[schema(minimum = 0, maximum = 1)]
        skill: Option<f64>,
        /// The same seed gives the same answer, and the same figures as `match3 simulate`. It is `0` unless it is given.
        #[schema(max_length = 128)]
        seed: Option<String>,
        /// For a level with a `time_limit`. It is 2 unless it is given.
        #[schema(minimum = 0.001, maximum = 86_400)]
        seconds_per_move: Option<f64>,
        /// Adds `trouble` to the answer.
        explain: Option<bool>,
        /// Above 0 and below 1. The level is tuned to it, and the answer is of the tuned level.
        #[schema(minimum = 0, maximum = 1)]
        win_rate: Option<f64>,
    }
}

/// How a bot fared on a level.
#[serde_with::skip_serializing_none]
#[derive(Serialize, ToSchema)]
#[schema(as = Simulation)]
pub struct Answer {
    #[serde(flatten)]
    findings: Findings,
    /// What `match3 lint` says of the level.
    advice: Vec<Advice>,
    /// Whether the budget of work ran out. `games` then says how many were played.
    over_budget: bool,
    /// If `win_rate` was given.
    tuned: Option<Tuned>,
}

/// A simulation or a tuning in progress, a slice of work at a time.
pub struct SimulationJob {
    run: Run,
    tuning: Option<Tuning>,
    /// The results of the games of `run` that have been played.
    counts: Counts,
    played: u32,
    /// The work that is left for the whole job.
    budget: u64,
    /// The part of `budget` that `run` must leave for later runs.
    reserve: u64,
    over_budget: bool,
}

impl SimulationRequest {
    fn skill(&self) -> Result<Skill, Error> {
        // Code generators send 0 for a number that was not set, so 0 yields to a bot's name.
        match (given(self.bot.clone()), self.skill) {
            (None, None) => Ok(Skill::GREEDY),
            (None, Some(skill)) => Skill::new(skill).ok_or_else(|| {
                Error::request("skill", format!("must be from 0 to 1, not {skill}"))
            }),
            (Some(name), None | Some(0.0)) => Skill::of_bot(&name)
                .ok_or_else(|| Error::request("bot", "must be random, greedy or planner")),
            (Some(_), Some(_)) => Err(Error::request("skill", "give this or bot, not both")),
        }
    }

    /// Checks the request, and plays nothing yet.
    pub fn begin(self) -> Result<SimulationJob, Error> {
        let is_set = |number: &f64| *number != 0.0;
        let seconds_per_move =
            self.seconds_per_move.filter(is_set).unwrap_or(Simulation::USUAL_SECONDS_PER_MOVE);
        if !Simulation::SECONDS_PER_MOVE.contains(&seconds_per_move) {
            return Err(Error::request("seconds_per_move", "must be from 0.001 to 86400"));
        }
        let asked = self.win_rate.filter(is_set);
        if asked.is_some_and(|rate| !Tuning::takes(rate)) {
            return Err(Error::request(
                "win_rate",
                "must be above 0 and below 1, such as 0.4 for 40%",
            ));
        }
        check_optional_label("seed", self.seed.as_deref())?;
        let run = Run {
            skill: self.skill()?,
            games: optional_within("games", self.games, 1..=MOST_GAMES)?.unwrap_or(USUAL_GAMES),
            level: Level::accept(self.level.parse()?).map_err(|error| error.in_field("level"))?,
            seed: given(self.seed).unwrap_or_else(|| "0".into()),
            seconds_per_move,
            explains: self.explain == Some(true),
        };
        let mut job = SimulationJob {
            run,
            tuning: None,
            counts: Counts::default(),
            played: 0,
            budget: WORK_A_REQUEST,
            reserve: 0,
            over_budget: false,
        };
        if let Some(asked) = asked {
            let tuning = Tuning::new(job.run.clone(), asked);
            job.follow(tuning.map_err(|error| error.in_field("level"))?);
        }
        Ok(job)
    }
}

impl SimulationJob {
    /// Starts the tuning's next run. Another may follow it, so it leaves half of the budget.
    fn follow(&mut self, tuning: Tuning) {
        (self.run, self.played, self.reserve) = (tuning.run().clone(), 0, self.budget / 2);
        self.tuning = Some(tuning);
    }

    /// Plays one game. Call it until it has the answer.
    pub fn advance(&mut self) -> Option<Result<Answer, Error>> {
        if self.played < self.run.games {
            let allowed = WORK_A_GAME.min(self.budget - self.reserve);
            if let Some((game, work)) = self.run.play_within(self.played, allowed) {
                self.counts = take(&mut self.counts).merge(game);
                (self.played, self.budget) = (self.played + 1, self.budget - work);
                return None;
            }
            (self.over_budget, self.budget) = (true, self.budget - allowed);
        }
        if self.played == 0 {
            let detail = "one game of this is more work than a server does at once; try a weaker bot or fewer moves, or run match3 simulate";
            return Some(Err(Error::request("level", detail)));
        }
        let counts = take(&mut self.counts);
        let (tuned, findings) = match self.tuning.take() {
            None => (None, self.run.findings(&counts)),
            Some(tuning) => match tuning.learn(counts) {
                Progress::Done(done) => (Some(done.0), done.1),
                Progress::Wants(tuning) => {
                    self.follow(*tuning);
                    return None;
                }
            },
        };
        let advice = lint(&self.run.level);
        Some(Ok(Answer { findings, advice, over_budget: self.over_budget, tuned }))
    }
}

#[test]
fn a_job_that_runs_out_of_work_says_so_and_gives_the_games_that_fitted() {
    let level = r#"{"move_limit": 20, "goals": [{"kind": "color", "color": "R", "count": 40}]}"#;
    let answer = |more: &str, budget: u64| {
        let request = format!(r#"{{"level": {level}, {more}}}"#);
        let request: SimulationRequest = crate::wire::json::parse(request.as_bytes()).unwrap();
        let mut job = request.begin().unwrap();
        (job.budget, job.reserve) = (budget, job.reserve / (WORK_A_REQUEST / budget));
        std::iter::repeat_with(|| job.advance()).flatten().next().unwrap().unwrap()
    };
    let cut = answer(r#""games": 100000"#, 1 << 24);
    let games = cut.findings.summary.games;
    assert!(cut.over_budget && (10..10_000).contains(&games), "{games}");
    let whole = answer(&format!(r#""games": {games}"#), 1 << 24);
    assert_eq!(
        (whole.over_budget, whole.findings.summary.turns),
        (false, cut.findings.summary.turns)
    );

    let tuned = answer(r#""games": 100000, "win_rate": 0.5"#, 1 << 26);
    assert!(tuned.over_budget && (tuned.tuned.unwrap().win_rate - 0.5).abs() < 0.1);
}
