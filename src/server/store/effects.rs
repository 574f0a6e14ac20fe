//! The writes that both databases spell alike: the rarer changes, and what follows from a batch once
//! it is known which of its changes have landed.

use std::collections::BTreeMap;

use super::change::SHARED_LEVEL;
use super::value::Value;
use super::{
    Advance, Change, Commit, Compact, CounterDelta, Create, GameKey, Listing, Packed, Push,
};
use crate::engine::Status;
use crate::wire::hash::Hash;

/// Parameters must first appear in the order `$1`, `$2`…, which is how SQLite numbers them.
pub type Statement = (&'static str, Vec<Value>);

/// A game that was deleted while it was being played has no result to count.
const UNCOUNT: &str = "UPDATE tallies SET games = games - 1 WHERE counter = 'playing'
    AND version_key = (SELECT version_key FROM listings WHERE game_key = $1 AND status = 'playing')";
/// If no other game has it. Asked with `NOT EXISTS`, PostgreSQL gathers all that do.
const RELEASE_LEVEL: &str = "DELETE FROM levels WHERE level_key = (SELECT level_key FROM listings WHERE game_key = $1)
    AND level_key <> coalesce((SELECT level_key FROM listings WHERE level_key >= levels.level_key AND game_key <> $1 ORDER BY level_key LIMIT 1), 0)";

const PUSH: &str = "INSERT INTO versions (name, rank, level_hash, pushed_at, rules, level)
    VALUES (CAST($1 AS text), (SELECT coalesce(max(rank), 0) + 1 FROM versions WHERE name = $1), $2, $3, $4, $5)
    ON CONFLICT (name, level_hash) DO UPDATE SET rank = excluded.rank, pushed_at = excluded.pushed_at
    RETURNING version_key";
const WITHDRAW: [&str; 2] = [
    "DELETE FROM tallies WHERE version_key IN (SELECT version_key FROM versions WHERE name = $1)",
    "DELETE FROM versions WHERE name = $1 RETURNING version_key",
];

const MOVE_MARK: &str =
    "UPDATE marks SET value = $1 WHERE name = $2 AND value = $3 RETURNING value";
const FINISH_UPGRADE: [&str; 2] = [
    "UPDATE marks SET value = (SELECT coalesce(max(game_key), 0) FROM games)
        WHERE name = 'unlisted' AND EXISTS (SELECT 1 FROM marks WHERE name = 'upgrading' AND value = 1)",
    "UPDATE marks SET value = 0 WHERE name = 'upgrading' RETURNING value",
];

const KEEP_LEVEL: &str = "INSERT INTO levels (hash, level)
    SELECT $1, $2 WHERE NOT EXISTS (SELECT 1 FROM levels WHERE hash = $1) ON CONFLICT DO NOTHING";
const LIST_NEW: &str =
    "INSERT INTO listings (game_key, status, created_at, level_key, level_name, version_key)
    VALUES ($1, 'playing', $2, (SELECT level_key FROM levels WHERE hash = $3), $4, $5)";
const LIST: &str = "INSERT INTO listings (game_key, status, created_at) VALUES ($1, $2, $3)
    ON CONFLICT (game_key) DO UPDATE SET status = excluded.status";
/// A game in play may have moved on since it was replayed. If that changed its status, it has been listed by it.
const RELIST: &str = "INSERT INTO listings (game_key, status, created_at) VALUES ($1, $2, $3)
    ON CONFLICT (game_key) DO UPDATE SET status = excluded.status
    WHERE listings.status <> excluded.status AND (SELECT version FROM progress WHERE game_key = $1) = $4";
const SET_CLOCK: &str =
    "INSERT INTO clocks (game_key, turn, ends_at, running) VALUES ($1, $2, $3, $4)
    ON CONFLICT (game_key) DO UPDATE SET running = excluded.running";
const PACK: &str = "INSERT INTO packed (game_key, moves) VALUES ($1, $2) ON CONFLICT DO NOTHING";
const SHARE_LEVEL: &str =
    "UPDATE listings SET level_key = (SELECT level_key FROM levels WHERE hash = $1)
    WHERE game_key = $2 AND level_key IS NULL";
const DROP_OWN_LEVEL: &str = "UPDATE games SET level = $1 WHERE game_key = $2 AND level <> $1";
/// A game of a version that has been withdrawn counts nowhere.
const TALLY: &str = "INSERT INTO tallies (counter, bucket, games, version_key)
    SELECT $1, $2, $3, version_key FROM versions WHERE version_key = $4
    ON CONFLICT (version_key, counter, bucket) DO UPDATE SET games = tallies.games + excluded.games";

/// To run before any statement that a database has of its own for the change. Where it has none,
/// the last of these returns a row if the change has landed.
pub fn first(change: &Change) -> Vec<Statement> {
    match change {
        Change::Create(_) | Change::Advance(_) | Change::Compact(_) => Vec::new(),
        &Change::Delete(key) => [UNCOUNT, RELEASE_LEVEL].map(|sql| (sql, vec![key.into()])).into(),
        Change::Push(push) => {
            let Push { name, level_hash, at, rules, level, .. } = &**push;
            vec![(
                PUSH,
                vec![
                    name.as_str().into(),
                    (*level_hash).into(),
                    at.0.into(),
                    (*rules).into(),
                    level.as_str().into(),
                ],
            )]
        }
        Change::Withdraw(name) => WITHDRAW.map(|sql| (sql, vec![name.as_str().into()])).into(),
        &Change::Watermark { mark, from, to } => {
            vec![(MOVE_MARK, vec![to.into(), mark.name().into(), from.into()])]
        }
        Change::FinishUpgrade => FINISH_UPGRADE.map(|sql| (sql, Vec::new())).into(),
    }
}

/// Rows that games share come in one order, so that two nodes' transactions cannot deadlock.
pub fn of(changes: &[&Change], results: &[Commit]) -> Vec<Statement> {
    let mut effects = Effects::default();
    for (change, result) in changes.iter().zip(results) {
        let &Commit::Done(key) = result else { continue };
        match change {
            Change::Create(create) => effects.create(key, create),
            Change::Advance(advance) => effects.advance(key, advance),
            Change::Compact(tidy) => {
                effects.tidy(key, tidy);
            }
            Change::Push(push) => {
                for &(counter, bucket) in &push.zeros {
                    effects.count(CounterDelta { version_key: key, counter, bucket }, 0);
                }
            }
            Change::Delete(_)
            | Change::Withdraw(_)
            | Change::Watermark { .. }
            | Change::FinishUpgrade => {}
        }
    }
    let levels = effects
        .levels
        .into_iter()
        .map(|(level, hash)| (KEEP_LEVEL, vec![hash.into(), level.into()]));
    let tallies = effects.tallies.into_iter().map(
        |(CounterDelta { version_key, counter, bucket }, games)| {
            (TALLY, vec![counter.into(), bucket.into(), games.into(), version_key.into()])
        },
    );
    levels.chain(effects.of_games).chain(tallies).collect()
}

#[derive(Default)]
struct Effects<'a> {
    levels: BTreeMap<&'a str, Hash>,
    /// On rows that hang from a game which this transaction has locked.
    of_games: Vec<Statement>,
    tallies: BTreeMap<CounterDelta, i64>,
}

