//! A batch of changes as one transaction, with its statements sent without waiting for each other.

use std::sync::Arc;

use futures_util::TryStreamExt;
use futures_util::future::try_join_all;
use futures_util::stream::FuturesOrdered;

use super::session::{Session, Sessions};
use super::{Readers, describe, in_time};
use crate::store::effects::{self, Statement};
use crate::store::value::Value;
use crate::store::{Advance, Change, Commit, GameKey, StoreError};
use crate::wire::json;

const CREATE: &str = "
    WITH game AS (
        INSERT INTO games (id, rules, level, seed, seed_source, reference, idempotency_key, request_hash, created_at)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT DO NOTHING RETURNING game_key
    ), started AS (
        INSERT INTO progress (game_key, version, turn, changed_at) SELECT game_key, $10, 0, $9 FROM game RETURNING game_key
    )
    INSERT INTO unfinished SELECT game_key FROM started RETURNING game_key";

const ADVANCE: &str = "
    WITH advanced AS (
        UPDATE progress SET version = $3, turn = $4, changed_at = $5 WHERE game_key = $1 AND version = $2 RETURNING game_key
    ), played AS (
        INSERT INTO moves (game_key, turn, move, score, digest, played_at)
        SELECT game_key, $4, $6, $7, $8, $5 FROM advanced WHERE $6::text IS NOT NULL
    ), granted AS (
        INSERT INTO grants (game_key, grant_id, turn) SELECT game_key, $9, $4 FROM advanced WHERE $9::text IS NOT NULL
    )
    SELECT game_key FROM advanced";

/// The same for several moves, which come as JSON. Reading that would slow every single swap.
const ADVANCE_FAR: &str = "
    WITH advanced AS (
        UPDATE progress SET version = $3, turn = $4, changed_at = $5 WHERE game_key = $1 AND version = $2 RETURNING game_key
    ), played AS (
        INSERT INTO moves (game_key, turn, move, score, digest, played_at)
        SELECT game_key, (one->>0)::bigint, one->>1, (one->>2)::bigint, decode(one->>3, 'hex'), $5
        FROM advanced, jsonb_array_elements($6::text::jsonb) AS one
    ), granted AS (
        INSERT INTO grants (game_key, grant_id, turn)
        SELECT game_key, one->>0, (one->>1)::bigint FROM advanced, jsonb_array_elements($7::text::jsonb) AS one
    )
    SELECT game_key FROM advanced";

const DELETE: &str = "DELETE FROM games WHERE game_key = $1 RETURNING game_key";

/// A sequence alone would let position 8 commit before 7, and a reader of the feed pass 7 by.
const LOCK_FEED: &str = "SELECT FROM pg_advisory_xact_lock(1295205442, 2)";

const END: &str = "
    WITH closed AS (DELETE FROM unfinished WHERE game_key = $1)
    INSERT INTO endings (game_key, ended_at, end_reason) VALUES ($1, $2, $3)";

const IN_TRANSACTION: &str =
    "SELECT locktype FROM pg_locks WHERE pid = $1::bigint AND locktype = 'transactionid'";

/// Every node takes its locks in this order, and the feed's last, so batches cannot deadlock.
pub fn lock_order(change: &Change) -> (Option<GameKey>, Option<[u8; 32]>) {
    match change {
        Change::Create { idempotency, .. } => {
            (None, idempotency.map(|idempotency| idempotency.key.0))
        }
        Change::Advance(Advance { key, .. }) | Change::Delete(key) => (Some(*key), None),
    }
}

pub struct Committer {
    sessions: Arc<Sessions>,
    readers: Readers,
    idle: Option<Session>,
    /// A session whose COMMIT has had no answer, and the process id of its backend.
    overdue: Option<(Session, i64)>,
}

impl Committer {
    pub fn new(sessions: Arc<Sessions>, first: Session, readers: Readers) -> Self {
        Self { sessions, readers, idle: Some(first), overdue: None }
    }

