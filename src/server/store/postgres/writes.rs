//! A batch of changes as one transaction, with its statements sent without waiting for each other.

use std::sync::Arc;

use futures_util::TryStreamExt;
use futures_util::stream::FuturesOrdered;

use super::session::{Session, Sessions};
use super::{Readers, describe, in_time};
use crate::server::store::change::Scope;
use crate::server::store::effects::{Effects, before_delete};
use crate::server::store::value::{Row, Statement, Value};
use crate::server::store::{Advance, Change, Commit, GameKey, PassUpdate, StoreError};
use crate::wire::json;

const CREATE: &str = "
    WITH game AS (
        INSERT INTO games (id, rules, seed, seed_source, player_reference, offline, tags, number, created_at, expires_at, idempotency_key, request_hash, deal)
        SELECT $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13
        WHERE $15::uuid IS NULL OR EXISTS (SELECT FROM passes WHERE id = $15 AND revision = $16)
        ON CONFLICT DO NOTHING RETURNING game_key
    ), used AS (
        UPDATE passes SET revision = revision + 1, next_number = $17, spent = $18 FROM game WHERE id = $15
    )
    INSERT INTO heads (game_key, version, turn, changed_at) SELECT game_key, $14, 0, $9 FROM game RETURNING game_key";

const ADVANCE: &str = "
    WITH advanced AS (
        UPDATE heads SET version = $3, turn = $4, changed_at = $5 WHERE game_key = $1 AND version = $2 RETURNING game_key
    ), played AS (
        INSERT INTO moves (game_key, turn, move, score, digest, played_at)
        SELECT game_key, $4, $6, $7, $8, $5 FROM advanced WHERE $6::text IS NOT NULL
    ), granted AS (
        INSERT INTO grants (game_key, grant_id, turn) SELECT game_key, $9, $4 FROM advanced WHERE $9::text IS NOT NULL
    )
    SELECT game_key FROM advanced";

/// Advances a game with an order, a pass, or several moves, which come as JSON. Those would slow every single swap.
const ADVANCE_FAR: &str = "
    WITH advanced AS (
        UPDATE heads SET version = $3, turn = $4, changed_at = $5
        WHERE game_key = $1 AND version = $2 AND NOT EXISTS (SELECT FROM orders WHERE order_hash = $8 AND (turn > 0 OR terms <> $9))
            AND ($11::uuid IS NULL OR EXISTS (SELECT FROM passes WHERE id = $11 AND revision = $12))
        RETURNING game_key
    ), played AS (
        INSERT INTO moves (game_key, turn, move, score, digest, played_at)
        SELECT game_key, (one->>0)::bigint, one->>1, (one->>2)::bigint, decode(one->>3, 'hex'), $5
        FROM advanced, jsonb_array_elements($6::text::jsonb) AS one
    ), granted AS (
        INSERT INTO grants (game_key, grant_id, turn, from_allowance)
        SELECT game_key, one->>0, (one->>1)::bigint, $15 FROM advanced, jsonb_array_elements($7::text::jsonb) AS one
    ), paid AS (
        INSERT INTO orders (order_hash, terms, game_id, turn) SELECT $8, $9, $10, $4 FROM advanced WHERE $8 IS NOT NULL
        ON CONFLICT (order_hash) DO UPDATE SET turn = excluded.turn
    ), used AS (
        UPDATE passes SET revision = revision + 1, next_number = $13, spent = $14 FROM advanced WHERE id = $11
    )
    SELECT game_key FROM advanced";

const DELETE: &str = "DELETE FROM games WHERE game_key = $1 RETURNING game_key";

const PACK: &str = "
    WITH found AS (
        SELECT game_key FROM heads WHERE game_key = $1 AND version = $2 FOR NO KEY UPDATE
    ), dropped AS (
        DELETE FROM moves WHERE game_key = (SELECT game_key FROM found)
    ), kept AS (
        INSERT INTO packed SELECT game_key, $3 FROM found ON CONFLICT DO NOTHING
    )
    SELECT game_key FROM found";

/// Whoever relies on a level or a version shares this lock, and whoever may remove one has it alone.
const USE_LEVELS: &str = "SELECT FROM pg_advisory_xact_lock_shared(1295205442, 3)";
const CHANGE_LEVELS: &str = "SELECT FROM pg_advisory_xact_lock(1295205442, 3)";
/// Guards the rows that belong to no one game, such as orders and passes, since those have no order to be locked in.
const LOCK_OTHER_ROWS: &str = "SELECT FROM pg_advisory_xact_lock(1295205442, 4)";
/// Makes endings commit in the order of their positions. Otherwise 8 could commit before 7, and a reader pass 7 by.
const LOCK_FEED: &str =
    "SELECT FROM pg_advisory_xact_lock(1295205442, 2), pg_notify('match3_feed', '')";

const IN_TRANSACTION: &str =
    "SELECT locktype FROM pg_locks WHERE pid = $1::bigint AND locktype = 'transactionid'";

