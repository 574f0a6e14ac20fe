//! Putting a backup in a database's place.

use std::error::Error;
use std::fs;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use rusqlite::Connection;

use super::files::{Draft, about, with_suffix};
use super::{check_format, claim, is_foreign};
use crate::server::store::StoreError;

/// Replaces the database, but only once the whole of `backup` has arrived and been checked.
pub fn restore(backup: impl Read, database: &Path) -> Result<(), StoreError> {
    let _keeps_servers_out = claim(database).map_err(|error| about(database, error))?;
    replace(backup, database).map_err(|error| about(database, format!("not restored: {error}")))
}

/// Whether some of what this database holds is in another file, which a copy would leave behind.
pub fn has_log(database: &Path) -> bool {
    with_suffix(database, "-wal").metadata().is_ok_and(|log| log.len() > 0)
}

fn replace(mut backup: impl Read, database: &Path) -> Result<(), Box<dyn Error>> {
    // A link must go on leading to the database.
    let database = database.canonicalize()?;
    let path = with_suffix(&database, ".restore.partial");
    // A restore that was killed may have left them.
    remove(&path, &["", "-wal", "-shm"])?;
    let mut draft = Draft::create(path)?;
    let length = io::copy(&mut backup, &mut draft.file)?;
    check(&draft.path, length).map_err(|cause| format!("the backup cannot be used: {cause}"))?;

    // Closing it folds its log in, so a crash just below leaves it whole. It may be too damaged to open.
    if Connection::open(&database).and_then(|old| is_foreign(&old)).unwrap_or(false) {
        return Err("this database belongs to another program".into());
    }
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // For root, who may be restoring the file of the server's user. Others may not give files away.
        let old = database.metadata()?;
        let _ = fchown(&draft.file, Some(old.uid()), Some(old.gid()));
    }
    remove(&database, &["-wal", "-shm", "-journal"])?;
    Ok(draft.publish(&database)?)
}

fn check(path: &Path, length: u64) -> Result<(), Box<dyn Error>> {
    let connection = Connection::open(path)?;
    // A container may have no writable folder for temporary files.
    connection.pragma_update(None, "temp_store", "MEMORY")?;
    if check_format(&connection)? == 0 {
        return Err("it is empty".into());
    }
    let sql = "SELECT page_count * page_size, integrity_check
        FROM pragma_page_count, pragma_page_size, pragma_integrity_check(1)";
    let (whole, finding) = connection.query_row(sql, [], |row| <(i64, String)>::try_from(row))?;
    match finding.as_str() {
        _ if length < whole.unsigned_abs() => Err("it is cut short".into()),
        "ok" => Ok(()),
        _ => Err(format!("it is damaged: {finding}").into()),
    }
}

fn remove(path: &Path, suffixes: &[&str]) -> io::Result<()> {
    suffixes.iter().try_for_each(|suffix| match fs::remove_file(with_suffix(path, suffix)) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed,
    })
}
