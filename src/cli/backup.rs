//! `match3 backup`

use std::path::PathBuf;
use std::process::ExitCode;

use super::Failure;
use super::settings::Database;
use crate::store::{Location, back_up};

#[derive(clap::Args)]
pub struct Arguments {
    /// Where to write the copy. It must not exist yet
    file: PathBuf,
    #[command(flatten)]
    database: Database,
}

pub fn run(Arguments { file, database }: &Arguments) -> Result<ExitCode, Failure> {
    let Location::Sqlite(source) = &database.database_url else {
        return Err(
            "this command is for SQLite; back PostgreSQL up with pg_dump or pg_basebackup".into()
        );
    };
    back_up(source, file)?;
    eprintln!("backed up {} to {}", source.display(), file.display());
    Ok(ExitCode::SUCCESS)
}
