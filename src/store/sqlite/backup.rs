//! A copy of a database that may be in use.

use std::fs::{self, File};
use std::path::Path;

use super::{check_format, private_file, readers, with_suffix};
use crate::store::StoreError;

/// Writes one consistent snapshot to `target`, which appears whole or not at all.
pub fn back_up(source: &Path, target: &Path) -> Result<(), StoreError> {
    let about = |path: &Path, cause: &dyn std::fmt::Display| {
        StoreError::unavailable(format_args!("{}: {cause}", path.display()))
    };
    if target.exists() {
        return Err(about(target, &"the file exists; choose a new name"));
    }
    let connection = readers::connect(source).map_err(|error| about(source, &error))?;
    check_format(&connection).map_err(|error| about(source, &error))?;

    let partial = with_suffix(target, ".partial");
    let name = partial.to_str().ok_or_else(|| about(target, &"the name is not UTF-8"))?;
    let file =
        private_file().create_new(true).open(&partial).map_err(|error| about(&partial, &error))?;
    let copy = || -> Result<(), Box<dyn std::error::Error>> {
        connection.execute("VACUUM INTO ?", [name])?;
        file.sync_all()?;
        fs::rename(&partial, target)?;
        if cfg!(unix) {
            File::open(target.canonicalize()?.with_file_name("."))?.sync_all()?;
        }
        Ok(())
    };
    copy().map_err(|error| {
        // The cause of the failure matters more than a failure to tidy up.
        let _ = fs::remove_file(&partial);
        about(target, &error)
    })
}
