//! E-values: how much better the real stream explains a move than made-up streams do.
//!
//! Each takes some f(stream) ≥ 0, and gives e = f(real) / the mean of f over all the streams. An honest
//! player could not tell the streams apart, so that player's e is 1 on average.

use super::metric::Standings;

/// One value for each stream that a move was tried on.
#[derive(Clone, Default)]
pub struct ByStream<T> {
    /// For several versions of the real stream, which differ only after the refills that the move drew.
    pub real: Vec<T>,
    pub made_up: Vec<T>,
}

/// How many of a move's rivals earned more than it did, and how many the same.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub better: u32,
    pub as_good: u32,
}

/// Is high if the move earned more than it usually would, as the moves of any cheat do.
pub fn luck(standings: &[Standings], by: usize) -> f64 {
    by_earnings(standings, by, |ahead| (ahead + 1.0).powf(-0.8)).e()
}

/// Is high if the move beat its rivals on the real stream, and seldom does on others.
pub fn choice(places: &ByStream<Place>) -> f64 {
    places.map(|place| f64::from(place.better == 0) / f64::from(place.as_good + 1)).e()
}

/// Is high for the moves of a cheat who plans a whole game. They tend to be good and lucky, but are
/// often not the best. The constants were fitted to a beam search.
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

/// Ranks the streams by what the move earns on them, and gives each `f` of its rank. Streams that tie
/// share their ranks. The real stream is first in `standings`.
fn by_earnings(standings: &[Standings], by: usize, f: fn(f64) -> f64) -> ByStream<f64> {
    let mut order: Vec<_> = (0..standings.len()).collect();
    order.sort_by(|&a, &b| standings[b][by].total_cmp(&standings[a][by]));
    let (mut values, mut ahead) = (vec![0.0; order.len()], 0);
    for tied in order.chunk_by(|&a, &b| standings[a][by] == standings[b][by]) {
        let sum: f64 = (ahead..ahead + tied.len()).map(|place| f(place as f64)).sum();
        tied.iter().for_each(|&stream| values[stream] = sum / tied.len() as f64);
        ahead += tied.len();
    }
    ByStream { real: vec![values.remove(0)], made_up: values }
}

impl ByStream<Place> {
    fn map(&self, f: fn(&Place) -> f64) -> ByStream<f64> {
        let [real, made_up] = [&self.real, &self.made_up].map(|all| all.iter().map(f).collect());
        ByStream { real, made_up }
    }
}

impl ByStream<f64> {
    /// The e-value, averaged over the versions of the real stream.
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
