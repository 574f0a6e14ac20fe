//! Bringing the tables up to this release's format, and keeping them private. If both hold, it only reads.

use std::time::Duration;

use tokio::time::{sleep, timeout};
use tokio_postgres::{Client, SimpleQueryMessage};

use super::format::{self, MIGRATIONS};
use super::session::{BEGIN, Session};
use crate::server::store::value::Value;
use crate::server::store::{Result, StoreError, TOKEN_SECRET, random_secret};

/// The limit on the wait behind another node, together with the migration itself.
const PATIENCE: Duration = Duration::from_mins(10);
const PAUSE: Duration = Duration::from_millis(50);

const TABLES: &str = "games heads moves grants unfinished endings secrets clocks levels listings packed \
    level_versions counters orders watermarks erasures feed_gaps passes match3_migrations \
    games_game_key_seq endings_position_seq levels_level_key_seq versions_version_key_seq";

const TAKE_TURN: &str = "SELECT 'taken' WHERE pg_try_advisory_xact_lock(1295205442, 1)";
/// The one schema that `search_path` names, if it is not there yet.
const MISSING_SCHEMA: &str = r"SELECT quote_ident(lower(path)) FROM current_setting('search_path') path
    WHERE current_schema() IS NULL AND path ~ '^\w+$'";
const SCHEMA_WITH_TABLES: &str =
    "SELECT quote_ident(schemaname) FROM pg_tables WHERE tablename = 'match3_migrations' LIMIT 1";
const HIDDEN_SEQUENCE: &str = "SELECT name FROM (VALUES ('endings_position_seq')) sequence (name)
    WHERE NOT has_sequence_privilege(name, 'SELECT')";

pub async fn migrate(session: &Session) -> Result<()> {
    timeout(PATIENCE, transact(session)).await.map_err(|_| {
        let patience = humantime::format_duration(PATIENCE);
        StoreError::unavailable(format_args!("a migration has not ended within {patience}"))
    })?
}

async fn transact(session: &Session) -> Result<()> {
    let client = session.client();
    client.batch_execute(&format!("{BEGIN}; SET LOCAL statement_timeout = '10min'")).await?;
    // Nodes that start at once take turns, and the later ones find nothing left to do.
    // A backend that blocked on the lock would stay there after its node had been stopped.
    while text(client, TAKE_TURN).await?.is_none() {
        sleep(PAUSE).await;
    }
    let encoding = text(client, "SHOW server_encoding").await?.unwrap_or_default();
    if !["UTF8", "SQL_ASCII"].contains(&&*encoding) {
        return Err(StoreError::unavailable(format_args!(
            "the database's encoding is {encoding}; create it with ENCODING 'UTF8'"
        )));
    }
    let done = migrations_done(client).await?;
    if done < MIGRATIONS.len() {
        apply(client, done).await.map_err(|cause| {
            StoreError::unavailable(format_args!(
                "cannot create or update the tables: {cause}; if this role may not, run `match3 migrate` as one that may"
            ))
        })?;
    }
    if keep_private(client).await? && done > 0 {
        tracing::warn!(
            "the tables were open to the database's public roles, and are now closed; if it serves those over HTTP, void all tokens"
        );
    }
    let row = [TOKEN_SECRET.into(), Value::Bytes(random_secret().into())];
    if session.query("SELECT name FROM secrets WHERE name = $1", &row[..1]).await?.is_empty() {
        session.query("INSERT INTO secrets VALUES ($1, $2)", &row).await?;
    }
    if let Some(sequence) = text(client, HIDDEN_SEQUENCE).await? {
        tracing::warn!(
            "this role needs SELECT on the sequence {sequence} to check the feed's cursors"
        );
    }
    Ok(client.batch_execute("COMMIT").await?)
}

async fn migrations_done(client: &Client) -> Result<usize> {
    if text(client, "SELECT to_regclass('match3_migrations')").await?.is_some() {
        let format = text(client, "SELECT max(format) FROM match3_migrations").await?;
        let format = format.and_then(|format| format.parse().ok()).unwrap_or(0);
        let done = usize::try_from(format).ok().filter(|&done| done <= MIGRATIONS.len());
        return done.ok_or_else(|| StoreError::from_the_future(format, MIGRATIONS.len()));
    }
    let Some(schema) = text(client, SCHEMA_WITH_TABLES).await? else { return Ok(0) };
    Err(StoreError::unavailable(format_args!(
        "match3's tables are in the schema {schema}, which this role's search_path does not reach; \
         set search_path to it, or move the tables. For a second, empty set, first run \
         `CREATE TABLE match3_migrations (format bigint PRIMARY KEY)` in its schema"
    )))
}

async fn apply(client: &Client, done: usize) -> Result<()> {
    if let Some(schema) = text(client, MISSING_SCHEMA).await? {
        client.batch_execute(&format!("CREATE SCHEMA {schema}")).await?;
    }
    // New tables go beside the old ones, even if another schema comes first in the path.
    let (old, new) = (format::table(done), format::table(MIGRATIONS.len()));
    let prepare = format!(
        "SELECT set_config('search_path', relnamespace::regnamespace::text, true) FROM pg_class WHERE oid = to_regclass('match3_migrations');
         CREATE TABLE IF NOT EXISTS match3_migrations (format bigint PRIMARY KEY);
         DROP TABLE IF EXISTS {old}; CREATE TABLE {new} ()"
    );
    client.batch_execute(&prepare).await?;
    for (format, migration) in (1..).zip(MIGRATIONS).skip(done) {
        let sql = format!("{migration}\nINSERT INTO match3_migrations VALUES ({format})");
        client.batch_execute(&sql).await?;
    }
    Ok(())
}

/// Takes every right on our tables away from `PUBLIC`, and from the roles as which hosts such as
/// Supabase serve anyone over HTTP. Returns whether there were any.
async fn keep_private(client: &Client) -> Result<bool> {
    let revokes = format!(
        "SELECT string_agg(DISTINCT format('REVOKE ALL ON %s FROM %s CASCADE', pg_class.oid::regclass, coalesce(quote_ident(rolname), 'PUBLIC')), '; ')
         FROM pg_class, aclexplode(relacl) AS acl LEFT JOIN pg_roles ON pg_roles.oid = grantee
         WHERE pg_class.oid IN (SELECT to_regclass(name) FROM unnest(string_to_array('{TABLES} {}', ' ')) AS name)
            AND grantee <> relowner AND rolname IS DISTINCT FROM current_user
            AND (grantee = 0 OR rolname IN ('anon', 'authenticated')
                OR grantee IN (SELECT roleid FROM pg_auth_members WHERE member = to_regrole('authenticator')))",
        format::table(MIGRATIONS.len())
    );
    let Some(sql) = text(client, &revokes).await? else { return Ok(false) };
    // For a role that does not own the tables, REVOKE does nothing and succeeds.
    client.batch_execute(&sql).await?;
    match text(client, &revokes).await? {
        None => Ok(true),
        Some(left) => Err(StoreError::unavailable(format_args!(
            "public roles can read the seeds of live games; run `match3 migrate` as the tables' owner, or: {left}"
        ))),
    }
}

/// The first value that a query gives, unless it is null.
async fn text(client: &Client, sql: &str) -> Result<Option<String>> {
    Ok(client.simple_query(sql).await?.iter().find_map(|message| match message {
        SimpleQueryMessage::Row(row) => row.get(0).map(String::from),
        _ => None,
    }))
}
