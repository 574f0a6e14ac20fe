//! The version that each file was edited from. Without it, an edit would hide that a file is stale.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};

use super::Stamp;
use crate::cli::output::Replacement;
use crate::cli::{Failure, input};

/// Each folder has its own, so it makes no difference how much of a tree is pushed at once.
const FILE: &str = ".match3-pulled";

/// The content of one such file: a stamp for each server's URL and level's name.
type Record = BTreeMap<String, BTreeMap<String, Stamp>>;

/// The bases of files for one server.
pub struct Bases {
    url: String,
    records: BTreeMap<PathBuf, Record>,
}

impl Bases {
    pub fn new(url: &str) -> Self {
        Self { url: url.into(), records: BTreeMap::new() }
    }

    /// Gives nothing for a file that was never pulled from the server or pushed to it.
    pub fn get(&mut self, file: &Path) -> Result<Option<Stamp>, Failure> {
        Ok(self.beside(file)?.get(&input::level_name(file)).cloned())
    }

    pub fn set(&mut self, file: &Path, stamp: &Stamp) -> Result<(), Failure> {
        self.beside(file)?.insert(input::level_name(file), stamp.clone());
        Ok(())
    }

    fn beside(&mut self, file: &Path) -> Result<&mut BTreeMap<String, Stamp>, Failure> {
        let record = match self.records.entry(file.with_file_name(FILE)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let path = new.key();
                let text = if path.exists() { std::fs::read(path)? } else { "{}".into() };
                let record = serde_json::from_slice(&text).map_err(|error| {
                    input::about(path, format!("{error}; delete this file, and pull again"))
                })?;
                new.insert(record)
            }
        };
        Ok(record.entry(self.url.clone()).or_default())
    }

    pub fn write(&self) -> Result<(), Failure> {
        self.records.iter().try_for_each(|(path, record)| {
            Replacement::of(path)?.write(&(serde_json::to_string_pretty(record)? + "\n"))
        })
    }
}
