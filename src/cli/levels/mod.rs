//! `match3 levels`: keeps a folder of levels and a server's catalogue in step.

mod bases;
mod pull;
mod push;

use std::process::ExitCode;

use serde::Deserialize;
use serde_json::value::RawValue;
use ureq::http::Response;

use super::Failure;
use super::client::{Client, Refusal};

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

/// A name's newest version, as the server gives it.
#[derive(Deserialize)]
struct Newest {
    level_hash: String,
    level: Box<RawValue>,
    versions: Vec<Version>,
}

#[derive(Deserialize)]
struct Version {
    level_hash: String,
}

impl Newest {
    fn get(client: &Client, name: &str) -> Result<Option<Response<Self>>, Failure> {
        match client.get(&format!("/levels/{name}")) {
            Err(failure) if Refusal::is(&failure, "level_not_found") => Ok(None),
            answer => answer.map(Some),
        }
    }

    /// Whether `hash` is that of an earlier version of the name.
    fn replaced(&self, hash: &str) -> bool {
        hash != self.level_hash && self.versions.iter().any(|version| version.level_hash == hash)
    }
}
