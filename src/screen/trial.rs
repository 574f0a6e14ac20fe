//! One move, tried on the real stream and on made-up ones.
//!
//! Each measure is some f(stream) ≥ 0, and gives e = f(real) / the mean of f over all the streams. To an
//! honest player they were all alike, so e is 1 on average.

use super::rivals::{moves_of, rivals_of};
use super::yardstick::{Standings, Yardsticks};
use crate::engine::{Action, Level, State, Stream};

/// What a move's f is multiplied by for each move that is better.
const FOR_EACH_BETTER: f64 = 0.3;

/// The cheat that a measure of choice has in mind.
#[derive(Clone, Copy)]
pub struct Chooser {
    pub looks_two_ahead: bool,
    /// How many better moves it may pass over.
    pub passes_over: i32,
}

pub struct OverBudget;

pub struct Trial<'a> {
    pub level: &'a Level,
    pub yardsticks: &'a Yardsticks,
    pub before: &'a State,
    pub played: &'a Action,
    pub dice: &'a mut Stream,
    /// What it may still spend, in cells stepped.
    pub work: u64,
    /// The furthest that any try has read.
    pub read_to: u64,
}

/// Some f, on each stream.
#[derive(Clone, Default)]
pub struct Measure {
    /// On each of some versions of the real stream, which differ only in a part that is made up.
    real: Vec<f64>,
    made_up: Vec<f64>,
}

impl Measure {
    /// The mean of the e that each version gives.
    pub fn factor(&self) -> f64 {
        let (others, streams) = (self.made_up.iter().sum::<f64>(), self.made_up.len() as f64 + 1.0);
        let each = self
            .real
            .iter()
            .filter(|&&real| real > 0.0)
            .map(|real| real * streams / (real + others));
        each.sum::<f64>() / self.real.len() as f64
    }

    /// `luck` is of the same streams, and is the same on every version.
    pub fn times(mut self, luck: &Self) -> Self {
        self.real.iter_mut().for_each(|real| *real *= luck.real[0]);
        self.made_up.iter_mut().zip(&luck.made_up).for_each(|(own, luck)| *own *= luck);
        self
    }
}

/// With f falling by a stream's place in what the move earns on it. Streams that tie share their places.
/// The real one is first.
pub fn luck(standings: &[Standings], by: usize) -> Measure {
    let mut order: Vec<_> = (0..standings.len()).collect();
    order.sort_by(|&a, &b| standings[b][by].total_cmp(&standings[a][by]));
    let (mut measure, mut ahead) = (vec![0.0; order.len()], 0);
    for tied in order.chunk_by(|&a, &b| standings[a][by] == standings[b][by]) {
        let sum: f64 =
            (ahead..ahead + tied.len()).map(|place| (place as f64 + 1.0).powf(-0.8)).sum();
        tied.iter().for_each(|&stream| measure[stream] = sum / tied.len() as f64);
        ahead += tied.len();
    }
    Measure { real: vec![measure.remove(0)], made_up: measure }
}

