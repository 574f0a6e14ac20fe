//! The settings of a screening.

use crate::wire::Error;
use crate::wire::hash::Hash;

/// [`screen`](crate::screen) with settings.
///
/// ```
/// let screening = match3::Screening::new("a secret").thorough(true).false_alarms(1e-6)?;
/// assert!(screening.run(r#"{"level": {}, "moves": []}"#).screen().is_none(), "it has no seed");
/// # Ok::<(), match3::Error>(())
/// ```
#[derive(Clone)]
pub struct Screening {
    pub(super) seed: Hash,
    pub(super) thorough: bool,
    pub(super) every_move: bool,
    /// The evidence that raises a flag.
    pub(super) threshold: f64,
}

impl Screening {
    pub(crate) const USUAL_FALSE_ALARMS: f64 = 0.001;

    /// A screening that flags at most one honest game in a thousand.
    pub fn new(seed: &str) -> Self {
        let threshold = -Self::USUAL_FALSE_ALARMS.log10();
        Self { seed: Hash::of(seed), thorough: false, every_move: false, threshold }
    }

    /// Also looks two moves deep, to find players who plan. It costs several times as much.
    pub fn thorough(self, thorough: bool) -> Self {
        Self { thorough, ..self }
    }

    /// Lists every move in [`Screen::moves`](crate::Screen::moves).
    pub fn every_move(self, every_move: bool) -> Self {
        Self { every_move, ..self }
    }

    /// The most often that an honest game or player may be flagged: above 0, and below 1.
    pub fn false_alarms(self, rate: f64) -> Result<Self, Error> {
        if rate > 0.0 && rate < 1.0 {
            Ok(Self { threshold: -rate.log10(), ..self })
        } else {
            Err(Error::request("false_alarms", format!("must be above 0 and below 1, not {rate}")))
        }
    }

    /// The work that one record, or one request, may cost, in cells stepped.
    pub(super) fn budget(&self) -> u64 {
        if self.thorough { 1 << 33 } else { 1 << 30 }
    }
}
