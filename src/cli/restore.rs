//! `match3 restore`

use std::path::PathBuf;
use std::process::ExitCode;

use super::recover::recover;
use super::settings::Database;
use super::{Failure, input};
use crate::server::store::{Restore, has_log};

#[derive(clap::Args)]
pub struct Arguments {
    /// What `match3 backup` wrote; - is standard input
    file: PathBuf,
    /// This is a move: nothing was played after the backup, so live games go on
    #[arg(long)]
    nothing_lost: bool,
    #[command(flatten)]
    database: Database,
}

pub fn run(Arguments { file, nothing_lost, database }: &Arguments) -> Result<ExitCode, Failure> {
    let target = database
        .sqlite_file("restore PostgreSQL with pg_restore or psql, and then run `match3 recover`")?;
    if has_log(file) {
        let cause = "its latest changes are in its -wal file; copy it with `match3 backup` first";
        return Err(input::about(file, cause));
    }
    let backup = input::open(file).map_err(|error| input::about(file, error))?;
    let restored = tokio::runtime::Runtime::new()?.block_on(async {
        let restore = Restore::begin(backup, target)?;
        recover(restore.open_backup().await?, restore.open_old().await, *nothing_lost).await?;
        if restore.predates_erasures && !nothing_lost {
            eprintln!("warning: the release that made this backup kept no list of erasures; erase again the players that it erased after the backup");
        }
        restore.finish()
    });
    let kept =
        restored.map_err(|cause| format!("{} is not restored: {cause}", target.display()))?;
    eprintln!("restored {} from {}", target.display(), input::name(file));
    if let Some(kept) = kept {
        eprintln!("the old database is kept as {}; delete it once you are sure", kept.display());
    }
    Ok(ExitCode::SUCCESS)
}
