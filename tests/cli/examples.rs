//! The example levels, for the lab's commands.

use std::fs;
use std::path::{Path, PathBuf};

use crate::run::Folder;

/// The first twenty with goals, which are enough for a test that plays thousands of games on each.
pub fn with_goals() -> Vec<(String, String)> {
    all_with_goals()[..20].to_vec()
}

/// Each of those with goals: its name and its text.
pub fn all_with_goals() -> Vec<(String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/levels");
    let mut paths = Vec::from_iter(folder.read_dir().unwrap().map(|entry| entry.unwrap().path()));
    paths.retain(|path| path.extension().is_some_and(|end| end == "json"));
    paths.sort();
    let read = |path: PathBuf| {
        (path.file_name().unwrap().to_str().unwrap().to_owned(), fs::read_to_string(path).unwrap())
    };
    paths.into_iter().map(read).filter(|(_, text)| text.contains("\"goals\"")).collect()
}

/// A folder with these in its folder `levels`.
pub fn folder_of<'a>(levels: impl IntoIterator<Item = &'a (String, String)>) -> Folder {
    let add = |folder: Folder, (name, text): &(String, String)| {
        folder.with(&format!("levels/{name}"), text)
    };
    levels.into_iter().fold(Folder::new(), add)
}
