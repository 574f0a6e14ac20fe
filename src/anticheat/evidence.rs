//! A game's evidence: which e-values weigh its moves, and which part of the real stream each may read.
//!
//! A product of e-values is 1 on average only if no two of them read the same refills. `near` and
//! `far` each ensure that in their own way.

use serde::{Deserialize, Serialize};

use super::e_value::{choice, luck, plan};
use super::metric::Standings;
use super::trial::{Contest, OverBudget, Trial};
use super::wealth::{Bet, Wealth};
use crate::engine::State;

pub struct Evidence {
    /// Weighs every move, and reads no further than the move itself did.
    near: Wealth,
    /// Looks two moves deep, in a thorough screening.
    far: Option<Far>,
    /// How many moves have been weighed.
    moves: u32,
    whole: Peak,
    /// The game after its first 1, 2, 4, 8… moves, each with `near.ln` at that point. A tail counts
    /// in place of the whole game if its player had seen the earlier refills in another game.
    tails: Vec<(f64, Peak)>,
}

/// The most that the wealth has grown since some point of a game.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Peak {
    /// The position of the real stream at that point.
    pub from: u64,
    /// The natural logarithm of the growth. It is at least 0.
    pub ln: f64,
}

/// Reads the real stream beyond the move, and then weighs no move until the game has drawn that far.
struct Far {
    wealth: Wealth,
    read_to: u64,
}

/// How many streams a move is tried on, and on how many of those its rivals are tried too.
const STREAMS: (usize, usize) = (128, 80);
const THOROUGH_STREAMS: (usize, usize) = (256, 128);
const STREAMS_FOR_TWO_AHEAD: usize = 40;
const VERSIONS_OF_THE_REAL: usize = 6;

/// The bets on a player who cheats at nearly every move, and on one who cheats at some.
const ALWAYS_OR_SOMETIMES: [Bet; 2] =
    [Bet { weight: 1.0, stake: 0.95 }, Bet { weight: 1.0, stake: 0.5 }];
/// A plan leaves the faintest trace, so the bet on it gets most of the wealth.
const OF_A_PLAN: [Bet; 1] = [Bet { weight: 12.0, stake: 0.9 }];
/// `near` and `far` read the same refills, so they divide the false alarms. This is the share of `far`.
const FAR_SHARE: f64 = 0.125;

impl Evidence {
    /// `dealt_to` is the position of the real stream after the deal.
    pub fn new(metrics: usize, thorough: bool, dealt_to: u64) -> Self {
        // The bets on `luck`, `choice` and `plan`.
        let near: [&[_]; _] = [&ALWAYS_OR_SOMETIMES, &ALWAYS_OR_SOMETIMES, &OF_A_PLAN];
        let far = || Far { wealth: Wealth::new(&near[1..2].repeat(metrics)), read_to: 0 };
        Self {
            near: Wealth::new(&near[..2 + usize::from(thorough)].repeat(metrics)),
            far: thorough.then(far),
            moves: 0,
            whole: Peak { from: dealt_to, ln: 0.0 },
            tails: Vec::new(),
        }
    }

    /// Adds the trial's move to the evidence, and returns what it earns on made-up streams. `after` is
    /// the real game once the move has been played. Over budget, nothing changes.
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
        let mut e_values = Vec::new();
        for (by, places) in places.iter().enumerate() {
            e_values.extend([luck(&standings, by), choice(places)]);
            e_values.extend(thorough.then(|| plan(places, &standings, by)));
        }

        if let Some(far) = self.far.as_mut().filter(|far| real.position() >= far.read_to) {
            let made_up = trial.make_up(STREAMS_FOR_TWO_AHEAD - 1);
            let places;
            (places, far.read_to) =
                trial.places(std::slice::from_ref(real), &made_up, Contest::TwoAheadForFirst)?;
            far.wealth.add(&Vec::from_iter(places.iter().map(choice)));
        }
        let near_before = self.near.ln;
        self.near.add(&e_values);
        self.note_peaks(real.position(), near_before);
        standings.remove(0);
        Ok(standings)
    }

    /// Starts a tail if one is due, and raises the peaks to the new wealth.
    fn note_peaks(&mut self, position: u64, near_before: f64) {
        if self.moves.is_power_of_two() {
            self.tails.push((near_before, Peak { from: position, ln: 0.0 }));
        }
        for (at_start, peak) in &mut self.tails {
            peak.ln = peak.ln.max(self.near.ln - *at_start);
        }
        self.whole.ln = self.whole.ln.max(self.ln());
        self.moves += 1;
    }

    /// The natural logarithm of the wealth now.
    pub fn ln(&self) -> f64 {
        self.far.as_ref().map_or(self.near.ln, |far| {
            (self.near.ln + (1.0 - FAR_SHARE).ln()).max(far.wealth.ln + FAR_SHARE.ln())
        })
    }

    /// The peak of the whole game, and then those of its tails.
    pub fn peaks(&self) -> Box<[Peak]> {
        [self.whole].into_iter().chain(self.tails.iter().map(|&(_, peak)| peak)).collect()
    }

    /// How far `far` has read the real stream, which can be further than the game did.
    pub fn read_ahead_to(&self) -> u64 {
        self.far.as_ref().map_or(0, |far| far.read_to)
    }
}

/// Turns a natural logarithm into evidence, whose base is 10. It rounds down, so that the figure that
/// is shown decides the flag.
pub fn as_evidence(ln: f64) -> f64 {
    (ln / std::f64::consts::LN_10 * 100.0 + 1e-9).floor() / 100.0
}
