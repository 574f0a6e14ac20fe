//! A player's evidence, over many games.

use std::collections::BTreeMap;

use serde::Serialize;

use super::evidence::as_evidence;
use super::screened::{GameKey, GameSummary, Screened};
use super::screening::Screening;

/// The bets on a player, which start with equal wealth. Each has the share of games in which it expects
/// cheating, and the `k` of [`wherever_cut`], which is larger for fainter evidence.
const BETS: [(f64, f64); 3] = [(1.0, 0.35), (0.5, 0.15), (0.02, 0.1)];

/// Adds up games by their `meta.reference`. Give it every game that was dealt to a player, ended or not.
/// The games that a player chose to finish were picked for their luck.
///
/// It keeps about 300 bytes for each game, and takes up to 10 million.
///
/// ```
/// let screening = match3::Screening::new("a secret");
/// let mut players = match3::Players::new(&screening);
/// for (id, seed) in [(1, "monday"), (2, "tuesday"), (3, "tuesday")] {
///     players.add(&screening.run(format!(r#"{{"id": "{id}", "level": {{}}, "seed": "{seed}", "meta": {{"reference": "player-17"}}}}"#)));
/// }
/// let player = players.evidence().next().unwrap();
/// assert_eq!((&*player.reference, player.games, player.repeats, player.flagged), ("player-17", 3, 1, false));
/// ```
pub struct Players {
    threshold: f64,
    players: BTreeMap<String, Games>,
    games: usize,
}

/// A player's games, each with the number of games that had been added before it.
type Games = BTreeMap<GameKey, (usize, GameSummary)>;

/// A line of `match3 screen --by-player`. [`Players`] has an example.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PlayerEvidence {
    /// The records' `meta.reference`.
    pub reference: String,
    /// How many games the player has.
    pub games: u64,
    /// How many of them have no swap, tap or boost. Each lowers the evidence a little, so many can hide a faint cheat.
    pub empty: u64,
    /// An honest player reaches 3 at most once in 1,000, 4 once in 10,000, and so on.
    pub evidence: f64,
    /// Whether the evidence reaches the threshold.
    pub flagged: bool,
    /// How many of the games have the seed of an earlier one. Only their new refills are evidence.
    pub repeats: u64,
    /// How many games are flagged by themselves, repeats included. Among many honest ones, some will be.
    pub flagged_games: u64,
}

impl Players {
    pub(crate) const MAX_GAMES: usize = 10_000_000;

    /// Starts with no games, and flags by the threshold of `screening`.
    pub fn new(screening: &Screening) -> Self {
        Self { threshold: screening.threshold, players: BTreeMap::new(), games: 0 }
    }

    /// Returns whether it took the game. It takes a record with a reference, if that is valid or is
    /// of a live game whose seed is still hidden. A game
    /// that is added twice counts once, by its longer record.
    pub fn add(&mut self, screened: &Screened) -> bool {
        match (&screened.reference, &screened.summary) {
            (Some(reference), Some(game)) => self.insert(reference, game.clone()),
            _ => false,
        }
    }

    pub(super) fn insert(&mut self, reference: &str, game: GameSummary) -> bool {
        if self.is_full() {
            return false;
        }
        let games = self.players.entry(reference.into()).or_default();
        match games.get_mut(&game.key) {
            Some((_, known)) if game.turns > known.turns => *known = game,
            Some(_) => {}
            None => {
                games.insert(game.key, (self.games, game));
                self.games += 1;
            }
        }
        true
    }

    /// Every game with its player. Each player's are in the order in which they were added.
    pub(super) fn games(&self) -> impl Iterator<Item = (&str, &GameSummary)> {
        self.players.iter().flat_map(|(reference, games)| {
            let mut games = Vec::from_iter(games.values());
            games.sort_by_key(|(order, _)| order);
            games.into_iter().map(|(_, game)| (reference.as_str(), game))
        })
    }

    pub(crate) fn is_full(&self) -> bool {
        self.games >= Self::MAX_GAMES
    }

    /// Each player's evidence, in the order of their references.
    pub fn evidence(&self) -> impl Iterator<Item = PlayerEvidence> {
        self.players.iter().map(|(reference, games)| self.evidence_of(reference, games))
    }

    fn evidence_of(&self, reference: &str, games: &Games) -> PlayerEvidence {
        let (mut games, mut peaks, mut seeds) = (Vec::from_iter(games.values()), Vec::new(), 0);
        for of_a_seed in games.chunk_by_mut(|(_, a), (_, b)| a.key.has_seed_of(&b.key)) {
            of_a_seed.sort_by_key(|(order, game)| (game.created_at.unwrap_or(u64::MAX), *order));
            // To remember refills from an earlier game is honest, so only new ones are evidence.
            let mut seen_to = 0;
            for (_, game) in of_a_seed {
                let unseen = game.peaks.iter().find(|peak| peak.from >= seen_to);
                peaks.push(unseen.map_or(0.0, |peak| peak.ln));
                seen_to = seen_to.max(game.read_to);
            }
            seeds += 1;
        }
        let ln_wealth = |(stake, k): (f64, f64)| {
            let growth =
                |&peak| ln_of_sum(&[(1.0 - stake).ln(), stake.ln() + wherever_cut(peak, k)]);
            peaks.iter().map(growth).sum::<f64>() - (BETS.len() as f64).ln()
        };
        let evidence = as_evidence(ln_of_sum(&BETS.map(ln_wealth)));
        let count = |counts: &dyn Fn(&GameSummary) -> bool| {
            games.iter().filter(|(_, game)| counts(game)).count() as u64
        };
        PlayerEvidence {
            reference: reference.into(),
            games: games.len() as u64,
            empty: count(&|game| game.is_empty),
            evidence,
            flagged: evidence >= self.threshold,
            repeats: games.len() as u64 - seeds,
            flagged_games: count(&|game| as_evidence(game.peaks[0].ln) >= self.threshold),
        }
    }
}

/// The logarithm of a sum whose terms are given as logarithms.
fn ln_of_sum(lns: &[f64]) -> f64 {
    let most = lns.iter().copied().fold(f64::MIN, f64::max);
    most + lns.iter().map(|ln| (ln - most).exp()).sum::<f64>().ln()
}

/// Turns a game's peak into an e-value, which is at most 1 on average even if the record was cut off at
/// its luckiest move. Both are logarithms.
///
/// A peak reaches y with a chance of at most 1 / y, so k y^(1 - k) is such a value (Shafer, Shen, Vereshchagin and
/// Vovk, "Test martingales, Bayes factors and p-values", 2011).
fn wherever_cut(peak: f64, k: f64) -> f64 {
    k.ln() + (1.0 - k) * peak
}

#[test]
fn a_peak_at_its_worst_gives_one_on_average() {
    // The logarithm of such a peak is exponentially distributed.
    let step = 0.001;
    for (_, k) in BETS {
        let peaks = (0..200_000).map(|index| (f64::from(index) + 0.5) * step);
        let mean: f64 = peaks.map(|peak| (wherever_cut(peak, k) - peak).exp() * step).sum();
        assert!((mean - 1.0).abs() < 1e-4, "{mean}");
    }
}
