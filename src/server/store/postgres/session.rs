//! One connection to PostgreSQL. It is used again only after it has answered, so a dead one is never kept.

use std::collections::HashMap;
use std::error::Error as StdError;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use futures_util::TryStreamExt;
use futures_util::future::{OptionFuture, join};
use futures_util::stream::FuturesOrdered;
use tokio_postgres::types::{Format, IsNull, ToSql, Type, to_sql_checked};
use tokio_postgres::{Client, Error, SimpleQueryMessage, Statement};
use tokio_util::bytes::BytesMut;

use super::dial::{Dialer, Link};
use super::format::checked;
use super::{Address, in_time};
use crate::server::store::StoreError;
use crate::server::store::value::{self, Row, Value};

const FOR_READS: &str =
    "SET statement_timeout = '5s'; SET default_transaction_isolation = 'read committed'";

/// Every statement is written to follow indexes. Without this, one that was prepared while its tables
/// were small would go on reading them whole until they are next analysed.
const USE_INDEXES: &str =
    "SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_hashjoin = off;
    SET enable_mergejoin = off; SET jit = off";

/// The time limits keep a node that has stalled or vanished from holding locks. A commit must be
/// synced even where the server's default says otherwise; a stricter default is kept.
pub const BEGIN: &str = "
    BEGIN ISOLATION LEVEL READ COMMITTED;
    SET LOCAL statement_timeout = '5s';
    SET LOCAL idle_in_transaction_session_timeout = '5s';
    SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'";

/// Where a node's sessions come from.
pub struct Sessions {
    pub dialer: Dialer,
    /// False behind a pooler in transaction mode, where nothing outlasts a transaction.
    keep_state: bool,
    /// Goes up when a session is silent. The others of its generation have likely gone the same way.
    generation: AtomicU64,
}

pub struct Session {
    link: Link,
    prepared: Option<HashMap<&'static str, Statement>>,
    /// False behind a pooler, which would pass the notifications to others.
    has_yet_to_listen: bool,
    pub generation: u64,
}

impl Sessions {
    /// Also returns the two sessions that it takes to tell what is at the address.
    pub async fn open(address: &Address) -> Result<(Self, [Session; 2]), StoreError> {
        let dialer = Dialer::new(address)?;
        let (one, other) = (dialer.dial().await?, dialer.dial().await?);
        let keep_state = in_time(have_backends_of_their_own(&one.0, &other.0)).await??;
        let sessions = Self { dialer, keep_state, generation: AtomicU64::new(0) };
        let both = [sessions.set_up(one).await?, sessions.set_up(other).await?];
        Ok((sessions, both))
    }

    /// `idle` if it is still fit for use, and otherwise a new one.
    pub async fn renew(&self, idle: Option<Session>) -> Result<Session, StoreError> {
        let generation = self.generation.load(Relaxed);
        match idle.filter(|idle| idle.generation == generation && !idle.client().is_closed()) {
            Some(session) => Ok(session),
            None => Box::pin(async { self.set_up(self.dialer.dial().await?).await }).await,
        }
    }

    /// Limits the time of a session's `work`. If that runs out, its whole generation is given up.
    pub async fn in_time<T>(
        &self,
        generation: u64,
        work: impl Future<Output = Result<T, StoreError>>,
    ) -> Result<T, StoreError> {
        let give_up = |_: &_| _ = self.generation.fetch_max(generation + 1, Relaxed);
        in_time(work).await.inspect_err(give_up)?
    }

    async fn set_up(&self, link: Link) -> Result<Session, StoreError> {
        if self.keep_state {
            in_time(link.0.batch_execute(FOR_READS)).await??;
        }
        let generation = self.generation.load(Relaxed);
        Ok(Session {
            link,
            prepared: self.keep_state.then(HashMap::new),
            has_yet_to_listen: self.keep_state,
            generation,
        })
    }
}

/// A pooler that lends the latest free backend gives both the same one. Any other moves `one` about.
async fn have_backends_of_their_own(one: &Client, other: &Client) -> Result<bool, StoreError> {
    const ROUNDS: usize = 3;
    let backend = |client| last_number(client, "SELECT pg_backend_pid()");
    let first = backend(one).await?;
    for _ in 0..ROUNDS {
        if backend(one).await? != first || backend(other).await? == first {
            return Ok(false);
        }
    }
    Ok(true)
}

pub async fn last_number(client: &Client, sql: &str) -> Result<i64, StoreError> {
    let number = client.simple_query(sql).await?.iter().rev().find_map(|message| match message {
        SimpleQueryMessage::Row(row) => row.get(0)?.parse().ok(),
        _ => None,
    });
    number.ok_or_else(|| StoreError::unavailable("the server does not answer as PostgreSQL does"))
}

