//! Files as editors and shells save them.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;

use super::Failure;
use crate::wire::json::{self, Blank};
use crate::wire::level::{Level, NewGame};

/// Far more than any board or level needs.
const MAX_SMALL_FILE_BYTES: u64 = 1 << 20;
pub const MAX_FILES: usize = 100_000;
const MAX_FOLDER_DEPTH: usize = 16;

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

/// Unpacks gzip, drops a byte-order mark, and converts UTF-16, which is what PowerShell's `>` writes.
pub fn decoded(file: impl Read + Send + 'static) -> io::Result<impl Read + Send> {
    let mut file = BufReader::new(file);
    let is_gzip = file.fill_buf()?.starts_with(&[0x1F]);
    let plain: Box<dyn Read + Send> =
        if is_gzip { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) };
    Ok(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(plain))
}

pub fn read_small(path: &Path) -> Result<String, Failure> {
    let read = || -> Result<String, Failure> {
        let mut bytes = Vec::new();
        decoded(open(path)?)?.take(MAX_SMALL_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MAX_SMALL_FILE_BYTES {
            return Err(
                format!("the file is over the limit of {MAX_SMALL_FILE_BYTES} bytes").into()
            );
        }
        Ok(String::from_utf8(bytes).map_err(|_| "the file is not UTF-8 text; save it as that")?)
    };
    read().map_err(|cause| about(path, cause))
}

/// A level's name is its file's, whichever subfolder that is in, so moving the file keeps the level's statistics.
pub fn level_name(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// The `.json` files in a folder and its subfolders, in the order of their paths, with 9 before 10.
/// Hidden files and folders are left out: macOS, git and editors put their own beside a user's.
pub fn level_files(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let (mut files, mut folders, mut seen) = (Vec::new(), vec![(folder.to_owned(), 0)], 0);
    while let Some((parent, depth)) = folders.pop() {
        for entry in parent.read_dir().map_err(|cause| about(&parent, cause))? {
            let path = entry.map_err(|cause| about(&parent, cause))?.path();
            seen += 1;
            if seen > MAX_FILES || depth > MAX_FOLDER_DEPTH {
                let limit = format!("{MAX_FILES} files, in folders {MAX_FOLDER_DEPTH} deep");
                return Err(about(&parent, format!("is over the limit of {limit}")));
            } else if level_name(&path).starts_with('.') {
                continue;
            } else if path.is_dir() {
                folders.push((path, depth + 1));
            } else if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("json")) {
                files.push(path);
            }
        }
    }
    alphanumeric_sort::sort_path_slice(&mut files);
    let mut names = HashMap::new();
    for file in &files {
        if let Some(other) = names.insert(level_name(file), file) {
            let (file, level) = (name(file), level_name(file));
            return Err(about(
                other,
                format!("this and {file} are both the level {level}; rename one"),
            ));
        }
    }
    Ok(files)
}

/// The given paths, with each folder replaced by the levels in it.
pub fn level_paths(given: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    let files = |path: &PathBuf| {
        let is_folder = path.is_dir() && !is_standard_input(path);
        let files = if is_folder { level_files(path)? } else { vec![path.clone()] };
        if files.is_empty() { Err(about(path, "has no .json file")) } else { Ok(files) }
    };
    Ok(given.iter().map(files).collect::<Result<Vec<_>, _>>()?.concat())
}

pub struct LevelFile {
    pub path: PathBuf,
    /// The path below the folder that was given, or else the file's name.
    pub relative: PathBuf,
    pub text: String,
    pub level: Level,
}

pub fn read_levels(given: &[PathBuf]) -> Result<Vec<LevelFile>, Failure> {
    let read = |path: PathBuf| {
        let text = read_small(&path)?;
        let below =
            given.iter().filter(|&one| *one != path).find_map(|one| path.strip_prefix(one).ok());
        let relative = below.map_or(path.file_name().unwrap_or_default(), Path::as_os_str).into();
        Ok(LevelFile { level: level_in(&text, &path)?, path, relative, text })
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
            "note: {}",
            about(path, "its seed is not used, since each game gets one of its own")
        );
    }
    Level::accept(new.take_level()).map_err(|error| about(path, error))
}

/// An error that names the file which caused it.
pub fn about(path: &Path, cause: impl std::fmt::Display) -> Failure {
    format!("{}: {cause}", name(path)).into()
}