/// Every node takes its locks in one order, so batches cannot deadlock: [`first_locks`], the games in
/// this order, the rows that games share, and the feed.
pub fn lock_order(change: &Change) -> (Option<GameKey>, Option<[u8; 32]>) {
    match change {
        Change::Create(create) => (None, create.idempotency.map(|idempotency| idempotency.key.0)),
        Change::Advance(key, _) | Change::Delete(key) | Change::Pack(key, ..) => (Some(*key), None),
        Change::Script(..) => (None, None),
    }
}

/// The locks that a batch takes first. A batch of plain swaps takes none.
fn first_locks(changes: &[&Change]) -> impl Iterator<Item = Statement> {
    let (mut uses, mut alters, mut others) = (false, false, false);
    for change in changes {
        match change {
            Change::Create(create) => (uses, others) = (true, others || create.pass.is_some()),
            Change::Advance(_, advance) => {
                uses |= !advance.counts.is_empty();
                others |= advance.order.is_some() || advance.pass.is_some();
            }
            Change::Delete(_) | Change::Script(Scope::Catalogue, _) => alters = true,
            Change::Script(..) => others = true,
            Change::Pack(..) => {}
        }
    }
    let levels = if alters { Some(CHANGE_LEVELS) } else { uses.then_some(USE_LEVELS) };
    levels.into_iter().chain(others.then_some(LOCK_OTHER_ROWS)).map(|sql| (sql, Vec::new()))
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

/// Runs a batch up to its COMMIT. Returns the process id of its backend, and each change's result.
async fn apply_all(
    session: &mut Session,
    changes: &[&Change],
) -> Result<(i64, Vec<Commit>), StoreError> {
    session.listen().await?;
    let backend = session.begin().await?;
    let mut statements = Vec::from_iter(first_locks(changes));
    let mut deciding = Vec::new();
    for change in changes {
        statements.extend(statements_of(change));
        deciding.push(statements.len() - 1);
    }
    let mut rows = run_all(session, &statements).await?;
    let result = |index: usize| {
        rows[index].first_mut().map_or(Ok(Commit::Conflict), |row| row.take().map(Commit::Done))
    };
    let results = deciding.into_iter().map(result).collect::<Result<Vec<_>, _>>()?;

    // A new game's first turns had to wait for its key.
    let first_turns = changes.iter().zip(&results).filter_map(|pair| match pair {
        (Change::Create(create), &Commit::Done(key)) => {
            Some(advance(key, create.first_turns.as_ref()?))
        }
        _ => None,
    });
    let effects = Effects::of(changes, &results).into_statements(Some(LOCK_FEED));
    let rest = Vec::from_iter(first_turns.chain(effects));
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
    // `FuturesOrdered` polls the queries in order, and so they are sent in order.
    let running: FuturesOrdered<_> =
        statements.iter().map(|(sql, parameters)| session.query(sql, parameters)).collect();
    running.try_collect().await
}

/// The last statement returns a row if the change lands.
fn statements_of(change: &Change) -> Vec<Statement> {
    match change {
        Change::Create(create) => {
            let mut parameters = create.row.parameters(create.idempotency);
            parameters.push(create.version.0.into());
            parameters.extend(PassUpdate::parameters(create.pass.as_ref()));
            vec![(CREATE, parameters)]
        }
        Change::Advance(key, turns) => vec![advance(*key, turns)],
        &Change::Delete(key) => {
            before_delete(key).into_iter().chain([(DELETE, vec![key.into()])]).collect()
        }
        Change::Pack(key, version, moves) => {
            vec![(PACK, vec![(*key).into(), version.0.into(), Value::Bytes(moves.clone())])]
        }
        Change::Script(_, script) => script.clone(),
    }
}

fn advance(key: GameKey, advance: &Advance) -> Statement {
    let Advance { from, to, turn, at, played, grants, order, pass, .. } = advance;
    let mut parameters = Vec::from([key, from.0, to.0, (*turn).into(), at.0].map(Value::Integer));
    if played.len() <= 1 && order.is_none() && pass.is_none() && !advance.from_allowance {
        parameters.extend([
            played.first().map(|played| played.json.as_str()).into(),
            played.first().map(|played| played.score).into(),
            played.first().map(|played| played.digest).into(),
            grants.first().map(|(id, _)| id.as_str()).into(),
        ]);
        return (ADVANCE, parameters);
    }
    let rows = advance.turns().map(|(turn, one)| (turn, &one.json, one.score, one.digest));
    let order = order.as_deref();
    parameters.extend([
        Value::Text(json::write(&Vec::from_iter(rows))),
        Value::Text(json::write(grants)),
        order.map(|order| order.id).into(),
        order.map(|order| order.terms).into(),
        order.and_then(|order| order.game).into(),
    ]);
    parameters.extend(PassUpdate::parameters(pass.as_deref()));
    parameters.push(advance.from_allowance.into());
    (ADVANCE_FAR, parameters)
}
