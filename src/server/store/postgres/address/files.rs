//! The files in which libpq looks for what an address leaves out.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

const MAX_FILE_BYTES: u64 = 1 << 20;

/// A file in the user's home, if it is there.
pub fn in_home(name: &str) -> Option<PathBuf> {
    Some(std::env::home_dir()?.join(name)).filter(|path| path.exists())
}

fn read(path: &Path) -> io::Result<String> {
    io::read_to_string(File::open(path)?.take(MAX_FILE_BYTES))
}

/// The `NAME=VALUE` lines under `[name]`, in the user's service file or else the system's.
pub fn service(name: &str) -> Result<Vec<(String, String)>, String> {
    let variable = |name| std::env::var_os(name).map(PathBuf::from);
    let users = variable("PGSERVICEFILE").or_else(|| in_home(".pg_service.conf"));
    let systems = variable("PGSYSCONFDIR").map(|folder| folder.join("pg_service.conf"));
    for path in users.into_iter().chain(systems) {
        let text = read(&path).map_err(|error| format!("{}: {error}", path.display()))?;
        let mut lines = text.lines().map(str::trim).filter(|line| !line.starts_with('#'));
        if lines.any(|line| line == format!("[{name}]")) {
            let section = lines.take_while(|line| !line.starts_with('['));
            let options = section.filter_map(|line| line.split_once('='));
            return Ok(options.map(|(name, value)| (name.into(), value.into())).collect());
        }
    }
    Err(format!("no service file defines the service {name:?}"))
}

/// The password in the first `HOST:PORT:DATABASE:USER:PASSWORD` line that matches.
pub fn password(path: &Path, wanted: [&str; 4]) -> Option<String> {
    read(path).ok()?.lines().find_map(|line| {
        let fields = fields(line);
        let matches = fields.iter().zip(wanted).all(|(field, part)| field == "*" || field == part);
        fields.into_iter().nth(wanted.len()).filter(|_| matches)
    })
}

fn fields(line: &str) -> Vec<String> {
    let (mut fields, mut field, mut characters) = (Vec::new(), String::new(), line.chars());
    while let Some(character) = characters.next() {
        match character {
            ':' => fields.push(std::mem::take(&mut field)),
            '\\' => field.push(characters.next().unwrap_or('\\')),
            _ => field.push(character),
        }
    }
    fields.push(field);
    fields
}
