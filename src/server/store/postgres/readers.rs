//! Reads, on a pool of sessions, and the waits that must not hold up the writer.

use std::iter::repeat_with;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use deadpool::unmanaged::Pool;

use super::in_time;
use super::session::{Session, Sessions, last_number};
use crate::server::admission::lane::{joined, lock};
use crate::server::store::StoreError;
use crate::server::store::value::{Row, Value};

/// A transaction has this lock on a table from before its first write there until its end can be seen.
const WRITERS: &str = "SELECT virtualtransaction FROM pg_locks WHERE relation = to_regclass($1) AND mode = 'RowExclusiveLock'
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())";
/// A commit takes longer than this only if its node or a standby has been cut off.
const WRITERS_PATIENCE: Duration = Duration::from_secs(1);

/// The lock lasts as long as the transaction, so it works through a pooler, and a node that dies gives it up.
const TRY_TO_PACK: &str = "BEGIN ISOLATION LEVEL READ COMMITTED;
    SET LOCAL idle_in_transaction_session_timeout = '1min';
    SELECT pg_try_advisory_xact_lock(1295205442, 2)::int";

#[derive(Clone)]
pub struct Readers {
    sessions: Arc<Sessions>,
    /// A slot is empty until a query needs it, and again after its session has failed.
    slots: Pool<Option<Session>>,
    /// Holds the lock on packing. It is not from the pool, which packing needs meanwhile.
    packer: Arc<Mutex<Option<Session>>>,
}

impl Readers {
    pub(super) fn new(sessions: Arc<Sessions>, first: Session, most: usize) -> Self {
        // The pool lends its last slot first.
        let slots = repeat_with(|| None).take(most - 1).chain([Some(first)]);
        Self { sessions, slots: Vec::from_iter(slots).into(), packer: Arc::default() }
    }

    pub async fn notified(&self) {
        self.sessions.dialer.notifications.notified().await;
    }

    pub async fn outlast_writers(&self, table: &str) -> Result<bool, StoreError> {
        let writers = async || -> Result<Vec<String>, StoreError> {
            self.query(WRITERS, vec![table.into()]).await?.iter_mut().map(Row::take).collect()
        };
        let (mut awaited, began) = (writers().await?, Instant::now());
        while !awaited.is_empty() && began.elapsed() < WRITERS_PATIENCE {
            tokio::time::sleep(began.elapsed() / 4).await;
            let open = writers().await?;
            awaited.retain(|transaction| open.contains(transaction));
        }
        Ok(awaited.is_empty())
    }

    /// Does `work` unless another node is packing.
    pub async fn pack_alone<T>(
        &self,
        work: impl Future<Output = T>,
    ) -> Result<Option<T>, StoreError> {
        let idle = lock(&self.packer).take();
        let session = self.sessions.renew(idle).await?;
        let is_alone = in_time(last_number(session.client(), TRY_TO_PACK)).await?? == 1;
        let done = if is_alone { Some(work.await) } else { None };
        in_time(session.client().batch_execute("ROLLBACK")).await??;
        *lock(&self.packer) = Some(session);
        Ok(done)
    }

    pub async fn query(
        &self,
        sql: &'static str,
        parameters: Vec<Value>,
    ) -> Result<Vec<Row>, StoreError> {
        let mut slot = in_time(self.slots.get()).await?.map_err(StoreError::unavailable)?;
        let sessions = Arc::clone(&self.sessions);
        // The query has its own task, so that a silent session is noticed even if the caller hangs up.
        joined(tokio::spawn(async move {
            let mut session = sessions.renew(slot.take()).await?;
            let generation = session.generation;
            let ask = async {
                session.prepare(sql).await?;
                session.query(sql, &parameters).await
            };
            let rows = sessions.in_time(generation, ask).await?;
            *slot = Some(session);
            Ok(rows)
        }))
        .await
    }
}
