//! `match3 levels`: keeps a folder of levels and a server's catalogue in step.

mod bases;
mod pull;
mod push;

use std::path::Path;
use std::process::ExitCode;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use ureq::http::Response;

use super::client::{Client, Refusal};
use super::{Failure, input};
use crate::server::catalogue::keep_comments;
use crate::wire::hash::Hash;
use crate::wire::json;
use crate::wire::level::{Level, Notes};

#[derive(clap::Subcommand)]
pub enum Action {
    /// Store each NAME.json in a folder or its subfolders as the newest version of NAME. Nothing is sent if any is refused
    Push(push::Arguments),
    /// Write each level's newest version to its NAME.json. Exits 1 if a file is kept, since it holds work that would be lost
    Pull(pull::Arguments),
}

pub fn run(action: &Action) -> Result<ExitCode, Failure> {
    match action {
        Action::Push(arguments) => push::run(arguments),
        Action::Pull(arguments) => pull::run(arguments),
    }
}

/// Tells any two saves of a level apart. A `level_hash` alone does not, since it leaves out `meta`.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Stamp {
    level_hash: String,
    /// A hash of its `meta` and `$schema`, if it has either.
    notes: Option<String>,
}

impl Stamp {
    fn new(level_hash: String, notes: &Notes) -> Self {
        let notes = (!notes.is_empty()).then(|| Hash::of(json::write(notes)).to_string());
        Self { level_hash, notes }
    }

    /// Whether `other` has all that this has, so that nothing is lost if it takes this one's place.
    fn is_within(&self, other: &Self) -> bool {
        self.level_hash == other.level_hash && (self.notes.is_none() || self.notes == other.notes)
    }
}

/// A file's level as the catalogue would keep it, with its comments among its notes.
struct Local {
    level: Level,
    notes: Notes,
    stamp: Stamp,
}

impl Local {
    fn read(file: &Path) -> Result<Self, Failure> {
        let level = input::read_level(file)?;
        let mut notes = level.notes().clone();
        keep_comments(&mut notes, &input::read_small(file)?)
            .map_err(|error| input::about(file, error))?;
        Ok(Self { stamp: Stamp::new(level.hash(), &notes), level, notes })
    }
}

/// One version of a name, as the server gives it.
#[derive(Deserialize)]
struct Stored {
    level_hash: String,
    level: Box<RawValue>,
    versions: Vec<Version>,
}

#[derive(Deserialize)]
struct Version {
    level_hash: String,
}

impl Stored {
    fn newest(client: &Client, name: &str) -> Result<Option<Response<Self>>, Failure> {
        match client.get(&format!("/levels/{name}")) {
            Err(failure) if Refusal::is(&failure, "level_not_found") => Ok(None),
            answer => answer.map(Some),
        }
    }

    fn stamp(&self) -> Result<Stamp, Failure> {
        Ok(Stamp::new(self.level_hash.clone(), &serde_json::from_str(self.level.get())?))
    }

    /// Whether `hash` is that of another version of the name.
    fn replaced(&self, hash: &str) -> bool {
        hash != self.level_hash && self.versions.iter().any(|version| version.level_hash == hash)
    }
}
