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

/// Syncs a database's write-ahead log. A process that was killed between a commit's write and its sync
/// leaves that commit readable but not on disk, and a retry would be told that it had landed.
pub fn sync_log(database: &Path) -> io::Result<()> {
    let Some(database) = database.canonicalize().ok() else { return Ok(()) };
    match private_file().open(with_suffix(&database, "-wal")) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        log => log?.sync_all().and_then(|()| sync_folder_of(&database)),
    }
}

fn sync_folder_of(file: &Path) -> io::Result<()> {
    if cfg!(unix) {
        File::open(file.canonicalize()?.with_file_name("."))?.sync_all()
    } else {
        Ok(())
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

    /// Renames the file, and returns once that is on disk.
    pub fn publish(self, name: &Path) -> io::Result<()> {
        self.file.sync_all()?;
        fs::rename(&self.path, name)?;
        sync_folder_of(name)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        // A published file is no longer here. Otherwise, the first error matters more than this one.
        let _ = fs::remove_file(&self.path);
    }
}
