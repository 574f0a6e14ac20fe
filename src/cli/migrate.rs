//! `match3 migrate`: for a role that owns the tables, where the nodes' own role may not change them;
//! and for saying that an upgrade is over.

use std::process::ExitCode;

use super::Failure;
use super::settings::{Database, in_database};
use crate::server::store::Change;

#[derive(clap::Args)]
pub struct Arguments {
    /// Say that no node of the earlier release is left, so that games may be stored in ways that it cannot read
    #[arg(long)]
    finish: bool,
    #[command(flatten)]
    database: Database,
}

pub fn run(Arguments { finish, database }: &Arguments) -> Result<ExitCode, Failure> {
    tokio::runtime::Runtime::new()?.block_on(async {
        let (store, writer) = database.open(1).await?;
        if *finish {
            store.commit(Change::FinishUpgrade).await.map_err(in_database)?;
        }
        let is_upgrading = store.is_upgrading() && !finish;
        drop(store);
        writer.await?;
        eprintln!("the database is up to date");
        if is_upgrading {
            eprintln!("{UNFINISHED}");
        }
        Ok(ExitCode::SUCCESS)
    })
}

pub const UNFINISHED: &str = "once no node of the earlier release is left, run `match3 migrate --finish`; until then no game is packed";
