//! `match3 levels push`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use ureq::http::Method;

use super::bases::Bases;
use super::{Local, Stamp, Stored, Version};
use crate::cli::client::{Client, Refusal, Server};
use crate::cli::{Failure, input};
use crate::lab::lint::check_goals;
use crate::server::catalogue::check_level_name;
use crate::wire::json;

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder of levels, or one of its files
    folder: PathBuf,
    #[command(flatten)]
    server: Server,
    /// Push a file even if it is an earlier version, or was not edited from the server's newest
    #[arg(long)]
    force: bool,
    /// Show what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn run(Arguments { folder, server, force, dry_run }: &Arguments) -> Result<ExitCode, Failure> {
    let files = input::level_paths(std::slice::from_ref(folder))?;
    let levels = all_or_none(files.iter().map(|file| read(file)).collect())?;
    let client = Client::new(server)?;
    let mut bases = Bases::new(&client.url);

    // Every level is compared with the server's before any is sent.
    let mut plans = Vec::new();
    for (file, (name, local)) in files.iter().zip(&levels) {
        let base = bases.get(file)?;
        let Some(answer) = Stored::newest(&client, name)? else {
            plans.push(Ok(Some(("If-None-Match", "*".to_owned()))));
            continue;
        };
        let (newest, latest) = (answer.body(), answer.body().stamp()?);
        let etag = answer.headers().get("ETag").ok_or("the server sent no ETag; upgrade it")?;
        plans.push(match objection(&local.stamp, base, newest, &latest) {
            _ if local.stamp == latest => Ok(None),
            Some(why) if !force => {
                Err(input::about(file, format!("{why}; pull, or replace it with --force")))
            }
            _ => Ok(Some(("If-Match", etag.to_str()?.to_owned()))),
        });
    }

    let plans = all_or_none(plans)?;
    let pushed = plans.iter().enumerate().try_for_each(|(done, plan)| {
        let (name, local) = &levels[done];
        if let Some((header, etag)) = plan.as_ref().filter(|_| !dry_run) {
            put(&client, name, local, (header, etag)).map_err(|cause| {
                format!("{name}: {cause}; {done} of {} levels are stored", levels.len())
            })?;
        }
        bases.set(&files[done], &local.stamp)?;
        let outcome = if plan.is_some() { "changed  " } else { "unchanged" };
        Ok::<_, Failure>(writeln!(io::stdout(), "{} {outcome} {name}", local.level.hash())?)
    });
    if *dry_run {
        eprintln!("note: this was a dry run, so nothing was stored");
    } else if let Err(cause) = bases.write() {
        eprintln!("note: {cause}; so a push of a later edit will need --force");
    }
    pushed.map(|()| ExitCode::SUCCESS)
}

/// Why a file should not replace the server's newest version, whose stamp is `latest`.
fn objection(
    own: &Stamp,
    base: Option<Stamp>,
    newest: &Stored,
    latest: &Stamp,
) -> Option<&'static str> {
    match base {
        _ if newest.replaced(&own.level_hash) => {
            Some("this is an earlier version than the server's")
        }
        None if latest.is_within(own) => None,
        Some(base) if base == *latest => None,
        Some(_) => {
            Some("someone has changed this level on the server since you pulled or pushed it")
        }
        None => {
            Some("the server has another version, which this folder has never pulled or pushed")
        }
    }
}

fn read(file: &Path) -> Result<(String, Local), Failure> {
    let name = input::level_name(file);
    check_level_name("name", &name).map_err(|error| input::about(file, error))?;
    let local = Local::read(file)?;
    check_goals(&local.level).map_err(|error| input::about(file, error))?;
    Ok((name, local))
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

fn put(client: &Client, name: &str, local: &Local, condition: (&str, &str)) -> Result<(), Failure> {
    let (path, text) =
        (format!("/levels/{name}"), json::write(&local.level.standalone(&local.notes)));
    match client.send::<Version>(Method::PUT, &path, Some(condition), &text) {
        // The change may be our own, from a first try whose answer was lost.
        Err(failure) if Refusal::is(&failure, "level_changed") => Stored::newest(client, name)?
            .is_some_and(|newest| newest.body().stamp().is_ok_and(|stamp| stamp == local.stamp))
            .then_some(())
            .ok_or(
                "someone changed it on the server during this push, and their version stays".into(),
            ),
        answer => answer.map(drop),
    }
}
