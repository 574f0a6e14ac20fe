//! Reads, on a pool of sessions.

use std::iter::repeat_with;
use std::sync::Arc;

use deadpool::unmanaged::Pool;

use super::in_time;
use super::session::{Session, Sessions};
use crate::server::admission::lane::joined;
use crate::server::store::StoreError;
use crate::server::store::value::{Row, Value};

#[derive(Clone)]
pub struct Readers {
    sessions: Arc<Sessions>,
    /// A slot is empty until a query needs it, and again after its session has failed.
    slots: Pool<Option<Session>>,
}

impl Readers {
    pub(super) fn new(sessions: Arc<Sessions>, first: Session, most: usize) -> Self {
        // The pool lends its last slot first.
        let slots = repeat_with(|| None).take(most - 1).chain([Some(first)]);
        Self { sessions, slots: Vec::from_iter(slots).into() }
    }

    pub async fn notified(&self) {
        self.sessions.dialer.notifications.notified().await;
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
