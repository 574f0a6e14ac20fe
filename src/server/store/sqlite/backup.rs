//! A copy of a database that may be in use.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use rusqlite::Connection;

use super::files::{Draft, about, lock, with_suffix};
use super::{check_format, readers};
use crate::server::store::StoreError;

/// Writes one consistent snapshot to `target`, which appears whole or not at all.
pub fn back_up(source: &Path, target: &Path) -> Result<(), StoreError> {
    if target.exists() {
        return Err(about(target, "the file exists; choose a new name"));
    }
    let connection = connect(source)?;
    let draft = Draft::create(with_suffix(target, ".partial"))?;
    snapshot(&connection, &draft)?;
    draft.publish(target).map_err(|error| about(target, error))
}

/// Sends one consistent snapshot. SQLite can only write one to a file, so it stops beside the database.
pub fn back_up_to_stream(source: &Path, mut stream: impl Write) -> Result<(), StoreError> {
    let connection = connect(source)?;
    let _alone = lock(&with_suffix(source, ".backup.lock"), "another backup is running")
        .map_err(|error| about(source, error))?;
    let path = with_suffix(source, ".backup.partial");
    // A backup that was killed may have left it, where there may be no `rm`.
    let _ = fs::remove_file(&path);
    let draft = Draft::create(path)?;
    snapshot(&connection, &draft)?;
    File::open(&draft.path)
        .and_then(|mut copy| io::copy(&mut copy, &mut stream))
        .and_then(|_| stream.flush())
        .map_err(|error| StoreError::unavailable(format_args!("the backup is cut short: {error}")))
}

fn connect(source: &Path) -> Result<Connection, StoreError> {
    let connect = || {
        let connection = readers::connect(source)?;
        check_format(&connection).map(|_| connection)
    };
    connect().map_err(|error| about(source, error))
}

fn snapshot(connection: &Connection, Draft { path, .. }: &Draft) -> Result<(), StoreError> {
    let name = path.to_str().ok_or_else(|| about(path, "the name is not UTF-8"))?;
    let copied = connection.execute("VACUUM INTO ?", [name]);
    copied.map(drop).map_err(|error| about(path, StoreError::from(error)))
}