impl<'a> Effects<'a> {
    fn create(&mut self, key: GameKey, Create { origin, shares_level, .. }: &'a Create) {
        let (level, named) =
            (shares_level.then(|| self.keep(&origin.level)), origin.named.as_ref());
        let row = vec![
            key.into(),
            origin.created_at.0.into(),
            level.into(),
            named.map(|named| named.name.as_str()).into(),
            named.map(|named| named.version_key).into(),
        ];
        self.of_games.push((LIST_NEW, row));
        if let Some(named) = named {
            self.count(
                CounterDelta {
                    version_key: named.version_key,
                    counter: Status::Playing.name(),
                    bucket: 0,
                },
                1,
            );
        }
    }

    fn advance(&mut self, key: GameKey, advance: &Advance) {
        if let Some(clock) = advance.clock {
            let row = [key, clock.turn.into(), clock.ends_at.0, advance.ending.is_none().into()];
            self.of_games.push((SET_CLOCK, row.map(Value::Integer).into()));
        }
        if let Some(Listing { status, created_at }) = advance.listing {
            self.of_games.push((LIST, vec![key.into(), status.name().into(), created_at.0.into()]));
        }
        advance.tallies.iter().for_each(|&(tally, games)| self.count(tally, games));
    }

    fn tidy(&mut self, key: GameKey, Compact { version, listing, packed, .. }: &'a Compact) {
        let row = vec![
            key.into(),
            listing.status.name().into(),
            listing.created_at.0.into(),
            version.0.into(),
        ];
        self.of_games.push((RELIST, row));
        let Some(Packed { moves, level }) = packed else { return };
        let level = self.keep(level);
        self.of_games.extend([
            (PACK, vec![key.into(), Value::Bytes(moves.clone())]),
            (SHARE_LEVEL, vec![level.into(), key.into()]),
            (DROP_OWN_LEVEL, vec![SHARED_LEVEL.into(), key.into()]),
        ]);
    }

    fn keep(&mut self, level: &'a str) -> Hash {
        *self.levels.entry(level).or_insert_with(|| Hash::of(level))
    }

    fn count(&mut self, tally: CounterDelta, games: i64) {
        *self.tallies.entry(tally).or_default() += games;
    }
}
