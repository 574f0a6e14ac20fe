//! A player's evidence, over many games.

use std::collections::BTreeMap;

use serde::Serialize;

use super::evidence::as_evidence;
use super::screened::Screened;
use super::screening::Screening;

/// Each has an equal part of the wealth: the share of their games in which a player is suspected, and the `k` of
/// [`wherever_cut`], which is larger for fainter evidence.
const SUSPICIONS: [(f64, f64); 3] = [(1.0, 0.35), (0.5, 0.15), (0.02, 0.1)];

/// Adds up games by their `meta.reference`. Give it all of a player's games: a choice of their best is lucky.
///
/// It keeps about 100 bytes for each game, and takes up to 10 million.
///
/// ```
/// let screening = match3::Screening::new("a secret");
/// let mut players = match3::Players::new(&screening);
/// for seed in ["monday", "tuesday", "tuesday"] {
///     players.add(&screening.run(format!(r#"{{"level": {{}}, "seed": "{seed}", "meta": {{"reference": "player-17"}}}}"#)));
/// }
/// let player = players.evidence().next().unwrap();
/// assert_eq!((&*player.reference, player.games, player.repeats, player.flagged), ("player-17", 2, 1, false));
/// ```
pub struct Players {
    threshold: f64,
    players: BTreeMap<String, Player>,
    games: usize,
}

#[derive(Default)]
struct Player {
    /// The first game with each seed, by its commitment.
    games: BTreeMap<[u8; 32], Counted>,
    repeats: u64,
    flagged_games: u64,
}

struct Counted {
    created_at: Option<u64>,
    peak: f64,
}

/// A line of `match3 screen --by-player`. [`Players`] has an example.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PlayerEvidence {
    /// The records' `meta.reference`.
    pub reference: String,
    /// How many games count: the first with each seed.
    pub games: u64,
    /// As a game's.
    pub evidence: f64,
    /// Whether the evidence reaches the threshold.
    pub flagged: bool,
    /// The games with a seed that the player had met before, which are left out.
    pub repeats: u64,
    /// How many games are flagged by themselves, repeats included. Among many honest ones, some will be.
    pub flagged_games: u64,
}

impl Players {
    pub(crate) const MAX_GAMES: usize = 10_000_000;

    /// With the threshold of this screening.
    pub fn new(screening: &Screening) -> Self {
        Self { threshold: screening.threshold, players: BTreeMap::new(), games: 0 }
    }

    /// Returns whether it took the game. It takes only a valid record that has a reference.
    pub fn add(&mut self, screened: &Screened) -> bool {
        let (Some(reference), Some(found), false) =
            (&screened.reference, &screened.found, self.is_full())
        else {
            return false;
        };
        let player = self.players.entry(reference.clone()).or_default();
        let game = Counted { created_at: found.created_at, peak: found.peak };
        player.flagged_games += u64::from(found.screen.flagged);
        if let Some(counted) = player.games.get_mut(&found.commitment.0) {
            player.repeats += 1;
            // The later game was played by one who had seen the refills.
            if game.created_at.zip(counted.created_at).is_some_and(|(this, that)| this < that) {
                *counted = game;
            }
        } else {
            player.games.insert(found.commitment.0, game);
            self.games += 1;
        }
        true
    }

    pub(crate) fn is_full(&self) -> bool {
        self.games >= Self::MAX_GAMES
    }

    /// In the order of their references.
    pub fn evidence(&self) -> impl Iterator<Item = PlayerEvidence> {
        self.players.iter().map(|(reference, player)| {
            let of_suspicion = |(stake, k): (f64, f64)| {
                let bet = |game: &Counted| {
                    ln_of_sum(&[(1.0 - stake).ln(), stake.ln() + wherever_cut(game.peak, k)])
                };
                player.games.values().map(bet).sum::<f64>() - (SUSPICIONS.len() as f64).ln()
            };
            let evidence = as_evidence(ln_of_sum(&SUSPICIONS.map(of_suspicion)));
            PlayerEvidence {
                reference: reference.clone(),
                games: player.games.len() as u64,
                evidence,
                flagged: evidence >= self.threshold,
                repeats: player.repeats,
                flagged_games: player.flagged_games,
            }
        })
    }
}

/// Of numbers that are given as their logarithms.
fn ln_of_sum(lns: &[f64]) -> f64 {
    let most = lns.iter().copied().fold(f64::MIN, f64::max);
    most + lns.iter().map(|ln| (ln - most).exp()).sum::<f64>().ln()
}

/// The logarithm of an e that is at most 1 on average even if each record was cut off at its luckiest move.
///
/// A peak reaches y with a chance of at most 1 / y, so k y^(1 - k) is such an e (Shafer, Shen, Vereshchagin and
/// Vovk, "Test martingales, Bayes factors and p-values", 2011).
fn wherever_cut(peak: f64, k: f64) -> f64 {
    k.ln() + (1.0 - k) * peak.max(0.0)
}

#[test]
fn a_peak_at_its_worst_gives_one_on_average() {
    // The logarithm of such a peak is exponentially distributed.
    let step = 0.001;
    for (_, k) in SUSPICIONS {
        let peaks = (0..200_000).map(|index| (f64::from(index) + 0.5) * step);
        let mean: f64 = peaks.map(|peak| (wherever_cut(peak, k) - peak).exp() * step).sum();
        assert!((mean - 1.0).abs() < 1e-4, "{mean}");
    }
}
