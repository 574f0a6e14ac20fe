//! The command line: one file a command.

/// Stands in for the standard macro in every command. That one panics if standard error is closed.
macro_rules! eprintln {
    ($($message:tt)*) => {{
        let _ = writeln!($crate::cli::output::Printer(std::io::stderr()), $($message)*);
    }};
}

mod analyze;
mod backup;
mod bots;
mod calibrate;
mod client;
mod export;
mod generate;
mod health;
mod input;
mod levels;
mod lint;
mod logging;
mod migrate;
mod output;
mod page;
mod records;
mod recover;
mod restore;
mod screen;
mod serve;
mod settings;
mod simulate;
mod table;
mod tune;
mod verify;

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

pub use records::split::{Chunk, Splitter};

/// An authoritative match-3 game server. With no command, it serves.
#[derive(Parser)]
#[command(name = "match3", version, args_conflicts_with_subcommands = true, max_term_width = 110)]
struct Cli {
    /// Here so that `--help` lists the commands.
    #[command(subcommand)]
    _command: Option<Command>,
    #[command(flatten)]
    settings: settings::Settings,
}

#[derive(Parser)]
#[command(name = "match3", max_term_width = 110)]
enum Command {
    /// Serve games over HTTP
    Serve(Box<settings::Settings>),
    /// Show the matches and legal swaps of a board in a text file
    Analyze(analyze::Arguments),
    /// Check records offline. Exits 0 if all are valid, 1 if any is invalid, and otherwise 2
    Verify(records::Files),
    /// Check records for look-ahead. Exits 0 if all are valid and none is flagged, 1 if any is invalid or flagged, and otherwise 2
    Screen(screen::Arguments),
    /// Have a bot play a level many times, to see how hard it is
    Simulate(simulate::Arguments),
    /// Set a level's move_limit and stars for a win rate, or with --moves its goals, layers and colours too. Exits 1 if the rate is out of reach
    Tune(tune::Arguments),
    /// Make new, tuned levels in the style of your own. Exits 1 if some could not be made
    Generate(generate::Arguments),
    /// Find the skills of real players from their records, and predict their win rate on new levels
    Calibrate(calibrate::Arguments),
    /// Advise on levels. Exits 0 if there is no advice, 1 if there is, and 2 if a level is refused
    Lint(lint::Arguments),
    /// Manage a server's catalogue of levels
    #[command(subcommand)]
    Levels(levels::Action),
    /// Write out every game that a server dealt, ended or not
    #[command(subcommand)]
    Export(export::Form),
    /// Copy a SQLite database, even while a server is using it
    Backup(backup::Arguments),
    /// Replace a SQLite database with a backup. Stop its server first
    Restore(restore::Arguments),
    /// Make a restored PostgreSQL database safe to serve. For SQLite, `restore` does this
    Recover(recover::Arguments),
    /// Create or update the database's tables, and exit. A server does so too, if its role may
    Migrate(settings::Database),
    /// Exit 0 if the server at MATCH3_LISTEN is ready, and 1 if not
    Health(settings::Listen),
}

/// Why a command stopped. Its text is for the person who ran it.
type Failure = Box<dyn std::error::Error + Send + Sync>;

/// The exit code of a command that could not do its job, as for a bad flag.
const FAILED: u8 = 2;

/// Runs the `match3` program.
pub fn run() -> ExitCode {
    // `Cli` reads the server's variables whatever the command, and a bad one must not stop `verify`.
    let names_a_command = std::env::args_os()
        .nth(1)
        .is_some_and(|first| Command::has_subcommand(&first.to_string_lossy()) && first != "help");
    let command = if names_a_command {
        Command::parse()
    } else {
        Command::Serve(Box::new(Cli::parse().settings))
    };
    let result = match command {
        Command::Serve(settings) => serve::run(*settings),
        Command::Analyze(arguments) => analyze::run(&arguments),
        Command::Verify(arguments) => verify::run(&arguments),
        Command::Screen(arguments) => screen::run(&arguments),
        Command::Simulate(arguments) => simulate::run(&arguments),
        Command::Tune(arguments) => tune::run(&arguments),
        Command::Generate(arguments) => generate::run(&arguments),
        Command::Calibrate(arguments) => calibrate::run(&arguments),
        Command::Lint(arguments) => lint::run(&arguments),
        Command::Levels(action) => levels::run(&action),
        Command::Export(form) => export::run(&form),
        Command::Backup(arguments) => backup::run(&arguments),
        Command::Restore(arguments) => restore::run(&arguments),
        Command::Recover(arguments) => recover::run(&arguments),
        Command::Migrate(arguments) => migrate::run(&arguments),
        Command::Health(listen) => Ok(health::run(&listen)),
    };
    result.unwrap_or_else(|failure| {
        // A reader such as `head` has all that it wants.
        if failure
            .downcast_ref::<io::Error>()
            .is_none_or(|error| error.kind() != io::ErrorKind::BrokenPipe)
        {
            eprintln!("error: {failure}");
        }
        ExitCode::from(FAILED)
    })
}

#[derive(Clone, Copy, clap::Args)]
pub struct Threads {
    /// How many threads to use [default: one a core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    fn pool(self) -> Result<rayon::ThreadPool, Failure> {
        let threads = self.threads.map_or_else(crate::server::admission::lane::cores, usize::from);
        Ok(rayon::ThreadPoolBuilder::new().num_threads(threads).build()?)
    }
}

/// A progress bar on standard error, which stays hidden unless that is a terminal.
fn progress_bar(length: Option<u64>, template: &str) -> Result<indicatif::ProgressBar, Failure> {
    let bar = length.map_or_else(indicatif::ProgressBar::no_length, indicatif::ProgressBar::new);
    Ok(bar.with_style(indicatif::ProgressStyle::with_template(template)?))
}
