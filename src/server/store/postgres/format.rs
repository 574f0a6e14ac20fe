//! The one check that stops a node once a later release has migrated its database.
//!
//! An empty table is named after the format, and each migration replaces it. Every read and every
//! transaction names that table, so a migration waits for those in progress, and all later ones fail.

pub const MIGRATIONS: &[&str] = &[
    include_str!("../../../../migrations/postgres/0001_games.sql"),
    include_str!("../../../../migrations/postgres/0002_live_service.sql"),
    include_str!("../../../../migrations/postgres/0003_sagas.sql"),
];

pub fn table(format: usize) -> String {
    format!("match3_format_{format}")
}

/// Adds the check to a `SELECT`. PostgreSQL looks the table up and locks it, but never reads it.
pub fn checked(sql: &str) -> String {
    if sql.starts_with("SELECT") {
        return format!("WITH format AS (TABLE {}) {sql}", table(MIGRATIONS.len()));
    }
    sql.to_owned()
}
