//! Screening one record, a move at a time.

use super::labels::Labels;
use super::scales::Scales;
use super::trial::{OverBudget, Trial};
use super::yardstick::{GOALS, POINTS, Standings, Yardsticks};
use super::{Found, Screened, Screening, copies, evidence};
use crate::engine::{Action, State, Stream};
use crate::verify::record::Record;
use crate::verify::verdict::{Judgement, Verdict, VerdictJson};
use crate::wire::hash::Hash;
use crate::wire::screen::{Earned, MoveEvidence, Screen};

/// What one move may cost, in cells stepped. A server cannot pause within one.
const WORK_A_MOVE: u64 = 1 << 29;
const TOP_MOVES: usize = 5;

pub struct Job {
    verdict: VerdictJson,
    labels: Labels,
    /// Of a valid record.
    replay: Option<Replay>,
}

struct Replay {
    screening: Screening,
    record: Record,
    commitment: Hash,
    state: State,
    yardsticks: Yardsticks,
    dice: Stream,
    scales: Scales,
    moves: Vec<MoveEvidence>,
}

impl Job {
    /// `verdict` is the record's.
    pub fn new(screening: &Screening, record: &[u8], verdict: VerdictJson) -> Self {
        let valid = (verdict.result == Judgement::Valid).then(|| Record::from_json(record).ok());
        let replay = valid.flatten().and_then(|record| Replay::new(screening, record));
        Self { verdict, labels: Labels::of(record), replay }
    }

    /// To its end, with a whole budget.
    pub fn run(mut self) -> Screened {
        let mut work = self.replay.as_ref().map_or(0, |replay| replay.screening.budget());
        while self.weigh_a_move(&mut work) {}
        self.finish()
    }

    /// Takes what it costs from `work`. Returns whether to call again.
    pub fn weigh_a_move(&mut self, work: &mut u64) -> bool {
        self.replay.as_mut().is_some_and(|replay| !replay.is_whole() && replay.weigh(work).is_ok())
    }

    pub fn finish(self) -> Screened {
        let Self { verdict, labels, replay } = self;
        let found = replay.map(|replay| replay.finish(&labels));
        Screened { verdict: Verdict(verdict), reference: labels.reference, found }
    }
}

impl Replay {
    fn new(screening: &Screening, record: Record) -> Option<Self> {
        let (level, seed) = (record.level().compiled(), record.seed()?);
        let (state, commitment) = (State::deal(level, seed), Hash::of(seed));
        let yardsticks = Yardsticks::new(level, &state);
        Some(Self {
            dice: Stream::new(&format!("screen/{}/{commitment}", screening.seed)),
            scales: Scales::new(yardsticks.list.len(), screening.thorough),
            moves: Vec::new(),
            screening: screening.clone(),
            record,
            commitment,
            state,
            yardsticks,
        })
    }

    fn is_whole(&self) -> bool {
        self.state.turn as usize == self.record.moves().len()
    }

    /// Over budget, it changes nothing but `work`.
    fn weigh(&mut self, work: &mut u64) -> Result<(), OverBudget> {
        let (level, index) = (self.record.level().compiled(), self.state.turn);
        let (played, mut after) = (&self.record.moves()[index as usize].0, self.state.clone());
        let points = after.play(level, played, None).expect("the record is valid").points;
        // The backend chooses a grant, and a move that draws nothing is the same on every stream.
        if !matches!(played, Action::Grant(_))
            && after.stream().position() > self.state.stream().position()
        {
            let (yardsticks, allowed) = (&self.yardsticks, WORK_A_MOVE.min(*work));
            let (before, dice, ln_before) = (&self.state, &mut self.dice, self.scales.ln());
            let mut trial =
                Trial { level, yardsticks, before, played, dice, work: allowed, read_to: 0 };
            let weighed = self.scales.weigh(&mut trial, &after);
            *work -= if weighed.is_ok() { allowed - trial.work } else { allowed };
            let weighed = weighed?;

            let [from, to] =
                [&self.state, &after].map(|state| yardsticks.remaining(level, state).0);
            let elsewhere = |earned: &dyn Fn(&Standings) -> f64| {
                weighed.iter().map(|standings| earned(standings) as i64).collect()
            };
            self.moves.push(MoveEvidence {
                index,
                evidence: evidence(self.scales.ln() - ln_before),
                points: Earned::among(points as i64, elsewhere(&|standings| standings[POINTS])),
                goals: yardsticks.has_goals().then(|| {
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

    fn finish(self, labels: &Labels) -> Found {
        let mut top_moves: Vec<_> = self.moves.iter().filter(|one| one.evidence > 0.0).collect();
        top_moves.sort_by(|a, b| b.evidence.total_cmp(&a.evidence));
        let total = evidence(self.scales.ln());
        let screen = Screen {
            evidence: total,
            flagged: total >= self.screening.threshold,
            over_budget_at: (!self.is_whole()).then_some(self.state.turn),
            top_moves: top_moves.into_iter().take(TOP_MOVES).cloned().collect(),
            copy_of: None,
            pace: labels.pace(self.record.moves()),
            moves: self.screening.every_move.then_some(self.moves),
        };
        Found {
            screen,
            peak: self.scales.peak(),
            created_at: labels.created_at,
            commitment: self.commitment,
            likeness: copies::likeness(&self.record, self.commitment),
        }
    }
}
