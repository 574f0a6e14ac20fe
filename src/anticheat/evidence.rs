//! Which measures weigh a game's moves, and which part of the real stream each may read.
//!
//! A product of e's is 1 on average only if no two of them read the same refills. There are two ways to see to that.

use super::e_value::{choice, luck, plan};
use super::metric::Standings;
use super::trial::{Contest, OverBudget, Trial};
use super::wealth::{Bet, Wealth};
use crate::engine::State;

pub struct Evidence {
    /// Weighs every move, and reads no further than the move itself did.
    near: Wealth,
    /// Only if it is thorough.
    far: Option<Far>,
}

/// Reads as far as it likes, and then weighs no move until the game has gone past that.
struct Far {
    wealth: Wealth,
    read_to: u64,
}

/// The streams that the move is tried on, and the fewer that its rivals are tried on too.
const STREAMS: (usize, usize) = (128, 80);
const THOROUGH_STREAMS: (usize, usize) = (256, 128);
const STREAMS_FOR_TWO_AHEAD: usize = 40;
const VERSIONS_OF_THE_REAL: usize = 6;

/// Of one who cheats at nearly every move, and of one who cheats at some.
const ALWAYS_OR_SOMETIMES: [Bet; 2] =
    [Bet { weight: 1.0, stake: 0.95 }, Bet { weight: 1.0, stake: 0.5 }];
/// A plan leaves the faintest trace, and so has most of the wealth.
const OF_A_PLAN: [Bet; 1] = [Bet { weight: 12.0, stake: 0.9 }];
/// The two tallies read the same refills, so they divide the false alarms. This is the far one's part.
const FAR_SHARE: f64 = 0.125;

impl Evidence {
    pub fn new(metrics: usize, thorough: bool) -> Self {
        // Of luck, of choice, and of a plan.
        let near: [&[_]; _] = [&ALWAYS_OR_SOMETIMES, &ALWAYS_OR_SOMETIMES, &OF_A_PLAN];
        let far = || Far { wealth: Wealth::new(&near[1..2].repeat(metrics)), read_to: 0 };
        Self {
            near: Wealth::new(&near[..2 + usize::from(thorough)].repeat(metrics)),
            far: thorough.then(far),
        }
    }

    /// `after` is the real game, once the move has been played. Returns how the move does on made-up
    /// streams. Over budget, it changes nothing.
    pub fn weigh(
        &mut self,
        trial: &mut Trial<'_>,
        after: &State,
    ) -> Result<Vec<Standings>, OverBudget> {
        let (thorough, real) = (self.far.is_some(), trial.before.stream());
        // What is made up after the move's own refills can favour a rival by chance, so there are several versions.
        let versions = if real.fits_up_to(after.stream()) { VERSIONS_OF_THE_REAL } else { 1 };
        let revealed = Vec::from_iter(
            trial.make_up(versions).into_iter().map(|rest| real.up_to(after.stream(), rest)),
        );
        let ((streams, for_rivals), contest) = match thorough {
            true => (THOROUGH_STREAMS, Contest::ForEveryPlace),
            false => (STREAMS, Contest::ForFirst),
        };
        let made_up = trial.make_up(streams - 1);
        let mut standings = trial.standings(&revealed[..1])?;
        standings.extend(trial.standings(&made_up)?);
        let (places, _) = trial.places(&revealed, &made_up[..for_rivals - 1], contest)?;
        let mut factors = Vec::new();
        for (by, places) in places.iter().enumerate() {
            factors.extend([luck(&standings, by), choice(places)]);
            factors.extend(thorough.then(|| plan(places, &standings, by)));
        }

        if let Some(far) = self.far.as_mut().filter(|far| real.position() >= far.read_to) {
            let made_up = trial.make_up(STREAMS_FOR_TWO_AHEAD - 1);
            let places;
            (places, far.read_to) =
                trial.places(std::slice::from_ref(real), &made_up, Contest::TwoAheadForFirst)?;
            far.wealth.add(&Vec::from_iter(places.iter().map(choice)));
        }
        self.near.add(&factors);
        standings.remove(0);
        Ok(standings)
    }

    /// The natural logarithm of e.
    pub fn ln(&self) -> f64 {
        self.best(|wealth| wealth.ln)
    }

    /// The most that [`Evidence::ln`] has been.
    pub fn peak(&self) -> f64 {
        self.best(|wealth| wealth.peak)
    }

    fn best(&self, of: fn(&Wealth) -> f64) -> f64 {
        self.far.as_ref().map_or(of(&self.near), |far| {
            (of(&self.near) + (1.0 - FAR_SHARE).ln()).max(of(&far.wealth) + FAR_SHARE.ln())
        })
    }
}

/// A natural logarithm as evidence. It is rounded down, so that what is shown decides the flag.
pub fn as_evidence(ln: f64) -> f64 {
    (ln / std::f64::consts::LN_10 * 100.0 + 1e-9).floor() / 100.0
}