impl Session {
    pub fn client(&self) -> &Client {
        &self.link.0
    }

    /// Asks to hear of each game that ends, where that is possible.
    pub async fn listen(&mut self) -> Result<(), Error> {
        if std::mem::take(&mut self.has_yet_to_listen) {
            self.client().batch_execute("LISTEN match3_feed").await?;
        }
        Ok(())
    }

    /// The SQL that begins a batch. A plan for the very arrays of one batch would be no better, and would be made each time.
    pub fn begin_batch(&self) -> String {
        let begin = format!("{BEGIN}; SET LOCAL plan_cache_mode = force_generic_plan");
        match self.prepared {
            Some(_) => begin,
            None => format!("{begin}; {}", USE_INDEXES.replace("SET ", "SET LOCAL ")),
        }
    }

    /// Spares the server from planning `sql` at each [`Self::query`], where that is possible.
    pub async fn prepare(&mut self, sql: &'static str) -> Result<(), Error> {
        if let Some(prepared) = self.prepared.as_mut().filter(|known| !known.contains_key(sql)) {
            if prepared.is_empty() {
                self.link.0.batch_execute(USE_INDEXES).await?;
            }
            prepared.insert(sql, self.link.0.prepare(&checked(sql)).await?);
        }
        Ok(())
    }

    /// A query is sent on its first poll, so queries that are joined reach the server in order.
    pub async fn query(&self, sql: &str, parameters: &[Value]) -> Result<Vec<Row>, StoreError> {
        let parameters = parameters.iter().map(|value| value as &(dyn ToSql + Sync));
        let rows = match self.prepared.as_ref().and_then(|prepared| prepared.get(sql)) {
            Some(statement) => self.client().query(statement, &Vec::from_iter(parameters)).await?,
            None => {
                let inferred = Vec::from_iter(parameters.map(|value| (value, Type::UNKNOWN)));
                self.client().query_typed(&checked(sql), &inferred).await?
            }
        };
        rows.iter().map(read).collect()
    }

    /// Sends `first`, if there is one, and the statements in one round trip. Returns each statement's rows.
    pub async fn run_all(
        &mut self,
        first: Option<&str>,
        statements: &[value::Statement],
    ) -> Result<Vec<Vec<Row>>, StoreError> {
        for (sql, _) in statements {
            self.prepare(sql).await?;
        }
        let first = OptionFuture::from(first.map(|sql| self.client().batch_execute(sql)));
        // `join` and `FuturesOrdered` poll the queries in order, and so they are sent in order.
        let rest: FuturesOrdered<_> =
            statements.iter().map(|(sql, parameters)| self.query(sql, parameters)).collect();
        let (first, rows) = join(first, rest.try_collect()).await;
        first.transpose()?;
        rows
    }
}

impl ToSql for Value {
    fn to_sql(
        &self,
        _: &Type,
        out: &mut BytesMut,
    ) -> Result<IsNull, Box<dyn StdError + Send + Sync>> {
        match self {
            Self::Null => Ok(IsNull::Yes),
            Self::Integer(number) => number.to_sql(&Type::INT8, out),
            Self::Text(text) | Self::Array(text) => text.to_sql(&Type::TEXT, out),
            Self::Bytes(bytes) => bytes.to_sql(&Type::BYTEA, out),
            Self::Uuid(id) => id.to_sql(&Type::UUID, out),
        }
    }

    /// An array's binary form names the type of its elements, which an unprepared statement does not know.
    fn encode_format(&self, _: &Type) -> Format {
        if matches!(self, Self::Array(_)) { Format::Text } else { Format::Binary }
    }

    fn accepts(_: &Type) -> bool {
        true
    }

    to_sql_checked!();
}

fn read(row: &tokio_postgres::Row) -> Result<Row, StoreError> {
    let value = |(index, column): (usize, &tokio_postgres::Column)| {
        let value = match *column.type_() {
            Type::INT8 => row.try_get::<_, Option<_>>(index)?.map(Value::Integer),
            Type::BYTEA => row.try_get::<_, Option<_>>(index)?.map(Value::Bytes),
            Type::UUID => row.try_get::<_, Option<_>>(index)?.map(Value::Uuid),
            _ => row.try_get::<_, Option<_>>(index)?.map(Value::Text),
        };
        Ok(value.unwrap_or(Value::Null))
    };
    row.columns().iter().enumerate().map(value).collect::<Result<Vec<_>, _>>().map(Row::from)
}
