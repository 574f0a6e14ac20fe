//! The writes that go with a change to a game, and that both databases spell alike.

use std::collections::BTreeMap;

use super::change::{Advance, Change, Commit, Counter, Create};
use super::rows::{Ending, GameKey};
use super::value::{Statement, Value};
use crate::engine::Status;
use crate::wire::hash::Hash;

/// Takes a game that is deleted while it is `playing` out of that count, since it will never end.
const UNCOUNT: &str = "UPDATE counters SET games = games - 1 WHERE counter = 'playing'
    AND version_key = (SELECT version_key FROM listings WHERE game_key = $1 AND status = 'playing')";
/// Deletes the level's row unless another game uses it. `LIMIT 1` stops at the first such game; with
/// `NOT EXISTS`, PostgreSQL reads them all.
const RELEASE_LEVEL: &str = "DELETE FROM levels WHERE level_key = (SELECT level_key FROM listings WHERE game_key = $1)
    AND level_key <> coalesce((SELECT level_key FROM listings WHERE level_key >= levels.level_key AND game_key <> $1 ORDER BY level_key LIMIT 1), 0)";

const KEEP_LEVEL: &str = "INSERT INTO levels (hash, level)
    SELECT $1, $2 WHERE NOT EXISTS (SELECT 1 FROM levels WHERE hash = $1) ON CONFLICT DO NOTHING";
const LIST: &str =
    "INSERT INTO listings (game_key, status, created_at, level_key, level_name, version_key)
    VALUES ($1, $2, $3, (SELECT level_key FROM levels WHERE hash = $4), $5, $6)";
const OPEN: &str =
    "INSERT INTO unfinished (game_key, deadline, offline, idle_from) VALUES ($1, $2, $3, $4)";
const SET_STATUS: &str = "UPDATE listings SET status = $1 WHERE game_key = $2";
const START_CLOCK: &str = "INSERT INTO clocks (game_key, turn, ends_at) VALUES ($1, $2, $3)";
const SET_DEADLINE: &str = "UPDATE unfinished SET deadline = $1 WHERE game_key = $2";
const CLOSE: &str = "DELETE FROM unfinished WHERE game_key = $1";
const END: &str = "INSERT INTO endings (game_key, ended_at, end_reason) VALUES ($1, $2, $3)";
/// Adds to a counter, unless its version has been withdrawn from the catalogue.
const COUNT: &str = "INSERT INTO counters (counter, bucket, games, version_key)
    SELECT $1, $2, $3, version_key FROM level_versions WHERE version_key = $4
    ON CONFLICT (version_key, counter, bucket) DO UPDATE SET games = counters.games + excluded.games";

/// The statements to run before a game's own rows are deleted.
pub fn before_delete(key: GameKey) -> [Statement; 2] {
    [UNCOUNT, RELEASE_LEVEL].map(|sql| (sql, vec![key.into()]))
}

/// What follows from the changes of a batch that have landed.
///
/// Whoever creates, advances or deletes a game holds its slot, so a batch has only one of those for it.
#[derive(Default)]
pub struct Effects<'a> {
    levels: BTreeMap<&'a str, Hash>,
    /// Writes to rows of games that this transaction has locked.
    of_games: Vec<Statement>,
    counts: BTreeMap<Counter, i64>,
    endings: Vec<Statement>,
}

impl<'a> Effects<'a> {
    pub fn of(changes: &[&'a Change], results: &[Commit]) -> Self {
        let mut effects = Self::default();
        for pair in changes.iter().zip(results) {
            match pair {
                (Change::Create(create), &Commit::Done(key)) => effects.create(key, create),
                (Change::Advance(_, advance), &Commit::Done(key)) => effects.advance(key, advance),
                _ => {}
            }
        }
        effects
    }

    /// Rows that games share are written in one order, so that two nodes cannot deadlock. Endings come
    /// last, after `lock_feed`.
    pub fn into_statements(self, lock_feed: Option<&'static str>) -> Vec<Statement> {
        let levels = self
            .levels
            .into_iter()
            .map(|(level, hash)| (KEEP_LEVEL, vec![hash.into(), level.into()]));
        let counts = self.counts.into_iter().filter(|&(_, games)| games != 0).map(
            |(Counter { version_key, name, bucket }, games)| {
                (COUNT, vec![name.into(), bucket.into(), games.into(), version_key.into()])
            },
        );
        let lock = lock_feed.filter(|_| !self.endings.is_empty()).map(|sql| (sql, Vec::new()));
        levels.chain(self.of_games).chain(counts).chain(lock).chain(self.endings).collect()
    }

    fn create(&mut self, key: GameKey, Create { row, first_turns, .. }: &'a Create) {
        let (details, named) = (&row.details, row.details.named.as_ref());
        let level = *self.levels.entry(&row.level).or_insert_with(|| Hash::of(&row.level));
        let status = first_turns.as_ref().and_then(|turns| turns.status).unwrap_or(Status::Playing);
        let listing = vec![
            key.into(),
            status.name().into(),
            details.created_at.0.into(),
            level.into(),
            named.map(|named| named.name.as_str()).into(),
            named.map(|named| named.version_key).into(),
        ];
        self.of_games.push((LIST, listing));
        if let Some(named) = named {
            let name = Status::Playing.name();
            self.count(&[(Counter { version_key: named.version_key, name, bucket: 0 }, 1)]);
        }
        self.count(first_turns.as_ref().map_or(&[], |turns| &turns.counts));
        if let Some(ending) = first_turns.as_ref().and_then(|turns| turns.ending) {
            return self.end(key, ending);
        }
        let (deadline, created_at) = (details.expires_at.map(|at| at.0), details.created_at.0);
        let row = vec![key.into(), deadline.into(), details.offline.into(), created_at.into()];
        self.of_games.push((OPEN, row));
    }

    fn advance(&mut self, key: GameKey, advance: &Advance) {
        if let Some((clock, deadline)) = advance.clock {
            let row = [key, clock.turn.into(), clock.ends_at.0].map(Value::Integer).into();
            self.of_games
                .extend([(START_CLOCK, row), (SET_DEADLINE, vec![deadline.0.into(), key.into()])]);
        }
        if let Some(status) = advance.status {
            self.of_games.push((SET_STATUS, vec![status.name().into(), key.into()]));
        }
        self.count(&advance.counts);
        if let Some(ending) = advance.ending {
            self.of_games.push((CLOSE, vec![key.into()]));
            self.end(key, ending);
        }
    }

    fn end(&mut self, key: GameKey, Ending { at, reason }: Ending) {
        self.endings.push((END, vec![key.into(), at.0.into(), reason.name().into()]));
    }

    fn count(&mut self, counts: &[(Counter, i64)]) {
        for &(counter, games) in counts {
            *self.counts.entry(counter).or_default() += games;
        }
    }
}
