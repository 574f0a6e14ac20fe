//! Who won and who lost, as records tell it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use super::outcome::{LeftOut, is_win};
use crate::anticheat::Meta;
use crate::cli::Failure;
use crate::cli::records::{Files, VerdictCounts};
use crate::engine::Status;
use crate::lab::tuning::calibrate::Results;
use crate::verify::record::Record;
use crate::verify::verdict::{Judgement, VerdictJson};
use crate::wire::level::Level;

const RECORDS_A_THREAD: usize = 256;
const MOST_LEVELS_SEEN: usize = 10_000;
/// Pairs of a player and a level.
const MOST_PAIRS: usize = 2_000_000;
/// The bots must play each level that is used, and more levels would say little more of the players.
const MOST_LEVELS_USED: usize = 50;

type LevelHash = [u8; 32];

pub struct Played {
    pub level: Level,
    pub name: Option<String>,
    pub games: u64,
    pub wins: u64,
}

pub struct History {
    pub verdicts: VerdictCounts,
    /// The levels that are used, the most played first.
    pub levels: Vec<Played>,
    pub players: BTreeMap<String, Vec<Results>>,
    /// A game with no reference is a player of its own. Each result comes with the number of such players.
    pub strangers: Vec<([Results; 1], u64)>,
    /// How many valid games were not used, for each reason.
    pub left_out: BTreeMap<LeftOut, u64>,
}

struct Game {
    level: Level,
    meta: Meta,
    is_won: bool,
}

/// Gives `None` for a record that cannot be used. Also returns whether the game is live, on a hidden seed.
fn read(record: &[u8], verdict: VerdictJson) -> Option<(Result<Game, LeftOut>, bool)> {
    let meta = Meta::of(record);
    let is_live = meta.live.is_some() && verdict.result == Judgement::Unverifiable;
    let parsed =
        (verdict.result == Judgement::Valid || is_live).then(|| Record::from_json(record))?.ok()?;
    let (level, was_won) = (parsed.level().clone(), verdict.status == Some(Status::Won.name()));
    Some((is_win(&parsed, &meta, was_won).map(|is_won| Game { level, meta, is_won }), is_live))
}

impl History {
    pub fn read(files: &Files) -> Result<Self, Failure> {
        let (mut seen, mut names, mut left_out) = (HashMap::new(), HashMap::new(), BTreeMap::new());
        let mut leave_out = |why, games| *left_out.entry(why).or_default() += games;
        // The games and wins of each player on each level.
        let mut pairs = BTreeMap::<(Option<String>, LevelHash), (u64, u64)>::new();
        let mut live = 0;
        let mut verdicts = files.read_export(RECORDS_A_THREAD, read, |read, _| {
            let Some((game, is_live)) = read else { return };
            live += u64::from(is_live);
            let Game { level, meta, is_won } = match game {
                Ok(game) => game,
                Err(why) => return leave_out(why, 1),
            };
            let hash = level.raw_hash().0;
            let pair = (meta.reference, hash);
            if (seen.len() < MOST_LEVELS_SEEN || seen.contains_key(&hash))
                && (pairs.len() < MOST_PAIRS || pairs.contains_key(&pair))
            {
                seen.entry(hash).or_insert(level);
                names.extend(meta.level_name.map(|name| (hash, name)));
                let (games, wins) = pairs.entry(pair).or_default();
                (*games, *wins) = (*games + 1, *wins + u64::from(is_won));
            } else {
                leave_out(LeftOut::OverLimit, 1);
            }
        })?;
        verdicts.count_as_not_ended(live);

        let mut totals = BTreeMap::<LevelHash, (u64, u64)>::new();
        for ((_, level), (games, wins)) in &pairs {
            let total = totals.entry(*level).or_default();
            *total = (total.0 + games, total.1 + wins);
        }
        let mut used = Vec::from_iter(totals);
        used.sort_by_key(|(_, (games, _))| Reverse(*games));
        used.truncate(MOST_LEVELS_USED);

        let (mut players, mut strangers) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for ((reference, hash), (games, wins)) in pairs {
            match (used.iter().position(|(own, _)| *own == hash), reference) {
                (None, _) => leave_out(LeftOut::OverLimit, games),
                (Some(level), Some(player)) => {
                    players.entry(player).or_default().push(Results { level, games, wins })
                }
                (Some(level), None) => strangers.extend(
                    [(1, wins), (0, games - wins)]
                        .map(|(wins, count)| ([Results { level, games: 1, wins }], count)),
                ),
            }
        }
        let played = |(hash, (games, wins)): (LevelHash, _)| Played {
            level: seen[&hash].clone(),
            name: names.remove(&hash),
            games,
            wins,
        };
        let levels = used.into_iter().map(played).collect();
        Ok(Self { verdicts, levels, players, strangers, left_out })
    }

    /// Each player's results, and how many players had just those.
    pub fn everyone(&self) -> impl Iterator<Item = (&[Results], u64)> {
        let named = self.players.values().map(|results| (&results[..], 1));
        named.chain(self.strangers.iter().map(|(results, count)| (&results[..], *count)))
    }
}
