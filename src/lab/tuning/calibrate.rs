//! Finding the mix of skills that best explains who won and who lost.
//!
//! It goes by results and not by moves: a person may play unlike any bot, and still win as often as one.

use std::collections::BTreeMap;

use serde::Serialize;

use super::ladder::Ladder;

/// The skills that a player may have are 0, 0.05, and so on to 1.
const STEPS: usize = 21;
/// The rounds of expectation-maximisation, which starts from an even mix.
const ROUNDS: usize = 300;

/// A number for each of those skills.
type BySkill = [f64; STEPS];

fn skill(step: usize) -> f64 {
    step as f64 / (STEPS - 1) as f64
}

/// What one player did on one level.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Results {
    /// The index of the level's ladder.
    pub level: usize,
    /// How many games the player had there.
    pub games: u64,
    /// How many of them the player won.
    pub wins: u64,
}

/// The skills of a population of players, fitted to their results.
pub struct Calibration {
    /// Each level's win rate at each skill.
    win_rates: Vec<BySkill>,
    /// The share of the players that has each skill.
    mix: BySkill,
}

/// One player's skill, and the ends of its 90% interval.
#[derive(Serialize)]
pub struct Estimate {
    /// The estimate itself.
    pub skill: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Calibration {
    /// Each of `players` comes with the number of players who did just the same. There is at least one.
    pub fn fit<'a>(
        ladders: &[Ladder],
        players: impl Iterator<Item = (&'a [Results], u64)>,
    ) -> Self {
        let mut fitted = Self {
            win_rates: ladders.iter().map(win_rates).collect(),
            mix: [1.0 / STEPS as f64; STEPS],
        };
        let mut alike = BTreeMap::<_, u64>::new();
        players.for_each(|(results, count)| *alike.entry(results).or_default() += count);
        let players = Vec::from_iter(
            alike.into_iter().map(|(results, count)| (fitted.likelihood(results), count as f64)),
        );
        for _ in 0..ROUNDS {
            let mut next = [0.0; STEPS];
            for (likelihood, count) in &players {
                let shares = fitted.posterior(likelihood);
                next.iter_mut().zip(shares).for_each(|(sum, share)| *sum += count * share);
            }
            fitted.mix = normalised(next);
        }
        fitted
    }

    /// The likelihood of a player's results at each skill, scaled so that the highest is 1.
    fn likelihood(&self, results: &[Results]) -> BySkill {
        let logs: BySkill = std::array::from_fn(|step| {
            let of_level = |&Results { level, games, wins }: &Results| {
                let rate = self.win_rates[level][step];
                wins as f64 * rate.ln() + (games - wins) as f64 * (1.0 - rate).ln()
            };
            results.iter().map(of_level).sum()
        });
        let most = logs.into_iter().fold(f64::MIN, f64::max);
        logs.map(|log| (log - most).exp())
    }

    fn posterior(&self, likelihood: &BySkill) -> BySkill {
        // No skill is ever ruled out altogether, so the sum is never 0.
        normalised(std::array::from_fn(|step| self.mix[step].max(1e-12) * likelihood[step]))
    }

    /// Estimates a player's skill from that player's results alone.
    pub fn player(&self, results: &[Results]) -> Estimate {
        let shares = normalised(self.likelihood(results));
        Estimate {
            skill: mean(&shares, skill),
            low: quantile(&shares, 0.05),
            high: quantile(&shares, 0.95),
        }
    }

    /// How many of these games the player's likely skill would win.
    pub fn expected_wins(&self, results: &[Results]) -> impl Iterator<Item = f64> {
        let shares = self.posterior(&self.likelihood(results));
        results.iter().map(move |one| {
            one.games as f64 * mean(&shares, |step| self.win_rates[one.level][step])
        })
    }

    /// The skill that this share of the players does not exceed.
    pub fn percentile(&self, share: f64) -> f64 {
        quantile(&self.mix, share)
    }

    /// The one skill that wins as often, over these levels, as the whole mix does.
    pub fn typical_skill(&self, ladders: &[Ladder]) -> f64 {
        let wanted: f64 = ladders.iter().map(|ladder| self.predict(ladder)).sum();
        let miss = |skill: &f64| {
            (ladders.iter().map(|ladder| ladder.win_rate_at(*skill)).sum::<f64>() - wanted).abs()
        };
        let skills = (0..=100).map(|hundredths| f64::from(hundredths) / 100.0);
        skills.min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or_default()
    }

    /// The share of the players who would win a level at one try.
    pub fn predict(&self, ladder: &Ladder) -> f64 {
        mean(&self.mix, |step| ladder.win_rate_at(skill(step)))
    }
}

fn win_rates(ladder: &Ladder) -> BySkill {
    std::array::from_fn(|step| ladder.win_rate_at(skill(step)))
}

fn normalised(weights: BySkill) -> BySkill {
    let sum: f64 = weights.iter().sum();
    weights.map(|weight| weight / sum)
}

fn mean(shares: &BySkill, value: impl Fn(usize) -> f64) -> f64 {
    shares.iter().enumerate().map(|(step, share)| share * value(step)).sum()
}

fn quantile(shares: &BySkill, share: f64) -> f64 {
    let mut seen = 0.0;
    let step = shares.iter().position(|own| {
        seen += own;
        seen >= share
    });
    skill(step.unwrap_or(STEPS - 1))
}

#[test]
fn it_tells_two_kinds_of_player_from_one_that_wins_as_often() {
    let rung = |skill, win_rate| super::ladder::Rung { skill, games: 10_000, win_rate };
    let ladders = [Ladder(vec![rung(0.0, 0.1), rung(1.0, 0.9)])];
    let won = |wins| [Results { level: 0, games: 100, wins }];
    let fit = |a, b| Calibration::fit(&ladders, [(&won(a)[..], 50), (&won(b)[..], 50)].into_iter());
    let (split, even) = (fit(10, 90), fit(50, 50));
    assert_eq!([0.25, 0.75].map(|share| split.percentile(share)), [0.0, 1.0]);
    assert_eq!([0.25, 0.75].map(|share| even.percentile(share)), [0.5, 0.5]);
    for mix in [split, even] {
        assert!((mix.predict(&ladders[0]) - 0.5).abs() < 0.01);
        assert_eq!(mix.typical_skill(&ladders), 0.5);
    }
}
