//! `match3 migrate`: for a role that owns the tables, where the nodes' own role may not change them.

use std::process::ExitCode;

use super::Failure;
use super::settings::Database;

pub fn run(database: &Database) -> Result<ExitCode, Failure> {
    tokio::runtime::Runtime::new()?.block_on(async {
        let (store, writer) = database.open(1).await?;
        drop(store);
        writer.await?;
        eprintln!("the database is up to date");
        Ok(ExitCode::SUCCESS)
    })
}