    /// `changes` must be in [`lock_order`].
    pub async fn commit(&mut self, changes: &[&Change]) -> Result<Vec<Commit>, StoreError> {
        self.settle_overdue().await?;
        // Any failure closes the session, which also rolls back its transaction.
        let mut session = self.sessions.renew(self.idle.take()).await?;
        let (backend, results) =
            self.sessions.in_time(session.generation, apply_all(&mut session, changes)).await?;
        match in_time(session.client().batch_execute("COMMIT")).await {
            Ok(Ok(())) => {
                self.idle = Some(session);
                Ok(results)
            }
            // Even an error from the server, such as its shutdown, can follow a commit that held.
            Ok(Err(error)) => Err(StoreError::Unknown(describe(&error))),
            Err(too_slow) => {
                self.overdue = Some((session, backend));
                Err(StoreError::Unknown(too_slow.to_string()))
            }
        }
    }

    /// A backend that waits for a standby outlives its connection, so each new try would use up
    /// another. The session itself cannot be asked, since it may be the network that is silent.
    async fn settle_overdue(&mut self) -> Result<(), StoreError> {
        if let Some((_, backend)) = self.overdue
            && !self.readers.query(IN_TRANSACTION, vec![backend.into()]).await?.is_empty()
        {
            return Err(StoreError::unavailable(
                "PostgreSQL has not finished an earlier commit; a synchronous standby may be down",
            ));
        }
        self.overdue = None;
        Ok(())
    }
}

/// Returns the transaction's backend too.
async fn apply_all(
    session: &mut Session,
    changes: &[&Change],
) -> Result<(i64, Vec<Commit>), StoreError> {
    for sql in [CREATE, ADVANCE, ADVANCE_FAR, DELETE] {
        session.prepare(sql).await?;
    }
    let backend = session.begin().await?;
    let results = try_join_all(changes.iter().map(|change| apply(session, change))).await?;

    let ended = changes.iter().zip(&results).filter_map(|pair| match pair {
        (Change::Advance(Advance { ending: Some(ending), .. }), &Commit::Done(key)) => {
            Some((END, vec![key.into(), ending.at.0.into(), ending.stored_reason().into()]))
        }
        _ => None,
    });
    let (mut rest, ended) = (effects::of(changes, &results), Vec::from_iter(ended));
    if !ended.is_empty() {
        rest.push((LOCK_FEED, Vec::new()));
        rest.extend(ended);
    }
    run_all(session, &rest).await?;
    Ok((backend, results))
}

async fn run_all(session: &mut Session, statements: &[Statement]) -> Result<(), StoreError> {
    for (sql, _) in statements {
        session.prepare(sql).await?;
    }
    // It polls them in order, and so they are sent in order.
    let mut running: FuturesOrdered<_> =
        statements.iter().map(|(sql, parameters)| session.query(sql, parameters)).collect();
    while running.try_next().await?.is_some() {}
    Ok(())
}

async fn apply(session: &Session, change: &Change) -> Result<Commit, StoreError> {
    let (sql, parameters): (_, Vec<Value>) = match change {
        Change::Create { origin, version, idempotency } => {
            let parameters = vec![
                Value::Uuid(origin.id),
                origin.rules.into(),
                origin.level.as_str().into(),
                origin.seed.0.as_str().into(),
                origin.seed_source.name().into(),
                origin.reference.as_deref().into(),
                idempotency.map(|idempotency| idempotency.key).into(),
                idempotency.map(|idempotency| idempotency.request).into(),
                origin.created_at.0.into(),
                version.0.into(),
            ];
            (CREATE, parameters)
        }
        Change::Advance(advance) => {
            let Advance { key, from, to, turn, at, played, grants, .. } = advance;
            let mut parameters =
                Vec::from([*key, from.0, to.0, (*turn).into(), at.0].map(Value::Integer));
            if played.len() > 1 {
                let rows =
                    advance.turns().map(|(turn, one)| (turn, &one.json, one.score, one.digest));
                parameters.extend(
                    [json::write(&Vec::from_iter(rows)), json::write(grants)].map(Value::Text),
                );
                (ADVANCE_FAR, parameters)
            } else {
                parameters.extend([
                    played.first().map(|played| played.json.as_str()).into(),
                    played.first().map(|played| played.score).into(),
                    played.first().map(|played| played.digest).into(),
                    grants.first().map(|(id, _)| id.as_str()).into(),
                ]);
                (ADVANCE, parameters)
            }
        }
        Change::Delete(key) => (DELETE, vec![Value::Integer(*key)]),
    };
    let mut rows = session.query(sql, &parameters).await?;
    rows.first_mut().map_or(Ok(Commit::Conflict), |row| row.take().map(Commit::Done))
}
