//! `match3 export`: every game that a server dealt, ended or not.

mod csv;

use std::io::{self, Write};
use std::process::ExitCode;

use super::client::{Client, Server};
use super::records::write_line;
use super::{Failure, progress_bar};

#[derive(clap::Subcommand)]
pub enum Form {
    /// Write each game's result, oldest first, as JSON Lines
    Results {
        #[command(flatten)]
        games: Selection,
        /// Write a table, for DuckDB or a spreadsheet
        #[arg(long)]
        csv: bool,
    },
    /// Write each game's record, oldest first, as JSON Lines. `screen` and `calibrate` read these
    Records(Selection),
}

#[derive(clap::Args)]
pub struct Selection {
    #[command(flatten)]
    server: Server,
    /// Only games created at or after this time, such as 2026-01-15T12:00:00Z. A date alone is its start in UTC
    #[arg(long, value_name = "TIME")]
    since: Option<String>,
    /// Only games created before this time
    #[arg(long, value_name = "TIME")]
    until: Option<String>,
    /// Only games created with this reference, such as one player's
    #[arg(long)]
    reference: Option<String>,
    /// Only games of this name in the catalogue, in any version
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
}

pub fn run(form: &Form) -> Result<ExitCode, Failure> {
    let (noun, Selection { server, since, until, reference, level }, as_csv) = match form {
        Form::Results { games, csv } => ("results", games, *csv),
        Form::Records(games) => ("records", games, false),
    };
    let filters = [("since", since), ("until", until), ("reference", reference), ("level", level)];
    let filters = filters.iter().filter_map(|(name, value)| Some((*name, value.as_deref()?)));
    let (client, progress) =
        (Client::new(server)?, progress_bar(None, "{spinner} {human_pos} games")?);
    let mut unwritten = if as_csv { csv::header().into_bytes() } else { Vec::new() };
    let exported = client.pages(&format!("/export/{noun}"), &Vec::from_iter(filters), |games| {
        for game in &games {
            if as_csv {
                unwritten.extend(csv::row(&serde_json::from_str(game.get())?).bytes());
            } else {
                write_line(game, &mut unwritten);
            }
        }
        progress.inc(games.len() as u64);
        // The last line's closing brace or quote waits for the next page. So an export that fails or is
        // killed ends in a broken line, and no program takes it for whole.
        let ready = unwritten.drain(..unwritten.len().saturating_sub("}\n".len()));
        Ok(progress.suspend(|| print(ready.as_slice()))?)
    });
    progress.finish_and_clear();
    if exported.is_err() && progress.position() > 0 {
        print(b" THIS EXPORT WAS CUT SHORT\n")?;
        eprintln!("note: the export was cut short after {} games", progress.position());
    }
    exported?;
    print(&unwritten)?;
    eprintln!("{noun} exported: {}", progress.position());
    Ok(ExitCode::SUCCESS)
}

fn print(bytes: &[u8]) -> io::Result<()> {
    io::stdout().write_all(bytes).and_then(|()| io::stdout().flush())
}
