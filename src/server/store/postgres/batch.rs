//! A batch of changes as one transaction, up to its COMMIT. One round trip locks and checks them all, and
//! one writes them. Creates and deletes need another in between.

use std::collections::{HashMap, HashSet};

use uuid::Uuid;

use super::session::Session;
use super::{locks, writes};
use crate::server::store::change::{Lock, Scope};
use crate::server::store::value::{Column, Row, Value, unreadable};
use crate::server::store::{Advance, Change, Commit, GameKey, Result};
use crate::wire::hash::Hash;

/// Gives the numbers, from 1, of the changes whose conditions fail. It runs once their locks are held.
const FIND_CONFLICTS: &str = "
    SELECT number FROM unnest($1::bigint[], $2::bigint[], $3::bytea[], $4::bytea[], $5::uuid[], $6::bigint[])
        WITH ORDINALITY AS change (game, old_version, new_order, new_terms, pass, old_revision, number)
    WHERE CASE WHEN old_version IS NOT NULL THEN old_version IS DISTINCT FROM (SELECT version FROM heads WHERE game_key = game)
            WHEN game IS NOT NULL THEN (SELECT true FROM games WHERE game_key = game) IS NULL END
        OR new_order IS NOT NULL AND (SELECT turn > 0 OR terms <> new_terms FROM orders WHERE order_hash = new_order)
        OR pass IS NOT NULL AND old_revision IS DISTINCT FROM (SELECT revision FROM passes WHERE id = pass)";

const CREATE: &str = "
    INSERT INTO games (id, rules, seed, seed_source, player_reference, offline, tags, number, created_at, expires_at, idempotency_key, request_hash, deal)
    SELECT * FROM unnest($1::uuid[], $2::bigint[], $3::text[], $4::text[], $5::text[], $6::bigint[], $7::text[],
        $8::bigint[], $9::bigint[], $10::bigint[], $11::bytea[], $12::bytea[], $13::text[])
    ON CONFLICT DO NOTHING RETURNING id, game_key";

#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Decided(Commit),
    /// Another transaction, or an earlier change of this batch, has one of its locks.
    Locked,
}

/// The changes, and the outcome of each that will not land.
struct Batch<'a> {
    changes: &'a [&'a Change],
    stopped: Vec<Option<Outcome>>,
}

/// Returns the process id of the transaction's backend, and each change's outcome.
pub async fn apply(session: &mut Session, changes: &[&Change]) -> Result<(i64, Vec<Outcome>)> {
    session.listen().await?;
    let mut batch = Batch { changes, stopped: vec![None; changes.len()] };
    let (backend, shard) = batch.lock_and_check(session).await?;
    let new_keys = batch.create_games_and_leave_levels(session).await?;
    Ok((backend, batch.write(session, shard, &new_keys).await?))
}

/// The turns that a change plays, those of a new game included.
pub fn turns_of(change: &Change) -> Option<&Advance> {
    match change {
        Change::Create(create) => create.first_turns.as_ref(),
        Change::Advance(_, advance) => Some(advance),
        _ => None,
    }
}

impl<'a> Batch<'a> {
    /// The changes that may still land, with their indexes.
    fn open(&self) -> impl Iterator<Item = (usize, &'a Change)> {
        self.changes.iter().copied().enumerate().filter(|&(index, _)| self.stopped[index].is_none())
    }

    fn stop(&mut self, outcome: Outcome, mut applies: impl FnMut(usize, &Change) -> bool) {
        for (index, (change, stopped)) in self.changes.iter().zip(&mut self.stopped).enumerate() {
            if stopped.is_none() && applies(index, change) {
                *stopped = Some(outcome);
            }
        }
    }

    /// Begins the transaction. Returns its backend's process id, and its shard of the counters.
    async fn lock_and_check(&mut self, session: &mut Session) -> Result<(i64, i64)> {
        let needed = Vec::from_iter(self.changes.iter().map(|change| locks::of(change)));
        let levels = Vec::from_iter(self.changes.iter().map(|change| match change {
            Change::Create(create) => Some(Hash::of(&create.row.level)),
            _ => None,
        }));
        let conditions = Vec::from_iter(self.changes.iter().map(|change| conditions(change)));
        let mut statements = Vec::new();
        if self.changes.iter().any(|one| matches!(one, Change::Script(Scope::Everything, _))) {
            statements.push((locks::LOCK_EVERYTHING, Vec::new()));
        }
        let first = statements.len();
        statements.extend([
            (locks::OPEN, Vec::new()),
            (locks::TRY, vec![Value::array(needed.iter().flatten().map(|lock| lock.0))]),
            (FIND_CONFLICTS, Value::columns(&conditions)),
        ]);
        let distinct: HashSet<_> = levels.iter().flatten().map(|hash| hash.0).collect();
        if !distinct.is_empty() {
            let hashes = Value::array(distinct.into_iter().map(Hash));
            statements.push((locks::TRY_LEVELS_TO_USE, vec![hashes]));
        }
        let begin = session.begin_batch();
        let mut answers = session.run_all(Some(&begin), &statements).await?.into_iter().skip(first);
        let mut opened = answers.next().and_then(|mut rows| rows.pop()).ok_or_else(unreadable)?;
        let mut taken: HashSet<Lock> = column(answers.next())?.into_iter().map(Lock).collect();
        let conflicts: Vec<i64> = column(answers.next())?;
        let taken_levels: Vec<Hash> = column(answers.next())?;

        let is_free = Vec::from_iter(needed.iter().zip(&levels).map(|(locks, level)| {
            !locks.iter().any(|lock| taken.contains(lock))
                && level.is_none_or(|level| !taken_levels.contains(&level))
        }));
        self.stop(Outcome::Locked, |index, _| !is_free[index]);
        self.stop(Outcome::Decided(Commit::Conflict), |index, _| {
            conflicts.contains(&(index as i64 + 1))
        });
        // The conditions were all checked at once, so two changes that rely on one row must not share a
        // batch. Scripts check their own, and so does the statement that stores idempotency keys.
        self.stop(Outcome::Locked, |index, change| match change {
            Change::Script(..) => false,
            Change::Create(create) if create.pass.is_none() => false,
            _ => !needed[index].iter().all(|&lock| taken.insert(lock)),
        });
        Ok((opened.take()?, opened.take()?))
    }

