//! Files as editors and shells save them.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Failure;
use crate::wire::json::{self, Blank};
use crate::wire::level::{Level, NewGame};

/// Far more than any board or level needs.
const MAX_SMALL_FILE_BYTES: u64 = 1 << 20;
const MAX_FILES: usize = 100_000;

pub fn is_standard_input(path: &Path) -> bool {
    path == "-"
}

pub fn name(path: &Path) -> String {
    if is_standard_input(path) { "standard input".into() } else { path.display().to_string() }
}

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    Ok(if is_standard_input(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// Drops a byte-order mark, and converts UTF-16, which is what PowerShell's `>` writes.
pub fn as_utf8(raw: impl Read + Send) -> impl Read + Send {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(raw)
}

pub fn read_small(path: &Path) -> Result<String, Failure> {
    let read = || -> Result<String, Failure> {
        let mut bytes = Vec::new();
        as_utf8(open(path)?).take(MAX_SMALL_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MAX_SMALL_FILE_BYTES {
            return Err(
                format!("the file is over the limit of {MAX_SMALL_FILE_BYTES} bytes").into()
            );
        }
        Ok(String::from_utf8(bytes).map_err(|_| "the file is not UTF-8 text; save it as that")?)
    };
    read().map_err(|cause| about(path, cause))
}

/// In the order of their names, with 9 before 10. Hidden files are left out: macOS and editors put their own beside those of a user.
pub fn level_files(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let mut files = Vec::new();
    for entry in folder.read_dir().map_err(|cause| about(folder, cause))? {
        let entry = entry.map_err(|cause| about(folder, cause))?;
        let name = entry.file_name().to_string_lossy().to_ascii_lowercase();
        if name.ends_with(".json") && !name.starts_with('.') {
            files.push(entry.path());
        }
        if files.len() > MAX_FILES {
            return Err(about(folder, format!("has over {MAX_FILES} levels, which is the limit")));
        }
    }
    alphanumeric_sort::sort_path_slice(&mut files);
    if files.is_empty() { Err(about(folder, "has no .json file")) } else { Ok(files) }
}

/// A folder stands for the levels in it.
pub fn level_paths(given: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    let files = |path: &PathBuf| {
        let is_folder = path.is_dir() && !is_standard_input(path);
        if is_folder { level_files(path) } else { Ok(vec![path.clone()]) }
    };
    Ok(given.iter().map(files).collect::<Result<Vec<_>, _>>()?.concat())
}

pub struct LevelFile {
    pub path: PathBuf,
    pub text: String,
    pub level: Level,
}

pub fn read_levels(given: &[PathBuf]) -> Result<Vec<LevelFile>, Failure> {
    let read = |path: PathBuf| {
        let text = read_small(&path)?;
        Ok(LevelFile { level: level_in(&text, &path)?, path, text })
    };
    level_paths(given)?.into_iter().map(read).collect()
}

/// Reads a level as `POST /games` takes it.
pub fn read_level(path: &Path) -> Result<Level, Failure> {
    level_in(&read_small(path)?, path)
}

fn level_in(text: &str, path: &Path) -> Result<Level, Failure> {
    // A server reads an empty body as the default level, but an empty file is a mistake.
    if text.trim().is_empty() {
        return Err(about(path, "the file is empty; the simplest level is {}"));
    }
    let mut new: NewGame = json::parse_loosely(&json::as_typed(text.as_bytes()))
        .map_err(|error| about(path, error))?;
    if !new.level.is_blank() {
        return Err(about(
            path,
            "level: names a level of the catalogue; this needs the level itself",
        ));
    }
    if !new.seed.is_blank() {
        eprintln!(
            "note: {}: its seed is not used, since each game gets one of its own",
            name(path)
        );
    }
    Level::accept(new.take_level()).map_err(|error| about(path, error))
}

pub fn about(path: &Path, cause: impl std::fmt::Display) -> Failure {
    format!("{}: {cause}", name(path)).into()
}
