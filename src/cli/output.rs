//! Files that a command writes.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::{Failure, input};

/// Is made before the work, so that a bad path fails at once. The file that it replaces is whole until then.
pub struct Replacement {
    path: PathBuf,
}

impl Replacement {
    pub fn of(path: &Path) -> Result<Self, Failure> {
        if path.is_dir() {
            return Err(input::about(path, "is a folder; give the file to write"));
        }
        let replacement = Self { path: path.into() };
        let draft = replacement.draft();
        File::create(&draft)
            .and_then(|_| fs::remove_file(&draft))
            .map_err(|cause| input::about(path, format!("cannot be written: {cause}")))?;
        Ok(replacement)
    }

    fn draft(&self) -> PathBuf {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        self.path.with_file_name(format!(".{name}.{}", std::process::id()))
    }

    pub fn write(self, text: &str) -> Result<(), Failure> {
        let draft = self.draft();
        let written = File::create(&draft)
            .and_then(|mut file| file.write_all(text.as_bytes()).and_then(|()| file.sync_all()))
            .and_then(|()| fs::rename(&draft, &self.path));
        written.map_err(|cause| {
            let _ = fs::remove_file(&draft);
            input::about(&self.path, format!("cannot be written: {cause}"))
        })
    }
}