    /// Returns the key of each new game.
    async fn create_games_and_leave_levels(
        &mut self,
        session: &mut Session,
    ) -> Result<HashMap<Uuid, GameKey>> {
        let (mut new, mut going) = (Vec::new(), Vec::new());
        for (_, change) in self.open() {
            match change {
                Change::Create(create) => new.push(create.row.parameters(create.idempotency)),
                &Change::Delete(key) => going.push(key),
                _ => {}
            }
        }
        let mut statements = Vec::new();
        if !new.is_empty() {
            statements.push((CREATE, Value::columns(&new)));
        }
        if !going.is_empty() {
            let keys = Value::array(going);
            statements.extend(locks::TRY_LEVELS_TO_LEAVE.map(|sql| (sql, vec![keys.clone()])));
        }
        let mut answers = session.run_all(None, &statements).await?.into_iter();
        let created = if new.is_empty() { None } else { answers.next() };
        let read = |mut row: Row| Ok((row.take()?, row.take()?));
        let keys: HashMap<_, _> = created.into_iter().flatten().map(read).collect::<Result<_>>()?;
        let taken: Vec<GameKey> = column(answers.next_back())?;
        self.stop(Outcome::Decided(Commit::Conflict), |_, change| {
            matches!(change, Change::Create(create) if !keys.contains_key(&create.row.id))
        });
        self.stop(
            Outcome::Locked,
            |_, change| matches!(change, Change::Delete(key) if taken.contains(key)),
        );
        Ok(keys)
    }

    async fn write(
        self,
        session: &mut Session,
        shard: i64,
        new_keys: &HashMap<Uuid, GameKey>,
    ) -> Result<Vec<Outcome>> {
        let mut results = vec![Commit::Conflict; self.changes.len()];
        for (index, change) in self.open() {
            results[index] = match change {
                Change::Create(create) => Commit::Done(new_keys[&create.row.id]),
                Change::Advance(key, _) | Change::Delete(key) | Change::Pack(key, _) => {
                    Commit::Done(*key)
                }
                Change::Script(..) => continue,
            };
        }
        let mut statements = writes::statements(self.changes, &results, shard);
        // A script's last statement decides its result.
        let mut deciding = Vec::new();
        for (index, change) in self.open() {
            if let Change::Script(_, script) = change
                && !script.is_empty()
            {
                statements.extend_from_slice(script);
                deciding.push((index, statements.len() - 1));
            }
        }
        let mut answers = session.run_all(None, &statements).await?;
        for (index, last) in deciding {
            if let Some(row) = answers[last].first_mut() {
                results[index] = Commit::Done(row.take()?);
            }
        }
        let outcome =
            |(stopped, result): (Option<_>, _)| stopped.unwrap_or(Outcome::Decided(result));
        Ok(self.stopped.into_iter().zip(results).map(outcome).collect())
    }
}

/// A change's row for [`FIND_CONFLICTS`].
fn conditions(change: &Change) -> Vec<Value> {
    let (game, version, order, pass) = match change {
        Change::Create(create) => (None, None, None, create.pass.as_ref()),
        Change::Advance(key, Advance { from, order, pass, .. }) => {
            (Some(*key), Some(*from), order.as_deref(), pass.as_deref())
        }
        Change::Delete(key) => (Some(*key), None, None, None),
        Change::Pack(key, pack) => (Some(*key), Some(pack.version), None, None),
        Change::Script(..) => (None, None, None, None),
    };
    vec![
        game.into(),
        version.map(|version| version.0).into(),
        order.map(|order| order.id).into(),
        order.map(|order| order.terms).into(),
        pass.map(|pass| pass.id).into(),
        pass.map(|pass| pass.revision).into(),
    ]
}

/// The first value of each row, of a statement that may not have been run.
fn column<T: Column>(rows: Option<Vec<Row>>) -> Result<Vec<T>> {
    rows.into_iter().flatten().map(|mut row| row.take()).collect()
}
