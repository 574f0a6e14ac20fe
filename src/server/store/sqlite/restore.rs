//! Putting a backup in a database's place.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use rusqlite::Connection;

use super::files::{Draft, with_suffix};
use super::{check_format, claim, is_foreign, open};
use crate::server::store::{Store, StoreError, Writer};

type Failure = Box<dyn Error + Send + Sync>;

/// A backup that has arrived whole beside a database. The database stays in place until [`Self::finish`].
pub struct Restore {
    database: PathBuf,
    draft: Draft,
    /// Whether the backup is from before erasures were recorded, so that some may not carry over.
    pub predates_erasures: bool,
    /// Keeps servers out meanwhile.
    claim: File,
}

impl Restore {
    pub fn begin(mut backup: impl Read, database: &Path) -> Result<Self, Failure> {
        let claim = claim(database)?;
        // A link must go on leading to the database.
        let database = database.canonicalize()?;
        let path = with_suffix(&database, ".restore.partial");
        // A restore that was killed may have left these files.
        remove(&path, &["", "-wal", "-shm"])?;
        let mut draft = Draft::create(path)?;
        let length = io::copy(&mut backup, &mut draft.file)?;
        let format = check(&draft.path, length)
            .map_err(|cause| format!("the backup cannot be used: {cause}"))?;
        // The database may be too damaged to open, which is no reason to refuse.
        if Connection::open(&database).and_then(|old| is_foreign(&old)).unwrap_or(false) {
            return Err("this database belongs to another program".into());
        }
        Ok(Self { database, draft, predates_erasures: format < 3, claim })
    }

    pub async fn open_backup(&self) -> Result<(Store, Writer), StoreError> {
        self.open(&self.draft.path).await
    }

    /// Opens the database that is being replaced, if there is one.
    pub async fn open_old(&self) -> Option<Result<(Store, Writer), StoreError>> {
        if self.has_old() { Some(self.open(&self.database).await) } else { None }
    }

    async fn open(&self, path: &Path) -> Result<(Store, Writer), StoreError> {
        open(path, self.claim.try_clone().map_err(StoreError::unavailable)?, 1).await
    }

    fn has_old(&self) -> bool {
        self.database.metadata().is_ok_and(|old| old.len() > 0)
    }

    /// Puts the backup in place, once both stores are closed. Returns the old database's new name.
    pub fn finish(self) -> Result<Option<PathBuf>, Failure> {
        if has_log(&self.draft.path) {
            return Err("the changes to the backup are not all in its file".into());
        }
        remove(&self.draft.path, &["-wal", "-shm"])?;
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Root may be restoring the file of the server's user. Others may not give files away.
            let old = self.database.metadata()?;
            let _ = fchown(&self.draft.file, Some(old.uid()), Some(old.gid()));
        }
        let now = jiff::Timestamp::now().strftime("%Y%m%dT%H%M%S%.3fZ");
        let kept = self.has_old().then(|| with_suffix(&self.database, &format!(".replaced-{now}")));
        if let Some(kept) = &kept {
            // With a rename, a crash here would leave no database, and a server would start an empty one.
            fs::hard_link(&self.database, kept)?;
            if has_log(&self.database) {
                fs::rename(with_suffix(&self.database, "-wal"), with_suffix(kept, "-wal"))?;
            }
        }
        remove(&self.database, &["-wal", "-shm", "-journal"])?;
        self.draft.publish(&self.database)?;
        Ok(kept)
    }
}

/// Whether some of what this database holds is in another file, which a copy would leave behind.
pub fn has_log(database: &Path) -> bool {
    with_suffix(database, "-wal").metadata().is_ok_and(|log| log.len() > 0)
}

/// Returns the format of a backup that is whole.
fn check(path: &Path, length: u64) -> Result<usize, Failure> {
    let connection = Connection::open(path)?;
    // A container may have no writable folder for temporary files.
    connection.pragma_update(None, "temp_store", "MEMORY")?;
    let format = check_format(&connection)?;
    if format == 0 {
        return Err("it is empty".into());
    }
    let sql = "SELECT page_count * page_size, integrity_check
        FROM pragma_page_count, pragma_page_size, pragma_integrity_check(1)";
    let (whole, finding) = connection.query_row(sql, [], |row| <(i64, String)>::try_from(row))?;
    match finding.as_str() {
        _ if length < whole.unsigned_abs() => Err("it is cut short".into()),
        "ok" => Ok(format),
        _ => Err(format!("it is damaged: {finding}").into()),
    }
}

fn remove(path: &Path, suffixes: &[&str]) -> io::Result<()> {
    suffixes.iter().try_for_each(|suffix| match fs::remove_file(with_suffix(path, suffix)) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed,
    })
}
