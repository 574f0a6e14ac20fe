//! One move, tried on the real stream and on made-up ones.

use super::e_value::{ByStream, Place};
use super::metric::{Metrics, Standings};
use super::rivals::{moves_of, rivals_of};
use crate::engine::{Action, Level, State, Stream};

/// How a move is compared with its rivals.
#[derive(Clone, Copy, PartialEq)]
pub enum Contest {
    /// Stop at the first rival that is better.
    ForFirst,
    /// The same, but judge each move together with the best move after it.
    TwoAheadForFirst,
    /// Try every rival, to learn the move's exact place.
    ForEveryPlace,
}

impl Contest {
    fn goes_on(self, place: &Place) -> bool {
        place.better == 0 || self == Self::ForEveryPlace
    }
}

pub struct OverBudget;

pub struct Trial<'a> {
    pub level: &'a Level,
    pub metrics: &'a Metrics,
    pub before: &'a State,
    pub played: &'a Action,
    pub dice: &'a mut Stream,
    /// The work that the trial may still do, in cells stepped.
    pub work: u64,
    /// The furthest position in its stream that any try has read.
    pub read_to: u64,
}

impl Trial<'_> {
    /// Makes up `count` streams.
    pub fn make_up(&mut self, count: usize) -> Vec<Stream> {
        (0..count).map(|_| self.dice.branch()).collect()
    }

    /// What the move earns on each of the streams.
    pub fn standings(&mut self, streams: &[Stream]) -> Result<Vec<Standings>, OverBudget> {
        streams.iter().map(|stream| self.own_reach(stream, false)).collect()
    }

    /// The move's place among its rivals, by each metric and on each stream. Also returns how far the
    /// tries read the real stream.
    pub fn places(
        &mut self,
        real: &[Stream],
        made_up: &[Stream],
        contest: Contest,
    ) -> Result<(Vec<ByStream<Place>>, u64), OverBudget> {
        let mut rivals = rivals_of(self.played, self.before, self.dice);
        let mut places = vec![ByStream::default(); self.metrics.list.len()];
        self.read_to = 0;
        for stream in real {
            let found = self.place(stream, &mut rivals, &vec![true; places.len()], contest)?;
            places.iter_mut().zip(found).for_each(|(places, place)| places.real.push(place));
        }
        let read_to = self.read_to;
        // A move that has lost on the real stream gives an e of 0, whatever the others give.
        let wanted = Vec::from_iter(
            places.iter().map(|places| places.real.iter().any(|place| contest.goes_on(place))),
        );
        if wanted.contains(&true) {
            for stream in made_up {
                let found = self.place(stream, &mut rivals, &wanted, contest)?;
                places.iter_mut().zip(found).for_each(|(places, place)| places.made_up.push(place));
            }
        }
        Ok((places, read_to))
    }

    /// The move's place on one stream, by each metric that is `wanted`.
    fn place(
        &mut self,
        stream: &Stream,
        rivals: &mut [Action],
        wanted: &[bool],
        contest: Contest,
    ) -> Result<Vec<Place>, OverBudget> {
        let two_ahead = contest == Contest::TwoAheadForFirst;
        let own = self.own_reach(stream, two_ahead)?;
        let mut places = Vec::from_iter(
            wanted.iter().map(|&wanted| Place { better: (!wanted).into(), as_good: 0 }),
        );
        for index in 0..rivals.len() {
            let to_beat = std::array::from_fn(|by| match places.get(by) {
                Some(place) if contest.goes_on(place) => own[by],
                _ => f64::MIN,
            });
            if to_beat == [f64::MIN; _] {
                // The rival that has just won goes first: it is likely to win on the next stream too.
                rivals[..index].rotate_right(1);
                break;
            }
            let Some(theirs) = self.reach(stream, &rivals[index], two_ahead.then_some(&to_beat))?
            else {
                continue;
            };
            for ((place, own), theirs) in places.iter_mut().zip(own).zip(theirs) {
                place.better += u32::from(theirs > own);
                place.as_good += u32::from(theirs == own);
            }
        }
        Ok(places)
    }

    fn own_reach(&mut self, stream: &Stream, with_another: bool) -> Result<Standings, OverBudget> {
        let reached = self.reach(stream, self.played, with_another.then_some(&[f64::MAX; _]))?;
        Ok(reached.expect("it was legal in the game"))
    }

    /// The standings after `action`, or `None` if it is refused. With `to_beat`, it gives the best
    /// standings after one more move, and stops looking once they beat `to_beat` by every metric.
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
        Ok(outcome.ok().map(|_| self.metrics.measure(self.level, state, points)))
    }
}
