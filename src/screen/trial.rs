//! One move, tried on the real stream and on made-up ones.
//!
//! Each measure is some f(stream) ≥ 0, and gives e = f(real) / the mean of f over all the streams. To an
//! honest player they were all alike, so e is 1 on average.

use super::yardstick::{Standings, Yardsticks};
use crate::engine::{Action, Bitboard, Boost, Level, Pos, State, Stream, Swap, on_board};

/// A longer list is sampled.
const MAX_RIVALS: usize = 40;

/// How many streams a move is tried on, the real one included.
#[derive(Clone, Copy)]
pub struct Depth {
    pub for_luck: usize,
    /// Fewer, since the other moves are tried on these too.
    pub for_choice: usize,
}

pub struct OverBudget;

pub struct Trial<'a> {
    pub level: &'a Level,
    pub yardsticks: &'a Yardsticks,
    pub before: &'a State,
    pub played: &'a Action,
    /// What it may still spend, in cells stepped.
    pub work: u64,
}

pub struct Weighed {
    /// For each yardstick, the e of the move's luck and that of its choice.
    pub factors: Vec<f64>,
    /// How the move did on each made-up stream.
    pub elsewhere: Vec<Standings>,
}

impl Trial<'_> {
    /// `after` is the real game, once the move has been played.
    pub fn run(
        &mut self,
        after: &State,
        depth: Depth,
        dice: &mut Stream,
    ) -> Result<Weighed, OverBudget> {
        // To read further than the move did would be to use the same refills again for the next, and the
        // product of the two would no longer be 1 on average.
        let mut streams = vec![self.before.stream().up_to(after.stream(), dice.branch())];
        streams.extend((1..depth.for_luck).map(|_| dice.branch()));
        let mut standings = Vec::with_capacity(streams.len());
        for stream in &streams {
            standings.push(self.try_on(stream, self.played)?.expect("it was legal in the game"));
        }

        let mut factors = self.choice(&streams[..depth.for_choice], &standings, dice)?;
        factors.extend((0..self.yardsticks.list.len()).map(|by| luck(&standings, by)));
        standings.remove(0);
        Ok(Weighed { factors, elsewhere: standings })
    }

    /// Nothing, if the action is refused.
    fn try_on(&mut self, stream: &Stream, action: &Action) -> Result<Option<Standings>, OverBudget> {
        let mut state = self.before.with_stream(stream.clone());
        let outcome = state.play(self.level, action, None);
        let cost = state.work() - self.before.work() + self.yardsticks.work(&state);
        self.work = self.work.checked_sub(cost).ok_or(OverBudget)?;
        Ok(outcome.ok().map(|outcome| self.yardsticks.measure(self.level, &state, outcome.points)))
    }

    /// For each yardstick, with f the chance that one who knew the stream, and took the best move, took this one.
    fn choice(
        &mut self,
        streams: &[Stream],
        standings: &[Standings],
        dice: &mut Stream,
    ) -> Result<Vec<f64>, OverBudget> {
        let mut rivals = self.rivals(dice);
        let every = vec![1.0; self.yardsticks.list.len()];
        let real = self.chances_of_choice(&streams[0], &standings[0], &mut rivals, &every)?;
        let mut sums = real.clone();
        for (stream, own) in streams.iter().zip(standings).skip(1) {
            // Where f(real) is 0, so is e, whatever the other streams give.
            let chances = self.chances_of_choice(stream, own, &mut rivals, &real)?;
            sums.iter_mut().zip(chances).for_each(|(sum, chance)| *sum += chance);
        }
        let factor = |(real, sum): (f64, f64)| if real > 0.0 { real * streams.len() as f64 / sum } else { 0.0 };
        Ok(real.into_iter().zip(sums).map(factor).collect())
    }

    /// Only where `wanted` is above 0.
    fn chances_of_choice(
        &mut self,
        stream: &Stream,
        own: &Standings,
        rivals: &mut [Action],
        wanted: &[f64],
    ) -> Result<Vec<f64>, OverBudget> {
        // How many moves are as good as this one, or 0 once one is better.
        let mut best: Vec<_> = wanted.iter().map(|&wanted| u32::from(wanted > 0.0)).collect();
        for index in 0..rivals.len() {
            if best.iter().all(|&count| count == 0) {
                // What has just won is likely to win again, and to end the next search soon.
                rivals[..index].rotate_right(index.min(1));
                break;
            }
            let Some(theirs) = self.try_on(stream, &rivals[index])? else { continue };
            for ((count, own), theirs) in best.iter_mut().zip(own).zip(theirs) {
                if theirs > *own {
                    *count = 0;
                } else if theirs == *own && *count > 0 {
                    *count += 1;
                }
            }
        }
        Ok(best.into_iter().map(|count| if count > 0 { 1.0 / f64::from(count) } else { 0.0 }).collect())
    }

    /// What else could have been played: for a booster, the same one elsewhere.
    fn rivals(&self, dice: &mut Stream) -> Vec<Action> {
        let cells = || on_board!(&self.before.board, board => board.cells.in_refill_order()).into_iter();
        let aimed = |boost: fn(Pos) -> Boost| cells().map(boost).map(Action::Boost).collect();
        let mut rivals: Vec<_> = match *self.played {
            Action::Boost(Boost::Hammer(_)) => aimed(Boost::Hammer),
            Action::Boost(Boost::Row(at)) => lines(cells().map(|pos| pos.row), at.row, |row| Boost::Row(Pos { row, ..at })),
            Action::Boost(Boost::Column(at)) => lines(cells().map(|pos| pos.col), at.col, |col| Boost::Column(Pos { col, ..at })),
            _ => {
                let swaps = self.before.board.legal_swaps().into_iter().map(Action::Swap);
                swaps.chain(self.before.taps().into_iter().map(Action::Tap)).collect()
            }
        };
        let reversed = match *self.played {
            Action::Swap(Swap { from, to }) => Some(Action::Swap(Swap { from: to, to: from })),
            _ => None,
        };
        rivals.retain(|rival| rival != self.played && Some(rival) != reversed.as_ref());
        while rivals.len() > MAX_RIVALS {
            rivals.swap_remove(dice.draw(rivals.len() as u32) as usize);
        }
        rivals
    }
}

/// The booster for each line that has a cell, but for its own.
fn lines(of_cells: impl Iterator<Item = i32>, own: i32, boost: impl Fn(i32) -> Boost) -> Vec<Action> {
    let lines: std::collections::BTreeSet<_> = of_cells.filter(|&line| line != own).collect();
    lines.into_iter().map(boost).map(Action::Boost).collect()
}

/// With f = 1 / the stream's place by what the move earns on it. Streams that tie share their places.
fn luck(standings: &[Standings], by: usize) -> f64 {
    let real = standings[0][by];
    let ahead = standings.iter().filter(|other| other[by] > real).count();
    let level = standings.iter().filter(|other| other[by] == real).count();
    let mean = |skipped: usize, places: usize| {
        (skipped + 1..=skipped + places).map(|place| 1.0 / place as f64).sum::<f64>() / places as f64
    };
    mean(ahead, level) / mean(0, standings.len())
}
