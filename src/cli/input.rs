//! Files as editors and shells save them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Failure;
use crate::wire::json::{self, Blank};
use crate::wire::level::{Level, NewGame};

/// Far more than any board or level needs.
const MAX_SMALL_FILE_BYTES: u64 = 1 << 20;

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

/// Reads a level as `POST /games` takes it.
pub fn read_level(path: &Path) -> Result<Level, Failure> {
    let text = read_small(path)?;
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
