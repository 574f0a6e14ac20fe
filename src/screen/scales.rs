//! Which measures weigh a game's moves, and which part of the real stream each may read.
//!
//! A product of e's is 1 on average only if no two of them read the same refills. There are two ways to see to that.

use super::tally::Tally;
use super::trial::{Chooser, Measure, OverBudget, Trial, luck};
use super::yardstick::Standings;
use crate::engine::State;

pub struct Scales {
    /// Weighs every move, and reads no further than the move itself did.
    near: Tally,
    /// Only if it is thorough.
    far: Option<Far>,
}

/// Reads as far as it likes, and then weighs no move until the game has gone past that.
struct Far {
    tally: Tally,
    read_to: u64,
}

const STREAMS_FOR_LUCK: usize = 128;
/// Fewer, since the other moves are tried on these too.
const STREAMS_FOR_CHOICE: usize = 80;
const STREAMS_FOR_TWO_AHEAD: usize = 40;
const VERSIONS_OF_THE_REAL: usize = 6;

impl Scales {
    pub fn new(yardsticks: usize, thorough: bool) -> Self {
        let far = thorough.then(|| Far { tally: Tally::new(yardsticks), read_to: 0 });
        Self { near: Tally::new(yardsticks * (2 + usize::from(thorough))), far }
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
        let made_up = trial.make_up(STREAMS_FOR_LUCK * if thorough { 2 } else { 1 } - 1);
        let mut standings = trial.standings(&revealed[..1])?;
        standings.extend(trial.standings(&made_up)?);
        let chooser = Chooser { looks_two_ahead: false, passes_over: if thorough { 2 } else { 0 } };
        let (choices, _) = trial.choice(&revealed, &made_up[..STREAMS_FOR_CHOICE - 1], chooser)?;
        let mut factors = Vec::new();
        for (by, choice) in choices.into_iter().enumerate() {
            factors.extend([luck(&standings, by).factor(), choice.factor()]);
            if thorough {
                // A search of many moves leaves some of each.
                factors.push(choice.times(&luck(&standings[..STREAMS_FOR_CHOICE], by)).factor());
            }
        }

        if let Some(far) = self.far.as_mut().filter(|far| real.position() >= far.read_to) {
            let (made_up, chooser) = (
                trial.make_up(STREAMS_FOR_TWO_AHEAD - 1),
                Chooser { looks_two_ahead: true, passes_over: 0 },
            );
            let choices;
            (choices, far.read_to) = trial.choice(std::slice::from_ref(real), &made_up, chooser)?;
            far.tally.add(&Vec::from_iter(choices.iter().map(Measure::factor)));
        }
        self.near.add(&factors);
        standings.remove(0);
        Ok(standings)
    }

    /// The natural logarithm of e.
    pub fn ln(&self) -> f64 {
        self.best(|tally| tally.ln)
    }

    /// The most that [`Scales::ln`] has been.
    pub fn peak(&self) -> f64 {
        self.best(|tally| tally.peak)
    }

    /// The two tallies read the same refills, so each has half of the false alarms.
    fn best(&self, of: fn(&Tally) -> f64) -> f64 {
        self.far.as_ref().map_or(of(&self.near), |far| {
            of(&self.near).max(of(&far.tally)) - std::f64::consts::LN_2
        })
    }
}
