//! A node's one writer: it commits the changes that are waiting, and sets aside those whose locks are taken.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::Notify;
use tokio::sync::mpsc::{Receiver, WeakSender};

use super::batch::{self, Outcome};
use super::session::{Session, Sessions};
use super::{Readers, TIMEOUT, describe, in_time};
use crate::server::store::{
    Change, MAX_BATCH, Meanwhile, Pending, Result, StoreError, answer, start, take_meanwhile,
};

/// A change that is set aside waits as long again as it has waited so far, within these limits.
const SHORTEST_PAUSE: Duration = Duration::from_millis(1);
const LONGEST_PAUSE: Duration = Duration::from_millis(250);

/// `NOTIFY` holds one lock of the whole server until its transaction has been flushed, so no commit includes it.
const ANNOUNCE: &str = "SELECT FROM pg_notify('match3_feed', '')";
/// Each announcement wakes every node.
const ANNOUNCE_EVERY: Duration = Duration::from_millis(10);

const IN_TRANSACTION: &str =
    "SELECT locktype FROM pg_locks WHERE pid = $1::bigint AND locktype = 'transactionid'";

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

    /// Runs until the queue is closed. `queue` is the way back into `pending`.
    pub async fn run(mut self, mut pending: Receiver<Pending>, queue: WeakSender<Pending>) {
        let (ended, readers) = (Notify::new(), self.readers.clone());
        let announce = async {
            loop {
                ended.notified().await;
                // Other nodes also look for themselves.
                let _ = readers.query(ANNOUNCE, Vec::new()).await;
                tokio::time::sleep(ANNOUNCE_EVERY).await;
            }
        };
        let commit = async {
            let mut batch = Vec::new();
            while pending.recv_many(&mut batch, MAX_BATCH).await > 0 {
                let (began, meanwhile) = (Instant::now(), take_meanwhile(&mut batch));
                let changes = Vec::from_iter(batch.iter().map(|pending| &pending.change));
                let outcomes = self.commit(&changes, meanwhile).await;
                if changes.iter().any(|change| {
                    batch::turns_of(change).is_some_and(|turns| turns.ending.is_some())
                }) {
                    ended.notify_one();
                }
                reply(std::mem::take(&mut batch), outcomes, began.elapsed(), &queue);
            }
        };
        tokio::select! {
            () = announce => {}
            () = commit => {}
        }
    }

    async fn commit(
        &mut self,
        changes: &[&Change],
        meanwhile: Vec<Meanwhile>,
    ) -> Result<Vec<Outcome>> {
        self.settle_overdue().await?;
        // Any failure closes the session, which also rolls back its transaction.
        let mut session = self.sessions.renew(self.idle.take()).await?;
        let (backend, outcomes) =
            self.sessions.in_time(session.generation, batch::apply(&mut session, changes)).await?;
        start(meanwhile);
        match in_time(session.client().batch_execute("COMMIT")).await {
            Ok(Ok(())) => {
                self.idle = Some(session);
                Ok(outcomes)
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
    async fn settle_overdue(&mut self) -> Result<()> {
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

fn reply(
    batch: Vec<Pending>,
    outcomes: Result<Vec<Outcome>>,
    took: Duration,
    queue: &WeakSender<Pending>,
) {
    let outcomes = match outcomes {
        Ok(outcomes) => outcomes,
        Err(error) => return answer(batch, Err(error), took),
    };
    let (mut decided, mut results) = (Vec::new(), Vec::new());
    for (mut pending, outcome) in batch.into_iter().zip(outcomes) {
        if let Outcome::Decided(result) = outcome {
            decided.push(pending);
            results.push(result);
        } else {
            pending.waited += took;
            tokio::spawn(try_later(pending, queue.clone()));
        }
    }
    if !decided.is_empty() {
        answer(decided, Ok(results), took);
    }
}

async fn try_later(mut pending: Pending, queue: WeakSender<Pending>) {
    if pending.waited >= TIMEOUT {
        let cause = format!("another node has held this change's rows for {TIMEOUT:?}");
        // Nobody listens if the runtime is shutting down.
        let _ = pending.reply.send(Err(StoreError::Unavailable(cause)));
        return;
    }
    let pause = pending.waited.clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
    pending.waited += pause;
    tokio::time::sleep(pause).await;
    if let Some(queue) = queue.upgrade() {
        // If the writer has stopped, dropping the change tells its sender.
        let _ = queue.send(pending).await;
    }
}
