//! A batch of changes as one transaction, with its statements sent without waiting for each other.

use std::sync::Arc;

use futures_util::TryStreamExt;
use futures_util::stream::FuturesOrdered;

use super::session::{Session, Sessions};
use super::{Readers, describe, in_time};
use crate::server::store::effects::{self, Statement};
use crate::server::store::value::{Row, Value};
use crate::server::store::{Advance, Change, Commit, Compact, Create, GameKey, StoreError};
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

/// The same for an order, or for several moves, which come as JSON. Either would slow every single swap.
const ADVANCE_FAR: &str = "
    WITH advanced AS (
        UPDATE progress SET version = $3, turn = $4, changed_at = $5
        WHERE game_key = $1 AND version = $2 AND NOT EXISTS (SELECT FROM orders WHERE order_hash = $8) RETURNING game_key
    ), played AS (
        INSERT INTO moves (game_key, turn, move, score, digest, played_at)
        SELECT game_key, (one->>0)::bigint, one->>1, (one->>2)::bigint, decode(one->>3, 'hex'), $5
        FROM advanced, jsonb_array_elements($6::text::jsonb) AS one
    ), granted AS (
        INSERT INTO grants (game_key, grant_id, turn)
        SELECT game_key, one->>0, (one->>1)::bigint FROM advanced, jsonb_array_elements($7::text::jsonb) AS one
    ), paid AS (
        INSERT INTO orders (order_hash, terms, turn) SELECT $8, $9, $4 FROM advanced WHERE $8 IS NOT NULL
    )
    SELECT game_key FROM advanced";

const DELETE: &str = "DELETE FROM games WHERE game_key = $1 RETURNING game_key";

const TIDY: &str = "
    WITH found AS (
        SELECT game_key FROM progress WHERE game_key = $1 AND (version = $2 OR $3::bigint = 0) FOR NO KEY UPDATE
    ), dropped AS (
        DELETE FROM moves WHERE game_key = (SELECT game_key FROM found) AND $3 = 1
    )
    SELECT game_key FROM found";

/// Whoever relies on a level or a version shares this lock, and whoever may remove one has it alone.
const USE_LEVELS: &str = "SELECT FROM pg_advisory_xact_lock_shared(1295205442, 3)";
const CHANGE_LEVELS: &str = "SELECT FROM pg_advisory_xact_lock(1295205442, 3)";
/// Two games' rows can be locked in one order, but not those and their orders' too.
const LOCK_ORDERS: &str = "SELECT FROM pg_advisory_xact_lock(1295205442, 4)";
/// A sequence alone would let position 8 commit before 7, and a reader of the feed pass 7 by.
const LOCK_FEED: &str =
    "SELECT FROM pg_advisory_xact_lock(1295205442, 2), pg_notify('match3_feed', '')";

const END: &str = "
    WITH closed AS (DELETE FROM unfinished WHERE game_key = $1)
    INSERT INTO endings (game_key, ended_at, end_reason) VALUES ($1, $2, $3)";

const IN_TRANSACTION: &str =
    "SELECT locktype FROM pg_locks WHERE pid = $1::bigint AND locktype = 'transactionid'";

/// Every node takes its locks in one order, so batches cannot deadlock: [`first_locks`], the games in
/// this order, the rows that games share, and the feed.
pub fn lock_order(change: &Change) -> (Option<GameKey>, Option<[u8; 32]>) {
    match change {
        Change::Create(create) => (None, create.idempotency.map(|idempotency| idempotency.key.0)),
        Change::Advance(Advance { key, .. })
        | Change::Delete(key)
        | Change::Compact(Compact { key, .. }) => (Some(*key), None),
        Change::Push(_)
        | Change::Withdraw(_)
        | Change::Watermark { .. }
        | Change::FinishUpgrade => (None, None),
    }
}

/// A batch of plain swaps takes none.
fn first_locks(changes: &[&Change]) -> impl Iterator<Item = Statement> {
    let (mut uses, mut alters, mut orders) = (false, false, false);
    for change in changes {
        match change {
            Change::Create(_) | Change::Compact(_) | Change::Watermark { .. } => uses = true,
            Change::Advance(advance) => {
                uses |= !advance.tallies.is_empty();
                orders |= advance.order.is_some();
            }
            Change::Delete(_) | Change::Push(_) | Change::Withdraw(_) | Change::FinishUpgrade => {
                alters = true
            }
        }
    }
    let levels = if alters { Some(CHANGE_LEVELS) } else { uses.then_some(USE_LEVELS) };
    levels.into_iter().chain(orders.then_some(LOCK_ORDERS)).map(|sql| (sql, Vec::new()))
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
    session.listen().await?;
    let backend = session.begin().await?;
    let mut statements = Vec::from_iter(first_locks(changes));
    let mut deciding = Vec::new();
    for change in changes {
        statements.extend(effects::first(change).into_iter().chain(own_statement(change)));
        deciding.push(statements.len() - 1);
    }
    let mut rows = run_all(session, &statements).await?;
    let result = |index: usize| {
        rows[index].first_mut().map_or(Ok(Commit::Conflict), |row| row.take().map(Commit::Done))
    };
    let results = deciding.into_iter().map(result).collect::<Result<Vec<_>, _>>()?;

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

async fn run_all(
    session: &mut Session,
    statements: &[Statement],
) -> Result<Vec<Vec<Row>>, StoreError> {
    for (sql, _) in statements {
        session.prepare(sql).await?;
    }
    // It polls them in order, and so they are sent in order.
    let running: FuturesOrdered<_> =
        statements.iter().map(|(sql, parameters)| session.query(sql, parameters)).collect();
    running.try_collect().await
}

fn own_statement(change: &Change) -> Option<Statement> {
    Some(match change {
        Change::Create(create) => {
            let Create { origin, version, idempotency, .. } = &**create;
            let parameters = vec![
                Value::Uuid(origin.id),
                origin.rules.into(),
                create.own_level().into(),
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
            let Advance { key, from, to, turn, at, played, grants, order, .. } = advance;
            let mut parameters =
                Vec::from([*key, from.0, to.0, (*turn).into(), at.0].map(Value::Integer));
            if played.len() > 1 || order.is_some() {
                let rows =
                    advance.turns().map(|(turn, one)| (turn, &one.json, one.score, one.digest));
                parameters.extend(
                    [json::write(&Vec::from_iter(rows)), json::write(grants)].map(Value::Text),
                );
                let order = order.as_deref();
                parameters.extend([
                    order.map(|order| order.id).into(),
                    order.map(|order| order.terms).into(),
                ]);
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
        Change::Compact(Compact { key, version, packed, .. }) => {
            (TIDY, [*key, version.0, packed.is_some().into()].map(Value::Integer).into())
        }
        Change::Push(_)
        | Change::Withdraw(_)
        | Change::Watermark { .. }
        | Change::FinishUpgrade => {
            return None;
        }
    })
}
