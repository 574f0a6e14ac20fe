//! Reads, on a pool of sessions.

use std::sync::{Arc, Mutex, PoisonError};

use tokio::sync::Semaphore;

use super::in_time;
use super::session::{Session, Sessions};
use crate::server::admission::lane::joined;
use crate::server::store::StoreError;
use crate::server::store::value::{Row, Value};

#[derive(Clone)]
pub struct Readers {
    sessions: Arc<Sessions>,
    /// One for each session that may be open.
    places: Arc<Semaphore>,
    idle: Arc<Mutex<Vec<Session>>>,
}

impl Readers {
    pub(super) fn new(sessions: Arc<Sessions>, first: Session, most: usize) -> Self {
        let (places, idle) = (Arc::new(Semaphore::new(most)), Arc::new(Mutex::new(vec![first])));
        Self { sessions, places, idle }
    }

    pub async fn notified(&self) {
        self.sessions.dialer.notifications.notified().await;
    }

    pub async fn query(
        &self,
        sql: &'static str,
        parameters: Vec<Value>,
    ) -> Result<Vec<Row>, StoreError> {
        let place = in_time(Arc::clone(&self.places).acquire_owned()).await?;
        let (sessions, idle) = (Arc::clone(&self.sessions), Arc::clone(&self.idle));
        // In a task of its own, a query shows whether its session answers even if the caller hangs up.
        joined(tokio::spawn(async move {
            let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
            let spare = idle().pop();
            let mut session = sessions.renew(spare).await?;
            let generation = session.generation;
            let ask = async {
                session.prepare(sql).await?;
                session.query(sql, &parameters).await
            };
            let rows = sessions.in_time(generation, ask).await?;
            idle().push(session);
            drop(place);
            Ok(rows)
        }))
        .await
    }
}
