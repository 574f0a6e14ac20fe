//! A simulation or a tuning as a server runs it: a game at a time, within a budget of work.

use serde::Serialize;
use utoipa::ToSchema;

use super::bots::Skill;
use super::lint::{Advice, lint};
use super::run::{Findings, Run};
use super::runner::{Job, Metered, OverBudget, Runner};
use super::simulation::Simulation;
use super::tuning::{Tuned, Tuning};
use crate::wire::Error;
use crate::wire::json::{check_optional_label, given, optional_within, strict_object};
use crate::wire::level::{Level, LevelJson, LevelText};

const USUAL_GAMES: u32 = 1000;
const MOST_GAMES: u32 = 100_000;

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

impl SimulationRequest {
    /// Checks the request, and plays nothing yet.
    pub fn begin(self) -> Result<Job<'static, Result<Answer, Error>>, Error> {
        self.begin_with(Metered::FOR_A_REQUEST)
    }

    fn begin_with(self, mut runner: Metered) -> Result<Job<'static, Result<Answer, Error>>, Error> {
        let asked = checked_rate(self.win_rate)?;
        let who = Who {
            bot: self.bot,
            skill: self.skill,
            seed: self.seed,
            seconds_per_move: self.seconds_per_move,
        };
        let games = optional_within("games", self.games, 1..=MOST_GAMES)?.unwrap_or(USUAL_GAMES);
        let run = Run { games, explains: self.explain == Some(true), ..who.run_on(&self.level)? };
        let tuning = asked.map(|asked| Tuning::new(run.clone(), asked)).transpose();
        let tuning = tuning.map_err(|error| error.in_field("level"))?;
        runner.saves_half = tuning.is_some();
        let too_much = |OverBudget| {
            Error::request(
                "level",
                "one game of this is more work than a server does at once; try a weaker bot or fewer moves, or run match3 simulate",
            )
        };
        Ok(Job::new(async move {
            let (level, tuned, findings) = match tuning {
                None => {
                    let findings = run.findings(&runner.play(&run).await.map_err(too_much)?);
                    (run.level, None, findings)
                }
                Some(tuning) => {
                    let done = tuning.finish(&mut runner).await.map_err(too_much)?;
                    (done.level, Some(done.tuned), done.findings)
                }
            };
            Ok(Answer { findings, advice: lint(&level), over_budget: runner.has_run_out, tuned })
        }))
    }
}

/// The fields of a request that say who plays.
pub(super) struct Who {
    pub bot: Option<String>,
    pub skill: Option<f64>,
    pub seed: Option<String>,
    pub seconds_per_move: Option<f64>,
}

impl Who {
    /// A run of the usual size.
    pub fn run_on(self, level: &LevelText) -> Result<Run, Error> {
        let seconds_per_move =
            self.seconds_per_move.filter(is_set).unwrap_or(Simulation::USUAL_SECONDS_PER_MOVE);
        if !Simulation::SECONDS_PER_MOVE.contains(&seconds_per_move) {
            return Err(Error::request("seconds_per_move", "must be from 0.001 to 86400"));
        }
        check_optional_label("seed", self.seed.as_deref())?;
        let skill = match (given(self.bot), self.skill) {
            (None, None) => Ok(Skill::GREEDY),
            (None, Some(skill)) => Skill::new(skill).ok_or_else(|| {
                Error::request("skill", format!("must be from 0 to 1, not {skill}"))
            }),
            (Some(name), None | Some(0.0)) => Skill::of_bot(&name)
                .ok_or_else(|| Error::request("bot", "must be random, greedy or planner")),
            (Some(_), Some(_)) => Err(Error::request("skill", "give this or bot, not both")),
        };
        Ok(Run {
            skill: skill?,
            games: USUAL_GAMES,
            level: Level::accept(level.parse()?).map_err(|error| error.in_field("level"))?,
            seed: given(self.seed).unwrap_or_else(|| "0".into()),
            seconds_per_move,
            explains: false,
        })
    }
}

/// Code generators send 0 for a number that was not set. So a `skill` of 0 yields to a bot's name, too.
fn is_set(number: &f64) -> bool {
    *number != 0.0
}

pub(super) fn checked_rate(rate: Option<f64>) -> Result<Option<f64>, Error> {
    match rate.filter(is_set) {
        Some(rate) if !Tuning::takes(rate) => {
            Err(Error::request("win_rate", "must be above 0 and below 1, such as 0.4 for 40%"))
        }
        rate => Ok(rate),
    }
}

#[test]
fn a_job_that_runs_out_of_work_says_so_and_gives_the_games_that_fitted() {
    let level = r#"{"move_limit": 20, "goals": [{"kind": "color", "color": "R", "count": 40}]}"#;
    let answer = |more: &str, left: u64| {
        let request = format!(r#"{{"level": {level}, {more}}}"#);
        let request: SimulationRequest = crate::wire::json::parse(request.as_bytes()).unwrap();
        request.begin_with(Metered { left, ..Metered::FOR_A_REQUEST }).unwrap().finish().unwrap()
    };
    let cut = answer(r#""games": 100000"#, 1 << 25);
    let games = cut.findings.summary.games;
    assert!(cut.over_budget && (10..10_000).contains(&games), "{games}");
    let whole = answer(&format!(r#""games": {games}"#), 1 << 25);
    assert_eq!(
        (whole.over_budget, whole.findings.summary.turns),
        (false, cut.findings.summary.turns)
    );

    let tuned = answer(r#""games": 100000, "win_rate": 0.5"#, 1 << 26);
    assert!(tuned.over_budget && (tuned.tuned.unwrap().win_rate - 0.5).abs() < 0.1);
}
