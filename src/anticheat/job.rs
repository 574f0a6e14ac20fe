//! Screening one record, a move at a time.

use super::copies;
use super::evidence::{Evidence, as_evidence};
use super::meta::Meta;
use super::metric::{GOALS, Metrics, POINTS, Standings};
use super::screened::{Found, GameKey, GameSummary, Screened};
use super::screening::Screening;
use super::trial::{OverBudget, Trial};
use crate::engine::{Action, State, Stream};
use crate::verify::record::Record;
use crate::verify::verdict::{Judgement, Verdict, VerdictJson};
use crate::verify::verify;
use crate::wire::hash::Hash;
use crate::wire::screen::{Earned, MoveEvidence, Screen};

/// The work that weighing one move may cost, in cells stepped. A server cannot pause within a move.
const WORK_A_MOVE: u64 = 1 << 29;
const TOP_MOVES: usize = 5;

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

impl Screening {
    /// Screens one record, on this thread.
    pub fn run(&self, record: impl AsRef<[u8]>) -> Screened {
        let record = record.as_ref();
        Job::new(self, record, verify(record).0).run()
    }
}

/// The screening of one record, a slice of work at a time.
pub struct Job {
    verdict: VerdictJson,
    meta: Meta,
    /// `None` if the record is not valid.
    replay: Option<Replay>,
}

struct Replay {
    screening: Screening,
    record: Record,
    commitment: Hash,
    state: State,
    metrics: Metrics,
    evidence: Evidence,
    moves: Vec<MoveEvidence>,
}

impl Job {
    /// `verdict` is the record's.
    pub fn new(screening: &Screening, record: &[u8], verdict: VerdictJson) -> Self {
        let valid = (verdict.result == Judgement::Valid).then(|| Record::from_json(record).ok());
        let replay = valid.flatten().and_then(|record| Replay::new(screening, record));
        Self { verdict, meta: Meta::of(record), replay }
    }

    /// Screens the whole record, with a full budget.
    pub fn run(mut self) -> Screened {
        let mut work = self.replay.as_ref().map_or(0, |replay| replay.screening.budget());
        while self.weigh_a_move(&mut work) {}
        self.finish()
    }

    /// Weighs the next move, and takes its cost from `work`. Returns whether to call again.
    pub fn weigh_a_move(&mut self, work: &mut u64) -> bool {
        self.replay.as_mut().is_some_and(|replay| !replay.is_whole() && replay.weigh(work).is_ok())
    }

    /// Gives what has been found so far.
    pub fn finish(self) -> Screened {
        let Self { verdict, meta, replay } = self;
        let replayed = replay.zip(GameKey::of(&verdict));
        let (found, summary) = replayed.map(|(replay, key)| replay.finish(key, &meta)).unzip();
        let summary = summary.or_else(|| GameSummary::of_live_game(&verdict, &meta));
        Screened { verdict: Verdict(verdict), reference: meta.reference, found, summary }
    }
}

impl Replay {
    fn new(screening: &Screening, record: Record) -> Option<Self> {
        let (level, seed) = (record.level().compiled(), record.seed()?);
        let (state, commitment) = (State::deal_from(level, seed, record.deal()), Hash::of(seed));
        let metrics = Metrics::new(level, &state);
        Some(Self {
            evidence: Evidence::new(
                metrics.list.len(),
                screening.thorough,
                state.stream().position(),
            ),
            moves: Vec::new(),
            screening: screening.clone(),
            record,
            commitment,
            state,
            metrics,
        })
    }

    fn is_whole(&self) -> bool {
        self.state.turn as usize == self.record.moves().len()
    }

    /// Plays the next move, and adds its evidence. Over budget, only `work` changes.
    fn weigh(&mut self, work: &mut u64) -> Result<(), OverBudget> {
        let (level, index) = (self.record.level().compiled(), self.state.turn);
        let (played, mut after) = (&self.record.moves()[index as usize].0, self.state.clone());
        let points = after.play(level, played, None).expect("the record is valid").points;
        // The backend chooses a grant, and a move that draws nothing is the same on every stream.
        if !matches!(played, Action::Grant(_))
            && after.stream().position() > self.state.stream().position()
        {
            let (metrics, allowed) = (&self.metrics, WORK_A_MOVE.min(*work));
            let (before, ln_before) = (&self.state, self.evidence.ln());
            // The dice depend on the position, so that two games of one seed make up different
            // streams for different refills.
            let (seed, position) = (self.screening.seed, before.stream().position());
            let dice = &mut Stream::new(&format!("screen/{seed}/{}/{position}", self.commitment));
            let mut trial =
                Trial { level, metrics, before, played, dice, work: allowed, read_to: 0 };
            let weighed = self.evidence.weigh(&mut trial, &after);
            *work -= if weighed.is_ok() { allowed - trial.work } else { allowed };
            let weighed = weighed?;

            let [from, to] = [&self.state, &after].map(|state| metrics.remaining(level, state).0);
            let elsewhere = |earned: &dyn Fn(&Standings) -> f64| {
                weighed.iter().map(|standings| earned(standings) as i64).collect()
            };
            self.moves.push(MoveEvidence {
                index,
                evidence: as_evidence(self.evidence.ln() - ln_before),
                points: Earned::among(points as i64, elsewhere(&|standings| standings[POINTS])),
                goals: metrics.has_goals().then(|| {
                    Earned::among(
                        (from - to) as i64,
                        elsewhere(&|standings| from + standings[GOALS]),
                    )
                }),
            });
        }
        self.state = after;
        Ok(())
    }

    fn finish(self, key: GameKey, meta: &Meta) -> (Found, GameSummary) {
        let mut top_moves: Vec<_> = self.moves.iter().filter(|one| one.evidence > 0.0).collect();
        top_moves.sort_by(|a, b| b.evidence.total_cmp(&a.evidence));
        let peaks = self.evidence.peaks();
        let evidence = as_evidence(peaks[0].ln);
        let screen = Screen {
            evidence,
            flagged: evidence >= self.screening.threshold,
            over_budget_at: (!self.is_whole()).then_some(self.state.turn),
            top_moves: top_moves.into_iter().take(TOP_MOVES).cloned().collect(),
            copy_of: None,
            pace: meta.pace(self.record.moves()),
            moves: self.screening.every_move.then_some(self.moves),
        };
        let likeness = copies::likeness(&self.record, self.commitment);
        let summary = GameSummary {
            key,
            turns: self.record.moves().len() as u32,
            is_empty: likeness.is_none(),
            created_at: meta.created_at,
            peaks,
            read_to: self.state.stream().position().max(self.evidence.read_ahead_to()),
        };
        (Found { screen, likeness }, summary)
    }
}
