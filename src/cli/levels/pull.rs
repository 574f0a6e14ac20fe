//! `match3 levels pull`

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde::Deserialize;

use super::bases::Bases;
use super::{Local, Stored};
use crate::cli::client::{Client, Server};
use crate::cli::output::{Printer, Replacement};
use crate::cli::{Failure, input};
use crate::server::catalogue::check_level_name;
use crate::wire::json;
use crate::wire::level::LevelJson;

const KEPT: &str = "kept";

#[derive(clap::Args)]
pub struct Arguments {
    folder: PathBuf,
    #[command(flatten)]
    server: Server,
}

#[derive(Deserialize)]
struct Listed {
    name: String,
}

pub fn run(Arguments { folder, server }: &Arguments) -> Result<ExitCode, Failure> {
    let client = Client::new(server)?;
    let (names, mut bases, mut any_kept) = (names(&client)?, Bases::new(&client.url), false);
    std::fs::create_dir_all(folder).map_err(|cause| input::about(folder, cause))?;
    let files = input::level_files(folder)?.into_iter();
    let mut files: HashMap<_, _> = files.map(|file| (input::level_name(&file), file)).collect();
    let pulled = names.into_iter().try_for_each(|name| {
        let Some(newest) = Stored::newest(&client, &name)? else { return Ok(()) };
        let file = files.remove(&name).unwrap_or_else(|| folder.join(format!("{name}.json")));
        let outcome = update(&client, &mut bases, &file, newest.body())?;
        any_kept |= outcome == KEPT;
        let hash = &newest.body().level_hash;
        Ok::<_, Failure>(writeln!(Printer(io::stdout()), "{hash} {outcome:9} {name}")?)
    });
    bases.write()?;
    pulled.map(|()| ExitCode::from(u8::from(any_kept)))
}

/// Writes the newest version over its file, unless that would lose work. Returns the word to print.
fn update(
    client: &Client,
    bases: &mut Bases,
    file: &Path,
    newest: &Stored,
) -> Result<&'static str, Failure> {
    let (latest, base) = (newest.stamp()?, bases.get(file)?);
    let own = Local::read(file).ok().map(|local| local.stamp);
    let is_on_the_server = match &own {
        Some(own) if base.as_ref() == Some(own) => true,
        Some(own) if newest.replaced(&own.level_hash) => {
            let path = format!("/levels/{}?level_hash={}", input::level_name(file), own.level_hash);
            own.is_within(&client.get::<Stored>(&path)?.body().stamp()?)
        }
        Some(own) => base.is_none() && own.is_within(&latest),
        None => !file.exists(),
    };
    let outcome = if own.as_ref() == Some(&latest) {
        "unchanged"
    } else if is_on_the_server {
        let level: LevelJson = json::parse_loosely(newest.level.get().as_bytes())?;
        Replacement::of(file)?.write(&(serde_json::to_string_pretty(&level)? + "\n"))?;
        "changed"
    } else if base.map_or(own.is_some_and(|own| latest.is_within(&own)), |base| base == latest) {
        "edited"
    } else {
        // The file's base stays as it is, so that a push still refuses it.
        let why = "has edits or comments that the server lacks; move it away, and pull again";
        eprintln!("{}", input::about(file, why));
        return Ok(KEPT);
    };
    bases.set(file, &latest).map(|()| outcome)
}

/// Every name in the catalogue, with 9 before 10.
fn names(client: &Client) -> Result<Vec<String>, Failure> {
    let mut names = Vec::new();
    client.pages("/levels", &[], |levels| {
        for level in levels {
            let Listed { name } = serde_json::from_str(level.get())?;
            // The name becomes a path.
            check_level_name("name", &name)?;
            names.push(name);
        }
        let too_many = || format!("a folder holds at most {} levels", input::MAX_FILES).into();
        (names.len() <= input::MAX_FILES).then_some(()).ok_or_else(too_many)
    })?;
    alphanumeric_sort::sort_str_slice(&mut names);
    Ok(names)
}
