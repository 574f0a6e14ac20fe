//! A level's win rate across the skills.

use serde::Serialize;

use crate::lab::bots::Skill;
use crate::lab::run::Run;
use crate::lab::totals::Totals;

/// Planning is slow, so a rung whose bot plans has this many times fewer games.
const FEWER_IF_PLANNED: u32 = 5;

/// A level's win rate at several skills.
#[derive(Serialize)]
pub struct Ladder(pub Vec<Rung>);

/// The win rate at one skill.
#[derive(Serialize)]
pub struct Rung {
    /// The bot's skill.
    pub skill: f64,
    /// How many games it played.
    pub games: u64,
    /// The share of those that it won.
    pub win_rate: f64,
}

impl Ladder {
    /// The games for each rung, unless others are asked for.
    pub const USUAL_GAMES: u32 = 1000;

    /// Measures each rung with `play`. `run.games` is for a bot that does not plan. A rung
    /// that is `known` is not played again.
    pub fn climb<E>(
        run: &Run,
        mut known: Option<Rung>,
        mut play: impl FnMut(&Run) -> Result<Totals, E>,
    ) -> Result<Self, E> {
        let rung = |skill: Skill| {
            if let Some(rung) = known.take_if(|rung| rung.skill == skill.get()) {
                return Ok(rung);
            }
            let Totals { games, wins, .. } = play(&Run {
                skill,
                games: Self::games(run.games, skill),
                explains: false,
                ..run.clone()
            })?;
            Ok(Rung { skill: skill.get(), games, win_rate: wins as f64 / games as f64 })
        };
        Skill::LADDER.into_iter().map(rung).collect::<Result<_, _>>().map(Self)
    }

    fn games(games: u32, skill: Skill) -> u32 {
        if skill.plans() { games.div_ceil(FEWER_IF_PLANNED) } else { games }
    }

    /// How far skill decides the level: the planner's win rate, less that of random play.
    pub fn gap(&self) -> f64 {
        self.0[self.0.len() - 1].win_rate - self.0[0].win_rate
    }

    /// Interpolates the log odds between two rungs. The rate is never quite 0 or 1, since a sample
    /// cannot prove either.
    pub fn win_rate_at(&self, skill: f64) -> f64 {
        let log_odds = |Rung { games, win_rate, .. }: &Rung| {
            let games = *games as f64;
            ((win_rate * games + 0.5) / ((1.0 - win_rate) * games + 0.5)).ln()
        };
        let above = self.0.partition_point(|rung| rung.skill < skill).clamp(1, self.0.len() - 1);
        let (low, high) = (&self.0[above - 1], &self.0[above]);
        let part = (skill - low.skill) / (high.skill - low.skill);
        1.0 / (1.0 + (-(log_odds(low) * (1.0 - part) + log_odds(high) * part)).exp())
    }
}
