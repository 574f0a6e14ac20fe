//! `match3 backup`

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use super::Failure;
use super::settings::Database;
use crate::server::store::{back_up, back_up_to_stream};

#[derive(clap::Args)]
pub struct Arguments {
    /// Where to write the copy. It must not exist yet; - is standard output
    file: PathBuf,
    #[command(flatten)]
    database: Database,
}

pub fn run(Arguments { file, database }: &Arguments) -> Result<ExitCode, Failure> {
    let source = database.sqlite_file("back PostgreSQL up with pg_dump or pg_basebackup")?;
    if file.as_os_str() != "-" {
        back_up(source, file)?;
        eprintln!("backed up {} to {}", source.display(), file.display());
    } else if io::stdout().is_terminal() {
        return Err("a terminal would garble the backup; redirect it, and drop Docker's -t".into());
    } else {
        keep_output_private()?;
        back_up_to_stream(source, io::stdout().lock())?;
        eprintln!("backed up {} to standard output", source.display());
    }
    Ok(ExitCode::SUCCESS)
}

/// A backup holds live seeds, and the file that a shell makes for `>` is readable by everyone.
fn keep_output_private() -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::fd::AsFd;
        use std::os::unix::fs::PermissionsExt;
        let output = std::fs::File::from(io::stdout().as_fd().try_clone_to_owned()?);
        if output.metadata()?.is_file() {
            output.set_permissions(PermissionsExt::from_mode(0o600))?;
        }
    }
    Ok(())
}
