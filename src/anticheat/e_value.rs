//! Ways to say how well a stream explains a move.
//!
//! Each is some f(stream) ≥ 0, and gives e = f(real) / the mean of f over all the streams. To an honest
//! player they were all alike, so e is 1 on average.

use super::metric::Standings;

/// Something about a move, on each stream.
#[derive(Clone, Default)]
pub struct ByStream<T> {
    /// On each of some versions of the real stream, which differ only in a part that is made up.
    pub real: Vec<T>,
    pub made_up: Vec<T>,
}

/// Of a move among its rivals.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub better: u32,
    pub as_good: u32,
}

/// For any cheat at all: the move earned more than it usually would.
pub fn luck(standings: &[Standings], by: usize) -> f64 {
    by_earnings(standings, by, |ahead| (ahead + 1.0).powf(-0.8)).e()
}

/// For a cheat who takes one of the best moves.
pub fn choice(places: &ByStream<Place>) -> f64 {
    places.map(|place| f64::from(place.better == 0) / f64::from(place.as_good + 1)).e()
}

/// For a search of many moves, which leans to good moves and lucky ones, and will pass over either.
/// The shapes are fitted to a beam search.
pub fn plan(places: &ByStream<Place>, standings: &[Standings], by: usize) -> f64 {
    let luck =
        by_earnings(&standings[..=places.made_up.len()], by, |ahead| (ahead + 14.0).powf(-0.6));
    let mut f = places
        .map(|place| (2.0 + f64::from(place.better) + f64::from(place.as_good) / 2.0).powf(-2.2));
    // The move itself earns the same on every version of the real stream.
    f.real.iter_mut().for_each(|real| *real *= luck.real[0]);
    f.made_up.iter_mut().zip(luck.made_up).for_each(|(made_up, luck)| *made_up *= luck);
    f.e()
}

/// With f by how many streams the move earns more on. Streams that tie share their places. The real one is first.
fn by_earnings(standings: &[Standings], by: usize, f: fn(f64) -> f64) -> ByStream<f64> {
    let mut order: Vec<_> = (0..standings.len()).collect();
    order.sort_by(|&a, &b| standings[b][by].total_cmp(&standings[a][by]));
    let (mut measure, mut ahead) = (vec![0.0; order.len()], 0);
    for tied in order.chunk_by(|&a, &b| standings[a][by] == standings[b][by]) {
        let sum: f64 = (ahead..ahead + tied.len()).map(|place| f(place as f64)).sum();
        tied.iter().for_each(|&stream| measure[stream] = sum / tied.len() as f64);
        ahead += tied.len();
    }
    ByStream { real: vec![measure.remove(0)], made_up: measure }
}

impl ByStream<Place> {
    fn map(&self, f: fn(&Place) -> f64) -> ByStream<f64> {
        let [real, made_up] = [&self.real, &self.made_up].map(|all| all.iter().map(f).collect());
        ByStream { real, made_up }
    }
}

impl ByStream<f64> {
    /// The mean of the e that each version gives.
    fn e(&self) -> f64 {
        let (others, streams) = (self.made_up.iter().sum::<f64>(), self.made_up.len() as f64 + 1.0);
        let each = self
            .real
            .iter()
            .filter(|&&real| real > 0.0)
            .map(|real| real * streams / (real + others));
        each.sum::<f64>() / self.real.len() as f64
    }
}