impl Trial<'_> {
    pub fn make_up(&mut self, count: usize) -> Vec<Stream> {
        (0..count).map(|_| self.dice.branch()).collect()
    }

    /// How the move does on each.
    pub fn standings(&mut self, streams: &[Stream]) -> Result<Vec<Standings>, OverBudget> {
        streams.iter().map(|stream| self.own_reach(stream, false)).collect()
    }

    /// For each yardstick, with f the chance that the chooser, knowing the stream, took this move. Also
    /// returns how far it read the real one.
    pub fn choice(
        &mut self,
        real: &[Stream],
        made_up: &[Stream],
        chooser: Chooser,
    ) -> Result<(Vec<Measure>, u64), OverBudget> {
        let mut rivals = rivals_of(self.played, self.before, self.dice);
        let mut measures = vec![Measure::default(); self.yardsticks.list.len()];
        self.read_to = 0;
        for stream in real {
            let chances =
                self.chances(stream, &mut rivals, &vec![true; measures.len()], chooser)?;
            measures
                .iter_mut()
                .zip(chances)
                .for_each(|(measure, chance)| measure.real.push(chance));
        }
        let read_to = self.read_to;
        // Where f(real) is 0, so is e, whatever the other streams give.
        let wanted = Vec::from_iter(
            measures.iter().map(|measure| measure.real.iter().any(|&real| real > 0.0)),
        );
        if wanted.contains(&true) {
            for stream in made_up {
                let chances = self.chances(stream, &mut rivals, &wanted, chooser)?;
                measures
                    .iter_mut()
                    .zip(chances)
                    .for_each(|(measure, chance)| measure.made_up.push(chance));
            }
        }
        Ok((measures, read_to))
    }

    /// By each yardstick that is `wanted`.
    fn chances(
        &mut self,
        stream: &Stream,
        rivals: &mut [Action],
        wanted: &[bool],
        Chooser { looks_two_ahead, passes_over }: Chooser,
    ) -> Result<Vec<f64>, OverBudget> {
        let own = self.own_reach(stream, looks_two_ahead)?;
        // How many moves are better, and how many as good. Past the limit, neither matters.
        let mut counts: Vec<_> =
            wanted.iter().map(|&wanted| (if wanted { 0 } else { passes_over + 1 }, 1)).collect();
        for index in 0..rivals.len() {
            let to_beat = std::array::from_fn(|by| match counts.get(by) {
                Some(&(better, _)) if better <= passes_over => own[by],
                _ => f64::MIN,
            });
            if to_beat == [f64::MIN; _] {
                // What has just won is likely to win again, and to end the next search soon.
                rivals[..index].rotate_right(1);
                break;
            }
            let Some(theirs) =
                self.reach(stream, &rivals[index], looks_two_ahead.then_some(&to_beat))?
            else {
                continue;
            };
            for (((better, as_good), own), theirs) in counts.iter_mut().zip(own).zip(theirs) {
                *better += i32::from(theirs > own);
                *as_good += i32::from(theirs == own);
            }
        }
        let chance = |(better, as_good)| {
            if better <= passes_over {
                FOR_EACH_BETTER.powi(better) / f64::from(as_good)
            } else {
                0.0
            }
        };
        Ok(counts.into_iter().map(chance).collect())
    }

    fn own_reach(&mut self, stream: &Stream, with_another: bool) -> Result<Standings, OverBudget> {
        let reached = self.reach(stream, self.played, with_another.then_some(&[f64::MAX; _]))?;
        Ok(reached.expect("it was legal in the game"))
    }

    /// Where an action leads; nowhere, if it is refused. With `to_beat`, the best that one more move
    /// reaches, or the first that beats it by every yardstick.
    fn reach(
        &mut self,
        stream: &Stream,
        action: &Action,
        to_beat: Option<&Standings>,
    ) -> Result<Option<Standings>, OverBudget> {
        let mut state = self.before.with_stream(stream.clone());
        let Some(first) = self.play(&mut state, action)? else { return Ok(None) };
        let Some(to_beat) = to_beat else { return Ok(Some(first)) };
        let mut best: Option<Standings> = None;
        for next in moves_of(&state, self.dice) {
            let Some(reached) = self.play(&mut state.clone(), &next)? else { continue };
            let best = best.get_or_insert(reached);
            *best = std::array::from_fn(|by| best[by].max(reached[by]));
            if best.iter().zip(to_beat).all(|(best, to_beat)| best > to_beat) {
                break;
            }
        }
        Ok(best.or(Some(first)))
    }

    fn play(
        &mut self,
        state: &mut State,
        action: &Action,
    ) -> Result<Option<Standings>, OverBudget> {
        let work_before = state.work();
        let outcome = state.play(self.level, action, None);
        let of_the_copy = state.board.step_cost() + state.heap_bytes() as u64 / 16;
        self.work =
            self.work.checked_sub(state.work() - work_before + of_the_copy).ok_or(OverBudget)?;
        self.read_to = self.read_to.max(state.stream().position());
        let points = state.score() - self.before.score();
        Ok(outcome.ok().map(|_| self.yardsticks.measure(self.level, state, points)))
    }
}
