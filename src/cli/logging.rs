//! Log lines, on standard error.

use std::io::{self, BufWriter, IsTerminal};

use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

/// Past this, lines are dropped: a log that nobody reads must not stop the games.
const MAX_WAITING_LINES: usize = 16_384;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    /// Text on a terminal, and otherwise JSON
    Auto,
    Text,
    Json,
}

/// Dropping the guard writes the lines that are still waiting.
pub fn start(level: LevelFilter, format: Format) -> WorkerGuard {
    let (writer, guard) = NonBlockingBuilder::default()
        .buffered_lines_limit(MAX_WAITING_LINES)
        .finish(BufWriter::new(io::stderr()));
    let on_terminal = io::stderr().is_terminal();
    let lines = tracing_subscriber::fmt::layer().with_writer(writer).with_target(false);
    let lines = match (format, on_terminal) {
        (Format::Text, _) | (Format::Auto, true) => lines.with_ansi(on_terminal).boxed(),
        _ => {
            lines.json().flatten_event(true).with_current_span(false).with_span_list(false).boxed()
        }
    };
    // Only our own lines: the database driver's would show query parameters, and so seeds.
    tracing_subscriber::registry()
        .with(lines)
        .with(Targets::new().with_target("match3", level))
        .init();
    guard
}
