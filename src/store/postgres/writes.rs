//! A batch of changes as one transaction, with its statements sent without waiting for each other.

use deadpool_postgres::Object;
use futures_util::future::try_join_all;
use tokio::time::timeout;
use tokio_postgres::types::ToSql;
use tokio_postgres::{Error, Statement};

use super::connections::{Connections, TIMEOUT, discard, too_slow};
use super::describe;
use crate::store::{Advance, Change, Commit, GameKey, StoreError};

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

const DELETE: &str = "DELETE FROM games WHERE game_key = $1 RETURNING game_key";

/// A sequence alone would let position 8 commit before 7, and a reader of the feed pass 7 by.
const LOCK_FEED: &str = "SELECT pg_advisory_xact_lock(1295205442, 2)";

const END: &str = "
    WITH closed AS (DELETE FROM unfinished WHERE game_key = $1)
    INSERT INTO endings (game_key, ended_at, end_reason) VALUES ($1, $2, $3)";

/// Every node takes its locks in this order, and the feed's last, so batches cannot deadlock.
pub fn lock_order(change: &Change) -> (Option<GameKey>, Option<[u8; 32]>) {
    match change {
        Change::Create { idempotency, .. } => {
            (None, idempotency.map(|idempotency| idempotency.key.0))
        }
        Change::Advance(Advance { key, .. }) | Change::Delete(key) => (Some(*key), None),
    }
}

/// `changes` must be in [`lock_order`].
pub async fn commit(
    connections: &Connections,
    changes: &[&Change],
) -> Result<Vec<Commit>, StoreError> {
    let client = connections.get().await?;
    let transact = async {
        let results =
            timeout(TIMEOUT, apply_all(&client, changes)).await.map_err(|_| too_slow())??;
        match timeout(TIMEOUT, client.batch_execute("COMMIT")).await {
            Ok(Ok(())) => Ok(results),
            // Even an error from the server, such as its shutdown, can follow a commit that held.
            Ok(Err(error)) => Err(StoreError::Unknown(describe(&error))),
            Err(_) => Err(StoreError::Unknown(too_slow().to_string())),
        }
    };
    let results = transact.await;
    if results.is_err() {
        discard(client);
    }
    results
}

struct Statements {
    create: Statement,
    advance: Statement,
    delete: Statement,
}

async fn apply_all(client: &Object, changes: &[&Change]) -> Result<Vec<Commit>, Error> {
    // Prepared first, so that each change is sent on its first poll, and so in order.
    let statements = Statements {
        create: client.prepare_cached(CREATE).await?,
        advance: client.prepare_cached(ADVANCE).await?,
        delete: client.prepare_cached(DELETE).await?,
    };
    client.batch_execute("BEGIN").await?;
    let results =
        try_join_all(changes.iter().map(|change| apply(client, &statements, change))).await?;

    let ended = changes.iter().zip(&results).filter_map(|pair| match pair {
        (Change::Advance(Advance { ending: Some(ending), .. }), &Commit::Done(key)) => {
            Some((key, ending))
        }
        _ => None,
    });
    let ended: Vec<_> = ended.collect();
    if !ended.is_empty() {
        let end = &client.prepare_cached(END).await?;
        client.batch_execute(LOCK_FEED).await?;
        let ends = ended.iter().map(|(key, ending)| async move {
            client.execute(end, &[key, &ending.at.0, &ending.reason.name()]).await
        });
        try_join_all(ends).await?;
    }
    Ok(results)
}

async fn apply(client: &Object, statements: &Statements, change: &Change) -> Result<Commit, Error> {
    let row = match change {
        Change::Create { origin, version, idempotency } => {
            let idempotency = idempotency.as_ref();
            let parameters: [&(dyn ToSql + Sync); _] = [
                &origin.id,
                &origin.rules,
                &origin.level,
                &origin.seed.0,
                &origin.seed_source.name(),
                &origin.reference,
                &idempotency.map(|idempotency| &idempotency.key.0[..]),
                &idempotency.map(|idempotency| &idempotency.request.0[..]),
                &origin.created_at.0,
                &version.0,
            ];
            client.query_opt(&statements.create, &parameters).await?
        }
        Change::Advance(advance) => {
            let played = advance.played.as_ref();
            let parameters: [&(dyn ToSql + Sync); _] = [
                &advance.key,
                &advance.from.0,
                &advance.to.0,
                &i64::from(advance.turn),
                &advance.at.0,
                &played.map(|played| &played.json),
                &played.map(|played| played.score),
                &played.map(|played| &played.digest.0[..]),
                &advance.grant_id,
            ];
            client.query_opt(&statements.advance, &parameters).await?
        }
        Change::Delete(key) => client.query_opt(&statements.delete, &[key]).await?,
    };
    row.map_or(Ok(Commit::Conflict), |row| row.try_get(0).map(Commit::Done))
}
