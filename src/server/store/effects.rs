//! The rows that go with changes to games, gathered by kind. Each database has its own SQL for them.

use std::collections::BTreeMap;

use super::change::{Advance, Change, Commit, Counter, Create};
use super::rows::{Ending, GameKey};
use super::value::Value;
use crate::engine::Status;
use crate::wire::hash::Hash;

pub type Rows = Vec<Vec<Value>>;

/// What follows from the changes of a batch that have landed.
///
/// Whoever creates, advances or deletes a game holds its slot, so a batch has only one of those for it.
#[derive(Default)]
pub struct Effects<'a> {
    levels: BTreeMap<&'a str, Hash>,
    listings: Rows,
    opened: Rows,
    clocks: Rows,
    deadlines: Rows,
    statuses: Rows,
    closed: Rows,
    endings: Rows,
    counts: BTreeMap<Counter, i64>,
}

/// A database's statement for each kind of row. The comments name the row's values.
pub struct EffectsSql {
    /// `hash, level`. Stores a level unless it is there.
    pub keep_level: &'static str,
    /// `game_key, status, created_at`, the level's hash, `level_name, version_key`.
    pub list: &'static str,
    /// `game_key, deadline, offline, idle_from` of an unfinished game.
    pub open: &'static str,
    /// `game_key, turn, ends_at`.
    pub start_clock: &'static str,
    /// `deadline, game_key`.
    pub set_deadline: &'static str,
    /// `status, game_key`.
    pub set_status: &'static str,
    /// `game_key` of a game that is no longer unfinished.
    pub close: &'static str,
    /// `counter, bucket, games, version_key`. Adds to a counter, unless its version has been withdrawn.
    pub count: &'static str,
    /// `game_key, ended_at, end_reason`.
    pub end: &'static str,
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

    /// Each statement with its rows, in the order in which to run them.
    pub fn into_writes(self, sql: &EffectsSql) -> [(&'static str, Rows); 9] {
        let levels = self.levels.into_iter().map(|(level, hash)| vec![hash.into(), level.into()]);
        let counts = self.counts.into_iter().filter(|&(_, games)| games != 0).map(
            |(Counter { version_key, name, bucket }, games)| {
                vec![name.into(), bucket.into(), games.into(), version_key.into()]
            },
        );
        [
            (sql.keep_level, levels.collect()),
            (sql.list, self.listings),
            (sql.open, self.opened),
            (sql.start_clock, self.clocks),
            (sql.set_deadline, self.deadlines),
            (sql.set_status, self.statuses),
            (sql.close, self.closed),
            (sql.count, counts.collect()),
            (sql.end, self.endings),
        ]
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
        self.listings.push(listing);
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
        self.opened.push(row);
    }

    fn advance(&mut self, key: GameKey, advance: &Advance) {
        if let Some((clock, deadline)) = advance.clock {
            self.clocks.push(vec![key.into(), clock.turn.into(), clock.ends_at.0.into()]);
            self.deadlines.push(vec![deadline.0.into(), key.into()]);
        }
        if let Some(status) = advance.status {
            self.statuses.push(vec![status.name().into(), key.into()]);
        }
        self.count(&advance.counts);
        if let Some(ending) = advance.ending {
            self.closed.push(vec![key.into()]);
            self.end(key, ending);
        }
    }

    fn end(&mut self, key: GameKey, Ending { at, reason }: Ending) {
        self.endings.push(vec![key.into(), at.0.into(), reason.name().into()]);
    }

    fn count(&mut self, counts: &[(Counter, i64)]) {
        for &(counter, games) in counts {
            *self.counts.entry(counter).or_default() += games;
        }
    }
}
