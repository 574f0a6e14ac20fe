//! What a command writes: lines for a terminal, and whole files.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::{Failure, input};

/// Prints lines that may hold users' text. Each `writeln!` is one line, whose control characters are
/// [`escaped`], so that a name can neither command the terminal nor forge a line.
pub struct Printer<W>(pub W);

impl<W: Write> Printer<W> {
    /// The method that `writeln!` calls.
    pub fn write_fmt(&mut self, line: fmt::Arguments<'_>) -> io::Result<()> {
        let line = line.to_string();
        let line = escaped(line.strip_suffix('\n').unwrap_or(&line), &[]) + "\n";
        self.0.write_all(line.as_bytes())
    }
}

/// Writes each control character that is not in `kept` as JSON does, such as `\u001b`. A line of
/// JSON therefore keeps its value.
pub fn escaped(text: &str, kept: &[char]) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        // Unicode's own line breaks, and the marks that reorder the text after them.
        let moves_text = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if (character.is_control() || moves_text) && !kept.contains(&character) {
            escaped += &format!("\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// A file that will be replaced in one step, and is whole until then. Make it before the work, so
/// that a bad path fails at once.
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
        self.write_with(|file| file.write_all(text.as_bytes()))
    }

    pub fn write_with(
        self,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let draft = self.draft();
        let written = File::create(&draft)
            .map(BufWriter::new)
            .and_then(|mut file| write(&mut file).and_then(|()| file.into_inner()?.sync_all()))
            .and_then(|()| fs::rename(&draft, &self.path));
        written.map_err(|cause| {
            let _ = fs::remove_file(&draft);
            input::about(&self.path, format!("cannot be written: {cause}"))
        })
    }
}
