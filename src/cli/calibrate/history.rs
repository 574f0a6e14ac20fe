//! Who won and who lost, as records tell it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::sync::Mutex;

use crate::anticheat::Meta;
use crate::cli::Failure;
use crate::cli::records::{Files, VerdictCounts};
use crate::engine::Status;
use crate::lab::tuning::calibrate::Results;
use crate::verify::record::Record;
use crate::verify::verdict::{Judgement, VerdictJson};
use crate::wire::level::Level;

const RECORDS_A_THREAD: usize = 1024;
const MOST_LEVELS_SEEN: usize = 10_000;
/// Pairs of a player and a level.
const MOST_PAIRS: usize = 2_000_000;
/// Each must be played by the bots, and more would say little more of the players.
pub const MOST_LEVELS_USED: usize = 50;

type LevelHash = [u8; 32];

pub struct Played {
    pub level: Level,
    pub name: Option<String>,
    pub games: u64,
    pub wins: u64,
}

pub struct History {
    pub verdicts: VerdictCounts,
    /// The most played first.
    pub levels: Vec<Played>,
    pub players: BTreeMap<String, Vec<Results>>,
    /// A game with no reference is a player of its own. Each result comes with the number that had it.
    pub strangers: Vec<([Results; 1], u64)>,
    /// Valid games with no goals, or with no end yet.
    pub undecided: u64,
    /// Games beyond one of the limits above.
    pub surplus: u64,
}

struct Game {
    level: LevelHash,
    meta: Meta,
    is_won: bool,
}

enum Read {
    Invalid,
    Undecided,
    Surplus,
    Decided(Game),
}

/// The first record of a level puts it in `seen`.
fn read(record: &[u8], verdict: &VerdictJson, seen: &Mutex<HashMap<LevelHash, Level>>) -> Read {
    let (Judgement::Valid, Some(hash)) = (verdict.result, verdict.level_hash) else {
        return Read::Invalid;
    };
    let has = |status: Status| verdict.status == Some(status.name());
    let was_continued = verdict.granted.as_ref().is_some_and(|granted| granted.moves > 0);
    if has(Status::Playing) && !was_continued {
        return Read::Undecided;
    }
    let mut seen = seen.lock().expect("nothing panics while it holds this");
    if !seen.contains_key(&hash.0) && seen.len() < MOST_LEVELS_SEEN {
        seen.extend(Record::from_json(record).map(|record| (hash.0, record.level().clone())));
    }
    match seen.get(&hash.0).map(|level| level.compiled().options.goals.is_empty()) {
        None => Read::Surplus,
        Some(true) => Read::Undecided,
        Some(false) => {
            drop(seen);
            // No bot buys a continue.
            let is_won = has(Status::Won) && !was_continued;
            Read::Decided(Game { level: hash.0, meta: Meta::of(record), is_won })
        }
    }
}

impl History {
    pub fn read(files: &Files) -> Result<Self, Failure> {
        let (seen, mut names) = (Mutex::default(), HashMap::new());
        let mut pairs = BTreeMap::<(Option<String>, LevelHash), (u64, u64)>::new();
        let (mut undecided, mut surplus) = (0, 0);
        let judge = |record: &[u8], verdict| read(record, &verdict, &seen);
        let verdicts = files.read(RECORDS_A_THREAD, judge, |read, _| match read {
            Read::Invalid => {}
            Read::Undecided => undecided += 1,
            Read::Surplus => surplus += 1,
            Read::Decided(Game { level, meta, is_won }) => {
                names.extend(meta.level_name.map(|name| (level, name)));
                let key = (meta.reference, level);
                if pairs.len() < MOST_PAIRS || pairs.contains_key(&key) {
                    let (games, wins) = pairs.entry(key).or_default();
                    (*games, *wins) = (*games + 1, *wins + u64::from(is_won));
                } else {
                    surplus += 1;
                }
            }
        })?;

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
                (None, _) => surplus += games,
                (Some(level), Some(player)) => {
                    players.entry(player).or_default().push(Results { level, games, wins })
                }
                (Some(level), None) => strangers.extend(
                    [(1, wins), (0, games - wins)]
                        .map(|(wins, count)| ([Results { level, games: 1, wins }], count)),
                ),
            }
        }
        let seen = seen.into_inner().expect("nothing panics while it holds this");
        let played = |(hash, (games, wins)): (LevelHash, _)| Played {
            level: seen[&hash].clone(),
            name: names.remove(&hash),
            games,
            wins,
        };
        let levels = used.into_iter().map(played).collect();
        Ok(Self { verdicts, levels, players, strangers, undecided, surplus })
    }

    /// Each player's results, and how many players had just those.
    pub fn everyone(&self) -> impl Iterator<Item = (&[Results], u64)> {
        let named = self.players.values().map(|results| (&results[..], 1));
        named.chain(self.strangers.iter().map(|(results, count)| (&results[..], *count)))
    }
}
