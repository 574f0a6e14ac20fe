//! The files beside a database.

use std::fmt::Display;
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use crate::server::store::StoreError;

pub fn about(path: &Path, cause: impl Display) -> StoreError {
    StoreError::unavailable(format_args!("{}: {cause}", path.display()))
}

pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Opens a file that only its owner may read: the database holds live seeds.
fn private_file() -> OpenOptions {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true);
    options
}

pub fn open_or_create(path: &Path) -> Result<File, StoreError> {
    private_file().create(true).truncate(false).open(path).map_err(|error| match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => StoreError::unavailable(error),
        _ => {
            StoreError::unavailable(format_args!("{error}; its folder must exist and be writable"))
        }
    })
}

/// The lock lasts until the file is dropped, or the process ends.
pub fn lock(path: &Path, if_held: &str) -> Result<File, StoreError> {
    let file = open_or_create(path)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(StoreError::unavailable(if_held)),
        Err(TryLockError::Error(error)) => Err(StoreError::unavailable(error)),
    }
}

/// A new file, which is removed unless it is published.
pub struct Draft {
    pub path: PathBuf,
    pub file: File,
}

impl Draft {
    pub fn create(path: PathBuf) -> Result<Self, StoreError> {
        let file = private_file().create_new(true).open(&path);
        Ok(Self { file: file.map_err(|error| about(&path, error))?, path })
    }

    /// Gives it its name, for good.
    pub fn publish(self, name: &Path) -> io::Result<()> {
        self.file.sync_all()?;
        fs::rename(&self.path, name)?;
        if cfg!(unix) {
            File::open(name.canonicalize()?.with_file_name("."))?.sync_all()?;
        }
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        // It is gone if it was published. If not, the cause matters more than a failure to tidy up.
        let _ = fs::remove_file(&self.path);
    }
}
