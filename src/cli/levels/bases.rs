//! The version that each file of a folder was edited from, without which an edit would hide that the file is stale.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::cli::output::Replacement;
use crate::cli::{Failure, input};

const FILE: &str = ".match3-pulled";

/// A `level_hash` for each server's URL and level's name.
pub type Bases = BTreeMap<String, BTreeMap<String, String>>;

/// The folder that was pulled into, when `path` is only a part of it. Otherwise `path` itself.
pub fn root(path: &Path) -> PathBuf {
    let full = path.canonicalize().unwrap_or_default();
    full.ancestors().find(|folder| folder.join(FILE).exists()).unwrap_or(path).into()
}

/// A folder that was never pulled into has no bases.
pub fn read(folder: &Path) -> Result<Bases, Failure> {
    let path = folder.join(FILE);
    let text = if path.exists() { std::fs::read(&path)? } else { "{}".into() };
    serde_json::from_slice(&text)
        .map_err(|error| input::about(&path, format!("{error}; delete this file, and pull again")))
}

pub fn write(folder: &Path, bases: &Bases) -> Result<(), Failure> {
    Replacement::of(&folder.join(FILE))?.write(&(serde_json::to_string_pretty(bases)? + "\n"))
}
