//! Reaching a win rate within a range of moves, by the smallest change that a search finds.
//!
//! Each step pulls the least drastic lever that brings the level much nearer to the range, as small runs show. A
//! variant that seems to be in range is tuned in full.

use std::ops::RangeInclusive;

use super::levers::{Original, Variant};
use super::{Done, Tuning, moves_needed, rate_at};
use crate::lab::run::Run;
use crate::lab::runner::{OverBudget, Runner, pause};

const MOST_STEPS: u32 = 12;
const SCOUTING_GAMES: u32 = 120;
/// By how many moves a small run may be off.
const SLACK: f64 = 1.5;
/// A lever that leaves no more than this share of the way is pulled, and no other is tried.
const MUCH_NEARER: f64 = 0.6;

/// A search for the variant, limit and stars that give a win rate.
pub struct Reshaping {
    /// The level must have goals.
    pub original: Original,
    /// How a variant is measured. Its level is not used.
    pub full: Run,
    /// The win rate to reach.
    pub asked: f64,
    /// The limits that may be chosen.
    pub moves: RangeInclusive<u32>,
    /// The limit to make for if the level must change. By default it is near the nearer end of the range.
    pub aim: Option<u32>,
    /// How near to `asked` is near enough.
    pub tolerance: f64,
    /// How many variants may be tuned in full.
    pub most_tunings: u32,
}

impl Reshaping {
    /// The variant that came nearest to the rate. If none came into range, it is the last, not tuned.
    pub async fn search(
        &self,
        runner: &mut dyn Runner,
    ) -> Result<(Variant, Option<Done>), OverBudget> {
        let (least, most) = (f64::from(*self.moves.start()), f64::from(*self.moves.end()));
        let miss = |done: &Done| (done.tuned.win_rate - self.asked).abs();
        let mut variant = self.original.unchanged();
        let mut needed = self.scout(&variant, runner).await?;
        // A level that was tuned before must come out the same, however its small run falls.
        let is_set = self
            .original
            .level
            .compiled()
            .options
            .move_limit
            .is_some_and(|own| self.moves.contains(&own));
        let mut slack = if is_set && self.aim.is_none() { SLACK + most / 5.0 } else { SLACK };
        let (mut best, mut seen, mut tunings) = (None::<(Variant, Done)>, Vec::new(), 0);
        for _ in 0..MOST_STEPS {
            if (least - slack..=most + slack).contains(&needed) {
                let done = self.tune_near(&variant, needed, runner).await?;
                (needed, tunings, slack) = (done.moves_needed, tunings + 1, SLACK);
                let is_near_enough = miss(&done) <= self.tolerance;
                if best.as_ref().is_none_or(|(_, best)| miss(&done) < miss(best)) {
                    best = Some((variant.clone(), done));
                }
                if is_near_enough || tunings == self.most_tunings {
                    break;
                }
            }
            seen.push(variant.edits.clone());
            let Some(next) = self.step(&variant, needed, &seen, runner).await? else { break };
            (variant, needed) = next;
        }
        Ok(best.map_or((variant, None), |(variant, done)| (variant, Some(done))))
    }

    /// Finds the variant's limit and stars. `needed` is about what its limit will be.
    pub async fn tune_near(
        &self,
        variant: &Variant,
        needed: f64,
        runner: &mut dyn Runner,
    ) -> Result<Done, OverBudget> {
        let full = Run { level: variant.level.clone(), ..self.full.clone() };
        let tuning = Tuning { full, asked: self.asked, moves: Some(self.moves.clone()) };
        let limit = (needed.round() as u32).clamp(*self.moves.start(), *self.moves.end());
        tuning.finish_from(Some(limit), runner).await
    }

    /// The next variant, which is none of those `seen`, and the moves that it needs.
    async fn step(
        &self,
        from: &Variant,
        needed: f64,
        seen: &[Vec<(String, serde_json::Value)>],
        runner: &mut dyn Runner,
    ) -> Result<Option<(Variant, f64)>, OverBudget> {
        let (least, most) = (f64::from(*self.moves.start()), f64::from(*self.moves.end()));
        let gap = |needed: f64| (needed / needed.clamp(least - 0.5, most + 0.5)).ln().abs();
        let margin = ((most - least) / 2.0).min(SLACK);
        let aim = match self.aim {
            // The rate falls between two limits, so the level makes for the one that is further inside the range.
            _ if (least..=most).contains(&needed) => {
                if 2.0 * needed < least + most {
                    needed.ceil()
                } else {
                    needed.floor()
                }
            }
            Some(aim) => aim.into(),
            None => needed.clamp(least + margin, most - margin),
        };
        let mut best = None::<(Variant, f64)>;
        for lever in self.original.levers() {
            pause().await;
            let pulled = self.original.pull(from, lever, aim / needed);
            let Some(variant) = pulled.filter(|it| !seen.contains(&it.edits)) else { continue };
            let found = self.scout(&variant, runner).await?;
            if gap(found) <= (MUCH_NEARER * gap(needed)).max(gap(most + 1.0)) {
                return Ok(Some((variant, found)));
            } else if best.as_ref().is_none_or(|(_, known)| gap(found) < gap(*known)) {
                best = Some((variant, found));
            }
        }
        Ok(best.filter(|(_, found)| gap(*found) < gap(needed).max(gap(most + SLACK))))
    }

    /// The limit that a small run shows the variant to need.
    async fn scout(&self, variant: &Variant, runner: &mut dyn Runner) -> Result<f64, OverBudget> {
        let (mut limit, mut games) = (*self.moves.end(), SCOUTING_GAMES.min(self.full.games));
        loop {
            // A study of each variant would cost more than its games, and differ little.
            let level = variant
                .level
                .with_limit_and_stars(Some(limit), &[])
                .with_memo_of(&self.original.level);
            let totals = runner.play(&Run { level, games, ..self.full.clone() }).await?.totals;
            if rate_at(&totals, u32::MAX) >= self.asked || limit > *self.moves.end() {
                return Ok(moves_needed(&totals, limit, self.asked));
            }
            (limit, games) = (3 * limit, games.div_ceil(3));
        }
    }
}
