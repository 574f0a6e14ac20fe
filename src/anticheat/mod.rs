//! Screening valid records for look-ahead. `docs/anti-cheat.md` has the argument for its rate of false alarms.

mod batch;
mod copies;
mod job;
mod labels;
mod measure;
mod players;
mod rivals;
mod scales;
mod tally;
mod trial;
mod yardstick;

pub use batch::Batch;
pub use copies::Copies;
pub use job::Job;
#[cfg(feature = "server")]
pub use labels::Labels;
pub use players::{PlayerEvidence, Players};

use crate::verify::verdict::Verdict;
use crate::verify::verify;
use crate::wire::hash::Hash;
use crate::wire::screen::Screen;
use crate::wire::{Error, json};

/// Verifies a record and, if it is valid, weighs the evidence that its player knew the refills.
///
/// `seed` decides the made-up streams that the real one is compared with. Keep it from players.
///
/// ```
/// use match3::{Game, Level, Record, screen};
///
/// let level = Level::from_json(r#"{"move_limit": 30}"#)?;
/// let (mut game, mut record) = (Game::new(&level, "daily")?, Record::new(&level, "daily")?);
/// // This player tries every swap on a copy of the game first.
/// while let Some(swap) = game.hints().into_iter().max_by_key(|&swap| game.clone().advance(swap).unwrap().points) {
///     game.advance(swap)?;
///     record.push(swap);
/// }
/// assert!(screen(record.to_json(), "a secret").screen().unwrap().flagged);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn screen(record: impl AsRef<[u8]>, seed: &str) -> Screened {
    Screening::new(seed).run(record)
}

/// [`screen`], with more to choose.
///
/// ```
/// let screening = match3::Screening::new("a secret").thorough(true).false_alarms(1e-6)?;
/// assert!(screening.run(r#"{"level": {}, "moves": []}"#).screen().is_none(), "it has no seed");
/// # Ok::<(), match3::Error>(())
/// ```
#[derive(Clone)]
pub struct Screening {
    seed: Hash,
    thorough: bool,
    every_move: bool,
    /// The evidence that raises a flag.
    threshold: f64,
}

impl Screening {
    pub(crate) const USUAL_FALSE_ALARMS: f64 = 0.001;

    /// One that flags at most one honest game in a thousand.
    pub fn new(seed: &str) -> Self {
        let threshold = -Self::USUAL_FALSE_ALARMS.log10();
        Self { seed: Hash::of(seed), thorough: false, every_move: false, threshold }
    }

    /// Also looks two moves deep, to find players who plan. It costs several times as much.
    pub fn thorough(self, thorough: bool) -> Self {
        Self { thorough, ..self }
    }

    /// Lists every move in [`Screen::moves`].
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

    /// Screens one record, on this thread.
    pub fn run(&self, record: impl AsRef<[u8]>) -> Screened {
        self.screen(record.as_ref())
    }

    /// What one record may cost, or one request, in cells stepped.
    fn budget(&self) -> u64 {
        if self.thorough { 1 << 33 } else { 1 << 30 }
    }

    fn screen(&self, record: &[u8]) -> Screened {
        Job::new(self, record, verify(record).0).run()
    }
}

/// One that no player can know.
#[cfg(feature = "server")]
pub fn random_seed() -> String {
    uuid::Uuid::new_v4().simple().to_string()
}

/// A record's verdict, and its evidence. [`screen`] has an example.
#[derive(Clone, Debug)]
pub struct Screened {
    verdict: Verdict,
    reference: Option<String>,
    found: Option<Found>,
}

#[derive(Clone, Debug)]
struct Found {
    screen: Screen,
    /// The natural logarithm of the most that e was after any move.
    peak: f64,
    /// In milliseconds.
    created_at: Option<u64>,
    commitment: Hash,
    /// The same for games of one level, seed and moves. Absent if there is no move.
    likeness: Option<Hash>,
}

impl Screened {
    /// What [`verify`] gives.
    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    /// Nothing, unless the record is valid.
    pub fn screen(&self) -> Option<&Screen> {
        Some(&self.found.as_ref()?.screen)
    }

    /// The record's `meta.reference`.
    pub fn reference(&self) -> Option<&str> {
        self.reference.as_deref()
    }

    /// The verdict with its `screen`, as `POST /replays?screen=true` sends it.
    pub fn to_json(&self) -> String {
        json::write(&self.clone().into_verdict().0)
    }

    pub(crate) fn into_verdict(mut self) -> Verdict {
        self.verdict.0.screen = self.screen().map(|screen| {
            serde_json::value::to_raw_value(screen).expect("our types have only string keys")
        });
        self.verdict
    }
}

/// A natural logarithm as evidence. It is rounded down, so that what is shown decides the flag.
fn evidence(ln: f64) -> f64 {
    (ln / std::f64::consts::LN_10 * 100.0 + 1e-9).floor() / 100.0
}
