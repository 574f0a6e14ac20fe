//! `match3 levels push`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use ureq::http::Method;

use super::{Newest, Version, bases};
use crate::cli::client::{Client, Refusal, Server};
use crate::cli::{Failure, input};
use crate::lab::lint::check_goals;
use crate::server::catalogue::check_level_name;
use crate::wire::level::Level;

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder of levels, or one of its files
    folder: PathBuf,
    #[command(flatten)]
    server: Server,
    /// Push a file even if it is an earlier version, or the level has changed on the server since it was pulled
    #[arg(long)]
    force: bool,
    /// Show what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn run(Arguments { folder, server, force, dry_run }: &Arguments) -> Result<ExitCode, Failure> {
    let files = input::level_paths(std::slice::from_ref(folder))?;
    let levels = all_or_none(files.iter().map(|file| read(file)).collect())?;
    let root = bases::root(folder);
    let (client, mut bases) = (Client::new(server)?, bases::read(&root)?);

    // Every level is compared with the server's before any is sent.
    let mut plans = Vec::new();
    for (file, (name, level)) in files.iter().zip(&levels) {
        let Some(answer) = Newest::get(&client, name)? else {
            plans.push(Ok(Some(("If-None-Match", "*".to_owned()))));
            continue;
        };
        let (newest, base) = (answer.body(), bases.get(&client.url).and_then(|own| own.get(name)));
        let refuse = |why| Err(input::about(file, format!("{why}; pull, or push with --force")));
        plans.push(if newest.level_hash == level.hash() {
            Ok(None)
        } else if !force && newest.replaced(&level.hash()) {
            refuse("this is an earlier version than the server's")
        } else if !force && base.is_some_and(|base| newest.replaced(base)) {
            refuse("someone has changed this level on the server since it was pulled")
        } else {
            let etag = answer.headers().get("ETag").ok_or("the server sent no ETag; upgrade it")?;
            Ok(Some(("If-Match", etag.to_str()?.to_owned())))
        });
    }

    let plans = all_or_none(plans)?;
    let pushed =
        levels.iter().zip(plans).enumerate().try_for_each(|(done, ((name, level), plan))| {
            if let Some((header, etag)) = plan.as_ref().filter(|_| !dry_run) {
                put(&client, name, level, (header, etag)).map_err(|cause| {
                    format!("{name}: {cause}; {done} of {} levels are stored", levels.len())
                })?;
            }
            if let Some(own) = bases.get_mut(&client.url) {
                own.insert(name.clone(), level.hash());
            }
            let outcome = if plan.is_some() { "changed  " } else { "unchanged" };
            Ok::<_, Failure>(writeln!(io::stdout(), "{} {outcome} {name}", level.hash())?)
        });
    if *dry_run {
        eprintln!("note: this was a dry run, so nothing was stored");
    } else if bases.contains_key(&client.url) {
        bases::write(&root, &bases)?;
    }
    pushed.map(|()| ExitCode::SUCCESS)
}

fn read(file: &Path) -> Result<(String, Level), Failure> {
    let name = input::level_name(file);
    check_level_name("name", &name).map_err(|error| input::about(file, error))?;
    let level = input::read_level(file)?;
    check_goals(&level).map_err(|error| input::about(file, error))?;
    Ok((name, level))
}

/// Prints every failure, so that one run names all the files to mend.
fn all_or_none<T>(results: Vec<Result<T, Failure>>) -> Result<Vec<T>, Failure> {
    let all = results.len();
    let print = |result: Result<T, _>| result.inspect_err(|cause| eprintln!("{cause}")).ok();
    let good = Vec::from_iter(results.into_iter().filter_map(print));
    match all - good.len() {
        0 => Ok(good),
        bad => Err(format!("{bad} of {all} files are refused, so none was sent").into()),
    }
}

fn put(client: &Client, name: &str, level: &Level, condition: (&str, &str)) -> Result<(), Failure> {
    let path = format!("/levels/{name}");
    match client.send::<Version>(Method::PUT, &path, Some(condition), &level.to_json()) {
        // The change may be our own, from a first try whose answer was lost.
        Err(failure) if Refusal::is(&failure, "level_changed") => Newest::get(client, name)?
            .is_some_and(|newest| newest.body().level_hash == level.hash())
            .then_some(())
            .ok_or(
                "someone changed it on the server during this push, and their version stays".into(),
            ),
        answer => answer.map(drop),
    }
}
