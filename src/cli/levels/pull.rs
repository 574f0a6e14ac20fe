//! `match3 levels pull`

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use serde::Deserialize;

use super::{Newest, bases};
use crate::cli::client::{Client, Server};
use crate::cli::output::{Printer, Replacement};
use crate::cli::{Failure, input};
use crate::server::catalogue::check_level_name;
use crate::wire::json;
use crate::wire::level::{Level, LevelJson};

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
    let (client, mut bases, mut any_kept) = (Client::new(server)?, bases::read(folder)?, false);
    let names = names(&client)?;
    std::fs::create_dir_all(folder).map_err(|cause| input::about(folder, cause))?;
    let files = input::level_files(folder)?.into_iter();
    let mut files: HashMap<_, _> = files.map(|file| (input::level_name(&file), file)).collect();
    let own = bases.entry(client.url.clone()).or_default();
    let pulled = names.into_iter().try_for_each(|name| {
        let Some(newest) = Newest::get(&client, &name)? else { return Ok(()) };
        let (newest, file) = (newest.into_body(), files.remove(&name));
        let file = file.unwrap_or_else(|| folder.join(format!("{name}.json")));
        let hash = input::read_level(&file).as_ref().map(Level::hash).unwrap_or_default();
        let (is_earlier, latest) = (newest.replaced(&hash), &newest.level_hash);
        let (outcome, base) = if hash == *latest {
            ("unchanged", latest)
        } else if !file.exists() || (is_earlier && !has_comments(&input::read_small(&file)?)) {
            let level: LevelJson = json::parse_loosely(newest.level.get().as_bytes())?;
            Replacement::of(&file)?.write(&(serde_json::to_string_pretty(&level)? + "\n"))?;
            ("changed", latest)
        } else if own.get(&name) == Some(latest) {
            ("edited", latest)
        } else {
            let why = "has edits or comments that the server lacks; move it away, and pull again";
            eprintln!("{}", input::about(&file, why));
            any_kept = true;
            ("kept", if is_earlier { &hash } else { own.get(&name).unwrap_or(latest) })
        };
        own.insert(name.clone(), base.clone());
        Ok::<_, Failure>(writeln!(Printer(io::stdout()), "{latest} {outcome:9} {name}")?)
    });
    bases::write(folder, &bases)?;
    pulled.map(|()| ExitCode::from(u8::from(any_kept)))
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

fn has_comments(text: &str) -> bool {
    let slashes = |text: &[u8]| text.iter().filter(|&&byte| byte == b'/').count();
    slashes(&json::as_typed(text.as_bytes())) < slashes(text.as_bytes())
}
