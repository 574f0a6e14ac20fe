//! `match3 restore`

use std::path::PathBuf;
use std::process::ExitCode;

use super::settings::Database;
use super::{Failure, input};
use crate::server::store::{has_log, restore};

#[derive(clap::Args)]
pub struct Arguments {
    /// What `match3 backup` wrote; - is standard input
    file: PathBuf,
    #[command(flatten)]
    database: Database,
}

pub fn run(Arguments { file, database }: &Arguments) -> Result<ExitCode, Failure> {
    let target = database.sqlite_file("restore PostgreSQL with pg_restore or psql")?;
    if has_log(file) {
        let cause = "its latest changes are in its -wal file; copy it with `match3 backup` first";
        return Err(input::about(file, cause));
    }
    restore(input::open(file).map_err(|error| input::about(file, error))?, target)?;
    eprintln!("restored {} from {}", target.display(), input::name(file));
    Ok(ExitCode::SUCCESS)
}
